"""HTML, as the patcher needs to know it."""

import re
from collections.abc import Sequence

from shtml.markup.elements import DROPS_FIRST_NEWLINE, RAW_TEXT, VOID, html_name
from shtml.markup.files import Span
from shtml.readers.html import parse, parse_fragment
from shtml.tree.grammar import TOP, Element, Node, attrs, element
from shtml.writers.html import escape_html, write_piece
from shtml.writers.patch.parts import Part, TextMode
from shtml.writers.patch.syntax import SELF_CLOSING, Scope, Syntax

_HTML_AGAIN = ("foreignobject", "desc", "mi", "mo", "mn", "ms", "mtext")
_TABLE_PARTS = ("tr", "td", "th", "thead", "tbody", "tfoot")
_FIRST_TAG_WITHIN = 2000  # In characters.


class Html(Syntax):
    is_html = True

    def __init__(self, is_fragment: bool) -> None:
        self.is_fragment = is_fragment

    def read(self, markup: str) -> Element:
        if self.is_fragment:
            return (TOP, *parse_fragment(markup, max_bytes=len(markup)))
        return parse(markup, max_bytes=len(markup))

    def place(self, top: Part, source: str) -> list[Span]:
        from shtml.writers.patch.html_places import place  # It needs the compiled parser.

        return place(top, source, self, self.is_fragment)

    def write(self, node: Node) -> str:
        return write_piece([node])

    def start_tag(self, node: Element, scope: Scope) -> str:
        name = html_name(node[0])
        return self.write(element(name, attrs(node))).removesuffix(f"</{name}>")

    def has_end_tag(self, name: str, start_tag: str, path: Sequence[str]) -> bool:
        if name in ("svg", "math") or _is_foreign(path):
            return not SELF_CLOSING.search(start_tag)
        return name not in VOID and name != "plaintext"

    def fold(self, name: str) -> str:
        return html_name(name).lower()

    def attribute_name(self, written: str, scope: Scope) -> str:
        return self.fold(written)

    def text_mode(self, path: Sequence[str]) -> TextMode:
        if _is_foreign(path):
            return "xml"
        return "raw" if path and path[-1] in RAW_TEXT else "escaped"

    def escape(self, text: str) -> str:
        return escape_html(text)

    def resolve(self, reference: str) -> str:
        from turbohtml import unescape

        return unescape(reference)

    def drops_newline(self, name: str) -> bool:
        return name in DROPS_FIRST_NEWLINE


def _is_foreign(path: Sequence[str]) -> bool:
    """Is this inside SVG or MathML?"""
    for name in reversed(path):
        if name in ("svg", "math"):
            return True
        if name in _HTML_AGAIN:
            return False
    return False


def is_piece_of_table(markup: str) -> bool:
    """Does this template begin with a row or cell? A whole page would ignore those tags."""
    beginning = re.sub(r"(?s)<!--.*?-->", "", markup[:_FIRST_TAG_WITHIN])
    first_tag = re.search(r"<([a-zA-Z]+)", beginning)
    return first_tag is not None and first_tag[1].lower() in _TABLE_PARTS
