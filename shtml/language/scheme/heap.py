"""Reading Scheme's pairs, records, procedures and frames into a Heap."""

import re
from collections import deque
from typing import Any, NamedTuple

from shtml.interpreter.conversion import ConstantPair, to_python
from shtml.interpreter.environment import LIBRARY, Cell, Environment
from shtml.interpreter.nodes import Lambda, Layout
from shtml.interpreter.parameters import TOP_LEVEL
from shtml.interpreter.printer import excerpt
from shtml.interpreter.procedures import CaseClosure, Closure
from shtml.interpreter.states import Env
from shtml.interpreter.values import (
    NIL,
    UNBOUND,
    Pair,
    Printable,
    Promise,
    Record,
    Value,
    Vector,
    split_list,
)
from shtml.language.heap import ATOM_WIDTH, Content, Heap, Slot, Thing, most_rows
from shtml.language.scheme.lambdas import cells_used, description
from shtml.writers.terminal import clipped

GLOBAL = 0  # The number of the global frame.
_RESULT_NAME = re.compile(r"\$\d")  # The prompt's $1 is no name of the program's.
_PROCEDURE_WIDTH = 36  # Of a label such as #<procedure car>.
_PROCEDURE_EXCERPT = 80  # Wider, so that the name is whole when the parameters are cut off.


class Frame(NamedTuple):
    """One of the machine's frames, which has the values, with the layout that has their names."""

    env: Env
    layout: Layout


def heap_of(value: Value, limit: int) -> Heap:
    """A value, and about `limit` of the things that it leads to, the nearest first."""
    heap = HeapReader(limit, opens_pages=not closures_of(value)).read(value)
    return _without_list_of_procedures(heap)


def _without_list_of_procedures(heap: Heap) -> Heap:
    """Drop the root if it is only a list of procedures that variables point to already.

    In (draw (list a b)), the list is just the way to pass both.
    """
    spine = set()
    rest = heap.root
    while isinstance(rest, int) and rest not in spine and heap.things[rest].kind == "pair":
        spine.add(rest)
        rest = heap.things[rest].slots[1].content
    others = {number: thing for number, thing in heap.things.items() if number not in spine}
    held = {target for number in others for _, target in heap.pointers(number)}
    if not spine or rest is not None or spine & held:
        return heap
    frames = [thing for thing in others.values() if thing.kind == "frame"]
    named = {slot.content for frame in frames for slot in frame.slots}
    for number in spine:
        car = heap.things[number].slots[0].content
        if not isinstance(car, int) or car not in named or heap.things[car].kind != "procedure":
            return heap
    return Heap(others)


def is_plain(value: Value) -> bool:
    """Can a tree show this value? It must have only proper lists, and no shared pair."""
    if isinstance(value, ConstantPair):
        return True
    seen: set[int] = set()
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Vector | Record) or closures_of(part):
            return False
        if isinstance(part, Pair):
            if id(part) in seen or not (part.cdr is NIL or isinstance(part.cdr, Pair)):
                return False
            seen.add(id(part))
            waiting += [part.car, part.cdr]
    return not isinstance(to_python(value), Printable)  # Python has nothing like it.


def closures_of(value: Value) -> list[Closure]:
    """Return the closures of a user's procedure, one for each clause, or else []."""
    clauses = value.closures if isinstance(value, CaseClosure) else [value]
    return [each for each in clauses if isinstance(each, Closure) and not each.function.is_library]


def label(value: Value) -> str:
    """A value on one short line."""
    if callable(value) and hasattr(value, "__name__"):
        without_parameters = excerpt(value, _PROCEDURE_EXCERPT).partition(" (")[0]
        return clipped(without_parameters.removesuffix(">") + ">", _PROCEDURE_WIDTH)
    return clipped(excerpt(value, ATOM_WIDTH))


