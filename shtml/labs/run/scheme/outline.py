"""The expressions in a definition of Scheme's, and the slips that only Scheme allows."""

from itertools import pairwise

from shtml.labs.run.edits import CERTAIN, LIKELY, PLAUSIBLE, Edit, Expression, Notation, replaced
from shtml.labs.run.lisp_outline import LispOutline
from shtml.language.scheme.forms import LETS, head_of, items_of, name_of, names_in
from shtml.sexp.forms import Form, List, Name


class SchemeOutline(LispOutline):
    unquote = ","
    notation = Notation(
        constants=("0", "1", "'()", '""', "#f", "#t"),
        parts=("(cdr {})", "(car {})", "(children {})"),
        conversions=("(list {})", "(reverse {})", "(string->number {})", "(symbol->string {})"),
        steps=("(+ {} 1)", "(- {} 1)"),
        joins=("(+ {} {})", "(* {} {})", "(cons {} {})", "(append {} {})", "(max {} {})"),
        negation="(not {})",
        conjunction="(and {} {})",
        base_tests=("(null? {})", "(text? {})", "(= {} 0)"),
        alike=(
            "car cdr cadr cddr caddr caar cdar",
            "cdr children",
            "max min + - *",
            "/ quotient remainder modulo",
            "< <= > >= =",
            "string<? string>?",
            "equal? = eq? eqv? string=?",
            "member memq memv",
            "assoc assq assv",
            "odd? even?",
            "any every",
            "and or",
            "cons append list",
            "+ append string-append",
            "map append-map for-each filter",
            "foldl foldr",
            "null? empty?",
            "text? element? pair? null? symbol? string? list?",
            "front dequeue",
        ),
    )

    def special_form(self, form: List, place: Expression) -> bool:
        match form.items:
            case [Name("define"), List([Name(name), *parameters]), *body]:
                self.function(name, [name_of(each) for each in parameters], body, place)
            case [Name("define"), Name(name), List([Name("lambda"), parameters, *body])]:
                self.function(name, [name_of(each) for each in items_of(parameters)], body, place)
            case [Name("lambda"), parameters, *body]:
                self.function("", [name_of(each) for each in items_of(parameters)], body, place)
            case [Name("define" | "set!"), _, value]:
                self.visit_all([value], place)
            case [Name("let"), Name(name), List(bindings), *body]:
                self.visit_all([value for each in bindings for value in items_of(each)[1:]], place)
                self.function(name, [head_of(each) for each in bindings], body, place)
            case [Name(head), List(bindings), *body] if head in LETS:
                self._let(form, bindings, body, place)
            case _:
                return self._control_form(form, place)
        return True

    def _control_form(self, form: List, place: Expression) -> bool:
        match form.items:
            case [Name("if"), *_]:
                self.conditional(form, place)
            case [Name("cond"), *clauses]:
                self._cond(form, clauses, place)
            case [Name("when" | "unless"), test, *body]:
                self.visit_all([test], place, is_test=True)
                self.body(body, place)
            case [Name("begin"), *body]:
                self.body(body, place)
            case [Name("case"), key, *clauses]:
                self.visit_all([key], place)
                for clause in clauses:
                    self.body(items_of(clause)[1:], place)
            case _:
                self._of_lists_as_arguments(form)
                return head_of(form).startswith(("define-", "let-")) or head_of(form) == "do"
        return True

    def _let(self, form: List, bindings: list[Form], body: list[Form], place: Expression) -> None:
        inside = place
        for binding in bindings:
            self.visit_all(items_of(binding)[1:], place if head_of(form) == "let" else inside)
            inside = self.binding([head_of(binding)], inside)
        self.body(body, inside)
        if head_of(form) != "let":
            return
        earlier: set[str] = set()
        for before, binding in pairwise(bindings):
            earlier.add(head_of(before))
            used = [earlier & names_in(value) for value in items_of(binding)[1:]]
            if any(used):
                slip = (
                    f"A let works out all of its values before it binds any name. "
                    f"So the value of {head_of(binding)} cannot use this let's {min(used[0])}."
                )
                self.add(Edit(CERTAIN, form.items[0].span, "let*", slip, False))
                return

    def _cond(self, form: List, clauses: list[Form], place: Expression) -> None:
        tested = [clause for clause in clauses if head_of(clause) != "else"]
        for clause in clauses:
            if clause in tested:
                self.visit_all(items_of(clause)[:1], place, is_test=True)
            self.body(items_of(clause)[1:], place)
        self.clause_order(form, tested)
        if len(tested) == len(clauses):
            self.missing_case(form, "(else {})", place)

    def _of_lists_as_arguments(self, form: List) -> None:
        """Add edits for a missing `apply`, or for one that fails on an empty list."""
        match form.items:
            case [Name("apply"), Name("max" | "min" | "+" as name), items]:
                slip = "" if name == "+" else f"{name} has no answer for an empty list."
                self.add(Edit(LIKELY, form.span, f"(apply max 0 {items.span.text})", slip))
            case [Name("+" | "*" | "max" | "append" | "string-append" as name), *_, last]:
                slip = f"{name} is given a list as one argument, but needs its items one by one."
                self.add(Edit(PLAUSIBLE, form.span, f"(apply {form.span.text[1:]}", slip))
                if head_of(last) == "map":
                    spread = replaced(form.span, (last.span, f"(apply {name} {last.span.text})"))
                    self.add(Edit(PLAUSIBLE, form.span, spread, slip))
