"""The expressions in a definition of Scheme's or Hy's, and the slips that only a Lisp allows.

Nothing is read here. This walks the forms of `sexp/forms.py`, and knows what each one means.
"""

from abc import ABC, abstractmethod
from dataclasses import replace
from itertools import combinations

from shtml.labs.run.edits import (
    BASE_CASES,
    CERTAIN,
    LIKELY,
    MISSING_CASE,
    Definition,
    Edit,
    Expression,
    Notation,
    between,
    replaced,
    swapped,
)
from shtml.language.scheme.forms import head_of, items_of, name_of
from shtml.sexp.forms import Atom, Form, List, Name
from shtml.spans import Span

THROWN_AWAY = "The value of this is thrown away. Only the last expression of a body is its result."
_UNQUOTES = ("unquote", "unquote-splicing", "unquote-splice")
_TRUTH_WORDS = ("true", "false", "none")
_PRINTERS = ("display", "write", "print")


class LispOutline(ABC):
    """Collects one top-level form's expressions and edits. A dialect adds its special forms.

    A `place` is an Expression that says where a form stands: its variables, and its role.
    """

    notation: Notation
    unquote: str

    def __init__(self, top: Form) -> None:
        self.definition = Definition(top.span)
        self.visit(top, Expression(top.span, "other", (), ()))

    @abstractmethod
    def special_form(self, form: List, place: Expression) -> bool:
        """Visit the parts of one of the dialect's own forms. Return False for any other."""

    def add(self, edit: Edit) -> None:
        self.definition.edits.append(edit)

    def visit(self, form: Form, place: Expression) -> None:
        here = replace(place, span=form.span, kind="other", operator=None, operands=[])
        if head_of(form) not in ("define", "defn", "defclass", "setv", "unpack-iterable"):
            self.definition.expressions.append(here)
        if isinstance(form, Name):
            self._name(here)
        elif isinstance(form, Atom):
            self._atom(form, here)
        elif head_of(form) in ("quote", "quasiquote"):
            self._quotation(form, here)
        elif isinstance(form, List) and not self.special_form(form, here):
            self._combination(form, here)

    def visit_all(self, forms: list[Form], place: Expression, is_test: bool = False) -> None:
        """Visit forms whose values are used by the form at this place."""
        for form in forms:
            inside = Expression(form.span, "other", place.variables, place.parameters, parent=place)
            self.visit(form, replace(inside, is_test=is_test))

    def function(self, name: str, names: list[str], body: list[Form], place: Expression) -> None:
        """Visit a function with the parameters `names`. `name` is empty for a lambda."""
        if name:
            self.definition.functions[name] = len(names)
        inside = replace(place, parameters=tuple(names), is_result=True, is_test=False, parent=None)
        self.body(body, self.binding(names, inside))
        if name and body:
            self._missing_base_case(name, names, body[-1], place.span)

    def _missing_base_case(self, name: str, names: list[str], last: Form, whole: Span) -> None:
        start = whole.start + whole.text.find(name, whole.text.find(" "))
        heading = Span(whole.source, start, start + len(name))
        for parameter in names:
            for template, noun in zip(self.notation.base_tests, BASE_CASES, strict=True):
                test = template.format(parameter)
                if test in whole.text:
                    continue
                slip = f"{name} needs a case for when {parameter} is {noun}."
                for value in [*names, *self.notation.constants]:
                    text = f"(if {test} {value} {last.span.text})"
                    self.add(Edit(MISSING_CASE, last.span, text, slip, False, heading))

    def binding(self, names: list[str], place: Expression) -> Expression:
        """Return `place` with these variables in scope too."""
        variables = dict.fromkeys([*place.variables, *filter(None, names)])
        return replace(place, variables=tuple(variables))

    def body(self, forms: list[Form], place: Expression) -> None:
        """Visit a sequence of forms, of which the last gives the value."""
        for form in forms[:-1]:
            self.visit_all([form], place)
            if head_of(form) in ("define", "setv"):
                place = self.binding([name_of(each) for each in items_of(form)[1:2]], place)
        for last in forms[-1:]:
            self.visit(last, place)
            if head_of(last) in _PRINTERS and len(items_of(last)) == 2:
                slip = f"{head_of(last)} shows a value, but does not return it."
                self.add(Edit(CERTAIN, last.span, items_of(last)[1].span.text, slip))
        if len(forms) > 1 and head_of(forms[-2]) not in ("", "define", "setv", "set!", *_PRINTERS):
            self._thrown_away(forms[-2], forms[-1], place)

    def _thrown_away(self, lost: Form, last: Form, place: Expression) -> None:
        """Add edits that use the discarded value of `lost` in the body's `last` form."""
        texts = [join.format(lost.span.text, last.span.text) for join in self.notation.joins]
        for variable in place.variables:
            texts.append(self.let(variable, lost.span.text, last.span.text))
        for text in texts:
            both = between(lost.span, last.span)
            self.add(Edit(CERTAIN, both, text, THROWN_AWAY, False, lost.span))

    def let(self, variable: str, value: str, body: str) -> str:
        """Return the code that binds a variable to a value within a body."""
        return f"(let (({variable} {value})) {body})"

    def conditional(self, form: List, place: Expression) -> None:
        """Visit an `if`."""
        self.visit_all(form.items[1:2], place, is_test=True)
        for branch in form.items[2:]:
            self.visit(branch, place)
        if len(form.items) == 3:
            self.missing_case(form, "{}", place)

    def missing_case(self, form: List, template: str, place: Expression) -> None:
        """Add edits that give a conditional a last case. `template` has {} for its value."""
        slip = f"This {head_of(form)} has no case for that, so it gives no value."
        for value in [*place.variables, *self.notation.constants]:
            text = f"{form.span.text[:-1]} {template.format(value)})"
            self.add(Edit(LIKELY, form.span, text, slip))

    def clause_order(self, form: List, clauses: list[Form]) -> None:
        """Add edits that move each clause of a `cond` before an earlier one."""
        slip = "This case comes too late. An earlier one is tried first on the inputs meant for it."
        spans = [clause.span for clause in clauses if items_of(clause)]
        tests = [items_of(clause)[0].span for clause in clauses if items_of(clause)]
        for early, late in combinations(range(len(spans)), 2):
            places = spans[early : late + 1]
            rotated = [span.text for span in [places[-1], *places[:-1]]]
            moved = replaced(form.span, *zip(places, rotated, strict=True))
            for text in (moved, swapped(form.span, spans[early], spans[late])):
                self.add(Edit(LIKELY + 0.5, form.span, text, slip, False, spans[late], tests[late]))

    def _name(self, here: Expression) -> None:
        here.kind = "name"
        name = here.text
        # Any symbol is true, so a quote would hide a misspelt True, and not repair it.
        if name not in here.variables and not here.is_test and name.lower() not in _TRUTH_WORDS:
            slip = f"Without a quote, {name} is a variable, and stands for its value."
            self.add(Edit(CERTAIN, here.span, f"'{name}", slip))

    def _atom(self, form: Atom, here: Expression) -> None:
        if form.kind == "number":
            here.kind = "number"
            self.add(Edit(LIKELY, form.span, f'"{here.text}"', "A number is not a text."))
        elif form.kind == "boolean":
            here.kind = "boolean"
        elif form.kind == "string":
            here.kind = "string"
            if form.value and " " not in form.value:
                slip = "A text is never equal to a symbol, even if they are spelt alike."
                self.add(Edit(LIKELY - 0.5, form.span, f"'{form.value}", slip))

    def _quotation(self, form: Form, here: Expression) -> None:
        here.kind = "quotation"
        quoted = items_of(form)[-1]
        name = name_of(quoted)
        comparison = here.parent
        if name and comparison and comparison.operator_name in ("=", "!="):
            self._compared_with_symbol(comparison, name)
        if name:
            slip = "A symbol is never equal to a text, even if they are spelt alike."
            self.add(Edit(LIKELY - 0.5, form.span, f'"{name}"', slip))
        if head_of(form) == "quote" and _has_unquote(quoted):
            slip = "A quote ' fills nothing in. To make a hole, write a backquote ` in its place."
            self.add(Edit(CERTAIN, form.span, f"`{quoted.span.text}", slip))
        names = [each for each in self._template(quoted, here) if each.name in here.variables]
        if names:
            slip = (
                f"Inside a quote, {names[0].name} is only a symbol, and not the variable's value."
            )
            filled = replaced(
                quoted.span, *((each.span, self.unquote + each.name) for each in names)
            )
            self.add(Edit(CERTAIN, form.span, name or f"`{filled}", slip))

    def _compared_with_symbol(self, comparison: Expression, symbol: str) -> None:
        operands = " ".join(operand.text for operand in comparison.operands)
        text = f"(eq? {operands})"
        if comparison.operator_name == "!=":
            text = f"(not {text})"
        slip = f"To compare with a symbol such as '{symbol}, use eq?, and not =."
        self.add(Edit(CERTAIN, comparison.span, text, slip))

    def _template(self, form: Form, here: Expression) -> list[Name]:
        """Visit what a quotation evaluates, and return the names that it does not."""
        if isinstance(form, Name):
            return [form]
        if head_of(form) not in _UNQUOTES:
            return [name for item in items_of(form) for name in self._template(item, here)]
        inserted = items_of(form)[-1]
        self.visit_all([inserted], here)
        if head_of(form) == "unquote":
            mark = f"{self.unquote}@"
            slip = "This puts a whole list in as one item."
        else:
            mark = self.unquote
            slip = "This puts in the items of a list, and not the one value."
        self.add(Edit(LIKELY, form.span, mark + inserted.span.text, slip, False))
        return []

    def _combination(self, form: List, here: Expression) -> None:
        if not form.items:
            here.kind = "quotation"
            return
        operator, *operands = form.items
        here.kind = "call"
        here.operator = operator.span
        here.operands = [operand.span for operand in operands]
        is_logical = name_of(operator) in ("and", "or", "not")
        self.visit_all(operands, here, is_test=is_logical)
        if isinstance(operator, List):
            self.visit_all([operator], here)


def _has_unquote(form: Form) -> bool:
    return head_of(form) in _UNQUOTES or any(_has_unquote(item) for item in items_of(form))
