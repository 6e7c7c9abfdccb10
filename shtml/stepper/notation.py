"""Writing a term in Python or in Hy."""

import ast
import inspect
import re
from collections.abc import Callable
from typing import Any

from shtml.errors import brief, printable
from shtml.language.code import spelt
from shtml.language.values import as_tree, tree_form
from shtml.queue import Queue
from shtml.stepper.substitution import Value, mapped, value
from shtml.stepper.terms import Let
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


def written(term: ast.expr, hy: bool) -> str:
    if isinstance(term, Value):  # A last line is never shortened.
        return printable(_hy_value(term.content, term.run) if hy else _repr(term.content))
    return printable(_hy(term) if hy else ast.unparse(_python(term)))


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


def _repr(content: Any, spell: Callable[[Any], str] = repr) -> str:
    try:
        return spell(content)
    except ValueError:  # A number with more digits than Python will write.
        return brief(content)


def _shortened(text: str) -> str:
    return text if len(text) <= _VALUE_WIDTH else f"{text[:_VALUE_WIDTH]}…"


def _python(term: ast.expr) -> ast.expr:
    match term:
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
        case None:
            return "None"
        case Value():
            if owner := _receiver(term):
                return _form(".", owner, spelt(term.content.__name__, True))
            name = _name(term)
            return spelt(name, True) if name else _shortened(_hy_value(term.content, term.run))
        case str():
            return term
        case ast.Name(name):
            return spelt(re.sub(r"^_hy_let_(.*)_\d+$", r"\1", name), True)
        case Let():
            return _form("let", f"[{_hy(ast.Name(term.name))} {_hy(term.value)}]", term.body)
        case ast.IfExp(test, then, otherwise):
            return _form("if", test, then, otherwise)
        case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
            return _form(_HY_OPERATORS[type(op)], left, right)
        case ast.Compare(left, ops, rest):
            return _form(_HY_OPERATORS[type(ops[0])], left, *rest)
        case ast.UnaryOp(op, operand):
            return _form(_HY_OPERATORS[type(op)], operand)
        case ast.BoolOp(op, operands):
            return _form(_HY_OPERATORS[type(op)], *operands)
        case ast.Call(Value(content=builder), parts) if _origin(builder) == "shtml.scheme.template":
            return (
                f"[#{_form(value('@'), *parts)}]"
                if builder.__name__ == "attribute_list"
                else _hy(parts[0])
            )
        case ast.Call(Value(content=builder), [ast.List(parts)]) if _origin(builder) == "hy.models":
            return f"#{_form(*parts)}"
        case ast.Call(Value(content=builder), [Value(content=list(items))]) if (
            _origin(builder) == "hy.models"
        ):
            return _hy(value(tuple(items)))
        case ast.Call(function, args, keywords):
            return _form(function, *args, *keywords)
        case ast.keyword(name, argument):
            return f"{f':{spelt(name, True)}' if name else '#**'} {_hy(argument)}"
        case ast.Starred(argument):
            return f"#* {_hy(argument)}"
        case ast.Subscript(whole, ast.Slice(lower, upper, step)):
            return _form("cut", whole, lower, upper, *filter(None, [step]))
        case ast.Subscript(whole, index):
            return _form("get", whole, index)
        case ast.Attribute(whole, name):
            return _form(".", whole, spelt(name, True))
        case ast.List(items):
            return f"[{' '.join(map(_hy, items))}]"
    return f"#{_form(*term.elts)}"


def _origin(function: Any) -> str:
    """`sxml` and a quasiquote expand into calls, which are shown as the tuples that they build."""
    return str(getattr(function, "__module__", ""))


def _form(*items: Any) -> str:
    return f"({' '.join(map(_hy, items))})"


def _hy_value(content: Any, run: bool = False) -> str:
    """Code that gives this value: a tree is quoted, and a run shows its texts as texts."""
    import hy

    if isinstance(content, Queue):
        return f"(Queue {_hy_value(list(content))})"
    tree = as_tree(list(content) if run and isinstance(content, tuple) else content)
    if isinstance(content, list) and not (tree and any(type(node) is tuple for node in tree)):
        return f"[{' '.join(map(_hy_value, content))}]"
    if tree is not None:
        return f"'{flat(tree_form(content, tree, True))}"
    return _repr(tuple(content) if isinstance(content, tuple) else content, hy.repr)
