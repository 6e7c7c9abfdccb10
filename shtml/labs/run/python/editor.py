"""Redefining the functions of an answer in Python or Hy."""

import sys
from collections.abc import Callable
from functools import partial
from types import FrameType, ModuleType
from typing import Any

from shtml.labs.form import Task
from shtml.labs.run.edits import Definition, Editor
from shtml.labs.run.limits import Outcome, Runner, TooSlow
from shtml.labs.run.program import Arguments, Program
from shtml.labs.run.python.calls import invoke, run_statement
from shtml.labs.run.python.hy_outline import HyOutline, read_hy
from shtml.labs.run.python.outline import NOTATION, PythonOutline
from shtml.spans import SourceText

_MAX_LINES = 4_000
_LINES_PER_CALL = 25  # What a call counts as, so that a runaway recursion is stopped early.
_MAX_ITEMS = 2_000  # A value that doubles at each step gets huge within few lines.


class PythonEditor(Editor):
    def __init__(self, program: Program, module: ModuleType) -> None:
        self._program = program
        self._module = module
        if program.language.has_blocks:
            source = SourceText(program.source, program.filename)
            found = [PythonOutline(each.code, source).definition for each in program.statements]
            self.notation = NOTATION
        else:
            forms = read_hy(SourceText(program.readable_source, program.filename))
            found = [HyOutline(form).definition for form in forms]
            self.notation = HyOutline.notation
        self.definitions = [definition for definition in found if definition.functions]

    def define(self, definition: Definition, text: str) -> bool:
        try:
            for statement in self._program.parse(text):
                run_statement(statement.code, self._module, self._program.filename)
        except Exception:  # The edit makes no sense here.
            return False
        return True

    def provide(self, name: str, function: Callable[..., Any]) -> None:
        setattr(self._module, name, function)

    def show(self, value: Any) -> str:
        return self._program.language.code_for(value)

    def is_true(self, value: Any) -> bool:
        return bool(value)

    def call(self, task: Task, args: Arguments, runner: Runner, scale: int) -> Outcome:
        job = partial(invoke, task, self._module, args)
        with self._program.home.entered():
            return runner.attempt(partial(_within_lines, job, self._program.filename, scale))


def _within_lines(job: Callable[[], Any], filename: str, scale: int) -> Any:
    """Do a job, but raise TooSlow once it has run too many lines of this file."""
    left = scale * _MAX_LINES

    def count(frame: FrameType, event: str, value: Any) -> Any:
        nonlocal left
        if frame.f_code.co_filename != filename:
            return None
        left -= _LINES_PER_CALL if event == "call" else 1
        values = [value, *frame.f_locals.values()]
        if left < 0 or any(_is_huge(each, scale * _MAX_ITEMS) for each in values):
            raise TooSlow(f"{scale * _MAX_LINES:,} lines")
        return count

    earlier = sys.gettrace()
    sys.settrace(count)
    try:
        return job()
    finally:
        sys.settrace(earlier)


def _is_huge(value: Any, limit: int) -> bool:
    if isinstance(value, int):
        return value.bit_length() > limit
    return isinstance(value, list | tuple | str) and len(value) > limit
