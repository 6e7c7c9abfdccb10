"""A run as a row of moments, to be played forward and back."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from shtml.language.heap import State
from shtml.language.recording import Call, unfinished
from shtml.spans import Span
from shtml.stepper.trace import Trace

MAX_MOMENTS = 1000
_MOMENTS_OF_RUNAWAY = 30


class Moment(NamedTuple):
    """One point in a run: a call begins, changes something, or ends."""

    call: Call | None = None  # The innermost that is under way.
    place: Span | None = None  # The expression to point at.
    begun: tuple[Call, ...] = ()
    ended: tuple[Call, ...] = ()
    state: State | None = None  # The frames and pairs, if they were recorded.


def calls_and_returns(trace: Trace) -> list[Moment]:
    """A moment for each call, change and return, up to any error, and at most MAX_MOMENTS."""
    is_runaway = isinstance(trace.error, RecursionError)
    return [*islice(_moments(trace), _MOMENTS_OF_RUNAWAY if is_runaway else MAX_MOMENTS)]


def _moments(trace: Trace) -> Iterator[Moment]:
    failing = unfinished(trace.calls)[-1:] if trace.error else []
    waiting: list[Call | Moment] = [*reversed(trace.calls)]
    while waiting:
        next_one = waiting.pop()
        if isinstance(next_one, Call):
            waiting += reversed(_course(next_one))
            continue
        yield next_one
        if any(call in failing for call in next_one.ended):
            return


def _course(call: Call) -> list[Call | Moment]:
    """A call's beginning, the calls and changes that it makes, and its end."""
    states = {state.event: state for state in call.states}
    place = call.site or heading_of(call)
    course: list[Call | Moment] = [Moment(call, place, begun=(call,), state=states.get("call"))]
    calls_done = 0
    for state in call.states:
        if state.event == "change":
            course += call.calls[calls_done : state.calls_before]
            course.append(Moment(call, state.place, state=state))
            calls_done = state.calls_before
    course += call.calls[calls_done:]
    return [*course, Moment(call, call.exit, ended=(call,), state=states.get("return"))]


def heading_of(call: Call) -> Span | None:
    """Return the span of the first line of the function that was called.

    It is shown as the place of a call that comes from outside the user's code.
    """
    whole = call.function.span
    if whole is None:
        return None
    first_line = whole.text.partition("\n")[0]
    return whole._replace(end=whole.start + len(first_line))
