"""What a picture needs to know of a procedure's code: its text, and the globals that it uses."""

from shtml.errors import ShtmlError
from shtml.interpreter.environment import Cell
from shtml.interpreter.nodes import Assign, Global, Lambda, Sequence
from shtml.language.heap import procedure_lines
from shtml.sexp.forms import Form, List, Name
from shtml.sexp.reader import read_forms
from shtml.sexp.tokens import coloured_parts
from shtml.spans import SourceText


def description(function: Lambda) -> list[str]:
    """Return a procedure's parameters and the start of its body, in at most three lines."""
    return procedure_lines(_parameters(function), _body(function))


def cells_used(function: Lambda) -> list[Cell]:
    """Return the global variables that a procedure reads or sets."""
    cells = []
    for node in function.walk():
        variable = node.target if isinstance(node, Assign) else node
        if isinstance(variable, Global):
            cells.append(variable.cell)
    return list(dict.fromkeys(cells))


def on_one_line(code: str) -> str:
    """Code without its comments and its indentation."""
    pieces = []
    position = 0
    for part in coloured_parts(code):
        if part.kind == "comment":
            pieces.append(code[position : part.start])
            position = part.end
    lines = "".join([*pieces, code[position:]]).split("\n")
    return " ".join(line.strip() for line in lines if line.strip())


def _parameters(function: Lambda) -> str:
    names = [variable.name for variable in function.parameters]
    if function.has_rest:
        names.insert(-1, ".")
    return " ".join(names)


def _body(function: Lambda) -> str:
    span = function.site.span
    body = function.body
    if isinstance(body, Lambda) and body.site.span == span:  # As in (define ((f a) b) ...).
        return f"(lambda ({_parameters(body)}) {_body(body)})"
    try:
        written = list(read_forms(SourceText(span.text)))
    except ShtmlError:
        return "…"
    first = body.nodes[0] if isinstance(body, Sequence) else body
    offset = first.site.span.start - span.start
    forms = [part for form in written for part in _body_forms(form, offset)]
    return " ".join(on_one_line(form.span.text) for form in forms) or "…"


def _body_forms(form: Form, offset: int) -> list[Form]:
    """Return the body of a lambda or definition. `offset` picks a case-lambda's clause."""
    match form:
        case List([Name("let"), Name(), _, *body]):
            return body
        case List([Name("lambda" | "λ" | "lambda*" | "named-lambda"), _, *body]):
            return body
        case List([Name("define" | "define*" | "define-public"), List(), *body]):
            return body
        case List([Name("case-lambda"), *clauses]):
            for clause in clauses:
                if isinstance(clause, List) and clause.span.start <= offset < clause.span.end:
                    return clause.items[1:]
    return []
