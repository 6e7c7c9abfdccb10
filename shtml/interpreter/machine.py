"""The loop that takes one step after another."""

from collections import Counter
from collections.abc import Callable
from contextlib import closing
from contextvars import ContextVar, Token
from itertools import islice
from typing import Any, Self, TypeAlias

from shtml.interpreter.analyzer import Analyzer
from shtml.interpreter.deallocation import Link, free_later, free_waiting
from shtml.interpreter.environment import LIBRARY
from shtml.interpreter.errors import Condition, OutOfSteps, TooDeep, locate
from shtml.interpreter.memory import Gauge
from shtml.interpreter.nodes import Lambda, Node
from shtml.interpreter.parameters import HANDLERS, IN_FORCE
from shtml.interpreter.procedures import apply
from shtml.interpreter.shortcuts import QuickAnalyzer, analyze_later
from shtml.interpreter.states import Continuation, State, Step, frames_of, label_of, waiting_node
from shtml.interpreter.values import NIL, String, Value

# It is shown each state, before its step is taken: the step, the register and the continuation.
Observer: TypeAlias = Callable[[Step, Any, Continuation], None]

_STEPS_BETWEEN_CHECKS = 1000
_CALLS_IN_BACKTRACE = 20

_current: ContextVar["Machine | None"] = ContextVar("machine", default=None)


class _Finished(BaseException):
    """A run's last continuation has been given its value."""


class Jump(BaseException):
    """Raised to leave a Python function when Scheme code inside it calls an outer continuation."""

    def __init__(self, run: object, step: Callable[[], State]) -> None:
        self.run = run
        self.step = step


