"""Tests of what is around a position. Most functions here take a test and return another.

What a test finds out about an element is cached on a cursor. So a whole search takes linear time,
however wide or deep the tree is.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any, TypeAlias

from shtml.queries.css.walks import NameTests, Search
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import SPECIAL, TOP, Element, Forest, is_element
from shtml.tree.search import NodeTest

Test: TypeAlias = Callable[[Cursor], object]  # A true result means that the position passes.


def anywhere(at: Cursor) -> bool:
    return True


def nowhere(at: Cursor) -> bool:
    return False


def negated(test: Test) -> Test:
    return lambda at: not test(at)


def both(first: Test, second: Test) -> Test:
    return lambda at: first(at) and second(at)


def any_of(tests: list[Test]) -> Test:
    if len(tests) == 1:
        return tests[0]
    return lambda at: any(test(at) for test in tests)


def all_of(tests: list[Test]) -> Test:
    if len(tests) == 1:
        return tests[0]
    return lambda at: all(test(at) for test in tests)


# Above.


def has_parent(test: Test) -> Test:
    """For `a > b`: does the element around this one pass the test?"""

    def check(at: Cursor) -> object:
        parent = at.parent
        return parent and _is_element(parent.node) and parent.cached(test)

    return check


def has_ancestor(test: Test) -> Test:
    """For `a b`: does any element around this one pass the test?"""

    def check(at: Cursor) -> bool:
        # Each ancestor that is visited remembers whether it, or one above it, passes.
        visited = []
        found = False
        above = at.parent
        while above and not found:
            if check in above.facts:
                found = above.facts[check]
                break
            visited.append(above)
            found = _is_element(above.node) and bool(test(above))
            above = above.parent
        for ancestor in visited:
            ancestor.facts[check] = found
        return found

    return check


# Beside.


def has_previous(test: Test) -> Test:
    """For `a + b`: does the element just before this one pass the test?"""

    def check(at: Cursor) -> object:
        sibling = at.previous_element()
        return sibling and test(sibling)

    return check


def has_next(test: Test) -> Test:
    """For `:has(+ b)`: does the element just after this one pass the test?"""

    def check(at: Cursor) -> object:
        sibling = at.next_element()
        return sibling and test(sibling)

    return check


def has_earlier(test: Test) -> Test:
    """For `a ~ b`: does any earlier sibling pass the test?"""

    def first_index(parent: Cursor) -> int:
        return next((at.index for at in _elements(parent) if test(at)), len(parent.node))

    return lambda at: at.parent and at.parent.cached(first_index) < at.index


def has_later(test: Test) -> Test:
    """For `:has(~ b)`: does any later sibling pass the test?"""

    def last_index(parent: Cursor) -> int:
        return next((at.index for at in reversed(_elements(parent)) if test(at)), -1)

    return lambda at: at.parent and at.parent.cached(last_index) > at.index


def is_first(at: Cursor) -> bool:
    """Is there no element before this one among its siblings?"""
    if not at.parent:
        return True
    return not _has_element(at.parent.node, range(at.index - 1, -1, -1))


def is_last(at: Cursor) -> bool:
    """Is there no element after this one among its siblings?"""
    if not at.parent:
        return True
    return not _has_element(at.parent.node, range(at.index + 1, len(at.parent.node)))


def has_rank(step: int, offset: int, group: Callable[[Cursor], object], *, from_end: bool) -> Test:
    """For `:nth-child` and its like: is this sibling number `step * n + offset`, for some n >= 0?

    Siblings are counted from 1, among those for which `group` returns the same value. One for which
    it returns a false value is not counted, and does not pass.
    """

    def ranks(parent: Cursor) -> dict[int, int]:
        siblings = _elements(parent)
        if from_end:
            siblings.reverse()
        by_index = {}
        counts = Counter[object]()
        for at in siblings:
            if key := group(at):
                counts[key] += 1
                by_index[at.index] = counts[key]
        return by_index

    def rank_of(at: Cursor) -> int | None:
        if at.parent:
            return at.parent.cached(ranks).get(at.index)
        return 1 if group(at) else None

    def check(at: Cursor) -> bool:
        rank = rank_of(at)
        if rank is None:
            return False
        if step == 0:
            return rank == offset
        n, remainder = divmod(rank - offset, step)
        return n >= 0 and remainder == 0

    return check


# Below.


def has_child(test: Test) -> Test:
    """For `:has(> b)`: does any child pass the test?"""
    return lambda at: any(map(test, _elements(at)))


def has_descendant(test: Test, may_have: NodeTest) -> Test:
    """For `:has(b:first-child)`: does any element below this one pass the test?

    `may_have` is a quicker test, which rules out the elements that are not worth entering.
    """

    def check(at: Cursor) -> bool:
        if not may_have(at.node, at):
            return False
        facts = _facts_of_position(at)
        if check not in facts:
            found = False
            for child in _elements(at):  # A loop, so that a level takes one stack frame.
                if test(child) or check(child):
                    found = True
                    break
            facts[check] = found
        return bool(facts[check])

    return check


def contains(tests: NameTests) -> NodeTest:
    """For `:has(b)`: does any element below this node pass the test for its name?

    This is `has_descendant` for when positions do not matter. It makes no cursors, and so it is
    several times as fast.
    """

    def answers_for(near: Cursor) -> dict[int, bool]:
        """One table serves a whole document, which keeps alive the nodes whose ids are in it."""
        document = near.document()
        return {} if document is near else document.cached(answers_for)

    def check(node: Element, near: Cursor) -> bool:
        answers = near.cached(answers_for)
        if id(node) in answers:
            return answers[id(node)]
        return Search(tests, near).any_below(node, answers)

    return check


def _facts_of_position(at: Cursor) -> dict[Any, Any]:
    """Return a table that all cursors at this position share, unlike their own `facts`.

    The table of a child is kept in that of its parent, under its index.
    """
    if _facts_of_position not in at.facts:
        table = _facts_of_position(at.parent).setdefault(at.index, {}) if at.parent else {}
        at.facts[_facts_of_position] = table
    shared: dict[Any, Any] = at.facts[_facts_of_position]
    return shared


def _elements(parent: Cursor) -> list[Cursor]:
    return [at for at in parent.children() if is_element(at.node)]


def _is_element(holder: Element | Forest) -> bool:
    """A quicker `is_element`, for a node that is known to have children."""
    return type(holder) is tuple and holder[0] != TOP


def _has_element(items: Element | Forest, indices: range) -> bool:
    for index in indices:  # noqa: SIM110 (a generator would double the time of :first-child)
        if type(items[index]) is tuple and items[index][0] not in SPECIAL:
            return True
    return False
