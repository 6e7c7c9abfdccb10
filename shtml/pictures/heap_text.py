"""Boxes and pointers in Unicode. A pointer that is no straight arrow is a label, such as #1."""

from shtml.language.heap import Heap, Thing
from shtml.pictures.placement import (
    INDENT,
    PAIR,
    Place,
    Placement,
    Point,
    row_text,
    table_width,
    title,
)
from shtml.writers.terminal import width


def heap_lines(heap: Heap, columns: int | None) -> list[str]:
    """The lines of a picture. With `columns`, what would not fit is continued below."""
    if not isinstance(heap.root, int) and not heap.things:
        return [_centred(heap.root or "()")]
    return _Sheet(Placement(heap, columns)).lines()


def _centred(label: str) -> str:
    """A short label stands under the arrow that points to it."""
    return f" {label}" if width(label) < 3 else label


class _Sheet:
    def __init__(self, placement: Placement) -> None:
        self._placement = placement
        self._things = placement.heap.things
        self._pieces: dict[Point, str] = {}
        targets = {target for _, target in placement.references()} - placement.frames.keys()
        in_order = sorted(targets, key=placement.corners.__getitem__)
        self._tags = {number: f"#{count}" for count, number in enumerate(in_order, 1)}

    def lines(self) -> list[str]:
        for number, corner in self._placement.corners.items():
            self._thing(number, self._things[number], corner)
        lines: dict[int, str] = {}
        for (line, column), piece in sorted(self._pieces.items()):
            before = lines.get(line, "")
            lines[line] = before + " " * (column - width(before)) + piece
        return [lines.get(line, "") for line in range(min(lines), max(lines) + 1)]

    def _put(self, line: int, column: int, piece: str) -> None:
        self._pieces[Point(line, column)] = piece

    def _thing(self, number: int, thing: Thing, corner: Point) -> None:
        if number in self._tags:
            self._put(corner.line - 1, corner.column + 3, self._tags[number])
        if thing.kind == "pair":
            self._pair(number, thing, corner)
        elif thing.kind == "procedure":
            self._procedure(number, thing, corner)
        else:
            self._table(number, thing, corner)
        if thing.parent is not None:
            self._arrow_to_parent(corner, thing.parent)

    def _pair(self, number: int, pair: Thing, corner: Point) -> None:
        line, column = corner
        car, cdr = ("/" if slot.content is None else "•" for slot in pair.slots)
        self._put(line, column, f"[{car}|{cdr}]")
        if car == "•":
            self._put(line + 1, column + 1, "│")
            self._put(line + 2, column + 1, "↓")
            self._label((number, 0))
        if cdr == "•":
            self._arrow_right((number, 1), column + PAIR)

    def _procedure(self, number: int, procedure: Thing, corner: Point) -> None:
        line, column = corner
        self._put(line, column, "(•)(•)")
        self._arrow_right((number, 0), column + PAIR + 1)
        self._put(line + 1, column + 1, "↓")
        for offset, text in enumerate(procedure.lines, 2):
            self._put(line + offset, column, text)

    def _table(self, number: int, table: Thing, corner: Point) -> None:
        top, left = corner
        inside = table_width(table) - 2
        bottom = top + self._placement.heights[number] - 1
        self._put(top, left, f"┌{_filled(f'─ {title(table)} ', '─', inside)}┐")
        for line in range(top + 1, bottom):
            self._put(line, left, f"│{' ' * inside}│")
        self._put(bottom, left, f"└{'─' * inside}┘")
        for index, slot in enumerate(table.slots):
            line = self._placement.end((number, index)).line
            if isinstance(slot.content, int):
                self._put(line, left, f"│{_filled(f' {row_text(slot)}•', '─', inside)}┼")
                self._arrow_right((number, index), left + inside + 2)
            else:
                self._put(line, left, f"│{_filled(f' {row_text(slot)}', ' ', inside)}│")

    def _arrow_to_parent(self, corner: Point, parent: int) -> None:
        """The frames within one parent share the line that leads up to it."""
        column = corner.column - INDENT + 1
        tip = self._placement.corners[parent].line + self._placement.heights[parent]
        self._put(tip, column, "↑")
        for line in range(tip + 1, corner.line):
            is_junction = self._pieces.get(Point(line, column), "│") != "│"
            self._put(line, column, "├──" if is_junction else "│")
        self._put(corner.line, column, "└──")

    def _arrow_right(self, place: Place, start: int) -> None:
        line, column = self._placement.end(place)
        self._put(line, start, "─" * (column - start - 1) + "→")
        self._label(place)

    def _label(self, place: Place) -> None:
        """Write what a slot holds, unless it is a thing that is drawn there."""
        number, index = place
        content = self._things[number].slots[index].content
        if isinstance(content, str):
            self._put(*self._placement.end(place), _centred(content))
        elif content is not None and place not in self._placement.owned:
            name = self._tags.get(content) or self._things[content].name
            self._put(*self._placement.end(place), f" {name}")


def _filled(text: str, filler: str, columns: int) -> str:
    return text + filler * (columns - width(text))
