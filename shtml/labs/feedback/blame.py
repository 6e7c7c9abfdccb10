"""Finding the call at which an answer goes wrong."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from shtml.labs.form import Task
from shtml.labs.run.models import Model, Result
from shtml.labs.run.program import Program
from shtml.labs.run.values import loose
from shtml.language.code import identifier
from shtml.language.recording import Call

_MAX_JUDGED = 400  # How many calls the model is asked about.


@dataclass
class Blame:
    """A call that is wrong, although none of the calls that it made is known to be."""

    call: Call | None  # None stands for the whole of a task that has a `run` of its own.
    expected: Any
    callers: list[Call] = field(default_factory=list)  # The outermost is first.
    unjudged: list[Call] = field(default_factory=list)  # Its calls, of which the model is silent.


class Referee:
    """It compares an answer's calls with the model's functions of the same name and parameters."""

    def __init__(self, task: Task, model: Model, program: Program) -> None:
        self._task = task
        self._model = model
        self._program = program
        self._judged = 0

    def blame(self, calls: list[Call], expected: Any) -> Blame:
        """Follow wrong calls inward from a task's own, which should have given `expected`."""
        blame = Blame(None, expected)
        if not self._task.run and len(calls) == 1:
            blame.call = calls[0]
            calls = calls[0].calls
        while inner := self._first_wrong(calls, blame):
            blame = inner
            calls = inner.call.calls if inner.call else []
        return blame

    def _first_wrong(self, calls: list[Call], outer: Blame) -> Blame | None:
        """Look through the calls that cannot be judged, and note them in `outer`."""
        waiting = list(reversed(calls))
        while waiting:
            call = waiting.pop()
            right = self._models_result(call)
            if right is None:
                outer.unjudged.append(call)
                waiting += reversed(call.calls)
            elif not right.error and not self._gives(call, right):
                callers = [*outer.callers, *filter(None, [outer.call]), *outer.unjudged]
                return Blame(call, right.value, callers)
        return None

    def has_models_contract(self, wrong: Call, calls: list[Call]) -> bool:
        """Is it the task's own function, or does it agree with the model's on one of these calls?

        A helper may have the name and parameters of the model's, and yet another purpose.
        A task's `run` judges only what comes out in the end. The values on the way there are of
        the student's own design, so the model's are neither required nor to be shown.
        """
        if self._task.run:
            return False
        if identifier(wrong.function.name) == self._task.identifier:
            return True
        for call in every_call(calls):
            right = self._models_result(call) if call.function == wrong.function else None
            if right and not right.error and self._gives(call, right):
                return True
        return False

    def _models_result(self, call: Call) -> Result | None:
        if call.function.is_anonymous or self._judged == _MAX_JUDGED:
            return None
        name = identifier(call.function.name)
        if self._task.run and name == self._task.identifier and not call.args:
            return None  # What the model's gives is the whole answer, and others may be right.
        self._judged += 1
        parameters = tuple(map(identifier, call.function.parameters))
        is_task = name == self._task.identifier and not self._task.run
        return self._model.helper(name, None if is_task else parameters, tuple(call.args))

    def _gives(self, call: Call, right: Result) -> bool:
        if not call.returned:
            return False
        actual = Result(self._program.as_data(call.result))
        return actual.is_like(right, self._program) or loose(actual.value) == loose(right.value)


def every_call(calls: list[Call]) -> Iterator[Call]:
    """These calls and all within them, in the order in which they began."""
    waiting = list(reversed(calls))
    while waiting:
        call = waiting.pop()
        yield call
        waiting += reversed(call.calls)
