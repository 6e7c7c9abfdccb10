"""A function's body as one expression, in Python's syntax tree. Hy compiles to the same."""

import ast
import linecache
from collections.abc import Callable, Sequence
from itertools import takewhile
from types import ModuleType
from typing import Any, cast

from shtml.errors import ShtmlError
from shtml.language import language_of

_EXPRESSIONS = (
    ast.Constant, ast.Name, ast.Call, ast.IfExp, ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare,
    ast.Tuple, ast.List, ast.Subscript, ast.Slice, ast.Attribute, ast.Starred, ast.Dict,
    ast.Set,
)  # fmt: skip
_CONSTRUCTS = {
    ast.For: "a for loop", ast.While: "a while loop", ast.With: "a with block",
    ast.Try: "a try block", ast.Raise: "a raise", ast.Assert: "an assert",
    ast.Expr: "a statement that is run for its effect", ast.Global: "a global declaration",
    ast.Nonlocal: "a nonlocal declaration", ast.FunctionDef: "a decorated inner function",
    ast.Yield: "a yield", ast.YieldFrom: "a yield", ast.Assign: "an assignment into a value",
    ast.AugAssign: "an assignment in place", ast.NamedExpr: "an assignment expression",
}  # fmt: skip
_VALUE_WIDTH = 200


class Value(ast.expr):
    """A finished term. `name` is set for a function, and `run` for a tuple that is no element."""

    _fields = ()
    content: Any
    name: str | None
    run: bool
    source: "Closure | None" = None  # For a function with no name.


def value(content: Any, name: str | None = None, run: bool = False) -> Value:
    term = Value()
    term.content, term.name, term.run = content, name, run
    return term


def shortened(text: str) -> str:
    return text if len(text) <= _VALUE_WIDTH else f"{text[:_VALUE_WIDTH]}…"


def mapped(term: ast.AST, change: Callable[[Any], Any]) -> Any:
    """A copy of a term with `change` applied to each term directly inside it, left to right."""

    def changed(item: Any) -> Any:
        if isinstance(item, ast.Starred | ast.keyword | ast.Slice):  # These cannot stand alone.
            return mapped(item, change)
        return change(item) if isinstance(item, ast.expr) else item

    result = copied(term)
    for field, content in ast.iter_fields(term):
        setattr(
            result,
            field,
            [*map(changed, content)] if isinstance(content, list) else changed(content),
        )
    return result


def copied(term: Any) -> Any:
    result = ast.AST.__new__(type(term))
    vars(result).update(vars(term))
    return result


class Let(ast.expr):
    """`value` is bound to `target` in `body`.

    Of the `kind` "case", the target is a pattern, and if it does not fit the term is `otherwise`.
    Of the kind "each", every item of the value is bound in turn, and the bodies are lists to join.
    """

    _fields = ("value", "body", "otherwise")
    kind: str
    target: Any
    names: list[str]
    value: ast.expr
    body: ast.expr
    otherwise: ast.expr | None
    until: Callable[[Any], bool] = staticmethod(lambda item: False)  # Where `any` or `all` stops.


def let(
    target: Any,
    value: ast.expr,
    body: ast.expr,
    kind: str = "let",
    otherwise: ast.expr | None = None,
) -> ast.expr:
    if isinstance(body, ast.Name) and body.id == getattr(target, "id", None):
        return value
    term = Let(value=value, body=body, otherwise=otherwise)  # type: ignore[call-arg]
    field = ("name", "rest") if kind == "case" else ("id",)
    term.names = [
        name for n in ast.walk(target) for key in field if (name := getattr(n, key, None))
    ]
    term.kind, term.target = kind, target
    return term


class Closure(ast.expr):
    """A lambda or inner function. `captured` has a term for each outer name that it uses."""

    _fields = ("captured",)
    definitions: list[Any]  # Inner functions that stand together may call each other.
    chosen: Any
    names: list[str]
    captured: list[ast.expr]


def closure(chosen: ast.FunctionDef | ast.Lambda, definitions: list[Any]) -> Closure:
    own = {each.name for each in definitions if isinstance(each, ast.FunctionDef)}
    names = sorted({name for each in definitions for name in _free_names(each)} - own)
    term = Closure(captured=[ast.Name(name, ast.Load()) for name in names])  # type: ignore[call-arg]
    term.definitions, term.chosen, term.names = definitions, chosen, names
    return term


