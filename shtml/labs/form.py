"""The form of a lab."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from textwrap import dedent, wrap
from typing import Any, NoReturn

from shtml.errors import ShtmlError
from shtml.language import HY, LANGUAGES
from shtml.pictures.draw import draw
from shtml.tree.grammar import Tree
from shtml.writers.sexp import to_sexp

HEADER = "shtml lab:"
_BLANK = re.compile(r"<<(.*?)>>(?!>)", re.DOTALL)
_NAME = re.compile(r"(?<![\w/.=-])[a-z]+(?:_[a-z]+)+(?![\w/]|\.\w)")  # Not in a path or URL.
_IMPORTS = {"py": "from shtml.labs import todo", "hy": "(import shtml.labs [todo])"}
_LEGENDS = {
    "py": 'The checker writes tuples as Lisp does: (p "a" (br)) is ("p", "a", ("br",)).',
    "hy": "#(1 2) is a tuple, and #() the empty one. Compare with null? and eq?, not with =.",
}


class Unwritten(NotImplementedError):
    """A blank in a starter was reached."""


class Wrong(Exception):
    """A task's `run` raises this to fail an answer, with a message for the student."""


def todo() -> NoReturn:
    """Stands where a student has yet to write something."""
    raise Unwritten("this todo is still to be replaced")


@dataclass(frozen=True)
class Mistake:
    """A wrong answer: the Python solution with `old` replaced by `new`.

    A student whose code behaves like it, in either language, is told `message`.
    """

    message: str
    old: str
    new: str


@dataclass(frozen=True)
class Task:
    """One function to write. It is right if it agrees with the Python solution."""

    name: str
    examples: Sequence[tuple[Any, ...]]  # Tuples of arguments, the simplest first.
    inputs: Any = None  # A Hypothesis strategy for more of them.
    mistakes: Sequence[Mistake] = ()
    recursive: bool = False  # It must recur, directly or through a helper or `map`.
    loops: bool = True  # False bans loops and comprehensions.
    banned: Sequence[Callable[..., Any]] = ()  # Functions that it may not call.
    uses: str | Callable[..., Any] = ""  # A function to call, or the name of the student's own.
    run: Callable[..., Any] | None = None  # `run(module, *args)`, in place of a plain call.

    @property
    def label(self) -> str:
        """What the checker calls it, in either language."""
        return self.name.replace("_", "-")


@dataclass(frozen=True)
class Lab:
    """`python` and `hy` are model answers. What stands between << and >> is the student's part."""

    name: str
    title: str
    brief: str
    python: str
    tasks: Sequence[Task]
    hy: str = ""
    hints: Sequence[str] = ()
    picture: Tree | None = None

    def __post_init__(self) -> None:
        if not re.fullmatch(r"\w[\w-]*", self.name) or not self.tasks:
            raise ShtmlError("a lab needs a name of letters, digits and hyphens, and a task")
        if isinstance(self.hints, str):
            raise ShtmlError("hints is a list of strings")
        for task in self.tasks:
            if not all(map(callable, task.banned)):
                raise ShtmlError(f"{task.name}: banned takes functions, not their names")
            if not task.examples or not all(isinstance(args, tuple) for args in task.examples):
                raise ShtmlError(f"{task.name}: examples is a list of tuples of arguments")
            if task.inputs is not None:
                task.inputs.validate()
            for mistake in task.mistakes:
                if mistake.old not in self.solution("py"):
                    raise ShtmlError(
                        f"a mistake replaces {mistake.old!r}, which is not in the solution"
                    )
                compile(
                    self.with_mistake(mistake),
                    f"<the mistake that says {mistake.message!r}>",
                    "exec",
                )

    def with_mistake(self, mistake: Mistake) -> str:
        """The Python solution, with a mistake made."""
        return self.solution("py").replace(mistake.old, mistake.new)

    def solution(self, suffix: str, reference: str = "") -> str:
        """The model answer, for the suffix "py" or "hy"."""
        return self._header(suffix, reference or self.name) + _BLANK.sub(r"\1", self._code(suffix))

    def starter(self, suffix: str, reference: str) -> str:
        """The student's file. `reference` is how `check` will find this lab again."""
        language = LANGUAGES[suffix]
        paragraphs = [" ".join(part.split()) for part in dedent(self.brief).strip().split("\n\n")]
        # A brief names functions as Python does.
        paragraphs = [_NAME.sub(lambda n: language.show_name(n[0]), part) for part in paragraphs]
        parts = [self.title, *("\n".join(wrap(part, 86)) for part in paragraphs)]
        if self.picture is not None:
            written = to_sexp(self.picture) if language is HY else repr(self.picture)
            parts += [written, draw(self.picture).render(84)]
        parts.append(_LEGENDS[suffix])
        parts.append(f"Replace each todo, then run:  shtml lab check {self.filename(suffix)}")
        lines = "\n\n".join(parts).split("\n")
        comment = "".join(f"{language.comment} {line}".rstrip() + "\n" for line in ["", *lines])
        code = _BLANK.sub(language.call("todo"), self._code(suffix))
        return f"{self._header(suffix, reference)}{comment}\n{_IMPORTS[suffix]}\n{code}"

    def filename(self, suffix: str) -> str:
        """The prefix keeps a queue.py from hiding the standard library's."""
        return f"lab_{self.name.replace('-', '_')}.{suffix}"

    def _header(self, suffix: str, reference: str) -> str:
        return f"{LANGUAGES[suffix].comment} {HEADER} {reference}\n"

    def _code(self, suffix: str) -> str:
        if code := dedent(self.hy if suffix == "hy" else self.python).strip():
            return f"{code}\n"
        raise ShtmlError(f"the lab {self.name} has no Hy version; ask for --python")
