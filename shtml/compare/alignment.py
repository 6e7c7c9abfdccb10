"""The alignment of two lists of siblings: which old node has become which new one.

Equal nodes must be one object, as `comparison.shared` makes them. To compare or hash a tuple by
value reads all that is below it, and would do so again at every level.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import TypeAlias

from shtml.compare.likeness import Traits, likeness
from shtml.tree.grammar import Node, attr_pairs

Pair: TypeAlias = tuple[int, int]  # The index of an old node, and that of a new one.

# The best alignment takes a table of old by new nodes. A larger gap is split, to stay near linear.
_MAX_TABLE_CELLS = 2500
_WINDOW = 8  # How many nodes of each side are aligned at a time, in a gap that cannot be split.


@dataclass(frozen=True, slots=True)
class _Gap:
    """The indices of old and new nodes that are yet to be paired."""

    old: range
    new: range


def align(old: Sequence[Node], new: Sequence[Node]) -> list[Pair]:
    """Return rising pairs of indices, of the nodes that are best thought of as the same one.

    >>> align([("h1", "Tools"), ("p", "old")], [("p", "new")])
    [(1, 0)]
    """
    pairs: list[Pair] = []
    gaps = [_Gap(range(len(old)), range(len(new)))]
    while gaps:
        equal, gap = _trim_equal_ends(old, new, gaps.pop())
        pairs += equal
        if len(gap.old) * len(gap.new) <= _MAX_TABLE_CELLS:
            pairs += _best_pairs(old, new, gap)
        elif anchors := _anchors(old, new, gap, id) or _anchors(old, new, gap, _start_tag):
            pairs += anchors
            gaps += _gaps_around(anchors, gap)
        else:
            pairs += _pairs_by_window(old, new, gap)
    return sorted(pairs)


def _trim_equal_ends(
    old: Sequence[Node], new: Sequence[Node], gap: _Gap
) -> tuple[list[Pair], _Gap]:
    """Return the pairs of equal nodes at both ends of a gap, and the gap that is left."""
    pairs = []
    while gap.old and gap.new and old[gap.old[0]] is new[gap.new[0]]:
        pairs.append((gap.old[0], gap.new[0]))
        gap = _Gap(gap.old[1:], gap.new[1:])
    while gap.old and gap.new and old[gap.old[-1]] is new[gap.new[-1]]:
        pairs.append((gap.old[-1], gap.new[-1]))
        gap = _Gap(gap.old[:-1], gap.new[:-1])
    return pairs, gap


def _start_tag(node: Node) -> object:
    return "" if isinstance(node, str) else (node[0], attr_pairs(node))


def _anchors(
    old: Sequence[Node], new: Sequence[Node], gap: _Gap, key: Callable[[Node], object]
) -> list[Pair]:
    """Pair the nodes whose key occurs just once on each side, as a patience diff does."""
    old_keys = [key(old[i]) for i in gap.old]
    new_keys = [key(new[j]) for j in gap.new]
    counts = Counter(old_keys + new_keys)
    new_index = dict(zip(new_keys, gap.new, strict=True))
    unique = [
        (i, new_index[old_key])
        for i, old_key in zip(gap.old, old_keys, strict=True)
        if counts[old_key] == 2 and old_key in new_index
    ]
    return _longest_rising(unique)


def _longest_rising(pairs: list[Pair]) -> list[Pair]:
    """Of pairs whose old indices rise, return the longest chain whose new indices rise too."""
    ends: list[Pair] = []  # ends[n] is the lowest pair that ends a chain of n + 1.
    previous: dict[Pair, Pair | None] = {}
    for pair in pairs:
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        previous[pair] = ends[length - 1] if length else None
        if length == len(ends):
            ends.append(pair)
        else:
            ends[length] = pair
    chain = []
    last = ends[-1] if ends else None
    while last:
        chain.append(last)
        last = previous[last]
    return chain[::-1]


def _gaps_around(anchors: list[Pair], gap: _Gap) -> list[_Gap]:
    """Return the smaller gaps into which the anchors cut a gap."""
    before = (gap.old.start - 1, gap.new.start - 1)
    after = (gap.old.stop, gap.new.stop)
    return [
        _Gap(range(i + 1, next_i), range(j + 1, next_j))
        for (i, j), (next_i, next_j) in pairwise([before, *anchors, after])
    ]


def _pairs_by_window(old: Sequence[Node], new: Sequence[Node], gap: _Gap) -> list[Pair]:
    """Align a few nodes at a time. Only the first pairs of each window are trusted."""
    pairs: list[Pair] = []
    while gap.old and gap.new:
        if old[gap.old[0]] is new[gap.new[0]]:
            found = [(gap.old[0], gap.new[0])]
        else:
            window = _Gap(gap.old[:_WINDOW], gap.new[:_WINDOW])
            found = _best_pairs(old, new, window)[: _WINDOW // 2]
        pairs += found
        if found:
            i, j = found[-1]
            gap = _Gap(range(i + 1, gap.old.stop), range(j + 1, gap.new.stop))
        elif len(gap.old) < len(gap.new):  # Nothing pairs, so skip a node of the longer side.
            gap = _Gap(gap.old, gap.new[1:])
        else:
            gap = _Gap(gap.old[1:], gap.new)
    return pairs


@dataclass(frozen=True, slots=True)
class _Alignment:
    """Some pairs, and the sum of their likenesses."""

    score: float = 0.0
    pairs: tuple[Pair, ...] = ()


def _best_pairs(old: Sequence[Node], new: Sequence[Node], gap: _Gap) -> list[Pair]:
    """Return the pairs with the greatest total likeness, by dynamic programming.

    `row[n]` is the best alignment of the old nodes so far with the first n new nodes.
    """
    if not (gap.old and gap.new):
        return []
    new_traits = [Traits(new[j]) for j in gap.new]
    row = [_Alignment()] * (len(gap.new) + 1)
    for i in gap.old:
        old_traits = Traits(old[i])
        above = row
        row = [_Alignment()]
        for n, j in enumerate(gap.new):
            best = max(above[n + 1], row[n], key=lambda alignment: alignment.score)
            gain = likeness(old_traits, new_traits[n])
            if gain and above[n].score + gain > best.score:
                best = _Alignment(above[n].score + gain, (*above[n].pairs, (i, j)))
            row.append(best)
    return list(row[-1].pairs)
