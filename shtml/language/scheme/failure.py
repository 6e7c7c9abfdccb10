"""The place at which a Scheme program failed, and what can be told of the code around it."""

from collections.abc import Callable

from shtml.interpreter.scopes import SPECIAL_FORMS
from shtml.language.scheme.forms import (
    LETS,
    Advice,
    Bindings,
    code_in,
    excerpt,
    head_of,
    items_of,
    name_of,
)
from shtml.language.scheme.infix import OPERATORS, as_prefix, is_infix
from shtml.sexp.forms import Form
from shtml.sexp.numbers import parse_number

KEYWORDS = {"if", "cond", "define", "lambda", "begin", "and", "or", "when", "case", "set!", *LETS}
# A procedure's name among the arguments of these is almost never meant as a value.
TAKE_NO_PROCEDURE = {"display", "write", "car", "cdr", "length", "append", "not", "null?", "if"}
TAKE_NO_PROCEDURE |= {"sqrt", "abs", "max", "min", "string-append", *OPERATORS}


class Failure:
    """The `form` at which a program failed. `path` leads down to it from the top level."""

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
        """Advice about the form that failed, or about the form `at`."""
        return Advice(message, (at or self.form).span)

    def is_procedure(self, name: str) -> bool:
        """Is it defined as a procedure, or else the library's?"""
        if name in self.local.variables or name in KEYWORDS:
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

    def is_known(self, name: str) -> bool:
        return name in self.program or name in KEYWORDS or self.is_defined(name)

    def expressions(self) -> list[Form]:
        """The path, without the lists that are only syntax, such as clauses and bindings."""

        def is_call(head: str) -> bool:
            return head not in SPECIAL_FORMS and head not in KEYWORDS | self.program.macros

        code = {each.form for each in code_in(self.path[0], is_call)}
        return [form for form in self.path if form in code or form is self.form]

    def may_take_procedure(self, call: Form | None) -> bool:
        """Could this call sensibly have a procedure as an argument?"""
        head = head_of(call)
        return bool(head) and head not in TAKE_NO_PROCEDURE | KEYWORDS | {"else"}

    def is_header(self, path: list[Form]) -> bool:
        """Is the path's last form the (x) of (define f(x) ...)?"""
        items = items_of(path[-2]) if len(path) > 1 else []
        return len(items) > 3 and name_of(items[0]) == "define" and items[2] is path[-1]
