"""A value as an expression that gives it, among a program's definitions."""

import inspect
from collections.abc import Iterator
from typing import Any

from shtml.interpreter.bridge import scheme_name, toolkit
from shtml.interpreter.conversion import to_scheme
from shtml.interpreter.environment import LIBRARY, Cell, Environment
from shtml.interpreter.printer import excerpt, written
from shtml.interpreter.procedures import CaseClosure, Closure
from shtml.interpreter.quasiquote import Hole, Template
from shtml.interpreter.values import (
    NIL,
    Char,
    Keyword,
    Pair,
    Record,
    String,
    Symbol,
    Value,
    Values,
    Vector,
    is_number,
    make_list,
    split_list,
)
from shtml.queue import Queue
from shtml.stepper.rewrites import Unsteppable
from shtml.stepper.scheme_code import Code
from shtml.stepper.scheme_terms import Free, Prefixed, Term, names_like

_QUASIQUOTE_MARKS = ("quasiquote", "unquote", "unquote-splicing")


class ValueNotation:
    """Writes Scheme values as terms that give them back at a program's top level.

    A local procedure has no name there, so it is given one by a definition.

    `take_definitions` gives those that the terms so far have needed.
    """

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._global_names = _global_names(environment)
        self._lifted: dict[Value, str] = {}
        self._undefined: list[Value] = []  # Those that have a name, and no definition yet.
        self._open: list[Value] = []  # The values that are being written.

    def take_definitions(self) -> list[Term]:
        definitions = []
        for procedure in self._undefined:  # The list grows as we go.
            name = Free(self._lifted[procedure])
            if isinstance(procedure, Closure):
                function = procedure.function
                code = Code(self, procedure.env, function.site.layout)
                definitions.append(code.function(function, [Free("define")], name))
            else:
                definitions.append([Free("define"), name, self._lambda(procedure)])
        self._undefined = []
        return definitions

    def forget_undefined(self) -> None:
        """Drop the names that await a definition, since their line will not be shown."""
        for procedure in self._undefined:
            del self._lifted[procedure]
        self._undefined = []
        self._open = []

    def variable(self, cell: Cell) -> Term:
        if self._environment.bindings.get(cell.name) is cell:
            return Free(cell.name)
        if cell.environment is LIBRARY or not cell.is_programs:
            return self._library_name(cell.name)
        return self.value(cell.get())  # It is another program's.

    def value(self, value: Value) -> Term:
        if _stands_for_itself(value):
            return written(value)
        if value is NIL or isinstance(value, Symbol | Pair | Vector):
            return self._quoted(value, iter(()))
        if value is None:
            return [Free("if"), "#f", "#f"]
        if isinstance(value, Values):
            return [self._library_name("values"), *map(self.value, value.items)]
        if isinstance(value, Queue):
            return [self._library_name("Queue"), self.value(make_list(map(to_scheme, value)))]
        if isinstance(value, Record) and id(value.type.constructor) in self._global_names:
            fields = self._within(value, map(self.value, value.values))
            return [self.value(value.type.constructor), *fields]
        if isinstance(value, Template):
            return ""  # It is the operator of a quasiquote, which is written as a whole.
        if callable(value):
            return self._procedure(value)
        raise Unsteppable(f"{excerpt(value, 40)} cannot be written as an expression")

    def template(self, template: Template, fillers: list[Term]) -> Term:
        return self._quoted(template.datum, iter(fillers))

    def _quoted(self, value: Value, fillers: Iterator[Term]) -> Term:
        """Return a value as a quotation, '(1 a), or if some part is not data, as `(1 ,f)."""
        unquoted = []
        marks: list[Prefixed] = []  # The symbols that would have a meaning within a quasiquote.

        def datum(part: Value) -> Term:
            if isinstance(part, Pair):
                items, end = split_list(part)
                if isinstance(end, Pair):
                    raise Unsteppable("a list is circular")
                if end is NIL:
                    return self._within(part, map(datum, items))
                *leading, last = self._within(part, map(datum, [*items, end]))
                return [*leading, ".", last]
            if isinstance(part, Vector):
                return Prefixed("#", self._within(part, map(datum, part.items)))
            if isinstance(part, Symbol) and part.name in _QUASIQUOTE_MARKS:
                marks.append(Prefixed("", part.name))
                return marks[-1]
            if part is NIL or isinstance(part, Symbol) or _stands_for_itself(part):
                return written(part)
            unquoted.append(part)
            if isinstance(part, Hole):
                return Prefixed(",@" if part.is_spliced else ",", next(fillers))
            return Prefixed(",", self.value(part))

        term = datum(value)
        if not unquoted:
            return Prefixed("'", term)
        for each in marks:
            each.mark = ",'"
        return Prefixed("`", term)

    def _within(self, holder: Value, parts: Iterator[Term]) -> list[Term]:
        """The terms for the parts of a value, which must not hold that value again."""
        if any(holder is each for each in self._open):
            raise Unsteppable("a value holds itself")
        self._open.append(holder)
        terms = list(parts)
        self._open.pop()
        return terms

    def _procedure(self, procedure: Any) -> Term:
        """Return a procedure's global name, its lambda, or a new name that is defined later."""
        if id(procedure) in self._global_names:
            return Free(self._global_names[id(procedure)])
        closures = _closures(procedure)
        if not closures or closures[0].function.is_library:
            return self._from_library(procedure)
        if not procedure.name:
            [term] = self._within(procedure, map(self._lambda, [procedure]))
            return term
        if procedure not in self._lifted:
            taken = set(self._lifted.values())
            free = (n for n in names_like(procedure.name) if not self._environment.has(n))
            self._lifted[procedure] = next(name for name in free if name not in taken)
            self._undefined.append(procedure)
        return Free(self._lifted[procedure])

    def _lambda(self, procedure: Closure | CaseClosure) -> Term:
        def clause(closure: Closure, opening: list[Term]) -> Term:
            code = Code(self, closure.env, closure.function.site.layout)
            return code.function(closure.function, opening, None)

        if isinstance(procedure, Closure):
            return clause(procedure, [Free("lambda")])
        return [Free("case-lambda"), *(clause(closure, []) for closure in procedure.closures)]

    def _from_library(self, procedure: Any) -> Term:
        """Return a name that means this library procedure here, or raise Unsteppable."""
        for name, cell in self._environment.bindings.items():
            if isinstance(cell, Cell) and cell.value is procedure and name[0] != "$":
                return Free(name)
        name = scheme_name(getattr(procedure, "__name__", ""))
        own = LIBRARY.bindings.get(name)
        if isinstance(own, Cell) and own.value is procedure:
            return self._library_name(name)
        if name in toolkit() and toolkit()[name]() is procedure:
            self._library_name("shtml")  # It raises if the program has its own meaning for that.
            return Free(f"shtml.{name}")
        if inspect.isfunction(procedure) and name[0] != "<" and not self._environment.has(name):
            return Free(name)  # Python passed it in, and knows it by this name.
        raise Unsteppable(f"{excerpt(procedure, 40)} has no name here")

    def _library_name(self, name: str) -> Term:
        """Return the term for a library name. Raise Unsteppable if the program hides it."""
        own = self._environment.bindings.get(name)
        is_changed = isinstance(own, Cell) and (own.is_programs or own.origin != name)
        if is_changed or not self._environment.sees(name):
            raise Unsteppable(f"the library's {name.lstrip('%')} has no name here")
        return Free(name)


def _global_names(environment: Environment) -> dict[int, str]:
    """Map the id of each top-level procedure to its own name, or else its first name."""
    names: dict[int, str] = {}
    for name, value in environment.defined().items():
        is_result = name.startswith("$")  # It will stand for something else at the next prompt.
        is_better = id(value) not in names or getattr(value, "name", None) == name
        if callable(value) and is_better and not is_result:
            names[id(value)] = name
    return names


def _stands_for_itself(value: Value) -> bool:
    return is_number(value) or isinstance(value, bool | String | Char | Keyword)


def _closures(procedure: Any) -> list[Closure]:
    if isinstance(procedure, CaseClosure):
        return procedure.closures
    return [procedure] if isinstance(procedure, Closure) else []
