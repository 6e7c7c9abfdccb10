"""Habits from Scheme and Python that Hy rejects or misreads in silence."""

import builtins
from collections.abc import Callable, Container, Iterator
from importlib import import_module
from typing import Any

import hy
from hy.models import Expression, Float, Integer, List, Sequence, String, Symbol, Tuple

from shtml.markup.elements import is_html

# For a name of Scheme's that Hy lacks, what to write.
EQUIVALENTS = {
    "define": "Hy spells define (defn name [args] body), or (setv name value).",
    "lambda": "Hy spells lambda (fn [args] body).",
    "set!": "Hy spells set! (setv name value).",
    "begin": "Hy spells begin (do ...).",
    "let*": "Hy's let is Scheme's let*: (let [x 1 y x] body).",
    "display": "Hy spells display (print value).",
    "zero?": "Hy spells zero? (= n 0).",
    "add1": "In Hy, write (+ n 1) for add1.",
    "sub1": "In Hy, write (- n 1) for sub1.",
    "first": "The first item is (car items).",
    "rest": "The rest of a list is (cdr items).",
}
IN_SCHEME = "Or write Scheme itself, in shtml repl --scheme."
FORMS = {
    "cond": "(cond test result ... True otherwise) gives the result after the first true test.",
    "if": "(if test then else) needs both branches.",
    "when": "(when test body ...) gives None if the test is false.",
    "let": "(let [name value ...] body ...) binds each name in turn, for the body.",
    "setv": "(setv name value ...) gives names their values.",
    "defn": "(defn name [parameter ...] body ...) defines a function. #* rest takes any others.",
    "fn": "(fn [parameter ...] body ...) is a function with no name.",
    "do": "(do form ...) runs each, and gives the value of the last.",
    "for": "(for [x items] body ...) runs the body for each item.",
    "while": "(while test body ...) runs the body for as long as the test is true.",
    "lfor": "(lfor x items :if test value) is a list of the values; the :if may be left out.",
    "gfor": "(gfor x items value) is like lfor, but gives each value as it is asked for.",
    "dfor": "(dfor x items key value) is like lfor, but makes a dict.",
    "get": "(get items index) is one item; (get table key) is a dict's value.",
    "cut": "(cut items start end) is a slice. (cut items 1 None) is all but the first.",
    "match": "(match value pattern result ...) gives the result of the first pattern that fits.",
    "import": "(import module [name ...]) brings names in; (import module *) brings all.",
    "quote": "'form is the form itself, as data.",
    "and": "(and test ...) gives the first false value, or else the last.",
    "or": "(or test ...) gives the first true value, or else the last.",
}
_CALLABLE = {"del", "input", "map", "object", "time", "select"}  # Tags, and names too.
_OPERATORS = {"+", "-", "*", "/", "//", "%", "<", ">", "<=", ">=", "=", "==", "!=", "and", "or"}
_COMPREHENSIONS = ["lfor", "gfor", "sfor", "dfor"]
_BINDERS = {"setv", "setx", "match", *_COMPREHENSIONS}
IF_COMES_FIRST = "An :if and its test come before the value, as in (lfor x items :if test value)."
_PARAMETERS = "Parameters go between square brackets: (defn name [x y] body)."


def hints_for_form(form: Any, defined: Container[str], macros: Container[str] = ()) -> list[str]:
    """Advice on one form. A name that is `defined`, or that the form binds, is the user's own.

    What one of the user's `macros` is given need not be code, so it is treated as data.
    """
    bound = set(bound_names(form))

    def is_defined(name: str) -> bool:
        """Is this name defined? For a name in parentheses, "(f)": is it a function?"""
        if name in bound or name in defined:
            return True
        if not name.startswith("("):
            return False
        known = defined if isinstance(defined, dict) else vars(import_module("shtml.scheme"))
        own = hy.mangle(name[1:-1] or "_")
        return callable(known.get(own, getattr(builtins, own, None)))

    return list(dict.fromkeys(_hints(form, is_defined, macros, is_data=False)))


def macro_names(forms: list[Any]) -> set[str]:
    """The macros that these top-level forms define."""
    definitions = [form for form in forms if _head(form) == Symbol("defmacro")]
    lists = [form for form in definitions if isinstance(form, Expression)]
    return {hy.mangle(name) for form in lists for name in form[1:2] if isinstance(name, Symbol)}


def bound_names(form: Any) -> Iterator[str]:
    """Yield the names that a form may bind. It errs on the side of too many.

    The name of a function is given in parentheses as well.
    """
    if not isinstance(form, Sequence):
        return
    for name in _binding_places(form):
        if isinstance(name, Symbol) and not name.startswith(","):
            yield hy.mangle(name)
    if _head(form) == Symbol("defn") and len(form) > 1:
        yield f"({form[1]})"
    for item in form:
        yield from bound_names(item)


def _binding_places(form: Any) -> list[Any]:
    """The items of a form that may be names which it binds."""
    if isinstance(form, List | Tuple):
        return list(form)
    head = _head(form)
    if not isinstance(head, Symbol):
        return []
    if str(head) in ("defn", "defclass"):
        return list(form[1:3])
    if str(head) in _BINDERS:
        return list(form[1:])
    return []


