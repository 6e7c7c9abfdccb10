"""Reading, expanding and running the forms at the top level of a program."""

from shtml.interpreter.environment import Environment
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.expander import expand
from shtml.interpreter.machine import evaluate
from shtml.interpreter.nodes import Node
from shtml.interpreter.parameters import IN_FORCE, TOP_LEVEL
from shtml.interpreter.program_reader import ProgramReader
from shtml.interpreter.values import Value
from shtml.sexp.forms import Form, List, Name
from shtml.spans import SourceText

_CHECKS = ("check-expect", "check-within")


def read_program(source: SourceText, environment: Environment) -> list[Form]:
    """Return a program's forms in the order to run them, and declare the names it defines.

    As in DrRacket, the checks come last.
    """
    forms = list(ProgramReader(source).forms())
    names = [name for form in forms if (name := name_defined_by(form))]
    for name in names:
        environment.declare(name)

    def is_check(form: Form) -> bool:
        match form:
            case List([Name(head), *_]):
                return head in _CHECKS and head not in names
        return False

    return sorted(forms, key=is_check)


def name_defined_by(form: Form) -> str | None:
    match form:
        case List([Name("define"), target, *_]):
            while isinstance(target, List) and target.items:
                target = target.items[0]
            return target.name if isinstance(target, Name) else None
    return None


def run_form(form: Form, environment: Environment) -> Value:
    """Expand and evaluate one form at a top level, and return its value."""
    token = IN_FORCE.set({**IN_FORCE.get(), TOP_LEVEL: environment})
    try:
        return evaluate(expand_at_top(form, environment))
    finally:
        IN_FORCE.reset(token)


def expand_at_top(form: Form, environment: Environment) -> Node:
    try:
        return expand(form, environment.scope)
    except RecursionError:
        problem = "this is nested too deeply. Does a macro expand for ever?"
        raise SchemeError(problem, "syntax", form.span) from None
