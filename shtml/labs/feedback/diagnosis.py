"""Naming what a failure is: an error that says it all, or a mistake that the lab knows."""

import re

from shtml.labs.form import Mistake, Task, Unwritten, Wrong
from shtml.labs.prose import with_choices_made
from shtml.labs.run.limits import SECONDS_PER_CALL, Runner, TooSlow
from shtml.labs.run.models import Model, Result
from shtml.labs.run.program import Arguments, Program
from shtml.spans import Span

_COMPARED = 30  # How many cases an answer and a known mistake are compared on.
_MACRO = re.compile(r"(?ms)^\((?:defmacro|define-macro)\s+\(?(?P<name>[^\s()]+)")
# A macro's definition, as far as its first todo. A line that begins with ( ends the definition.
_UNWRITTEN_MACRO = re.compile(_MACRO.pattern + r"(?:(?!^\().)*?\(todo\)")


def fatal_error(error: BaseException | None, program: Program) -> str:
    """What to say of an error that is itself the whole story."""
    number = program.line_of(error)
    line = f" on line {number}" if number else ""
    match error:
        case Unwritten():
            place = f" on line {_line_of_todo(number, program)}" if number else ""
            return f"Not written yet: replace the todo{place}."
        case Wrong():
            return with_choices_made(program.language, str(error))
        case TooSlow():
            return still_running(line, str(error))
        case SystemExit():
            return f"The code calls {program.language.call('exit')}{line}. Return a value instead."
        case MemoryError():
            return f"The code ran out of memory{line}. Does something grow without end?"
        case EOFError():
            return f"The code waits for input{line}, but its input is its arguments."
    return ""


def _line_of_todo(number: int, program: Program) -> int:
    """A todo that a macro expands to is raised where the macro is used. Return its own line."""
    lines = program.source.split("\n")
    written = "".join(lines[number - 1 : number])
    if "todo" in written:
        return number
    for macro in _UNWRITTEN_MACRO.finditer(program.source):
        if macro["name"] in re.split(r"[\s()]", written):
            return program.source.count("\n", 0, macro.end()) + 1
    return number


def about_macro_use(place: Span) -> str:
    """What to say if an error's place is a use of one of the answer's macros, or else ""."""
    for macro in _MACRO.finditer(place.source.text):
        if re.match(rf"\({re.escape(macro['name'])}[\s)]", place.text):
            line, _ = place.source.position(macro.start())
            return (
                f"The error comes from the code that the macro {macro['name']} makes of this.\n"
                f"Look at the macro, on line {line}."
            )
    return ""


def still_running(place: str, limit: str = f"{SECONDS_PER_CALL} seconds") -> str:
    return f"This was still running{place} after {limit}. Is a loop endless?"


def known_mistake(
    task: Task, model: Model, program: Program, runner: Runner, cases: list[Arguments]
) -> Mistake | None:
    """The one known mistake that the answer behaves like on every case, if there is one."""
    instance = program.load(runner)
    alike = list(range(len(task.mistakes)))
    gave_a_value = False
    for args in cases[:_COMPARED]:
        if not alike:
            return None
        actual = Result.of(instance.call(task, args, runner))
        if not actual.error:
            gave_a_value = True
        results = {number: model.mistaken(task, number, args) for number in alike}
        alike = [n for n, result in results.items() if result and actual.is_like(result, program)]
    messages = {task.mistakes[number].message for number in alike}
    if len(messages) != 1:
        return None
    mistake = task.mistakes[alike[0]]
    # Answers that always raise an error are alike, whatever their faults.
    return mistake if gave_a_value or is_written_in(mistake, program) else None


def is_written_in(mistake: Mistake, program: Program) -> bool:
    """Has the answer the very code of a known mistake? A packed lab does not have that code."""
    return bool(mistake.new) and mistake.new in program.source
