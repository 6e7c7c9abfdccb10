"""Writing a term in Python, Hy or Scheme."""

import ast
import inspect
import re
from collections.abc import Callable
from typing import Any

from shtml.errors import brief, printable
from shtml.language import HY, SCHEME, Language
from shtml.language.code import as_tree
from shtml.queue import Queue
from shtml.stepper.scheme_notation import in_scheme
from shtml.stepper.substitution import opened
from shtml.stepper.terms import Closure, Let, Value, mapped, value
from shtml.tree.plain import Symbol
from shtml.tree.tail import Tail
from shtml.writers.layout import flat

_HY_OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|",
    ast.BitXor: "^", ast.MatMult: "@", ast.USub: "-", ast.UAdd: "+", ast.Invert: "bnot",
    ast.Not: "not", ast.And: "and", ast.Or: "or", ast.Eq: "=", ast.NotEq: "!=", ast.Lt: "<",
    ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=", ast.Is: "is", ast.IsNot: "is-not", ast.In: "in",
    ast.NotIn: "not-in",
}  # fmt: skip
_VALUE_WIDTH = 200


def write_term(language: Language, term: ast.expr) -> str:
    """One line of `steps`. A finished value is never shortened."""
    if language is SCHEME:
        return printable(in_scheme(term))
    if isinstance(term, Value):
        return printable(
            _hy_value(term.content, term.run) if language is HY else _repr(term.content)
        )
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


def _shortened(text: str) -> str:
    return text if len(text) <= _VALUE_WIDTH else f"{text[:_VALUE_WIDTH]}…"


def _python(term: ast.expr) -> ast.expr:
    match term:
        case Value(source=Closure() as source) | (Closure() as source):
            return ast.Lambda(source.chosen.args, _python(opened(source)))
        case Value():
            if owner := _receiver(term):
                return ast.Attribute(_python(owner), term.content.__name__)
            text = _name(term) or _shortened(_repr(term.content))
            is_negative = text.startswith("-")  # So that it gets parentheses where it needs them.
            return ast.UnaryOp(ast.USub(), ast.Name(text[1:])) if is_negative else ast.Name(text)
        case Let():
            name = ast.arguments([], [ast.arg(term.name)], None, [], [], None, [])
            return ast.Call(ast.Lambda(name, _python(term.body)), [_python(term.value)], [])
    return mapped(term, _python)  # type: ignore[no-any-return]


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
            return HY.show_name(name) if name else _shortened(_hy_value(term.content, term.run))
        case ast.Name(name):  # Hy's let gives each variable a prefix and a number.
            return HY.show_name(re.sub(r"^_[a-z]+_let_(.*)_\d+$", r"\1", name))
        case ast.Call():
            return _hy_call(term)
        case ast.keyword(name, argument):
            return f"{f':{HY.show_name(name)}' if name else '#**'} {_hy(argument)}"
        case ast.Starred(argument):
            return f"#* {_hy(argument)}"
        case ast.List(items):
            return f"[{' '.join(map(_hy, items))}]"
        case ast.Tuple(items):
            return f"#{_form(*items)}"
    return _form(*_hy_operation(term))


def _hy_operation(term: Any) -> list[Any]:
    """The head and the operands of the form for an operator or a special form."""
    match term:
        case Let():
            return ["let", f"[{_hy(ast.Name(term.name))} {_hy(term.value)}]", term.body]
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


def _hy_value(content: Any, run: bool = False) -> str:
    """Code that gives this value: a tree is quoted, and a run shows its texts as texts."""
    if type(content) is Symbol or (type(content) is Tail and not as_tree(content)):
        return f"'{flat(HY.form(content))}"
    if isinstance(content, Queue):
        return f"(Queue {_hy_value(list(content))})"
    tree = as_tree(list(content) if run and isinstance(content, tuple) else content)
    if isinstance(content, list) and not (tree and any(type(node) is tuple for node in tree)):
        return f"[{' '.join(map(_hy_value, content))}]"
    if tree is not None:
        return f"'{flat(HY.form(Tail(content, 0) if run else content))}"
    return _repr(tuple(content) if isinstance(content, tuple) else content, HY.show)
