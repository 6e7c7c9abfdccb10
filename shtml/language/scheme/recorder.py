"""Recording a Scheme run, by watching the states of the machine."""

from collections.abc import Callable
from typing import Any

from shtml.interpreter import nodes
from shtml.interpreter.conversion import to_scheme
from shtml.interpreter.errors import OutOfSteps, Stop, TooDeep
from shtml.interpreter.machine import Machine, Observer, call, current_machine, jumping
from shtml.interpreter.procedures import CaseClosure, Closure
from shtml.interpreter.states import Continuation, Step, frames_of, label_of, outside_library
from shtml.interpreter.values import Procedure, Value, split_list
from shtml.language.recording import (
    MAX_CALLS,
    MAX_NESTING,
    Call,
    Function,
    Recording,
    too_deep,
    too_many_calls,
)
from shtml.language.scheme.snapshots import Snapshots
from shtml.language.scheme.states import OpenCall, StateWatcher, may_have_state
from shtml.spans import Span


def record(procedure: Callable[..., Any], args: tuple[Any, ...]) -> Recording:
    """Call a procedure, and note each call of the user's own. An error is kept, not raised."""
    recorder = Recorder()
    if not may_have_state(procedure, args):
        return recorder.record(procedure, args)
    watcher = StateWatcher(recorder.observe, recorder.open)
    recording = recorder.record(procedure, args, watcher.observe)
    watcher.finish()
    return recording


def function_of(procedure: Any) -> Function | None:
    if isinstance(procedure, CaseClosure) and procedure.closures:
        procedure = procedure.closures[0]
    if isinstance(procedure, Closure) and not procedure.function.is_library:
        return _definition(procedure.function)
    return None


def _definition(function: nodes.Lambda) -> Function:
    parameters = tuple(variable.name for variable in function.parameters)
    names = {node.cell.name for node in function.walk() if isinstance(node, nodes.Global)}
    names |= {node.variable.name for node in function.walk() if isinstance(node, nodes.Local)}
    calls_itself = function.name in names
    name = function.name or "lambda"
    return Function(name, parameters, function.site.span, calls_itself, not function.name)


class Recorder:
    """An observer of the machine.

    A call begins when a lambda is entered, and ends when its continuation is given a value.
    A tail call has the same continuation as its caller, so both end together.
    """

    def __init__(self) -> None:
        self.recording = Recording()
        self.value: Value = None  # The result, as Scheme has it.
        self.open: list[OpenCall] = []  # The innermost is last.
        self._definitions: dict[nodes.Lambda, Function] = {}
        self._snapshots = Snapshots()
        self._site: Span | None = None  # The user's call that was made last.

    def record(
        self, procedure: Callable[..., Any], args: tuple[Any, ...], observer: Observer | None = None
    ) -> Recording:
        """Call a procedure, and return the record of its run.

        An `observer`, if given, watches the machine instead, and must pass states to `observe`.
        """
        recording = self.recording
        arguments = [to_scheme(argument) for argument in args]
        recording.args = [self._snapshots.of(argument) for argument in arguments]
        try:
            with Machine(observer=observer or self.observe):
                self.value = call(procedure, *arguments)
            recording.result = self._snapshots.of(self.value)
        except Stop as stop:
            recording.error = stop.reason
        except (Exception, SystemExit) as error:
            recording.error = error.with_traceback(None)
            if self.open:
                self.open[-1].call.exit = getattr(error, "span", None)
        return recording

    def observe(self, step: Step, register: Any, k: Continuation) -> None:
        label = label_of(step)
        if step is jumping:
            self._jump(k)
        elif step is k[0]:
            self._return(register, k)
        if label is None:
            return
        node = label.node
        if label.kind == "resume":
            if isinstance(node, nodes.Call) and label.part == len(node.operands):
                self._apply(node, [*k[3], register])
        elif node.is_library:
            pass
        elif label.kind == "enter" and isinstance(node, nodes.Lambda):
            self._enter(node, register, k)
        elif self.open and self.open[-1].k is outside_library(k):
            in_tail_position = node.first if isinstance(node, nodes.Or) else node
            self.open[-1].call.exit = in_tail_position.site.span

    def _apply(self, node: nodes.Call, values: list[Value]) -> None:
        """Note a call whose operator and operands now have these values."""
        if not node.is_library:
            self._site = node.site.span
        if any(isinstance(value, Procedure) and value.name.endswith("!") for value in values):
            self._snapshots.forget()

    def _enter(self, function: nodes.Lambda, frame: list[Value], k: Continuation) -> None:
        if function.is_implicit:
            return
        if len(self.open) == MAX_NESTING:
            raise Stop(TooDeep(str(too_deep(len(self.open)))))
        if self.recording.count == MAX_CALLS:
            raise Stop(OutOfSteps(str(too_many_calls())))
        if function not in self._definitions:
            self._definitions[function] = _definition(function)
        arguments = frame[1 : function.required + 1]
        if function.has_rest:
            arguments += split_list(frame[function.required + 1])[0]
        entered = Call(self._definitions[function], [*map(self._snapshots.of, arguments)])
        entered.site = self._site if self.open else None
        siblings = self.open[-1].call.calls if self.open else self.recording.calls
        siblings.append(entered)
        self.open.append(OpenCall(entered, outside_library(k), len(current_machine().runs)))
        self.recording.count += 1

    def _return(self, value: Value, k: Continuation) -> None:
        while self.open and self.open[-1].k is k:
            ended = self.open.pop().call
            ended.result = self._snapshots.of(value)
            ended.returned = True
            self._site = ended.site  # If the library made that call, it may make another.

    def _jump(self, k: Continuation) -> None:
        """Drop the open calls that a jump to this continuation abandons. They never return."""
        still_waiting = set(map(id, frames_of(k)))
        run = len(current_machine().runs)
        while self.open and self.open[-1].run >= run and id(self.open[-1].k) not in still_waiting:
            self.open.pop()
