"""When two values are the same."""

import math
from collections.abc import Hashable
from fractions import Fraction
from typing import Any

from shtml.interpreter.conversion import ConstantPair, PageText
from shtml.interpreter.values import Char, Keyword, Pair, Record, String, Symbol, Value, Vector

_BY_VALUE = (int, Fraction, Char, Keyword)
_HASHED_PARTS = 32  # How much of a large value its hash looks at.
_SMALL_INTEGERS = range(-(2**61), 2**61)  # Guile's fixnums.


def is_boxed_number(value: Value) -> bool:
    """Is this a number that eq? tells from an equal one? All but the small integers are."""
    if type(value) is int:
        return value not in _SMALL_INTEGERS
    return type(value) in (float, Fraction)


def is_eqv(a: Value, b: Value) -> bool:
    """Are these one object, or the same number or character?"""
    if a is b:
        return True
    kind = type(a)
    if kind is not type(b):
        return False
    if kind in _BY_VALUE:
        return bool(a == b)
    if kind is float:
        return repr(a) == repr(b)  # 0.0 differs from -0.0, and a NaN is itself.
    if kind is ConstantPair:  # The same part of a page may be reached in two ways.
        return bool(a.origin is b.origin and a.index == b.index)
    return kind is PageText and a.text is b.text


def is_eq(a: Value, b: Value) -> bool:
    """Are these one object, or the same small integer or character? For numbers, use eqv?."""
    if a is b:
        return True
    kind = type(a)
    if kind is not type(b) or kind is Symbol:
        return False
    if kind is int:
        return a == b and a in _SMALL_INTEGERS
    return is_eqv(a, b) and not is_boxed_number(a)


def is_equal(a: Value, b: Value) -> bool:
    """Do these have the same shape and the same leaves? It ends on circular values too."""
    compared: set[tuple[int, int]] = set()
    waiting = [(a, b)]
    while waiting:
        a, b = waiting.pop()
        if is_eqv(a, b):
            continue
        if isinstance(a, String) and isinstance(b, String):
            if a.text != b.text:
                return False
            continue
        parts = _paired_parts(a, b)
        if parts is None:
            return False
        if (id(a), id(b)) not in compared:
            compared.add((id(a), id(b)))
            waiting += parts
    return True


def _paired_parts(a: Value, b: Value) -> list[tuple[Value, Value]] | None:
    """Return the pairs of parts that must be equal? for these to be, or None if they differ."""
    if isinstance(a, Pair) and isinstance(b, Pair):
        return [(a.cdr, b.cdr), (a.car, b.car)]
    if isinstance(a, Vector) and isinstance(b, Vector) and len(a.items) == len(b.items):
        return list(zip(a.items, b.items, strict=True))
    if isinstance(a, Record) and isinstance(b, Record) and a.type is b.type:
        return list(zip(a.values, b.values, strict=True))
    is_foreign = not type(a).__module__.startswith("shtml.interpreter")
    if not is_foreign or type(a) is not type(b) or type(a) is float:
        return None
    return [] if a == b else None


def eqv_key(value: Value) -> Hashable:
    """Two values have equal keys if they are eqv?. Keep the value for as long as its key."""
    kind: Any = type(value)
    if kind in _BY_VALUE:
        return kind, value
    if kind is float:
        return kind, "nan" if math.isnan(value) else repr(value)
    if kind is ConstantPair:
        return kind, id(value.origin), value.index
    if kind is PageText:
        return kind, id(value.text)
    return id(value)


class _EqualKey:
    """Wraps a value as a dict key that is compared with equal?."""

    __slots__ = ("_hash", "_value")

    def __init__(self, value: Value) -> None:
        self._value = value
        self._hash = hash(_first_leaves(value))

    def __hash__(self) -> int:
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _EqualKey) and is_equal(self._value, other._value)


def equal_key(value: Value) -> Hashable:
    """Two values have equal keys if they are equal?."""
    if isinstance(value, String):
        return value.text
    if isinstance(value, Pair | Vector | Record):
        return _EqualKey(value)
    return eqv_key(value)


def _first_leaves(value: Value) -> tuple[Hashable, ...]:
    """Return the keys of a value's first leaves, which are all that its hash depends on."""
    leaves: list[Hashable] = []
    waiting = [value]
    for _ in range(2 * _HASHED_PARTS):
        if not waiting:
            break
        part = waiting.pop()
        if isinstance(part, Pair):
            waiting += [part.cdr, part.car]
        elif isinstance(part, Vector):
            waiting += reversed(part.items[:_HASHED_PARTS])
        elif isinstance(part, Record):
            waiting += reversed(part.values)
        else:
            leaves.append(equal_key(part))
    return tuple(leaves)