class HeapReader:
    """Reads values and frames into Heaps. A thing has the same number in every reading.

    The global frame has the program's variables that point to something shown, or that code which
    is shown uses. A reader that `is_repeated`, through a run, is briefer: it leaves out the
    procedures of the top level, and does not count what is cut.
    Unless it `opens_pages`, a list from the toolkit, which cannot change, is shown as an atom.
    """

    def __init__(self, limit: int, *, opens_pages: bool = False, is_repeated: bool = False) -> None:
        self.functions: set[Lambda] = set()  # All that were met, and all that those use.
        self._limit = limit
        self._most_rows = most_rows(limit)
        self._opens_pages = opens_pages
        self._is_repeated = is_repeated
        self._numbers: dict[int, int] = {}  # By identity.
        self._kept: list[Any] = []  # Python could use the identity of a freed object again.
        self._frame_names: dict[int, str] = {}
        self._descriptions: dict[Lambda, list[str]] = {}
        self._environments: list[Environment] = []
        self._used: dict[Cell, None] = {}  # A set that keeps its order.
        if isinstance(top_level := TOP_LEVEL.value(), Environment):
            self._environments.append(top_level)
        # These three are for one reading.
        self._shown: set[int] = set()
        self._waiting: deque[tuple[int, Any]] = deque()
        self._things_left = limit

    def read(self, value: Value) -> Heap:
        self._begin()
        root = self._content(value)
        return Heap(self._things(), root)

    def read_frames(self, frames: list[Frame], extra: dict[str, Value]) -> Heap:
        """Return the heap of these frames. The last is the current one, and gets `extra` rows."""
        self._begin()
        numbers = [self._frame(frame) for frame in frames]
        rows = self._rows(list(extra.items()))
        things = self._things()
        current = numbers[-1]
        things[current] = things[current]._replace(slots=things[current].slots + rows)
        return Heap(things, current=current)

    def _begin(self) -> None:
        self._shown = set()
        self._things_left = self._limit

    def _things(self) -> dict[int, Thing]:
        things = {}
        variables: dict[Cell, Content] = {}
        while self._waiting:
            number, value = self._waiting.popleft()
            things[number] = self._thing(number, value)
            for cell in list(self._used):
                if cell not in variables and cell.value is not UNBOUND:
                    variables[cell] = self._content(cell.value)
        if GLOBAL in self._shown:
            things[GLOBAL] = self._global_frame(list(variables))
        return things

    # Pointers.

    def _content(self, value: Value) -> Content:
        """Return what a slot holds for this value: a label, a thing's number, or None for ()."""
        if value is NIL:
            return None
        if not self._is_thing(value):
            return label(value)
        if self._things_left <= 0 and not self._is_shown(value):
            return "…"
        return self._pointer(value, value)

    def _rest(self, cdr: Value) -> Content:
        """Return what a cdr's slot holds. For a list that is cut, it says how much is left."""
        content = self._content(cdr)
        if content == "…" and isinstance(cdr, Pair) and not self._is_repeated:
            items, end = split_list(cdr)
            if end is NIL:
                return f"… {len(items):,} more"
        return content

    def _is_thing(self, value: Value) -> bool:
        if isinstance(value, ConstantPair):
            return self._opens_pages
        if isinstance(value, Promise):
            return value.state.car is True  # It has been forced.
        return isinstance(value, Pair | Vector | Record) or bool(closures_of(value))

    def _is_shown(self, value: Any) -> bool:
        return self._numbers.get(id(value)) in self._shown

    def _pointer(self, identity: Any, value: Any) -> int:
        """Return the number of a thing, and queue it to be read if it is not yet shown."""
        if id(identity) not in self._numbers:
            self._kept.append(identity)
            self._numbers[id(identity)] = len(self._kept)
        number = self._numbers[id(identity)]
        if number not in self._shown:
            self._shown.add(number)
            self._waiting.append((number, value))
            self._things_left -= 1
            if isinstance(value, Vector):
                self._things_left -= min(len(value.items), self._most_rows)
        return number

    def _frame(self, frame: Frame) -> int:
        """Return a frame's number, and show it and those around it even beyond the limit."""
        if frame.env is None:
            self._shown.add(GLOBAL)
            return GLOBAL
        parent = self._frame(_around(frame))
        function = frame.layout.function
        if not frame.layout.variables and (function is None or function.is_implicit):
            return parent  # The expander made it, and it holds nothing.
        number = self._pointer(frame.env, frame)
        self._frame_names.setdefault(number, f"E{len(self._frame_names) + 1}")
        return number

    # Things.

    def _thing(self, number: int, value: Any) -> Thing:
        if isinstance(value, Frame):
            return self._local_frame(number, value)
        if isinstance(value, Pair):
            car = Slot("car", self._content(value.car))
            return Thing("pair", (car, Slot("cdr", self._rest(value.cdr))))
        if isinstance(value, Vector):
            first = value.items[: self._most_rows]
            items = [(str(index), item) for index, item in enumerate(first)]
            return Thing("record", self._rows(items, len(value.items)), "vector")
        if isinstance(value, Record):
            fields = list(zip(value.type.fields, value.values, strict=True))
            return Thing("record", self._rows(fields), clipped(value.type.name.strip("<>")))
        if isinstance(value, Promise):
            return Thing("record", self._rows([("value", value.state.cdr)]), "promise")
        return self._procedure(closures_of(value))

    def _rows(self, named: list[tuple[str, Value]], total: int = 0) -> tuple[Slot, ...]:
        shown = named[: self._most_rows]
        rows = [Slot(clipped(name), self._content(value) or "()") for name, value in shown]
        if hidden := max(total, len(named)) - len(rows):
            rows.append(Slot("", f"… {hidden:,} more"))
        return tuple(rows)

    def _procedure(self, closures: list[Closure]) -> Thing:
        lines = []
        for closure in closures:
            function = closure.function
            self._meet(function)
            if function not in self._descriptions:
                self._descriptions[function] = description(function)
            lines += self._descriptions[function]
        environment = self._frame(Frame(closures[0].env, closures[0].function.site.layout))
        return Thing("procedure", (Slot("environment", environment),), lines=tuple(lines))

    def _local_frame(self, number: int, frame: Frame) -> Thing:
        function = frame.layout.function
        maker = "let"
        if function:
            maker = "" if function.is_implicit else clipped(function.name or "lambda")
            self._meet(function)
            self._use_definition(function)
        pairs = zip(frame.layout.variables, frame.env[1:], strict=False)
        variables = [(variable.name, value) for variable, value in pairs if value is not UNBOUND]
        parent = self._frame(_around(frame))
        name = self._frame_names[number]
        return Thing("frame", self._rows(variables), name, parent=parent, maker=maker)

    # The global frame.

    def _meet(self, first: Lambda) -> None:
        """Note the program's variables that this code uses, and those that their code uses."""
        waiting = [first]
        while waiting:
            function = waiting.pop()
            if function in self.functions:
                continue
            self.functions.add(function)
            for cell in cells_used(function):
                if cell.environment is LIBRARY:
                    continue
                if cell.environment not in self._environments:
                    self._environments.append(cell.environment)
                if self._matters(cell):
                    self._used[cell] = None
                if cell.is_programs:
                    waiting += [closure.function for closure in closures_of(cell.value)]

    def _use_definition(self, function: Lambda) -> None:
        """Show the global variable that holds this function, if there is one."""
        for environment in self._environments:
            cell = environment.bindings.get(function.name)
            if not isinstance(cell, Cell) or not self._matters(cell):
                continue
            if any(closure.function is function for closure in closures_of(cell.value)):
                self._used[cell] = None

    def _matters(self, cell: Cell) -> bool:
        """Should this global variable be shown when code uses it?"""
        if not cell.is_programs:
            return False
        if closures := closures_of(cell.value):
            is_definition = closures[0].env is None and closures[0].name == cell.name
            return not (is_definition and self._is_repeated)
        return not callable(cell.value)  # Such as a record's accessor, or the prompt's help.

    def _global_frame(self, used: list[Cell]) -> Thing:
        cells = []
        for environment in self._environments:
            for cell in environment.bindings.values():
                if not isinstance(cell, Cell) or not cell.is_programs:
                    continue
                is_alias = self._is_shown(cell.value) and not _RESULT_NAME.fullmatch(cell.name)
                if is_alias or cell in used:
                    cells.append(cell)
        variables = [(cell.name, cell.value) for cell in dict.fromkeys([*cells, *used])]
        return Thing("frame", self._rows(variables), "global")


def _around(frame: Frame) -> Frame:
    assert frame.layout.parent
    return Frame(frame.env[0], frame.layout.parent)
