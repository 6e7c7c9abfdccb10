"""Habits from Scheme that Hy rejects or misreads in silence, and other common slips."""

import functools
import re
from collections.abc import Callable, Container, Iterator
from typing import Any

import hy
from hy.models import Expression, List, Sequence, String, Symbol

from shtml.tree.grammar import is_element

_SPELLINGS = {
    "define": "Hy spells define (defn name [args] body), or (setv name value).",
    "lambda": "Hy spells lambda (fn [args] body).",
    "set!": "Hy spells set! (setv name value).",
    "begin": "Hy spells begin (do ...).",
    "let*": "Hy's let is Scheme's let*: (let [x 1 y x] body).",
    "display": "Hy spells display (print value).",
    "zero?": "Hy spells zero? (= n 0).",
    "string?": "A string is a text here: (text? x).",
    "length": "Hy spells length (len items).",
    "reverse": "Hy spells reverse (tuple (reversed items)).",
    "apply": "Hy spells apply (f #* arguments).",
    "append": "Lists are joined with +; shtml's append adds children to an element.",
    "first": "The first item is (car items).",
    "rest": "The rest of a list is (cdr items).",
}
_COND = "Hy's cond takes tests and results in turn, without brackets: (cond a b c d True e)."
_READERS = {"parse", "parse_fragment", "parse_xml", "read_sexp", hy.mangle("html->shtml")}
_PLACE = re.compile(r"https?://\S+|[^<>()\n]+\.(html?|xml|rss|atom|rdf|sexp|sxml)", re.IGNORECASE)
_LONE_NAME = re.compile(r"""(?:^|[(\[,=]|return)\s*\(\s*(['"])([a-zA-Z][\w:-]*)\1\s*\)""", re.M)


def for_hy(form: Any, defined: Container[str]) -> list[str]:
    bound = set(_bound(form))
    return list(dict.fromkeys(_hints(form, lambda name: name in bound or name in defined, False)))


def for_file(source: str, is_hy: bool) -> list[str]:
    """The hints for a whole file, each with the line where its form begins."""
    if not is_hy:
        return for_python(source)
    found: dict[str, int] = {}
    try:
        forms = list(hy.read_many(source, skip_shebang=True))
        defined = {name for form in forms for name in _bound(form)}
        for form in forms:
            for hint in for_hy(form, defined):
                found.setdefault(hint, form.start_line)
    except hy.errors.HyLanguageError as error:
        found |= dict.fromkeys(for_error(error), error.lineno)
    return [f"{hint} (In the form at line {line}.)" for hint, line in found.items()]


def for_python(source: str) -> list[str]:
    return [
        f"({quote}{name}{quote}) is a string; an element needs a comma: ({quote}{name}{quote},)"
        for quote, name in _LONE_NAME.findall(source)
    ]


def for_error(error: BaseException) -> list[str]:
    if found := re.search(r"reader macro '#(t|f|true|false)' is not defined", str(error)):
        return [f"Hy spells #{found[1]} {found[1][0] == 't'}."]
    return []


def watching(name: str, function: Any, hint: Callable[[str], object]) -> Any:
    """A reader that notices when it is given something meant for another function."""
    if name not in _READERS | {"load"}:
        return function

    @functools.wraps(function)
    def reader(*args: Any, **options: Any) -> Any:
        given = args[0][:2000] if args and isinstance(args[0], str) else ""
        if name == "load" and given.lower().endswith((".hy", ".py")):
            hint("load reads a file as data; to run your code, call use.")
        elif name != "load" and _PLACE.fullmatch(given):
            hint(f"{hy.unmangle(name)} reads the markup itself; for a URL or a file, use load.")
        return function(*args, **options)

    return reader


