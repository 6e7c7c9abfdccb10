"""Where markup comes from, and how its bytes become text."""

import codecs
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, TypeAlias

from shtml.errors import (
    MAX_BYTES,
    ParseError,
    ShtmlError,
    at_least,
    brief,
    line_and_column,
    too_large,
)


class Readable(Protocol):
    def read(self, size: int = ..., /) -> str | bytes: ...


Source: TypeAlias = str | bytes | Readable

CHUNK = 2**16
_UNKNOWN = "unknown encoding {}; if it is none of the web's, decode the text yourself and pass that"
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]*?\sencoding\s*=\s*["']([^"']*)""")


class Origin(NamedTuple):
    """What a file says about itself. One from `open_url` knows its URL and charset."""

    name: str
    url: str | None
    charset: str | None


def origin(source: Source, encoding: str | None = None) -> Origin:
    """The caller's encoding must be a known one. A server's is ignored if not, as browsers do."""
    name, url = getattr(source, "name", ""), getattr(source, "url", None)
    if encoding is not None:
        charset = known_encoding(encoding)
        if charset is None:
            raise ShtmlError(_UNKNOWN.format(brief(encoding)))
    else:
        charset = known_encoding(getattr(source, "charset", None))
    return Origin(name if isinstance(name, str) else "", url, charset)


def known_encoding(label: str | None) -> str | None:
    """The web's name for an encoding, given any label that browsers or Python have for it."""
    if not label or not isinstance(label, str):
        return None
    import webencodings

    try:
        found = webencodings.lookup(label) or webencodings.lookup(
            codecs.lookup(label).name.replace("_", "-").removesuffix("-sig").replace("16-", "16")
        )
    except (LookupError, ValueError):
        return None
    return found.name if found else None


def chunks(source: Source) -> Iterator[Any]:
    """The source in pieces, as they arrive."""
    if isinstance(source, str | bytes | bytearray | memoryview):
        whole = source if isinstance(source, str) else bytes(source)
        yield from (whole[start : start + CHUNK] for start in range(0, len(whole), CHUNK))
    elif not hasattr(source, "read"):
        advice = "use load for a path" if isinstance(source, os.PathLike) else "it must be text"
        raise ShtmlError(f"expected markup or an open file, got {brief(source)}; {advice}")
    elif getattr(source, "is_spent", False):
        raise ShtmlError("this port has been read already; a port can be read once, so get another")
    elif getattr(source, "closed", False):
        raise ShtmlError("this file or port is closed; it can be read once, so open it again")
    else:
        read = getattr(source, "read1", source.read)
        try:
            while chunk := read(CHUNK):
                yield chunk
        except UnicodeDecodeError as error:
            raise ParseError(f"the file is not {error.encoding}; open it in binary mode") from None
        except EOFError as error:  # As gzip and its like raise.
            raise ParseError(f"the file is cut short: {error}") from None


def whole(source: Source, max_bytes: int) -> str | bytes:
    """All of a source, within the limit."""
    at_least(0, "max_bytes", max_bytes)
    if isinstance(source, str | bytes):
        if len(source) > max_bytes:
            raise too_large(max_bytes)
        return source
    parts, length = [], 0
    for chunk in chunks(source):
        parts.append(chunk)
        length += len(chunk)
        if length > max_bytes:
            raise too_large(max_bytes)
    return "".join(parts) if parts and isinstance(parts[0], str) else b"".join(parts)


@contextmanager
def errors_in(name: str) -> Iterator[None]:
    """Put the name of the file in any ParseError."""
    try:
        yield
    except ParseError as error:
        error.source = error.source or name
        raise


def sniff_html(data: bytes, charset: str | None) -> tuple[str, bool]:
    """The encoding that a browser would choose, and whether the page or its server named it."""
    import turbohtml

    doc = turbohtml.parse(data, encoding=charset, positions=False)
    return (doc.encoding or "utf-8").lower(), doc.encoding_confidence == "certain"


def decode_html(data: str | bytes, charset: str | None = None) -> tuple[str, str]:
    """The text of a page, and the encoding that it was in."""
    encoding = "utf-8"
    if isinstance(data, bytes):
        import turbohtml.detect  # noqa: F401 (registers the whatwg codecs)

        encoding, _ = sniff_html(data, charset)
        data = data.decode(f"whatwg-{encoding}")
    return data.removeprefix("\ufeff"), encoding


def markup_of(html: Source, encoding: str | None = None, max_bytes: int = MAX_BYTES) -> str:
    """The whole text of a page."""
    return decode_html(whole(html, max_bytes), origin(html, encoding).charset)[0]


def declared_in_xml(head: bytes) -> str:
    """The encoding that an XML declaration names."""
    if head.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        raise ParseError(_UNKNOWN.format("UTF-32"), 1, 1)
    if head.startswith((b"<\0", b"\0<")):
        return "utf-16le" if head[0] else "utf-16be"
    found = _DECLARATION.match(head)
    label = found[1].decode("latin-1") if found else "utf-8"
    encoding = known_encoding(label)
    if encoding is None:
        raise ParseError(_UNKNOWN.format(brief(label)), 1, 1)
    # A declaration that could be read as ASCII is not in UTF-16, whatever it says.
    return "utf-8" if encoding.startswith("utf-16") else encoding


def decode_strictly(data: str | bytes, encoding: str) -> tuple[str, str]:
    """The text of a file, and the encoding that it was in: a byte order mark has the last word."""
    if isinstance(data, str):
        return data.removeprefix("\ufeff"), "utf-8"
    import webencodings

    try:
        decoded, used = webencodings.decode(data, encoding, "strict")
    except UnicodeDecodeError as error:
        raise undecodable(error) from None
    return decoded, used.name


def plain_text(source: Source, encoding: str | None = None, max_bytes: int = MAX_BYTES) -> str:
    """The text of a file of code or s-expressions, with every line ending in \\n."""
    came_from = origin(source, encoding)
    with errors_in(came_from.name):
        text, _ = decode_strictly(whole(source, max_bytes), came_from.charset or "utf-8")
    return with_newlines(text)


def with_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def undecodable(error: UnicodeDecodeError, line: int = 1, column: int = 1) -> ParseError:
    """The error for bad bytes in a chunk that begins at this line and column."""
    before = error.object[: error.start].decode(error.encoding, "replace")
    lines, columns = line_and_column(before, len(before))
    return ParseError(
        f"byte 0x{error.object[error.start]:02X} is not valid in this encoding "
        f"({error.encoding}); name the right one with encoding=, such as windows-1252",
        line + lines - 1,
        columns if lines > 1 else column + columns - 1,
    )
