"""Freeing long chains of objects in a browser.

Python frees a chain by recursion, and in a browser about 2,700 links overflow the stack. So there
a link hands its parts to a loop as it goes. Elsewhere Python guards against this by itself.
"""

import gc
import sys
import traceback
from contextlib import suppress
from functools import cache
from typing import Any

from shtml.host import IN_BROWSER

_waiting: list[Any] = []
_loops: list[None] = []  # Not empty while a loop is under way.


class Link:
    """The base of every value that can hold another."""

    __slots__ = ()

    if IN_BROWSER:

        def __del__(self) -> None:
            _waiting.extend(gc.get_referents(self))
            for name in _slots(type(self)):  # type: ignore[arg-type]
                with suppress(AttributeError):
                    delattr(self, name)
            free_waiting()


@cache
def _slots(kind: type) -> list[str]:
    return [name for base in kind.__mro__ for name in vars(base).get("__slots__", ())]


def free_later(continuation: Any, error: BaseException | None = None) -> None:
    """Take over a continuation that is about to be dropped, also from an error's traceback."""
    if IN_BROWSER:
        _waiting.append(continuation)
        traceback.clear_frames(error.__traceback__ if error else None)


def free_waiting() -> None:
    """Free the waiting objects in a loop, unless that loop is already under way."""
    if _loops:
        return
    _loops.append(None)
    unshared = object()
    try:
        while _waiting:
            part = _waiting.pop()
            if type(part) in (tuple, list) and sys.getrefcount(part) == sys.getrefcount(unshared):
                _waiting.extend(part)
            del part  # If it is a link, that adds its parts.
    finally:
        _loops.clear()
