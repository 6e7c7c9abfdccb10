"""The view that makes `cdr` take constant time."""

from collections.abc import Iterator, Sequence
from typing import Any


class Tail(Sequence[Any]):
    """The items of a tuple or list from some offset on. It passes for the tuple that it equals.

    A real tuple subclass would have to copy its items, and a plain Sequence would fail the
    `isinstance(x, tuple)` that textbook walkers begin with.
    """

    __slots__ = ("_items", "_start")
    _items: Sequence[Any]
    _start: int

    def __init__(self, items: Any, start: int) -> None:
        if type(items) is Tail:
            items, start = items._items, items._start + start
        self._items, self._start = items, start

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return tuple

    def __len__(self) -> int:
        return max(0, len(self._items) - self._start)

    def __iter__(self) -> Iterator[Any]:
        return map(self._items.__getitem__, range(self._start, len(self._items)))

    def __getitem__(self, index: Any) -> Any:
        chosen = range(self._start, len(self._items))[index]
        if isinstance(chosen, range):
            return tuple(map(self._items.__getitem__, chosen))
        return self._items[chosen]

    def __eq__(self, other: object) -> bool:
        if isinstance(other, tuple | type(self._items)):
            return len(self) == len(other) and tuple(self) == tuple(other)
        return NotImplemented

    def __lt__(self, other: Any) -> bool:
        return bool(tuple(self) < other)

    def __le__(self, other: Any) -> bool:
        return bool(tuple(self) <= other)

    def __gt__(self, other: Any) -> bool:
        return bool(tuple(self) > other)

    def __ge__(self, other: Any) -> bool:
        return bool(tuple(self) >= other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, other: Sequence[Any]) -> Sequence[Any]:
        if type(other) is Tail:  # Two runs make a run, even if a text comes first.
            return Tail((*self, *other), 0)
        return (*self, *other) if isinstance(other, tuple | list) else NotImplemented

    def __radd__(self, other: Sequence[Any]) -> Sequence[Any]:
        if isinstance(other, list):
            return [*other, *self]
        return (*other, *self) if isinstance(other, tuple) else NotImplemented

    def __mul__(self, times: int) -> tuple[Any, ...]:
        return tuple(self) * times

    __rmul__ = __mul__

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        return tuple, (list(self),)

    def __repr__(self) -> str:
        return repr(tuple(self))
