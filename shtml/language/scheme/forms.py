"""What can be told about Scheme code as it is written, before any macro is expanded."""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from shtml.sexp.forms import Form, List, Name
from shtml.spans import Span

LETS = ("let", "let*", "letrec", "letrec*")
_DEFINERS_OF_MACROS = ("define-syntax", "define-macro", "define-syntax-rule")
_LONGEST_EXCERPT = 50


class Advice(NamedTuple):
    message: str
    span: Span


def name_of(form: Form | None) -> str:
    """The name that a form is, or ""."""
    return form.name if isinstance(form, Name) else ""


def items_of(form: Form | None) -> list[Form]:
    return form.items if isinstance(form, List) else []


def head_of(form: Form | None) -> str:
    """The name that a list begins with, or ""."""
    items = items_of(form)
    return name_of(items[0]) if items else ""


def is_parenthesised(form: Form | None) -> bool:
    """Is it a list, and not one that is written as 'x?"""
    return isinstance(form, List) and form.span.source.text[form.span.start] in "(["


def excerpt(form: Form) -> str:
    """A form as it is written, on one line, or its beginning if it is long."""
    lines = form.span.text.split("\n")
    text = " ".join(line.strip() for line in lines)
    has_comment = len(lines) > 1 and ";" in text
    if len(text) <= _LONGEST_EXCERPT and not has_comment:
        return text
    return f"({head_of(form)} ...)" if is_parenthesised(form) else "..."


def in_parentheses(forms: list[Form]) -> str:
    return f"({' '.join(map(excerpt, forms))})"


def names_in(form: Form) -> set[str]:
    """Every name in a form, at any depth."""
    names = set()
    waiting = [form]
    while waiting:
        form = waiting.pop()
        if isinstance(form, Name):
            names.add(form.name)
        waiting.extend(items_of(form))
    return names


def path_to(span: Span, forms: list[Form]) -> list[Form]:
    """The forms that hold a span, from the top level inward."""
    path = []
    while holder := next((form for form in forms if form.span.holds(span)), None):
        path.append(holder)
        forms = items_of(holder)
    return path


class Bindings:
    """The names that some forms bind, anywhere within them. Scopes are not told apart."""

    def __init__(self, forms: list[Form]) -> None:
        self.variables: set[str] = set()
        self.macros: set[str] = set()
        self.procedures: dict[str, List] = {}  # For each name, the list (name parameter ...).
        waiting = list(forms)
        while waiting:
            form = waiting.pop()
            items = items_of(form)
            if len(items) > 1 and head_of(form) != "quote":
                self.note(head_of(form), items[1], items[2:])
            if head_of(form) != "quote":
                waiting.extend(items)

    def __contains__(self, name: str) -> bool:
        return name in self.variables or name in self.procedures or name in self.macros

    def note(self, head: str, first: Form, rest: list[Form]) -> None:
        """Add the names that the form (head first rest ...) binds."""
        if head in _DEFINERS_OF_MACROS:
            self.macros.add(name_of(first) or head_of(first))
        elif head == "define" and isinstance(first, List) and head_of(first):
            self.procedures[head_of(first)] = first
            self.add_variables([*first.items[1:], first.tail])
        elif head in ("define", "lambda", "set!"):
            self.add_variables([first, *items_of(first)])
            if isinstance(first, List):
                self.add_variables([first.tail])
        elif head in (*LETS, "do"):
            self.add_variables([first])
            bindings = rest[0] if name_of(first) and rest else first
            self.variables.update(head_of(binding) for binding in items_of(bindings))

    def add_variables(self, forms: list[Form | None]) -> None:
        self.variables.update(form.name for form in forms if isinstance(form, Name))


class Code(NamedTuple):
    """A list that is certainly evaluated, its bodies, and the other expressions directly in it."""

    form: List
    bodies: list[list[Form]]
    others: list[Form]


def code_in(form: Form, is_call: Callable[[str], bool]) -> Iterator[Code]:
    """Yield each list in a form that is evaluated. The operands of a macro are skipped."""
    waiting = deque([form])
    while waiting:
        form = waiting.popleft()
        if not isinstance(form, List) or not form.items:
            continue
        head = head_of(form)
        code = Code(form, [], form.items) if not head or is_call(head) else _special_form(form)
        yield code
        waiting.extend(code.others)
        for body in code.bodies:
            waiting.extend(body)


def _special_form(form: List) -> Code:
    """Split a special form into its bodies and its other expressions."""
    head = head_of(form)
    rest = form.items[1:]
    if head in ("if", "and", "or", "set!"):
        return Code(form, [], rest)
    if head == "begin":
        return Code(form, [rest], [])
    if head in ("when", "unless"):
        return Code(form, [rest[1:]], rest[:1])
    if head == "define" and rest and name_of(rest[0]):
        return Code(form, [], rest[1:])
    if head in ("define", "lambda"):
        return Code(form, [rest[1:]], [])
    if head in LETS and rest:
        if name_of(rest[0]):
            rest = rest[1:]
        bindings = items_of(rest[0]) if rest else []
        values = [value for binding in bindings for value in items_of(binding)[1:]]
        return Code(form, [rest[1:]], values)
    if head == "cond":
        clauses = [items_of(clause) for clause in rest if is_parenthesised(clause)]
        tests = [clause[0] for clause in clauses if clause]
        return Code(form, [clause[1:] for clause in clauses], tests)
    if head == "case":
        clauses = [items_of(clause) for clause in rest[1:] if is_parenthesised(clause)]
        return Code(form, [clause[1:] for clause in clauses], rest[:1])
    return Code(form, [], [])
