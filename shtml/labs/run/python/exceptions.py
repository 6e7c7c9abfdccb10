"""The values involved in an error of Python's, found by running parts of its line again."""

import ast
import traceback
from collections.abc import Iterator
from contextlib import suppress
from types import FrameType
from typing import Any

import shtml
from shtml.errors import counted
from shtml.labs.run.program import Program, Show
from shtml.language import HY, PYTHON, exceptions
from shtml.language.hy.habits import EQUIVALENTS
from shtml.markup.elements import is_html

_HOW_TO_IMPORT = "If the task allows it, add its name to the import line."


def frames(error: BaseException | None, filename: str) -> list[tuple[FrameType, int]]:
    """The student's own frames, each with its line."""
    steps = traceback.walk_tb(error.__traceback__) if error else ()
    return [(frame, line) for frame, line in steps if frame.f_code.co_filename == filename]


def in_plain_words(error: BaseException, program: Program, show: Show) -> str:
    """Explain an error in the student's code, or return "" if we have no explanation."""
    for operation, values in _operations(error, program):
        if told := _with_values(error, operation, values, show):
            plain = exceptions.in_plain_words(error, program.language)
            is_mismatch = isinstance(operation, ast.BinOp)
            return f"{told} {plain.advice}".strip() if plain and is_mismatch else told
    name = getattr(error, "name", "") if type(error) is NameError else ""
    if program.language is HY and (advice := EQUIVALENTS.get(HY.show_name(name or "_"))):
        return advice
    if name in dir(shtml) and _is_called(name, error, program):
        shown = program.language.show_name(name)
        return f"{shown} is a function of shtml, but this file does not import it. {_HOW_TO_IMPORT}"
    if name and name.isalpha() and is_html(name):
        if program.language is PYTHON:
            return f'{name} is taken for a variable. The name of an element is a text: "{name}".'
        return f"{name} is taken for a variable. The name itself is written with a quote: '{name}."
    return "\n".join(hint.split("\n")[0] for hint in program.language.error_hints(error))


def _is_called(name: str, error: BaseException, program: Program) -> bool:
    """Is this name that of a function which is called on the line of the error?"""
    line = program.line_of(error)
    for statement in program.statements:
        for node in ast.walk(statement.code):
            match node:
                case ast.Call(ast.Name(called) as function) if function.lineno == line:
                    if called == name:
                        return True
    return False


def _with_values(error: BaseException, operation: ast.AST, values: list[Any], show: Show) -> str:
    """Explain an error by the operands' values, or return "" if they did not cause it."""
    match error, operation, values:
        case IndexError(), ast.Subscript(), [str() | tuple() | list() as items, int(index)]:
            if not -len(items) <= index < len(items):
                size = counted(len(items), "letter" if isinstance(items, str) else "item")
                return f"{show(items)} has {size}, so it has no index {index}. The first is 0."
        case TypeError(), ast.BinOp(op=op), [left, right] if left is not None and right is not None:
            if _fails(op, left, right):
                return _mismatch(op, left, right, show)
        case ValueError(), ast.Assign([ast.Tuple(names) | ast.List(names)]), [items]:
            size = counted(len(items), "letter" if isinstance(items, str) else "item")
            return f"{show(items)} has {size}, and cannot be shared among {len(names)} names."
        case KeyError(), ast.Subscript(), [dict() as table, key] if key not in table:
            return f"{show(table)} has no key {show(key)}."
    return ""


def _mismatch(op: ast.operator, left: Any, right: Any, show: Show) -> str:
    sign = ast.unparse(ast.BinOp(ast.Name(""), op, ast.Name(""))).strip()
    return f"The operator {sign} cannot combine {show(left)} with {show(right)}."


def _fails(op: ast.operator, left: Any, right: Any) -> bool:
    """Return whether applying the operator to these values raises TypeError."""
    try:
        _evaluated(
            ast.BinOp(ast.Name("a", ast.Load()), op, ast.Name("b", ast.Load())),
            {"a": left, "b": right},
        )
    except TypeError:
        return True
    return False


def _operations(error: BaseException, program: Program) -> Iterator[tuple[ast.AST, list[Any]]]:
    """Each operation on the line that raised, with its operands worked out again."""
    for frame, line in frames(error, program.filename)[-1:]:
        names = {**frame.f_globals, **frame.f_locals}
        for node in (node for top in program.statements for node in ast.walk(top.code)):
            if getattr(node, "lineno", 0) <= line <= (getattr(node, "end_lineno", 0) or 0):
                with suppress(Exception):
                    if operands := _operands(node):
                        yield node, [_evaluated(operand, names) for operand in operands]


def _operands(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Subscript(whole, index, ast.Load()) | ast.BinOp(whole, _, index):
            return [whole, index]
        case ast.Assign([ast.Tuple() | ast.List()], value):
            return [value]
    return []


def _evaluated(expression: ast.expr, names: dict[str, Any]) -> Any:
    return eval(
        compile(ast.fix_missing_locations(ast.Expression(expression)), "<part>", "eval"), names
    )
