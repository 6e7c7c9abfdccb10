"""Noting the frames and pairs of a Scheme run, at each call, return and change."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from shtml.interpreter import nodes
from shtml.interpreter.analyzer import frame_of
from shtml.interpreter.machine import Observer, jumping
from shtml.interpreter.states import Continuation, Step, label_of, outside_library
from shtml.interpreter.values import UNBOUND, Pair, Procedure, Value, make_list
from shtml.language.heap import Heap, State
from shtml.language.recording import Call
from shtml.language.scheme.heap import Frame, HeapReader, closures_of, label
from shtml.language.scheme.lambdas import cells_used, on_one_line
from shtml.spans import Span

_MAX_HEAPS = 200
_MAX_THINGS = 1500  # In all the heaps together, since each has to be drawn.
_MAX_STATES = 1000  # Those after the last heap have only their place and words.
_THINGS = 30  # In one heap.
_INNERMOST = 4  # So many calls have their frames shown, and the outermost too.


def may_have_state(procedure: Value, arguments: Sequence[Value]) -> bool:
    """Could this call change a variable or a pair, or make a closure?"""
    reader = HeapReader(_THINGS)
    reader.read(make_list([procedure, *arguments]))
    if any(map(_is_mutator, arguments)):
        return True
    for function in reader.functions:
        if any(_is_mutator(cell.value) or cell.name.endswith("!") for cell in cells_used(function)):
            return True
        for node in function.body.walk():
            is_set = isinstance(node, nodes.Assign) and not node.is_definition
            if is_set or isinstance(node, nodes.Lambda):
                return True
    return False


@dataclass(slots=True)
class _Activation:
    call: Call
    own: Frame  # The one that the call made.
    latest: Frame  # It may be that of a let, within its own.


class _Change(NamedTuple):
    """An assignment or mutation that has begun. It is over when `k` is given a value."""

    k: Continuation
    frame: Frame
    place: Span
    words: str


class OpenCall(NamedTuple):
    """A call that has begun, and ends when `k` is given a value."""

    call: Call
    k: Continuation
    run: int  # How many runs of the machine were under way. A function of Python's starts another.


class StateWatcher:
    """An observer that passes each state on to a Recorder's, and fills `Call.states`."""

    def __init__(self, observer: Observer, open_calls: Sequence[OpenCall]) -> None:
        self._observer = observer
        self._open_calls = open_calls
        self._reader = HeapReader(_THINGS, is_repeated=True)
        self._activations: list[_Activation] = []
        self._changes: list[_Change] = []
        self._noted: list[Call] = []  # The call of each state.
        self._things_read = 0
        self._is_worth_showing = False

    def finish(self) -> None:
        """Discard the states if the run changed nothing and returned no closure."""
        if not self._is_worth_showing:
            for call in self._noted:
                call.states.clear()

    def observe(self, step: Step, register: Any, k: Continuation) -> None:
        if len(self._noted) >= _MAX_STATES:
            self._observer(step, register, k)
            return
        if step is jumping:
            self._changes.clear()
        while step is k[0] and self._changes and self._changes[-1].k is k:
            self._end_change(self._changes.pop())
        self._observer(step, register, k)
        while len(self._activations) > len(self._open_calls):
            self._leave(register)
        step_label = label_of(step)
        if step_label is None or step_label.node.is_library:
            return
        node = step_label.node
        if isinstance(node, nodes.Lambda) and len(self._activations) < len(self._open_calls):
            self._enter(Frame(register, node.layout))
        elif step_label.kind == "resume" and self._activations:
            self._resume(node, step_label.part, register, k)

    def _resume(self, node: nodes.Node, part: int, value: Value, k: Continuation) -> None:
        """Note that a part of a node has its value, and whether a change now begins."""
        _, env, outer, earlier = k
        frame = Frame(env, node.site.layout)
        self._activations[-1].latest = frame
        words = _what_changes(node, part, [*earlier, value], frame)
        if words is not None:
            self._changes.append(_Change(outside_library(outer), frame, node.site.span, words))

    def _enter(self, frame: Frame) -> None:
        self._activations.append(_Activation(self._open_calls[-1].call, frame, frame))
        self._note(State("call", self._heap(frame, {})))

    def _leave(self, result: Value) -> None:
        ended = self._activations[-1]
        if ended.call.returned:
            heap = self._heap(ended.own, {} if result is None else {"(returns)": result})
            self._note(State("return", heap))
            if _is_or_holds_closure(result):
                self._is_worth_showing = True
        self._activations.pop()

    def _end_change(self, change: _Change) -> None:
        if self._activations:
            self._is_worth_showing = True
            calls_before = len(self._activations[-1].call.calls)
            heap = self._heap(change.frame, {})
            code = on_one_line(change.place.text)
            self._note(State("change", heap, calls_before, change.place, code, change.words))

    def _heap(self, current: Frame, extra: dict[str, Value]) -> Heap | None:
        """Return the frames and pairs as they are now, or None once enough have been read."""
        if len(self._noted) >= _MAX_HEAPS or self._things_read >= _MAX_THINGS:
            return None
        shown = [self._activations[0], *self._activations[-_INNERMOST:]]
        heap = self._reader.read_frames([*(each.latest for each in shown), current], extra)
        self._things_read += len(heap.things)
        return heap

    def _note(self, state: State) -> None:
        call = self._activations[-1].call
        call.states.append(state)
        self._noted.append(call)


def _what_changes(node: nodes.Node, part: int, values: list[Value], frame: Frame) -> str | None:
    """Return words for the change that a node is about to make, or None if it makes none.

    `values` are those of the node's parts, up to the one with the index `part`.
    """
    if isinstance(node, nodes.Assign) and not node.is_definition:
        target = node.target
        if isinstance(target, nodes.Global):
            return _from_to(target.cell.name, target.cell.value, values[-1])
        old = frame_of(target, frame.env)[target.variable.index]
        return _from_to(target.variable.name, old, values[-1])
    if not isinstance(node, nodes.Call) or part < len(node.operands):
        return None
    operator, *operands = values
    if closures_of(operator) or not any(map(_is_mutator, values)):
        return None  # In a procedure of the user's, each change is seen where it is made.
    match getattr(operator, "name", ""), operands:
        case "set-car!", [Pair() as pair, new]:
            return _from_to(f"the car of {label(pair)}", pair.car, new)
        case "set-cdr!", [Pair() as pair, new]:
            return _from_to(f"the cdr of {label(pair)}", pair.cdr, new)
    return "makes its change"


def _from_to(subject: str, old: Value, new: Value) -> str:
    if old is UNBOUND:
        return f"changes {subject} to {label(new)}"
    return f"changes {subject} from {label(old)} to {label(new)}"


def _is_mutator(value: Value) -> bool:
    return isinstance(value, Procedure) and value.name.endswith("!") and not closures_of(value)


def _is_or_holds_closure(value: Value) -> bool:
    """Is it a procedure made within a call, or a pair with one as its car or cdr?"""
    parts = [value.car, value.cdr] if type(value) is Pair else [value]
    return any(closure.env for part in parts for closure in closures_of(part))
