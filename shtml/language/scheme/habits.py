"""Advice for a beginner's Scheme: what was probably meant, and how to write it.

Odd code is often right, as (fold + 0 xs) is. So most advice waits for an error, and then looks only
at the form that failed.
"""

import re
from collections.abc import Callable

from shtml.errors import ParseError
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.values import Value
from shtml.language.carets import with_caret
from shtml.language.scheme import mixups
from shtml.language.scheme.commas import UNQUOTES, stray_comma
from shtml.language.scheme.failure import KEYWORDS, TAKE_NO_PROCEDURE, Failure
from shtml.language.scheme.forms import (
    LETS,
    Advice,
    Bindings,
    excerpt,
    head_of,
    in_parentheses,
    is_parenthesised,
    items_of,
    name_of,
    path_to,
)
from shtml.language.scheme.infix import OPERATORS, as_prefix, is_infix, unglued
from shtml.language.scheme.shapes import (
    NO_THEN_OR_ELSE,
    else_within,
    flat_bindings,
    in_clause,
    keyword_outside,
    name_outside_header,
    stray_else,
)
from shtml.language.scheme.slips import NO_COMMAS, Slips, call_outside, operator_first
from shtml.sexp.forms import Atom, Form, List
from shtml.sexp.indentation import Disagreement, disagreements, imbalance
from shtml.spans import Span

__all__ = ["Advice", "advice", "warnings"]

_EFFECTS = ("display", "newline", "set!")
_COMMENT = "A comment begins with a semicolon: ; like this."
_PRINT = "To print, write (display value), and (newline) to end the line."

_EQUIVALENTS = {
    **dict.fromkeys(["print", "println", "puts", "console.log"], _PRINT),
    "printf": 'To print with a pattern, write (format #t "x is ~a~%" x).',
    "//": _COMMENT,
    "/*": _COMMENT,
    "==": "Compare numbers with (= a b), and other values with (equal? a b).",
    "!=": "Write (not (= a b)) for numbers, and (not (equal? a b)) for other values.",
    "%": "The remainder of a division is (modulo a b).",
    "^": "A power is (expt a b).",
    "**": "A power is (expt a b).",
    "&&": "Write (and a b).",
    "True": "Scheme spells it #t.",
    "true": "Scheme spells it #t.",
    "False": "Scheme spells it #f.",
    "false": "Scheme spells it #f.",
    "nil": "The empty list is written '().",
    "null": "The empty list is written '().",
    "return": "Scheme has no return. A procedure gives the value of its last expression.",
    "elif": "For several tests, write (cond (test result) (test result) (else result)).",
    "then": NO_THEN_OR_ELSE,
    "def": "A procedure is defined by (define (name parameter ...) body).",
    "defun": "A procedure is defined by (define (name parameter ...) body).",
    "defn": "A procedure is defined by (define (name parameter ...) body).",
}


def warnings(form: Form, is_procedure: Callable[[str], bool]) -> list[Advice]:
    """The slips in a top-level form that would give a wrong value with no error."""
    return list(Slips(form, is_procedure))


def advice(
    forms: list[Form], error: SchemeError | ParseError, is_defined: Callable[[str], bool]
) -> list[Advice]:
    """What may have been meant where an error is. `forms` are those of the source that it is in."""
    if error.span is None:
        return []
    if isinstance(error, ParseError):
        return _for_unreadable(error, error.span)
    if error.kind in ("read", "file", "refused"):
        return []
    unbalanced = imbalance(error.span.source)
    if unbalanced and unbalanced.error.span and unbalanced.start <= error.span.start:
        message = f"The parentheses do not balance: {unbalanced.error.problem}."
        return [Advice(message, unbalanced.error.span)]
    path = path_to(error.span, forms)
    if not path:
        return []
    failure = Failure(forms, path, error.kind, is_defined)
    found = _misplaced_parenthesis(failure) or _habit(failure, error.culprit)
    return [found] if found else []


def _for_unreadable(error: ParseError, span: Span) -> list[Advice]:
    if not (span.text.startswith("#") and "has no meaning" in error.problem):
        return []
    before = span.source.line(span.line)[: span.column - 1]
    is_outside_lists = before.count("(") <= before.count(")")
    if not span.text.strip("#") or (is_outside_lists and not span.text.startswith("#!")):
        return [Advice(_COMMENT, span)]
    return []


def _misplaced_parenthesis(failure: Failure) -> Advice | None:
    for disagreement in disagreements(failure.form.span.source):
        if _may_be_due_to(failure, disagreement):
            return Advice(with_caret(disagreement.message, disagreement.span), disagreement.span)
    return None