def _free_names(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Name):
        return {node.id}
    found = {name for child in ast.iter_child_nodes(node) for name in _free_names(child)}
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        found -= {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
    if isinstance(node, ast.FunctionDef):
        found -= {each.name for each in node.body if isinstance(each, ast.FunctionDef)}
        found -= {
            name
            for each in node.body
            if isinstance(each, ast.Assign)
            for target in each.targets
            for name in _free_names(target)
        }
    return found


class Unsteppable(ShtmlError):
    """A function is beyond evaluation by substitution."""

    construct: ast.AST | None = None  # What in its body is, if that is the cause.


def cannot_step(function: Any, reason: str) -> Unsteppable:
    name = language_of(function).show_name(getattr(function, "__name__", "this"))
    return Unsteppable(f"steps cannot follow {name}: {reason}")


def body_of(function: Any, definition: ast.FunctionDef | ast.Lambda | None = None) -> ast.expr:
    """The body of a function, or of a `definition` inside it."""
    definition = definition or _definition(function)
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
        error = cannot_step(function, reason)
        error.construct = node
        raise error from None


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
        case [ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value), *rest]:
            if not any(isinstance(n, ast.Subscript | ast.Attribute) for n in ast.walk(target)):
                return let(target, _expression(value), _statements(rest))
        case [ast.Match(subject, cases), *rest]:
            return _cases(_expression(subject), cases, rest)
        case [ast.FunctionDef(decorator_list=[]), *_]:
            inner = [*takewhile(lambda each: isinstance(each, ast.FunctionDef), statements)]
            body = _statements(statements[len(inner) :])
            for each in reversed(cast(list[ast.FunctionDef], inner)):
                body = let(ast.Name(each.name, ast.Store()), closure(each, inner), body)
            return body
    raise _Beyond(statements[0])


def _cases(subject: ast.expr, cases: list[ast.match_case], rest: list[ast.stmt]) -> ast.expr:
    term, name = _statements(rest), "_subject"
    for case in reversed(cases):
        body = _statements([*case.body, *rest])
        body = ast.IfExp(_expression(case.guard), body, term) if case.guard else body
        term = let(case.pattern, ast.Name(name, ast.Load()), body, "case", term)
    return let(ast.Name(name, ast.Store()), subject, term)


def _each(item: ast.expr, clauses: list[ast.comprehension]) -> ast.expr:
    """A comprehension, as the list that it makes."""
    term: ast.expr = ast.List([_expression(item)], ast.Load())
    for clause in reversed(clauses):
        for test in reversed(clause.ifs):
            term = ast.IfExp(_expression(test), term, ast.List([], ast.Load()))
        term = let(clause.target, _expression(clause.iter), term, "each")
    return term


def _formatted(parts: list[ast.expr]) -> ast.expr:
    """An f-string, as a call of `format`."""
    template, values = "", list[ast.expr]()
    for part in parts:
        if isinstance(part, ast.FormattedValue):
            conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
            template += "{" + conversion + ":{}" * bool(part.format_spec) + "}"
            values += filter(None, [part.value, part.format_spec])
        else:
            template += str(cast(ast.Constant, part).value).replace("{", "{{").replace("}", "}}")
    return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), values, [])


def _expression(expression: ast.expr) -> ast.expr:
    match expression:
        case ast.Lambda():
            return closure(expression, [expression])
        case ast.ListComp(item, clauses) | ast.GeneratorExp(item, clauses):
            return _each(item, clauses)
        case ast.SetComp(item, clauses):
            return ast.Call(value(set), [_each(item, clauses)], [])
        case ast.DictComp(key, item, clauses):
            return ast.Call(value(dict), [_each(ast.Tuple([key, item], ast.Load()), clauses)], [])
        case ast.JoinedStr(parts):
            return _expression(_formatted(parts))
    if not isinstance(expression, _EXPRESSIONS):
        raise _Beyond(expression)
    return cast(ast.expr, mapped(expression, _expression))


def _definition(function: Any) -> ast.FunctionDef | ast.Lambda:
    code = function.__code__
    linecache.checkcache(code.co_filename)
    source = "".join(linecache.getlines(code.co_filename, function.__globals__))
    try:
        home = ModuleType(function.__module__ or "__main__")
        vars(home).update(function.__globals__)
        module = language_of(function).parse_for_steps(source, code.co_filename, home)
    except SyntaxError:
        raise cannot_step(function, "its source has changed since it was loaded") from None
    found = [
        node
        for node in ast.walk(module)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and code.co_firstlineno in [n.lineno for n in (node, *getattr(node, "decorator_list", ()))]
        and [each.arg for each in node.args.args]
        == [*code.co_varnames[code.co_posonlyargcount : code.co_argcount]]
    ]
    if len(found) != 1:
        raise cannot_step(
            function, "its source is not to be found; define it in a file or the shtml REPL"
        )
    return found[0]
