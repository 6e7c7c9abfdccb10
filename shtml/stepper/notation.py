"""Writing a term in Python, Hy or Scheme."""

import ast
import inspect
import re
from collections.abc import Callable
from itertools import chain
from typing import Any

from shtml.errors import brief, printable
from shtml.language import HY, SCHEME, Language
from shtml.stepper.scheme_notation import in_scheme
from shtml.stepper.substitution import opened
from shtml.stepper.terms import Closure, Let, Value, mapped, shortened, value
from shtml.tree.tail import Tail

_HY_OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|",
    ast.BitXor: "^", ast.MatMult: "@", ast.USub: "-", ast.UAdd: "+", ast.Invert: "bnot",
    ast.Not: "not", ast.And: "and", ast.Or: "or", ast.Eq: "=", ast.NotEq: "!=", ast.Lt: "<",
    ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Is: "is", ast.IsNot: "is-not", ast.In: "in",
    ast.NotIn: "not-in",
}  # fmt: skip
_HY_BRACKETS = {
    ast.List: ("[", "]"),
    ast.Tuple: ("#(", ")"),
    ast.Set: ("#{", "}"),
    ast.Dict: ("{", "}"),
}


def write_term(language: Language, term: ast.expr) -> str:
    """One line of `steps`. A finished value is never shortened."""
    if language is SCHEME:
        return printable(in_scheme(term))
    if isinstance(term, Value):
        return printable(_hy_value(term) if language is HY else _repr(term.content))
    return printable(_hy(term) if language is HY else ast.unparse(_python(term)))


def _name(term: Value) -> str | None:
    return term.name or (
        getattr(term.content, "__name__", None) if callable(term.content) else None
    )


def _receiver(term: Value) -> Value | None:
    """What a method was taken from."""
    owner = getattr(term.content, "__self__", None)
    return (
        value(owner)
        if callable(term.content)
        and owner is not None
        and not term.name
        and not inspect.ismodule(owner)
        else None
    )


def _repr(content: Any, show: Callable[[Any], str] = repr) -> str:
    try:
        return show(content)
    except ValueError:  # A number with more digits than Python will write.
        return brief(content)


def _python(term: ast.expr) -> ast.expr:
    match term:
        case Value(source=Closure() as source) | (Closure() as source):
            return ast.Lambda(source.chosen.args, _python(opened(source)))
        case Value():
            if owner := _receiver(term):
                return ast.Attribute(_python(owner), term.content.__name__)
            text = _name(term) or shortened(_repr(term.content))
            is_negative = text.startswith("-")  # So that it gets parentheses where it needs them.
            return ast.UnaryOp(ast.USub(), ast.Name(text[1:])) if is_negative else ast.Name(text)
        case Let(kind="each"):
            item, clauses = _comprehension(term)
            parts = [
                ast.comprehension(target, _python(of), [*map(_python, tests)], 0)
                for target, of, tests in clauses
            ]
            return ast.ListComp(_python(item), parts)
        case Let(kind="case"):
            return ast.Name(
                f"(match {ast.unparse(_python(term.value))}: case {ast.unparse(term.target)}: …)"
            )
        case Let():
            names = ast.arguments(
                [], [ast.arg(name) for name in term.names], None, [], [], None, []
            )
            given = _python(term.value)
            spread: list[ast.expr] = (
                given.elts if isinstance(given, ast.Tuple) else [ast.Starred(given)]
            )
            return ast.Call(
                ast.Lambda(names, _python(term.body)),
                [given] if isinstance(term.target, ast.Name) else spread,
                [],
            )
    return mapped(term, _python)  # type: ignore[no-any-return]


def _comprehension(term: Any) -> tuple[ast.expr, list[tuple[Any, ast.expr, list[ast.expr]]]]:
    """Its item, and the target, the source and the tests of each of its clauses."""
    clauses: list[tuple[Any, ast.expr, list[ast.expr]]] = []
    while not isinstance(term, ast.List):
        if isinstance(term, Let):
            clauses.append((term.target, term.value, []))
        else:
            clauses[-1][2].append(term.test)
        term = term.body
    return term.elts[0], clauses