def _may_be_due_to(failure: Failure, disagreement: Disagreement) -> bool:
    """Would moving the parenthesis change what failed?"""
    span = failure.form.span
    moved = disagreement.moved
    name = name_of(failure.form)
    if failure.kind == "unbound" and name != "else":
        around = [form for form in failure.forms if disagreement.within.holds(form.span)]
        if name not in Bindings(around):
            return False
        return moved.holds(span) or f"(define ({name} " in moved.text
    return span.start <= moved.end and moved.start <= span.end


def _habit(failure: Failure, culprit: Value) -> Advice | None:
    """Return advice on a habit from another language that explains this kind of failure."""
    if message := mixups.racket_patterns(failure.form):
        return failure.say(message)
    if failure.kind == "unbound":
        return _unbound(failure) or _mixup(failure, culprit)
    if failure.kind == "syntax":
        return _malformed(failure)
    if failure.kind == "not a procedure":
        found = in_clause(failure) or _name_outside(failure) or _not_a_procedure(failure)
        return found or _mixup(failure, culprit)
    if failure.kind in ("arity", "wrong type"):
        return _among_arguments(failure) or _mixup(failure, culprit)
    return None


def _mixup(failure: Failure, culprit: Value) -> Advice | None:
    """Return advice if one name or kind of value was taken for another."""
    message = None
    if failure.kind == "unbound":
        message = (
            mixups.out_of_scope(failure.path)
            or mixups.binding_in_body(failure.path)
            or mixups.unquoted_list(failure.expressions(), failure.is_known)
        )
    elif failure.kind == "not a procedure":
        message = mixups.symbol_called(culprit)
    elif failure.kind == "wrong type" and head_of(failure.form) not in failure.program:
        message = mixups.wrong_procedure(failure.form, culprit)
    return failure.say(message) if message else None


def _unbound(failure: Failure) -> Advice | None:
    name = name_of(failure.form)
    if name == "else":
        return stray_else(failure, failure.form)
    if found := _infix_around(failure) or _punctuation(failure, name) or _glued(failure, name):
        return found
    if failure.parent and isinstance(failure.siblings[0], Atom):
        return _signed_number(failure, failure.siblings)
    if name in KEYWORDS:
        return keyword_outside(failure)
    if name in _EQUIVALENTS:
        return failure.say(_EQUIVALENTS[name])
    if (
        failure.index == 0
        and isinstance(failure.parent, List)
        and failure.is_header(failure.path[:-1])
    ):
        return name_outside_header(failure, failure.path[-3])
    return None


def _malformed(failure: Failure) -> Advice | None:
    for form in [failure.form, *items_of(failure.form)]:
        if head_of(form) in UNQUOTES and form.span.text.startswith(","):
            return stray_comma(failure, form)
    if failure.parent and head_of(failure.parent) in UNQUOTES:
        return stray_comma(failure, failure.parent)
    if found := in_clause(failure) or else_within(failure) or _infix_around(failure):
        return found
    if name_of(failure.form) in KEYWORDS:
        return keyword_outside(failure)
    for form in reversed(failure.path[-3:]):
        if head_of(form) in LETS:
            return flat_bindings(failure, form)
        if head_of(form) == "define" and (found := name_outside_header(failure, form)):
            return found
    return _among_arguments(failure)


def _not_a_procedure(failure: Failure) -> Advice | None:
    items = items_of(failure.form)
    words = failure.words(items)
    if not items:
        return None
    if is_infix(words):
        return operator_first(words, failure.form)
    if failure.is_header(failure.path):
        return name_outside_header(failure, failure.path[-2])
    if len(items) == 1:
        return failure.say(f"Parentheses make a call. For the value itself, write {words[0]}.")
    if found := _signed_number(failure, items):
        return found
    if hidden := mixups.hidden_procedure(failure.form, failure.local, failure.program):
        return failure.say(hidden)
    if all(isinstance(item, Atom) for item in items) or isinstance(items[0], Atom):
        return failure.say(
            f"Parentheses make a call. For a list, write {_as_list(failure, items)}."
        )
    if all(map(is_parenthesised, items)) and head_of(items[0]) in _EFFECTS:
        steps = " ".join(words)
        return failure.say(f"Parentheses make a call. To do these in turn, write (begin {steps}).")
    return None


def _as_list(failure: Failure, items: list[Form]) -> str:
    if all(isinstance(item, Atom) for item in items):
        return f"'{in_parentheses(items)}"
    return f"(list {' '.join(map(excerpt, items))})"


