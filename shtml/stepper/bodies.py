"""A function's body as one term."""

import ast
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, cast

from shtml.stepper.rewrites import Unsteppable
from shtml.stepper.terms import (
    FunctionNode,
    Let,
    assigned_names,
    closure,
    free_names,
    let,
    mapped,
    placed,
    value,
)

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
SUBJECT = "_hy_anon_subject"  # The variable for what a `match` is about. No program has it.


class UnsupportedSyntax(Unsteppable):
    """Raised when a body has a `construct`, such as a loop, that no term can express."""

    def __init__(self, construct: ast.stmt | ast.expr, what: str = "") -> None:
        match construct:
            case ast.Expr(ast.Yield() | ast.YieldFrom() as inner):
                construct = inner
        what = what or _CONSTRUCTS.get(type(construct), type(construct).__name__)
        super().__init__(f"it has {what} on line {construct.lineno}")
        self.construct = construct


def body_of(function: FunctionNode) -> ast.expr:
    """The term for a function's body. It raises UnsupportedSyntax if there is none."""
    if isinstance(function, ast.Lambda):
        return term_of(function.body)
    return _statements(function.body)


def term_of(expression: ast.expr) -> ast.expr:
    """The term for an expression of the source."""
    term: ast.expr
    match expression:
        case ast.Lambda():
            term = closure(expression, [expression])
        case ast.ListComp(item, clauses):
            term = _each(item, clauses)
        case ast.GeneratorExp(item, clauses):
            term = _each(item, clauses)
            term.is_generator = True
        case ast.SetComp(item, clauses):
            term = ast.Call(value(set), [_each(item, clauses)], [])
        case ast.DictComp(key, item, clauses):
            term = ast.Call(value(dict), [_each(ast.Tuple([key, item], ast.Load()), clauses)], [])
        case ast.JoinedStr(parts):
            term = term_of(_formatted(parts))
        case _ if isinstance(expression, _EXPRESSIONS):
            term = mapped(expression, term_of)
        case _:
            raise UnsupportedSyntax(expression)
    return placed(term, expression)


def _statements(statements: Sequence[ast.stmt]) -> ast.expr:
    """Return the term for the value that these statements return.

    The statements after an `if` are copied into both of its branches.
    """
    match statements:
        case [] | [ast.Return(None), *_]:
            return ast.Constant(None)
        case [ast.Return(ast.expr() as result), *_]:
            return term_of(result)
        case [ast.Expr(ast.Constant() | ast.Name()) | ast.Pass(), *rest]:
            return _statements(rest)
        case [ast.If(test, then, otherwise), *rest]:
            branches = _statements([*then, *rest]), _statements([*otherwise, *rest])
            return ast.IfExp(term_of(test), *branches)
        case [ast.Assign([target], given) | ast.AnnAssign(target, _, ast.expr() as given), *rest]:
            if not any(isinstance(n, ast.Subscript | ast.Attribute) for n in ast.walk(target)):
                return _assignment(target, given, rest)
        case [ast.Match(subject, cases), *rest]:
            return _cases(term_of(subject), cases, rest)
        case [first, *_] if _is_plain_definition(first):
            inner = list(takewhile(_is_plain_definition, statements))
            return _definitions(inner, list(statements[len(inner) :]))
    raise UnsupportedSyntax(statements[0])


def _is_plain_definition(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef) and not statement.decorator_list


def _assignment(target: ast.expr, given: ast.expr, rest: list[ast.stmt]) -> ast.expr:
    """Return the term for `target = given` followed by the `rest` of the body."""
    match target, given:
        case ast.Name(name), ast.Lambda(parameters, body) if name in free_names(body):
            recursive = ast.FunctionDef(name, parameters, [ast.Return(body)], [], None, None)
            ast.copy_location(recursive, given)
            return _definitions([placed(recursive, given)], rest)
    _refuse_late_binding([node for node in ast.walk(given) if isinstance(node, ast.Lambda)], rest)
    return let(target, term_of(given), _statements(rest))


def _definitions(inner: list[Any], rest: list[ast.stmt]) -> ast.expr:
    """Return the term for some inner functions followed by the `rest` of the body."""
    _refuse_late_binding(inner, rest)
    body = _statements(rest)
    for each in reversed(inner):
        body = let(ast.Name(each.name, ast.Store()), closure(each, inner), body)
    return body


def _refuse_late_binding(functions: list[Any], rest: list[ast.stmt]) -> None:
    """Raise UnsupportedSyntax if one of the functions uses a variable that `rest` assigns.

    Python would give it the variable's latest value, but substitution would give it the first.
    """
    later = assigned_names(rest)
    for function in functions:
        if free_names(function) & later:
            raise UnsupportedSyntax(function, "an inner function that uses a variable set after it")


def _cases(subject: ast.expr, cases: list[ast.match_case], rest: list[ast.stmt]) -> ast.expr:
    """Return the term for a `match` statement: a chain of Lets, one for each case."""
    term = _statements(rest)
    for case in reversed(cases):
        body = _statements([*case.body, *rest])
        if case.guard:
            body = ast.IfExp(term_of(case.guard), body, term)
        term = let(case.pattern, ast.Name(SUBJECT, ast.Load()), body, "case", term)
    return let(ast.Name(SUBJECT, ast.Store()), subject, term)


def _each(item: ast.expr, clauses: list[ast.comprehension]) -> Let:
    """A comprehension, as the list that it makes."""
    term: ast.expr = ast.List([term_of(item)], ast.Load())
    for clause in reversed(clauses):
        for test in reversed(clause.ifs):
            term = ast.IfExp(term_of(test), term, ast.List([], ast.Load()))
        term = let(clause.target, term_of(clause.iter), term, "each")
    return cast(Let, term)


def _formatted(parts: list[ast.expr]) -> ast.expr:
    """An f-string, as a call of `format`."""
    template = ""
    values: list[ast.expr] = []
    for part in parts:
        if isinstance(part, ast.FormattedValue):
            conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
            layout = ":{}" if part.format_spec else ""
            template += "{" + conversion + layout + "}"
            values += filter(None, [part.value, part.format_spec])
        else:
            template += str(cast(ast.Constant, part).value).replace("{", "{{").replace("}", "}}")
    return ast.Call(ast.Attribute(ast.Constant(template), "format", ast.Load()), values, [])