def _hy(term: Any) -> str:
    match term:
        case None | str():
            return str(term)
        case Value(source=Closure() as source) | (Closure() as source):
            names = " ".join(HY.show_name(each.arg) for each in source.chosen.args.args)
            return _form("fn", f"[{names}]", opened(source))
        case Value():
            if owner := _receiver(term):
                return _form(".", owner, HY.show_name(term.content.__name__))
            name = _name(term)
            return HY.show_name(name) if name else shortened(_hy_value(term))
        case ast.Name(name):  # Hy's let gives each variable a prefix and a number.
            return HY.show_name(
                re.sub(r"^_hy_(?:let_(.*)|(anon))_\d+$", lambda m: m[1] or "value", name)
            )
        case ast.Call():
            return _hy_call(term)
        case ast.keyword(name, argument):
            return f"{f':{HY.show_name(name)}' if name else '#**'} {_hy(argument)}"
        case ast.Starred(argument):
            return f"#* {_hy(argument)}"
        case ast.List(items) | ast.Tuple(items) | ast.Set(items) | ast.Dict(items):
            opening, closing = _HY_BRACKETS[type(term)]
            items = (
                [*chain(*zip(items, term.values, strict=True))] if type(term) is ast.Dict else items
            )
            return f"{opening}{' '.join(map(_hy, items))}{closing}"
    return _form(*_hy_operation(term))


def _hy_operation(term: Any) -> list[Any]:
    """The head and the operands of the form for an operator or a special form."""
    match term:
        case Let():
            return _hy_binding(term)
        case ast.IfExp(test, then, otherwise):
            return ["if", test, then, otherwise]
        case ast.BinOp(left, op, right):
            return [_HY_OPERATORS[type(op)], left, right]
        case ast.Compare(left, ops, rest):
            return [_HY_OPERATORS[type(ops[0])], left, *rest]
        case ast.UnaryOp(op, operand):
            return [_HY_OPERATORS[type(op)], operand]
        case ast.BoolOp(op, operands):
            return [_HY_OPERATORS[type(op)], *operands]
        case ast.Subscript(whole, ast.Slice(lower, upper, step)):
            return ["cut", whole, lower, upper, *filter(None, [step])]
        case ast.Subscript(whole, index):
            return ["get", whole, index]
    return [".", term.value, HY.show_name(term.attr)]


def _hy_binding(term: Let) -> list[Any]:
    if term.kind == "case":
        return ["match", term.value, "…"]
    if term.kind == "let":
        return ["let", f"[{_hy(term.target)} {_hy(term.value)}]", term.body]
    item, clauses = _comprehension(term)
    tested = (
        [target, of, *(f":if {_hy(test)}" for test in tests)] for target, of, tests in clauses
    )
    return ["lfor", *chain.from_iterable(tested), item]


def _hy_call(call: ast.Call) -> str:
    """`sxml` and a quasiquote expand into calls, which are shown as the tuples that they build."""
    builder: Any = getattr(call.func, "content", None)
    match getattr(builder, "__module__", ""), call.args:
        case "shtml.scheme.template", parts if builder.__name__ == "attribute_list":
            return f"[#{_form(value('@'), *parts)}]"
        case "shtml.scheme.template", [part]:
            return _hy(part)
        case "hy.models", [ast.List(parts)]:
            return f"#{_form(*parts)}"
        case "hy.models", [Value(content=list(items))]:
            return _hy(value(tuple(items)))
    return _form(call.func, *call.args, *call.keywords)


def _form(*items: Any) -> str:
    return f"({' '.join(map(_hy, items))})"


def _hy_value(term: Value) -> str:
    """A run shows its texts as texts."""
    is_run = term.run and type(term.content) is tuple
    return _repr(Tail(term.content, 0) if is_run else term.content, HY.code_for)
