"""Slips in Scheme that can be seen without running it. Most give a wrong value and no error."""

import re
from collections.abc import Callable, Iterator

from shtml.errors import ParseError
from shtml.language.scheme.forms import (
    Advice,
    Bindings,
    code_in,
    excerpt,
    head_of,
    in_parentheses,
    is_parenthesised,
    items_of,
    name_of,
)
from shtml.language.scheme.infix import OPERATORS, as_prefix, is_infix
from shtml.sexp.doubts import COMPARISONS, OPERAND_COUNTS
from shtml.sexp.forms import Atom, Form, List, Name
from shtml.sexp.numbers import parse_number
from shtml.sexp.reader import read_form

NO_COMMAS = "Scheme puts only spaces between items, and no commas."
_TESTS = {"=", "<", ">", "<=", ">=", "not"}  # And every name that ends in a question mark.
_CERTAIN_TESTS = _TESTS | {"null?", "pair?", "eq?", "equal?", "zero?", "number?", "string?"}
_MOST_FORMS_ON_A_LINE = 15


class Slips:
    """Iterates over advice on the mistakes that can be seen in one top-level form."""

    def __init__(self, form: Form, is_procedure: Callable[[str], bool]) -> None:
        self.form = form
        self.bindings = Bindings([form])
        self.is_global_procedure = is_procedure

    def is_procedure(self, name: str) -> bool:
        """Is it certain that the name stands for a procedure?"""
        if not name or name in self.bindings.variables or name in self.bindings.macros:
            return False
        return name in self.bindings.procedures or self.is_global_procedure(name)

    def is_call(self, head: str) -> bool:
        if head in self.bindings.macros:
            return False
        return head in self.bindings or self.is_global_procedure(head)

    def __iter__(self) -> Iterator[Advice]:
        if isinstance(self.form, Name | Atom):
            yield from self.in_body(_line_from(self.form))
        for form, bodies, _ in code_in(self.form, self.is_call):
            head = head_of(form)
            if self.is_call(head):
                continue
            if head == "quote" and len(form.items) == 2:
                yield from _in_quotation(form)
            if head == "if" and len(form.items) > 2:
                yield from self.in_if(form)
            if head == "cond" and (clauses := list(self.in_cond(form))):
                yield from clauses
                continue
            for body in bodies:
                yield from self.in_body(body)

    def in_body(self, body: list[Form]) -> Iterator[Advice]:
        """Yield advice on a procedure's bare name before the end of a body, where it is useless."""
        for index, form in enumerate(body[:-1]):
            if not self.is_procedure(name_of(form)):
                continue
            if index > 0 and name_of(form) in OPERATORS:
                words = [excerpt(each) for each in body[index - 1 :]]
                if is_infix(words):
                    yield operator_first(words, form)
                    return
            yield call_outside(form, body[index + 1 :], self.bindings)
            return

    def in_if(self, form: List) -> Iterator[Advice]:
        """Yield advice on an if whose test lacks its parentheses, as in (if null? x ...)."""
        test = form.items[1]
        if self.is_test(name_of(test)) and not _is_called_in(name_of(test), form):
            arguments = form.items[2:4] if name_of(test) in OPERATORS else form.items[2:3]
            yield call_outside(test, arguments, self.bindings)

    def in_cond(self, form: List) -> Iterator[Advice]:
        """Yield advice on the first clause of a cond whose parentheses are wrong."""
        clauses = form.items[1:]
        for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
            if name_of(clause) == "else" and following:
                written = in_parentheses([clause, following])
                yield Advice(f"A case needs its own parentheses: write {written}.", clause.span)
                return
            if test := self.bare_test(clause):
                yield Advice(
                    "A case has parentheses around its test and its result together: "
                    f"write {self.whole_clause(clause, test, following)}.",
                    clause.span,
                )
                return
            if swallowed := next(filter(self.is_clause, items_of(clause)[1:]), None):
                yield Advice(
                    "This case is inside the one before it. End that one with a ), "
                    "and remove one from the end of the cond.",
                    swallowed.span,
                )
                return

    def whole_clause(self, clause: Form, test: str, following: Form | None) -> str:
        """Return the clause that a bare test was meant to be, with its result."""
        items = items_of(clause)
        count = self.operand_count(head_of(clause))
        is_chain = head_of(clause) in COMPARISONS and following and not is_parenthesised(following)
        is_chain_before_result = is_chain and _is_result(following)
        if count is not None and len(items) > count + 1 and not is_chain_before_result:
            results = " ".join(map(excerpt, items[count + 1 :]))
            return f"({in_parentheses(items[: count + 1])} {results})"
        may_hold_result = count is None and len(items) > 2 and test == excerpt(clause)
        is_next_a_clause = may_hold_result and following and self.bare_test(following)
        if following and _is_result(following) and not is_next_a_clause:
            return f"({test} {excerpt(following)})"
        if may_hold_result:
            return f"(({head_of(clause)} ...) result)"
        return f"({test} result)"

    def operand_count(self, name: str) -> int | None:
        """How many operands a test usually has, if that is known."""
        if header := self.bindings.procedures.get(name):
            return None if header.tail else len(header.items) - 1
        return 2 if name in COMPARISONS else OPERAND_COUNTS.get(name)

    def is_clause(self, form: Form) -> bool:
        """Is it (else ...) or ((null? x) ...), which make no sense as expressions?"""
        items = items_of(form)
        if len(items) < 2:
            return False
        if name_of(items[0]) == "else":
            return not self.is_call("else")
        # A program's own predicate may well return a procedure.
        return head_of(items[0]) in _CERTAIN_TESTS and self.is_procedure(head_of(items[0]))

    def bare_test(self, clause: Form) -> str | None:
        """The test, if a clause of a cond is nothing but a test, as (null? x) is."""
        items = items_of(clause)
        words = [excerpt(item) for item in items]
        if is_infix(words) and self.is_procedure(words[1]):
            return as_prefix(words)
        head = head_of(clause)
        if len(items) < 2 or name_of(items[1]) == "=>":
            return None
        if head in ("and", "or") and not self.is_call(head):
            return excerpt(clause)
        if self.is_test(head) and not any(_is_called_in(head, item) for item in items):
            return excerpt(clause)
        return None

    def is_test(self, name: str) -> bool:
        return (name.endswith("?") or name in _TESTS) and self.is_procedure(name)


