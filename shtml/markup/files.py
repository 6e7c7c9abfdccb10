"""Reading input, which may be text, bytes or an open file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, TypeAlias

from shtml.errors import MAX_BYTES, LimitError, ParseError, ShtmlError, at_least, brief, too_large
from shtml.markup.encodings import (
    UNKNOWN_ENCODING,
    decode_html,
    decode_strictly,
    known_encoding,
    with_newlines,
)
from shtml.tree.grammar import ENCODING, URL, Element, with_notes


class Readable(Protocol):
    def read(self, size: int = ..., /) -> str | bytes: ...


# Offsets in a text that the caller holds. `spans.Span` is for code, and carries its source along,
# because an error in a program may come from any of several files. A page is only ever one text.
Span: TypeAlias = tuple[int, int]
TagSpans: TypeAlias = tuple[Span | None, Span | None]  # Of an element's two tags, if written.
Source: TypeAlias = str | bytes | Readable

CHUNK = 2**16


class Origin(NamedTuple):
    """What a file says about itself. One from `open_url` knows its URL and charset."""

    name: str
    url: str | None
    charset: str | None


def origin(source: Source, encoding: str | None = None) -> Origin:
    """The name, URL and charset of a source. The caller's `encoding` overrides its charset.

    An unknown `encoding` is an error. A server's unknown charset is ignored, as in a browser.
    """
    name = getattr(source, "name", "")
    url = getattr(source, "url", None)
    if encoding is not None:
        charset = known_encoding(encoding)
        if charset is None:
            raise ShtmlError(UNKNOWN_ENCODING.format(brief(encoding)))
    else:
        charset = known_encoding(getattr(source, "charset", None))
    return Origin(name if isinstance(name, str) else "", url, charset)


def chunks(source: Source) -> Iterator[Any]:
    """The source in pieces, as they arrive."""
    if isinstance(source, str | bytes | bytearray | memoryview):
        data = source if isinstance(source, str) else bytes(source)
        for start in range(0, len(data), CHUNK):
            yield data[start : start + CHUNK]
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
    parts = []
    length = 0
    for chunk in chunks(source):
        parts.append(chunk)
        length += len(chunk)
        if length > max_bytes:
            raise too_large(max_bytes)
    if parts and isinstance(parts[0], str):
        return "".join(parts)
    return b"".join(parts)


@contextmanager
def errors_in(name: str) -> Iterator[None]:
    """While a file is read: put its name in any ParseError, and report a lack of memory."""
    try:
        yield
    except ParseError as error:
        error.source = error.source or name
        raise
    except MemoryError:
        raise LimitError("the document's tree does not fit in memory") from None


def markup_of(html: Source, encoding: str | None = None, max_bytes: int = MAX_BYTES) -> str:
    """The whole text of a page."""
    return decode_html(whole(html, max_bytes), origin(html, encoding).charset)[0]


def plain_text(source: Source, encoding: str | None = None, max_bytes: int = MAX_BYTES) -> str:
    """The text of a file of code or s-expressions, with every line ending in \\n."""
    came_from = origin(source, encoding)
    with errors_in(came_from.name):
        text, _ = decode_strictly(whole(source, max_bytes), came_from.charset or "utf-8")
    return with_newlines(text)


def with_origin(doc: Element, url: str | None, encoding: str | None) -> Element:
    """A fetched document notes its URL, and its encoding unless that is UTF-8."""
    if not isinstance(url, str):
        return doc
    if encoding == "utf-8":
        return with_notes(doc, (URL, url))
    return with_notes(doc, (URL, url), (ENCODING, encoding))
