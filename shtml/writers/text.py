"""Writing what a reader of the page sees."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from shtml.markup.elements import (
    KEEPS_SPACE,
    SPACE,
    UNSEEN,
    Within,
    content_of,
    has_words,
    html_name,
    is_inline,
)
from shtml.markup.names import expand_names
from shtml.markup.styles import Style, style_of
from shtml.tree.checking import refuse_markup
from shtml.tree.cursor import Cursor
from shtml.tree.fold import text
from shtml.tree.grammar import CHILDLESS, TOP, Element, Node, Tree, attrs, has_tag, is_element
from shtml.tree.plain import unwrap
from shtml.tree.walk import preorder

_SPACES = re.compile(f"[{SPACE}]+")
_INITIAL = re.compile(r"(?<=[^\w'’])\w")
_CONTROLS = {"button", "input", "select", "textarea"}
_HOLDS_FALLBACK = {"video", "audio", "canvas", "progress", "meter"}
_NOT_DRAWN = {  # Inside each kind of picture.
    "svg": {"desc", "metadata", "defs", "symbol", "clipPath", "mask", "pattern", "marker"},
    "math": {"annotation", "annotation-xml", "mphantom"},
}
_SECTIONS = {"h1", "h2", "h3", "h4", "h5", "h6", "hr", "blockquote", "article"}


def to_text(tree: Tree) -> str:
    """The text as a reader sees it: no scripts, spaces collapsed, each block on its own line.

    The cells of a row are separated by tabs, and `style` attributes count. In XML nothing is
    hidden, and an element that HTML does not know is a block, unless it is in a sentence. A
    hidden element is seen when it is asked for by itself.

    >>> print(to_text(("div", ("h1", "Hi"), "one  ", ("b", "two"), ("script", "go()"))))
    Hi
    one two
    """
    refuse_markup(tree)
    page, around = _Page(), _Around()
    for at in reversed([*tree.ancestors()] if isinstance(tree, Cursor) else []):
        around = around.inside(html_name(at.node[0]), style_of(at.node))
    page.write(expand_names(tree), _Around(keeps=around.keeps, case=around.case))
    return "".join(page.pieces).strip("\n")


def one_line(tree: Tree) -> str:
    """`to_text` with every run of white space as one space. A script gives its code."""
    node = unwrap(tree)
    return " ".join((text(node) if has_tag("script", node) else to_text(tree)).split())


def is_unseen(node: Element, within: Within = "html") -> bool:
    """Is this element left out of its parent's text?"""
    return _is_hidden(node, _Around(within), False)


class _Around(NamedTuple):
    """What a node inherits."""

    within: Within = "top"
    keeps: str = "none"
    case: str = "none"
    is_visible: bool = True
    is_item: bool = False  # Of a flex box or grid.
    in_record: bool = False  # In a row of data, which stays on one line.
    picture: str = ""

    def inside(self, name: str, style: Style) -> "_Around":
        return _Around(
            content_of(name, self.within),
            style.keeps or ("all" if name in KEEPS_SPACE else self.keeps),
            style.case or self.case,
            self.is_visible if style.is_visible is None else style.is_visible,
            style.has_items,
            self.in_record,
            name if name in _NOT_DRAWN else self.picture,
        )


