"""Advice for a beginner's Scheme: what was probably meant, and how to write it.

Odd code is often right, as (fold + 0 xs) is. So most advice waits for an error, and then looks only
at the form that failed.
"""

import re
from collections.abc import Callable

from shtml.errors import ParseError
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.scopes import SPECIAL_FORMS
from shtml.interpreter.values import Value
from shtml.language.carets import with_caret
from shtml.language.scheme import mixups
from shtml.language.scheme.forms import (
    LETS,
    Advice,
    Bindings,
    code_in,
    excerpt,
    head_of,
    in_parentheses,
    is_parenthesised,
    items_of,
    name_of,
    path_to,
)
from shtml.language.scheme.infix import OPERATORS, as_prefix, is_infix, unglued
from shtml.language.scheme.slips import (
    NO_COMMAS,
    Slips,
    call_outside,
    operator_first,
    without_commas,
)
from shtml.markup.elements import is_html
from shtml.sexp.forms import Atom, Form, List, Name
from shtml.sexp.indentation import Disagreement, disagreements, imbalance
from shtml.sexp.numbers import parse_number
from shtml.spans import Span

__all__ = ["Advice", "advice", "warnings"]

_COMMENT = "A comment begins with a semicolon: ; like this."
_PRINT = "To print, write (display value), and (newline) to end the line."
_IF = "Leave out the words then and else in an if: write (if test result other-result)."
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
    "then": _IF,
    "def": "A procedure is defined by (define (name parameter ...) body).",
    "defun": "A procedure is defined by (define (name parameter ...) body).",
    "defn": "A procedure is defined by (define (name parameter ...) body).",
}
_UNQUOTES = ("unquote", "unquote-splicing")
_KEYWORDS = {"if", "cond", "define", "lambda", "begin", "and", "or", "when", "case", "set!", *LETS}
# A procedure's name among the arguments of these is almost never meant as a value.
_TAKE_NO_PROCEDURE = {"display", "write", "car", "cdr", "length", "append", "not", "null?", "if"}
_TAKE_NO_PROCEDURE |= {"sqrt", "abs", "max", "min", "string-append", *OPERATORS}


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
        return [
            Advice(
                f"The parentheses do not balance: {unbalanced.error.problem}.",
                unbalanced.error.span,
            )
        ]
    path = path_to(error.span, forms)
    if not path:
        return []
    failure = _Failure(forms, path, error.kind, is_defined)
    found = failure.misplaced_parenthesis() or failure.habit(error.culprit)
    return [found] if found else []


def _for_unreadable(error: ParseError, span: Span) -> list[Advice]:
    if not (span.text.startswith("#") and "has no meaning" in error.problem):
        return []
    before = span.source.line(span.line)[: span.column - 1]
    is_outside_lists = before.count("(") <= before.count(")")
    if not span.text.strip("#") or (is_outside_lists and not span.text.startswith("#!")):
        return [Advice(_COMMENT, span)]
    return []


def _is_hole(form: Form) -> bool:
    """Is it written as the ,x of (b ,x) is, and not as the comma of (a, x) or (1 ,2)?"""
    if head_of(form) not in _UNQUOTES or isinstance(items_of(form)[-1], Atom):
        return False
    before = form.span.source.text[form.span.start - 1]
    is_apart = before.isspace() or before == "("
    return is_apart and re.match(r",\S", form.span.text) is not None


