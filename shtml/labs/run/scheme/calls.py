"""Running a task in a Scheme environment."""

import copy
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

from shtml.interpreter.environment import Environment
from shtml.interpreter.values import Value
from shtml.labs.form import Task, Wrong
from shtml.labs.run.program import Arguments
from shtml.labs.run.scheme.values import Callback, from_lab, to_lab
from shtml.language import SCHEME
from shtml.language.code import identifier

Note: TypeAlias = Callable[[Value], object]


class Undefined(Wrong, AttributeError):
    """A task's `run` asked for a name that the answer does not define."""


class Definitions:
    """What a task's `run` is given for a module: each definition is an attribute."""

    def __init__(self, environment: Environment, note: Note) -> None:
        self.__environment = environment
        self.__note = note

    def __getattr__(self, name: str) -> Any:
        value = defined_value(self.__environment, name)
        if value is None:
            raise Undefined(f"There is no function called {SCHEME.show_name(name)}.")
        if not callable(value):
            return to_lab(value)
        self.__note(value)
        return Callback(value)

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_Definitions__"):
            super().__setattr__(name, value)
        else:
            self.__environment.define(SCHEME.show_name(name), from_lab(value))


def environment_of(definitions: Definitions) -> Environment:
    """Return the environment behind `definitions`.

    This is a function because any attribute could clash with a name that the answer defines.
    """
    environment: Environment = vars(definitions)["_Definitions__environment"]
    return environment


def defined_value(environment: Environment, name: str) -> Value:
    """What the program has defined under the name that this identifier stands for, or None."""
    defined = environment.defined()
    for written in (SCHEME.show_name(name), name):
        if written in defined:
            return defined[written]
    for written, value in defined.items():
        if "_" in written and identifier(written) == name:
            return value
    return None


def invoke(task: Task, environment: Environment, args: Arguments, note: Note = id) -> Any:
    """Run a task on a copy of `args`, and return the result in the lab's form.

    `note` is told each procedure that the lab calls. A definition may give the library's own.
    """
    if not task.run:
        procedure = defined_value(environment, task.identifier)
        note(procedure)
        return Callback(procedure)(*args)
    value = task.run(Definitions(environment, note), *copy.deepcopy(args))
    return list(value) if isinstance(value, Iterator) else value
