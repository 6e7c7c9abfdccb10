"""Putting values in place of the names in a term."""

import ast
import builtins
import inspect
import operator
from collections.abc import Mapping
from typing import Any

from shtml.stepper.terms import Closure, Let, Value, body_of, copied, mapped, value


def substitute(term: ast.expr, local: Mapping[str, Any], outer: Mapping[str, Any]) -> Any:
    """Put values in place of names. `local` has terms, and `outer` plain values."""
    match term:
        case ast.Constant(content):
            return value(content)
        case ast.Name(name) if name in local:
            return local[name]
        case ast.Name(name) if name in outer:
            return value(
                outer[name],
                name if callable(outer[name]) or inspect.ismodule(outer[name]) else None,
            )
        case Let():
            inner = {**local, **{name: ast.Name(name, ast.Load()) for name in term.names}}
            result = copied(term)
            result.value = substitute(term.value, local, outer)
            result.body = substitute(term.body, inner, outer)
            result.otherwise = term.otherwise and substitute(term.otherwise, local, outer)
            return result
    return _folded(mapped(term, lambda part: substitute(part, local, outer)))


def _folded(term: ast.expr) -> ast.expr:
    """What Hy writes for a quotation or a macro's helper is worked out at once, and never shown."""
    match term:
        case ast.Attribute(Value(content=owner, name=str(path)), name) if (
            path.split(".")[0] == "hy"
        ):
            return value(getattr(owner, name), f"{path}.{name}")
        case ast.Call(Value(name=str(path)) as kind, [Value(content=str(content))]):
            if path in ("hy.models.Symbol", "hy.models.String"):
                return value(
                    kind.content(content, **{"from_parser": True} if "Symbol" in path else {})
                )
        case ast.Call(Value(content=builtins.any | builtins.all as test), [Let() as items]):
            items.until = bool if test is any else operator.not_
    return term


def opened(term: Closure) -> ast.expr:
    """A closure's body, with what it captured in place, for showing."""
    captured = dict(zip(term.names, term.captured, strict=True))
    return substitute(body_of(opened, term.chosen), captured, {})  # type: ignore[no-any-return]
