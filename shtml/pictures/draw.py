"""`draw` and `draw_crawl`, and the boxes for a tree of markup."""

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
from shtml.tree.cursor import Cursor, cursors, holds_cursors
from shtml.tree.grammar import ATTRS, CHILDLESS, COMMENT, DECL, PI, TOP, Node
from shtml.tree.validation import refuse_source
from shtml.web.site import Page
from shtml.web.urls import parts
from shtml.writers.terminal import clipped

LIMIT = 60

# In columns.
_TEXT_WIDTH = 24
_NAME_WIDTH = 24  # A longer name loses most of its namespace.
_NAMESPACE_WIDTH = 10
_QUERY_WIDTH = 60
_URL_WIDTH = 40
_ERROR_WIDTH = 34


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
    return _markup_picture(tree, highlight, blank, limit, width)


draw.takes_scheme_values = True  # type: ignore[attr-defined]


def _markup_picture(
    tree: Any, highlight: object, blank: bool, limit: int, width: int | None
) -> Picture:
    """`draw`, for a node, a forest or cursors."""
    query = None if highlight is None else as_query(highlight)
    refuse_source(tree)
    starts = cursors(tree)
    matches: set[Cursor] = set()
    if query:
        is_bare = not holds_cursors(tree)
        for start in starts:
            matches.update(query.find(start, is_bare))
    boxes_beyond_limit = islice(every_box(tree_box(starts, blank)), limit, None)
    is_large = any(boxes_beyond_limit)

    def decorate(box: Box, at: Cursor) -> None:
        if matches and at in matches:
            box.mark = "match"
        if is_large and box.kind == "element":
            _condense(box, at.node)

    top = cut(tree_box(starts, blank, decorate), limit, ("match",))
    caption = _caption(query.source, len(matches), top) if query else ""
    return Picture(top, caption, width)


def _caption(query: Any, match_count: int, top: Box) -> str:
    """How many matches a query has, and how many of them are left in the picture."""
    caption = counted(match_count, "match")
    if query and not holds_cursors(query):
        caption += f" for {clipped(str(query), _QUERY_WIDTH)}"
    shown = [box for box in every_box(top) if box.mark == "match"]
    if len(shown) < match_count:
        caption += f"; {len(shown)} shown"
    return caption


def _condense(box: Box, node: Node) -> None:
    """Label an element as `outline` does, in place of its attributes unless one is marked."""
    if ":" not in node[0]:
        box.label = clipped(label(node))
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

    tops: list[Cursor] = []
    for at in starts:
        if type(at.node) is list:
            tops += _parts(at)
        else:
            tops.append(at)
    if len(tops) == 1:
        return convert(tops[0], "")
    boxes = [convert(at, "") for at in tops if blank or not is_blank(at.node)]
    return Box("forest", "special", boxes)


def _parts(at: Cursor) -> Iterable[Cursor]:
    """What is drawn below a node: its attribute list too, but not a document's notes."""
    if isinstance(at.node, str) or at.node[:1] in [(TOP,), (COMMENT,), (PI,), (DECL,)]:
        return at.children()
    first = 1 if type(at.node) is tuple else 0  # An element begins with its name.
    return map(at.follow, range(first, len(at.node)))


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
    """The label of a text. A long one loses its runs of white space, and then its end."""
    if len(text) > _TEXT_WIDTH and text.strip():
        text = re.sub(r"\s\s+", " ", text)
    return f'"{clipped(text, _TEXT_WIDTH)}"'


def is_blank(node: Node) -> bool:
    return isinstance(node, str) and not node.strip(SPACE)


def _short_name(name: str) -> str:
    """A long name is mostly its namespace, of which the last word is enough."""
    space, _, local = name.rpartition(":")
    if len(name) <= _NAME_WIDTH or not space:
        return clipped(name)
    words = [word for word in re.split("[/:#]", space) if re.search("[a-zA-Z]", word)]
    last_word = words[-1] if words else ""
    return f"…{clipped(last_word, _NAMESPACE_WIDTH)}:{clipped(local)}"


def draw_crawl(pages: Iterable[Page], *, limit: int = 200) -> Picture:
    """A picture of which page led to which.

    >>> from shtml import crawl
    >>> draw_crawl(crawl("http://shtml.test/ring/1.html", depth=2))
    http://shtml.test/ring/1.html
                  │
            /ring/2.html
    """
    top = Box("crawl", "special")
    box_of_url: dict[str | None, Box] = {}
    for page in pages:
        box = _page_box(page)
        parent = box_of_url.get(page.referrer, top)
        parent.children.append(box)
        box_of_url[page.url] = box
    if len(top.children) == 1:
        top = top.children[0]
    return Picture(cut(top, limit, ()))


def _page_box(page: Page) -> Box:
    """A page is labelled by its path alone, if it is on the same site as its referrer."""
    address = page.url
    if page.referrer and parts(page.referrer).origin == parts(page.url).origin:
        address = parts(page.url).target
    box = Box(clipped(unquote(address), _URL_WIDTH))
    if page.error:
        box.mark = "failed"
        box.note = clipped(page.error, _ERROR_WIDTH)
    return box
