"""Running a selector over a tree."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, TypeVar, overload

from shtml.errors import QueryError, TreeError
from shtml.markup.names import Prefixes
from shtml.queries.css.compiler import Selector, compile_selector, selector_from
from shtml.queries.css.index import Index
from shtml.queries.css.walks import Search
from shtml.queries.query import OMITTED, Query, query_text
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import CHILDLESS, TOP, Element, Tree, is_element
from shtml.tree.search import descendants
from shtml.tree.validation import levels_below

T = TypeVar("T")


@overload
def css(selector: str, *, namespaces: Prefixes = None) -> Query: ...
@overload
def css(selector: str, tree: Tree, *, namespaces: Prefixes = None) -> list[Element]: ...
def css(selector: str, tree: Tree = OMITTED, *, namespaces: Prefixes = None) -> Any:
    """The elements that match a selector. Without a tree, a query.

    A bare node can itself match. From a cursor, only the elements below it can.

    >>> css("li:has(b)", ("ul", ("li", "one"), ("li", ("b", "two"))))
    [('li', ('b', 'two'))]
    """
    return Css(selector, namespaces).on(tree)


@overload
def css_one(selector: str, tree: Tree, *, namespaces: Prefixes = None) -> Element: ...
@overload
def css_one(
    selector: str, tree: Tree, *, default: T, namespaces: Prefixes = None
) -> Element | T: ...
def css_one(
    selector: str, tree: Tree, *, default: Any = OMITTED, namespaces: Prefixes = None
) -> Any:
    """The first match. If there is none, the `default`; without one, that is an error.

    >>> css_one("li", ("ul", ("li", "one"), ("li", "two")))
    ('li', 'one')
    >>> css_one("b", ("ul",), default="none")
    'none'
    """
    found = _matches(selector, tree, namespaces, limit=1)
    if found:
        return found[0]
    if default is OMITTED:
        raise QueryError(f"nothing matches {selector!r}; why(selector, tree) says where it fails")
    return default


class Css(Query):
    """A CSS selector, as a query."""

    def __init__(self, selector: str, namespaces: Prefixes = None) -> None:
        super().__init__(query_text("css", selector), namespaces)
        compile_selector(self.source)  # So that a bad selector is refused at once.

    def __call__(self, tree: Tree) -> list[Element]:
        return _matches(self.source, tree, self.namespaces, limit=None)

    def find(self, start: Cursor, is_bare: bool) -> Iterator[Cursor]:
        return _find(selector_from(start, self.source, self.namespaces), start, is_bare)


def _matches(source: str, tree: Any, namespaces: Prefixes, limit: int | None) -> list[Element]:
    """Return the first matches, up to a limit.

    A bare tree is not validated first, which would double the time. The search checks what it
    reads. If it meets an odd part, `locate` starts again, and converts or reports that part.
    """
    is_bare = not isinstance(tree, Cursor)
    start = Cursor(tree) if is_bare else tree.committed()
    node = start.node
    if type(source) is str and type(node) is tuple and node and type(node[0]) is str:
        selector = selector_from(start, source, namespaces)
        try:
            return _quick_matches(selector, start, is_bare, limit)
        except (TreeError, TypeError, IndexError, RecursionError):
            pass
    return [at.node for at in Css(source, namespaces).locate(tree)[:limit]]


def _find(selector: Selector, start: Cursor, is_bare: bool) -> Iterator[Cursor]:
    """Return a cursor at each match, in document order."""
    if _has_index(start, is_bare):
        found = start.cached(Index).search(selector)
    else:
        found = descendants(start, selector.tests)
    if is_bare and is_element(start) and _passes(selector, start):
        found = chain([start], found)
    if selector.position_test:
        return filter(selector.position_test, found)
    return found


def _quick_matches(
    selector: Selector, start: Cursor, is_bare: bool, limit: int | None
) -> list[Element]:
    """Return the nodes that `_find` gives, up to a limit, by a tuned walk where there is one."""
    node = start.node
    position_test = selector.position_test
    if node[0] in CHILDLESS or _has_index(start, is_bare) or (position_test and limit):
        return [at.node for at in islice(_find(selector, start, is_bare), limit)]
    search = Search(selector.tests, start, limit)
    includes_start = is_bare and node[0] != TOP and _passes(selector, start)
    if position_test:
        if includes_start:
            search.cursors.append(start)
        search.add_cursors(node, start, levels_below(node))
        return [at.node for at in search.cursors if position_test(at)]
    if includes_start:
        search.nodes.append(node)
    if len(search.nodes) != limit:
        search.add_nodes(node, levels_below(node))
    return search.nodes


def _passes(selector: Selector, at: Cursor) -> bool:
    """Does the element at this cursor pass the selector's test of nodes?"""
    test = selector.tests[at.node[0]]
    return bool(test and test(at.node, at))


def _has_index(start: Cursor, is_bare: bool) -> bool:
    """Whoever holds a cursor at the top of a tree may search it often, so an index pays."""
    return not is_bare and start.parent is None and type(start.node) is tuple
