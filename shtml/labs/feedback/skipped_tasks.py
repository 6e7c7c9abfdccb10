"""What to say of code that did not load, and of the tasks that needed it."""

import re
from collections.abc import Container, Iterator

from shtml.errors import ParseError
from shtml.labs.feedback.diagnosis import fatal_error
from shtml.labs.feedback.findings import Finding, Kind, Verdict, failure
from shtml.labs.form import Task
from shtml.labs.run.limits import Outcome
from shtml.labs.run.program import Instance, Program, Skipped
from shtml.language.summary import place_of
from shtml.spans import SourceText, Span


def remarks_on_skipped(program: Program) -> Iterator[Verdict]:
    """One for each part that was left out. It has the finding of any task that needed the part."""
    for part in program.skipped:
        heading = f"Skipped line {part.line}, and went on with the rest."
        yield Verdict("", True, facts=[heading], finding=_finding(part, program))


def undefined(task: Task, instance: Instance) -> Verdict:
    """The verdict on a task whose function the answer does not define."""
    program = instance.program
    if verdict := _for_want_of({task.identifier}, task, program):
        return verdict
    message = _no_function(task.identifier, program)
    if instance.function(task.identifier) is not None:
        message += " The library's does not count."
    return failure(task.label, "undefined", message)


def needed_skipped(task: Task, actual: Outcome, program: Program) -> Verdict | None:
    """The verdict on a task that failed for want of a definition that did not load."""
    needed = {task.identifier, *actual.conduct.ran}
    missing = program.missing_name(actual.error) if actual.error else ""
    if verdict := _for_want_of({*needed, missing}, task, program):
        return verdict
    if missing and task.run and not program.line_of(actual.error):  # The lab itself asked for it.
        return failure(task.label, "undefined", _no_function(missing, program))
    return None


def _no_function(name: str, program: Program) -> str:
    show = program.language.show_name
    message = f"There is no function called {show(name)}."
    for defined in program.names_defined_in(program.source):
        if defined != name and _letters(defined) == _letters(name):
            return f"{message} Yours is spelt {show(defined)}."
    return message


def _letters(name: str) -> str:
    return name.replace("_", "").lower()


def _for_want_of(needed: Container[str], task: Task, program: Program) -> Verdict | None:
    for part in program.skipped:
        for name in program.names_defined_in(part.text):
            if name in needed:
                shown = program.language.show_name(name)
                if name == task.identifier:
                    fact = f"{shown} could not be loaded."
                else:
                    fact = f"It needs {shown}, which could not be loaded."
                return Verdict(task.label, False, facts=[fact], finding=_finding(part, program))
    return None


def _finding(part: Skipped, program: Program) -> Finding:
    source = SourceText(program.source, program.filename)
    first_line = _line(source, part.line)
    if part.error is None:
        message = "This ended its process, ran out of memory, or would not stop."
        return Finding("limit", message, first_line)
    if message := fatal_error(part.error, program):
        return Finding("error", message, first_line)
    what, *_ = program.crash(part.error)
    is_syntax = isinstance(part.error, SyntaxError | ParseError) or what.startswith("SyntaxError")
    kind: Kind = "syntax" if is_syntax else "error"
    hints = program.language.error_hints(part.error)
    message = "\n".join([what, *(hint.split("\n")[0] for hint in hints)])  # One place is shown.
    return Finding(kind, message, _place(part.error, source) or first_line)


def _place(error: BaseException, source: SourceText) -> Span | None:
    """Where in this source an error lies, if it lies there."""
    span, _ = place_of(error)
    if span is None or span.source.name != source.name:
        return None
    if isinstance(error, SyntaxError) and error.offset and not hasattr(error, "span"):
        line = _line(source, span.line)
        margin = source.line_starts[span.line - 1] - 1  # Python counts columns from 1.
        start = max(line.start, min(margin + error.offset, line.end - 1))
        end = margin + (error.end_offset or 0) if error.end_lineno == error.lineno else line.end
        return Span(source, start, max(start + 1, min(end, line.end)))
    return Span(source, span.start, span.end)


def _line(source: SourceText, number: int) -> Span:
    """A line, without the blanks around it."""
    start = source.line_starts[number - 1]
    found = re.search(r"\S.*\S|\S|$", source.line(number))
    assert found
    return Span(source, start + found.start(), start + found.end())
