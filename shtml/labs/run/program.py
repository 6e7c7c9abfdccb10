"""An answer in some language, as the checker sees it.

    Program     its text: the statements that can be read, and the language's values and errors
    Instance    one load of it, whose functions can be called and watched
    Editor      small edits of an instance's definitions

Every value that crosses these is in the lab's form, which is Python's.
"""

import copy
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Mapping
from types import FunctionType
from typing import Any, NamedTuple, TypeAlias

from shtml.labs.form import Task
from shtml.labs.homes import Home
from shtml.labs.run.edits import Editor
from shtml.labs.run.limits import Outcome, Runner
from shtml.language import language_of_file
from shtml.language.code import keep_source
from shtml.language.summary import summary
from shtml.spans import Span
from shtml.stepper.trace import Trace
from shtml.writers.terminal import width

Arguments: TypeAlias = tuple[Any, ...]
Show: TypeAlias = Callable[[Any], str]

CHANGED_IN_PLACE = "The argument was changed in place. Build a new value instead."
LISP_PART = re.compile(r"^(?=[^\s;])", re.MULTILINE)
STANDS_IN_FOR = "stands_in_for"  # The attribute by which a stand-in is known.
UNSEEN = "<frozen model>"  # Code in a file of this name is in no trace and no error message.
_MAX_JOINED = 30


StandInsFor: TypeAlias = Callable[["Instance"], dict[str, Callable[..., Any]]]


class Statement(NamedTuple):
    line: int
    code: Any


class Skipped(NamedTuple):
    """A top-level statement that was left out, as it could not be read or run."""

    line: int
    error: BaseException | None  # None if it would not stop in an earlier try.
    text: str = ""


class Program(ABC):
    """The statements of a file that can be read. `load` may be called again, for a fresh start."""

    print_name: str  # The function that a beginner prints with.
    has_symbols: bool  # Is a name another kind of value than a text?

    def __init__(self, source: str, filename: str, home: Home) -> None:
        self.home = home
        self.source = source
        self.filename = filename
        self.language = language_of_file(filename)
        self.skipped: list[Skipped] = []
        self.printed = ""
        self._stand_ins_for: StandInsFor | None = None
        keep_source(source, filename)
        self.readable_source = source  # With blanks in place of what cannot be read.
        try:
            self.statements = self.parse(source)
        except Exception:
            self.readable_source = self._readable()
            self.statements = self.parse(self.readable_source)

    def edited(self, span: Span, text: str) -> "Program":
        """A copy with other text in place of a span. What this one skips, the copy leaves out."""
        other = copy.copy(self)
        other.source = self.readable_source[: span.start] + text + self.readable_source[span.end :]
        other.readable_source = other.source
        other.skipped = []
        added = text.count("\n") - span.text.count("\n")
        left_out = {each.line + (added if each.line > span.line else 0) for each in self.skipped}
        other.statements = [each for each in other.parse(other.source) if each.line not in left_out]
        return other

    # Loading.

    @abstractmethod
    def parse(self, source: str) -> list[Statement]:
        """The top-level statements of a text, in the order in which to run them."""

    @abstractmethod
    def split(self, source: str) -> list[str]:
        """The text, cut at each line that seems to begin a top-level statement."""

    @abstractmethod
    def names_defined_in(self, text: str) -> list[str]:
        """The identifiers that some code sets out to define, even if it cannot be read."""

    @abstractmethod
    def blank_instance(self) -> "Instance":
        """Return an instance in which no statement has run yet."""

    def load(
        self, runner: Runner, stuck: Container[int] = (), note: Callable[[int], object] = id
    ) -> "Instance":
        """Run each statement. One that fails, or begins on a line that is `stuck`, is left out."""
        instance = self.blank_instance()
        stand_ins = self._stand_ins_for(instance) if self._stand_ins_for else {}
        instance.define_all(stand_ins)
        for statement in list(self.statements):
            if statement.line in stuck:
                self._skip(statement, None)
                continue
            note(statement.line)
            with self.home.entered():
                outcome = instance.execute(statement, runner)
            instance.define_all(stand_ins)  # Before a later statement can keep the student's.
            self.printed += outcome.printed
            if outcome.error:
                self._skip(statement, outcome.error)
        note(0)
        return instance

    def with_stand_ins(self, stand_ins_for: StandInsFor) -> "Program":
        """A copy, in each load of which these functions take the place of the student's."""
        program = copy.copy(self)
        program.statements = list(self.statements)
        program.skipped = list(self.skipped)
        program._stand_ins_for = stand_ins_for
        return program

    def load_whole(self) -> "Instance":
        """Load a model answer. Any error in it is raised."""
        instance = self.load(Runner())
        for skipped in self.skipped:
            raise skipped.error or SyntaxError(skipped.text)
        return instance

    def _skip(self, statement: Statement, error: BaseException | None) -> None:
        self.statements.remove(statement)
        text = "".join(self.source.split("\n")[statement.line - 1 : statement.line])
        self.skipped.append(Skipped(statement.line, error, text))

    def _readable(self) -> str:
        """The source with each top-level part that cannot be read made blank."""
        parts = self.split(self.source)
        kept = ""
        while parts:
            errors: list[Exception] = []
            for count in range(1, min(len(parts), _MAX_JOINED) + 1):  # A string may span parts.
                try:
                    self.parse(kept + "".join(parts[:count]))
                except Exception as error:
                    errors.append(error)
                else:
                    kept += "".join(parts[:count])
                    parts = parts[count:]
                    break
            else:
                self.skipped.append(Skipped(kept.count("\n") + 1, errors[0], parts[0]))
                kept += re.sub(r"[^\n]", " ", parts.pop(0))  # So that all else keeps its place.
        return kept

    # Values.

    @abstractmethod
    def as_data(self, value: Any) -> Any:
        """A value that a recorded call holds, in the lab's form."""

    @abstractmethod
    def code_for(self, value: Any) -> str:
        """Code in this language that gives a value."""

    @abstractmethod
    def agrees(self, actual: Any, expected: Any, exactly: bool = False) -> bool:
        """Is this the expected value? Unless `exactly`, a symbol and a text may be mixed up."""

    @abstractmethod
    def about_kind(self, actual: Any, expected: Any) -> str:
        """Explain a value that has the right items but the wrong type, or return ""."""

    # Errors.

    @abstractmethod
    def line_of(self, error: BaseException | None) -> int:
        """The student's line that raised an error, or 0."""

    @abstractmethod
    def in_plain_words(self, failed: Outcome, show: Show) -> str:
        """What went wrong in a call, or "" if it is nothing that we know."""

    @abstractmethod
    def missing_name(self, error: BaseException) -> str:
        """The identifier that an error says is not defined, or "" for any other error."""

    def names_at(self, error: BaseException) -> list[str]:
        """The names that could have been meant, if an error is about one that is not defined."""
        return []

    def headline(self, error: BaseException) -> str:
        """An error in a line, in this language's words."""
        return self.crash(error)[0]

    def crash(self, error: BaseException) -> list[str]:
        """An error in a line, and then its place. The file's name is left out."""
        what, *where = summary(error, self.language, self.names_at(error)).split("\n  ")
        if where and f"{self.filename}, " in where[0]:
            shorter = where[0].replace(f"{self.filename}, ", "", 1)
            removed = width(where[0]) - width(shorter)
            where = [shorter, *(carets[removed:] for carets in where[1:])]
        return [what, *where]


