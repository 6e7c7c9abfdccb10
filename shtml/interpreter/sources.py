"""Reading a file of Scheme."""

from shtml.errors import ShtmlError
from shtml.interpreter.errors import SchemeError
from shtml.markup.files import plain_text
from shtml.spans import SourceText


def read_source(path: str, prefix: str = "") -> SourceText:
    """Return a file's text after `prefix`. Raise a SchemeError if it cannot be read."""
    try:
        with open(path, "rb") as file:
            return SourceText(prefix + plain_text(file), path)
    except OSError as error:
        raise SchemeError(f"{path}: {error.strerror}", "file") from None
    except ShtmlError as error:
        raise SchemeError(str(error), "file") from None
