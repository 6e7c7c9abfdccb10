"""What becomes of the value of each call in a Python or Hy function.

A call is in tail position if its function has nothing left to do but give that value. Its value is
discarded if it stands as a statement, or goes to a variable that is never read.
"""

import ast
from collections.abc import Iterator

from shtml.labs.run.python.mutation import Function
from shtml.language.code import is_generated_name

# What a function does after a statement. It may also be the name of a temporary of Hy's to return.
_MORE_WORK = "<more work>"
_NOTHING = "<nothing>"


def tail_calls(function: Function) -> set[ast.Call]:
    """The calls in tail position, less those of inner functions.

    >>> [f] = ast.parse("def f(n): return g(n) or (0 + h(n) if n else i(j(n)))").body
    >>> [ast.unparse(call) for call in tail_calls(f)]
    ['i(j(n))']
    """
    if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in _own_nodes(function)):
        return set()
    if isinstance(function, ast.Lambda):
        return set(_in_expression(function.body))
    return set(_in_block(function.body, _NOTHING))


def discarded_calls(function: Function) -> set[ast.Call]:
    """The calls whose value nothing uses, in a function and in those inside it."""
    read = {
        node.id
        for node in ast.walk(function)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    found: set[ast.Call] = set()
    for node in ast.walk(function):
        match node:
            case ast.Expr(value):
                found.update(_in_expression(value))
            case ast.Assign([ast.Name(name)], value) if name not in read:
                found.update(_in_expression(value))
    return found


def _in_block(block: list[ast.stmt], after: str) -> Iterator[ast.Call]:
    """Yield a block's tail calls. `after` is what the function does after the block."""
    for statement in reversed(block):
        yield from _in_statement(statement, after)
        after = _from_start_of(statement, after)


def _from_start_of(statement: ast.stmt, after: str) -> str:
    """What the function does from this statement on."""
    match statement:
        case ast.Return(ast.Name(name)) if is_generated_name(name):
            return name
        case ast.Assign([ast.Name(target)], ast.Name(name)) if target == after:
            return name if is_generated_name(name) else _MORE_WORK
        case ast.Return(None):
            return _NOTHING
    return _MORE_WORK


def _in_statement(statement: ast.stmt, after: str) -> Iterator[ast.Call]:
    """Yield a statement's tail calls. `after` is what the function does next.

    A `with` and the body of a `try` have none, since they wait for their calls.
    """
    match statement:
        case ast.Return(ast.expr() as value):
            yield from _in_expression(value)
        case ast.Assign([ast.Name(name)], value) if name == after:
            yield from _in_expression(value)
        case ast.Expr(value) if after == _NOTHING:
            yield from _in_expression(value)
        case ast.If(_, then, otherwise):
            yield from _in_block(then, after)
            yield from _in_block(otherwise, after)
        case ast.Match(_, cases):
            for case in cases:
                yield from _in_block(case.body, after)
        case ast.For() | ast.While():
            yield from _in_block(statement.body, _MORE_WORK)
            yield from _in_block(statement.orelse, after)
        case ast.Try(_, handlers, otherwise, []):
            for block in [*(handler.body for handler in handlers), otherwise]:
                yield from _in_block(block, after)


def _in_expression(node: ast.expr) -> Iterator[ast.Call]:
    """Yield the calls whose value becomes the value of the whole expression."""
    match node:
        case ast.Call():
            yield node
        case ast.IfExp(_, then, otherwise):
            yield from _in_expression(then)
            yield from _in_expression(otherwise)
        case ast.BoolOp(_, [*_, last]):
            yield from _in_expression(last)


def _own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the descendants of a node, without entering inner functions."""
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, Function):
            yield child
            yield from _own_nodes(child)
