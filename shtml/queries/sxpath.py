"""SXML's paths, which are lists: (// a @ href)."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from typing import Any, TypeAlias

from shtml.errors import QueryError, brief
from shtml.markup.names import Names, Prefixes
from shtml.queries.query import OMITTED, Place, Query, bare_namespaces, in_order, path
from shtml.tree.grammar import ATTRS, CHILDLESS, SPECIAL, TOP, Tree, as_forest, is_forest
from shtml.tree.quoted import plain
from shtml.tree.tail import Tail

Step: TypeAlias = Callable[[list[Place]], list[Place]]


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
    def __init__(self, steps: Sequence[Any], namespaces: Prefixes = None) -> None:
        super().__init__(plain(steps), namespaces)
        if not isinstance(self.source, tuple | list):
            raise QueryError(
                f'sxpath: expected a list of steps, such as ["//", "a"], not {brief(steps)}'
            )

    def __call__(self, tree: Tree) -> Any:
        return [place[0] for place in self.places(tree, exactly=False)]

    def places(self, tree: Tree, exactly: bool = True) -> list[Place]:
        nodes = as_forest(tree)
        top: Place = (nodes, 0, None)
        names = Names.of(nodes, self.namespaces)
        follow = _Compiler(names, bare_namespaces(nodes, self.namespaces), exactly).path(
            self.source
        )
        found = follow([top if is_forest(tree) else (nodes[0], 0, top)])
        first = self.source[0] if self.source else None
        if (
            not found
            and type(first) is tuple
            and any(p[0] is first for p in _here_and_below([top]))
        ):
            raise QueryError("this is a query's result; pass the query, made without a tree")
        return [place for place in found if place is not top]


class _Compiler:
    """Turns each step into a function from places to places, both in document order."""

    def __init__(self, names: Names, bare: set[str | None], exactly: bool) -> None:
        self._names, self._bare, self._exactly = names, bare, exactly

    def path(self, steps: Sequence[Any]) -> Step:
        return _in_turn([self._step(step) for step in steps])

    def _step(self, step: Any) -> Step:
        match step:
            case "//":
                return _here_and_below
            case "..":
                return _each(lambda place: [place[2]] if place[2] else [])
            case str():
                return self._children(self._name_test(step))
            case int() if step and not isinstance(step, bool):
                return lambda places: (places if step > 0 else places[::-1])[
                    abs(step) - 1 : abs(step)
                ]
            case Query():
                return _each(
                    lambda place: (_moved(found, place) for found in step.places(place[0]))
                )
            case _ if callable(step):
                return _each(lambda place: _chosen(step(place[0]), place, self._exactly))
            case ("equal?", expected):
                return self._children(lambda place: place[0] == expected)
            case ("*or*" | "*not*" as kind, *choices):
                tests = [self._name_test(name) for name in choices]
                is_element = self._name_test("*")
                if kind == "*or*":
                    return self._children(lambda p: any(test(p) for test in tests))
                return self._children(lambda p: is_element(p) and not any(t(p) for t in tests))
            case (first, *tests):
                start = self.path(first) if isinstance(first, tuple | list) else self._step(first)
                narrow = _in_turn([self._test(test) for test in tests])
                return _each(lambda place: narrow(start([place])))
        raise QueryError(f"sxpath: {brief(step)} is not a step; positions count from 1")

    def _test(self, test: Any) -> Step:
        """A step that keeps or drops what it is given."""
        if isinstance(test, int):
            return self._step(test)
        follow = self.path(test if isinstance(test, tuple | list) else [test])
        return lambda places: [place for place in places if follow([place])]

    def _children(self, test: Callable[[Place], object]) -> Step:
        return _each(lambda place: filter(test, _inside(place)))

    def _name_test(self, name: str) -> Callable[[Place], object]:
        if name == "*text*":
            return lambda place: isinstance(place[0], str)
        if name == "*any*":
            return lambda place: _name(place) != ATTRS
        if name == "*":
            return lambda place: _name(place) and _name(place) not in SPECIAL
        prefix, _, local = name.rpartition(":")
        is_known = prefix and self._names.meanings(prefix)
        uri, local = (self._names.uri(prefix), local) if is_known else self._names.split(name)
        spaces = {uri} if uri else self._bare

        def test(place: Place) -> bool:
            own = _name(place)
            if own == name or not own.endswith(local):
                return own == name
            uri, own_local = self._names.split(own)
            return own_local == local and uri in spaces

        return test


def _name(place: Place) -> str:
    return place[0][0] if type(place[0]) is tuple else ""


def _inside(place: Place) -> Iterator[Place]:
    """An element's attribute list and children, that list's pairs, or a pair's value."""
    holder, name = place[0], _name(place)
    if isinstance(holder, str) or (name in CHILDLESS and name != ATTRS):
        return
    for index in range(bool(name), len(holder)):
        child = (holder[index], index, place)
        if _name(child) == TOP:
            yield from _inside(child)
        elif name != TOP or _name(child) != ATTRS:
            yield child


def _in_turn(steps: list[Step]) -> Step:
    return lambda places: reduce(lambda found, step: step(found), steps, places)


def _each(step: Callable[[Place], Iterable[Place]]) -> Step:
    def for_all(places: list[Place]) -> list[Place]:
        found = [result for place in places for result in step(place)]
        return found if len(places) == 1 else in_order(found)

    return for_all


def _here_and_below(places: list[Place]) -> list[Place]:
    found: list[Place] = []
    waiting = in_order(places, outermost=True)[::-1] if len(places) > 1 else list(places)
    while waiting:
        found.append(waiting.pop())
        waiting += reversed([place for place in _inside(found[-1]) if _name(place) != ATTRS])
    return found


def _chosen(answer: Any, place: Place, exactly: bool) -> list[Place]:
    """A function accepts or refuses its node; or, if it returns a list, picks nodes within it.

    Equal texts may be one object. Then children are meant before what is deeper, and among those
    it matters which only if the places are wanted `exactly`.
    """
    if not (isinstance(answer, list) or type(answer) is Tail):
        return [place] if answer else []
    near, far = _by_identity(_inside(place)), None
    found = []
    for key, count in Counter(map(id, answer)).items():
        same = near[key]
        if len(same) < count:
            far = far or _by_identity(_here_and_below([place]))
            same = far[key]
        if not same:
            raise QueryError(f"sxpath: a step returned {brief(answer)}, which is not in its node")
        if exactly and len(same) > count:
            raise QueryError(
                f"sxpath: a step returned {brief(same[0][0])}, which is in its node "
                f"{len(same)} times; say which with a position"
            )
        found += same[:count]
    return in_order(found)


def _by_identity(places: Iterable[Place]) -> dict[int, list[Place]]:
    found = defaultdict(list)
    for place in places:
        found[id(place[0])].append(place)
    return found


def _moved(place: Place, to: Place) -> Place:
    """A place within one node, as a place within the tree that has that node at `to`."""
    for index in path(place)[0 if to[2] is None else 1 :]:
        to = (to[0][index] if index < len(to[0]) else "", index, to)  # ('checked',) has no value.
    return to
