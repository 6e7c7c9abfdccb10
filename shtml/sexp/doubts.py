"""Counting what is doubtful in Scheme or Hy code, such as (+ x), or a value that is thrown away.

The count tells which of two ways to place a parenthesis was meant. It proves nothing by itself.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from shtml.sexp.tokens import Token

COMPARISONS = {"=", "<", ">", "<=", ">="}
# These take any number of operands, so a misplaced parenthesis raises no error in them.
COMBINERS = {"+", "*", "and", "or", "max", "min", "append", "string-append", *COMPARISONS}
VARIADIC = {"-", "/", "list", "vector", *COMBINERS}
OPERAND_COUNTS = {
    **dict.fromkeys(["car", "cdr", "cadr", "cddr", "length", "reverse", "abs", "sqrt", "not"], 1),
    **dict.fromkeys(["null?", "pair?", "list?", "empty?", "symbol?", "string?", "number?"], 1),
    **dict.fromkeys(["zero?", "even?", "odd?", "positive?", "negative?", "integer?"], 1),
    **dict.fromkeys(["cons", "eq?", "eqv?", "equal?", "modulo", "remainder", "quotient"], 2),
}
_WITHOUT_EFFECT = (VARIADIC | set(OPERAND_COUNTS)) - {"and", "or"}
# The index of the item at which a form's body begins.
_BODY_STARTS = {
    **dict.fromkeys(["begin", "else"], 1),
    **dict.fromkeys(["define", "lambda", "fn", "let", "let*", "letrec", "when", "unless"], 2),
    "defn": 3,
}


@dataclass(slots=True)
class _Item:
    """A word, or else an opening bracket and the items after it."""

    text: str
    is_quoted: bool = False
    items: list["_Item"] = field(default_factory=list)

    @property
    def head(self) -> str:
        return self.items[0].text if self.items else ""


def doubts(tokens: Iterable[Token], is_scheme: bool) -> int:
    """Count the doubtful things in some tokens. No token may close a list that is not open.

    >>> from shtml.sexp.tokens import tokenize
    >>> doubts(tokenize("(begin (+ a) b)"), True), doubts(tokenize("(begin (+ a b))"), True)
    (2, 0)
    """
    count = 0
    stack = [_Item("")]
    previous = ""
    for token in tokens:
        if token.kind == "close":
            form = stack.pop()
            if form.text in ("(", "[") and not form.is_quoted:
                count += _doubts_in(form, stack[-1], is_scheme)
        elif token.kind not in ("prefix", "skip"):
            item = _Item(token.text, stack[-1].is_quoted or previous in ("'", "`"))
            stack[-1].items.append(item)
            if token.kind == "open":
                stack.append(item)
        previous = token.text
    return count


def _doubts_in(form: _Item, parent: _Item, is_scheme: bool) -> int:
    is_clause = is_scheme and parent.head == "cond"
    body = form.items[1:] if is_clause else _body(form)
    count = sum(1 for item in body[:-1] if _is_only_a_value(item))
    if _has_odd_size(form, is_scheme):
        count += 1
    if form.head == "else" and parent.head not in ("cond", "case"):
        count += 1
    if is_clause and len(form.items) == 1:
        count += 1
    if is_clause and any(item.head == "(" and item.items[0].head != "lambda" for item in body):
        count += 1  # It seems to hold the next clause.
    return count


def _body(form: _Item) -> list[_Item]:
    if form.head not in _BODY_STARTS:
        return []
    start = _BODY_STARTS[form.head]
    if form.head == "let" and len(form.items) > 1 and form.items[1].text not in ("(", "["):
        start += 1  # It is a named let.
    return form.items[start:]


def _has_odd_size(form: _Item, is_scheme: bool) -> bool:
    """Has this form an unlikely number of operands for its head?"""
    operands = len(form.items) - 1
    if form.head in OPERAND_COUNTS:
        return operands != OPERAND_COUNTS[form.head]
    if form.head in COMBINERS:
        return operands < 2
    if form.head == "if":
        # Scheme's if may have one branch, which is then there for its effect.
        is_for_effect = is_scheme and operands == 2 and not _is_only_a_value(form.items[2])
        return operands != 3 and not is_for_effect
    if form.head in _BODY_STARTS:
        return not _body(form)
    return False


def _is_only_a_value(item: _Item) -> bool:
    """Is it certain that it does nothing but give a value? A string may be documentation."""
    while item.head in ("if", "cond", "else", "when") and len(item.items) > 1:
        is_cond = item.head == "cond"
        item = item.items[-1]
        if is_cond and item.head in ("(", "else"):
            item = item.items[-1]
    if item.is_quoted:
        return True
    if item.items:
        return item.head in _WITHOUT_EFFECT
    return item.text != "=>" and not item.text.startswith('"')
