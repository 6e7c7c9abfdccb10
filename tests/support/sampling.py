"""`make test` takes a fixed sample of each large set of cases. `make test-all` takes them all."""

import hashlib
import os
from collections import defaultdict

# The browser's tests read the same variable.
IS_EXHAUSTIVE = bool(os.environ.get("SHTML_ALL_ANSWERS"))
_ONE_SLOW_CASE_IN = 4


def sample(items, count, seed=""):
    """`count` of the items, in their own order, or all of them in an exhaustive run.

    Each item's chance depends on its `repr` and the seed alone. So every run takes the same
    sample, and a new item displaces at most one other.
    """
    items = list(items)
    if IS_EXHAUSTIVE:
        return items

    def lottery_number(index):
        return hashlib.sha256(f"{seed} {items[index]!r}".encode()).digest()

    chosen = sorted(range(len(items)), key=lottery_number)[:count]
    return [items[index] for index in sorted(chosen)]


def rounds(usually, exhaustively):
    """How many random cases to try."""
    return exhaustively if IS_EXHAUSTIVE else usually


def quick_sample(tests):
    """Return the tests with only some cases of each that is marked `slow`, for `--quick`.

    A slow test with fewer than three cases is left out.
    """
    slow = defaultdict(list)
    for test in tests:
        if test.get_closest_marker("slow"):
            slow[test.path, test.originalname].append(test.nodeid)
    kept = set()
    for cases in slow.values():
        kept.update(sample(cases, round(len(cases) / _ONE_SLOW_CASE_IN)))
    return [test for test in tests if test.nodeid in kept or not test.get_closest_marker("slow")]
