"""A task whose own function is given, and is there to try a tool that the student writes.

An error may come out in the given function, but the fault is the tool's.
"""

import re
from textwrap import fill

from shtml.labs.feedback.display import WIDTH
from shtml.labs.feedback.findings import Finding
from shtml.labs.form import Task
from shtml.labs.run.limits import Runner
from shtml.labs.run.program import Program
from shtml.language.code import identifier
from shtml.spans import SourceText, Span


def blame_on_tool(
    task: Task, program: Program, given_code: str, runner: Runner, place: Span | None, note: str
) -> Finding | None:
    """Return a finding at the tool, with its expansion if it is a macro.

    `place` is where the fault seems to be, if anywhere. Return None unless that is in the task's
    function, which is as it was given and needs nothing of the student's but the tool.
    The `note` on the error is kept for a function. What it advises cannot be done in a macro.
    """
    if not isinstance(task.uses, str) or not task.uses:
        return None
    definitions = _definitions(program)
    user = definitions.pop(task.identifier, None)
    tool = definitions.get(identifier(task.uses))
    if not user or not tool or not _is_in(user, given_code) or _is_in(tool, given_code):
        return None
    if place and not user.start <= place.start < user.end:
        return None
    words = {identifier(word) for word in re.findall(r"[\w?!-]+", user.text)}
    if words & definitions.keys() != {identifier(task.uses)}:
        return None
    user_name = program.language.show_name(task.identifier)
    tool_name = program.language.show_name(identifier(task.uses))
    lines = [f"{user_name} is given, and is right. Look at what your {tool_name} gives it."]
    use = re.search(rf"\({re.escape(tool_name)}\s", user.text)
    if use and (code := program.load(runner).expansion(user.text[use.start() :], runner)):
        lines.append(f"In {user_name}, your macro expands to this:")
        lines.append(_set_off(code))
        lines.append("Compare that with the code that you would write by hand.")
    elif note:
        lines.append(note)
    return Finding("error", "\n".join(lines), tool)


def _definitions(program: Program) -> dict[str, Span]:
    """Each definition that is no import, without the comments that follow it."""
    source = SourceText(program.source, program.filename)
    comment = re.escape(program.language.comment[0])
    found = {}
    for part in program.split(program.source):
        code = re.split(rf"(?m)^{comment}", part)[0].rstrip()
        if code.startswith(("def ", "(def")):
            start = program.source.find(code)
            for name in program.names_defined_in(code):
                found[name] = Span(source, start, start + len(code))
    return found


def _is_in(definition: Span, code: str) -> bool:
    return f"{definition.text}\n" in code


def _set_off(code: str) -> str:
    indent = "    "
    return fill(
        code, WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )
