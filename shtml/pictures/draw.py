"""Drawing a tree."""

import re
from collections.abc import Callable, Iterable
from importlib import import_module
from itertools import islice
from typing import Any
from urllib.parse import unquote

from shtml.errors import at_least, counted
from shtml.language import language_of_value
from shtml.markup.elements import SPACE
from shtml.markup.labels import label
from shtml.pictures.boxes import Box, cut, every_box
from shtml.pictures.display import Picture
from shtml.pictures.pairs import HeapPicture, ListPicture
from shtml.pictures.values import is_other_value, value_box
from shtml.queries.locate import as_query
from shtml.queue import Queue
from shtml.tree.checking import refuse_source
from shtml.tree.cursor import Cursor, cursors, holds_cursors
from shtml.tree.grammar import ATTRS, CHILDLESS, COMMENT, DECL, PI, TOP, Node
from shtml.web.site import Page
from shtml.web.urls import parts
from shtml.writers.terminal import clipped

LIMIT = 60
_TEXT_WIDTH = 24


def draw(
    tree: Any,
    *,
    pairs: bool = False,
    highlight: object = None,
    blank: bool = False,
    limit: int = LIMIT,
    width: int | None = None,
) -> Picture:
    """A picture of a tree, a list or a queue. `highlight` is a query, or cursors, to mark.

    With `pairs`, it is the box-and-pointer diagram. So is the picture of a record, and of whatever
    is dotted, shared or circular. A function is drawn with its environment.

    Blank text is left out unless `blank`. A tree of more than `limit` nodes is cut, with a count
    of what is hidden, and labelled as `outline` does. As text, a picture wider than `width` (the
    terminal's) is indented instead.

    >>> draw(("p", "a ", ("b", "tree")))
        p
      ┌─┴─┐
    "a "  b
          │
       "tree"
    """
    at_least(1, "limit", limit)
    language = language_of_value(tree)
    if highlight is None and (heap := language.heap_of(tree, limit, always=pairs)):
        return HeapPicture(heap, width)
    tree = language.to_python(tree)
    if type(tree).__name__ == "HTMLTree":
        tree = import_module("shtml.htmltree").to_sxml(tree)
    if pairs:
        return ListPicture([*tree] if isinstance(tree, Queue) else tree, limit)
    if highlight is None and is_other_value(tree):
        return Picture(cut(value_box(tree, language), limit, ()), width=width)
    query = None if highlight is None else as_query(highlight)
    refuse_source(tree)
    starts, is_bare = cursors(tree), not holds_cursors(tree)
    matches = {at for start in starts for at in query.find(start, is_bare)} if query else set()

    def decorate(box: Box, at: Cursor) -> None:
        box.mark = "match" if matches and at in matches else ""
        if is_large and box.kind == "element":
            _condense(box, at.node)

    is_large = any(islice(every_box(tree_box(starts, blank)), limit, None))
    top = cut(tree_box(starts, blank, decorate), limit, ("match",))
    if not query:
        return Picture(top, width=width)
    shown = sum(box.mark == "match" for box in every_box(top))
    caption = counted(len(matches), "match")
    if query.source and not holds_cursors(query.source):
        caption += f" for {clipped(str(query.source), 60)}"
    return Picture(top, caption + (f"; {shown} shown" if shown < len(matches) else ""), width)


draw.takes_scheme_values = True  # type: ignore[attr-defined]


def _condense(box: Box, node: Node) -> None:
    """Label an element as `outline` does, in place of its attributes unless one is marked."""
    box.label = box.label if ":" in node[0] else clipped(label(node))
    box.children = [
        child
        for child in box.children
        if child.kind != "attribute" or any(each.mark for each in every_box(child))
    ]


def tree_box(
    starts: list[Cursor], blank: bool, decorate: Callable[[Box, Cursor], None] | None = None
) -> Box:
    """The box of a lone node, or one that holds several. `decorate` is called on each."""

    def convert(at: Cursor, parent_kind: str) -> Box:
        box = node_box(at.node, parent_kind)
        for part in _parts(at):
            if blank or box.kind == "attribute" or not is_blank(part.node):
                box.children.append(convert(part, box.kind))
        if decorate:
            decorate(box, at)
        return box

    tops = [top for at in starts for top in (_parts(at) if type(at.node) is list else [at])]
    boxes = [convert(at, "") for at in tops if blank or len(tops) == 1 or not is_blank(at.node)]
    return boxes[0] if len(tops) == 1 else Box("forest", "special", boxes)


def _parts(at: Cursor) -> Iterable[Cursor]:
    """What is drawn below a node: its attribute list too, but not a document's notes."""
    if isinstance(at.node, str) or at.node[:1] in [(TOP,), (COMMENT,), (PI,), (DECL,)]:
        return at.children()
    return map(at.follow, range(type(at.node) is tuple, len(at.node)))


def node_box(node: Node, parent_kind: str = "") -> Box:
    """A node's own box, without its children."""
    if isinstance(node, str):
        return Box(quoted(node), "text")
    if node[0] == ATTRS or parent_kind == "attribute":
        return Box(clipped(node[0]), "attribute")
    if node[0] in CHILDLESS:
        return Box(f"{node[0]} {quoted(' '.join(node[1:]))}", "special")
    return Box(_short_name(node[0]), "special" if node[0] == TOP else "element")


def quoted(text: str) -> str:
    text = re.sub(r"\s\s+", " ", text) if len(text) > _TEXT_WIDTH and text.strip() else text
    return f'"{clipped(text, _TEXT_WIDTH)}"'


def is_blank(node: Node) -> bool:
    return isinstance(node, str) and not node.strip(SPACE)


def _short_name(name: str) -> str:
    """A long name is mostly its namespace, of which the last word is enough."""
    space, _, local = name.rpartition(":")
    if len(name) <= 24 or not space:
        return clipped(name)
    words = [word for word in re.split("[/:#]", space) if re.search("[a-zA-Z]", word)]
    return f"…{clipped(''.join(words[-1:]), 10)}:{clipped(local)}"


def draw_crawl(pages: Iterable[Page], *, limit: int = 200) -> Picture:
    """A picture of which page led to which.

    >>> from shtml import crawl
    >>> draw_crawl(crawl("http://shtml.test/ring/1.html", depth=2))
    http://shtml.test/ring/1.html
                  │
            /ring/2.html
    """
    boxes: dict[str | None, Box] = {None: Box("crawl", "special")}
    for page in pages:
        is_near = page.referrer and parts(page.referrer).origin == parts(page.url).origin
        box = Box(clipped(unquote(parts(page.url).target if is_near else page.url), 40))
        if page.error:
            box.mark, box.note = "failed", clipped(page.error, 34)
        boxes.get(page.referrer, boxes[None]).children.append(box)
        boxes[page.url] = box
    top = boxes[None]
    return Picture(cut(top.children[0] if len(top.children) == 1 else top, limit, ()))
