"""Writing a term in Scheme, which undoes what its compiler did."""

import ast
from typing import Any

from shtml.language import SCHEME
from shtml.stepper.substitution import opened
from shtml.stepper.terms import Closure, Let, Value, shortened


def in_scheme(term: ast.expr) -> str:
    """A finished value is never shortened."""
    return _value(term) if isinstance(term, Value) and not term.source else _code(term)


def _code(term: Any) -> str:
    match term:
        case str():
            return term
        case Value(source=Closure() as source) | (Closure() as source):
            return _form("lambda", _form(*_parameters(source)), opened(source))
        case Value():
            return shortened(_value(term))
        case ast.Name(name) | ast.Attribute(Value(name="_scheme"), name):
            return "value" if name.startswith("_hy_gensym") else SCHEME.show_name(name)
        case ast.Attribute(owner, name):
            return f"{_code(owner)}.{SCHEME.show_name(name)}"
        case ast.Compare(test):
            return _code(test)
        case ast.keyword(name, argument):
            return f"#:{SCHEME.show_name(name or '')} {_code(argument)}"
    return _compound(term)


def _compound(term: Any) -> str:
    match term:
        case ast.IfExp(test, then, Value(content=False)):
            return _form("and", test, then)
        case ast.IfExp(test, then, otherwise):
            return _form("if", test, then, otherwise)
        case Let():
            kind = "letrec" if isinstance(term.value, Closure) else "let"
            return _form(kind, _form(_form(term.target, term.value)), term.body)
        case ast.Subscript(ast.Tuple(parts)):
            return _form("begin", *parts)
        case ast.Call(Value(source=Closure() as source) | (Closure() as source), operands):
            return _let(_parameters(source), operands, opened(source))
        case ast.Call(ast.Attribute(_, "quoted"), [Value(content=text)]):
            return str(text if text[0] in "#+-0123456789" and len(text) > 1 else f"'{text}")
    return _form(term.func, *term.args, *term.keywords)


def _let(names: list[str], operands: list[ast.expr], body: ast.expr) -> str:
    if names == ["value"] and isinstance(body, ast.IfExp) and _code(body.test) == _code(body.body):
        return _form("or", operands[0], body.orelse)
    return _form("let", _form(*map(_form, names, operands)), body)


def _parameters(source: Closure) -> list[str]:
    given = source.chosen.args
    rest = [".", _code(ast.Name(given.vararg.arg))] if given.vararg else []
    return [*(_code(ast.Name(each.arg)) for each in given.args), *rest]


def _value(term: Value) -> str:
    content = term.content
    if term.name or callable(content):
        return SCHEME.show_name(term.name or getattr(content, "__name__", "procedure"))
    return SCHEME.code_for(content)


def _form(*items: Any) -> str:
    return f"({' '.join(map(_code, items))})"