class Machine:
    """Within `with Machine(...)`, all Scheme code runs under its budget and its observer.

    A function of Python's may call Scheme again. That is another run of the same machine.
    """

    def __init__(
        self,
        step_limit: int | None = None,
        observer: Observer | None = None,
        depth_limit: int | None = None,
    ) -> None:
        self.step_limit = step_limit
        self.depth_limit = depth_limit  # Of the continuation. Memory limits it in any case.
        self.observer = observer
        self.steps = 0  # How many have been taken.
        self.runs: list[object] = []  # A token for each that is under way, the innermost last.
        self._tokens: list[Token[Machine | None]] = []

    def __enter__(self) -> Self:
        self._tokens.append(_current.set(self))
        return self

    def __exit__(self, *_: object) -> None:
        _current.reset(self._tokens.pop())

    def analyze(self, node: Node) -> Step:
        analyzer = Analyzer(analyze_later) if self.observer else QuickAnalyzer()
        return analyzer.analyze(node)

    def run(self, start: Callable[[Continuation], State]) -> Value:
        """The value that comes back to the continuation that `start` is given."""
        run = object()
        self.runs.append(run)
        parameters = IN_FORCE.get()
        first: State = (lambda _, k: start(k), None, (_finish, None, None, ()))
        try:
            with self, closing(Gauge()) as gauge:
                return self._loop(run, first, gauge)
        finally:
            IN_FORCE.set(parameters)
            self.runs.pop()
            free_waiting()

    def _loop(self, run: object, state: State, gauge: Gauge) -> Value:
        """Take steps until the run has its value. Check the limits between batches of steps."""
        step, register, k = state
        depth = 0
        while True:
            taken = 0
            try:
                # To measure the continuation takes a time in its depth, so we do it seldom.
                steps_to_check = max(_STEPS_BETWEEN_CHECKS, depth // 2)
                turns = range(1, self._allowance(steps_to_check) + 1)
                if observer := self.observer:
                    for taken in turns:  # noqa: B007
                        step = _in_detail(step)
                        observer(step, register, k)
                        step, register, k = step(register, k)
                else:
                    for taken in turns:  # noqa: B007
                        step, register, k = step(register, k)
                depth = gauge.check(k)
                self._check_depth(depth)
                free_waiting()
            except _Finished as finished:
                return finished.args[0]
            except Jump as jump:
                free_later(k, jump)
                if jump.run is not run:
                    del state, step, register, k
                    raise
                step, register, k = jump.step()
            except BaseException as error:
                _locate_by_continuation(error, step, k)
                if not _can_be_handled(error):
                    free_later(k, error)
                    del state, step, register, k  # The traceback must not keep them.
                    raise
                step = _raise_in_scheme
                register = error
            finally:
                self.steps += taken

    def _check_depth(self, depth: int) -> None:
        if self.depth_limit is not None and depth > self.depth_limit:
            raise TooDeep(f"the recursion is more than {self.depth_limit:,} calls deep")

    def _allowance(self, wanted: int) -> int:
        """Return how many of the `wanted` steps may be taken. Raise OutOfSteps if none may."""
        if self.step_limit is None:
            return wanted
        if self.steps >= self.step_limit:
            raise OutOfSteps(f"this was still running after {self.step_limit:,} steps")
        return min(wanted, self.step_limit - self.steps)


class Captured(Link):
    """A continuation as a program holds it, with the parameters that were in force."""

    __slots__ = ("k", "parameters", "run")

    def __init__(self, k: Continuation) -> None:
        self.k = k
        self.parameters = IN_FORCE.get()
        self.run = current_machine().runs[-1]

    def resume(self, value: Value, abandoned: Continuation) -> State:
        if self.run in current_machine().runs[:-1]:
            raise Jump(self.run, lambda: self.resume(value, abandoned))
        free_later(abandoned)
        IN_FORCE.set(self.parameters)
        return jumping, value, self.k


def jumping(value: Value, k: Continuation) -> State:
    """Return a value to k. This step exists to show an observer that k was replaced."""
    return k[0], value, k


def current_machine() -> Machine:
    """Return the machine of the enclosing `with` block or run, or else a new one."""
    return _current.get() or Machine()


def call(procedure: Value, *arguments: Value) -> Value:
    """Call a procedure from Python, with Scheme's values."""
    return current_machine().run(lambda k: apply(procedure, arguments, k))


def evaluate(node: Node) -> Value:
    """The value of a node at the top level."""
    machine = current_machine()
    return machine.run(lambda k: machine.analyze(node)(None, k))


def _finish(value: Value, k: Continuation) -> State:
    raise _Finished(value)


def _in_detail(step: Step) -> Step:
    """Return the version of a step that has no shortcuts, which an observer needs."""
    label = label_of(step)
    if not (label and label.kind == "enter" and isinstance(label.node, Lambda)):
        return step
    function = label.node
    if function.enter_in_detail is None:
        function.enter_in_detail = Analyzer(analyze_later).entry(function)
    detailed: Step = function.enter_in_detail
    return detailed


def _can_be_handled(error: BaseException) -> bool:
    if isinstance(error, OutOfSteps | TooDeep | MemoryError) or not isinstance(error, Exception):
        return False
    return HANDLERS.value() is not NIL and not hasattr(error, "is_uncaught")


def _raise_in_scheme(error: Exception, k: Continuation) -> State:
    """Return the state that passes a Python exception to Scheme's `raise`."""
    condition = Condition(String(str(error), is_constant=True), NIL, error.with_traceback(None))
    return apply(LIBRARY.cell("raise").get(), [condition], k)


def _locate_by_continuation(error: Any, step: Step, k: Continuation) -> None:
    """Give an error a backtrace, and the user's innermost expression if it has no place."""
    nodes = (waiting_node(link) for link in frames_of(k))
    users = (node for node in nodes if node and not node.is_library)
    waiting = list(islice(users, _CALLS_IN_BACKTRACE))
    label = label_of(step)
    if isinstance(error, TooDeep):  # The call that recurs tells more than what was running.
        candidates = [node for node, _ in Counter(waiting).most_common(1)]
    else:
        candidates = [label.node, *waiting] if label else waiting
    for node in candidates:
        locate(error, node)
    if not hasattr(error, "backtrace"):
        error.backtrace = [node.site for node in waiting]