def _hints(
    form: Any, defined: Callable[[str], bool], macros: Container[str], is_data: bool
) -> Iterator[str]:
    if isinstance(form, Symbol) and form.startswith(",") and not defined(hy.mangle(form)):
        name = form[1:] or "x"
        yield f"Hy unquotes with a tilde, ~{name} for ,{name}; and it puts no commas between items."
    if isinstance(form, Symbol) and "\xa0" in form:
        yield "There is a no-break space, as from a slide, which Hy reads as part of a name."
    if not isinstance(form, Sequence):
        return
    head = ""
    if isinstance(form, Expression) and form and isinstance(form[0], Symbol):
        head = str(form[0])
    if isinstance(form, Expression) and form and not is_data:
        yield from _misread(head, form, defined)
    if head in ("quote", "quasiquote", "sxml", "sxml-match", "unquote", "unquote-splice"):
        is_data = not head.startswith("unquote")
    elif head and hy.mangle(head) in macros:
        is_data = True
    for item in form:
        yield from _hints(item, defined, macros, is_data)


def _misread(head: str, form: Any, defined: Callable[[str], bool]) -> Iterator[str]:
    """Yield advice on one call that is written as it would be in Scheme or Python."""
    rest = list(form[1:])
    if head in EQUIVALENTS and not defined(hy.mangle(head)):
        is_anyones_guess = head in ("first", "rest")
        yield EQUIVALENTS[head] if is_anyones_guess else f"{EQUIVALENTS[head]} {IN_SCHEME}"
    elif len(rest) == 2 and _is_operator(rest[0]) and not defined(f"({head})"):
        written = [str(rest[0]).replace("==", "="), *(hy.repr(f)[1:] for f in (form[0], rest[1]))]
        yield f"The operator comes first: ({' '.join(written)})."
    elif isinstance(form[0], Integer | Float):
        yield "Parentheses make a call. Write a number without them, or quote a list: '(1 2)."
    elif is_html(head) and "-" not in head and not (defined(head) or head in _CALLABLE):
        yield f"A tree needs a quote before it: '({head} ...)."
    elif not rest and isinstance(form[0], String):
        yield f'An element is written \'({form[0]}) or #("{form[0]}").'
    for heads, test, advice in _HABITS:
        if head in heads and test(rest):
            yield advice
            break
    if head == "cond" and Symbol("else") in [_head(item) for item in rest]:
        yield "Hy spells cond's else True."


def _head(form: Any) -> Any:
    return form[0] if isinstance(form, Sequence) and form else form


def _all_pairs(bindings: Any) -> bool:
    """Are these bindings like Racket's [[x 1] [y 2]]? Hy's [[x y] [1 2]] is not."""
    return (
        isinstance(bindings, List)
        and bool(bindings)
        and all(isinstance(pair, List | Expression) and len(pair) == 2 for pair in bindings)
        and not all(isinstance(name, Symbol) for name in bindings[0])
    )


def _is_clause(test: Any) -> bool:
    """Is this test really a clause in Scheme's style, such as ((null? x) 0)?"""
    if not (isinstance(test, Expression) and test and isinstance(test[0], Expression)):
        return False
    return bool(test[0][:1] != Expression([Symbol(".")]))


def _is_operator(form: Any) -> bool:
    return isinstance(form, Symbol) and str(form) in _OPERATORS


def _has_hole(form: Any) -> bool:
    """Has it a ~ that belongs to no backquote within it?"""
    if not isinstance(form, Sequence) or _head(form) == Symbol("quasiquote"):
        return False
    if _head(form) in (Symbol("unquote"), Symbol("unquote-splice")):
        return True
    return any(map(_has_hole, form))


def _is_quotation(form: Any) -> bool:
    return isinstance(form, Expression) and len(form) == 2 and form[0] == Symbol("quote")


# The names at the head of a form, a test of the rest of it, and the advice.
_HABITS: list[tuple[list[str], Callable[[list[Any]], object], str]] = [
    (
        ["quote"],
        lambda rest: any(map(_has_hole, rest)),
        "A ~ makes a hole only after a backquote. Write ` in place of the quote '.",
    ),
    (["list"], lambda rest: len(rest) > 1, "Hy spells (list 1 2) #(1 2)."),
    (
        ["if"],
        lambda rest: len(rest) == 2,
        "Hy's if needs both branches; with one, write (when test result).",
    ),
    (["defn"], lambda rest: rest[1:] and isinstance(rest[1], Expression), _PARAMETERS),
    (
        ["defn"],
        lambda rest: any(_is_operator(part) for part in rest[3:-1]),
        "An operator goes first, inside parentheses: write (* n 2), and not n * 2.",
    ),
    (["fn"], lambda rest: rest and isinstance(rest[0], Expression), _PARAMETERS),
    (
        ["let"],
        lambda rest: rest and isinstance(rest[0], Symbol),
        "Hy has no named let; write a function with defn.",
    ),
    (
        ["let"],
        lambda rest: rest and (isinstance(rest[0], Expression) or _all_pairs(rest[0])),
        "Hy's let takes names and values in one bracket: (let [x 1 y 2] body).",
    ),
    (
        ["cond"],
        lambda rest: any(isinstance(test, List) or _is_clause(test) for test in rest[::2]),
        "Hy's cond takes tests and results in turn, without brackets: (cond a b c d True e).",
    ),
    (
        ["=", "!="],
        lambda rest: any(_is_quotation(x) and x[1] == Expression() for x in rest),
        "= takes '() and #() to differ; test for the empty list with (null? x).",
    ),
    (
        ["=", "!="],
        lambda rest: any(map(_is_quotation, rest)),
        "= is not safe on quoted things. Write (eq? x 'i) for a symbol, or (equal? a b) for lists.",
    ),
]
