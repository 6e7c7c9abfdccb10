"""The special forms that define macros."""

from shtml.interpreter import expander
from shtml.interpreter.data import value_of
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.macros import with_macros
from shtml.interpreter.nodes import Constant, Let, Node
from shtml.interpreter.printer import displayed, written
from shtml.interpreter.scopes import Scope, malformed, special_form
from shtml.sexp.forms import List


@special_form("define-syntax", "(define-syntax name (syntax-rules () (pattern template) ...))")
@special_form("define-macro", "(define-macro (name parameter ...) body ...)")
def _define_syntax(form: List, scope: Scope) -> Node:
    if not scope.is_top_level:
        raise SchemeError("a macro is defined in a body or at the top level", "syntax", form.span)
    expander.define_macro(form, scope, scope)
    return Constant(scope.site(form), None)


@special_form("let-syntax", "(let-syntax ((name (syntax-rules ...)) ...) body ...)")
@special_form("letrec-syntax", "(letrec-syntax ((name (syntax-rules ...)) ...) body ...)")
def _let_syntax(form: List, scope: Scope) -> Node:
    inner = with_macros(form, scope)
    if scope.is_top_level and expander.ends_with_definition(form):
        return expander.sequence(expander.expand_each(form.items[2:], inner), form, scope)
    inner = inner.with_new_frame()
    body = expander.expand_body(form.items[2:], form, inner)
    return Let(scope.site(form), inner.layout, [], body)


@special_form("syntax-rules", "(syntax-rules (literal ...) (pattern template) ...)")
def _stray_rules(form: List, scope: Scope) -> Node:
    raise SchemeError("syntax-rules belongs in a define-syntax", "syntax", form.span)


@special_form("syntax-error", "(syntax-error message form ...)")
def _syntax_error(form: List, scope: Scope) -> Node:
    if len(form.items) < 2:
        raise malformed(form)
    message, *forms = map(value_of, form.items[1:])
    raise SchemeError(" ".join([displayed(message), *map(written, forms)]), "syntax", form.span)
