"""SXML's paths, which are lists: (// a @ href)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from functools import reduce
from typing import Any, TypeAlias

from shtml.errors import QueryError, brief
from shtml.markup.names import Names, Prefixes, bare_namespaces, loose_prefixes
from shtml.queries.css.relations import both, either, negated
from shtml.queries.query import OMITTED, Query, no_context
from shtml.tree.checking import as_forest
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import (
    ATTRS,
    CHILDLESS,
    SPECIAL,
    TOP,
    Tree,
    is_document,
    is_element,
    is_text,
    tag,
)
from shtml.tree.plain import plain
from shtml.tree.tail import Tail
from shtml.tree.trie import in_order

Step: TypeAlias = Callable[[list[Cursor]], list[Cursor]]

_SYMBOLS = ("//", "..", "@", "*", "*text*", "*any*")


def sxpath(steps: Sequence[Any], tree: Tree = OMITTED, *, namespaces: Prefixes = None) -> Any:
    """The nodes at the end of a path that starts at the node given. Without a tree, a query.

    A step is a name, `*` (any element), `*text*`, `*any*`, `@`, `//` (here and all below), `..`,
    a position from 1 among the matches so far, or a function that accepts or refuses a node.
    `[step, test...]` narrows a step's matches under each parent, by position, function or path.

    >>> page = ("ul", ("li", "one"), ("li", ("a", ("@", ("href", "/x")), "two")))
    >>> sxpath(["//", "a", "@", "href"], page)
    [('href', '/x')]
    >>> sxpath([["li", 1], "*text*"], page)
    ['one']
    """
    return SXPath(steps, namespaces).on(tree)


class SXPath(Query):
    is_exact = True

    def __init__(self, steps: Sequence[Any], namespaces: Prefixes = None) -> None:
        super().__init__(plain(steps), namespaces)
        if not isinstance(self.source, tuple | list):
            raise QueryError(
                f'sxpath: expected a list of steps, such as ["//", "a"], not {brief(steps)}'
            )
        if self.source[:1] == (TOP,):
            raise QueryError("expected the query first and the tree last")

    def __call__(self, tree: Tree) -> Any:
        loose = copy(self)  # Only the nodes are wanted, so it does not matter which of equal ones.
        loose.is_exact = False
        return [at.node for at in loose.locate(tree)]

    def find(self, start: Cursor, is_bare: bool) -> list[Cursor]:
        if is_bare and self.source[:1] in ([".."], ("..",)) and not is_document(start):
            raise no_context(self)
        follow = _Compiler(start, self.namespaces, self.is_exact).path(self.source)
        found = [at for at in follow([start]) if type(at.node) is not list]
        if not found:
            self._refuse_tree_as_path(start)
        return found

    def _refuse_tree_as_path(self, start: Cursor) -> None:
        first = self.source[0] if self.source else None
        if type(first) is tuple and any(at.node is first for at in _here_and_below([start])):
            raise QueryError("this is a query's result; pass the query, made without a tree")
        is_flat = all(map(is_text, as_forest(start)))
        if is_flat and first not in _SYMBOLS and is_element(self.source):
            raise QueryError("expected the query first and the tree last")


class _Compiler:
    """Turns each step into a function from cursors to cursors, both in document order."""

    def __init__(self, start: Cursor, namespaces: Prefixes, is_exact: bool) -> None:
        self._document, self._is_exact = start.document(), is_exact
        self._names = Names.at(start, namespaces)
        self._bare = bare_namespaces(self._document, namespaces)
        if is_element(start):
            self._bare.add(self._names.split(tag(start))[0])

    def path(self, steps: Sequence[Any]) -> Step:
        return _in_turn([self._step(step) for step in steps])

    def _step(self, step: Any) -> Step:
        match step:
            case "//":
                return _here_and_below
            case "..":
                return _each(lambda at: [at.parent] if at.parent else [])
            case str():
                return self._children(self._name_test(step))
            case int() if step and not isinstance(step, bool):
                return lambda found: found[:: 1 if step > 0 else -1][abs(step) - 1 : abs(step)]
            case Query():
                return _each(lambda at: (at.follow(*m.indices) for m in _alone(step, at.node)))
            case _ if callable(step):
                return _each(lambda at: _chosen(step(at.node), at, self._is_exact))
            case (first, *rest):
                return self._group(first, rest)
        raise QueryError(f"sxpath: {brief(step)} is not a step; positions count from 1")

    def _group(self, first: Any, rest: list[Any]) -> Step:
        if first == "equal?" and len(rest) == 1:
            return self._children(lambda at: at.node == rest[0])
        if first in ("*or*", "*not*"):
            is_listed = reduce(either, map(self._name_test, rest), negated(bool))
            is_other = both(self._name_test("*"), negated(is_listed))
            return self._children(is_listed if first == "*or*" else is_other)
        start = self.path(first) if isinstance(first, tuple | list) else self._step(first)
        narrow = _in_turn([self._test(test) for test in rest])
        return _each(lambda at: narrow(start([at])))

    def _test(self, test: Any) -> Step:
        """A step that keeps or drops what it is given."""
        if isinstance(test, int):
            return self._step(test)
        follow = self.path(test if isinstance(test, tuple | list) else [test])
        return lambda found: [at for at in found if follow([at])]

    def _children(self, test: Callable[[Cursor], object]) -> Step:
        return _each(lambda at: filter(test, _inside(at)))

    def _name_test(self, name: str) -> Callable[[Cursor], object]:
        if name == "*text*":
            return lambda at: isinstance(at.node, str)
        if name == "*any*":
            return lambda at: _name(at) != ATTRS
        if name == "*":
            return lambda at: _name(at) and _name(at) not in SPECIAL
        prefix, _, local = name.rpartition(":")
        is_plain = self._names.split(name)[0] or prefix in ("", "xml")
        if self._names.meanings(prefix) and prefix or not (is_plain or self._has_loose(prefix)):
            uri: str | None = self._names.uri(prefix)
        else:
            uri, local = self._names.split(name)
        spaces = {uri} if uri else self._bare

        def test(at: Cursor) -> bool:
            own = _name(at)
            if own == name or not own.endswith(local):
                return own == name
            uri, own_local = self._names.split(own)
            return own_local == local and uri in spaces

        return test

    def _has_loose(self, prefix: str) -> bool:
        """Does the tree have a plain name with this before its colon, such as o:p?"""
        return prefix in self._document.cached(loose_prefixes)


def _name(at: Cursor) -> str:
    return at.node[0] if type(at.node) is tuple else ""


def _inside(at: Cursor) -> Iterator[Cursor]:
    """An element's attribute list and children, that list's pairs, or a pair's value."""
    holder, name = at.node, _name(at)
    if isinstance(holder, str) or (name in CHILDLESS and name != ATTRS):
        return
    for index in range(bool(name), len(holder)):
        child = Cursor(holder[index], at, index)
        if _name(child) == TOP:
            yield from _inside(child)
        elif name != TOP or _name(child) != ATTRS:
            yield child


