"""An answer in Scheme that has been loaded into an environment."""

from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

import shtml
from shtml.interpreter.data import value_of
from shtml.interpreter.environment import Cell
from shtml.interpreter.errors import Stop
from shtml.interpreter.macros import keyword_of
from shtml.interpreter.printer import written
from shtml.interpreter.program import name_defined_by, run_form
from shtml.interpreter.scopes import Macro
from shtml.labs.form import Task, todo
from shtml.labs.run.edits import Editor
from shtml.labs.run.limits import Outcome, Runner, TooSlow
from shtml.labs.run.program import Arguments, Instance, Program, Statement
from shtml.labs.run.scheme.calls import defined_value, invoke
from shtml.labs.run.scheme.editor import SchemeEditor
from shtml.labs.run.scheme.limits import attempt
from shtml.labs.run.scheme.values import Callback, from_lab
from shtml.labs.run.scheme.watcher import Watcher, lambda_of
from shtml.language import SCHEME
from shtml.language.code import identifier
from shtml.language.scheme.recorder import Recorder
from shtml.language.scheme.top_level import TopLevel
from shtml.sexp.forms import Form, List, Name
from shtml.sexp.reader import read_form
from shtml.spans import SourceText
from shtml.stepper.trace import Trace, told_apart

_MARKS = {"quote": "'", "quasiquote": "`", "unquote": ",", "unquote-splicing": ",@"}


@lru_cache(maxsize=64)
def fetch(url: str) -> Any:
    """A page with its links made absolute, or an empty one if there is none.

    Every answer in Scheme may call this, unless it defines its own.
    """
    try:
        return shtml.absolutize(shtml.load(url))
    except shtml.FetchError:
        return ("html",)


def _as_typed(form: Form) -> str:
    """Code with its quotes and unquotes as marks."""
    match form:
        case List([Name(name), quoted]) if name in _MARKS:
            return _MARKS[name] + _as_typed(quoted)
        case List(items) if form.tail is None:
            return f"({' '.join(map(_as_typed, items))})"
    return written(value_of(form))


class SchemeInstance(Instance):
    def __init__(self, program: Program) -> None:
        self.program = program
        self._top_level = TopLevel({})
        self._environment = self._top_level.environment
        self._environment.define("todo", todo)
        self._environment.define("fetch", fetch)
        for statement in program.statements:
            if name := name_defined_by(statement.code):
                self._environment.declare(name)

    def execute(self, statement: Statement, runner: Runner) -> Outcome:
        job = partial(run_form, statement.code, self._environment)
        return attempt(partial(self._with_advice, job), runner)

    def _with_advice(self, job: Callable[[], Any]) -> Any:
        with self._top_level.advising(warned=set()):
            return job()

    def function(self, name: str) -> Any:
        own = defined_value(self._environment, name)
        written = SCHEME.show_name(name)
        if own is not None or not self._environment.has(written):
            return own
        binding = self._environment.binding(written)
        if isinstance(binding, Cell) and not binding.is_programs:
            return binding.get()
        return None

    def defines(self, name: str) -> bool:
        value = defined_value(self._environment, name)
        if value is None:
            return False
        is_namesake = getattr(value, "__name__", "") in (name, SCHEME.show_name(name))
        return self.parameters(name) is not None or not is_namesake

    def parameters(self, name: str) -> tuple[str, ...] | None:
        function = lambda_of(defined_value(self._environment, name))
        if function is None or function.site.span.source.name != self.program.filename:
            return None
        return tuple(identifier(variable.name) for variable in function.parameters)

    def _call(self, task: Task, args: Arguments, runner: Runner, watched: bool) -> Outcome:
        if not watched:
            return attempt(partial(invoke, task, self._environment, args), runner)
        watcher = Watcher(self.program.filename)
        job = partial(invoke, task, self._environment, args, watcher.borrow)
        outcome = attempt(partial(self._with_advice, job), runner, watcher.observe)
        outcome.conduct = watcher.conduct
        return outcome

    def _trace(self, task: Task, args: Arguments, runner: Runner) -> Trace | None:
        recorder = Recorder()
        job = partial(invoke, task, self._environment, told_apart(args))
        outcome = attempt(job, runner, recorder.observe)
        if isinstance(outcome.error, TooSlow):
            return None
        recording = recorder.recording
        recording.error = outcome.error.reason if isinstance(outcome.error, Stop) else outcome.error
        if recording.error and recorder.open:
            recorder.open[-1].call.exit = getattr(recording.error, "span", None)
        recording.result = outcome.value
        if recording.calls and not task.run:
            recording.args = recording.calls[0].args
        function = task.run or self.function(task.identifier)
        if not callable(function):
            return None
        found = Trace(function, recording)
        found.language = SCHEME
        return found

    def expansion(self, text: str, runner: Runner) -> str:
        return attempt(partial(self._expanded_once, text), runner).value or ""

    def _expanded_once(self, text: str) -> str:
        use, _ = read_form(SourceText(text), 0)
        if not isinstance(use, List):
            return ""
        scope = self._environment.scope
        macro = keyword_of(use, scope)
        if not isinstance(macro, Macro):
            return ""
        return _as_typed(macro.transform(use, scope))

    def lab_function(self, name: str) -> Callable[..., Any] | None:
        value = defined_value(self._environment, name)
        return Callback(value) if callable(value) else None

    def define_all(self, functions: Mapping[str, Callable[..., Any]]) -> None:
        for name, function in functions.items():
            procedure = from_lab(function)
            self._environment.define(SCHEME.show_name(name), procedure)
            if name in self._environment.bindings:  # The student writes it as Python does.
                self._environment.define(name, procedure)

    def editor(self) -> Editor:
        forms = [statement.code for statement in self.program.statements]
        return SchemeEditor(forms, self._environment)
