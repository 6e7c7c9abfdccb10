"""Writing what a reader of the page sees."""

import re
from collections.abc import Iterable

from shtml.tree.grammar import CHILDLESS, TOP, Element, Node, Tree, as_forest, attributes
from shtml.tree.vocabulary import BLOCK, KEEPS_SPACE, SPACE, UNSEEN, html_name

_SPACES = re.compile(f"[{SPACE}]+")
_NO_DISPLAY = re.compile(r"(?:^|;)\s*display\s*:\s*none\b", re.IGNORECASE)
_CODE = (("script",), ("style",))
_GAPS = ("", " ", "\n")  # Where two meet, the later one in this list wins.


def to_text(tree: Tree) -> str:
    """The text as a reader sees it: no scripts, spaces collapsed, each block on its own line.

    The cells of a row are separated by tabs. A `title` or hidden element is seen when it is
    asked for by itself.

    >>> print(to_text(("div", ("h1", "Hi"), "one  ", ("b", "two"), ("script", "go()"))))
    Hi
    one two
    """
    page, nodes = _Page(), as_forest(tree)
    page.write(nodes, keep_space=False, asked_for=len(nodes) == 1 and nodes[0][:1] not in _CODE)
    return "".join(page.pieces).strip("\n")


class _Page:
    def __init__(self) -> None:
        self.pieces: list[str] = []
        self.gap = ""  # Written only if more text follows.

    def write(self, nodes: Iterable[Node], keep_space: bool, asked_for: bool = False) -> None:
        cells = 0
        for node in nodes:
            if isinstance(node, str):
                self.add_text(node, keep_space)
            elif node[0] not in CHILDLESS and (asked_for or not _is_hidden(node)):
                name = html_name(node[0])
                if name == "br":
                    self.gap = ""
                    self.pieces.append("\n")
                elif name in ("td", "th"):
                    if cells and self.gap != "\n":
                        self.gap = ""
                        self.pieces.append("\t")
                    cells += 1
                self.widen("\n" if name in BLOCK else "")
                self.write(node[1:], keep_space or name in KEEPS_SPACE)
                self.widen("\n" if name in BLOCK else "")

    def add_text(self, content: str, keep_space: bool) -> None:
        if keep_space:
            self.add(content)
            return
        content = _SPACES.sub(" ", content)
        self.widen(" " if content.startswith(" ") else "")
        self.add(content.strip(" "))
        self.widen(" " if content.endswith(" ") else "")

    def add(self, content: str) -> None:
        if content:
            last = self.pieces[-1][-1] if self.pieces else "\n"
            is_needed = last != "\n" and (last != "\t" or self.gap == "\n")
            self.pieces.append(self.gap + content if is_needed else content)
            self.gap = ""

    def widen(self, gap: str) -> None:
        self.gap = max(self.gap, gap, key=_GAPS.index)


def _is_hidden(node: Element) -> bool:
    if node[0] == TOP:
        return False
    found = attributes(node)
    return (
        html_name(node[0]) in UNSEEN
        or "hidden" in found
        or bool(_NO_DISPLAY.search(found.get("style", "")))
    )
