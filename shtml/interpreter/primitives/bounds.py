"""Checks of the indexes and lengths that procedures on strings and vectors are given."""

from shtml.errors import counted
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.messages import described, wrong_type
from shtml.interpreter.values import Value

MAX_LENGTH = 20_000_000  # One step could otherwise ask for all of the memory.


def _out_of_range(caller: str, what: str, value: int, least: int, most: int) -> SchemeError:
    problem = f"{caller}: the {what} must be from {least} to {most}, not {described(value)}"
    return SchemeError(problem, "range", culprit=value)


def bad_index(caller: str, index: Value, length: int, kind: str) -> SchemeError:
    """The error for what is not an index of a string or a vector of this length."""
    if type(index) is not int:
        return wrong_type(caller, "an exact integer", index)
    if length == 0:
        problem = f"{caller}: the {kind} is empty, so it has no index {described(index)}"
        return SchemeError(problem, "range", culprit=index)
    return _out_of_range(caller, "index", index, 0, length - 1)


def check_length(caller: str, length: int) -> None:
    if not 0 <= length <= MAX_LENGTH:
        raise _out_of_range(caller, "length", length, 0, MAX_LENGTH)


def part(caller: str, length: int, start: int, end: int | None) -> slice:
    """The slice from `start` up to `end`, which by default is the length."""
    if not 0 <= start <= length:
        raise _out_of_range(caller, "start", start, 0, length)
    if end is None:
        return slice(start, length)
    if not start <= end <= length:
        raise _out_of_range(caller, "end", end, start, length)
    return slice(start, end)


def destination(caller: str, length: int, at: int, count: int) -> slice:
    """The slice that `count` items take when they are copied to the index `at`."""
    if not 0 <= at <= length:
        raise _out_of_range(caller, "index", at, 0, length)
    if at + count > length:
        problem = f"{caller}: there is room for {counted(length - at, 'item')}, not {count:,}"
        raise SchemeError(problem, "range", culprit=at)
    return slice(at, at + count)
