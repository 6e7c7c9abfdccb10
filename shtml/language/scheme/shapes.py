"""Advice on a special form of Scheme that has the wrong shape: cond, if, let or define."""

from shtml.language.scheme.failure import Failure
from shtml.language.scheme.forms import (
    Advice,
    head_of,
    in_parentheses,
    is_parenthesised,
    items_of,
    name_of,
)
from shtml.language.scheme.slips import Slips
from shtml.sexp.forms import Form, List, Name

NO_THEN_OR_ELSE = "Leave out the words then and else in an if: write (if test result other-result)."


def keyword_outside(failure: Failure) -> Advice | None:
    """Return advice on a keyword that stands before its parentheses, as in if (x) y."""
    if failure.index == 0 and failure.parent:
        return None
    if failure.index == len(failure.siblings) - 1 or failure.may_take_procedure(failure.parent):
        return None
    name = name_of(failure.form)
    return failure.say(f"{name} goes inside the parentheses of its form: write ({name} ...).")


def in_clause(failure: Failure) -> Advice | None:
    """Return advice if a cond or its clause failed because a clause lacks its parentheses."""
    nearest = reversed(failure.path[-3:])  # The form itself, its clause and the cond.
    cond = next((form for form in nearest if head_of(form) == "cond"), None)
    if not isinstance(cond, List):
        return None
    if found := next(Slips(failure.path[0], failure.is_procedure).in_cond(cond), None):
        return found
    clauses = cond.items[1:]
    for test, result in zip(clauses, clauses[1:], strict=False):
        if is_parenthesised(result) or failure.form not in (cond, test, result):
            continue
        parts = items_of(test)
        if len(parts) == 1:
            written = in_parentheses([parts[0], result])
        elif head_of(test) and head_of(test) != "else":
            written = in_parentheses([test, result])
        else:
            continue
        return failure.say(f"A result goes inside its case: write {written}.", result)
    return None


def else_within(failure: Failure) -> Advice | None:
    """Return advice if the form that failed is an `else`, or has a misplaced one."""
    if name_of(failure.form) == "else":
        return stray_else(failure, failure.form)
    if head_of(failure.form) == "else":
        return stray_else(failure, items_of(failure.form)[0])
    if head_of(failure.form) != "if":
        return None
    for item in items_of(failure.form):
        if name_of(item) in ("then", "else") or head_of(item) == "else":
            return failure.say(NO_THEN_OR_ELSE, item)
    return None


def stray_else(failure: Failure, word: Form) -> Advice | None:
    """Return advice on where this `else` belongs, or None if it is in the right form."""
    holders = [form for form in failure.path if form is not word]
    if holders and items_of(holders[-1])[0] is word:
        holders.pop()
    around = holders[-1] if holders else None
    if head_of(around) == "if":
        return failure.say(NO_THEN_OR_ELSE, word)
    if head_of(around) in ("cond", "case", "guard"):
        return None  # It is in the right form, and the error says what else is wrong.
    if len(holders) > 1 and head_of(holders[-2]) == "cond":
        if items_of(around)[0].span.holds(word.span):
            return failure.say("else has no parentheses of its own: write (else result).", word)
        return failure.say("The case before this else needs a ) at its end.", word)
    for form in items_of(around) or failure.forms:
        if head_of(form) == "cond" and form.span.end <= word.span.start:
            line = form.span.source.position(form.span.end)[0]
            message = f"This else is outside the cond, which a ) on line {line} has ended."
            return failure.say(f"{message} Move that ) to after the else case.", word)
    return failure.say(
        "else belongs in the last case of a cond: (cond (test result) (else result)).", word
    )


def flat_bindings(failure: Failure, let: Form) -> Advice | None:
    """Return advice on bindings that lack their parentheses, as in (let (x 1 y 2) ...)."""
    rest = items_of(let)[1:]
    if len(rest) > 1 and name_of(rest[0]):
        rest = rest[1:]
    flat = items_of(rest[0]) if rest else []
    if not flat or len(flat) % 2 or not all(isinstance(name, Name) for name in flat[::2]):
        return None
    pairs = [in_parentheses(flat[index : index + 2]) for index in range(0, len(flat), 2)]
    message = f"Each name and its value need their own parentheses: write ({' '.join(pairs)})."
    return failure.say(message, rest[0])


def name_outside_header(failure: Failure, definition: Form) -> Advice | None:
    """Return advice on (define f (x) ...), where (define (f x) ...) is meant."""
    items = items_of(definition)
    if len(items) < 4 or not name_of(items[1]) or not is_parenthesised(items[2]):
        return None
    parameters = [name_of(item).rstrip(",") for item in items_of(items[2])]
    if not all(parameters) or failure.is_procedure(head_of(items[2])):
        return None
    header = " ".join([name_of(items[1]), *parameters])
    return failure.say(f"The name goes inside the parentheses: write (define ({header}) ...).")
