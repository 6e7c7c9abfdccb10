"""A node as a term, with each variable that has a value replaced by that value."""

from collections.abc import Collection, Sequence
from typing import Protocol

from shtml.interpreter import nodes
from shtml.interpreter.environment import Cell
from shtml.interpreter.nodes import Layout, Node, Variable
from shtml.interpreter.printer import written
from shtml.interpreter.quasiquote import Template
from shtml.interpreter.states import Env
from shtml.interpreter.values import UNBOUND, Value
from shtml.sexp.tokens import tokenize
from shtml.stepper.rewrites import Unsteppable
from shtml.stepper.scheme_terms import Binder, Free, Term

_SHOWN_EXPANDED = {"", ".", "do", "named let", "let*", "letrec", "quasiquote"}
_SHOWN_EXPANDED |= {"cond", "and", "or", "when", "unless"}


class NotYet(Exception):
    """Raised when this state cannot be written as an expression, though a later one may be."""


class Notation(Protocol):
    """How the things outside a piece of code are written."""

    def value(self, value: Value) -> Term: ...

    def variable(self, cell: Cell) -> Term: ...

    def template(self, template: Template, fillers: list[Term]) -> Term: ...


class Code:
    """Turns nodes into terms, taking the values of their variables from the frame `env`.

    The variables that are `pending` have no value yet, and are written as names.
    """

    def __init__(
        self, notation: Notation, env: Env, layout: Layout, pending: Collection[Variable] = ()
    ) -> None:
        self._notation = notation
        self._env = env
        self._layout = layout
        self._pending = pending

    def term(self, node: Node, first: Sequence[Term] = ()) -> Term:
        """Return the term for a node.

        `first` has the terms for its leading parts, if those are evaluated or under way.
        """
        check_form(node)
        match node:
            case nodes.Constant():
                return self._notation.value(node.value)
            case nodes.Local():
                return self._local(node.variable)
            case nodes.Global():
                return self._notation.variable(node.cell)
            case nodes.Lambda():
                return self.function(node, [Free("lambda")], None)
            case nodes.CaseLambda():
                return [Free("case-lambda"), *(self.function(c, [], None) for c in node.clauses)]
            case nodes.Call():
                return self._call(node, first)
            case nodes.Assign():
                return self._definition(node, first)
            case nodes.Let():
                return self._let(node, first)
            case nodes.Sequence() if defined_variables(node.nodes):
                raise NotYet  # It is a body, and its frame is made already.
            case nodes.Sequence():
                return [Free("begin"), *self._terms(node.nodes, first)]
        return self._choice(node, first)

    def _terms(self, parts: Sequence[Node], first: Sequence[Term] = ()) -> list[Term]:
        return [*first, *map(self.term, parts[len(first) :])]

    def _body(self, node: Node) -> list[Term]:
        return self._terms(node.nodes) if type(node) is nodes.Sequence else [self.term(node)]

    def _local(self, variable: Variable) -> Term:
        if variable.is_assigned:
            raise Unsteppable(f"it uses set! on {variable.name}")
        if variable.layout.depth > self._layout.depth or variable in self._pending:
            return variable
        frame = self._env
        for _ in range(self._layout.depth - variable.layout.depth):
            frame = frame[0]
        if frame[variable.index] is UNBOUND:
            raise NotYet
        return self._notation.value(frame[variable.index])

    def function(self, node: nodes.Lambda, opening: list[Term], name: Term | None) -> Term:
        """Return the term (lambda (x) body), or with a `name`, (define (name x) body)."""
        formals: list[Term] = [name] if name else []
        formals += node.parameters[: node.required]
        heading: Term = formals
        if node.has_rest:
            heading = [*formals, ".", node.parameters[-1]] if formals else node.parameters[-1]
        body = self._body(node.body)
        return Binder(node.layout.variables, [*opening, heading, *body], body)

    def _definition(self, node: nodes.Assign, first: Sequence[Term]) -> Term:
        if not node.is_definition or not isinstance(node.target, nodes.Local):
            raise Unsteppable("it uses set!")
        variable = node.target.variable
        if isinstance(node.value, nodes.Lambda) and not first:
            return self.function(node.value, [Free("define")], variable)
        return [Free("define"), variable, *self._terms([node.value], first)]

    def _call(self, node: nodes.Call, first: Sequence[Term]) -> Term:
        operator = node.operator
        if isinstance(operator, nodes.Constant) and isinstance(operator.value, Template):
            return self._notation.template(operator.value, self._terms(node.operands, first[1:]))
        if node.written == ".":
            return self._attribute(node, first)
        if isinstance(operator, nodes.Let) and operator.written == "named let" and not first:
            return self._named_let(operator, node.operands)
        return self._terms(node.parts(), first)

    def _attribute(self, node: nodes.Call, first: Sequence[Term]) -> Term:
        """Return the term for a dotted name, such as textbook.size.

        A value cannot take the place of the name before the dot.
        """
        if first:
            raise NotYet
        if any(isinstance(part, nodes.Local) for part in node.walk()):
            raise Unsteppable(f"{node.site.span.text} cannot be written with a value in it")
        return Free(node.site.span.text)

    def _named_let(self, node: nodes.Let, operands: list[Node]) -> Term:
        [name] = node.layout.variables
        function = next(part for part in node.walk() if isinstance(part, nodes.Lambda))
        values = self._terms(operands)
        bindings: list[Term] = [[*pair] for pair in zip(function.parameters, values, strict=True)]
        body = self._body(function.body)
        whole: Term = [Free("let"), name, bindings, *body]
        return Binder([name, *function.layout.variables], whole, body)

    def _let(self, node: nodes.Let, first: Sequence[Term]) -> Term:
        values = self._terms(node.values, first)
        variables = list(node.layout.variables)
        bound = variables[: len(values)]
        keyword = "let"
        while node.written == "let*" and _continues_let_star(node):
            assert isinstance(node.body, nodes.Let)
            node = node.body
            keyword = "let*"
            values += self._terms(node.values)
            variables += node.layout.variables
            bound += node.layout.variables[: len(node.values)]
        bindings: list[Term] = [[*pair] for pair in zip(bound, values, strict=True)]
        body = self._body(node.body)
        scope = [*values[1:], *body] if keyword == "let*" else body
        return Binder(variables, [Free(keyword), bindings, *body], scope)

    # Conditionals. The expander made one node of each clause or test, and we join them again.

    def _choice(self, node: Node, first: Sequence[Term]) -> Term:
        """Return the term for an if, cond, case, and, or, when or unless, as the user wrote it."""
        [test] = self._terms(node.parts()[:1], first)
        if isinstance(node, nodes.Case):
            return [Free("case"), test, *self._case_clauses(node)]
        if node.written == "cond":
            return [Free("cond"), *self._cond_clauses(node, test)]
        if isinstance(node, nodes.Or):
            return [Free("or"), test, *self._further_tests(node.rest, node)]
        assert isinstance(node, nodes.If)
        if node.written == "and":
            return [Free("and"), test, *self._further_tests(node.consequent, node)]
        if node.written == "when":
            return [Free("when"), test, *self._body(node.consequent)]
        if node.written == "unless":
            return [Free("unless"), test, *self._body(node.alternative)]
        alternative = [] if _is_nothing(node.alternative) else [self.term(node.alternative)]
        return [Free("if"), test, self.term(node.consequent), *alternative]

    def _cond_clauses(self, node: Node, test: Term) -> list[Term]:
        clauses: list[Term] = []
        while True:
            *_, rest = node.parts()
            body = self._body(node.consequent) if isinstance(node, nodes.If) else []
            clauses.append([test, *body])
            if _is_nothing(rest):
                return clauses
            if not (rest.written == "cond" and isinstance(rest, nodes.If | nodes.Or)):
                return [*clauses, [Free("else"), *self._body(rest)]]
            node = rest
            test = self.term(node.parts()[0])

    def _case_clauses(self, node: nodes.Case) -> list[Term]:
        clauses: list[Term] = []
        for data, body in node.clauses:
            listed: list[Term] = [written(datum) for datum in data]
            clauses.append([listed, *self._body(body)])
        if _is_nothing(node.otherwise):
            return clauses
        return [*clauses, [Free("else"), *self._body(node.otherwise)]]

    def _further_tests(self, rest: Node, node: Node) -> list[Term]:
        """Return the terms for the tests of an `and` or an `or` after its first."""
        term = self.term(rest)
        is_same_form = rest.written == node.written and rest.site.span == node.site.span
        return term[1:] if is_same_form and isinstance(term, list) else [term]


def check_form(node: Node) -> None:
    """Raise Unsteppable if the node stands for a form that has no rule of substitution."""
    if node.written in _SHOWN_EXPANDED:
        return
    keyword = node.written
    if keyword.startswith("%"):  # It is a helper of the form that the user wrote here.
        words = (token.text for token in tokenize(node.site.span.text) if token.kind == "word")
        keyword = next(words, "a macro")
    raise Unsteppable(f"it uses {keyword}")


def defined_variables(body: Sequence[Node]) -> list[Variable]:
    """Return the local variables that a body's own definitions bind."""
    assignments = [node for node in body if isinstance(node, nodes.Assign)]
    targets = [node.target for node in assignments if node.is_definition]
    return [target.variable for target in targets if isinstance(target, nodes.Local)]


def _continues_let_star(node: nodes.Let) -> bool:
    return isinstance(node.body, nodes.Let) and node.body.site.span == node.site.span


def _is_nothing(node: Node) -> bool:
    return isinstance(node, nodes.Constant) and node.value is None
