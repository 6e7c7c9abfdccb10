"""What `help` and `source` say of Scheme's procedures and forms."""

import inspect
from typing import Any

from shtml.interpreter import program  # noqa: F401 (it brings the special forms)
from shtml.interpreter.index import comment_above, definitions
from shtml.interpreter.nodes import Global, Lambda
from shtml.interpreter.primitive import Primitive
from shtml.interpreter.procedures import CaseClosure, Closure, Control
from shtml.interpreter.scopes import SPECIAL_FORMS
from shtml.interpreter.values import Procedure


def about_name(name: str) -> str | None:
    """How a special form or one of the library's macros is written."""
    if name in SPECIAL_FORMS:
        return SPECIAL_FORMS[name].usage or None
    definition = definitions().get(name)
    if definition and definition.is_syntax:
        return comment_above(definition.source, definition.offset) or f"{name} is a macro."
    return None


def about_procedure(procedure: Any) -> str | None:
    """How to call it, and what it does. None if it is a function of Python's."""
    if not isinstance(procedure, Procedure):
        return None
    name = procedure.__name__
    if functions := _lambdas(procedure):
        calls = [" ".join([name, *_parameter_names(function)]) for function in functions]
        span = functions[0].site.span
        definition = definitions().get(name) if functions[0].is_library else None
        about = comment_above(span.source, definition.offset if definition else span.start)
    elif isinstance(procedure, Primitive | Control):
        function = procedure.unchecked if isinstance(procedure, Primitive) else procedure.function
        parameters = list(inspect.signature(function).parameters.values())
        own = parameters if isinstance(procedure, Primitive) else parameters[1:]
        calls = [" ".join([name, *map(_parameter_name, own)])]
        about = inspect.getdoc(function) or ""
    else:
        return None
    usage = "\n".join(f"({call})" for call in calls)
    return f"{usage}\n\n{about or 'It has no documentation.'}"


def _lambdas(procedure: Any) -> list[Lambda]:
    if isinstance(procedure, CaseClosure):
        return [closure.function for closure in procedure.closures]
    return [procedure.function] if isinstance(procedure, Closure) else []


def _parameter_names(function: Lambda) -> list[str]:
    names = [variable.name for variable in function.parameters]
    return [*names, "..."] if function.has_rest else names


def _parameter_name(parameter: inspect.Parameter) -> str:
    name = parameter.name.strip("_").replace("_", "-") or "anything"
    if parameter.kind is parameter.VAR_POSITIONAL:
        return f"{name} ..."
    return name if parameter.default is parameter.empty else f"[{name}]"


def source_of(procedure: Any) -> str:
    """Return the text of a procedure's definition, and of any `-each` helper that it calls."""
    functions = _lambdas(procedure)[:1]
    if not functions:
        raise OSError("a primitive has no source in Scheme")
    for node in functions[0].walk():
        if isinstance(node, Global) and node.cell.name.endswith("-each") and node.cell.is_programs:
            functions += _lambdas(node.cell.value)
    spans = dict.fromkeys(function.site.span for function in functions)
    texts = []
    for span in spans:
        comment = comment_above(span.source, span.start)
        texts.append("".join(f";; {line}\n" for line in comment.splitlines()) + span.text)
    return "\n\n".join(texts)