class Instance(ABC):
    """A program that has been loaded. Its calls may change it."""

    program: Program

    @abstractmethod
    def execute(self, statement: Statement, runner: Runner) -> Outcome:
        """Run a top-level statement, within the limits."""

    @abstractmethod
    def function(self, name: str) -> Any:
        """What an identifier means here, whoever defined it. None if it means nothing."""

    @abstractmethod
    def defines(self, name: str) -> bool:
        """Has the student defined this? The library's function of that name is no answer."""

    @abstractmethod
    def parameters(self, name: str) -> tuple[str, ...] | None:
        """Return the parameter names of a function written in this file, or else None."""

    def call(self, task: Task, args: Arguments, runner: Runner, watched: bool = False) -> Outcome:
        """Try a task on a copy of these arguments, within the limits."""
        with self.program.home.entered():
            return self._call(task, args, runner, watched)

    def trace(self, task: Task, args: Arguments, runner: Runner) -> Trace | None:
        """The calls of this file's functions that a try makes. None if they would not end."""
        with self.program.home.entered():
            return self._trace(task, args, runner)

    @abstractmethod
    def _call(self, task: Task, args: Arguments, runner: Runner, watched: bool) -> Outcome:
        """Do the work of `call`. The program's home has already been entered."""

    @abstractmethod
    def _trace(self, task: Task, args: Arguments, runner: Runner) -> Trace | None:
        """Do the work of `trace`. The program's home has already been entered."""

    @abstractmethod
    def expansion(self, text: str, runner: Runner) -> str:
        """The code that a macro gives for the use at the start of this text, or "" if none."""

    @abstractmethod
    def lab_function(self, name: str) -> Callable[..., Any] | None:
        """The program's function of this name, to be called with the lab's values."""

    @abstractmethod
    def define_all(self, functions: Mapping[str, Callable[..., Any]]) -> None:
        """Give these identifiers to functions that take and give the lab's values."""

    @abstractmethod
    def editor(self) -> Editor:
        """Return an editor that redefines this instance's functions."""


def stands_in_for(function: Any) -> str:
    """The identifier of the task for which this is a stand-in, or "" if it is none."""
    if not isinstance(function, FunctionType):
        return ""
    return str(getattr(function, STANDS_IN_FOR, ""))
