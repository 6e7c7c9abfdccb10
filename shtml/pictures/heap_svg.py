"""Boxes and pointers in SVG. Every pointer is an arrow."""

from collections.abc import Collection
from math import hypot

from shtml.language.heap import Heap, Thing
from shtml.pictures.as_svg import page, svg, text
from shtml.pictures.placement import INDENT, Place, Placement, Point, row_text, table_width, title
from shtml.pictures.router import DOWN, LEFT, RIGHT, UP, XY, Heading, Rectangle, Router, Target
from shtml.tree.grammar import Element, Node
from shtml.writers.terminal import width

# In pixels.
_COLUMN = 12
_LINE = 24
_LETTER = 9.6
_SIDE = 30  # Of one box of a pair, or one circle of a procedure.
_HALF = _SIDE // 2
_MARGIN = 36  # An arrow may go round the outside.
_SMALL = 0.8  # The scale of titles and of code.

_PEN = "#33507f"
_INK = "#16233b"
_STRING = "#21501a"
_FAINT = "#555555"
_LIT = "#ffe27a"
_LIT_PEN = "#a86400"
_FILLS = {"pair": "#e8eef9", "procedure": "#f7effa", "frame": "#fbfaf4", "record": "#e8eef9"}


def heap_svg(
    heap: Heap, changed: Collection[Place] = (), focus: dict[str, str] | None = None
) -> str:
    """The markup of a picture. The `changed` slots are lit, and the current frame is heavy.

    `focus` has attributes by which a script can find what is lit, or else the current frame.
    """
    return _Drawing(Placement(heap), changed, focus or {}).markup()


def _xy(point: Point) -> XY:
    return _MARGIN + point.column * _COLUMN, _MARGIN + point.line * _LINE


