"""The model's functions, called by an answer in place of its own wrong ones."""

import re
from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from shtml.labs.form import Task
from shtml.labs.run.models import Model, Unavailable
from shtml.labs.run.program import STANDS_IN_FOR, Instance, Program
from shtml.tree.lists import as_item

_COMPARED = 20  # How many cases tell whether two tasks have the same answer.
_FEWEST_COMPARED = 3
_MACRO_DEFINITION = re.compile(r"\((defmacro|define-macro|define-syntax|define-syntax-rule)\s")


class StandIns:
    """The model's functions for the `others`, to use while `task` is tried. It notes their use.

    Where the model's code calls the function that is on trial, it calls the student's. So a
    stand-in never gives the student their own answer.
    """

    def __init__(self, task: Task, others: Collection[Task], model: Model) -> None:
        self._task = task
        self._model = model
        self._others = others
        self._refused = [other.name for other in others if _is_same_function(task, other, model)]
        self.called: list[Task] = []
        self.is_in_doubt = False  # May one have given other than the student's right one would?
        self.swaps_lists = False  # Does each give a tuple for a list, and a list for a tuple?

    def functions_for(self, answer: Instance) -> dict[str, Callable[..., Any]]:
        """The function to put under each name in a fresh load of the answer."""
        model = self._model.serving(answer, self._task)
        found = {}
        for other in self._others:
            if function := model.function(other.identifier):
                found[other.identifier] = self._stand_in(other, function, model.is_same_language)
        return found

    def _stand_in(
        self, other: Task, function: Callable[..., Any], is_same_language: bool
    ) -> Callable[..., Any]:
        """Wrap a model's function so that its calls, and any doubt about them, are noted."""
        call = function if is_same_language else partial(self._call_across, function)

        def stand_in(*args: Any, **options: Any) -> Any:
            if all(other is not each for each in self.called):
                self.called.append(other)
            if self._task.run and other.run:  # The two may share data of the student's own design.
                self.is_in_doubt = True
            try:
                if other.name in self._refused:
                    raise Unavailable
                value = call(*args, **options)
            except Unavailable:
                self.is_in_doubt = True
                raise
            return _swapped(value) if self.swaps_lists else value

        stand_in.__name__ = other.identifier
        setattr(stand_in, STANDS_IN_FOR, other.identifier)
        return stand_in

    def _call_across(self, function: Callable[..., Any], *args: Any, **options: Any) -> Any:
        """Call a model's function in another language, noting doubt about its result.

        Only numbers and truth values are sure to mean the same in another language.
        """
        was_in_doubt = self.is_in_doubt
        self.is_in_doubt = True
        value = function(*map(as_item, args), **options)
        if isinstance(value, int | float) and not was_in_doubt:
            self.is_in_doubt = False
        return value


def _swapped(value: Any) -> Any:
    """Return a list as a tuple, a tuple as a list, and any other value as it is."""
    if type(value) is list:
        return tuple(value)
    return list(value) if type(value) is tuple else value


def _is_same_function(task: Task, other: Task, model: Model) -> bool:
    """Is the model's answer to the other task an answer to this one too?"""
    cases = model.cases(task)[:_COMPARED]
    compared = 0
    for args in cases:
        if result := model.result_of(other, task, args):
            if result.error or not model.is_standard(task, args, result.value):
                return False
            compared += 1
    return compared >= min(_FEWEST_COMPARED, len(cases))


def tasks_within_reach(task: Task, tasks: Collection[Task], program: Program) -> list[Task]:
    """The other tasks that the answer to one may call, as far as its text tells."""
    others = [other for other in tasks if other.identifier != task.identifier]
    if task.run:
        return others
    reached = _text_reached_by(task, program)
    return [other for other in others if _mentions(reached, other.identifier, program)]


def macros_within_reach(task: Task, program: Program) -> set[str]:
    """The answer's own macros that a task uses. No run can tell, since a macro is never called."""
    macros = set()
    for part in program.split(program.source):
        if _MACRO_DEFINITION.match(part):
            macros.update(program.names_defined_in(part))
    reached = _text_reached_by(task, program)
    return {name for name in macros if _mentions(reached, name, program)}


def _text_reached_by(task: Task, program: Program) -> str:
    """The task's definition, and all those that it may need."""
    unreached = _definitions(program)
    names = [task.identifier]
    reached = ""
    while names:
        reached += unreached.pop(names.pop(), "")
        names = names or [name for name in unreached if _mentions(reached, name, program)]
    return reached


def _definitions(program: Program) -> dict[str, str]:
    """The text from each definition up to the next, without its lines of comment."""
    found: dict[str, str] = {}
    names: list[str] = []
    comment = re.compile(rf"^\s*{re.escape(program.language.comment[0])}.*", re.MULTILINE)
    for part in program.split(program.source):
        names = program.names_defined_in(part) or names
        for name in names:
            found[name] = found.get(name, "") + comment.sub("", part)
    return found


def _mentions(text: str, name: str, program: Program) -> bool:
    either_name = "|".join(map(re.escape, [name, program.language.show_name(name)]))
    return bool(re.search(rf"(?<!\w)(?:{either_name})(?!\w)", text))