class _Page:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        # What is owed before the next text, if there is any: a line break, tabs, or a space.
        self.line_break, self.tabs, self.space = False, 0, False
        self.at_control = False  # A space is owed, unless punctuation is there.

    def write(self, nodes: Sequence[Node], around: _Around) -> None:
        cells, in_prose = 0, around.within == "xml" and has_words(nodes)
        for index, node in enumerate(nodes):
            if isinstance(node, str):
                self.add_text(node, around)
            elif node[0] == TOP:
                self.write(node[1:], around)
            elif node[0] not in CHILDLESS and not _is_hidden(node, around, len(nodes) == 1):
                name = html_name(node[0])
                style = Style() if around.within == "xml" else style_of(node)
                display = _display(name, style, around, in_prose and _stands_apart(nodes, index))
                if name == "br":
                    self.pieces.append("\n")
                elif display == "cell":
                    self.tabs, cells = self.tabs + bool(cells), cells + 1
                inside = around.inside(name, style)
                if name == "tr" and _is_record(node):
                    inside = inside._replace(in_record=True)
                self.edge(name, display, around)
                self.write(node[1:], inside)
                self.edge(name, display, around)
                self.tabs *= display != "block" or around.in_record

    def edge(self, name: str, display: str, around: _Around) -> None:
        self.at_control |= name in _CONTROLS
        self.space |= display == "block" and around.in_record
        self.line_break |= display == "block" and not around.in_record

    def add_text(self, content: str, around: _Around) -> None:
        if not around.is_visible:
            self.space |= bool(content)
        elif around.keeps == "all":
            self.add(content, around.case)
        else:
            lines = content.split("\n") if around.keeps == "lines" else [content]
            for number, line in enumerate(_SPACES.sub(" ", line) for line in lines):
                self.pieces += ["\n"] * bool(number)
                self.space |= line.startswith(" ")
                self.add(line.strip(" "), around.case)
                self.space |= line.endswith(" ")

    def add(self, content: str, case: str) -> None:
        if content:
            last = self.pieces[-1][-1] if self.pieces else "\n"
            self.space |= self.at_control and last not in "([ " and content[0] not in ".,;:!?)] "
            gap = "\n" * (self.line_break and last != "\n") + "\t" * self.tabs
            gap = gap or " " * (self.space and last != "\n")
            self.pieces.append(gap + _in_case(case, content, gap or last))
            self.line_break, self.tabs, self.space, self.at_control = False, 0, False, False


def _display(name: str, style: Style, around: _Around, in_prose: bool) -> str:
    if name == "br":
        return "inline"
    if name in ("td", "th") and not (style.display or around.is_item):
        return "cell"
    if around.is_item or (around.picture == "svg" and name == "text"):
        return "block"
    if style.display not in (None, "none"):
        return str(style.display)
    return "inline" if is_inline(name, around.within, in_prose) else "block"


def _is_record(row: Element) -> bool:
    """Does this row hold data, rather than lay out a page?"""
    names = [html_name(node[0]) for node in preorder([row]) if is_element(node)]
    is_layout = (
        "table" in names or "pre" in names or (_SECTIONS & {*names} and len(text(row)) > 200)
    )
    return not is_layout and names.count("td") + names.count("th") > 1


def _in_case(case: str, content: str, before: str) -> str:
    if case == "capitalize":
        return _INITIAL.sub(lambda found: found[0].title(), before[-1] + content)[1:]
    return (
        content.upper()
        if case == "uppercase"
        else content.lower()
        if case == "lowercase"
        else content
    )


def _stands_apart(nodes: Sequence[Node], index: int) -> bool:
    """Is there no word or element right beside this one, that it would run into?"""
    before, after = nodes[max(0, index - 1) : index], nodes[index + 1 : index + 2]
    return all(isinstance(node, str) and not node[-1:].isalnum() for node in before) and all(
        isinstance(node, str) and not node[:1].isalnum() for node in after
    )


def _is_hidden(node: Element, around: _Around, is_alone: bool) -> bool:
    name, within = html_name(node[0]), around.within
    if name == "script":
        return True
    if within == "xml" or (within == "top" and name != "style" and (is_alone or name == "title")):
        return False
    if name in UNSEEN or name in _NOT_DRAWN.get(around.picture, ()):
        return True
    found, style = attrs(node), style_of(node)
    if style.is_shut or style.display == "none" or (name in _HOLDS_FALLBACK and within == "html"):
        return True
    is_closed = name == "dialog" and "open" not in found and within == "html"
    return ("hidden" in found or is_closed) and not style.display