class _Drawing:
    def __init__(
        self, placement: Placement, changed: Collection[Place], focus: dict[str, str]
    ) -> None:
        self._placement = placement
        self._heap = placement.heap
        self._changed = changed
        self._focus = focus
        self._shapes: list[Node] = []
        self._boxes: dict[int, Rectangle] = {}
        self._labels: list[Rectangle] = []
        self._dots: dict[Place, XY] = {}
        self._arrows: list[tuple[list[XY], Place | None]] = []

    def markup(self) -> str:
        if not self._heap.things:
            self._atom(str(self._heap.root or "()"), _MARGIN, _MARGIN)
        for number, corner in self._placement.corners.items():
            self._thing(number, self._heap.things[number], *_xy(corner))
        self._route_references()
        self._arrows.sort(key=lambda arrow: arrow[1] in self._changed)  # A lit one goes on top.
        arrows = [_arrow(points, place in self._changed) for points, place in self._arrows]
        dots = [svg("circle", cx=x, cy=y, r=3.5, fill=_PEN) for x, y in self._dots.values()]
        corners = [(box.right, box.bottom) for box in [*self._boxes.values(), *self._labels]]
        corners += [point for points, _ in self._arrows for point in points]
        right, bottom = map(max, zip(*corners, strict=True))
        return page([*self._shapes, *arrows, *dots], right + _MARGIN, bottom + _MARGIN)

    def _thing(self, number: int, thing: Thing, x: int, y: int) -> None:
        if thing.kind == "pair":
            self._pair(number, thing, x, y)
        elif thing.kind == "procedure":
            self._procedure(number, thing, x, y)
        else:
            self._table(number, thing, x, y)

    def _pair(self, number: int, pair: Thing, x: int, y: int) -> None:
        self._boxes[number] = Rectangle(x, y, x + 2 * _SIDE, y + _SIDE)
        for index, slot in enumerate(pair.slots):
            place = (number, index)
            left = x + index * _SIDE
            half = Rectangle(left, y, left + _SIDE, y + _SIDE)
            if place in self._changed:
                self._shapes.append(self._light(half))
            self._shapes.append(_box(half, "none" if place in self._changed else _FILLS["pair"]))
            if slot.content is None:
                self._shapes.append(_stroke(f"M{left} {y + _SIDE} l{_SIDE} -{_SIDE}"))
            else:
                self._pointer(place, (left + _HALF, y + _HALF), RIGHT if index else DOWN)

    def _procedure(self, number: int, procedure: Thing, x: int, y: int) -> None:
        self._boxes[number] = Rectangle(x, y, x + 2 * _SIDE, y + _SIDE)
        pen = {"fill": _FILLS["procedure"], "stroke": _PEN, "stroke_width": 1.5}
        for centre in (x + _HALF, x + _SIDE + _HALF):
            self._shapes.append(svg("circle", cx=centre, cy=y + _HALF, r=_HALF, **pen))
        top = y + 2 * _LINE + 4
        code = (number, -1)  # The left circle is no slot, but has a dot and an arrow as they do.
        self._dots[code] = (x + _HALF, y + _HALF)
        self._arrows.append(([self._dots[code], (x + _HALF, top)], None))
        self._dots[number, 0] = (x + _SIDE + _HALF, y + _HALF)
        self._labels.append(Rectangle(x, y + _SIDE, x + _SIDE, top))
        leading = 17
        for count, line in enumerate(procedure.lines, 1):
            self._shapes.append(_from_left(line, x, top + count * leading - 3, _INK, _SMALL))
        longest = round(max(map(width, procedure.lines)) * _LETTER * _SMALL)
        self._labels.append(Rectangle(x, top, x + longest, top + len(procedure.lines) * leading))

    def _table(self, number: int, table: Thing, x: int, y: int) -> None:
        right = x + (table_width(table) - 1) * _COLUMN
        bottom = y + max(_SIDE, (self._placement.heights[number] - 1) * _LINE + 6)
        box = self._boxes[number] = Rectangle(x, y, right, bottom)
        is_current = number == self._heap.current
        outline = _box(box, _FILLS[table.kind], 3 if is_current else 1.5)
        if is_current and not self._changed:
            outline = svg("g", outline, **self._focus)
        self._shapes.append(outline)
        heading = _from_left(title(table), x + 10, y + 18, _FAINT, _SMALL)
        self._shapes.append(svg("g", heading, font_weight="bold"))
        for index, slot in enumerate(table.slots):
            place = (number, index)
            _, top = _xy(self._placement.end(place))
            if place in self._changed:
                self._shapes.append(self._light(Rectangle(x + 3, top + 3, right - 3, top + 27)))
            self._shapes.append(_from_left(row_text(slot), x + 10, top + 20, _INK))
            if isinstance(slot.content, int):
                self._pointer(place, (right - 21, top + _HALF), RIGHT)
        if table.parent is not None:
            trunk = x - INDENT * _COLUMN + _HALF
            tip = (trunk, self._boxes[table.parent].bottom)
            self._arrows.append(([(x, y + _HALF), (trunk, y + _HALF), tip], None))

    def _pointer(self, place: Place, dot: XY, heading: Heading) -> None:
        """A dot, and its arrow if that is a straight one."""
        self._dots[place] = dot
        content = self._heap.things[place[0]].slots[place[1]].content
        x, y = _xy(self._placement.end(place))
        if isinstance(content, str):
            self._atom(content, x, y)
        elif place not in self._placement.owned:
            return
        tip = (dot[0], y) if heading == DOWN else (x, dot[1])
        self._arrows.append(([dot, tip], place))

    def _light(self, box: Rectangle) -> Element:
        return _rectangle(box, fill=_LIT, **{"class": "changed"}, **self._focus)

    def _atom(self, label: str, x: int, y: int) -> None:
        reach = max(_HALF, width(label) * 5)
        self._shapes.append(text(label, x + reach, y + 20, _STRING if label[0] == '"' else _INK))
        self._labels.append(Rectangle(x, y, x + 2 * reach, y + _SIDE))

    def _route_references(self) -> None:
        references = self._placement.references()
        if not references:
            return
        dots = [self._dots[place] for place, _ in references]
        router = Router([*self._labels, *self._boxes.values()], dots)
        for points, owner in self._arrows:
            owned = self._placement.owned.get(owner) if owner else None
            router.take(points, None if owned is None else self._target(owned))
        for place, target in references:
            points = router.route(self._dots[place], self._exits(place), self._target(target))
            self._arrows.append((points, place))

    def _target(self, number: int) -> Target:
        """An arrow that ended at a pair's right half would seem to point to its cdr."""
        box = self._boxes[number]
        if self._heap.things[number].kind == "pair":
            return Target(box, box._replace(right=box.left + _SIDE))
        return Target(box, box)

    def _exits(self, place: Place) -> list[Heading]:
        """The ways out of a box that pass no other dot."""
        number, index = place
        kind = self._heap.things[number].kind
        if kind == "pair" and index == 0:
            return [DOWN, UP, LEFT]
        return [RIGHT, DOWN, UP] if kind in ("pair", "procedure") else [RIGHT]


def _from_left(content: str, x: int, y: int, ink: str, scale: float = 1) -> Element:
    return svg("g", text(content, x, y, ink, scale), text_anchor="start")


def _rectangle(box: Rectangle, **attributes: object) -> Element:
    size = {"width": box.right - box.left, "height": box.bottom - box.top}
    return svg("rect", x=box.left, y=box.top, **size, **attributes)


def _box(box: Rectangle, fill: str, weight: float = 1.5) -> Element:
    return _rectangle(box, fill=fill, stroke=_PEN, stroke_width=weight)


def _stroke(path: str, colour: str = _PEN, weight: float = 1.5) -> Element:
    return svg("path", d=path, fill="none", stroke=colour, stroke_width=weight)


def _arrow(points: list[XY], is_lit: bool) -> Element:
    (x1, y1), (x2, y2) = points[-2:]
    length = hypot(x2 - x1, y2 - y1) or 1
    dx = (x2 - x1) / length
    dy = (y2 - y1) / length
    barbs = [f"{x2 - 8 * dx + side * dy:g} {y2 - 8 * dy - side * dx:g}" for side in (5, -5)]
    shaft = " L".join(f"{x} {y}" for x, y in points)
    path = f"M{shaft} M{barbs[0]} L{x2} {y2} L{barbs[1]}"
    return _stroke(path, _LIT_PEN, 2.5) if is_lit else _stroke(path)
