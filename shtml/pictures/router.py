"""Finding a path for an arrow, in horizontal and vertical lines, around a picture's boxes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple, TypeAlias

XY: TypeAlias = tuple[int, int]
Crossing: TypeAlias = tuple[int, int]  # The indices of a vertical lane and a horizontal one.
Heading: TypeAlias = tuple[int, int]
Visit: TypeAlias = tuple[Crossing, Heading]

RIGHT = (1, 0)
DOWN = (0, 1)
LEFT = (-1, 0)
UP = (0, -1)

# In pixels.
_PITCH = 12  # Lanes lie so far apart.
_PHASE = 3  # This keeps them in step with the dots that arrows begin at.
_CLEARANCE = 4
_ARROWHEAD = 14  # The straight run that it needs.
_INSET = 9  # An arrow ends at least so far from a corner.
_INTO_BOX = 15  # The lane through a box is about so far from its edge.

# Costs, as the pixels of detour that would be as bad.
_BEND = 30
_CROSSING = 40
_CRAMPED = 60
_OVERLAP = 400
_HASTE = 1.3  # Overrating the distance left finds a slightly longer path, much sooner.


class Rectangle(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def distance(self, x: int, y: int) -> int:
        return max(self.left - x, 0, x - self.right) + max(self.top - y, 0, y - self.bottom)

    def entry(self, x: int, y: int, heading: Heading) -> XY:
        """Where a line through this point comes in."""
        sides = {RIGHT: (self.left, y), LEFT: (self.right, y), DOWN: (x, self.top)}
        return sides.get(heading, (x, self.bottom))


class Target(NamedTuple):
    box: Rectangle
    door: Rectangle  # The part of the box at which an arrow may end.

    def admits(self, x: int, y: int, heading: Heading) -> bool:
        """Would an arrow from here meet a side of the door, and not at a corner?"""
        door = self.door
        if door.entry(x, y, heading) != self.box.entry(x, y, heading):
            return False
        if heading[1] == 0:
            return door.top + _INSET <= y <= door.bottom - _INSET
        return door.left + _INSET <= x <= door.right - _INSET


class Router:
    """An A* search along lanes that run beside the `boxes`, and through the `dots`."""

    def __init__(self, boxes: list[Rectangle], dots: list[XY]) -> None:
        self._xs = _lanes([(box.left, box.right) for box in boxes], [x for x, _ in dots])
        self._ys = _lanes([(box.top, box.bottom) for box in boxes], [y for _, y in dots])
        self._blocked = {at: box for box in boxes for at in self._crossings(box, _CLEARANCE)}
        self._taken: dict[Visit, Target | None] = {}

    def take(self, points: list[XY], target: Target | None) -> None:
        """Keep later arrows off this one, unless they follow it to the same target."""
        for (x1, y1), (x2, y2) in pairwise(points):
            heading = (_sign(x2 - x1), _sign(y2 - y1))
            for at in self._crossings(_spanning((x1, y1), (x2, y2)), _CLEARANCE):
                self._taken[at, heading] = target
                self._taken[at, (-heading[0], -heading[1])] = None
        dx, dy = heading
        base = (x2 - dx * _ARROWHEAD, y2 - dy * _ARROWHEAD)
        for at in self._crossings(_spanning(base, (x2, y2)), 0):  # Nothing crosses its head.
            self._taken[at, (dy, dx)] = self._taken[at, (-dy, -dx)] = None

    def route(self, dot: XY, headings: Iterable[Heading], target: Target) -> list[XY]:
        """The corners of an arrow that leaves a dot by one of the headings, and ends at a box."""
        start = (bisect_left(self._xs, dot[0]), bisect_left(self._ys, dot[1]))
        came_from: dict[Visit, Visit | None] = {}
        queue: list[tuple[float, int, Visit, Visit | None]] = []
        for heading in headings:
            if outside := self._first_outside(start, heading):
                cost = self._toll(outside, heading, target) + _apart(dot, self._xy(outside))
                heappush(queue, (cost, cost, (outside, heading), None))
        while queue:
            _, cost, visit, previous = heappop(queue)
            if visit in came_from:
                continue
            came_from[visit] = previous
            if visit[0] in self._blocked:
                points = [dot, *self._corners(visit, came_from)]
                points.append(target.door.entry(*self._xy(visit[0]), visit[1]))
                self.take(points, target)
                return points
            for following, price in self._moves(visit, target):
                estimate = _HASTE * target.door.distance(*self._xy(following[0]))
                heappush(queue, (cost + price + estimate, cost + price, following, visit))
        return [dot, (target.box.left, target.box.top)]  # It is walled in, so it goes straight.

    def _first_outside(self, start: Crossing, heading: Heading) -> Crossing | None:
        """The first crossing outside the box at `start`. None if another box comes first."""
        at = start
        while at in self._blocked:
            if self._blocked[at] != self._blocked[start]:
                return None
            at = (at[0] + heading[0], at[1] + heading[1])
        return at

    def _moves(self, visit: Visit, target: Target) -> Iterator[tuple[Visit, int]]:
        """Each step that can follow, straight on or after a turn, with its cost."""
        at, (dx, dy) = visit
        here = self._xy(at)
        for heading in ((dx, dy), (dy, dx), (-dy, -dx)):
            to = (at[0] + heading[0], at[1] + heading[1])
            if not (0 <= to[0] < len(self._xs) and 0 <= to[1] < len(self._ys)):
                continue
            is_bend = heading != (dx, dy)
            if to not in self._blocked:
                price = _apart(here, self._xy(to)) + self._toll(to, heading, target)
            elif self._blocked[to] == target.box and target.admits(*here, heading):
                price = target.door.distance(*here)
                if is_bend and price < _ARROWHEAD:
                    price += _CRAMPED
            else:
                continue
            if is_bend:
                price += _BEND + self._toll(at, heading, target)
            yield (to, heading), price

    def _toll(self, at: Crossing, heading: Heading, target: Target) -> int:
        """The cost of running along an earlier arrow here, or of crossing one."""
        if self._taken.get((at, heading), target) != target:
            return _OVERLAP
        dx, dy = heading
        across = [self._taken.get((at, turn), target) for turn in ((dy, dx), (-dy, -dx))]
        return 0 if target in across else _CROSSING

    def _corners(self, last: Visit, came_from: dict[Visit, Visit | None]) -> list[XY]:
        corners = []
        visit = last
        while previous := came_from[visit]:
            if previous[1] != visit[1]:
                corners.append(self._xy(previous[0]))
            visit = previous
        return corners[::-1]

    def _crossings(self, box: Rectangle, margin: int) -> list[Crossing]:
        columns = _between(self._xs, box.left - margin, box.right + margin)
        rows = _between(self._ys, box.top - margin, box.bottom + margin)
        return [(column, row) for column in columns for row in rows]

    def _xy(self, at: Crossing) -> XY:
        return self._xs[at[0]], self._ys[at[1]]


def _lanes(extents: list[tuple[int, int]], through: list[int]) -> list[int]:
    """Two lanes on each side of every box, and one through it, so that no step jumps over it."""
    lanes = set()
    for low, high in extents:
        before = _in_step(low - _CLEARANCE - 1)
        after = _in_step(high + _CLEARANCE) + _PITCH
        lanes |= {before - _PITCH, before, _in_step(low + _INTO_BOX), after, after + _PITCH}
    return sorted(lanes.union(through))


def _in_step(position: int) -> int:
    """The nearest lane at or before a position."""
    return position - (position - _PHASE) % _PITCH


def _between(lanes: list[int], low: int, high: int) -> range:
    return range(bisect_left(lanes, low), bisect_right(lanes, high))


def _spanning(a: XY, b: XY) -> Rectangle:
    return Rectangle(min(a[0], b[0]), min(a[1], b[1]), max(a[0], b[0]), max(a[1], b[1]))


def _apart(a: XY, b: XY) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _sign(number: int) -> int:
    return max(-1, min(1, number))
