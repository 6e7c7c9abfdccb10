"""Redefining the procedures of an answer in Scheme."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from shtml.interpreter.environment import Environment
from shtml.interpreter.machine import Machine
from shtml.interpreter.primitive import PRIMITIVES, Primitive
from shtml.interpreter.printer import excerpt
from shtml.interpreter.program import name_defined_by, read_program, run_form
from shtml.interpreter.values import NIL, Pair, String, Symbol, Value, split_list
from shtml.labs.form import Task
from shtml.labs.run.edits import Definition, Editor
from shtml.labs.run.limits import Outcome, Runner, TooSlow
from shtml.labs.run.program import Arguments
from shtml.labs.run.scheme.calls import invoke
from shtml.labs.run.scheme.limits import attempt
from shtml.labs.run.scheme.outline import SchemeOutline
from shtml.sexp.forms import Form
from shtml.spans import SourceText

_GROWERS = ("append", "string-append", "*")  # In a loop, these can double a value at each step.
_STEPS = 8_000
_DEPTH = 150
_MAX_ITEMS = 500
_MAX_BITS = 100_000  # Of a number or a string.
_LONGEST_SHOWN = 2000


class SchemeEditor(Editor):
    """An editor for Scheme. The top-level `forms` must already have run in `environment`."""

    notation = SchemeOutline.notation

    def __init__(self, forms: list[Form], environment: Environment) -> None:
        self._environment = environment
        latest: dict[str, Form] = {}
        for form in forms:
            if name := name_defined_by(form):
                latest[name] = form
        found = [SchemeOutline(form).definition for form in latest.values()]
        self.definitions = [definition for definition in found if definition.functions]
        for name in _GROWERS:
            if name not in environment.defined():
                environment.define(name, _bounded(PRIMITIVES[name]))

    def define(self, definition: Definition, text: str) -> bool:
        source = SourceText(text, definition.span.source.name)
        try:
            with Machine(_STEPS):
                for form in read_program(source, self._environment):
                    run_form(form, self._environment)
        except Exception:  # The edit makes no sense here.
            return False
        return True

    def provide(self, name: str, function: Callable[..., Any]) -> None:
        self._environment.define(name, Primitive(name, function))

    def show(self, value: Any) -> str:
        if value is None:
            return "no value"
        quote = "'" if value is NIL or isinstance(value, Pair | Symbol) else ""
        return quote + excerpt(value, _LONGEST_SHOWN)

    def is_true(self, value: Any) -> bool:
        return value is not False

    def call(self, task: Task, args: Arguments, runner: Runner, scale: int) -> Outcome:
        job = partial(invoke, task, self._environment, args)
        return attempt(job, runner, steps=scale * _STEPS, depth=scale * _DEPTH)


def _bounded(primitive: Primitive) -> Primitive:
    """Wrap a primitive to raise TooSlow on a huge result, which a count of steps misses."""

    def bounded(*arguments: Value) -> Value:
        result = primitive.function(*arguments)
        if _is_huge(result):
            raise TooSlow("a huge value")
        return result

    return Primitive(primitive.name, bounded)


def _is_huge(value: Value) -> bool:
    if isinstance(value, String):
        return 8 * len(value.text) > _MAX_BITS
    if isinstance(value, int | Fraction):
        return value.numerator.bit_length() + value.denominator.bit_length() > _MAX_BITS
    items, _ = split_list(value)
    return len(items) > _MAX_ITEMS
