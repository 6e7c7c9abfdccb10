"""The mutations of a model answer in Scheme or Hy."""

import re
from collections.abc import Iterator

from shtml.labs.format.mutations import Mutation, dropped, one_line, rewritten, swapped
from shtml.labs.format.outline import WrittenForm, lisp_expressions
from shtml.spans import SourceText

# What a name may be mistaken for.
_CONFUSED = {
    "<": ["<=", ">"], "<=": ["<", ">="], ">": [">=", "<"], ">=": [">", "<="], "!=": ["="],
    "+": ["-", "*"], "-": ["+"], "*": ["+"], "/": ["*"], "//": ["/"], "%": ["//"],
    "quotient": ["/", "remainder"], "remainder": ["quotient"], "modulo": ["quotient"],
    "min": ["max"], "max": ["min"], "and": ["or"], "or": ["and"], "any": ["all"], "all": ["any"],
    "car": ["cdr"], "cdr": ["car"], "cadr": ["car"], "cddr": ["cdr"], "caddr": ["cadr"],
    "first": ["rest"], "rest": ["first"], "append": ["cons"], "string<?": ["string>?"],
    "odd?": ["even?"], "even?": ["odd?"], "floor": ["round"], "round": ["floor"],
    "#t": ["#f"], "#f": ["#t"], "#true": ["#false"], "#false": ["#true"],
    "True": ["False"], "False": ["True"],
}  # fmt: skip
_COMMUTATIVE = {
    "+", "*", "=", "!=", "|", "&", "and", "or", "min", "max", "gcd", "lcm", "eq?", "eqv?", "equal?",
    "string=?", "char=?", "symbol=?", "is", "is-not", "union",
}  # fmt: skip
_ORDERINGS = ("<", "<=", ">", ">=")
_FORGETTABLE = (
    "not",
    "abs",
    "reverse",
    "reversed",
    "sort",
    "sorted",
)  # Around their first operand.
_RAISERS = ("error", "raise", "assert")
_SYNTAX = re.compile(
    r"define.*|def[nm].*|let\*?|letrec\*?|lambda|fn|do|begin|set!|setv|if|cond|case|when|unless|"
    r"else|match|guard|try|while|[dgls]?for"
)
_INTEGER = re.compile(r"-?\d+")
_DECIMAL = re.compile(r"-?\d*\.\d+")


def lisp_mutations(source: SourceText, suffix: str) -> Iterator[Mutation]:
    """Each mutation of a file, less those that plainly change nothing."""
    for expression in lisp_expressions(source, suffix):
        yield from _mutations(expression, [], suffix)


def _mutations(code: WrittenForm, parents: list[WrittenForm], suffix: str) -> Iterator[Mutation]:
    """`parents` are the expressions around this one, the nearest first."""
    if code.head in _RAISERS or _is_docstring(code, parents):
        return  # No case can lead to an error, since the model must give a value.
    if code.kind == "prefix" and code.text.startswith("'"):
        if code.items[0].kind == "word":
            yield Mutation(code.span, "'other")
        return
    if code.kind == "string" and code.text.endswith('"'):
        yield Mutation(code.span, code.text[:-1] + '?"')
    if code.kind == "word" and parents:
        yield from _of_word(code, parents)
    if code.head:
        yield from _of_tests(code, suffix)
        yield from _of_call(code)
    if code.head and suffix == "scm":
        yield from _of_remainders(code, parents)
    for item in code.items:
        if not _is_header(item, code) and not _guards_an_error(item, code):
            yield from _mutations(item, [code, *parents], suffix)


def _is_header(item: WrittenForm, parent: WrittenForm) -> bool:
    """Is it the name or the parameters of a function?"""
    if parent.head in ("define", "lambda", "fn"):
        return any(item is each for each in parent.items[:2])
    return parent.head == "defn" and any(item is each for each in parent.items[:3])


def _guards_an_error(item: WrittenForm, parent: WrittenForm) -> bool:
    """Is it the test of an `if`, `when` or clause whose next expression raises an error?"""
    for test, consequent in zip(parent.items, parent.items[1:], strict=False):
        if test is item and consequent.head in _RAISERS:
            return parent.head in ("if", "when", "unless", "cond", "")
    return False


