"""Scheme's values as they are at one moment, for a record of a run."""

from typing import Any

from shtml.errors import MAX_DEPTH
from shtml.interpreter.conversion import ConstantPair, to_python
from shtml.interpreter.values import NIL, Pair, Record, Value, Vector, make_list, split_list
from shtml.tree.lists import SHORT, with_head
from shtml.tree.tail import Tail

_COPIED = 100  # A vector with more items is not copied at every call.


class Snapshots:
    """Converts Scheme values for a recording, each list only once until `forget` is called.

    So the part of a tree that a call is given is the very tuple that its caller had, and going down
    a long list, or building one, takes linear time.
    """

    def __init__(self) -> None:
        self._known: dict[Pair, Any] = {}

    def forget(self) -> None:
        """Drop what has been converted, since a mutation may have made it out of date."""
        self._known.clear()

    def of(self, value: Value, depth_limit: int = MAX_DEPTH) -> Any:
        """The value as Python sees it."""
        if isinstance(value, Vector) and len(value.items) <= _COPIED:
            return Vector(list(value.items))
        if isinstance(value, Record):
            return Record(value.type, list(value.values))
        if not isinstance(value, Pair) or isinstance(value, ConstantPair) or not depth_limit:
            return to_python(value)
        if value not in self._known:
            self._known[value] = value  # What a list that holds itself will find.
            self._known[value] = self._list(value, depth_limit - 1)
        return self._known[value]

    def _list(self, first: Pair, depth_limit: int) -> Any:
        rest = self._known.get(first.cdr) if isinstance(first.cdr, Pair) else None
        if isinstance(rest, tuple) and len(rest) > SHORT:
            is_named = type(rest) is tuple and isinstance(rest[0], str)
            if not is_named:
                return Tail(rest, 0).prepended(self.of(first.car, depth_limit))
        items, end = split_list(first)
        if end is not NIL:
            return first if isinstance(end, Pair) else make_list(items, end)
        converted = []
        for item in items:  # A comprehension would take a second stack frame for each level.
            converted.append(self.of(item, depth_limit))
        pair = first.cdr
        for index in range(1, len(converted) - SHORT):
            self._known.setdefault(pair, Tail(converted, index))
            pair = pair.cdr
        return with_head(tuple(converted))
