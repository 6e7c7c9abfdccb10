"""Advice for Scheme that is well formed, but takes one name or one kind of value for another.

A `path` is the form that failed, after the forms around it from the top level inward.
"""

from collections.abc import Callable

from shtml.interpreter.environment import Environment
from shtml.interpreter.values import NIL, Char, Pair, String, Symbol, Value
from shtml.language.scheme.forms import (
    LETS,
    Bindings,
    excerpt,
    head_of,
    is_parenthesised,
    items_of,
    name_of,
    names_in,
)
from shtml.sexp.forms import Form

_FOR_STRINGS = {"+": "string-append", "length": "string-length"}
_FOR_STRINGS |= {name: f"string{name}?" for name in ("=", "<", ">", "<=", ">=")}


def out_of_scope(path: list[Form]) -> str | None:
    """Return advice if the unbound name is used in a value of the let that binds it."""
    name = name_of(path[-1])
    for index, let in reversed(list(enumerate(path[:-3]))):
        bindings = path[index + 1]
        if head_of(let) not in ("let", "let*") or bindings is not _bindings_of(let):
            continue
        names = [head_of(binding) for binding in items_of(bindings)]
        if name not in names:
            continue
        if name in names[: items_of(bindings).index(path[index + 2])]:
            if name_of(items_of(let)[1]):
                return (
                    f"The first values of a named let cannot use {name}. Bind it in a let outside."
                )
            return f"The values of a let cannot use its own names. For {name}, write let* instead."
        if head_of(path[index + 3]) == "lambda":
            return f"The values of a {head_of(let)} cannot see {name}. Write letrec instead."
        return f"{name} has no value yet. With let*, a value can use the names before it."
    return None


def _bindings_of(let: Form) -> Form | None:
    return next(filter(is_parenthesised, items_of(let)[1:3]), None)


def binding_in_body(path: list[Form]) -> str | None:
    """Return advice on a binding in a let's body, as (y 2) is in (let ((x 1)) (y 2) y)."""
    if len(path) < 3 or head_of(path[-3]) not in LETS:
        return None
    let, binding, name = path[-3:]
    bindings = _bindings_of(let)
    items = items_of(let)
    index = items.index(binding)
    if items[index - 1] is not bindings or items_of(binding)[:-1] != [name]:
        return None
    if not any(name_of(name) in names_in(form) for form in items[index + 1 :]):
        return None
    together = " ".join(excerpt(form) for form in [*items_of(bindings), binding])
    return f"All the bindings go inside one pair of parentheses: write ({together})."


def unquoted_list(path: list[Form], is_known: Callable[[str], bool]) -> str | None:
    """Return advice on a list of unknown names that lacks its quote, as in (car (a b c))."""
    for form in path[1:-1]:
        names = names_in(form)
        if len(names) > 1 and not any(map(is_known, names)):
            return f"Parentheses make a call. For a list, put a quote first: '{excerpt(form)}."
    return None


def hidden_procedure(call: Form, local: Bindings, program: Bindings) -> str | None:
    """Return advice if a call failed because a variable shadows a procedure."""
    name = head_of(call)
    hides_own = name in local.variables and name in program.procedures
    hides_library = name in program.variables and Environment().has(name)
    if hides_own or hides_library:
        return f"A variable named {name} hides the procedure {name} here. Rename the variable."
    return None


def symbol_called(operator: Value) -> str | None:
    """Return advice if a symbol, such as '+, was called in place of a procedure."""
    if not isinstance(operator, Symbol):
        return None
    return "A symbol is only a name. To choose what to do by a symbol, use cond and eq?."


def wrong_procedure(call: Form, culprit: Value) -> str | None:
    """Return advice if another procedure suits these operands, as for (= "a" "b")."""
    name = head_of(call)
    operands = items_of(call)[1:]
    is_number_meant = any(form.span.text[0].isdigit() for form in operands)
    if isinstance(culprit, String) and name in _FOR_STRINGS and not is_number_meant:
        instead = _FOR_STRINGS[name]
        kind = "texts"
    elif name == "append" and all(form.span.text.startswith('"') for form in operands):
        instead = "string-append"
        kind = "texts"
    elif name == "=" and len(operands) == 2 and not is_number_meant and _is_data(culprit):
        instead = "equal?"
        kind = "values that are not numbers"
    else:
        return None
    return f"For {kind}, write ({' '.join([instead, *map(excerpt, operands)])})."


def racket_patterns(form: Form) -> str | None:
    """Return advice on a match whose patterns begin with list or cons, as in Racket."""
    if head_of(form) != "match":
        return None
    changes = []
    for clause in filter(items_of, items_of(form)[2:]):
        pattern = items_of(clause)[0]
        if head_of(pattern) in ("list", "cons"):
            changes.append(f"{_without_constructors(pattern)} for {excerpt(pattern)}")
    if not changes:
        return None
    return f"Unlike Racket's, a pattern here looks like the data: write {', and '.join(changes)}."


def _without_constructors(pattern: Form) -> str:
    parts = [_without_constructors(each) for each in items_of(pattern)[1:]]
    if head_of(pattern) == "list":
        return f"({' '.join(parts)})"
    if head_of(pattern) == "cons":
        return f"({' . '.join(parts)})"
    return excerpt(pattern)


def _is_data(value: Value) -> bool:
    return value is NIL or isinstance(value, Symbol | Pair | bool | Char)
