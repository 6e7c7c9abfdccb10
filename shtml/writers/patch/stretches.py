"""The words that two texts share, found in time that grows with their length."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate
from os.path import commonprefix
from typing import NamedTuple

_WORD = re.compile(r"\w+|.", re.DOTALL)
_WINDOW = 60  # How many words difflib sees at once. Its time grows with the square of this.


class Stretch(NamedTuple):
    """Where two sequences, of characters or of words, have the same items."""

    old_start: int
    new_start: int
    length: int


def shared_stretches(old: str, new: str) -> list[Stretch]:
    """The runs of words that both texts have.

    >>> shared_stretches("a red hat", "the red hat")
    [Stretch(old_start=1, new_start=3, length=8)]
    """
    old_words = _WORD.findall(old)
    new_words = _WORD.findall(new)
    old_offsets = [0, *accumulate(map(len, old_words))]
    new_offsets = [0, *accumulate(map(len, new_words))]
    found: list[Stretch] = []
    for block in _blocks(old_words, new_words):
        old_start = old_offsets[block.old_start]
        length = old_offsets[block.old_start + block.length] - old_start
        stretch = Stretch(old_start, new_offsets[block.new_start], length)
        if found and _continues(found[-1], stretch):
            found[-1] = found[-1]._replace(length=found[-1].length + length)
        elif length:
            found.append(stretch)
    return found


def _continues(first: Stretch, second: Stretch) -> bool:
    """Does the second begin where the first ends, in both texts?"""
    return (
        first.old_start + first.length == second.old_start
        and first.new_start + first.length == second.new_start
    )


def _blocks(old: list[str], new: list[str]) -> Iterator[Stretch]:
    """Long texts are cut at the words that each has once, and compared piece by piece."""
    anchors = _anchors(old, new) if max(len(old), len(new)) > _WINDOW else []
    old_done = 0
    new_done = 0
    for old_end, new_end in [*anchors, (len(old), len(new))]:
        for block in _blocks_between(old[old_done:old_end], new[new_done:new_end]):
            yield Stretch(old_done + block.old_start, new_done + block.new_start, block.length)
        if old_end < len(old):
            yield Stretch(old_end, new_end, 1)
        old_done = old_end + 1
        new_done = new_end + 1


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The indices of the most words that each list has once, and in the same order.

    This is the longest increasing subsequence, found by patience sorting.
    """
    old_counts = Counter(old)
    new_counts = Counter(new)
    places = {word: index for index, word in enumerate(new) if new_counts[word] == 1}
    ends: list[tuple[int, int]] = []  # For each length, the pair that ends such a chain earliest.
    previous: dict[tuple[int, int], tuple[int, int] | None] = {}
    for index, word in enumerate(old):
        if old_counts[word] == 1 and word in places:
            pair = (index, places[word])
            length = bisect_left(ends, pair[1], key=lambda end: end[1])
            previous[pair] = ends[length - 1] if length else None
            ends[length : length + 1] = [pair]
    chain = []
    link = ends[-1] if ends else None
    while link:
        chain.append(link)
        link = previous[link]
    return chain[::-1]


def _blocks_between(old: list[str], new: list[str]) -> Iterator[Stretch]:
    """Compare a window at a time, and trust only its first half unless it is the last."""
    head, tail = _shared_ends(old, new)
    yield Stretch(0, 0, head)
    old_end = len(old) - tail
    new_end = len(new) - tail
    old_done = head
    new_done = head
    while old_done < old_end and new_done < new_end:
        old_window = old[old_done : min(old_done + _WINDOW, old_end)]
        new_window = new[new_done : min(new_done + _WINDOW, new_end)]
        blocks = SequenceMatcher(None, old_window, new_window).get_matching_blocks()
        is_last_window = max(old_end - old_done, new_end - new_done) <= _WINDOW
        if not is_last_window:
            blocks = blocks[:1] + [each for each in blocks[1:-1] if each.a < _WINDOW // 2]
        for block in blocks:
            yield Stretch(old_done + block.a, new_done + block.b, block.size)
        old_done += blocks[-1].a + blocks[-1].size
        new_done += blocks[-1].b + blocks[-1].size
    yield Stretch(old_end, new_end, tail)


def _shared_ends(old: list[str], new: list[str]) -> tuple[int, int]:
    """How many words at the start and at the end need no comparing. Short texts are read whole."""
    if max(len(old), len(new)) <= _WINDOW:
        return 0, 0
    head = len(commonprefix([old, new]))
    tail = len(commonprefix([old[head:][::-1], new[head:][::-1]]))
    shorter = min(len(old), len(new)) - head
    if tail < shorter <= _WINDOW:  # A short text and a long one end alike by chance.
        return head, 0
    return head, tail
