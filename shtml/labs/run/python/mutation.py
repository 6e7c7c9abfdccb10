"""Finding where a function in Python or Hy reassigns a variable or changes a value in place."""

import ast
from collections.abc import Iterator
from typing import TypeAlias

from shtml.labs.run.names import FunctionName

Function: TypeAlias = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Bound: TypeAlias = dict[str, ast.AST]  # Each variable that may have a value, and what gave it one.

CHANGES_VALUE = "changes a value in place"
CHANGES_VARIABLE = "gives a variable a new value"

MUTATING_METHODS = frozenset(
    """
    add append appendleft clear difference_update discard extend extendleft insert
    intersection_update move_to_end pop popitem popleft remove reverse rotate setdefault sort
    subtract symmetric_difference_update update __delitem__ __iadd__ __setattr__ __setitem__
    """.split()  # noqa: SIM905
)
_CONTAINERS = {
    *("array", "bytearray", "dict", "list", "set"),
    *("collections", "defaultdict", "deque", "OrderedDict"),
}
_MUTATING_FUNCTIONS = {
    "bisect": {"insort", "insort_left", "insort_right"},
    "builtins": {"delattr", "setattr"},
    "heapq": {"heapify", "heappop", "heappush", "heappushpop", "heapreplace"},
    "operator": {"delitem", "iadd", "iconcat", "setitem"},
    "random": {"shuffle"},
}


def is_mutator(function: FunctionName) -> bool:
    """Is it a function or a method of the library's that changes its argument?"""
    if function.owner in _CONTAINERS:
        return function.name in MUTATING_METHODS
    return function.name in _MUTATING_FUNCTIONS.get(function.owner, ())


def stores(function: Function) -> Iterator[tuple[ast.AST, str]]:
    """Each place that changes a value or an outer variable, and what it does.

    To set the attributes of a new object, in `__init__`, changes nothing.
    """
    is_constructor = getattr(function, "name", "") in ("__init__", "__post_init__")
    for node in ast.walk(function):
        match node:
            case ast.Attribute(value=ast.Name("self"), ctx=ast.Store()) if is_constructor:
                pass
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                yield node, CHANGES_VALUE
            case ast.AugAssign(target=ast.Name()):
                yield node, CHANGES_VARIABLE
            case ast.Delete():
                yield node, "deletes something"
            case ast.Global() | ast.Nonlocal():
                yield node, "lets a function change an outer variable"


def reassignments(function: Function) -> list[ast.AST]:
    """The assignments to a variable that may have a value already. A parameter has one.

    >>> [f] = ast.parse("def f(x):\\n if x: y = 1\\n else: y = 2\\n x = y").body
    >>> [ast.unparse(each) for each in reassignments(f)]
    ['x = y']
    """
    found: list[ast.AST] = []
    for inner in ast.walk(function):
        if isinstance(inner, Function):
            parameters = (node for node in ast.walk(inner.args) if isinstance(node, ast.arg))
            bound: Bound = {parameter.arg: parameter for parameter in parameters}
            body = [inner.body] if isinstance(inner, ast.Lambda) else inner.body
            _follow(list(body), bound, found)
    return found


def _follow(block: list[ast.AST], bound: Bound, found: list[ast.AST]) -> Bound:
    """Return the variables that may be bound after a block. Add reassignments to `found`."""
    bound = dict(bound)
    for statement in block:
        if isinstance(statement, Function | ast.ClassDef):
            continue
        for assignment, name in _assignments(statement):
            if name in bound and not _is_one_form(bound[name], assignment):
                found.append(assignment)
            bound.setdefault(name, assignment)
        if isinstance(statement, ast.Return | ast.Raise):
            return {}
        before = dict(bound)
        for branch in _branches(statement):
            bound |= _follow(branch, before, found)
        bound |= _follow(getattr(statement, "finalbody", []), bound, found)
    return bound


def _branches(statement: ast.AST) -> list[list[ast.AST]]:
    """The blocks of a statement, of which one is taken."""
    match statement:
        case ast.Match(cases=cases):
            return [[*case.body] for case in cases]
        case ast.Try(body, handlers, orelse):
            recoveries: list[list[ast.AST]] = [[*handler.body] for handler in handlers]
            return [[*body, *orelse], *recoveries]
        case ast.If(_, then, otherwise):
            return [[*then], [*otherwise]]
        case ast.For() | ast.While():
            return [[*statement.body, *statement.orelse]]
        case ast.With(body=body):
            return [[*body]]
    return []


def _assignments(node: ast.AST) -> Iterator[tuple[ast.AST, str]]:
    """Yield (assignment, variable) for one statement, without entering its blocks.

    Loop variables, `_`, and the temporaries of Hy's compiler are left out.
    """
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt | ast.Lambda | ast.match_case | ast.ExceptHandler):
            yield from _assignments(child)
    match node:
        case ast.Assign(targets):
            pass
        case ast.AnnAssign(target, _, ast.expr()) | ast.NamedExpr(target):
            targets = [target]
        case _:
            return
    for whole in targets:
        for part in ast.walk(whole):
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                is_generated = part.id.startswith(("_hy_anon", "_hy_gensym"))
                if part.id != "_" and not is_generated:
                    yield node, part.id


def _is_one_form(first: ast.AST, second: ast.AST) -> bool:
    """Return whether two assignments come from a single form of Hy's.

    Hy compiles some of its forms to several assignments, of which the first spans the rest.
    """
    if not (isinstance(first, ast.Assign) and isinstance(second, ast.Assign)):
        return False
    starts_before = (first.lineno, first.col_offset) <= (second.lineno, second.col_offset)
    return starts_before and end_of(second) <= end_of(first)


def end_of(node: ast.stmt | ast.expr) -> tuple[int, int]:
    return node.end_lineno or 0, node.end_col_offset or 0
