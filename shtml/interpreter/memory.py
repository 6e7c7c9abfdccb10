"""Stopping a recursion that would use up the memory."""

import gc
import sys
from collections import Counter
from itertools import islice

from shtml.host import IN_BROWSER
from shtml.interpreter.errors import TooDeep
from shtml.interpreter.states import Continuation, frames_of
from shtml.interpreter.values import String, Value

MAX_BYTES = 100_000_000 if IN_BROWSER else 500_000_000

_SHALLOW = 1000  # A continuation with fewer links is not measured.
_SAMPLE = 33  # How many of the newest links are.
_BLOCK_BYTES = 56  # What Python allocates for a pair.
_NEVER = 2**31 - 1  # As a threshold of Python's collector.
_NEARLY = 0.9  # If a collection leaves this much of the limit in use, another would soon be due.


class Gauge:
    """Estimates the memory that a continuation holds. Call `close` when the run is over.

    Python's full collections would go through all that a deep recursion holds, again and again,
    and take most of the time. So they are put off until it is shallow again, or seems too large.
    """

    def __init__(self) -> None:
        self._blocks_when_shallow: int | None = None
        self._usual_thresholds: tuple[int, int, int] | None = None  # While they are put off.

    def check(self, k: Continuation) -> int:
        """Return the number of links, or raise TooDeep."""
        depth = _depth(k)
        if depth < _SHALLOW:
            self.close()
            return depth
        self._put_off_full_collections()
        # The links show a number or string that grows, and the count of objects a list that does.
        if depth * _usual_link_bytes(k) > MAX_BYTES or self._has_too_many_objects():
            raise TooDeep(
                f"the recursion is {depth:,} calls deep, and has used its "
                f"{MAX_BYTES // 1_000_000} MB. Is there a base case, and is it reached?"
            )
        return depth

    def close(self) -> None:
        self._blocks_when_shallow = None
        if self._usual_thresholds:
            gc.set_threshold(*self._usual_thresholds)
            self._usual_thresholds = None

    def _put_off_full_collections(self) -> None:
        young, middle, old = gc.get_threshold()
        if old != _NEVER:  # Otherwise we, or a run around this one, have done so.
            self._usual_thresholds = (young, middle, old)
            gc.set_threshold(young, middle, _NEVER)

    def _has_too_many_objects(self) -> bool:
        if self._bytes_in_new_objects() <= MAX_BYTES:
            return False
        gc.collect()
        return self._bytes_in_new_objects() > _NEARLY * MAX_BYTES

    def _bytes_in_new_objects(self) -> int:
        blocks = sys.getallocatedblocks()
        self._blocks_when_shallow = self._blocks_when_shallow or blocks
        return (blocks - self._blocks_when_shallow) * _BLOCK_BYTES


def _depth(k: Continuation | None) -> int:
    depth = 0
    while k:
        depth += 1
        k = k[2]
    return depth


def _usual_link_bytes(k: Continuation) -> int:
    """Return the median size of the newest links, with the values that each alone holds."""
    sample = [(link, *_held_by(link)) for link in islice(frames_of(k), _SAMPLE)]
    holders = Counter(id(part) for parts in sample for part in parts)
    shared = len(sample) // 2
    sizes = sorted(
        sum(_bytes(part) // holders[id(part)] for part in parts if holders[id(part)] < shared)
        for parts in sample
    )
    return sizes[len(sizes) // 2]


def _held_by(link: Continuation) -> list[Value]:
    _, env, _, values = link
    variables = env[1:] if isinstance(env, list) else []
    return [env, values, *values, *variables]


def _bytes(value: Value) -> int:
    return sys.getsizeof(value.text if isinstance(value, String) else value)
