"""Comparing a Scheme answer's value with the lab's. Both are in the lab's form."""

import math
from typing import Any

from shtml.interpreter.equivalence import is_equal
from shtml.interpreter.values import Char, is_number
from shtml.labs.run.scheme.values import Datum, from_lab
from shtml.labs.run.values import is_node, members
from shtml.queue import Queue


def agrees(actual: Any, expected: Any, exactly: bool) -> bool:
    """Return whether two values match. Floats need only be close, and sets have no order.

    A model in Python gives a str for a text, a name or a character, and cannot say which is meant.
    So unless `exactly`, any of the three will do, and an inexact number for an exact one.

    >>> agrees(1, True, False), agrees(("a", "b"), ["a", "b"], True)
    (False, False)
    """
    if isinstance(expected, set | frozenset | dict):
        if not isinstance(actual, tuple | list):
            return False
        if not isinstance(expected, dict) and len(actual) != len(expected):
            return False  # A list stands for a set only if it has no repeats.
        return _same_members(actual, expected, exactly)
    if isinstance(expected, Queue):
        return isinstance(actual, Queue) and agrees(list(actual), list(expected), exactly)
    if not isinstance(expected, tuple | list):
        return _atoms_agree(actual, expected, exactly)
    if not isinstance(actual, tuple | list) or len(actual) != len(expected):
        return False
    if is_node(expected) and not is_node(actual):
        return False
    pairs = zip(members(actual), members(expected), strict=True)
    return all(agrees(one, other, exactly) for one, other in pairs)


def _same_members(actual: Any, expected: Any, exactly: bool) -> bool:
    """Return whether two collections have the same items, in any order, ignoring repeats."""
    missing = members(expected)
    found: list[Any] = []
    for item in members(actual):
        matches = [n for n, wanted in enumerate(missing) if agrees(item, wanted, exactly)]
        if matches:
            found.append(missing.pop(matches[0]))
        elif not any(agrees(item, wanted, exactly) for wanted in found):
            return False
    return not missing


def _atoms_agree(actual: Any, expected: Any, exactly: bool) -> bool:
    if isinstance(actual, tuple | list):
        return False
    if expected is None and actual is False:
        return True
    if isinstance(expected, float) and is_number(actual):
        return _is_close(actual, expected)
    if exactly:
        return is_equal(from_lab(actual), from_lab(expected))
    if isinstance(actual, Datum) and isinstance(actual.value, Char) and isinstance(expected, str):
        return actual.value.text == expected
    return isinstance(actual, bool) == isinstance(expected, bool) and bool(actual == expected)


def _is_close(number: Any, expected: float) -> bool:
    try:
        return math.isclose(number, expected, abs_tol=1e-12)
    except OverflowError:  # An exact number may be too large for any float.
        return False