def _signed_number(failure: Failure, items: list[Form]) -> Advice | None:
    """Return advice on (+1 n) or (n -1), where a sign was meant as an operator."""
    if len(items) != 2:
        return None
    for number, other in (items, items[::-1]):
        written = number.span.text
        if not isinstance(number, Atom) or written[0] not in "+-":
            continue
        if isinstance(other, Atom) and written[0] == "-":
            continue  # (-1 2) is as likely to be a list.
        operands = f"{excerpt(other)} {written[1:]}"
        if written[0] == "+" and number is items[0]:
            operands = f"{written[1:]} {excerpt(other)}"
        return failure.say(
            f"{written} is read as one number. An operator comes first, with a space after it: "
            f"write ({written[0]} {operands})."
        )
    return None


def _name_outside(failure: Failure) -> Advice | None:
    """Return advice on square(n), which fails because (n) is called."""
    if failure.index == 0 or (failure.index == 1 and failure.parent):
        return None
    before = failure.siblings[failure.index - 1]
    name = name_of(before)
    if failure.is_header(failure.path) or name in OPERATORS:
        return None
    is_glued = before.span.end == failure.form.span.start
    is_list = len(items_of(failure.form)) > 1 and failure.is_procedure(head_of(failure.parent))
    if is_glued and not is_list and (failure.is_procedure(name) or name in failure.local):
        if name in failure.local.variables and head_of(failure.parent) in OPERATORS:
            return None
        return call_outside(before, [failure.form], failure.local)
    if failure.is_procedure(name) and not failure.may_take_procedure(failure.parent):
        return call_outside(before, [failure.form], failure.local)
    return None


def _among_arguments(failure: Failure) -> Advice | None:
    """Return advice on (f n - 1) or (+ 1 car (cdr x)), which pass too many arguments."""
    items = items_of(failure.form)
    words = failure.words(items)
    for index in range(1, len(items) - 1):
        name = name_of(items[index])
        if index > 1 and is_infix(words[index - 1 : index + 2]) and _fits_without(failure, 2):
            end = len(words) if is_infix(words[index - 1 :]) else index + 2
            return operator_first(words[index - 1 : end], items[index])
        if name in OPERATORS or not failure.is_procedure(name):
            continue
        if head_of(failure.form) in OPERATORS and len(items) == 3:
            continue  # (+ f 1) has no argument to spare.
        if _fits_without(failure, 1):
            return call_outside(items[index], [items[index + 1]], failure.local)
    return None


def _fits_without(failure: Failure, count: int) -> bool:
    """Would the failed call be right, or at least likelier, with so many arguments fewer?"""
    head = head_of(failure.form)
    items = items_of(failure.form)
    if header := failure.program.procedures.get(head):
        return header.tail is None and len(header.items) == len(items) - count
    if head in ("cons", "eq?", "equal?"):
        return len(items) - count == 3
    return head in TAKE_NO_PROCEDURE or head in ("define", "set!")


def _infix_around(failure: Failure) -> Advice | None:
    """Return advice if the form that failed is part of infix, such as (a == b) or (a + b)."""
    words = failure.words(failure.siblings)
    if not (failure.parent and is_infix(words)):
        return None
    if failure.index % 2 == 1 or failure.is_operand(words[0]):
        return operator_first(words, failure.parent)
    return None


def _glued(failure: Failure, name: str) -> Advice | None:
    """Return advice on arithmetic that lacks its spaces, such as n-1 or (*2 n)."""
    words = unglued(name)
    arguments = [excerpt(item) for item in failure.siblings[1:]]
    is_head = failure.parent is not None and failure.index == 0
    if not all(word in OPERATORS or failure.is_operand(word) for word in words):
        return None
    if is_head and is_infix(words + arguments) and len(words) > 1:
        meant = as_prefix(words + arguments)
    elif is_infix(words):
        meant = as_prefix(words)
    elif is_head and len(words) == 2 and words[0] in OPERATORS and failure.is_defined(words[0]):
        meant = f"({' '.join(words + arguments)})"
    elif len(words) == 2 and words[0] == "-":
        meant = f"(- {words[1]})"
    else:
        return None
    return failure.say(f"{name} is read as one name. For arithmetic, write {meant}.")


def _punctuation(failure: Failure, name: str) -> Advice | None:
    """Return advice on a comma, a quotation mark or a no-break space in an unbound name."""
    if "," in name:
        return stray_comma(failure, failure.form)
    if f"{name}," in failure.local.variables:
        return failure.say(f"{NO_COMMAS} Remove the one after the parameter {name}.")
    span = failure.form.span
    before = span.source.line(span.line)[: span.column - 1]
    if name.endswith("'") and re.search(r"[\s(]'\w", before):
        return failure.say('A string goes between double quotes: "like this".')
    if name.startswith(("“", "‘", "’")):
        return failure.say("""This quotation mark is curly. Type a straight one: " or '.""")
    if "\xa0" in name:
        return failure.say("There is a no-break space here, as from a slide. Type a plain space.")
    return None
