"""The expressions in a definition of Hy's, and the slips that only Hy allows."""

from dataclasses import replace
from typing import Any

from shtml.labs.run.edits import CERTAIN, LIKELY, Edit, Expression, Notation, between
from shtml.labs.run.lisp_outline import LispOutline
from shtml.language.scheme.forms import name_of, names_in
from shtml.sexp.forms import Atom, Form, List, Name
from shtml.spans import SourceText, Span

_OPAQUE = ("import", "require", "defmacro", "try", "with", "match", "global", "nonlocal", ".")


def read_hy(source: SourceText) -> list[Form]:
    """The top-level forms of a text. A list in square brackets is a List too.

    `sexp/reader.py` reads only Scheme. Hy's own reader is asked, since it is the one that will read
    the edited code, and its models are converted to the same forms.
    """
    import hy

    try:
        models = list(hy.read_many(source.text, skip_shebang=True))
    except SyntaxError:  # It has reader macros of its own, which only a run of it defines.
        return []
    return [_form(model, source) for model in models]


def _form(model: Any, source: SourceText) -> Form:
    from hy import models

    start = source.line_starts[model.start_line - 1] + model.start_column - 1
    span = Span(source, start, source.line_starts[model.end_line - 1] + model.end_column)
    if isinstance(model, models.Symbol):
        if str(model) in ("True", "False", "None"):
            return Atom("boolean", str(model), span)
        return Name(str(model), span)
    if isinstance(model, models.String):
        return Atom("string", str(model), span)
    if isinstance(model, models.Integer | models.Float):
        return Atom("number", model, span)
    if not isinstance(model, models.Sequence) or isinstance(model, models.FString):
        return Atom("value", model, span)
    if span.text[0] not in "([{#'`~":  # A dotted name.
        return Name(span.text, span)
    return List([_form(item, source) for item in model], span)


class HyOutline(LispOutline):
    unquote = "~"
    notation = Notation(
        constants=("0", "1", "#()", "[]", '""', "False", "True"),
        parts=("(cdr {})", "(car {})", "(children {})", "(cut {} 1 None)", "(get {} 0)"),
        conversions=(
            "[{}]",
            "#({})",
            "(tuple {})",
            "(list {})",
            "(int {})",
            "(cut {} None None -1)",
        ),
        steps=("(+ {} 1)", "(- {} 1)"),
        joins=("(+ {} {})", "(* {} {})", "(cons {} {})", "(max {} {})"),
        negation="(not {})",
        conjunction="(and {} {})",
        base_tests=("(null? {})", "(text? {})", "(= {} 0)"),
        alike=(
            "car cdr cadr cddr caddr",
            "cdr children",
            "max min sum + - * len",
            "/ // %",
            "< <= > >= = !=",
            "= is",
            "in not-in",
            "any all",
            "and or",
            ".append .extend",
            "cons + append list",
            "foldl foldr",
            "map filter",
            "null? empty?",
            "text? element? pair? null?",
            "front dequeue",
            "list tuple set sorted",
        ),
    )

    def let(self, variable: str, value: str, body: str) -> str:
        return f"(let [{variable} {value}] {body})"

    def special_form(self, form: List, place: Expression) -> bool:
        if form.span.text.startswith(("[", "{", "#(", "#{")):
            self._collection(form, place)
            return True
        match form.items:
            case [Name("defn"), Name(name), List(parameters), *body]:
                self.function(name, [name_of(each) for each in parameters], body, place)
            case [Name("fn"), List(parameters), *body]:
                self.function("", [name_of(each) for each in parameters], body, place)
            case [Name("defclass"), _, _, *body] | [Name("do"), *body]:
                self.body(body, place)
            case [Name("setv" | "+=" | "-="), *pairs]:
                self.visit_all(pairs[1::2], place)
            case [Name("let"), List(pairs), *body]:
                for target, value in zip(pairs[::2], pairs[1::2], strict=False):
                    self.visit_all([value], place)
                    place = self.binding(sorted(names_in(target)), place)
                self.body(body, place)
            case _:
                return self._control_form(form, place)
        return True

    def _control_form(self, form: List, place: Expression) -> bool:
        match form.items:
            case [Name("for"), List(clauses), *body]:
                self._loop([*clauses, *body], place)
            case [Name("lfor" | "gfor" | "sfor" | "dfor"), *parts]:
                self._loop(parts, place)
            case [Name("if"), *_]:
                self.conditional(form, place)
            case [Name("cond"), *pairs]:
                self._cond(form, pairs, place)
            case [Name("when" | "while"), test, *body]:
                self.visit_all([test], place, is_test=True)
                self.body(body, place)
            case [Name("unpack-iterable" | "return"), value]:
                self.visit_all([value], place)
            case [Name("max" | "min" | "sum" as name), items]:
                slip = "" if name == "sum" else f"{name} has no answer for an empty list."
                self.add(Edit(LIKELY, form.span, f"(max {items.span.text} :default 0)", slip))
                return False
            case _:
                return bool(form.items) and name_of(form.items[0]) in _OPAQUE
        return True

    def _collection(self, form: List, place: Expression) -> None:
        place.kind = "quotation"
        self.visit_all(form.items, place)
        if len(form.items) == 1:
            self.add(Edit(LIKELY, form.span, form.items[0].span.text))
        if form.span.text.startswith("["):
            self.add(Edit(LIKELY, form.span, f"#({form.span.text[1:-1]})"))

    def _loop(self, parts: list[Form], place: Expression) -> None:
        if len(parts) > 2:
            target, items, *rest = parts
            self.visit(items, replace(place, is_result=False, is_test=False, is_iterated=True))
            self.visit_all(rest, self.binding(sorted(names_in(target)), place))

    def _cond(self, form: List, pairs: list[Form], place: Expression) -> None:
        clauses: list[Form] = []
        for test, result in zip(pairs[::2], pairs[1::2], strict=False):
            self.visit(result, place)
            if name_of(test) == "else":
                slip = "Hy's cond has no else. Its last test is one that is always true."
                self.add(Edit(CERTAIN, test.span, "True", slip, False))
            elif test.span.text != "True":
                self.visit_all([test], place, is_test=True)
                clauses.append(List([test, result], between(test.span, result.span)))
        self.clause_order(form, clauses)
        if 2 * len(clauses) == len(pairs):
            self.missing_case(form, "True {}", place)
