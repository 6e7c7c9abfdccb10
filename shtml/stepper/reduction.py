"""Evaluation by substitution, one step at a time.

A step either replaces a call of one of the user's functions by its body, or does one primitive
operation. On entering a body, all that needs no further call of the user's is done at once, so
that `factorial(3)` goes straight to `3 * factorial(2)`.
"""

import ast
import builtins
import inspect
import operator
from collections import ChainMap
from collections.abc import Mapping
from itertools import pairwise
from typing import Any, cast

from shtml.language.code import calls_itself, is_users
from shtml.stepper.substitution import substitute
from shtml.stepper.terms import (
    Closure,
    Let,
    Unsteppable,
    Value,
    body_of,
    cannot_step,
    copied,
    mapped,
    value,
)
from shtml.tree.grammar import is_forest
from shtml.tree.lists import as_list, items_of
from shtml.tree.pairs import cons

_EFFECTS = (print, input, open, next, setattr, delattr, exec, eval, operator.setitem)
_MUTATORS = {
    "append", "extend", "insert", "pop", "popleft", "appendleft", "popitem", "remove", "clear",
    "sort", "reverse", "add", "discard", "update", "setdefault", "write", "read", "readline",
}  # fmt: skip


def way_to_redex(term: ast.expr) -> list[ast.expr]:
    """The terms that lead down to the redex: the leftmost place where a step can be taken."""
    first = _deciding_part(term)
    parts = [] if isinstance(term, Closure) else [first] if first else _parts(term)
    unfinished = next((part for part in parts if not isinstance(part, Value)), None)
    return [term, *way_to_redex(unfinished)] if unfinished else [term]


def plugged(way: list[ast.expr], new: ast.expr) -> ast.expr:
    """The first term of a way, with `new` in place of the last."""
    for old, outer in pairwise(reversed(way)):
        new = _short_circuited(_with_part(outer, old, new))
    return new


