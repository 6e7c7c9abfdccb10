"""Writing what a reader of the page sees."""

import re
from collections.abc import Sequence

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
from shtml.tree.checking import refuse_markup
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import CHILDLESS, TOP, Element, Node, Tree, attrs, tag

_SPACES = re.compile(f"[{SPACE}]+")
_NO_DISPLAY = re.compile(r"(?:^|;)\s*display\s*:\s*none\b", re.IGNORECASE)


def to_text(tree: Tree) -> str:
    """The text as a reader sees it: no scripts, spaces collapsed, each block on its own line.

    The cells of a row are separated by tabs. In XML nothing is hidden, and an element that HTML
    does not know is a block, unless it is in a sentence. A hidden element is seen when it is
    asked for by itself.

    >>> print(to_text(("div", ("h1", "Hi"), "one  ", ("b", "two"), ("script", "go()"))))
    Hi
    one two
    """
    refuse_markup(tree)
    page, around = _Page(), tree.ancestors() if isinstance(tree, Cursor) else ()
    page.write(expand_names(tree), "top", any(html_name(tag(at)) in KEEPS_SPACE for at in around))
    return "".join(page.pieces).strip("\n")


class _Page:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        # What is owed before the next text, if there is any: a line break, tabs, or a space.
        self.line_break, self.tabs, self.space = False, 0, False

    def write(self, nodes: Sequence[Node], within: Within, keep_space: bool) -> None:
        cells, in_prose = 0, within == "xml" and has_words(nodes)
        for index, node in enumerate(nodes):
            if isinstance(node, str):
                self.add_text(node, keep_space)
            elif node[0] == TOP:
                self.write(node[1:], within, keep_space)
            elif node[0] not in CHILDLESS and not _is_hidden(node, within, len(nodes) == 1):
                name = html_name(node[0])
                in_line = is_inline(name, within, in_prose and _stands_apart(nodes, index))
                is_block = not (in_line or name in ("br", "td", "th"))
                if name == "br":
                    self.pieces.append("\n")
                elif name in ("td", "th"):
                    self.tabs, cells = self.tabs + bool(cells), cells + 1
                self.line_break |= is_block
                self.write(node[1:], content_of(name, within), keep_space or name in KEEPS_SPACE)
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


def _stands_apart(nodes: Sequence[Node], index: int) -> bool:
    """Is there no word or element right beside this one, that it would run into?"""
    before, after = nodes[max(0, index - 1) : index], nodes[index + 1 : index + 2]
    return all(isinstance(node, str) and not node[-1:].isalnum() for node in before) and all(
        isinstance(node, str) and not node[:1].isalnum() for node in after
    )


def _is_hidden(node: Element, within: Within, is_alone: bool) -> bool:
    name = html_name(node[0])
    if name == "script":
        return True
    if within == "xml" or (within == "top" and name != "style" and (is_alone or name == "title")):
        return False
    found = attrs(node)
    is_shut = name in ("video", "audio") or (name == "dialog" and "open" not in found)
    if name in UNSEEN or (is_shut and within == "html"):
        return True
    return "hidden" in found or bool(_NO_DISPLAY.search(found.get("style", "")))
