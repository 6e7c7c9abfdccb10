"""Making a macro, and rewriting the forms that use one."""

from shtml.interpreter.data import form_of, value_of
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.machine import call
from shtml.interpreter.scopes import SPECIAL_FORMS, Macro, Scope, Syntax, key_of, malformed
from shtml.interpreter.syntax_rules import SyntaxRules
from shtml.interpreter.values import Value
from shtml.sexp.forms import Form, List, Name

_MAX_EXPANSIONS = 20_000  # Of one form into the next.


def expand_macros(form: Form, scope: Scope) -> tuple[Form, Macro | None]:
    """Expand a form until it is no macro use. Return it, and the macro that built it."""
    first = None
    span = form.span
    for _ in range(_MAX_EXPANSIONS):
        keyword = keyword_of(form, scope)
        if not (isinstance(keyword, Macro) and isinstance(form, List)):
            builder = first if form.span == span else None  # Or else it gave back an operand.
            return form, builder
        if not (first and first.is_library):  # A program's macro may stand for a do, say.
            first = keyword
            span = form.span
        form = keyword.transform(form, scope)
    raise SchemeError("this macro never stops expanding", "syntax", form.span)


def keyword_of(form: Form, scope: Scope) -> Syntax | None:
    """The special form or macro that a form begins with."""
    if isinstance(form, List) and form.items and isinstance(form.items[0], Name):
        meaning = scope.meaning(form.items[0])
        if isinstance(meaning, Syntax):
            return meaning
    return None


def with_macros(form: List, scope: Scope) -> Scope:
    """The scope inside a let-syntax or letrec-syntax."""
    inner = scope.inner()
    is_recursive = keyword_of(form, scope) is SPECIAL_FORMS["letrec-syntax"]
    if len(form.items) < 3 or not isinstance(form.items[1], List):
        raise malformed(form)
    for binding in form.items[1].items:
        match binding:
            case List([Name() as name, specification]):
                macro = transformer(name, specification, inner if is_recursive else scope)
                inner.bindings[key_of(name)] = macro
            case _:
                raise malformed(form, binding)
    return inner


def transformer(name: Name, specification: Form, scope: Scope) -> Syntax:
    """The macro that a syntax-rules form makes, or the keyword that a name stands for."""
    if isinstance(specification, Name):
        meaning = scope.meaning(specification)
        if isinstance(meaning, Syntax):
            return meaning
    specification, _ = expand_macros(specification, scope)
    keyword = keyword_of(specification, scope)
    if keyword is not SPECIAL_FORMS["syntax-rules"] or not isinstance(specification, List):
        problem = "a macro is defined with syntax-rules; other ways are left out of this Scheme"
        raise SchemeError(problem, "refused", specification.span)
    rules = SyntaxRules(specification, scope)
    return Macro(name.name, rules.transform, is_library=name.span.source.is_library)


def procedural_macro(name: Name, procedure: Value) -> Macro:
    """Return the unhygienic macro of a define-macro. It passes its operands as data."""

    def transform(use: List, _: Scope) -> Form:
        return form_of(call(procedure, *map(value_of, use.items[1:])), use.span)

    return Macro(name.name, transform, is_library=False)
