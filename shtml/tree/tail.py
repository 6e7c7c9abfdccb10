"""The view that makes `cdr` take constant time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any


class Tail(Sequence[Any]):
    """The items of a tuple or list from some offset on. It passes for the tuple that it equals.

    A real tuple subclass would have to copy its items, and a plain Sequence would fail the
    `isinstance(x, tuple)` that textbook walkers begin with.

    A slice or a copy of a tail is a tail too. As a plain tuple, its first text would be a tag.
    """

    __slots__ = ("_items", "_start")
    _items: Sequence[Any]
    _start: int

    def __init__(self, items: Any, start: int) -> None:
        if type(items) is Tail:
            start += items._start
            items = items._items
        self._items = items
        self._start = start

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return tuple

    def prepended(self, item: Any) -> "Tail":
        """This tail with one more item in front. Repeated calls take constant time each.

        The items are kept backward on a stack, so that to prepend is to push.
        """
        size = len(self)
        items = self._items
        stack = items.stack if type(items) is _Reversed else list(reversed(tuple(self)))
        if len(stack) == size:
            stack.append(item)
        elif stack[size] is not item:  # Another list has pushed its own item, so copy the stack.
            stack = [*stack[:size], item]
        return Tail(_Reversed(stack, size + 1), 0)

    def is_same(self, other: object) -> bool:
        """Is this the very same rest of the very same list?"""
        return type(other) is Tail and (self._items is other._items and self._start == other._start)

    def __len__(self) -> int:
        return max(0, len(self._items) - self._start)

    def __iter__(self) -> Iterator[Any]:
        return map(self._items.__getitem__, range(self._start, len(self._items)))

    def __getitem__(self, index: Any) -> Any:
        if index == 0 and self._start < len(self._items):  # That is `car`.
            return self._items[self._start]
        chosen = range(self._start, len(self._items))[index]
        if isinstance(chosen, range):
            return Tail(self._stored(map(self._items.__getitem__, chosen)), 0)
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
        if not isinstance(other, tuple | list):
            return NotImplemented
        return self._leading((*self, *other))

    def __radd__(self, other: Sequence[Any]) -> Sequence[Any]:
        if isinstance(other, list):
            return [*other, *self]
        if not isinstance(other, tuple):
            return NotImplemented
        if not other:
            return self._leading(tuple(self))
        return (*other, *self)

    def __mul__(self, times: int) -> Sequence[Any]:
        return self._leading(tuple(self) * times)

    __rmul__ = __mul__

    def __reduce_ex__(self, protocol: object) -> tuple[Any, ...]:
        """For pickle, copy and deepcopy. The items before the offset are left behind."""
        return Tail, (self._stored(self), 0)

    def _stored(self, items: Iterable[Any]) -> Sequence[Any]:
        """Storage for a copy. The tail of a list equals a list, so its copy must too."""
        return list(items) if type(self._items) is list else tuple(items)

    def _leading(self, items: tuple[Any, ...]) -> Sequence[Any]:
        """Return items that begin with this tail's, as a tail if a tuple would be an element."""
        if self and isinstance(self[0], str):
            return Tail(items, 0)
        return items

    def __repr__(self) -> str:
        return repr(tuple(self))


class _Reversed(Sequence[Any]):
    """The bottom `size` items of a stack, backward. The stack only grows, so lists can share it."""

    __slots__ = ("size", "stack")

    def __init__(self, stack: list[Any], size: int) -> None:
        self.stack = stack
        self.size = size

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: Any) -> Any:
        return self.stack[self.size - 1 - index]