def _bound(form: Any) -> Iterator[str]:
    """Roughly, the names that a form binds: those after defn or setv, or between brackets."""
    if isinstance(form, Sequence):
        is_definition = bool(form) and form[0] in (Symbol("defn"), Symbol("setv"))
        names = form if isinstance(form, List) else form[1:3] if is_definition else ()
        yield from (
            hy.mangle(name) for name in names if isinstance(name, Symbol) and name[0] != ","
        )
        for item in form:
            yield from _bound(item)


def _hints(form: Any, defined: Callable[[str], bool], is_data: bool) -> Iterator[str]:
    if isinstance(form, Symbol) and form.startswith(",") and not defined(hy.mangle(form)):
        name = form[1:] or "x"
        yield f"Hy unquotes with a tilde, ~{name} for ,{name}; and it puts no commas between items."
    if isinstance(form, Symbol) and "\xa0" in form:
        yield "There is a no-break space, as from a slide, which Hy reads as part of a name."
    if not isinstance(form, Sequence):
        return
    head = (
        str(form[0])
        if isinstance(form, Expression) and form and isinstance(form[0], Symbol)
        else ""
    )
    if isinstance(form, Expression) and not is_data:
        yield from _misread(head, form, defined) if form else ["The empty list is written #()."]
    if head in ("quote", "quasiquote", "sxml", "unquote", "unquote-splice"):
        is_data = not head.startswith("unquote")
    for item in form:
        yield from _hints(item, defined, is_data)


def _misread(head: str, form: Any, defined: Callable[[str], bool]) -> Iterator[str]:
    rest = list(form[1:])
    if (
        head in _SPELLINGS
        and not defined(hy.mangle(head))
        or (
            head == "append"
            and len(rest) == 2
            and _is_quotation(rest[0])
            and not is_element(rest[0][1])
        )
    ):
        yield _SPELLINGS[head]
    elif head == "list" and len(rest) > 1:
        yield "Hy spells (list 1 2) #(1 2)."
    elif head == "if" and len(rest) == 2:
        yield "Hy's if needs both branches; with one, write (when test result)."
    elif head in ("defn", "fn") and isinstance([*rest, None, None][head == "defn"], Expression):
        yield "Parameters go between square brackets: (defn name [x y] body)."
    elif head == "let" and rest and isinstance(rest[0], Symbol):
        yield "Hy has no named let; write a function with defn."
    elif head in ("=", "!=") and any(_is_quotation(x) and x[1] == Expression() for x in rest):
        yield "= takes '() and #() to differ; test for the empty list with (null? x)."
    elif head == "let" and rest and (isinstance(rest[0], Expression) or _all_pairs(rest[0])):
        yield "Hy's let takes names and values in one bracket: (let [x 1 y 2] body)."
    elif head == "cond":
        if any(isinstance(test, List) or _is_clause(test) for test in rest[::2]):
            yield _COND
        firsts = [item[0] if isinstance(item, Sequence) and item else item for item in rest]
        if Symbol("else") in firsts:
            yield "Hy spells cond's else True."
    elif head in ("=", "!=") and any(map(_is_quotation, rest)):
        yield "= takes a quoted thing to differ from a plain one; write (eq? x 'i) or (equal? a b)."
    elif not rest and isinstance(form[0], String):
        yield f'An element is written \'({form[0]}) or #("{form[0]}").'


def _all_pairs(bindings: Any) -> bool:
    """[[x 1] [y 2]], as Racket has it, rather than [[x y] [1 2]], which unpacks."""
    return (
        isinstance(bindings, List)
        and bool(bindings)
        and all(isinstance(pair, List | Expression) and len(pair) == 2 for pair in bindings)
        and not all(isinstance(name, Symbol) for name in bindings[0])
    )


def _is_clause(test: Any) -> bool:
    """((null? x) 0), which as a test would call the result of null?."""
    if not (isinstance(test, Expression) and test and isinstance(test[0], Expression)):
        return False
    return bool(test[0][:1] != Expression([Symbol(".")]))


def _is_quotation(form: Any) -> bool:
    return isinstance(form, Expression) and len(form) == 2 and form[0] == Symbol("quote")
