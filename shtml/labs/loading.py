"""From an answer's text to a module, keeping all of it that works."""

import ast
import re
import sys
import warnings
from collections.abc import Callable, Container
from functools import lru_cache
from types import ModuleType
from typing import Any, NamedTuple

import shtml
from shtml.labs.form import todo
from shtml.labs.running import Runner
from shtml.language import PYTHON, language_of_file
from shtml.language.code import keep_source

_PYTHON_PART = re.compile(r"^(?!(?:else|elif|except|finally)\b)(?=[^\s#)\]}])", re.MULTILINE)
_LISP_PART = re.compile(r"^(?=[^\s;])", re.MULTILINE)
_MAX_JOINED = 30


class Skipped(NamedTuple):
    line: int
    error: BaseException | None  # None if it would not stop in an earlier try.
    text: str = ""


class Program:
    """The statements of a file that can be read. `load` may be called again, for a fresh module."""

    def __init__(self, source: str, filename: str) -> None:
        self.source, self.filename = source, filename
        self.language, self.skipped = language_of_file(filename), list[Skipped]()
        self.printed, self.source_read = "", source
        keep_source(source, filename)
        try:
            self.statements = self._parsed(source)
        except Exception:
            self.source_read = self._readable()
            self.statements = self._parsed(self.source_read)

    def blank_module(self) -> ModuleType:
        module = sys.modules["answer"] = ModuleType("answer")
        module.__file__ = self.filename
        if self.language.has_own_names:
            vars(module).update(self.language.vocabulary(module), todo=todo, fetch=_fetch)
        return module

    def load(
        self, runner: Runner, stuck: Container[int] = (), note: Callable[[int], object] = id
    ) -> ModuleType:
        """Run each statement. One that fails, or begins on a line that is `stuck`, is left out."""
        module = self.blank_module()
        for statement in list(self.statements):
            line, error = statement.lineno, None
            if line not in stuck:
                note(line)
                outcome = runner.attempt(lambda s=statement: self.run(s, module))  # type: ignore[misc]
                error, self.printed = outcome.error, self.printed + outcome.printed
            if error or line in stuck:
                self.statements.remove(statement)
                self.skipped.append(
                    Skipped(line, error, "".join(self.source.split("\n")[line - 1 : line]))
                )
        note(0)
        return module

    def as_written(self) -> list[ast.stmt]:
        """The statements without what a compiler adds, such as Scheme's trampolines."""
        return self.language.parse_for_steps(
            self.source_read, self.filename, self.blank_module()
        ).body

    def run(self, statement: Any, module: ModuleType) -> None:
        with warnings.catch_warnings(action="ignore"):  # Or they would count as printing.
            code = compile(ast.Module([statement], []), self.filename, "exec")
        exec(code, vars(module))

    def _parsed(self, source: str) -> list[ast.stmt]:
        with warnings.catch_warnings(action="ignore"):
            tree = self.language.parse(source, self.filename, self.blank_module())
            compile(tree, self.filename, "exec")
        return tree.body

    def _readable(self) -> str:
        """The source with each top-level part that cannot be read made blank."""
        parts, kept = (
            (_PYTHON_PART if self.language is PYTHON else _LISP_PART).split(self.source),
            "",
        )
        while parts:
            errors: list[Exception] = []
            for count in range(1, min(len(parts), _MAX_JOINED) + 1):  # A string may span parts.
                try:
                    self._parsed(kept + "".join(parts[:count]))
                except Exception as error:
                    errors.append(error)
                else:
                    kept, parts = kept + "".join(parts[:count]), parts[count:]
                    break
            else:
                self.skipped.append(Skipped(kept.count("\n") + 1, errors[0], parts[0]))
                kept += "\n" * parts.pop(0).count("\n")
        return kept


def execute(source: str, filename: str) -> ModuleType:
    """The module that a model answer makes. Any error in it is raised."""
    program = Program(source, filename)
    for skipped in program.skipped:
        raise skipped.error or SyntaxError(skipped.text)
    module = program.blank_module()
    for statement in program.statements:
        program.run(statement, module)
    return module


@lru_cache(maxsize=64)
def _fetch(url: str) -> Any:
    """For Scheme, which cannot catch an error: a page with absolute links, or else an empty one."""
    try:
        return shtml.absolutize(shtml.load(url))
    except shtml.FetchError:
        return ("html",)
