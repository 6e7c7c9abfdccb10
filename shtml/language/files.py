"""Reading a file of code, however it was saved."""

from pathlib import Path

from shtml.errors import ParseError, ShtmlError
from shtml.markup.files import plain_text

MAX_BYTES = 20_000_000  # A notebook holds its pictures.


def read_code(path: Path) -> str:
    """Return the text of a file of code. Raise ShtmlError if it is unreadable or too large.

    A file that is not Unicode is read as windows-1252, which an editor on Windows may still save.
    """
    try:
        if path.stat().st_size > MAX_BYTES:
            raise ShtmlError(f"{path.name} is larger than the limit of {MAX_BYTES // 10**6} MB")
        data = path.read_bytes()
    except OSError as error:
        raise ShtmlError(f"{path}: {error.strerror}") from None
    try:
        return plain_text(data)
    except ParseError:
        return plain_text(data, "windows-1252")