def _in_turn(steps: list[Step]) -> Step:
    return lambda found: reduce(lambda found, step: step(found), steps, found)


def _each(step: Callable[[Cursor], Iterable[Cursor]]) -> Step:
    def for_all(starts: list[Cursor]) -> list[Cursor]:
        found = [result for at in starts for result in step(at)]
        return found if len(starts) == 1 else in_order(found)

    return for_all


def _here_and_below(starts: list[Cursor]) -> list[Cursor]:
    found: list[Cursor] = []
    waiting = in_order(starts, skip_nested=True)[::-1] if len(starts) > 1 else list(starts)
    while waiting:
        found.append(waiting.pop())
        waiting += reversed([at for at in _inside(found[-1]) if _name(at) != ATTRS])
    return found


def _chosen(answer: Any, at: Cursor, is_exact: bool) -> list[Cursor]:
    """A function accepts or refuses its node; or, if it returns a list, picks nodes within it.

    Equal texts may be one object. Then children are meant before what is deeper, and among those
    it matters which only if `is_exact`.
    """
    if not (isinstance(answer, list) or type(answer) is Tail):
        return [at] if answer else []
    near, far = _by_identity(_inside(at)), None
    found = []
    for key, count in Counter(map(id, answer)).items():
        same = near[key]
        if len(same) < count:
            far = far or _by_identity(_here_and_below([at]))
            same = far[key]
        if not same:
            raise QueryError(f"sxpath: a step returned {brief(answer)}, which is not in its node")
        if is_exact and len(same) > count:
            raise QueryError(
                f"sxpath: a step returned {brief(same[0].node)}, which is in its node "
                f"{len(same)} times; say which with a position"
            )
        found += same[:count]
    return in_order(found)


def _by_identity(candidates: Iterable[Cursor]) -> dict[int, list[Cursor]]:
    found = defaultdict(list)
    for at in candidates:
        found[id(at.node)].append(at)
    return found


def _alone(query: Query, node: Any) -> Iterable[Cursor]:
    """The matches in a node that is taken as a tree of its own."""
    return query.find(Cursor(node), True)