class Stepper:
    def __init__(self) -> None:
        self._bodies: dict[Any, ast.expr] = {}
        self._inner: dict[Any, Any] = {}  # The definition of each function that we have made.
        self._current: Any = None

    def reduced(self, redex: ast.expr) -> ast.expr:
        """What the last term of a `way_to_redex` becomes in one step."""
        if isinstance(redex, Closure):
            return self._made(redex)
        if _deciding_part(redex) is not None:
            return self._simplify(redex)
        return self._enter(redex) if _is_users_call(redex) else self._primitive(redex)

    def _enter(self, call: Any) -> ast.expr:
        function = self._current = inspect.unwrap(call.func.content)
        if function not in self._bodies:
            try:
                self._bodies[function] = body_of(function, self._inner.get(function.__code__))
            except Unsteppable as reason:
                if not self._bodies or not isinstance(reason.construct, ast.Try):
                    raise
                return self._compute(call)  # A helper that guards a fetch takes one step.
        signature = inspect.signature(function)
        gather = copied(call)
        gather.func = value(signature.bind)
        bound = self._compute(gather).content
        bound.apply_defaults()
        runs = [arg.content for arg in call.args if isinstance(arg, Value) and arg.run]
        lambdas = {
            id(arg.content): arg for arg in call.args if isinstance(arg, Value) and arg.source
        }
        given = {
            name: lambdas.get(id(content))
            or value(content, run=any(content is run for run in runs))
            for name, content in bound.arguments.items()
        }
        builds_run = calls_itself(function.__code__) and any(
            term.run or is_forest(term.content) for term in given.values()
        )
        filled = substitute(self._bodies[function], given, _outer_names(function))
        body = self._simplify(filled)
        if isinstance(body, Value) and isinstance(filled, Let) and filled.kind == "each":
            return filled  # Or else a comprehension would show no work at all.
        if (
            builds_run
            and isinstance(body, ast.Call)
            and getattr(body.func, "content", None) is cons
        ):
            body.builds_run = True  # type: ignore[attr-defined]
        return body

    def _simplify(self, term: ast.expr) -> ast.expr:
        """Do all that can be done without entering a function of the user's."""
        if isinstance(term, Value):
            return term
        if isinstance(term, ast.Name):
            raise NameError(f"name {term.id!r} is not defined")
        if isinstance(term, Closure):
            return self._made(term)
        first = _deciding_part(term)
        if first is None:
            is_let = isinstance(term, ast.Call) and _is_block(term.func)
            term = _short_circuited(mapped(term, self._simplify))
            if is_let and _has_only_values(term):
                return self._enter(term)
            is_ready = _has_only_values(term) and not _is_users_call(term)
            return self._primitive(term) if is_ready else term
        old, first = first, self._simplify(first)
        if not isinstance(first, Value):
            return _with_part(term, old, first)
        match term:
            case ast.IfExp(_, then, otherwise):
                return self._simplify(then if first.content else otherwise)
            case ast.BoolOp(op, [_, *rest]) if bool(first.content) == isinstance(op, ast.And):
                return self._simplify(ast.BoolOp(op, rest) if len(rest) > 1 else rest[0])
            case Let():
                return self._bound(term, first)
        return first

    def _bound(self, term: Let, given: Value) -> ast.expr:
        if term.kind != "each":
            found = self._bindings(term, given)
            body = term.otherwise if found is None else substitute(term.body, found, {})
            return self._simplify(cast(ast.expr, body))
        listed = ast.List([])
        for each in given.content:
            body = substitute(term.body, self._bindings(term, value(each)) or {}, {})
            listed.elts += (items := _spread(self._simplify(body)))
            if any(isinstance(x, Value) and term.until(x.content) for x in items):
                break
        listed.is_lazy = True  # type: ignore[attr-defined]
        return self._compute(listed) if _has_only_values(listed) else listed

    def _bindings(self, term: Let, given: Value) -> dict[str, Value] | None:
        """Have Python take a value apart. None means that a pattern does not fit."""
        if isinstance(term.target, ast.Name):
            return {term.target.id: given}
        names, target = {"_given": given.content}, ast.unparse(term.target)
        code = (
            f"match _given:\n case {target}: _fits = True"
            if term.kind == "case"
            else f"_fits = {target} = _given"
        )
        exec(code, dict(_outer_names(self._current)), names)
        return {name: value(names[name]) for name in term.names} if "_fits" in names else None

    def _made(self, term: Closure) -> Value:
        """A real function, whose globals are the values that it captured."""
        home = self._current
        names = {"__name__": home.__module__} | {
            name: part.content
            for name, part in zip(term.names, term.captured, strict=True)
            if isinstance(part, Value)
        }
        is_lambda = isinstance(term.chosen, ast.Lambda)
        body = (
            [ast.Assign([ast.Name("_", ast.Store())], term.chosen)]
            if is_lambda
            else term.definitions
        )
        exec(
            compile(
                ast.fix_missing_locations(ast.Module(body, [])), home.__code__.co_filename, "exec"
            ),
            names,
        )
        for each in term.definitions:
            self._inner[names[getattr(each, "name", "_")].__code__] = each
        made = value(names[name := getattr(term.chosen, "name", "_")], name)
        made.source = term if is_lambda or name.startswith("_hy_anon") else None
        return made

    def _primitive(self, term: ast.expr) -> ast.expr:
        """Do one operation. A `map` that would hide the recursion becomes the list of its calls."""
        match term:
            case ast.Call(Value(content=builtins.next), [Value(content=list(items)), *rest]):
                first = copied(term)  # A generator has become the list of its items.
                first.args = [value(iter(items)), *rest]
                return self._compute(first)
            case ast.Call(Value(content=function)) if _has_effect(function):
                reason = f"it calls {function.__name__}, which has an effect"
                raise cannot_step(self._current, reason)
            case ast.Call(Value(content=mapper), [Value() as handed, Value() as items], []) if (
                getattr(mapper, "__name__", "") == "map"
                and mapper is not map
                and _is_users_call(ast.Call(handed, [], []))
            ):  # Scheme's, which makes a list.
                calls: list[ast.expr] = [
                    ast.Call(handed, [value(x)], []) for x in items_of(items.content) or ()
                ]
                return self._simplify(ast.Call(value(lambda *all: as_list(all), "list"), calls, []))
            case ast.Call(Value(content=builtins.map), [Value() as handed, Value() as items], []):
                own = inspect.unwrap(handed.content)
                if inspect.isfunction(own) and (own in self._bodies or handed.source):
                    listed = ast.List([ast.Call(handed, [value(x)], []) for x in items.content])
                    listed.is_lazy = True  # type: ignore[attr-defined]
                    return self._simplify(listed)
        return self._compute(term)

    def _compute(self, term: ast.expr) -> Value:
        """Have Python do an operation whose operands are values."""
        operands: dict[str, Any] = {}

        def named(part: Value) -> ast.Name:
            operands[name := f"_{len(operands)}"] = part.content
            return ast.Name(name, ast.Load())

        result = eval(ast.unparse(mapped(term, named)), operands)
        return value(result, run=getattr(term, "builds_run", False))