class _Failure:
    """The form at which a program failed, among the forms around it."""

    def __init__(
        self, forms: list[Form], path: list[Form], kind: str, is_defined: Callable[[str], bool]
    ) -> None:
        self.forms = forms
        self.path = path
        self.kind = kind
        self.is_defined = is_defined
        self.form = path[-1]
        self.parent = path[-2] if len(path) > 1 else None
        self.siblings = items_of(self.parent) or forms
        self.index = self.siblings.index(self.form)
        self.local = Bindings(path[:1])
        self.program = Bindings(forms)

    def say(self, message: str, at: Form | None = None) -> Advice:
        return Advice(message, (at or self.form).span)

    def is_procedure(self, name: str) -> bool:
        """Is it defined as a procedure, or else the library's?"""
        if name in self.local.variables or name in _KEYWORDS:
            return False
        if name in self.program.procedures:
            return True
        return bool(name) and name not in self.program and self.is_defined(name)

    def is_operand(self, word: str) -> bool:
        """Is it a number, or a variable that may hold one?"""
        if parse_number(word) is not None or word in self.local.variables:
            return True
        if word in self.program.procedures:
            return False
        return word in self.program.variables or (len(word) == 1 and word.isalpha())

    def words(self, forms: list[Form]) -> list[str]:
        """The forms as they are written, but with any that is (a + b) put in order."""
        words = []
        for form in forms:
            inner = [excerpt(item) for item in items_of(form)]
            if is_infix(inner) and self.is_operand(inner[0]):
                words.append(as_prefix(inner))
            else:
                words.append(excerpt(form))
        return words

    # Parentheses.

    def misplaced_parenthesis(self) -> Advice | None:
        for disagreement in disagreements(self.form.span.source):
            if self.may_be_due_to(disagreement):
                return Advice(
                    with_caret(disagreement.message, disagreement.span), disagreement.span
                )
        return None

    def may_be_due_to(self, disagreement: Disagreement) -> bool:
        """Would moving the parenthesis change what failed?"""
        span = self.form.span
        moved = disagreement.moved
        name = name_of(self.form)
        if self.kind == "unbound" and name != "else":
            around = [form for form in self.forms if disagreement.within.holds(form.span)]
            if name not in Bindings(around):
                return False
            return moved.holds(span) or f"(define ({name} " in moved.text
        return span.start <= moved.end and moved.start <= span.end

    # Habits from other languages.

    def habit(self, culprit: Value) -> Advice | None:
        if message := mixups.racket_patterns(self.form):
            return self.say(message)
        if self.kind == "unbound":
            return self.unbound() or self.mixup(culprit)
        if self.kind == "syntax":
            return self.malformed()
        if self.kind == "not a procedure":
            found = self.in_clause() or self.name_outside() or self.not_a_procedure()
            return found or self.mixup(culprit)
        if self.kind in ("arity", "wrong type"):
            return self.among_arguments() or self.mixup(culprit)
        return None

    def mixup(self, culprit: Value) -> Advice | None:
        message = None
        if self.kind == "unbound":
            message = (
                mixups.out_of_scope(self.path)
                or mixups.binding_in_body(self.path)
                or mixups.unquoted_list(self.expressions(), self.is_known)
            )
        elif self.kind == "not a procedure":
            message = mixups.symbol_called(culprit)
        elif self.kind == "wrong type" and head_of(self.form) not in self.program:
            message = mixups.wrong_procedure(self.form, culprit)
        return self.say(message) if message else None

    def is_known(self, name: str) -> bool:
        return name in self.program or name in _KEYWORDS or self.is_defined(name)

    def expressions(self) -> list[Form]:
        """The path, without the lists that are only syntax, such as clauses and bindings."""

        def is_call(head: str) -> bool:
            return head not in SPECIAL_FORMS and head not in _KEYWORDS | self.program.macros

        code = {each.form for each in code_in(self.path[0], is_call)}
        return [form for form in self.path if form in code or form is self.form]

    def unbound(self) -> Advice | None:
        name = name_of(self.form)
        if name == "else":
            return self.stray_else(self.form)
        if found := self.infix_around() or self.punctuation(name) or self.glued(name):
            return found
        if self.parent and isinstance(self.siblings[0], Atom):
            return self.signed_number(self.siblings)
        if name in _KEYWORDS:
            return self.keyword_outside()
        if name in _EQUIVALENTS:
            return self.say(_EQUIVALENTS[name])
        if self.index == 0 and isinstance(self.parent, List) and self.is_header(self.path[:-1]):
            return self.header(self.path[-3])
        return None

    def malformed(self) -> Advice | None:
        for form in [self.form, *items_of(self.form)]:
            if head_of(form) in _UNQUOTES and form.span.text.startswith(","):
                return self.stray_comma(form)
        if self.parent and head_of(self.parent) in _UNQUOTES:
            return self.stray_comma(self.parent)
        if found := self.in_clause() or self.else_within() or self.infix_around():
            return found
        if name_of(self.form) in _KEYWORDS:
            return self.keyword_outside()
        for form in reversed(self.path[-3:]):
            if head_of(form) in LETS:
                return self.bindings(form)
            if head_of(form) == "define" and (found := self.header(form)):
                return found
        return self.among_arguments()

    def not_a_procedure(self) -> Advice | None:
        items = items_of(self.form)
        words = self.words(items)
        if not items:
            return None
        if is_infix(words):
            return operator_first(words, self.form)
        if self.is_header(self.path):
            return self.header(self.path[-2])
        if len(items) == 1:
            return self.say(f"Parentheses make a call. For the value itself, write {words[0]}.")
        if found := self.signed_number(items):
            return found
        if hidden := mixups.hidden_procedure(self.form, self.local, self.program):
            return self.say(hidden)
        if all(isinstance(item, Atom) for item in items) or isinstance(items[0], Atom):
            return self.say(f"Parentheses make a call. For a list, write {self.as_list(items)}.")
        if all(map(is_parenthesised, items)) and head_of(items[0]) in (
            "display",
            "newline",
            "set!",
        ):
            steps = " ".join(words)
            return self.say(f"Parentheses make a call. To do these in turn, write (begin {steps}).")
        return None

    def as_list(self, items: list[Form]) -> str:
        if all(isinstance(item, Atom) for item in items):
            return f"'{in_parentheses(items)}"
        return f"(list {' '.join(map(excerpt, items))})"

    def signed_number(self, items: list[Form]) -> Advice | None:
        """(+1 n) and (n -1)."""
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
            return self.say(
                f"{written} is read as one number. An operator comes first, with a space after it: "
                f"write ({written[0]} {operands})."
            )
        return None

    def name_outside(self) -> Advice | None:
        """square(n), where (n) was then called."""
        if self.index == 0 or (self.index == 1 and self.parent):
            return None
        before = self.siblings[self.index - 1]
        name = name_of(before)
        if self.is_header(self.path) or name in OPERATORS:
            return None
        is_glued = before.span.end == self.form.span.start
        is_list = len(items_of(self.form)) > 1 and self.is_procedure(head_of(self.parent))
        if is_glued and not is_list and (self.is_procedure(name) or name in self.local):
            if name in self.local.variables and head_of(self.parent) in OPERATORS:
                return None
            return call_outside(before, [self.form], self.local)
        if self.is_procedure(name) and not self.may_take_procedure(self.parent):
            return call_outside(before, [self.form], self.local)
        return None

    def may_take_procedure(self, call: Form | None) -> bool:
        head = head_of(call)
        return bool(head) and head not in _TAKE_NO_PROCEDURE | _KEYWORDS | {"else"}

    def among_arguments(self) -> Advice | None:
        """(f n - 1) and (+ 1 car (cdr x)), where a call got more arguments than were meant."""
        items = items_of(self.form)
        words = self.words(items)
        for index in range(1, len(items) - 1):
            name = name_of(items[index])
            if index > 1 and is_infix(words[index - 1 : index + 2]) and self.fits_without(2):
                end = len(words) if is_infix(words[index - 1 :]) else index + 2
                return operator_first(words[index - 1 : end], items[index])
            if name in OPERATORS or not self.is_procedure(name):
                continue
            if head_of(self.form) in OPERATORS and len(items) == 3:
                continue  # (+ f 1) has no argument to spare.
            if self.fits_without(1):
                return call_outside(items[index], [items[index + 1]], self.local)
        return None

    def fits_without(self, count: int) -> bool:
        """Would the failed call be right, or at least likelier, with so many arguments fewer?"""
        head = head_of(self.form)
        items = items_of(self.form)
        if header := self.program.procedures.get(head):
            return header.tail is None and len(header.items) == len(items) - count
        if head in ("cons", "eq?", "equal?"):
            return len(items) - count == 3
        return head in _TAKE_NO_PROCEDURE or head in ("define", "set!")

    def infix_around(self) -> Advice | None:
        """(a == b) and (a and b), which fail at the operator, and (a + b) with no a."""
        words = self.words(self.siblings)
        if not (self.parent and is_infix(words)):
            return None
        if self.index % 2 == 1 or self.is_operand(words[0]):
            return operator_first(words, self.parent)
        return None

    def glued(self, name: str) -> Advice | None:
        """n-1 and (*2 n)."""
        words = unglued(name)
        arguments = [excerpt(item) for item in self.siblings[1:]]
        is_head = self.parent is not None and self.index == 0
        if not all(word in OPERATORS or self.is_operand(word) for word in words):
            return None
        if is_head and is_infix(words + arguments) and len(words) > 1:
            meant = as_prefix(words + arguments)
        elif is_infix(words):
            meant = as_prefix(words)
        elif is_head and len(words) == 2 and words[0] in OPERATORS and self.is_defined(words[0]):
            meant = f"({' '.join(words + arguments)})"
        elif len(words) == 2 and words[0] == "-":
            meant = f"(- {words[1]})"
        else:
            return None
        return self.say(f"{name} is read as one name. For arithmetic, write {meant}.")

    def punctuation(self, name: str) -> Advice | None:
        if "," in name:
            return self.stray_comma(self.form)
        if f"{name}," in self.local.variables:
            return self.say(f"{NO_COMMAS} Remove the one after the parameter {name}.")
        span = self.form.span
        before = span.source.line(span.line)[: span.column - 1]
        if name.endswith("'") and re.search(r"[\s(]'\w", before):
            return self.say('A string goes between double quotes: "like this".')
        if name.startswith(("“", "‘", "’")):
            return self.say("""This quotation mark is curly. Type a straight one: " or '.""")
        if "\xa0" in name:
            return self.say("There is a no-break space here, as from a slide. Type a plain space.")
        return None

    def stray_comma(self, at: Form) -> Advice:
        """The advice for a comma in a list, or in a call such as f(a, b)."""
        call = next((form for form in self.path[::-1] if at in items_of(form)), None)
        if call is None:
            return self.say(NO_COMMAS, at)
        if _is_hole(at) and (template := self.template_around(call)):
            message = "A comma makes a hole only after a backquote."
            return self.say(f"{message} Put one first: `{excerpt(template)}.", at)
        if _is_hole(at) and self.is_in_macro(at):
            message = "A comma makes a hole only after a backquote, and not inside another hole."
            return self.say(message, at)
        outer = self.path[: self.path.index(call)]
        around = items_of(outer[-1]) if outer else self.forms
        before = around[around.index(call) - 1]
        if before.span.end == call.span.start and self.is_procedure(name_of(before)):
            return call_outside(before, [call], self.local)
        if call in self.expressions() and self.is_list_with_commas(call):
            while outer and outer[-1] in self.expressions() and self.is_list_with_commas(outer[-1]):
                call = outer.pop()
            return self.say(f"{NO_COMMAS} For a list, write {self.call_of_list(call)}.", at)
        words = without_commas(items_of(call))
        return self.say(f"{NO_COMMAS} Write ({' '.join(words)}).", at)

    def template_around(self, inner: Form) -> Form | None:
        """The whole of the data that a list is a part of. None if the list seems to be code."""
        if any(head_of(form) == "quasiquote" for form in self.path):
            return None
        if not (self.is_data(inner) or head_of(inner) in self.local.variables):
            return None
        template = inner
        for form in reversed(self.path[: self.path.index(inner)]):
            if form not in self.expressions() or not self.is_data(form):
                break
            template = form
        return template

    def is_data(self, form: Form) -> bool:
        """Does it begin with the name of an element, or with a name that has no meaning?"""
        head = head_of(form)
        if not head or "," in head or head in self.program.procedures:
            return False
        if head in SPECIAL_FORMS or head == "map":  # The element of that name is far rarer.
            return False
        return is_html(head) or not self.is_known(head)

    def is_in_macro(self, hole: Form) -> bool:
        """Is a comma among code that is being built? There it is not meant to part items."""
        builders = ("define-macro", "quasiquote")
        is_splice = hole.span.text.startswith(",@")
        return is_splice or any(head_of(form) in builders for form in self.path)

    def is_list_with_commas(self, form: Form) -> bool:
        """Is it like [1, 2] or (a, b), and so no call even without its commas?"""
        items = items_of(form)
        if not is_parenthesised(form) or not items:
            return False
        first = name_of(items[0]).partition(",")[0]
        if self.is_procedure(first) or first in _KEYWORDS:
            return False
        return "," in name_of(items[0]) or any(i.span.text[0] == "," for i in items[1:2])

    def call_of_list(self, form: Form) -> str:
        """The (list 1 (list 2 3)) that [1, [2, 3]] stands for."""
        words = []
        for written in items_of(form):
            item = items_of(written)[-1] if head_of(written) == "unquote" else written
            if self.is_list_with_commas(item):
                words.append(self.call_of_list(item))
            else:
                words.extend(without_commas([item]))
        return f"(list {' '.join(words)})"

    def keyword_outside(self) -> Advice | None:
        if self.index == 0 and self.parent:
            return None
        if self.index == len(self.siblings) - 1 or self.may_take_procedure(self.parent):
            return None
        name = name_of(self.form)
        return self.say(f"{name} goes inside the parentheses of its form: write ({name} ...).")

    # The shapes of special forms.

    def in_clause(self) -> Advice | None:
        """A cond that failed, or whose clause did, because a clause lacks its parentheses."""
        cond = next((form for form in self.path[:-4:-1] if head_of(form) == "cond"), None)
        if not isinstance(cond, List):
            return None
        if found := next(Slips(self.path[0], self.is_procedure).in_cond(cond), None):
            return found
        clauses = cond.items[1:]
        for test, result in zip(clauses, clauses[1:], strict=False):
            if is_parenthesised(result) or self.form not in (cond, test, result):
                continue
            parts = items_of(test)
            if len(parts) == 1:
                written = in_parentheses([parts[0], result])
            elif head_of(test) and head_of(test) != "else":
                written = in_parentheses([test, result])
            else:
                continue
            return self.say(f"A result goes inside its case: write {written}.", result)
        return None

    def else_within(self) -> Advice | None:
        if name_of(self.form) == "else":
            return self.stray_else(self.form)
        if head_of(self.form) == "else":
            return self.stray_else(items_of(self.form)[0])
        if head_of(self.form) != "if":
            return None
        for item in items_of(self.form):
            if name_of(item) in ("then", "else") or head_of(item) == "else":
                return self.say(_IF, item)
        return None

    def stray_else(self, word: Form) -> Advice | None:
        holders = [form for form in self.path if form is not word]
        if holders and items_of(holders[-1])[0] is word:
            holders.pop()
        around = holders[-1] if holders else None
        if head_of(around) == "if":
            return self.say(_IF, word)
        if head_of(around) in ("cond", "case", "guard"):
            return None  # It is in the right form, and the error says what else is wrong.
        if len(holders) > 1 and head_of(holders[-2]) == "cond":
            if items_of(around)[0].span.holds(word.span):
                return self.say("else has no parentheses of its own: write (else result).", word)
            return self.say("The case before this else needs a ) at its end.", word)
        for form in items_of(around) or self.forms:
            if head_of(form) == "cond" and form.span.end <= word.span.start:
                line = form.span.source.position(form.span.end)[0]
                message = f"This else is outside the cond, which a ) on line {line} has ended."
                return self.say(f"{message} Move that ) to after the else case.", word)
        return self.say(
            "else belongs in the last case of a cond: (cond (test result) (else result)).", word
        )

    def bindings(self, let: Form) -> Advice | None:
        """(let (x 1) ...) and (let (x 1 y 2) ...)."""
        rest = items_of(let)[1:]
        if len(rest) > 1 and name_of(rest[0]):
            rest = rest[1:]
        flat = items_of(rest[0]) if rest else []
        if not flat or len(flat) % 2 or not all(isinstance(name, Name) for name in flat[::2]):
            return None
        pairs = [in_parentheses(flat[index : index + 2]) for index in range(0, len(flat), 2)]
        message = f"Each name and its value need their own parentheses: write ({' '.join(pairs)})."
        return self.say(message, rest[0])

    def is_header(self, path: list[Form]) -> bool:
        """Is the path's last form the (x) of (define f(x) ...)?"""
        items = items_of(path[-2]) if len(path) > 1 else []
        return len(items) > 3 and name_of(items[0]) == "define" and items[2] is path[-1]

    def header(self, definition: Form) -> Advice | None:
        items = items_of(definition)
        if len(items) < 4 or not name_of(items[1]) or not is_parenthesised(items[2]):
            return None
        parameters = [name_of(item).rstrip(",") for item in items_of(items[2])]
        if not all(parameters) or self.is_procedure(head_of(items[2])):
            return None
        header = " ".join([name_of(items[1]), *parameters])
        return self.say(f"The name goes inside the parentheses: write (define ({header}) ...).")
