"""Pairing off two lists of siblings.

Equal nodes must be one object, as `comparison.shared` makes them. To compare or hash a tuple by
value reads all that is below it, and would do so again at every level.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import pairwise
from typing import TypeAlias

from shtml.tree.grammar import CHILDLESS, Node, attr_pairs, children

Pairing: TypeAlias = list[tuple[int, int]]
_Pairer: TypeAlias = Callable[[Sequence[Node], Sequence[Node], range, range], Pairing]

_MAX_CELLS = 2500  # Larger gaps are paired by anchors or in order, to stay near linear time.
_MAX_READ = 50


def align(old: Sequence[Node], new: Sequence[Node]) -> Pairing:
    """Rising pairs of indices, of the nodes that are best thought of as the same one."""
    return _pair_off(old, new, _best)


def align_equal(old: Sequence[Node], new: Sequence[Node]) -> Pairing:
    """Rising pairs of indices, of equal nodes only."""
    return [(i, j) for i, j in _pair_off(old, new, _equal) if old[i] is new[j]]


def _pair_off(old: Sequence[Node], new: Sequence[Node], pair_few: _Pairer) -> Pairing:
    found: Pairing = []
    gaps = [(range(len(old)), range(len(new)))]
    while gaps:
        left, right = gaps.pop()
        for end in (0, -1):
            while left and right and old[left[end]] is new[right[end]]:
                found.append((left[end], right[end]))
                left, right = (left[:-1], right[:-1]) if end else (left[1:], right[1:])
        if len(left) * len(right) <= _MAX_CELLS:
            found += pair_few(old, new, left, right)
        elif anchors := _anchors(old, new, left, right, id) or _anchors(
            old, new, left, right, _opening
        ):
            found += anchors
            bounds = [(left.start - 1, right.start - 1), *anchors, (left.stop, right.stop)]
            gaps += [(range(a + 1, c), range(b + 1, d)) for (a, b), (c, d) in pairwise(bounds)]
        else:
            found += _in_order(old, new, left, right, pair_few)
    return sorted(found)


def _opening(node: Node) -> object:
    return "" if isinstance(node, str) else (node[0], attr_pairs(node))


def _anchors(
    old: Sequence[Node],
    new: Sequence[Node],
    left: range,
    right: range,
    key: Callable[[Node], object],
) -> Pairing:
    """The longest rising chain of nodes whose key occurs once on each side."""
    ours, theirs = [key(old[i]) for i in left], [key(new[j]) for j in right]
    counts, position = Counter(ours + theirs), dict(zip(theirs, right, strict=True))
    ends: list[int] = []
    chains: list[tuple[tuple[int, int], object] | None] = [None]
    for i, own in zip(left, ours, strict=True):
        if counts[own] == 2 and own in position:
            length = bisect_left(ends, position[own])
            ends[length : length + 1] = [position[own]]
            chains[length + 1 : length + 2] = [((i, position[own]), chains[length])]
    found, link = [], chains[-1]
    while link:
        found.append(link[0])
        link = link[1]  # type: ignore[assignment]
    return found[::-1]


def _in_order(
    old: Sequence[Node], new: Sequence[Node], left: range, right: range, pair_few: _Pairer
) -> Pairing:
    """Pair a window at a time, keeping the first half of each."""
    found: Pairing = []
    while left and right:
        if old[left[0]] is new[right[0]]:
            step = [(left[0], right[0])]
        else:
            step = pair_few(old, new, left[:8], right[:8])[:4]
        found += step
        i, j = (
            step[-1]
            if step
            else (left[0] - (len(left) < len(right)), right[0] - (len(left) >= len(right)))
        )
        left, right = range(i + 1, left.stop), range(j + 1, right.stop)
    return found


def _equal(old: Sequence[Node], new: Sequence[Node], left: range, right: range) -> Pairing:
    ours, theirs = [id(old[i]) for i in left], [id(new[j]) for j in right]
    blocks = SequenceMatcher(None, ours, theirs, autojunk=False).get_matching_blocks()
    return [(left[i + n], right[j + n]) for i, j, size in blocks for n in range(size)]


def _best(old: Sequence[Node], new: Sequence[Node], left: range, right: range) -> Pairing:
    """The pairing with the greatest likeness in all."""
    if not (left and right):
        return []
    ours, theirs = [_Traits(old[i]) for i in left], [_Traits(new[j]) for j in right]
    row: list[tuple[float, tuple[tuple[int, int], ...]]] = [(0.0, ())] * (len(right) + 1)
    for i, our in zip(left, ours, strict=True):
        above, row = row, [(0.0, ())]
        for column, (j, their) in enumerate(zip(right, theirs, strict=True)):
            best = max(above[column + 1], row[-1], key=lambda cell: cell[0])
            likeness, (score, chosen) = our.likeness(their), above[column]
            row.append(
                (score + likeness, (*chosen, (i, j)))
                if likeness and score + likeness > best[0]
                else best
            )
    return list(row[-1][1])


class _Traits:
    def __init__(self, node: Node) -> None:
        self.node = node
        self.name = "" if isinstance(node, str) else node[0]
        self.is_blank = isinstance(node, str) and not node.strip()
        self.parts: set[object] = set()
        if not isinstance(node, str) and self.name not in CHILDLESS:
            self.parts = {
                *attr_pairs(node),
                *(id(x) for x in children(node)[:_MAX_READ] if not isinstance(x, str) or x.strip()),
            }

    def likeness(self, other: "_Traits") -> float:
        """Zero for nodes that cannot be the same one."""
        if self.node is other.node:
            return 0.2 if self.is_blank else 3
        if not self.name or not other.name or {self.name, other.name} & CHILDLESS:
            return (0.1 if self.is_blank or other.is_blank else 1) * (self.name == other.name)
        either = self.parts | other.parts
        shared = len(self.parts & other.parts) / len(either) if either else 1
        if self.name == other.name:
            return 1 + shared
        return shared * 0.9 if shared > 0.3 else 0.5 * (self.words == other.words != "")

    @cached_property
    def words(self) -> str:
        """Its text, as far as the first nodes go: to read it all at each level is quadratic."""
        found, waiting = "", [self.node]
        for _ in range(_MAX_READ):
            if not waiting:
                return found
            node = waiting.pop()
            found += node if isinstance(node, str) else ""
            waiting += children(node)[:_MAX_READ][::-1]
        return f"{found}…"
