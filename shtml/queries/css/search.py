"""Running a selector over a tree."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any, TypeVar, overload

from shtml.errors import QueryError, TreeError
from shtml.markup.names import Prefixes
from shtml.queries.css.compiler import Hint, compile_selector, selector_from
from shtml.queries.css.names import folded_name, words
from shtml.queries.query import OMITTED, Query, query_text
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import CHILDLESS, Element, Tree, attrs, is_element
from shtml.tree.walk import descendants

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
    for found in Css(selector, namespaces).first(1, tree):
        return found
    if default is OMITTED:
        raise QueryError(f"nothing matches {selector!r}; why(selector, tree) says where it fails")
    return default


class Css(Query):
    def __init__(self, selector: str, namespaces: Prefixes = None) -> None:
        super().__init__(query_text("css", selector), namespaces)
        compile_selector(self.source)  # So that a bad selector is refused at once.

    def __call__(self, tree: Tree) -> list[Element]:
        return self.first(None, tree)

    def first(self, count: int | None, tree: Any) -> list[Element]:
        """Up to so many matches. The walk stops there, and checks a bare tree as it goes."""
        if isinstance(tree, Cursor):
            return [at.node for at in islice(self.find(tree.committed(), False), count)]
        if type(tree) is tuple and tree and type(tree[0]) is str and tree[0] not in CHILDLESS:
            with suppress(TreeError):  # `locate` converts a quoted part, or reports a bad one.
                return [at.node for at in islice(self.find(Cursor(tree), True), count)]
        return [at.node for at in self.locate(tree)[:count]]

    def find(self, start: Cursor, is_bare: bool) -> Iterator[Cursor]:
        selector = selector_from(start, self.source, self.namespaces)
        if is_bare or start.parent:
            candidates = descendants(start, selector.wants_name, selector.wants_attrs)
        else:
            candidates = start.cached(_Index).candidates(selector.hints)
        if is_bare and is_element(start.node):
            candidates = chain([start], candidates)
        return filter(selector.matches, candidates)


class _Index:
    """The elements of a whole tree by name, id and class. It lives with the cursor at the top."""

    def __init__(self, top: Cursor) -> None:
        self._elements = list(descendants(top))
        self._numbers: dict[str, list[int]] = defaultdict(list)
        for number, at in enumerate(self._elements):
            self._numbers[folded_name(at.node[0])].append(number)
            if given := attrs(at.node):
                for word in {given.get("id", ""), *words(given.get("class", ""))}:
                    self._numbers[f" {word}"].append(number)

    def candidates(self, hints: list[Hint]) -> Iterator[Cursor]:
        keys = {f" {hint.word}" if hint.word else hint.name for hint in hints}
        if "" in keys:
            return iter(self._elements)
        numbers = {number for key in keys for number in self._numbers.get(key, ())}
        return map(self._elements.__getitem__, sorted(numbers))
