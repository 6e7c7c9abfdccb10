"""Comparing a Scheme answer's value with the lab's. Both are in the lab's form."""

import math
from typing import Any

from shtml.interpreter.equivalence import is_equal
from shtml.interpreter.values import Char, is_number
from shtml.labs.run.scheme.values import Datum, from_lab
from shtml.labs.run.values import is_node, members
from shtml.queue import Queue


def agrees(got: Any, expected: Any, exactly: bool) -> bool:
    """Are they equal?, but that a float need only be close, and a set or a dict has no order?

    A model in Python gives a str for a text, a name or a character, and cannot say which is meant.
    So unless `exactly`, any of the three will do, and an inexact number for an exact one.

    >>> agrees(1, True, False), agrees(("a", "b"), ["a", "b"], True)
    (False, False)
    """
    if isinstance(expected, set | frozenset | dict):
        if not isinstance(got, tuple | list):
            return False
        if not isinstance(expected, dict) and len(got) != len(expected):
            return False  # A list stands for a set only if it has no repeats.
        return _same_members(got, expected, exactly)
    if isinstance(expected, Queue):
        return isinstance(got, Queue) and agrees(list(got), list(expected), exactly)
    if not isinstance(expected, tuple | list):
        return _atoms_agree(got, expected, exactly)
    if not isinstance(got, tuple | list) or len(got) != len(expected):
        return False
    if is_node(expected) and not is_node(got):
        return False
    pairs = zip(members(got), members(expected), strict=True)
    return all(agrees(one, other, exactly) for one, other in pairs)


def _same_members(got: Any, expected: Any, exactly: bool) -> bool:
    missing = members(expected)
    found: list[Any] = []
    for item in members(got):
        matches = [n for n, wanted in enumerate(missing) if agrees(item, wanted, exactly)]
        if matches:
            found.append(missing.pop(matches[0]))
        elif not any(agrees(item, wanted, exactly) for wanted in found):
            return False
    return not missing


def _atoms_agree(got: Any, expected: Any, exactly: bool) -> bool:
    if isinstance(got, tuple | list):
        return False
    if expected is None and got is False:
        return True
    if isinstance(expected, float) and is_number(got):
        return _is_close(got, expected)
    if exactly:
        return is_equal(from_lab(got), from_lab(expected))
    if isinstance(got, Datum) and isinstance(got.value, Char) and isinstance(expected, str):
        return got.value.text == expected
    return isinstance(got, bool) == isinstance(expected, bool) and bool(got == expected)


def _is_close(number: Any, expected: float) -> bool:
    try:
        return math.isclose(number, expected, abs_tol=1e-12)
    except OverflowError:  # An exact number may be too large for any float.
        return False