def _short_circuited(term: ast.expr) -> ast.expr:
    """`any` or `all` of a `map` stops at the call that decides it, as `or` and `and` do."""
    match term:
        case ast.Call(Value(content=builtins.any | builtins.all as test), [ast.List(calls) as of]):
            if hasattr(of, "is_lazy"):
                joint = ast.Or() if test is any else ast.And()
                if any(isinstance(call, ast.Starred) for call in calls):
                    return term
                chain = ast.BoolOp(joint, calls) if len(calls) > 1 else calls[0]
                return ast.Call(value(bool), [chain], [])
    return term


def _is_block(function: ast.expr) -> bool:
    """Is this a function that is made only to be called on the spot, as for a `let`?"""
    is_hoisted = isinstance(function, Value) and (function.name or "").startswith("_hy_anon")
    return is_hoisted or isinstance(function, Closure)


def _parts(term: ast.expr) -> list[ast.expr]:
    parts: list[ast.expr] = []
    mapped(term, parts.append)
    return parts


def _has_only_values(term: ast.expr) -> bool:
    return all(isinstance(part, Value) for part in _parts(term))


def _deciding_part(term: ast.expr) -> ast.expr | None:
    """For a term that must not evaluate all its parts: the one that goes first."""
    match term:
        case ast.IfExp(first) | ast.BoolOp(_, [first, *_]) | Let(value=first):
            return first
    return None


def _with_part(term: ast.expr, old: ast.expr, new: ast.expr) -> ast.expr:
    swaps = {old: new}
    return cast(ast.expr, mapped(term, lambda part: swaps.pop(part, part)))


def _spread(items: ast.expr) -> list[ast.expr]:
    """The terms that put a list's items into another."""
    if isinstance(items, Value):
        return [*map(value, items.content)]
    return items.elts if isinstance(items, ast.List) else [ast.Starred(items)]


def _outer_names(function: Any) -> Mapping[str, Any]:
    return ChainMap(
        dict(inspect.getclosurevars(function).nonlocals), function.__globals__, vars(builtins)
    )


def _is_users_call(term: ast.expr) -> bool:
    function = getattr(getattr(term, "func", None), "content", None)
    if not callable(function) or inspect.ismethod(function):
        return False
    function = inspect.unwrap(function)
    return inspect.isfunction(function) and is_users(function.__code__.co_filename)


def _has_effect(function: Any) -> bool:
    is_method = not isinstance(getattr(function, "__self__", builtins), type(builtins) | str)
    prints = getattr(function, "__module__", "") == "shtml.scheme.source.printer"
    return (
        prints
        or any(function is f for f in _EFFECTS)
        or (is_method and function.__name__ in _MUTATORS)
    )
