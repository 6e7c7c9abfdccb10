"""Tests of what is around a position. Each takes a test, and gives one.

What a test finds out about an element or its children is cached on that element's cursor, so a
whole search takes linear time however wide or deep the tree is.
"""

from collections import Counter
from collections.abc import Callable
from typing import TypeAlias

from shtml.tree.cursor import Cursor
from shtml.tree.grammar import is_element
from shtml.tree.walk import descendants

Test: TypeAlias = Callable[[Cursor], object]


def both(first: Test, second: Test) -> Test:
    return lambda at: first(at) and second(at)


def either(first: Test, second: Test) -> Test:
    return lambda at: first(at) or second(at)


def negated(test: Test) -> Test:
    return lambda at: not test(at)


def has_parent(test: Test) -> Test:
    def check(at: Cursor) -> object:
        parent = at.parent
        return parent and is_element(parent.node) and parent.cached(test)

    return check


def has_ancestor(test: Test) -> Test:
    def verdict(at: Cursor) -> list[bool]:
        """Empty until it is known whether this element, or one around it, passes."""
        return []

    def check(at: Cursor) -> bool:
        unknown, found, above = [], False, at.parent
        while above and not found:
            known = above.cached(verdict)
            if known:
                found = known[0]
                break
            unknown.append(known)
            found = is_element(above.node) and bool(test(above))
            above = above.parent
        for known in unknown:
            known.append(found)
        return found

    return check


def has_previous(test: Test) -> Test:
    return lambda at: (sibling := at.previous_element()) and test(sibling)


def has_next(test: Test) -> Test:
    return lambda at: (sibling := at.next_element()) and test(sibling)


def has_earlier(test: Test) -> Test:
    def first(parent: Cursor) -> int:
        return next((at.index for at in _elements(parent) if test(at)), len(parent.node))

    return lambda at: at.parent and at.parent.cached(first) < at.index


def has_later(test: Test) -> Test:
    def last(parent: Cursor) -> int:
        return next((at.index for at in _elements(parent)[::-1] if test(at)), -1)

    return lambda at: at.parent and at.parent.cached(last) > at.index


def has_child(test: Test) -> Test:
    return lambda at: any(map(test, _elements(at)))


def has_descendant(test: Test) -> Test:
    return lambda at: any(map(test, descendants(at)))


def has_rank(step: int, offset: int, from_end: bool, group: Callable[[Cursor], object]) -> Test:
    """Is this the (step * n + offset)th of the siblings in its `group`? A false group is none."""

    def ranks(parent: Cursor) -> dict[int, int]:
        found, so_far = {}, Counter[object]()
        for at in _elements(parent)[:: -1 if from_end else 1]:
            if key := group(at):
                so_far[key] += 1
                found[at.index] = so_far[key]
        return found

    def check(at: Cursor) -> bool:
        rank = at.parent.cached(ranks).get(at.index) if at.parent else bool(group(at))
        if not (rank and step):
            return bool(rank) and rank == offset
        times, remainder = divmod(rank - offset, step)
        return times >= 0 and not remainder

    return check


def _elements(parent: Cursor) -> list[Cursor]:
    return [at for at in parent.children() if is_element(at.node)]
