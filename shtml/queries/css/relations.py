"""Tests of what is around a position. Most take a test, and give one.

What a test finds out about an element or its children is cached on that element's cursor, so a
whole search takes linear time however wide or deep the tree is.
"""

from collections import Counter
from collections.abc import Callable
from typing import TypeAlias

from shtml.tree.cursor import Cursor
from shtml.tree.grammar import SPECIAL, TOP, Element, Forest, is_element
from shtml.tree.search import descendants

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
        return parent and _is_element(parent.node) and parent.cached(test)

    return check


def has_ancestor(test: Test) -> Test:
    def check(at: Cursor) -> bool:
        unknown, found, above = [], False, at.parent
        while above:
            if check in (facts := above.facts):  # Whether it or an element around it passes.
                found = facts[check]
                break
            unknown.append(facts)
            if found := _is_element(above.node) and bool(test(above)):
                break
            above = above.parent
        for facts in unknown:
            facts[check] = found
        return found

    return check


def has_previous(test: Test) -> Test:
    return lambda at: (sibling := at.previous_element()) and test(sibling)


def has_next(test: Test) -> Test:
    return lambda at: (sibling := at.next_element()) and test(sibling)


def is_first(at: Cursor) -> bool:
    return not (at.parent and _has_element(at.parent.node, range(at.index - 1, -1, -1)))


def is_last(at: Cursor) -> bool:
    return not (
        at.parent and _has_element(at.parent.node, range(at.index + 1, len(at.parent.node)))
    )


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


def _is_element(holder: Element | Forest) -> bool:
    return type(holder) is tuple and holder[0] != TOP


def _has_element(items: Element | Forest, indices: range) -> bool:
    for index in indices:  # noqa: SIM110 (a generator would double the time of :first-child)
        if type(items[index]) is tuple and items[index][0] not in SPECIAL:
            return True
    return False