def _is_docstring(code: WrittenForm, parents: list[WrittenForm]) -> bool:
    if code.kind != "string" or not parents or code is parents[0].items[-1]:
        return False
    return parents[0].head.startswith("def")


def _of_word(word: WrittenForm, parents: list[WrittenForm]) -> Iterator[Mutation]:
    replacements = list(_CONFUSED.get(word.text, []))
    if _INTEGER.fullmatch(word.text):
        replacements = [str(int(word.text) + 1), str(int(word.text) - 1)]
    elif _DECIMAL.fullmatch(word.text):
        replacements = [str(float(word.text) + 1)]
    if word.text in _ORDERINGS and _chooses_between_operands(parents):
        replacements = replacements[1:]  # Between equals, either will do.
    if word.text == "True" and parents[0].head == "cond" and word is parents[0].items[-2]:
        return  # It is Hy's else.
    for replacement in replacements:
        yield rewritten(parents[0].span, (word.span, replacement))


def _chooses_between_operands(parents: list[WrittenForm]) -> bool:
    """Is it the comparison in the like of (if (< a b) a b)?"""
    if len(parents) < 2 or parents[1].head != "if":
        return False
    operands = {each.text for each in parents[0].items[1:]}
    return operands == {each.text for each in parents[1].items[2:]}


def _of_tests(form: WrittenForm, suffix: str) -> Iterator[Mutation]:
    """Negate each test, and drop each clause."""
    operands = form.items[1:]
    if operands and _guards_an_error(operands[0], form) and form.head != "cond":
        return
    if form.head in ("if", "when", "unless") and operands:
        yield _negated(operands[0])
    if form.head == "if" and len(operands) == 3:
        yield Mutation(operands[0].span, "(not 1)", f"leaving out the case {_quoted(operands[0])}")
    if form.head in ("and", "or") and len(operands) > 1:
        for operand in operands:
            yield dropped(operand.span)
    if form.head == "cond":
        for test, consequent in _clauses(operands, suffix):
            if test.text not in ("else", "True") and consequent.head not in _RAISERS:
                yield _negated(test)
                yield Mutation(test.span, "(not 1)", f"leaving out the case {_quoted(test)}")


def _clauses(operands: list[WrittenForm], suffix: str) -> list[tuple[WrittenForm, WrittenForm]]:
    if suffix == "hy":
        return list(zip(operands[::2], operands[1::2], strict=False))
    return [(clause.items[0], clause.items[-1]) for clause in operands if clause.items]


def _negated(test: WrittenForm) -> Mutation:
    return Mutation(test.span, f"(not {test.text})")


def _quoted(code: WrittenForm) -> str:
    return one_line(code.text)


def _of_call(call: WrittenForm) -> Iterator[Mutation]:
    operands = call.items[1:]
    if call.head in _FORGETTABLE and operands:
        yield Mutation(call.span, operands[0].text)
    if _SYNTAX.fullmatch(call.head) or call.head in _COMMUTATIVE:
        return
    if call.head in _ORDERINGS:
        return  # To swap its operands is to turn it round, which is tried already.
    for first, second in zip(operands, operands[1:], strict=False):
        if first.text != second.text:
            yield swapped(call.span, first.span, second.span)


def _of_remainders(call: WrittenForm, parents: list[WrittenForm]) -> Iterator[Mutation]:
    """The slips that show only on a negative number."""
    operands = call.items[1:]
    if call.head == "odd?" and len(operands) == 1:
        yield Mutation(call.span, f"(= (remainder {operands[0].text} 2) 1)")
    if call.head == "even?" and len(operands) == 1:
        yield Mutation(call.span, f"(not (= (remainder {operands[0].text} 2) 1))")
    for operand in operands:
        if operand.text == "odd?":
            yield Mutation(operand.span, "(lambda (n) (= (remainder n 2) 1))")
    if call.head in ("modulo", "remainder") and not _is_compared_with_zero(parents):
        other = "remainder" if call.head == "modulo" else "modulo"
        yield rewritten(call.span, (call.items[0].span, other))


def _is_compared_with_zero(parents: list[WrittenForm]) -> bool:
    if not parents:
        return False
    has_zero = any(each.text == "0" for each in parents[0].items)
    return parents[0].head == "zero?" or (parents[0].head in _COMMUTATIVE and has_zero)
