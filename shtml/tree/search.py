"""Finding elements. These are the hot loops of every selector, so they are written for speed."""

from collections.abc import Callable, Iterator
from operator import length_hint
from typing import Any, TypeAlias

from shtml.errors import too_deep
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, CHILDLESS, SPECIAL, Element, is_element, not_a_node
from shtml.tree.validation import check_special, levels_below

# A test takes an element, and any cursor in its document, in case it must ask about the document.
NodeTest: TypeAlias = Callable[[Element, Cursor], object]


_MAX_KNOWN_NAMES = 500  # Compiled selectors are cached, so what each remembers must be bounded.


class Tests:
    """For each name, the test that an element must pass to be found; None if none can."""

    def __init__(self, test_for: Callable[[str], NodeTest | None]) -> None:
        self._test_for = test_for
        self.known: dict[str, NodeTest | None] = {}

    def __getitem__(self, name: str) -> NodeTest | None:
        if name in self.known:
            return self.known[name]
        test = self._test_for(name)
        if len(self.known) < _MAX_KNOWN_NAMES:
            self.known[name] = test
        return test


def always(node: Element, near: Cursor) -> bool:
    return True


def named(wanted: str) -> Tests:
    """The tests that find every element of one name."""
    return Tests(lambda name: always if name == wanted else None)


ANY_ELEMENT = Tests(lambda name: always)


def descendants(top: Cursor, tests: Tests = ANY_ELEMENT) -> Iterator[Cursor]:
    """A cursor at each element below `top` that passes the test for its name, in document order.

    The shape of the tree is checked as it is searched, except inside attribute lists.

    >>> list(descendants(Cursor(("p", ("b", ("i",)), ("i",))), named("i")))
    [<cursor at /p/b/i: ('i',)>, <cursor at /p/i: ('i',)>]
    """
    if type(top.node) is list:
        for at in top.children():
            if is_element(at):
                test = tests[at.node[0]]
                if test and test(at.node, at):
                    yield at
            yield from descendants(at, tests)
    elif type(top.node) is not str and top.node[0] not in CHILDLESS:
        yield from _cursors_below(top, tests)


def _cursors_below(top: Cursor, tests: Tests) -> Iterator[Cursor]:  # noqa: C901 (a hot loop)
    """`descendants` of an element or a document.

    It keeps its own stack, since nested generators would hand each match up through every level.
    Most elements do not match, so cursors are made only for a match and for its ancestors.
    """
    known = tests.known
    depth_limit = levels_below(top.node)
    parent = top.node
    items = iter(parent)
    stack: list[tuple[Element, Iterator[Any]]] = []  # The `parent` and `items` of outer levels.
    depth = 0  # Of `parent`, below `top`.
    cursor = top  # At `parent`, or else at its nearest ancestor that has a cursor yet.
    cursor_depth = 0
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
            if depth == depth_limit:
                raise too_deep()
            test = known[name] if name in known else tests[name]
            if test and test(node, top):
                # An iterator knows how many items it has left, which tells the current index.
                for ancestor, rest in stack[cursor_depth:]:
                    index = len(ancestor) - length_hint(rest) - 1
                    cursor = Cursor(ancestor[index], cursor, index)
                cursor = Cursor(node, cursor, len(parent) - length_hint(items) - 1)
                cursor_depth = depth + 1
                yield cursor
            elif len(node) == 2 and type(node[1]) is str:
                continue  # It holds only a text.
            # Go down into this node.
            stack.append((parent, items))
            parent = node
            items = iter(node)
            depth += 1
            break
        else:
            # The parent has no more items, so go back up.
            if depth == 0:
                return
            if cursor_depth == depth:
                cursor = cursor.parent  # type: ignore[assignment]
                cursor_depth -= 1
            parent, items = stack.pop()
            depth -= 1
