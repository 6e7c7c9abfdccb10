"""Running a selector over a tree."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, TypeVar, overload

from shtml.errors import MAX_DEPTH, QueryError, TreeError
from shtml.markup.names import Prefixes
from shtml.queries.css.compiler import Selector, compile_selector, selector_from
from shtml.queries.css.index import Index
from shtml.queries.query import OMITTED, Query, query_text
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import CHILDLESS, TOP, Element, Tree, is_element, tag
from shtml.tree.search import descendants, gather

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
    for found in _first(1, selector, tree, namespaces):
        return found
    if default is OMITTED:
        raise QueryError(f"nothing matches {selector!r}; why(selector, tree) says where it fails")
    return default


class Css(Query):
    def __init__(self, selector: str, namespaces: Prefixes = None) -> None:
        super().__init__(query_text("css", selector), namespaces)
        compile_selector(self.source)  # So that a bad selector is refused at once.

    def __call__(self, tree: Tree) -> list[Element]:
        return _first(None, self.source, tree, self.namespaces)

    def find(self, start: Cursor, is_bare: bool) -> Iterator[Cursor]:
        return _find(selector_from(start, self.source, self.namespaces), start, is_bare)


def _first(count: int | None, source: str, tree: Any, namespaces: Prefixes) -> list[Element]:
    """Up to so many matches. The walk stops there, and checks a bare tree only that far."""
    is_bare = not isinstance(tree, Cursor)
    start = Cursor(tree) if is_bare else tree.committed()
    node = start.node
    if type(source) is str and type(node) is tuple and node and type(node[0]) is str:
        selector = selector_from(start, source, namespaces)
        try:
            if selector.position_test or node[0] in CHILDLESS or not (is_bare or start.parent):
                return [at.node for at in islice(_find(selector, start, is_bare), count)]
            test = is_bare and node[0] != TOP and selector.tests[node[0]]
            found = [node] if test and test(node, start) else []
            if len(found) != count:
                gather(node, start, selector.tests, found, count, MAX_DEPTH - (node[0] != TOP))
            return found
        except (TreeError, TypeError, IndexError):  # `locate` converts or reports an odd part.
            pass
    return [at.node for at in Css(source, namespaces).locate(tree)[:count]]


def _find(selector: Selector, start: Cursor, is_bare: bool) -> Iterator[Cursor]:
    found = descendants(start, selector.tests)
    if not (is_bare or start.parent) and type(start.node) is tuple:
        found = start.cached(Index).search(selector)
    elif is_bare and is_element(start):
        test = selector.tests[tag(start)]
        found = chain([start], found) if test and test(start.node, start) else found
    return filter(selector.position_test, found)
