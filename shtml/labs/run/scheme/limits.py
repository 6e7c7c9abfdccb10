"""The limits of a Scheme answer. They count steps, so a busy machine changes no verdict."""

from collections.abc import Callable
from typing import Any

from shtml.errors import TreeError
from shtml.interpreter.errors import OutOfSteps, SchemeError, TooDeep
from shtml.interpreter.machine import Machine, Observer
from shtml.labs.run.limits import Outcome, Runner, TooSlow

STEPS_PER_CALL = 3_000_000
MAX_DEPTH = 10_000  # How many expressions may be waiting for a value.
# One step can take any time, as when it multiplies huge numbers. So processor time is limited too.
_LAST_RESORT_SECONDS = 30

# A lab's known mistakes may be written in Python. This is what each kind of error is there.
_IN_PYTHON = {
    "unbound": "NameError",
    "not a procedure": "TypeError",
    "arity": "TypeError",
    "wrong type": "TypeError",
    "range": "IndexError",
    "arithmetic": "ZeroDivisionError",
}


def attempt(
    job: Callable[[], Any],
    runner: Runner,
    observer: Observer | None = None,
    steps: int = STEPS_PER_CALL,
    depth: int = MAX_DEPTH,
    seconds: float = _LAST_RESORT_SECONDS,
) -> Outcome:
    """Do a job that runs Scheme code. An error is kept, not raised."""
    if runner.steps:
        steps = min(steps, runner.steps)

    def limited() -> Any:
        try:
            with Machine(steps, observer, depth):
                return job()
        except OutOfSteps as error:
            stopped = TooSlow(f"{steps:,} steps")
            stopped.span = getattr(error, "span", None)  # type: ignore[attr-defined]
            raise stopped from None

    outcome = runner.attempt(limited, seconds)
    if outcome.error:
        outcome.error_kind = _kind_of(outcome.error)
    return outcome


def took_apart(error: BaseException | None) -> bool:
    """Return whether an error came from using something as a pair or list that is not one."""
    if not isinstance(error, SchemeError) or error.kind != "wrong type":
        return False
    return "expected a pair" in str(error) or "expected a list" in str(error)


def _kind_of(error: BaseException) -> str:
    """Return the name of the Python exception that corresponds to an error."""
    if isinstance(error, TooSlow):
        return TooSlow.__name__
    if isinstance(error, TooDeep):
        return RecursionError.__name__
    if took_apart(error):
        return TreeError.__name__
    if isinstance(error, SchemeError) and error.kind in _IN_PYTHON:
        return _IN_PYTHON[error.kind]
    return type(error).__name__
