"""Placing the things of a heap on a grid of characters.

Each thing is put beside one of the slots that point to it, its owner: a car's below, and any other
to the right. So the owners make a tree. Every other pointer is a label in text, and a longer arrow
in SVG. Frames have no owners. They stand under one another, each indented below its parent.
"""

from collections import deque
from typing import NamedTuple, TypeAlias

from shtml.language.heap import Content, Heap, Slot, Thing
from shtml.writers.terminal import width

PAIR = 5  # The columns of [•|•].
ARROW = 3  # The least that an arrow to the right takes.
DROP = 3  # The lines from a pair down to its car.
INDENT = 4
_REFERENCE = 5  # The columns of a label such as " #12".
_SHORTEST = 3  # A shorter label is centred in so many columns.
_ENVIRONMENT = 16  # The columns of (•)(•)──→ global.

Place: TypeAlias = tuple[int, int]  # The number of a thing, and the index of one of its slots.


class Point(NamedTuple):
    line: int
    column: int


class Size(NamedTuple):
    lines: int
    columns: int


class Placement:
    """With `columns`, a thing that would stand further right begins a new row at the bottom."""

    def __init__(self, heap: Heap, columns: int | None = None) -> None:
        self.heap = heap
        self.owned: dict[Place, int] = {}
        self.corners: dict[int, Point] = {}  # The top left of each thing.
        self.heights: dict[int, int] = {}  # Of the box of each frame and record.
        self._offsets: dict[Place, Point] = {}  # From a thing's corner to what its slot holds.
        self._sizes: dict[int, Size] = {}  # Of each thing, with all that it owns.
        self.frames = _frame_depths(heap)
        self._tops = list(self.frames)
        self._order: list[int] = []  # An owner comes before what it owns.
        self._choose_owners()
        self._arrange()
        while columns and (place := self._first_beyond(columns)):
            self._tops.append(self.owned.pop(place))
            self._arrange()

    def end(self, place: Place) -> Point:
        """Where a slot's content stands: a thing that it owns, or else a label."""
        corner = self.corners[place[0]]
        offset = self._offsets[place]
        return Point(corner.line + offset.line, corner.column + offset.column)

    def references(self) -> list[tuple[Place, int]]:
        """The pointers that are not owners, and what each points to."""
        return [
            ((number, index), target)
            for number in self._order
            for index, target in self.heap.pointers(number)
            if (number, index) not in self.owned
        ]

    # Choosing owners.

    def _choose_owners(self) -> None:
        """The value that is shown stands alone, unless a variable has it."""
        root = self.heap.root
        held = [target for frame in self.frames for _, target in self.heap.pointers(frame)]
        if isinstance(root, int) and root not in held:
            self._tops.append(root)
        self._order += self._tops
        self._search()

    def _search(self) -> None:
        """Go depth first. A pointer that would make a poor owner waits for a better one."""
        placed = set(self._order)
        best_owners = _best_owners(self.heap)
        stack = [each for start in reversed(self._tops) for each in self._pointers(start)]
        put_off: deque[tuple[Place, int]] = deque()
        while stack or put_off:
            is_last_resort = not stack
            place, target = put_off.popleft() if is_last_resort else stack.pop()
            if target in placed:
                continue
            if target in best_owners and place not in best_owners[target] and not is_last_resort:
                put_off.append((place, target))
                continue
            placed.add(target)
            self._order.append(target)
            self.owned[place] = target
            stack += self._pointers(target)

    def _pointers(self, number: int) -> list[tuple[Place, int]]:
        return [((number, index), target) for index, target in self.heap.pointers(number)[::-1]]

    # Measuring from the leaves up, and then placing from the top down.

    def _arrange(self) -> None:
        for number in reversed(self._order):
            self._sizes[number] = self._measure(number, self.heap.things[number])
        line = 0
        for number in self._tops:
            self.corners[number] = Point(line, INDENT * self.frames.get(number, 0))
            line += self._sizes[number].lines + 1
            if number not in self.frames:
                line += 1
        for number in self._order:
            for index, target in self.heap.pointers(number):
                if (number, index) in self.owned:
                    self.corners[target] = self.end((number, index))

    def _measure(self, number: int, thing: Thing) -> Size:
        if thing.kind == "pair":
            return self._measure_pair(number, thing)
        if thing.kind == "procedure":
            self._offsets[number, 0] = Point(0, PAIR + 1 + ARROW)
            return Size(2 + len(thing.lines), max(_ENVIRONMENT, *map(width, thing.lines)) + 1)
        return self._measure_table(number, thing)

    def _measure_pair(self, number: int, pair: Thing) -> Size:
        car = self._size_of((number, 0), pair.slots[0].content)
        cdr = self._size_of((number, 1), pair.slots[1].content)
        columns = max(PAIR, car.columns)
        following = max(columns + 1, PAIR + ARROW)
        if isinstance(pair.slots[1].content, int) and (number, 1) not in self.owned:
            following = PAIR + ARROW
        self._offsets[number, 0] = Point(DROP, 0)
        self._offsets[number, 1] = Point(0, following)
        if cdr.columns:
            columns = max(columns, following + cdr.columns)
        lines = DROP + car.lines if car.lines else 1
        return Size(max(lines, cdr.lines), columns)

    def _measure_table(self, number: int, table: Thing) -> Size:
        beside = table_width(table) + ARROW
        columns = table_width(table) + 1
        line = 1
        follows_pointer = False
        for index, slot in enumerate(table.slots):
            is_pointer = isinstance(slot.content, int)
            if follows_pointer and (number, index) in self.owned:
                line += 1
            self._offsets[number, index] = Point(line, beside)
            size = self._size_of((number, index), slot.content)
            if is_pointer:
                columns = max(columns, beside + size.columns)
            line += size.lines
            follows_pointer = is_pointer
        last_row = self._offsets[number, len(table.slots) - 1].line if table.slots else 0
        self.heights[number] = last_row + 2
        return Size(max(line, last_row + 2), columns)

    def _size_of(self, place: Place, content: Content) -> Size:
        if content is None:
            return Size(0, 0)
        if isinstance(content, str):
            return Size(1, max(width(content), _SHORTEST) + 1)
        return self._sizes[content] if place in self.owned else Size(1, _REFERENCE)

    def _first_beyond(self, columns: int) -> Place | None:
        """The owner of the first thing that does not fit, but would at the left."""
        for place, number in self.owned.items():
            column = self.corners[number].column
            if column > 0 and column + _own_width(self.heap.things[number]) > columns:
                return place
        return None


