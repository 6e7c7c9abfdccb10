"""The terms that `steps` reduces: Python's syntax tree for expressions, with three more nodes.

Hy compiles to the same tree. A term that comes from the source has its place there as `span`.
"""

import ast
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

from shtml.spans import Span

T = TypeVar("T", bound=ast.AST)
FunctionNode: TypeAlias = ast.FunctionDef | ast.Lambda


class Value(ast.expr):
    """A finished term. `name` is what the source called it, if it is a function or a module."""

    _fields = ()
    content: Any
    name: str | None


def value(content: Any, name: str | None = None) -> Value:
    """Return the finished term for a Python value."""
    term = Value()
    term.content = content
    term.name = name
    return term


class Let(ast.expr):
    """`value` is bound to `target` in `body`.

    Of the `kind` "case", the target is a pattern, and if it does not fit the term is `otherwise`.
    Of the kind "each", every item of the value is bound in turn, and the bodies are lists to join.
    """

    _fields = ("value", "body", "otherwise", "captured")
    kind: str
    target: Any
    names: list[str]  # Those that it binds.
    value: ast.expr
    body: ast.expr
    otherwise: ast.expr | None
    free: list[str]  # The names in a pattern that it does not bind, such as those of classes.
    captured: list[ast.expr]  # A term for each of them.
    is_generator = False
    until: Callable[[Any], bool] = staticmethod(lambda item: False)  # The last item that is needed.


def let(
    target: Any,
    value: ast.expr,
    body: ast.expr,
    kind: str = "let",
    otherwise: ast.expr | None = None,
) -> ast.expr:
    """Return a Let that binds `target` in `body`. `let x = v in x` is simplified to `v`."""
    if isinstance(body, ast.Name) and body.id == getattr(target, "id", None):
        return value
    free = sorted(free_names(target))
    captured = [ast.Name(name, ast.Load()) for name in free]
    term = Let(value=value, body=body, otherwise=otherwise, captured=captured)  # type: ignore[call-arg]
    term.kind = kind
    term.target = target
    term.names = bound_names(target)
    term.free = free
    return term


class Closure(ast.expr):
    """A lambda or inner function. `captured` has a term for each of its `free` names."""

    _fields = ("captured",)
    definitions: list[Any]  # Inner functions that stand together may call each other.
    chosen: FunctionNode
    free: list[str]
    captured: list[ast.expr]


def closure(chosen: FunctionNode, definitions: list[Any]) -> Closure:
    """Return the Closure for `chosen`, which is one of a group of `definitions`."""
    own = {each.name for each in definitions if isinstance(each, ast.FunctionDef)}
    free = sorted({name for each in definitions for name in free_names(each)} - own)
    term = Closure(captured=[ast.Name(name, ast.Load()) for name in free])  # type: ignore[call-arg]
    term.definitions = definitions
    term.chosen = chosen
    term.free = free
    return placed(term, chosen)


def free_names(node: ast.AST) -> set[str]:
    """The names that a piece of source uses and does not bind.

    >>> sorted(free_names(ast.parse("lambda x, n=n: [x + y + z for y in x]")))
    ['n', 'z']
    """
    match node:
        case ast.Name(name, ast.Load()):
            return {name}
        case ast.Lambda(parameters, body):
            return free_names(parameters) | (free_names(body) - set(parameter_names(parameters)))
        case ast.FunctionDef(_, parameters, statements):
            local = {*parameter_names(parameters), *assigned_names(statements)}
            used = set[str]().union(*map(free_names, statements))
            returns = free_names(node.returns) if node.returns else set()
            return free_names(parameters) | returns | (used - local)
    found = set[str]().union(*map(free_names, ast.iter_child_nodes(node)))
    if clauses := getattr(node, "generators", None):
        variables = {name for clause in clauses for name in bound_names(clause.target)}
        return (found - variables) | free_names(clauses[0].iter)
    return found


def bound_names(target: ast.AST) -> list[str]:
    """The variables of a pattern, or of the left side of an assignment."""
    found = []
    for node in ast.walk(target):
        match node:
            case ast.Name(name, ast.Store()):
                found.append(name)
            case ast.MatchAs(name=str(name)) | ast.MatchStar(str(name)):
                found.append(name)
            case ast.MatchMapping(rest=str(name)):
                found.append(name)
    return list(dict.fromkeys(found))


def assigned_names(statements: list[ast.stmt]) -> set[str]:
    """The variables that these statements give values to."""
    found: set[str] = set()
    for statement in statements:
        match statement:
            case ast.FunctionDef(name):
                found.add(name)
            case ast.Assign(targets):
                found.update(*map(bound_names, targets))
            case ast.AnnAssign(target):
                found.update(bound_names(target))
            case ast.If(_, then, otherwise):
                found.update(assigned_names([*then, *otherwise]))
            case ast.Match(_, cases):
                for case in cases:
                    found.update(bound_names(case.pattern), assigned_names(case.body))
    return found


def parameter_names(parameters: ast.arguments) -> list[str]:
    named = [*parameters.posonlyargs, *parameters.args, *parameters.kwonlyargs]
    return [each.arg for each in (*named, parameters.vararg, parameters.kwarg) if each]


def span_of(term: ast.AST) -> Span | None:
    return getattr(term, "span", None)


def placed(term: T, source: ast.AST) -> T:
    """Give `term` the span of `source`, and return it."""
    vars(term)["span"] = span_of(source)
    return term


def parts_of(term: ast.expr) -> list[ast.expr]:
    """The terms directly inside a term, left to right."""
    parts: list[ast.expr] = []
    mapped(term, parts.append)
    return parts


def mapped(term: ast.AST, change: Callable[[Any], Any]) -> Any:
    """A copy of a term with `change` applied to each term directly inside it, left to right."""

    def changed(item: Any) -> Any:
        if isinstance(item, list):
            return [changed(each) for each in item]
        if isinstance(item, ast.Starred | ast.keyword | ast.Slice):  # These cannot stand alone.
            return mapped(item, change)
        return change(item) if isinstance(item, ast.expr) else item

    result = copied(term)
    for field, content in ast.iter_fields(term):
        setattr(result, field, changed(content))
    return result


def copied(term: Any) -> Any:
    """Return a shallow copy of a node, with its span and any other attributes."""
    result = ast.AST.__new__(type(term))
    vars(result).update(vars(term))
    return result
