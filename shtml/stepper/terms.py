"""A function's body as one expression, in Python's syntax tree. Hy compiles to the same."""

import ast
import linecache
from collections.abc import Sequence
from types import ModuleType
from typing import Any

from shtml.errors import ShtmlError
from shtml.language import language_of

_EXPRESSIONS = (
    ast.Constant, ast.Name, ast.Call, ast.IfExp, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare,
    ast.Tuple, ast.List, ast.Subscript, ast.Slice, ast.Attribute, ast.Starred,
)  # fmt: skip
_CONSTRUCTS = {
    ast.For: "a for loop", ast.While: "a while loop", ast.With: "a with block",
    ast.Try: "a try block", ast.Match: "a match", ast.Raise: "a raise", ast.Assert: "an assert",
    ast.Expr: "a statement that is run for its effect", ast.Global: "a global declaration",
    ast.Nonlocal: "a nonlocal declaration", ast.FunctionDef: "an inner function",
    ast.Lambda: "a lambda", ast.ListComp: "a comprehension", ast.SetComp: "a comprehension",
    ast.DictComp: "a comprehension", ast.GeneratorExp: "a generator expression",
    ast.Yield: "a yield", ast.YieldFrom: "a yield", ast.JoinedStr: "an f-string",
    ast.Assign: "an assignment to something other than one name", ast.Dict: "a dict literal",
    ast.AugAssign: "an assignment in place", ast.NamedExpr: "an assignment expression",
    ast.Set: "a set literal",
}  # fmt: skip


class Let(ast.expr):
    """`name` is `value` in `body`."""

    _fields = ("value", "body")
    name: str
    value: ast.expr
    body: ast.expr


def let(name: str, value: ast.expr, body: ast.expr) -> ast.expr:
    if isinstance(body, ast.Name) and body.id == name:
        return value
    term = Let(value=value, body=body)  # type: ignore[call-arg]
    term.name = name
    return term


class Unsteppable(ShtmlError):
    """A function is beyond evaluation by substitution."""


def cannot_step(function: Any, reason: str) -> Unsteppable:
    name = language_of(function).show_name(getattr(function, "__name__", "this"))
    return Unsteppable(f"steps cannot follow {name}: {reason}; trace can show its calls")


def body_of(function: Any) -> ast.expr:
    definition = _definition(function)
    try:
        if isinstance(definition, ast.Lambda):
            return _expression(definition.body)
        return _statements(definition.body)
    except _Beyond as found:
        (node,) = found.args
        inner = node.value if isinstance(node, ast.Expr) else None
        what = _CONSTRUCTS.get(
            type(inner if isinstance(inner, ast.Yield | ast.YieldFrom) else node)
        )
        reason = f"it has {what or type(node).__name__} on line {node.lineno}"
        raise cannot_step(function, reason) from None


class _Beyond(Exception):
    """Its argument is the construct that has no place in a term."""


def _statements(statements: Sequence[ast.stmt]) -> ast.expr:
    """What follows an `if` goes into both of its branches."""
    match statements:
        case [] | [ast.Return(None), *_]:
            return ast.Constant(None)
        case [ast.Return(ast.expr() as value), *_]:
            return _expression(value)
        case [ast.Expr(ast.Constant() | ast.Name()) | ast.Pass(), *rest]:
            return _statements(rest)
        case [ast.If(test, then, otherwise), *rest]:
            branches = _statements([*then, *rest]), _statements([*otherwise, *rest])
            return ast.IfExp(_expression(test), *branches)
        case [
            ast.Assign([ast.Name(name)], value)
            | ast.AnnAssign(ast.Name(name), _, ast.expr() as value),
            *rest,
        ]:
            return let(name, _expression(value), _statements(rest))
        case [ast.Assign([ast.Tuple(targets) | ast.List(targets)], value) as first, *rest]:
            return _unpacking(first, targets, _expression(value), _statements(rest))
    raise _Beyond(statements[0])


def _unpacking(
    statement: ast.stmt, targets: list[ast.expr], value: ast.expr, body: ast.expr
) -> ast.expr:
    """`a, *b = v` binds a to v[0] and b to list(v[1:])."""
    whole, after_star = f"items_{statement.lineno}", False
    bindings: list[tuple[str, ast.expr]] = []
    for index, target in enumerate(targets):
        from_end = index - len(targets)
        match target:
            case ast.Name(name):
                bindings.append((name, _parsed(f"{whole}[{from_end if after_star else index}]")))
            case ast.Starred(ast.Name(name)):
                bindings.append((name, _parsed(f"[*{whole}[{index}:{from_end + 1 or ''}]]")))
                after_star = True
            case _:
                raise _Beyond(statement)
    for name, part in reversed(bindings):
        body = let(name, part, body)
    return let(whole, value, body)


def _parsed(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body


def _expression(expression: ast.expr) -> ast.expr:
    for node in ast.walk(expression):
        if isinstance(node, ast.expr) and not isinstance(node, _EXPRESSIONS):
            raise _Beyond(node)
    return expression


def _definition(function: Any) -> ast.FunctionDef | ast.Lambda:
    code = function.__code__
    linecache.checkcache(code.co_filename)
    source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    try:
        home = ModuleType(function.__module__ or "__main__")
        vars(home).update(function.__globals__)
        module = language_of(function).parse(source, code.co_filename, home)
    except SyntaxError:
        raise cannot_step(function, "its source has changed since it was loaded") from None
    found = [
        node
        for node in ast.walk(module)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and code.co_firstlineno in [n.lineno for n in (node, *getattr(node, "decorator_list", ()))]
    ]
    if len(found) != 1:
        raise cannot_step(
            function, "its source is not to be found; define it in a file or the shtml REPL"
        )
    return found[0]
