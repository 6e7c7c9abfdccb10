"""Evaluation by substitution, one step at a time.

A step either replaces a call of one of the user's functions by its body, or does one primitive
operation. On entering a body, all that needs no further call of the user's is done at once, so
that `factorial(3)` goes straight to `3 * factorial(2)`.
"""

import ast
import builtins
import inspect
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple, cast

from shtml.language.recording import Call
from shtml.spans import Span
from shtml.stepper.bodies import UnsupportedSyntax
from shtml.stepper.functions import Functions, is_anonymous, outer_names, users_function
from shtml.stepper.operations import Operations
from shtml.stepper.rewrites import Unsteppable
from shtml.stepper.substitution import substitute
from shtml.stepper.terms import Closure, Let, Value, mapped, parts_of, placed, span_of, value

_MAX_ITEMS = 10_000  # Of a comprehension or a map, which may have no end.


class Reduction(NamedTuple):
    """What a redex becomes in one step."""

    term: ast.expr
    branch: Span | None = None  # The expression that a body or a test led to, if it is known.
    call: Call | None = None  # The call that it begins.


class _Items(ast.List):
    """The list that a comprehension or a `map` has become."""

    is_lazy = False
    has_closure = False  # Does the comprehension make functions that use its variable?


def path_to_redex(term: ast.expr) -> list[ast.expr]:
    """The terms that lead down to the redex: the leftmost place where a step can be taken."""
    path = [term]
    while not isinstance(term, Closure):
        first = _deciding_part(term)
        parts = [first] if first else parts_of(term)
        unfinished = [part for part in parts if not isinstance(part, Value)]
        if not unfinished:
            break
        term = unfinished[0]
        path.append(term)
    return path


def plugged(path: list[ast.expr], new: ast.expr) -> ast.expr:
    """The first term of a path, with `new` in place of the last."""
    for old, outer in pairwise(reversed(path)):
        new = _short_circuited(_with_part(outer, old, new))
    return new


class Stepper:
    """Reduces the redexes of one run. A redex is a term at which a step can be taken."""

    def __init__(self, functions: Functions, operations: Operations) -> None:
        self._functions = functions
        self._operations = operations
        self._entered: set[Any] = set()

    def reduced(self, redex: ast.expr) -> Reduction:
        """Take one step at the last term of a `path_to_redex`."""
        if function := _function_called(redex):
            return self._enter(function, cast(ast.Call, redex))
        return self._followed(redex)

    def _enter(self, function: Any, call: ast.Call) -> Reduction:
        """Replace a call by the function's body, with the arguments substituted."""
        try:
            body = self._functions.body(function)
        except UnsupportedSyntax as reason:
            if not self._entered or not isinstance(reason.construct, ast.Try):
                raise
            return Reduction(self._operations.compute(call))  # Such as one that guards a fetch.
        self._entered.add(function)
        arguments = self._arguments(function, call)
        given = {name: value(content) for name, content in arguments.arguments.items()}
        filled = substitute(body, given, outer_names(function))
        shown = [*arguments.args, *arguments.kwargs.values()]
        begun = Call(self._functions.described(function), shown, site=span_of(call))
        if isinstance(filled, Let) and filled.kind == "each" and not _has_work_to_show(filled):
            return Reduction(filled, span_of(filled), begun)
        return self._followed(filled)._replace(call=begun)

    def _arguments(self, function: Any, call: ast.Call) -> inspect.BoundArguments:
        """Each parameter's value."""
        args: list[Any] = []
        for each in call.args:
            if isinstance(each, ast.Starred):
                args.extend(self._items_of(cast(Value, each.value)))
            else:
                args.append(cast(Value, each).content)
        keywords: dict[str, Any] = {}
        for keyword in call.keywords:
            content = cast(Value, keyword.value).content
            keywords.update({keyword.arg: content} if keyword.arg else content)
        arguments = inspect.signature(function, follow_wrapped=False).bind(*args, **keywords)
        arguments.apply_defaults()
        return arguments

    def _followed(self, term: ast.expr) -> Reduction:
        """Reduce a term as far as it goes without entering a function of the user's."""
        while (old := _deciding_part(term)) is not None:
            first = self._simplify(old)
            if not isinstance(first, Value):
                return Reduction(_with_part(term, old, first))
            if isinstance(term, Let) and term.kind == "each":
                return Reduction(self._comprehension(term, first), span_of(term))
            term = self._branch(term, placed(value(first.content, first.name), old))
        return Reduction(self._operation(term), span_of(term))

    def _simplify(self, term: ast.expr) -> ast.expr:
        return term if isinstance(term, Value) else self._followed(term).term

    def _branch(self, term: ast.expr, first: Value) -> ast.expr:
        """What is left of a term once its deciding part has this value."""
        match term:
            case ast.IfExp(_, then, otherwise):
                return then if first.content else otherwise
            case ast.BoolOp(op, [_, *rest]) if bool(first.content) == isinstance(op, ast.And):
                return placed(ast.BoolOp(op, rest), term) if len(rest) > 1 else rest[0]
            case Let():
                found = self._bindings(term, first)
                body = term.otherwise if found is None else substitute(term.body, found, {})
                return cast(ast.expr, body)
        return first

    def _operation(self, term: ast.expr) -> ast.expr:
        """Simplify a term that needs all of its parts."""
        if isinstance(term, Value):
            return term
        if isinstance(term, ast.Name):
            raise NameError(f"name {term.id!r} is not defined")
        if isinstance(term, Closure):
            return value(self._functions.made(term))
        term = _short_circuited(mapped(term, self._simplify))
        if _function_called(term) or not all(isinstance(part, Value) for part in parts_of(term)):
            return term
        match term:  # A `map` that would hide the recursion becomes the list of its calls.
            case ast.Call(Value(content=builtins.map), [Value() as handed, Value() as items], []):
                own = users_function(handed.content)
                if own and (own in self._entered or is_anonymous(own)):
                    calls = [ast.Call(handed, [value(x)], []) for x in self._items_of(items)]
                    listed = _Items([placed(call, term) for call in calls], ast.Load())
                    listed.is_lazy = True
                    return self._operation(placed(listed, term))
        return self._computed(term)

    def _computed(self, term: ast.expr) -> Value:
        """Return the value of a term whose parts are all values."""
        if not isinstance(term, _Items):
            return self._operations.compute(term)
        result = self._operations.compute(ast.List(term.elts, ast.Load()))
        if term.has_closure and _holds_function(result.content):
            raise Unsteppable("it makes functions that share the variable of a comprehension")
        return result

    def _comprehension(self, term: Let, given: Value) -> ast.expr:
        """Return a comprehension as a list, with its body substituted for each item of `given`."""
        listed = placed(_Items([], ast.Load()), term)
        listed.is_lazy = term.is_generator
        listed.has_closure = _has_closure_over_variable(term)
        for each in self._items_of(given):
            body = substitute(term.body, self._bindings(term, value(each)) or {}, {})
            items = _spread(self._simplify(body))
            listed.elts += items
            if any(isinstance(item, Value) and term.until(item.content) for item in items):
                break
        is_finished = all(isinstance(part, Value) for part in parts_of(listed))
        return self._computed(listed) if is_finished else listed

    def _items_of(self, given: Value) -> Iterator[Any]:
        self._operations.take_apart(given.content)
        for count, item in enumerate(given.content):
            if count == _MAX_ITEMS:
                raise Unsteppable(f"it goes through more than {_MAX_ITEMS:,} items in one step")
            yield item

    def _bindings(self, term: Let, given: Value) -> dict[str, Value] | None:
        """Return the variables that a Let binds for this value, or None if its pattern fails."""
        if isinstance(term.target, ast.Name):
            return {term.target.id: given}
        self._operations.take_apart(given.content)
        target = ast.unparse(term.target)
        if term.kind == "case":
            self._operations.likeness.distinguishes_quotes = True
            code = f"match _given:\n case {target}: _fits = True"
        else:
            code = f"_fits = {target} = _given"
        captured = zip(term.free, term.captured, strict=True)
        names = {name: part.content for name, part in captured if isinstance(part, Value)}
        names["_given"] = given.content
        exec(code, names)
        return {name: value(names[name]) for name in term.names} if "_fits" in names else None


