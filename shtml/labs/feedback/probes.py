"""Watching the values that one expression takes, before a repair and after it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from shtml.labs.feedback.display import without_addresses
from shtml.labs.run.edits import Definition, Editor, Expression, replaced
from shtml.language import Language

_MAX_VISITS = 300
_WORD = re.compile(r"""[^\s()\[\]{}'"`~,@]+""")


@dataclass
class Visit:
    """One evaluation of an expression. Its values are as the student would write them."""

    variables: dict[str, str]
    value: str | None = None  # None if the evaluation did not end.
    is_true: bool = False
    finished: int = 0  # How many visits had ended before it did.


class Probe:
    """`run` tries the failing input with the definitions that the editor has in force."""

    def __init__(self, editor: Editor, language: Language, run: Callable[[], object]) -> None:
        self._editor = editor
        self._language = language
        self._run = run

    def visits(self, definition: Definition, expression: Expression, text: str) -> list[Visit]:
        """Each evaluation of this text in the expression's place, in the order of beginning."""
        names = list(dict.fromkeys([*self.variables_in(expression), *expression.parameters]))
        names = [name for name in names if name and name != "self"]
        visits: list[Visit] = []
        ended = 0

        def begin(*values: Any) -> int:
            if len(visits) == _MAX_VISITS:
                return -1
            pairs = zip(names, values, strict=True)
            shown = {name: self._show(value) for name, value in pairs if not callable(value)}
            visits.append(Visit(shown))
            return len(visits) - 1

        def end(number: int, value: Any) -> Any:
            nonlocal ended
            if number >= 0:
                visits[number].value = self._show(value)
                visits[number].is_true = self._editor.is_true(value)
                visits[number].finished = ended
                ended += 1
            return value

        self._editor.provide("probebegin", begin)
        self._editor.provide("probeend", end)
        call = self._language.call
        if self._language.has_blocks:
            text = f"({text})"  # It may be a tuple or a generator with no parentheses of its own.
        watched = call("probeend", call("probebegin", *names), text)
        if self._editor.define(definition, replaced(definition.span, (expression.span, watched))):
            self._run()
        self._editor.define(definition, definition.span.text)
        return visits

    def _show(self, value: Any) -> str:
        return without_addresses(self._editor.show(value))

    def variables_in(self, expression: Expression) -> list[str]:
        pattern = r"\w+" if self._language.has_blocks else _WORD
        words = re.findall(pattern, expression.text)
        return [name for name in expression.variables if name in words]


def first_difference(
    before: list[Visit], after: list[Visit], is_test: bool
) -> tuple[Visit, Visit] | None:
    """The first visit to end with a wrong value, or else the last that never ended.

    With it comes the visit that the repaired code makes with the same variables.
    """
    ended = sorted((each for each in before if each.value), key=lambda each: each.finished)
    unended = [each for each in reversed(before) if each.value is None]
    for actual in [*ended, *unended]:
        alike = [each for each in after if each.variables == actual.variables and each.value]
        if is_test and actual.value:
            differs = all(each.is_true != actual.is_true for each in alike)
        else:
            differs = all(each.value != actual.value for each in alike)
        if alike and differs:
            return actual, alike[0]
    return None
