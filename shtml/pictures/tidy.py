"""Placing a tree as on a blackboard: subtrees as close as they go, parents centred above."""

from collections.abc import Callable
from typing import NamedTuple

from shtml.pictures.boxes import Box


class Placed(NamedTuple):
    centre: dict[Box, int]  # From the left edge.
    levels: list[list[Box]]
    width: int


def place(top: Box, measure: Callable[[Box], int], gap: int) -> Placed:
    offsets = {top: 0}  # From the parent's centre.

    def outline(box: Box) -> list[tuple[int, int]]:
        """How far the subtree reaches left and right of the box's centre, at each level."""
        below: list[tuple[int, int]] = []
        shifts = []
        for child in box.children:
            own = outline(child)
            shift = max((b[1] + gap - o[0] for b, o in zip(below, own, strict=False)), default=0)
            moved = [(left + shift, right + shift) for left, right in own]
            joint = [(b[0], m[1]) for b, m in zip(below, moved, strict=False)]
            below = joint + below[len(joint) :] + moved[len(joint) :]
            shifts.append(shift)
        middle = (shifts[0] + shifts[-1]) // 2 if shifts else 0
        offsets.update((c, shift - middle) for c, shift in zip(box.children, shifts, strict=True))
        size = measure(box)
        return [(-(size // 2), size - size // 2)] + [(a - middle, b - middle) for a, b in below]

    reach = outline(top)
    left, right = min(level[0] for level in reach), max(level[1] for level in reach)
    centre, levels = {top: -left}, [[top]]
    while level := [child for box in levels[-1] for child in box.children]:
        centre |= {c: centre[box] + offsets[c] for box in levels[-1] for c in box.children}
        levels.append(level)
    return Placed(centre, levels, right - left)