def _short_circuited(term: ast.expr) -> ast.expr:
    """Rewrite `any` or `all` of lazy items as `or` or `and`, which stop as early.

    Any other term is returned as it is.
    """
    match term:
        case ast.Call(Value(content=builtins.any | builtins.all as test), [_Items() as items]):
            calls = items.elts
            if items.is_lazy and calls and not any(isinstance(x, ast.Starred) for x in calls):
                joint = ast.Or() if test is any else ast.And()
                chain = placed(ast.BoolOp(joint, calls), term) if len(calls) > 1 else calls[0]
                return placed(ast.Call(value(bool), [chain], []), term)
    return term


def _has_work_to_show(comprehension: Let) -> bool:
    """Does a comprehension call a function of the user's? If not, it takes one step."""
    return any(_function_called(node) for node in ast.walk(comprehension))


def _has_closure_over_variable(comprehension: Let) -> bool:
    closures = (node for node in ast.walk(comprehension.body) if isinstance(node, Closure))
    return any(set(each.free) & set(comprehension.names) for each in closures)


def _holds_function(content: Any) -> bool:
    if isinstance(content, dict):
        return any(map(_holds_function, content.values()))
    if isinstance(content, tuple | list):
        return any(map(_holds_function, content))
    return callable(content)


def _deciding_part(term: ast.expr) -> ast.expr | None:
    """Return the part that an `if`, `and`, `or` or Let evaluates first, or else None."""
    match term:
        case ast.IfExp(first) | ast.BoolOp(_, [first, *_]) | Let(value=first):
            return first
    return None


def _with_part(term: ast.expr, old: ast.expr, new: ast.expr) -> ast.expr:
    """Return a copy of a term with `new` in place of the first part that is `old`."""
    swaps = {old: new}
    return cast(ast.expr, mapped(term, lambda part: swaps.pop(part, part)))


def _spread(items: ast.expr) -> list[ast.expr]:
    """The terms that put a list's items into another."""
    if isinstance(items, Value):
        return [*map(value, items.content)]
    return items.elts if isinstance(items, ast.List) else [ast.Starred(items, ast.Load())]


def _function_called(term: ast.AST) -> Any:
    """The user's function of which a term is a call, or None."""
    match term:
        case ast.Call(Value(content=function)):
            return users_function(function)
    return None
