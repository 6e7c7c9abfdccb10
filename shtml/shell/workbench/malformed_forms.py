"""Finding a Scheme form that is not written as its keyword asks, without running the program."""

import re

from shtml.interpreter.environment import Environment
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.program import expand_at_top, read_program
from shtml.sexp.forms import Form, List, Name
from shtml.shell.workbench.marks import Mark
from shtml.spans import SourceText, Span

# To expand a program with macros or modules of its own would run its code, or read files.
_BRINGS_SYNTAX = re.compile(r"macro|syntax|import|include|module|library|require|load|eval|lang")


def malformed_mark(text: str) -> Mark | None:
    """The first malformed form of a whole program that can be read, if one is sure to be.

    >>> mark = malformed_mark("(define (f x) (if x))")
    >>> mark.span.text, mark.message
    ('(if x)', 'this if is malformed; write (if test then else)')
    """
    source = SourceText(text, "<typed>.scm")
    environment = Environment()
    try:
        forms = read_program(source, environment)
        if any(_brings_syntax(form) for form in forms):
            return None
        for form in forms:
            expand_at_top(form, environment)
    except SchemeError as error:
        if error.kind == "syntax" and error.span and error.span.source is source:
            return Mark(_first_line(error.span), str(error))
    return None


def _brings_syntax(form: Form) -> bool:
    if isinstance(form, List):
        return any(_brings_syntax(item) for item in form.items)
    return isinstance(form, Name) and _BRINGS_SYNTAX.search(form.name) is not None


def _first_line(span: Span) -> Span:
    line = span.text.partition("\n")[0].rstrip()
    return Span(span.source, span.start, span.start + len(line))
