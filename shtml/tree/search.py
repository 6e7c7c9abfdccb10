"""Finding elements. These are the hot loops of every selector, so they are written for speed."""

from collections.abc import Callable, Iterator
from operator import length_hint
from typing import Any, TypeAlias

from shtml.errors import MAX_DEPTH, too_deep
from shtml.tree.checking import check_special
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, CHILDLESS, SPECIAL, TOP, Element, is_element, not_a_node

# It is given an element, and some cursor in the same document, from which to learn of that.
NodeTest: TypeAlias = Callable[[Element, Cursor], object]


class Tests:
    """For each name, the test that an element must pass to be found; None if none can."""

    def __init__(self, test_for: Callable[[str], NodeTest | None]) -> None:
        self._test_for = test_for
        self.known: dict[str, NodeTest | None] = {}

    def __getitem__(self, name: str) -> NodeTest | None:
        if name in self.known:
            return self.known[name]
        test = self._test_for(name)
        return self.known.setdefault(name, test) if len(self.known) < 500 else test


def always(node: Element, near: Cursor) -> bool:
    return True


def named(wanted: str) -> Tests:
    return Tests(lambda name: always if name == wanted else None)


ANY_ELEMENT = Tests(lambda name: always)


def descendants(top: Cursor, tests: Tests = ANY_ELEMENT) -> Iterator[Cursor]:
    """A cursor at each element below `top` that passes the test for its name, in document order.

    The shape of the tree is checked on the way, but for what is in attribute lists.

    >>> list(descendants(Cursor(("p", ("b", ("i",)), ("i",))), named("i")))
    [<cursor at /p/b/i: ('i',)>, <cursor at /p/i: ('i',)>]
    """
    if type(top.node) is list:
        for at in top.children():
            if is_element(at) and (test := tests[at.node[0]]) and test(at.node, at):
                yield at
            yield from descendants(at, tests)
    elif type(top.node) is not str and top.node[0] not in CHILDLESS:
        yield from _cursors_below(top, tests)


def _cursors_below(top: Cursor, tests: Tests) -> Iterator[Cursor]:  # noqa: C901 (a hot loop)
    """Most elements are passed by, so a cursor is made only for a match or what is above one."""
    parent, items = top.node, iter(top.node)
    stack: list[tuple[Element, Iterator[Any]]] = []  # What `parent` and `items` were, above.
    way, made = top, 0  # The cursor at the last of the first so many parents.
    known, level, room = tests.known, 0, MAX_DEPTH - (parent[0] != TOP)
    while True:
        for node in items:
            if type(node) is str:
                continue
            if type(node) is not tuple or not node or type(name := node[0]) is not str:
                raise not_a_node(node, parent)
            if name in SPECIAL:
                if name != ATTRS or node is not parent[1]:
                    check_special(node, parent)
                continue
            if level == room:
                raise too_deep()
            test = known[name] if name in known else tests[name]
            if test and test(node, top):
                for holder, rest in stack[made:]:
                    index = len(holder) - length_hint(rest) - 1
                    way = Cursor(holder[index], way, index)
                way, made = Cursor(node, way, len(parent) - length_hint(items) - 1), level + 1
                yield way
            elif len(node) == 2 and type(node[1]) is str:
                continue
            stack.append((parent, items))
            parent, items, level = node, iter(node), level + 1
            break
        else:
            if not level:
                return
            if made == level:
                way, made = way.parent, made - 1  # type: ignore[assignment]
            parent, items = stack.pop()
            level -= 1


def gather(
    parent: Element, top: Cursor, tests: Tests, found: list[Element], limit: int | None, room: int
) -> bool:
    """`descendants` for when no cursor is needed: add the nodes to `found`, up to a limit.

    `room` is the number of levels allowed below `parent`. Returns whether the limit is reached.
    """
    known = tests.known
    for node in parent:
        if type(node) is str:
            continue
        if type(node) is not tuple or not node or type(name := node[0]) is not str:
            raise not_a_node(node, parent)
        if name in SPECIAL:
            if name != ATTRS or node is not parent[1]:
                check_special(node, parent)
            continue
        if not room:
            raise too_deep()
        test = known[name] if name in known else tests[name]
        if test and test(node, top):
            found.append(node)
            if len(found) == limit:
                return True
        if (len(node) != 2 or type(node[1]) is not str) and gather(
            node, top, tests, found, limit, room - 1
        ):
            return True
    return False
