"""The `sxml-match` macro. A pattern becomes data at compile time, and `fit` runs it."""

from collections.abc import Sequence
from typing import Any, NoReturn

import hy
from hy.models import Expression, Float, Integer, Keyword, List, String, Symbol, Tuple

from shtml.errors import TreeError, brief
from shtml.scheme.template import call, is_list, literal, unquotation
from shtml.tree.grammar import ATTRS, CHILDLESS, SPECIAL, attrs, children, is_forest
from shtml.tree.plain import plain, unwrap

_ANY = Symbol("_")
_FROM_SCHEME = {
    "...": "~@xs binds the nodes that are left",
    ".": "~@xs binds the nodes that are left",
    "else": "_ fits anything",
    "()": "[] fits the empty forest",
}


def expand_match(tree: Any, clauses: Sequence[Any]) -> Any:
    """Each clause binds its names with `let`, so that one that fails overwrites nothing."""
    subject, found = hy.gensym("subject"), hy.gensym("found")
    branches = []
    for pattern, guard, body in _clauses(list(clauses)):
        names: list[Any] = []
        fits = _form("setx", found, call("match", "fit", _pattern(pattern, names), subject))
        bindings = List([List([hy.gensym(), *names]), found])
        branches += [
            _form("and", fits, _form("let", bindings, guard)),
            _form("let", bindings, body),
        ]
    otherwise = call("match", "no_match", subject)
    choice = _form("cond", *branches, Symbol("True"), otherwise)
    return _form("do", _form("setv", subject, tree), choice)


def fit(pattern: Any, node: Any) -> list[Any] | None:
    """True and then the value of each variable in order, or None if the node does not fit."""
    values: list[Any] = [True]
    return values if _fit(pattern, unwrap(node), values) else None


def no_match(node: Any) -> NoReturn:
    raise TreeError(
        f"sxml-match: no pattern fits {brief(plain(node))}; end with _ to take the rest"
    )


def _form(name: str, *arguments: Any) -> Any:
    return Expression([Symbol(name), *arguments])


def _clauses(forms: list[Any]) -> list[tuple[Any, Any, Any]]:
    clauses = []
    while forms:
        pattern, guard = forms.pop(0), Symbol("True")
        if len(forms) > 1 and forms[0] == Keyword("if"):
            _, guard = forms.pop(0), forms.pop(0)
        if not forms:
            raise TreeError(
                "sxml-match: a pattern has no body; clauses are not bracketed, as in Hy's match"
            )
        clauses.append((pattern, guard, forms.pop(0)))
    return clauses


def _tagged(kind: str, *parts: Any) -> Any:
    return Tuple([String(kind), *parts])


def _variable(name: Any, names: list[Any]) -> Any:
    if not isinstance(name, Symbol):
        raise TreeError(f"sxml-match: ~ takes a name in a pattern, not {hy.repr(name)}")
    if name in names:
        raise TreeError(f"sxml-match: {name} is bound twice; compare two names with :if")
    names.append(hy.gensym() if name == _ANY else name)
    return _tagged("bind")


def _pattern(form: Any, names: list[Any]) -> Any:
    """Code for the data that `_fit` reads. Adds the pattern's variables to `names`."""
    if form == _ANY:
        return _variable(form, names)
    if mark := unquotation(form):
        if mark[0] == "~@":
            raise TreeError("sxml-match: ~@ stands only among children, and only once")
        return _variable(mark[1], names)
    if isinstance(form, List):
        return _tagged("forest", *_run(list(form), names))
    if isinstance(form, Integer | Float):
        raise TreeError(f'sxml-match: leaves are text, so write "{plain(form)}"')
    if isinstance(form, Symbol | Expression) and (advice := _FROM_SCHEME.get(hy.repr(form)[1:])):
        raise TreeError(f"sxml-match: {hy.repr(form)[1:]} is not a pattern; {advice}")
    if not is_list(form):
        return _tagged("equal", literal(form))
    name, *rest = form
    is_plain = isinstance(name, Symbol) and name != _ANY
    name, wanted = _tagged("equal", literal(name)) if is_plain else _pattern(name, names), []
    if rest and is_list(rest[0]) and rest[0][0] == Symbol(ATTRS):
        for entry in rest.pop(0)[1:]:
            if unquotation(entry) or not is_list(entry):
                raise TreeError(
                    "sxml-match: an attribute is (name pattern default?); others are ignored"
                )
            key, *value = entry
            default = [_form("fn", List(), code) for code in value[1:]]
            wanted.append(Tuple([literal(key), _pattern((value or [_ANY])[0], names), *default]))
    return _tagged("element", name, List(wanted), *_run(rest, names))


def _run(forms: list[Any], names: list[Any]) -> tuple[Any, Any]:
    """The patterns for some children, and the index of the ~@ among them, or -1."""
    patterns, rest_at = [], -1
    for index, form in enumerate(forms):
        mark = unquotation(form)
        if mark and mark[0] == "~@" and rest_at < 0:
            rest_at = index
            patterns.append(_variable(mark[1], names))
        else:
            patterns.append(_pattern(form, names))
    return List(patterns), Integer(rest_at)


def _fit(pattern: Any, node: Any, values: list[Any]) -> bool:
    match pattern:
        case ("bind",):
            values.append(node)
            return True
        case ("equal", expected):
            return bool(node == expected)
        case ("forest", patterns, rest_at):
            return is_forest(node) and _fit_run(patterns, rest_at, children(node), values)
    _, name, wanted, patterns, rest_at = pattern
    if not isinstance(node, tuple) or is_forest(node):
        return False
    if node[0] in SPECIAL and name == ("bind",):
        return False
    nodes = list(node[1:]) if node[0] in CHILDLESS else children(node)
    return (
        _fit(name, node[0], values)
        and all(_fit_attribute(attrs(node), values, *entry) for entry in wanted)
        and _fit_run(patterns, rest_at, nodes, values)
    )


def _fit_attribute(
    given: dict[str, str], values: list[Any], key: str, pattern: Any, default: Any = None
) -> bool:
    if key in given:
        return _fit(pattern, given[key], values)
    return default is not None and _fit(pattern, default(), values)


def _fit_run(patterns: list[Any], rest_at: int, nodes: list[Any], values: list[Any]) -> bool:
    if rest_at >= 0 and len(nodes) >= len(patterns) - 1:
        end = rest_at + len(nodes) - len(patterns) + 1
        nodes = [*nodes[:rest_at], nodes[rest_at:end], *nodes[end:]]
    return len(nodes) == len(patterns) and all(
        _fit(pattern, node, values) for pattern, node in zip(patterns, nodes, strict=True)
    )
