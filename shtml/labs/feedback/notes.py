"""What a beginner may not see, in a wrong result beside the expected one."""

from collections.abc import Sequence
from numbers import Number
from typing import Any

from shtml.labs.run.limits import Outcome
from shtml.labs.run.program import Program
from shtml.language.exceptions import about_no_value


def note_on(actual: Outcome, expected: Any, program: Program) -> str:
    """Return a sentence or two on the difference, or "" if there is nothing to add."""
    if actual.error:
        return _about_missing_quotes(actual.error, expected, program)
    value = actual.value
    if value is None and actual.printed:
        return f"{program.print_name} shows a value, but does not return it."
    if value is None and expected is not None:
        return about_no_value(program.language)
    if type(value) is str and isinstance(expected, Number):
        wanted = program.code_for(expected) if isinstance(expected, bool) else "a number"
        return f"The result is a text, as its quotation marks show, but {wanted} is expected."
    if callable(value) and not callable(expected):
        return "The result is a function. To get the function's own result, call it."
    return ""


def about_repeats(items: Sequence[Any], program: Program) -> str:
    """Name an item that a list has twice, where it stands for a set. Return "" if none is."""
    for item in items:
        if items.count(item) > 1:
            return f"{program.code_for(item)} comes more than once. A set has each item only once."
    return ""


def _about_missing_quotes(error: BaseException, expected: Any, program: Program) -> str:
    """Is the name that is not defined a word of the expected text?"""
    missing = program.missing_name(error)
    if not missing or type(expected) is not str:
        return ""
    name = program.language.show_name(missing)
    if name not in expected.split():
        return ""
    return f'{name} is taken for a variable. A text stands between quotation marks: "{name}".'
