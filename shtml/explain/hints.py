"""Habits from Scheme that Hy rejects or misreads in silence, and other common slips."""

import functools
import re
from collections.abc import Callable, Container, Iterator
from typing import Any

import hy
from hy.models import Expression, List, Sequence, String, Symbol

_SPELLINGS = {
    "define": "Hy spells define (defn name [args] body), or (setv name value).",
    "lambda": "Hy spells lambda (fn [args] body).",
    "set!": "Hy spells set! (setv name value).",
    "begin": "Hy spells begin (do ...).",
    "let*": "Hy's let is Scheme's let*: (let [x 1 y x] body).",
    "display": "Hy spells display (print value).",
}
_COND = "Hy's cond takes tests and results in turn, without brackets: (cond a b c d True e)."
_READERS = {"parse", "parse_fragment", "parse_xml", "read_sexp", hy.mangle("html->shtml")}
_PLACE = re.compile(r"https?://\S+|[^<>()\n]+\.(html?|xml|rss|atom|rdf|sexp|sxml)", re.IGNORECASE)
_LONE_NAME = re.compile(r"""(?:^|[(\[,=]|return)\s*\(\s*(['"])([a-zA-Z][\w:-]*)\1\s*\)""", re.M)


def for_hy(form: Any, defined: Container[str]) -> list[str]:
    return list(dict.fromkeys(_hints(form, defined, is_data=False)))


def for_file(source: str, is_hy: bool) -> list[str]:
    """The hints for a whole file, each with the line where its form begins."""
    if not is_hy:
        return for_python(source)
    found: dict[str, int] = {}
    try:
        for form in hy.read_many(source, skip_shebang=True):
            for hint in for_hy(form, ()):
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
    """A reader that notices when it is given the name of a page instead of the page."""
    if name not in _READERS:
        return function

    @functools.wraps(function)
    def reader(*args: Any, **options: Any) -> Any:
        if args and isinstance(args[0], str) and _PLACE.fullmatch(args[0][:2000]):
            hint(f"{hy.unmangle(name)} reads the markup itself; for a URL or a file, use load.")
        return function(*args, **options)

    return reader


def _hints(form: Any, defined: Container[str], is_data: bool) -> Iterator[str]:
    if isinstance(form, Symbol) and form.startswith(",") and hy.mangle(form) not in defined:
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
    if isinstance(form, Expression) and form and not is_data:
        yield from _misread(head, form, defined)
    if head in ("quote", "quasiquote", "sxml", "unquote", "unquote-splice"):
        is_data = not head.startswith("unquote")
    for item in form:
        yield from _hints(item, defined, is_data)


def _misread(head: str, form: Any, defined: Container[str]) -> Iterator[str]:
    rest = list(form[1:])
    if head in _SPELLINGS and hy.mangle(head) not in defined:
        yield _SPELLINGS[head]
    elif head == "let" and rest and (isinstance(rest[0], Expression) or _all_pairs(rest[0])):
        yield "Hy's let takes names and values in one bracket: (let [x 1 y 2] body)."
    elif head == "cond":
        if any(isinstance(test, List) or _is_clause(test) for test in rest[::2]):
            yield _COND
        firsts = [item[0] if isinstance(item, Sequence) and item else item for item in rest]
        if Symbol("else") in firsts:
            yield "Hy spells cond's else True."
    elif head in ("=", "!=") and any(map(_is_quotation, rest)):
        yield "= takes 'i and \"i\" to differ; write (eq? x 'i), or equal? for a list."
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
