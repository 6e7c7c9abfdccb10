"""Picking the reader for a file: by its content type, else its suffix, else how it begins."""

import io
import re
from pathlib import PurePath

from shtml.errors import MAX_BYTES, ParseError, ShtmlError, brief, printable
from shtml.markup.compression import gunzipped
from shtml.markup.elements import is_html
from shtml.markup.files import Readable, errors_in, origin, whole
from shtml.markup.names import Prefixes
from shtml.readers.html import parse
from shtml.tree.grammar import Forest, Node

SYNTAXES = ("html", "xml", "sexp", "json")
_XML_SUFFIXES = ".xml .rss .atom .rdf .svg .xhtml .opml .xsl .xslt .xsd .wsdl .gpx .kml"
SUFFIXES = {
    **dict.fromkeys([".html", ".htm", ".shtml"], "html"),
    **dict.fromkeys(_XML_SUFFIXES.split(), "xml"),
    **dict.fromkeys([".sexp", ".sxml", ".scm"], "sexp"),
    ".json": "json",
}
_FEEDS = ("rss", "feed", "rdf:rdf", "urlset", "sitemapindex")
_HEAD_SIZE = 2048  # How many bytes of a file are looked at, to tell its syntax.

# How each kind of file begins. Markup has an XML declaration and comments, if any, and a first tag.
_OPENING = re.compile(
    rb"\s*(?P<declaration><\?xml\s)?(?(1)[^>]*>)(?:\s|<!--.*?-->|<\?[^>]*>)*+"
    rb"<(?:!doctype\s+)?(?P<name>[a-z_][\w:.-]*)(?P<rest>[^>]*)",
    re.DOTALL | re.IGNORECASE,
)
_SEXP = re.compile(rb"\s*(?:;|#\||'?\(\s*(?:[(\"]|[^\s()<]+\s*[(\")]))")
_JSON = re.compile(rb'\s*(?:\[\s*)*(?:\{\s*"[^"]*"\s*:|\[\s*"\*TOP\*")')
_BINARY = re.compile(
    rb"\x1f\x8b|\x89PNG|\xff\xd8\xff|GIF8[79]a|%PDF-|PK\x03\x04|RIFF....WEBP"
    rb"|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|\x1f\x9d|\x04\x22\x4d\x18|7z\xbc\xaf|.{257}ustar[ \0]",
    re.S,
)


class NotMarkup(ParseError):
    """The file may be sound, but holds no tree."""


def is_markup(media_type: str) -> bool:
    """Is this HTML or XML, or unstated, so that it might be?"""
    return not media_type or _by_media_type(media_type) is not None


def syntax_of(head: bytes, name: str = "", media_type: str = "") -> str:
    """Which of SYNTAXES a file is in, given its first bytes, its name and its content type."""
    if _BINARY.match(head):
        raise NotMarkup("this is a picture, a PDF or a compressed file, not markup")
    if media_type.startswith(("image/", "video/", "audio/", "font/")) and not is_markup(media_type):
        raise NotMarkup(f"this is {printable(media_type)}, not markup")
    # Without byte order marks and NULs, UTF-16 is near enough to ASCII.
    head = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xff\xfe")
    if media_type == "text/html" and _is_feed(head):  # Feeds are often served so.
        return "xml"
    return _stated_syntax(name, media_type) or _apparent_syntax(head)


def _is_feed(head: bytes) -> bool:
    opening = _OPENING.match(head)
    return opening is not None and opening["name"].decode().lower() in _FEEDS


def _stated_syntax(name: str, media_type: str) -> str | None:
    """The syntax that the content type names, or else the suffix."""
    if media_type.endswith(("/json", "+json")):
        return "json"
    if stated := _by_media_type(media_type):
        return stated
    return SUFFIXES.get(PurePath(name.lower().removesuffix(".gz")).suffix)


def _apparent_syntax(head: bytes) -> str:
    """The syntax that a file's first bytes suggest. Anything at all can be read as HTML."""
    if opening := _OPENING.match(head):
        root_name = opening["name"].decode().lower()
        is_xml = opening["declaration"] or b"xmlns" in opening["rest"] or not is_html(root_name)
        return "xml" if is_xml and root_name != "html" else "html"
    if _SEXP.match(head):
        return "sexp"
    if _JSON.match(head):
        return "json"
    return "html"


def read_any(
    file: Readable,
    *,
    syntax: str | None = None,
    parser: str = "browser",
    encoding: str | None = None,
    namespaces: Prefixes = None,
    max_bytes: int = MAX_BYTES,
) -> Node | Forest:
    """The tree in a binary file, whichever syntax it is in. Only that syntax's reader is loaded."""
    copy = Copy(file, max_bytes)
    match syntax or copy.syntax:
        case "html":
            return parse(copy, parser=parser, encoding=encoding, max_bytes=max_bytes)
        case "xml":
            from shtml.readers.xml import parse_xml

            return parse_xml(copy, namespaces=namespaces, encoding=encoding, max_bytes=max_bytes)
        case "sexp":
            from shtml.readers.sexp import read_sexp

            return read_sexp(copy, encoding=encoding, max_bytes=max_bytes)
        case "json":
            from shtml.readers.json import read_json

            return read_json(copy, encoding, max_bytes)
    raise ShtmlError(f"unknown syntax {brief(syntax)}; choose from {', '.join(SYNTAXES)}")


class Copy(io.BytesIO):
    """A file's bytes, less any gzip, with its syntax and what the file knew about itself."""

    def __init__(self, file: Readable, max_bytes: int = MAX_BYTES) -> None:
        self.name, self.url, self.charset = origin(file)
        self.media_type = getattr(file, "media_type", "")
        data = whole(file, max_bytes)
        with errors_in(self.name):
            content = data.encode() if isinstance(data, str) else gunzipped(data, max_bytes)
            super().__init__(content)

    @property
    def syntax(self) -> str:
        path = self.name.partition("?")[0] if self.url else self.name
        with errors_in(self.name):
            return syntax_of(self.getvalue()[:_HEAD_SIZE], path, self.media_type)


def _by_media_type(media_type: str) -> str | None:
    if media_type == "text/html":
        return "html"
    return "xml" if media_type.endswith(("/xml", "+xml")) else None
