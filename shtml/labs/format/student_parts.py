"""Which parts of a model answer are the student's to write, and so are left out of the starter.

A task with blanks loses those, and all else that it needs is given. A task with none loses its
whole body, and the helpers that only such tasks need.
"""

import re
from collections.abc import Callable
from inspect import isfunction
from typing import Any

from shtml.labs.form import Lab, Task
from shtml.labs.format.definitions import Body, Definition, definitions_in, lisp_todo, reached_from
from shtml.labs.format.encoding import names_in
from shtml.language import LANGUAGES
from shtml.language.code import identifier
from shtml.spans import SourceText, Span


class ModelAnswer:
    """A lab's model answer in one language, divided into what is given and what is withheld."""

    def __init__(self, lab: Lab, suffix: str) -> None:
        self.lab = lab
        self.suffix = suffix
        self.language = LANGUAGES[suffix]
        self.source = SourceText(lab.code(suffix))
        self.definitions = definitions_in(self.source, suffix)
        self.blanks = [Span(self.source, *blank) for blank in lab.blanks_in(suffix)]
        # A one-file lab has settled what is given, in the language of its file.
        self.stubs = lab.stubs if suffix == lab.suffixes[0] else ""
        self.emptied: list[Definition] = []  # Only their headers are given.
        self.removed: list[Definition] = []
        self._withhold_unmarked()

    @property
    def withheld(self) -> list[Definition]:
        """The definitions that the student writes, in whole or in part."""
        whole = self.emptied + self.removed
        return [each for each in self.definitions if each in whole or self._has_blank(each.span)]

    def entries(self, task: Task) -> list[Definition]:
        """The definitions that the checker calls for a task."""
        names = {task.identifier} | _names_run_by(task.run)
        return [each for each in self.definitions if each.name in names]

    def given_helpers(self) -> list[Definition]:
        """The functions that are handed out whole, though nothing else in the starter uses them."""
        if self.stubs:
            return []
        starter = definitions_in(SourceText(self.starter_code(bare=False)), self.suffix)
        found = []
        for helper in self.definitions:
            is_used = any(
                helper.name in each.mentions for each in starter if each.name != helper.name
            )
            is_given = helper.kind == "function" and helper not in self.withheld
            if is_given and not is_used and not self._is_announced(helper):
                found.append(helper)
        return found

    def starter_code(self, bare: bool) -> str:
        """The code, less what is withheld. If `bare`, each function with a blank is one blank."""
        if self.stubs:
            return self.stubs
        changes = [Body(self._with_its_comments(each), "") for each in self.removed]
        for definition in self.definitions:
            for body in definition.bodies:
                if definition in self.emptied or (bare and self._has_blank(body.span)):
                    changes.append(body)
        for blank in self.blanks:
            if not any(change.span.holds(blank) for change in changes):
                changes.append(Body(blank, self._todo(blank)))
        pieces = []
        position = 0
        for span, stub in sorted(changes, key=lambda change: change.span.start):
            pieces += [self.source.text[position : span.start], stub]
            position = max(position, span.end)
        pieces.append(self.source.text[position:])
        return "".join(pieces).rstrip() + "\n"

    def _todo(self, blank: Span) -> str:
        if self.suffix == "py":
            return "todo()"
        return lisp_todo(blank, self.suffix)

    def _withhold_unmarked(self) -> None:
        unmarked = [task for task in self.lab.tasks if not self._is_marked(task)]
        roots = [each for task in unmarked for each in self._own(task)]
        task_names = {task.identifier for task in self.lab.tasks}
        helpers = [
            each
            for each in reached_from(roots, self.definitions, task_names)
            if each not in roots and each.kind != "data" and not self._has_blank(each.span)
        ]
        others = [each for each in self.definitions if each not in roots + helpers]
        if self.blanks:
            # What a marked task needs is given, and so is what the checker calls to try it.
            entries = [each for task in self.lab.tasks for each in self.entries(task)]
            marked = [each for each in others if each in entries or self._has_blank(each.span)]
            for task in self.lab.tasks:
                if task not in unmarked:
                    marked += [each for each in self.entries(task) if each in helpers]
            given = reached_from(marked, self.definitions, {each.name for each in roots})
            helpers = [each for each in helpers if each not in given]
        else:
            roots += [each for each in others if each.kind == "function"]
        self.removed = [each for each in helpers if not self._is_announced(each)]
        self.emptied = [each for each in roots + helpers if each not in self.removed]

    def _own(self, task: Task) -> list[Definition]:
        """The definitions that make up a task: the one of its name, or else those that it runs."""
        named = [each for each in self.definitions if each.name == task.identifier]
        return named or [each for each in self.entries(task) if each.kind != "data"]

    def _is_marked(self, task: Task) -> bool:
        """Is there a blank in the task, or in a helper that no other task has?"""
        own = self._own(task)
        if any(self._has_blank(each.span) for each in own):
            return True
        others = [self._own(other) for other in self.lab.tasks if other is not task]
        roots = [each for definitions in others for each in definitions if each not in own]
        used_by_others = reached_from(roots, self.definitions, {each.name for each in own})
        used_by_task = reached_from(own, self.definitions, {each.name for each in roots})
        private = [each for each in used_by_task if each not in used_by_others]
        return any(self._has_blank(each.span) for each in private)

    def _has_blank(self, span: Span) -> bool:
        return any(map(span.holds, self.blanks))

    def _is_announced(self, helper: Definition) -> bool:
        """Does the brief name this helper, or does the checker call it or ask for its use?"""
        for task in self.lab.tasks:
            if helper in self.entries(task):
                return True
            if task.uses and isinstance(task.uses, str) and identifier(task.uses) == helper.name:
                return True
        words = re.findall(r"[\w?!*<>=/+-]+", self.lab.brief)
        return helper.name in words or self.language.show_name(helper.name) in words

    def _with_its_comments(self, definition: Definition) -> Span:
        """A definition, with the comments just above it and after it, and the blank lines below."""
        comment = re.escape(self.language.comment[0])
        text = self.source.text
        _, start, end = definition.span
        end = max([end, *(body.span.end for body in definition.bodies)])
        if above := re.search(rf"(?m)(?:^{comment}.*\n)+\Z", text[:start]):
            start = above.start()
        if below := re.compile(rf"[ \t]*(?:{comment}.*)?\n*").match(text, end):
            end = below.end()
        return Span(self.source, start, end)


def _names_run_by(run: Callable[..., Any] | None) -> set[str]:
    """The names that a task's `run` mentions, itself or through functions of its own file."""
    names: set[str] = set()
    functions = [run] if isfunction(run) else []
    for function in functions:  # The list grows as it is read.
        for name in names_in(function.__code__):
            names.add(name)
            other = function.__globals__.get(name)
            if not isfunction(other) or other in functions:
                continue
            if other.__globals__ is function.__globals__:
                functions.append(other)
    return names
