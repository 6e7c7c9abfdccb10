"""Picking the reader for a file: by its content type, else its suffix, else how it begins."""

import io
import re
from pathlib import PurePath

from shtml.errors import MAX_BYTES, ParseError
from shtml.readers.html import parse
from shtml.readers.sexp import read_sexp
from shtml.readers.xml import parse_xml
from shtml.stream.source import Readable, errors_in, origin, whole
from shtml.tree.grammar import Forest, Node

SUFFIXES = {
    **dict.fromkeys([".html", ".htm", ".shtml"], "html"),
    **dict.fromkeys([".xml", ".rss", ".atom", ".rdf", ".svg", ".xhtml", ".opml", ".xsl"], "xml"),
    **dict.fromkeys([".sexp", ".sxml", ".scm"], "sexp"),
}
_XML = re.compile(rb"(?:\s|<!--.*?-->)*+<(?:\?xml\s|(?:rss|feed|rdf:RDF|urlset)[\s>])", re.DOTALL)
_HTML = re.compile(rb"<(?:!doctype\s+)?html[\s>]", re.IGNORECASE)
_SEXP = re.compile(rb"\s*(?:;|#\||'?\(\s*(?:[(\"]|[^\s()<]+\s*[(\")]))")
_BINARY = re.compile(
    rb"\x1f\x8b|\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF-|PK\x03\x04|RIFF....WEBP", re.S
)


def is_markup(media_type: str) -> bool:
    """Is this HTML or XML, or unstated, so that it might be?"""
    return not media_type or _by_media_type(media_type) is not None


def syntax_of(head: bytes, name: str = "", media_type: str = "") -> str:
    """ "html", "xml" or "sexp"."""
    if _BINARY.match(head):
        raise ParseError("this is a picture, a PDF or a compressed file, not markup")
    head = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")  # Good enough for UTF-16.
    is_xml = _XML.match(head) and not _HTML.search(head)
    stated = _by_media_type(media_type) or SUFFIXES.get(PurePath(name).suffix.lower())
    if is_xml and (stated is None or media_type == "text/html"):  # Feeds are often served so.
        return "xml"
    return stated or ("sexp" if _SEXP.match(head) else "html")


def read_any(
    file: Readable,
    *,
    parser: str = "browser",
    encoding: str | None = None,
    max_bytes: int = MAX_BYTES,
) -> Node | Forest:
    """The tree in a binary file, whichever syntax it is in."""
    copy = Copy(file, max_bytes)
    if copy.syntax == "html":
        return parse(copy, parser=parser, encoding=encoding, max_bytes=max_bytes)
    read = parse_xml if copy.syntax == "xml" else read_sexp
    return read(copy, encoding=encoding, max_bytes=max_bytes)


class Copy(io.BytesIO):
    """A file's bytes, with its syntax and what the file knew about itself."""

    def __init__(self, file: Readable, max_bytes: int = MAX_BYTES) -> None:
        self.name, self.url, self.charset = origin(file)
        self.media_type = getattr(file, "media_type", "")
        data = whole(file, max_bytes)
        super().__init__(data.encode() if isinstance(data, str) else data)
        with errors_in(self.name):
            self.syntax = syntax_of(self.getvalue()[:2048], self.name, self.media_type)


def _by_media_type(media_type: str) -> str | None:
    if media_type == "text/html":
        return "html"
    return "xml" if media_type.endswith(("/xml", "+xml")) else None
