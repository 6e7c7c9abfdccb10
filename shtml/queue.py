"""A persistent first-in, first-out queue: no operation changes the queue that it is given.

A queue is two linked lists. Items leave from `front`, which holds the oldest first, and arrive
at `back`, which holds the newest first. When `front` runs out, `back` is reversed to replace it.
An item is reversed once on its way through, so that on average each operation takes constant time.

>>> line = enqueue("c", Queue(["a", "b"]))
>>> front(line), dequeue(line), line
('a', Queue(['b', 'c']), Queue(['a', 'b', 'c']))
"""

import sys
from collections.abc import Iterable, Iterator
from typing import Any, Generic, TypeAlias, TypeVar

from shtml.errors import ShtmlError, brief
from shtml.host import IN_BROWSER

__all__ = ["Queue", "dequeue", "enqueue", "front", "is_empty"]

T = TypeVar("T")
Link: TypeAlias = "tuple[T, Link[T]] | None"


class Queue(Generic[T]):
    """A queue of these items, the first at the front.

    >>> Queue("abc")
    Queue(['a', 'b', 'c'])
    """

    __slots__ = ("_back", "_front", "_length")

    def __init__(self, items: Iterable[T] = ()) -> None:
        items = list(items)
        self._front: Link[T] = _stacked(reversed(items))
        self._back: Link[T] = None
        self._length = len(items)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[T]:
        yield from _items(self._front)
        yield from reversed(list(_items(self._back)))

    # Python's own ==, hash and pickle would recurse down the links, so these go through a list.

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Queue) else NotImplemented

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return Queue, (list(self),)

    def __repr__(self) -> str:
        return f"Queue({list(self)!r})"

    if IN_BROWSER:

        def __del__(self) -> None:
            """Free the links one by one. Python would recurse down them, past a browser's stack."""
            fresh = object()
            for name in ("_front", "_back"):
                link = getattr(self, name, None)
                setattr(self, name, None)
                while link and sys.getrefcount(link) == sys.getrefcount(fresh):  # No one shares it.
                    link = link[1]


def is_empty(q: Queue[T]) -> bool:
    """Is nothing waiting?

    >>> is_empty(Queue())
    True
    """
    return _expect_queue("is_empty", q)._front is None


def enqueue(item: T, q: Queue[T]) -> Queue[T]:
    """The queue with one more item at its back.

    >>> enqueue("b", Queue(["a"]))
    Queue(['a', 'b'])
    """
    _expect_queue("enqueue", q)
    return _queue(q._front, (item, q._back), len(q) + 1)


def front(q: Queue[T]) -> T:
    """The item that has waited longest.

    >>> front(Queue(["a", "b"]))
    'a'
    """
    item, _ = _first_link("front", q)
    return item


def dequeue(q: Queue[T]) -> Queue[T]:
    """The queue without its front.

    >>> dequeue(Queue(["a", "b"]))
    Queue(['b'])
    """
    _, rest = _first_link("dequeue", q)
    return _queue(rest, q._back, len(q) - 1)


def _queue(front: "Link[T]", back: "Link[T]", length: int) -> Queue[T]:
    """Keep the rule that makes `front` simple: its list is empty only if the queue is."""
    if front is None:
        front = _stacked(_items(back))
        back = None
    q: Queue[T] = Queue.__new__(Queue)
    q._front = front
    q._back = back
    q._length = length
    return q


def _stacked(items: Iterable[T]) -> "Link[T]":
    """A linked list of the items, the last one first."""
    link: Link[T] = None
    for item in items:
        link = (item, link)
    return link


def _items(link: "Link[T]") -> Iterator[T]:
    while link is not None:
        item, link = link
        yield item


def _first_link(caller: str, q: Queue[T]) -> "tuple[T, Link[T]]":
    link = _expect_queue(caller, q)._front
    if link is None:
        raise ShtmlError(f"{caller}: the queue is empty; test with is_empty first")
    return link


def _expect_queue(caller: str, q: Queue[T]) -> Queue[T]:
    if not isinstance(q, Queue):
        raise ShtmlError(f"{caller}: expected a Queue as the last argument, got {brief(q)}")
    return q
