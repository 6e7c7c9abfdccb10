"""An answer's definitions as text to edit, in any language."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from shtml.labs.form import Task
from shtml.labs.run.limits import Outcome, Runner
from shtml.spans import Span

# How far-fetched an edit is, as a guess at what the student meant.
CERTAIN = 0.0  # The code makes no sense as it is.
LIKELY = 1.0
PLAUSIBLE = 2.0
UNLIKELY = 3.0
MISSING_CASE = 2.75  # Any mistake in a case that is there is likelier.

BASE_CASES = ("the empty list", "a text", "0")

Kind = Literal["name", "number", "string", "boolean", "quotation", "call", "operation", "other"]


class Edit(NamedTuple):
    """A possible repair: put `text` in place of `span`. A lower `rank` is more likely.

    `slip` explains the mistake. It is empty if the values show the mistake well enough.
    """

    rank: float
    span: Span
    text: str
    slip: str = ""
    is_expression: bool = True  # Have both the old text and the new a value?
    fault: Span | None = None  # What to underline, if that is not all of `span`.
    moved_test: Span | None = None  # The test of a clause that the edit puts earlier.


@dataclass(eq=False)
class Expression:
    """Some code that is evaluated. A call or an operation has an operator and operands."""

    span: Span
    kind: Kind
    variables: tuple[str, ...]  # Those that are in scope, as they are written.
    parameters: tuple[str, ...]  # Those of the function that it is in.
    operator: Span | None = None
    operands: list[Span] = field(default_factory=list)
    is_test: bool = False
    is_result: bool = False  # Its value is what its function returns.
    is_operand: bool = False  # It stands beside an infix operator.
    is_iterated: bool = False  # A loop goes through its items.
    parent: "Expression | None" = None

    @property
    def text(self) -> str:
        return self.span.text

    @property
    def operator_name(self) -> str:
        return self.operator.text.strip() if self.operator else ""


@dataclass(eq=False)
class Definition:
    """A top-level statement that defines functions."""

    span: Span
    functions: dict[str, int] = field(default_factory=dict)  # Each one's number of parameters.
    expressions: list[Expression] = field(default_factory=list)
    edits: list[Edit] = field(default_factory=list)  # Those that only its own language has.


class Notation(NamedTuple):
    """How a language writes what edits are made of. Each {} stands for an expression."""

    constants: tuple[str, ...]  # What a base case usually gives.
    parts: tuple[str, ...]  # The rest of a list, its first item, and the like.
    conversions: tuple[str, ...]
    steps: tuple[str, ...]  # One more, and one less.
    joins: tuple[str, ...]  # The ways to combine two results.
    negation: str
    conjunction: str
    base_tests: tuple[str, ...]  # One for each of the BASE_CASES.
    alike: tuple[str, ...]  # Groups of operators that get mixed up, with spaces between them.


class Editor(ABC):
    """Redefines the functions of one instance, to try repairs. The instance is spoiled by it."""

    definitions: list[Definition]
    notation: Notation

    @abstractmethod
    def define(self, definition: Definition, text: str) -> bool:
        """Run this text in place of a definition. Return False if it cannot be run."""

    @abstractmethod
    def provide(self, name: str, function: Callable[..., Any]) -> None:
        """Let edited code call a function, which takes and gives the language's own values."""

    @abstractmethod
    def show(self, value: Any) -> str:
        """Return one of the language's own values as a student would write it."""

    @abstractmethod
    def is_true(self, value: Any) -> bool:
        """Does a test with this value succeed?"""

    @abstractmethod
    def call(self, task: Task, args: tuple[Any, ...], runner: Runner, scale: int) -> Outcome:
        """Try a task within `scale` times a small number of steps. Many edits loop for ever."""


def replaced(whole: Span, *changes: tuple[Span, str]) -> str:
    """The text of a span, with other text in place of some of its parts."""
    text = whole.text
    for part, new in sorted(changes, key=lambda change: change[0].start, reverse=True):
        text = text[: part.start - whole.start] + new + text[part.end - whole.start :]
    return text


def swapped(whole: Span, one: Span, other: Span) -> str:
    """The text of a span, with two of its parts exchanged."""
    return replaced(whole, (one, other.text), (other, one.text))


def between(first: Span, last: Span) -> Span:
    """The span from the start of one to the end of another."""
    return Span(first.source, first.start, last.end)
