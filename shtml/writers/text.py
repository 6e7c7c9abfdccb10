"""Writing what a reader of the page sees."""

import re
from collections.abc import Sequence

from shtml.tree.grammar import CHILDLESS, TOP, Element, Node, Tree, as_forest, attributes
from shtml.tree.names import as_html
from shtml.tree.vocabulary import (
    BLOCK,
    INLINE,
    KEEPS_SPACE,
    SPACE,
    UNSEEN,
    has_words,
    html_name,
    is_html,
)

_SPACES = re.compile(f"[{SPACE}]+")
_IN_A_LINE = INLINE | {"br", "td", "th"}
_NO_DISPLAY = re.compile(r"(?:^|;)\s*display\s*:\s*none\b", re.IGNORECASE)


def to_text(tree: Tree) -> str:
    """The text as a reader sees it: no scripts, spaces collapsed, each block on its own line.

    The cells of a row are separated by tabs. In XML nothing is hidden, and an element that HTML
    does not know is a block, unless there is text beside it. A hidden element is seen when it is
    asked for by itself.

    >>> print(to_text(("div", ("h1", "Hi"), "one  ", ("b", "two"), ("script", "go()"))))
    Hi
    one two
    """
    page = _Page()
    page.write(as_html(as_forest(tree)), "top", keep_space=False)
    return "".join(page.pieces).strip("\n")


class _Page:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        # What is owed before the next text, if there is any: a line break, tabs, or a space.
        self.line_break, self.tabs, self.space = False, 0, False

    def write(self, nodes: Sequence[Node], within: str, keep_space: bool) -> None:
        """`within` is "html", "xml", or "top" outside any element."""
        cells, unknown_is_block = 0, within != "html" and not has_words(nodes)
        for node in nodes:
            if isinstance(node, str):
                self.add_text(node, keep_space)
            elif node[0] == TOP:
                self.write(node[1:], within, keep_space)
            elif node[0] not in CHILDLESS and not _is_hidden(node, within, len(nodes) == 1):
                name = html_name(node[0])
                in_html = within == "html" or (is_html(name) and name != "title")
                is_block = name in BLOCK or (
                    unknown_is_block and name not in _IN_A_LINE and "-" not in name
                )
                if name == "br":
                    self.pieces.append("\n")
                elif name in ("td", "th"):
                    self.tabs, cells = self.tabs + bool(cells), cells + 1
                self.line_break |= is_block
                self.write(
                    node[1:], "html" if in_html else "xml", keep_space or name in KEEPS_SPACE
                )
                if is_block:
                    self.line_break, self.tabs = True, 0

    def add_text(self, content: str, keep_space: bool) -> None:
        if keep_space:
            self.add(content)
            return
        content = _SPACES.sub(" ", content)
        self.space |= content.startswith(" ")
        self.add(content.strip(" "))
        self.space |= content.endswith(" ")

    def add(self, content: str) -> None:
        if content:
            is_new_line = not self.pieces or self.pieces[-1].endswith("\n")
            gap = "\n" * (self.line_break and not is_new_line) + "\t" * self.tabs
            self.pieces.append((gap or " " * (self.space and not is_new_line)) + content)
            self.line_break, self.tabs, self.space = False, 0, False


def _is_hidden(node: Element, within: str, is_alone: bool) -> bool:
    name = html_name(node[0]).lower()
    if name == "script":
        return True
    if within == "xml" or (within == "top" and name != "style" and (is_alone or name == "title")):
        return False
    found = attributes(node)
    if name in UNSEEN or name in ("video", "audio") or (name == "dialog" and "open" not in found):
        return True
    return "hidden" in found or bool(_NO_DISPLAY.search(found.get("style", "")))
