"""The record of a run, in any language: which calls were made, where, and what each gave."""

from dataclasses import dataclass, field
from typing import Any

from shtml.interpreter.deallocation import Link
from shtml.language.heap import State
from shtml.spans import Span

MAX_NESTING = 25_000
MAX_CALLS = 500_000


@dataclass(frozen=True)
class Function:
    """A function's definition. Two closures of one definition have equal Functions."""

    name: str  # As it is written in its language, and so are the parameters.
    parameters: tuple[str, ...]
    span: Span | None = field(compare=False)  # The whole definition.
    calls_itself: bool
    is_anonymous: bool = False  # Then its name is the language's word, such as lambda.
    _place: tuple[str, int, int] | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        if self.span:  # A span equals only one in the same SourceText, and a file may be reread.
            place = (self.span.source.name, self.span.start, self.span.end)
            object.__setattr__(self, "_place", place)


@dataclass(eq=False, slots=True)
class Call(Link):
    """One call. Its arguments and its result are plain Python values."""

    function: Function
    args: list[Any]
    calls: list["Call"] = field(default_factory=list, repr=False)
    result: Any = None  # For a generator, the list of all that it yielded.
    returned: bool = False
    site: Span | None = None  # The expression that made the call.
    exit: Span | None = None  # The expression whose value it returned, or that raised.
    states: list[State] = field(default_factory=list, repr=False)  # Of a machine, if it has one.


@dataclass
class Recording:
    """The outermost calls of a run, how many calls there were in all, and how it ended."""

    calls: list[Call] = field(default_factory=list)
    count: int = 0
    result: Any = None
    error: BaseException | None = None
    args: list[Any] = field(default_factory=list)  # The very values that the first call holds.


def unfinished(calls: list[Call]) -> list[Call]:
    """The calls that an error cut short, the outermost first."""
    path = []
    while calls and not calls[-1].returned:
        path.append(calls[-1])
        calls = calls[-1].calls
    return path


def too_deep(depth: int) -> RecursionError:
    """The error for a run that was stopped with so many calls under way."""
    return RecursionError(
        f"stopped {depth:,} calls deep. Check that a base case is reached, or try a smaller input"
    )


def too_many_calls() -> RuntimeError:
    """The error for a run that was stopped at MAX_CALLS."""
    return RuntimeError(f"trace stops after {MAX_CALLS:,} calls; try a smaller input")
