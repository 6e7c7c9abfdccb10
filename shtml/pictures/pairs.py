"""The box-and-pointer diagram of a list."""

from typing import Any, NamedTuple

from shtml.pictures.as_svg import page, svg, text
from shtml.pictures.boxes import Box
from shtml.pictures.display import Picture
from shtml.tree.grammar import Node
from shtml.tree.lists import items_of
from shtml.writers.short import short
from shtml.writers.terminal import clipped, width

_CELL, _GAP = 5, 3  # In columns: [•|•], and the least that its arrow takes.
_X, _Y, _SIDE, _MARGIN, _INK = 12, 70, 30, 20, "#33507f"  # In pixels.


class _Part(NamedTuple):
    """A pair; or with a `label`, what a pair points to."""

    row: int
    column: int
    label: str = ""
    has_car: bool = True  # It is false if the car is the empty list.
    next_column: int | None = None  # Where its cdr is, unless that is the empty list.


class PairsPicture(Picture):
    def __init__(self, value: Any, limit: int) -> None:
        super().__init__(Box(""))
        self._parts, self._room = list[_Part](), limit
        self._columns = self._place(value, 0, 0)

    def _place(self, value: Any, row: int, column: int) -> int:
        """Lay out a value from here, and give the first column that it leaves free."""
        items = items_of(value)
        if not items:
            return self._label(clipped(short(value, 24)), row, column)
        for number, item in enumerate(items, 1):
            if self._room <= 0:
                return self._label(f"… {len(items) - number + 1:,} more", row, column)
            self._room -= 1
            has_car = (inner := items_of(item)) is None or bool(inner)
            end = max(column + _CELL, self._place(item, row + 1, column) if has_car else 0)
            following = max(end + 1, column + _CELL + _GAP)
            self._parts.append(
                _Part(row, column, "", has_car, following if number < len(items) else None)
            )
            column = following
        return end

    def _relabel(self, labels: dict[str, str]) -> None:
        self._parts = [p._replace(label=labels.get(p.label, p.label)) for p in self._parts]

    def _label(self, label: str, row: int, column: int) -> int:
        self._parts.append(_Part(row, column, label))
        return column + width(label) + 1

    def render(self, width: int, colour: bool = False) -> str:
        lines = [""] * (3 * max(part.row for part in self._parts) + 3)
        for part in sorted(self._parts):
            for offset, piece in enumerate(_pieces(part)):
                lines[3 * part.row + offset] = (
                    _padded(lines[3 * part.row + offset], part.column) + piece
                )
        return "\n".join(clipped(line.rstrip(), width) for line in lines).rstrip()

    def _repr_svg_(self) -> str:
        rows = max(part.row for part in self._parts)
        shapes = [shape for part in self._parts for shape in _shapes(part)]
        return page(shapes, self._columns * _X + 2 * _MARGIN, rows * _Y + _SIDE + 2 * _MARGIN)


def _pieces(part: _Part) -> list[str]:
    """A part's lines of text."""
    if part.label:
        return [" " * (width(part.label) < 3) + part.label]
    arrow = "─" * (part.next_column - part.column - _CELL - 1) + "→" if part.next_column else ""
    cell = f"[{'•' if part.has_car else '/'}|{'•' if arrow else '/'}]{arrow}"
    return [cell, " │", " ↓"] if part.has_car else [cell]


def _padded(line: str, column: int) -> str:
    return line + " " * (column - width(line))


def _shapes(part: _Part) -> list[Node]:
    x, y, half = _MARGIN + part.column * _X, _MARGIN + part.row * _Y, _SIDE // 2
    if part.label:
        ink = "#21501a" if part.label.startswith('"') else "#16233b"
        return [text(part.label, x + max(half, width(part.label) * 5), y + 20, ink)]
    car = f"v{_Y - half - 2} m-5 -8 l5 8 l5 -8" if part.has_car else ""
    reach = ((part.next_column or 0) - part.column) * _X - _SIDE - half - 2
    cdr = f"h{reach} m-8 -5 l8 5 l-8 5" if part.next_column else ""
    return [*_half(x, y, car), *_half(x + _SIDE, y, cdr)]


def _half(x: int, y: int, arrow: str) -> list[Node]:
    """One box of a pair, with an arrow from its centre, or else struck through."""
    pen: dict[str, Any] = {"stroke": _INK, "stroke_width": 1.5}
    centre_x, centre_y = x + _SIDE // 2, y + _SIDE // 2
    path = f"M{centre_x} {centre_y} {arrow}" if arrow else f"M{x} {y + _SIDE} l{_SIDE} -{_SIDE}"
    dot = [svg("circle", cx=centre_x, cy=centre_y, r=3.5, fill=_INK)] if arrow else []
    box = svg("rect", x=x, y=y, width=_SIDE, height=_SIDE, fill="#e8eef9", **pen)
    return [box, svg("path", d=path, fill="none", **pen), *dot]