def title(table: Thing) -> str:
    return f"{table.name}: {table.maker}" if table.maker else table.name


def row_text(slot: Slot) -> str:
    """A row of a frame or record. For a pointer it is only the name."""
    name = f"{slot.name}: " if slot.name else ""
    return name + slot.content if isinstance(slot.content, str) else name


def table_width(table: Thing) -> int:
    """The columns of the box of a frame or record, with its borders."""
    title_width = width(title(table)) + len("┌─  ─┐")
    row_widths = [width(row_text(slot)) + len("│ •─│") for slot in table.slots]
    return max([title_width, *row_widths])


def _own_width(thing: Thing) -> int:
    """The columns that a thing needs with its atoms, and with a label for each pointer."""
    if thing.kind == "procedure":
        return max(_ENVIRONMENT, *map(width, thing.lines))
    if thing.kind != "pair":
        return table_width(thing) + ARROW + _REFERENCE
    car, cdr = (width(each) if isinstance(each, str) else _REFERENCE for _, each in thing.slots)
    return max(car + 2, PAIR + ARROW) + cdr


def _frame_depths(heap: Heap) -> dict[int, int]:
    """The frames, each followed by those within it, and how deep each is."""
    inner: dict[int | None, list[int]] = {}
    for number in sorted(heap.things, reverse=True):
        if heap.things[number].kind == "frame":
            inner.setdefault(heap.things[number].parent, []).append(number)
    depths = {}
    waiting = [(number, 0) for number in inner.get(None, [])]
    while waiting:
        number, depth = waiting.pop()
        depths[number] = depth
        waiting += [(each, depth + 1) for each in inner.get(number, [])]
    return depths


def _best_owners(heap: Heap) -> dict[int, list[Place]]:
    """The best owners: a cdr, so that a list is one row, and a procedure's own frame."""
    best_owners: dict[int, list[Place]] = {}
    for number, thing in heap.things.items():
        for index, target in heap.pointers(number):
            held = heap.things[target]
            is_rest = thing.kind == held.kind == "pair" and index == 1
            is_own = held.kind == "procedure" and held.slots[0].content == number
            if is_rest or is_own:
                best_owners.setdefault(target, []).append((number, index))
    return best_owners