def operator_first(words: list[str], at: Form) -> Advice:
    return Advice(
        f"The operator comes first, inside parentheses: write {as_prefix(words)}.", at.span
    )


def call_outside(name: Form, following: list[Form], bindings: Bindings) -> Advice:
    """The advice for f(x), f (g x) and f x, given the forms that follow the name."""
    first = following[0]
    items = items_of(first) if is_parenthesised(first) else []
    words = [excerpt(item) for item in items]
    if is_infix(words):
        arguments = [as_prefix(words)]
    elif is_parenthesised(first) and _are_arguments(items, bindings):
        arguments = without_commas(items)
    elif first.span.start == name.span.end:
        arguments = [excerpt(first)]
    else:
        arguments = [excerpt(form) for form in following if form.span.line == first.span.line]
    call = " ".join([excerpt(name), *arguments])
    return Advice(f"The name goes inside the parentheses of a call: write ({call}).", name.span)


def _are_arguments(items: list[Form], bindings: Bindings) -> bool:
    """Are these the arguments of f, as in f(a b), rather than a call, as in f(cdr x)?"""
    if len(items) < 2 or any(map(_has_comma, items)):
        return True
    return isinstance(items[0], Atom) or name_of(items[0]) in bindings.variables


def without_commas(items: list[Form]) -> list[str]:
    words = []
    for item in items:
        if isinstance(item, Name):
            words.extend(item.name.replace(",", " ").split())
        else:
            words.append(excerpt(item).strip(", "))
    return words


def _has_comma(form: Form) -> bool:
    return "," in name_of(form) or head_of(form) == "unquote"


def _is_result(form: Form | None) -> bool:
    """Does it look like a clause's result, and not like the next clause?"""
    if not is_parenthesised(form):
        return name_of(form) != "else"
    return head_of(form) not in ("", "else")


def _is_called_in(name: str, form: Form) -> bool:
    """Is this name called anywhere in a form? If so, a test of it may be meant."""
    waiting = [form]
    while waiting:
        form = waiting.pop()
        if head_of(form) == name:
            return True
        waiting.extend(items_of(form))
    return False


def _line_from(first: Form) -> list[Form]:
    """Return the top-level forms of the line that `first` begins, or [] if it begins none.

    A line of nothing but names also gives [], unless it is infix.
    """
    source = first.span.source
    line = first.span.line
    if source.line(line)[: first.span.column - 1].strip():
        return []
    forms = [first]
    while len(forms) < _MOST_FORMS_ON_A_LINE:
        try:
            form, _ = read_form(source, forms[-1].span.end)
        except ParseError:
            break
        if form is None or form.span.line != line:
            break
        forms.append(form)
    names = [name_of(form) for form in forms]
    return [] if all(names) and not is_infix(names) else forms


def _in_quotation(quotation: List) -> Iterator[Advice]:
    quoted = quotation.items[1]
    written = quotation.span.text
    if not written.startswith("'"):
        return
    if re.fullmatch(r"'[^'|]+',?", written) and name_of(quoted) and not _is_primed(quoted):
        word = written.strip("',")
        yield Advice(
            f"The second ' is read as a part of the name. "
            f"""Write '{word} for a symbol, or "{word}" for a string.""",
            quotation.span,
        )
    elif name_of(quoted) and re.fullmatch(r"'[^|]+,", written):
        yield Advice(f"{NO_COMMAS} Write {written[:-1]} without one.", quotation.span)
    elif _is_numbers_with_commas(items_of(quoted)):
        items = without_commas(items_of(quoted))
        yield Advice(f"{NO_COMMAS} Write '({' '.join(items)}).", quotation.span)


def _is_primed(name: Form) -> bool:
    """Does the program use this name elsewhere, as mathematics uses x'?"""
    pattern = rf"[\s(\[]{re.escape(name.span.text)}[\s)\]]"
    return re.search(pattern, name.span.source.text) is not None


def _is_numbers_with_commas(items: list[Form]) -> bool:
    """A list of words may have commas on purpose, as a sentence does."""
    if not any("," in name_of(item) for item in items):
        return False
    return all(parse_number(word) is not None for word in without_commas(items))
