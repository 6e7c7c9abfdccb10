"""Comparing a student's value with the model's, across languages."""

import math
from collections.abc import Iterator
from typing import Any

from shtml.tree.lists import as_item
from shtml.tree.plain import Symbol, plain
from shtml.tree.tail import Tail


def as_data(value: Any, is_scheme: bool = False) -> Any:
    """With no quotation or symbol left in it. In Scheme a list of texts cannot pass for a node."""
    value = as_item(value)
    is_texts = type(value) is Tail and bool(value) and type(value[0]) is str
    if type(value) is list or (is_texts and is_scheme):
        return [as_data(item, is_scheme) for item in value]
    if isinstance(value, tuple):
        items = tuple(as_data(item, is_scheme) for item in value)
        return Tail(items, 0) if is_texts else items
    return str(value) if type(value) is Symbol else plain(value)


def for_scheme(value: Any) -> Any:
    """Scheme has a list for a set, and a list of entries for a dict."""
    if isinstance(value, dict):
        return [[*entry] for entry in value.items()]
    return sorted(value, key=repr) if isinstance(value, set) else value


def agrees(got: Any, expected: Any, is_scheme: bool = False) -> bool:
    """A list and a tuple with the same items agree, unless a node is expected."""
    if isinstance(expected, float) and isinstance(got, float):
        return math.isclose(got, expected, abs_tol=1e-12)
    if not isinstance(got, tuple | list):
        return bool(got == expected) or (is_scheme and got is False and expected is None)
    if is_scheme and isinstance(expected, set | dict):
        return {repr(loose(item)) for item in got} == {
            repr(loose(each)) for each in for_scheme(expected)
        }
    if not isinstance(expected, tuple | list) or len(got) != len(expected):
        return False
    if is_node(expected) and not isinstance(got, tuple):
        return False
    return all(agrees(one, other, is_scheme) for one, other in zip(got, expected, strict=True))


def is_node(value: Any) -> bool:
    return type(value) is tuple and bool(value) and isinstance(value[0], str)


def loose(value: Any) -> Any:
    """With every list a tuple."""
    return tuple(map(loose, value)) if isinstance(value, tuple | list) else plain(value)


def differences(got: Any, expected: Any) -> Iterator[tuple[list[int], Any, Any]]:
    """The subscripts of each innermost part that differs, with what each side has from there."""
    if not (isinstance(got, tuple | list) and isinstance(expected, tuple | list)):
        yield [], got, expected
        return
    for index, (one, other) in enumerate(zip(got, expected, strict=False)):
        if not agrees(one, other):
            yield from (([index, *way], a, b) for way, a, b in differences(one, other))
    if (shorter := min(len(got), len(expected))) < max(len(got), len(expected)):
        ours, theirs = (each[shorter] if each[shorter:] else ... for each in (got, expected))
        yield [shorter], ours, theirs
    yield [], got, expected
