"""The form of a lab."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from textwrap import dedent
from typing import Any, NoReturn, TypeAlias

from shtml.errors import ShtmlError, at_least
from shtml.labs.homes import Home
from shtml.language import LANGUAGES
from shtml.language.code import identifier
from shtml.spans import Span
from shtml.tree.grammar import Tree

HEADER = "shtml lab:"
BLANK = re.compile(r"<<(.*?)>>(?!>)", re.DOTALL)

Blank: TypeAlias = tuple[int, int]  # The offsets at which the student's part starts and ends.


class Unwritten(NotImplementedError):
    """A blank in a starter was reached."""


class Wrong(Exception):
    """A task's `run` raises this to fail an answer, with a message for the student."""


def todo() -> NoReturn:
    """Stands where a student has yet to write something."""
    raise Unwritten("this todo is still to be replaced")


@dataclass(frozen=True)
class Mistake:
    """A wrong answer: the model answer with `old` replaced by `new`.

    A student whose code behaves like it, in any language, is told `message`.
    """

    message: str
    old: str
    new: str


@dataclass(frozen=True)
class Task:
    """One function to write. It is right if it agrees with the model answer."""

    name: str
    examples: Sequence[tuple[Any, ...]]  # Tuples of arguments, the simplest first.
    inputs: Any = None  # A Hypothesis strategy for more of them.
    mistakes: Sequence[Mistake] = ()
    recursive: bool = False  # It must recur, directly or through a helper or `map`.
    loops: bool = True  # False bans loops and comprehensions.
    banned: Sequence[Callable[..., Any] | str] = ()  # Functions that it may not call, or names.
    uses: str | Callable[..., Any] = ""  # A function to call, or the name of the student's own.
    run: Callable[..., Any] | None = None  # `run(module, *args)`, in place of a plain call.
    tail: bool = False  # It must recur, and only by tail calls.
    hints: Sequence[str] = ()
    points: float = 1
    why_no_inputs: str = ""  # What to tell the author of a one-file lab, if `inputs` is None.
    mutation: bool = True  # False bans reassigning a variable, and changing data in place.
    inputs_in_words: str = ""  # What to tell the author of a one-file lab about `inputs`.

    @property
    def label(self) -> str:
        """Its key in progress and grades, in any language."""
        return self.name.replace("_", "-")

    @property
    def identifier(self) -> str:
        """What Python calls it."""
        return identifier(self.name)


@dataclass(frozen=True)
class Lab:
    """`python`, `hy` and `scheme` are model answers, of which the first given is the standard.

    The student's part is given by `blanks`, for each suffix. Without that, it is what stands
    between << and >> in the model answers.
    """

    name: str
    title: str
    brief: str
    python: str = ""
    tasks: Sequence[Task] = ()
    hy: str = ""
    hints: Sequence[str] = ()
    picture: Tree | None = None
    scheme: str = ""
    blanks: Mapping[str, Sequence[Blank]] | None = None
    stubs: str = ""  # The starter's code in a one-file lab, whose examples decide what is given.
    left_out: Sequence[str] = ()  # The helpers that `stubs` does not have.
    comments_left_out: Sequence[Span] = ()  # Those with code in them, which it does not have.
    lesson: str = ""  # A sheet to read first.
    home: Home = field(default_factory=Home, compare=False, repr=False)  # Where its models run.

    gives_repairs = True  # Whoever has the model answers may be shown a repaired line.

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w[\w-]*", self.name) or not self.tasks:
            raise ShtmlError("a lab needs a name of letters, digits and hyphens, and a task")
        if not self.suffixes:
            raise ShtmlError("a lab needs a model answer: python=, hy= or scheme=")
        if any(isinstance(hints, str) for hints in [self.hints, *(t.hints for t in self.tasks)]):
            raise ShtmlError("hints is a list of strings")
        if self.blanks is None and re.search(r"(?<!>)>>(?!>)", BLANK.sub("", self.python)):
            try:
                compile(self.solution("py"), self.name, "exec")
            except SyntaxError:
                raise ShtmlError("a >> ends a blank, so write operator.rshift in one") from None
        for task in self.tasks:
            self._check(task)

    def _check(self, task: Task) -> None:
        is_list = not isinstance(task.banned, str) and not callable(task.banned)
        if not is_list or not all(callable(each) or isinstance(each, str) for each in task.banned):
            raise ShtmlError(f"{task.name}: banned is a list of functions, or of their names")
        if not task.examples or not all(isinstance(args, tuple) for args in task.examples):
            raise ShtmlError(f"{task.name}: examples is a list of tuples of arguments")
        at_least(0, "points", task.points)
        if task.inputs is not None:
            task.inputs.validate()
        for mistake in task.mistakes:
            if mistake.old not in self.solution():
                raise ShtmlError(
                    f"a mistake replaces {mistake.old!r}, which is not in the solution"
                )
            if self.python:
                name = f"<the mistake that says {mistake.message!r}>"
                compile(self.with_mistake(mistake), name, "exec")

    @property
    def suffixes(self) -> list[str]:
        """Those of the languages that it can be done in. The first is the standard's."""
        return [suffix for suffix, code in self._models().items() if code.strip()]

    def with_mistake(self, mistake: Mistake) -> str:
        """The standard model answer, with a mistake made."""
        return self.solution().replace(mistake.old, mistake.new)

    def solution(self, suffix: str = "", reference: str = "") -> str:
        """The model answer, for the suffix "py", "hy" or "scm"."""
        suffix = suffix or self.suffixes[0]
        return header(suffix, reference or self.name) + self.code(suffix)

    def filename(self, suffix: str) -> str:
        return answer_name(self.name, suffix)

    def code(self, suffix: str) -> str:
        """A model answer, as a program that runs."""
        if self.blanks is None:
            return BLANK.sub(r"\1", self._as_written(suffix))
        return self._as_written(suffix)

    def blanks_in(self, suffix: str) -> list[Blank]:
        """The student's parts of `code(suffix)`, in order."""
        if self.blanks is not None:
            return list(self.blanks.get(suffix, ()))
        blanks = []
        brackets_passed = 0
        for found in BLANK.finditer(self._as_written(suffix)):
            start = found.start() - brackets_passed
            blanks.append((start, start + len(found[1])))
            brackets_passed += len("<<>>")
        return blanks

    def _as_written(self, suffix: str) -> str:
        if suffix not in self.suffixes:
            raise no_version(self.name, suffix, self.suffixes)
        if self.blanks is not None:
            return self._models()[suffix]
        return dedent(self._models()[suffix]).strip() + "\n"

    def _models(self) -> dict[str, str]:
        return {"py": self.python, "hy": self.hy, "scm": self.scheme}


def task_name(label: str, suffix: str) -> str:
    """A task's label, in the notation of the language with that suffix."""
    return label.replace("-", "_") if suffix == "py" else label


def answer_name(lab: str, suffix: str) -> str:
    """The prefix keeps a queue.py from hiding the standard library's."""
    return f"lab_{lab.replace('-', '_')}.{suffix}"


def header(suffix: str, reference: str) -> str:
    return f"{LANGUAGES[suffix].comment} {HEADER} {reference}\n"


def no_version(name: str, suffix: str, suffixes: list[str]) -> ShtmlError:
    offered = " or ".join(f"--{LANGUAGES[each].name.lower()}" for each in suffixes)
    return ShtmlError(f"the lab {name} has no {LANGUAGES[suffix].name} version; ask for {offered}")
