"""The expressions in a definition of Python's, and the slips that only Python allows."""

import ast
import re
from dataclasses import replace
from itertools import pairwise
from typing import Any

from shtml.labs.run.edits import (
    BASE_CASES,
    CERTAIN,
    LIKELY,
    MISSING_CASE,
    PLAUSIBLE,
    Definition,
    Edit,
    Expression,
    Notation,
    between,
    replaced,
    swapped,
)
from shtml.language import PYTHON
from shtml.spans import SourceText, Span

NOTATION = Notation(
    constants=("0", "1", "()", "[]", '""', "False", "True"),
    parts=("cdr({})", "car({})", "children({})", "{}[1:]", "{}[0]"),
    conversions=("[{}]", "({},)", "tuple({})", "list({})", "int({})", "{}[::-1]"),
    steps=("{} + 1", "{} - 1"),
    joins=("{} + {}", "{} * {}", "cons({}, {})", "max({}, {})"),
    negation="not ({})",
    conjunction="({}) and {} is not None",
    base_tests=("{} in ((), [])", "isinstance({}, str)", "{} == 0"),
    alike=(
        "car cdr cadr cddr caddr",
        "cdr children",
        "max min sum len",
        "+ - *",
        "/ // %",
        "** ^ *",
        "| &",
        "< <= > >= == !=",
        "== is",
        "== in",
        "any all",
        "and or",
        "foldl foldr",
        "map filter",
        "is_text is_element is_pair is_null",
        "front dequeue",
        "list tuple set sorted",
        "load fetch",
    ),
)
_IN_PLACE = ("append", "extend", "insert", "sort", "reverse", "add", "update")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class PythonOutline:
    """Walks one top-level statement, and collects its expressions and edits in `definition`.

    A `place` is an Expression that says where a node stands: its variables, and its role.
    """

    def __init__(self, top: ast.stmt, source: SourceText) -> None:
        self._source = source
        span = self._span(top)
        for decorator in getattr(top, "decorator_list", [])[:1]:
            span = span._replace(start=source.line_starts[decorator.lineno - 1])
        self.definition = Definition(span)
        self._statement(top, Expression(span, "other", (), ()))

    def _span(self, node: Any) -> Span:
        start = (node.lineno, node.col_offset)
        return PYTHON.span_between(self._source, start, (node.end_lineno, node.end_col_offset))

    def _text(self, node: ast.AST) -> str:
        return self._span(node).text

    def _rewrite(self, rank: float, node: ast.stmt, text: str, slip: str) -> None:
        """Add an edit that replaces a statement."""
        self.definition.edits.append(Edit(rank, self._span(node), text, slip, False))

    def _change(self, rank: float, node: ast.expr, text: str, slip: str = "") -> None:
        """Add an edit that replaces an expression."""
        self.definition.edits.append(Edit(rank, self._span(node), text, slip))

    def _block(self, statements: list[ast.stmt], place: Expression) -> None:
        for statement in statements:
            self._statement(statement, place)
            if not isinstance(statement, ast.FunctionDef):
                place = _binding(_assigned(statement), place)
        for one, other in pairwise(statements):
            self._order(one, other)

    def _order(self, one: ast.stmt, other: ast.stmt) -> None:
        """Add an edit that swaps two adjacent statements, if both are ifs or assignments."""
        first = self._span(one)
        second = self._span(other)
        both = between(first, second)
        if isinstance(one, ast.If) and isinstance(other, ast.If):
            slip = "This test comes too late. The one before it gets the inputs meant for it."
            edit = Edit(LIKELY + 0.5, both, swapped(both, first, second), slip, False)
            test = self._span(other.test)
            self.definition.edits.append(edit._replace(fault=test, moved_test=test))
        elif isinstance(one, ast.Assign) and isinstance(other, ast.Assign):
            slip = "This and the statement before it are in the wrong order."
            edit = Edit(PLAUSIBLE, both, swapped(both, first, second), slip, False, second)
            self.definition.edits.append(edit)

    def _statement(self, node: ast.stmt, place: Expression) -> None:
        self._slips_of_statement(node, place)
        match node:
            case ast.FunctionDef():
                self.definition.functions[node.name] = len(node.args.args)
                self._block(node.body, _inside(node.args, place))
                self._missing_base_case(node)
            case ast.Return(value) if value:
                self._expression(value, replace(place, is_result=True))
            case ast.If(test, body, orelse) | ast.While(test, body, orelse):
                self._expression(test, replace(place, is_test=True))
                self._block(body, place)
                self._block(orelse, place)
            case ast.For(target, items, body):
                self._expression(items, replace(place, is_iterated=True))
                self._block(body, _binding(_assigned(target), place))
            case ast.Assign([ast.Name(name)], ast.Lambda() as function):
                self.definition.functions[name] = len(function.args.args)
                self._expression(function, place)
            case ast.Expr(ast.Constant()):
                pass
            case ast.Assign(value=value) | ast.AugAssign(value=value) | ast.Expr(value):
                self._expression(value, place)
            case ast.Match(_, cases):
                for case in cases:
                    self._block(case.body, place)
            case ast.ClassDef(body=body) | ast.With(body=body) | ast.Try(body=body):
                self._block(body, place)

    def _slips_of_statement(self, node: ast.stmt, place: Expression) -> None:
        text = self._text(node)
        match node:
            case ast.Expr(ast.Call(ast.Name("print"), [value])):
                slip = "print shows a value, but does not return it."
                self._rewrite(CERTAIN, node, f"return {self._text(value)}", slip)
            case ast.Expr(ast.Compare(_, [ast.Eq()])) if "self." in text:
                self._rewrite(CERTAIN, node, text.replace("==", "=", 1), "== does not assign.")
            case ast.Expr(value) if not isinstance(value, ast.Constant):
                slip = "The value of this is worked out, and then thrown away."
                self._rewrite(CERTAIN, node, f"return {text}", slip)
                for name in place.variables:
                    self._rewrite(CERTAIN, node, f"{name} = {text}", slip)
                    self._rewrite(CERTAIN, node, f"{name} += {text}", slip)
            case ast.Assign(_, ast.Call(ast.Attribute(_, name)) as call) if name in _IN_PLACE:
                slip = f"{name} changes a value in place, and gives None."
                self._rewrite(CERTAIN, node, self._text(call), slip)
            case ast.Assign([ast.Name(name)]):
                if name in place.variables:
                    slip = f"This replaces {name}, and what it held so far is lost."
                    self._rewrite(LIKELY, node, text.replace("=", "+=", 1), slip)
                if "self" in place.variables:
                    slip = f"This {name} is a local variable. The object's own {name} is unchanged."
                    self._rewrite(CERTAIN, node, f"self.{text}", slip)
            case ast.AugAssign():
                slip = "This adds to the old value, which should not be kept."
                self._rewrite(PLAUSIBLE, node, text.replace("+=", "=", 1), slip)
            case ast.For() | ast.While() if isinstance(node.body[-1], ast.Return):
                last = self._span(node.body[-1])
                line = last._replace(start=self._source.line_starts[last.line - 1])
                slip = "This return is inside the loop, but should run only once the loop is over."
                text = " " * node.col_offset + last.text
                self.definition.edits.append(Edit(CERTAIN, line, text, slip, False, last))
            case ast.FunctionDef() if not isinstance(node.body[-1], ast.Return):
                self._missing_return(node)

    def _name_of(self, node: ast.FunctionDef) -> Span:
        start = self._source.text.index(node.name, self._span(node).start + len("def"))
        return Span(self._source, start, start + len(node.name))

    def _missing_base_case(self, node: ast.FunctionDef) -> None:
        """Add an edit for each base case that could begin the function."""
        first = self._span(node.body[0])
        indent = " " * node.body[0].col_offset
        opening = f"\n{indent}" if first.line == node.lineno else ""
        parameters = [each.arg for each in node.args.args]
        for parameter in parameters:
            for template, noun in zip(NOTATION.base_tests, BASE_CASES, strict=True):
                slip = f"{node.name} needs a case for when {parameter} is {noun}."
                for value in [*parameters, *NOTATION.constants]:
                    case = f"if {template.format(parameter)}:\n{indent}    return {value}"
                    text = f"{opening}{case}\n{indent}{first.text}"
                    edit = Edit(MISSING_CASE, first, text, slip, False, self._name_of(node))
                    self.definition.edits.append(edit)

    def _missing_return(self, node: ast.FunctionDef) -> None:
        """Add an edit for each return statement that could end the function."""
        last = self._span(node.body[-1])
        heading = self._name_of(node)
        indent = " " * node.body[-1].col_offset
        slip = f"{node.name} reaches its end without a return, so it gives None."
        parameters = [each.arg for each in node.args.args]
        for value in [*_assigned(node), *parameters, *NOTATION.constants]:
            text = f"{last.text}\n{indent}return {value}"
            self.definition.edits.append(Edit(LIKELY, last, text, slip, False, heading))

    def _expression(self, node: ast.expr, place: Expression) -> None:
        here = replace(place, span=self._span(node), kind="other", operator=None, operands=[])
        if not isinstance(node, ast.Starred | ast.Slice):
            self.definition.expressions.append(here)
        self._slips_of_expression(node, here)
        inner = Expression(here.span, "other", here.variables, here.parameters, parent=here)
        match node:
            case ast.Name():
                here.kind = "name"
            case ast.Constant(value):
                here.kind = "string" if isinstance(value, str) else "number"
            case ast.UnaryOp(ast.USub(), ast.Constant()):
                here.kind = "number"
            case ast.Call(function, arguments, keywords):
                here.kind = "call"
                here.operator = self._span(function)
                here.operands = [self._span(each) for each in arguments]
                for part in [*arguments, *(keyword.value for keyword in keywords)]:
                    self._expression(part, inner)
                if isinstance(function, ast.Attribute):
                    self._expression(function.value, replace(inner, is_operand=True))
            case _:
                self._compound(node, here, inner)

    def _compound(self, node: ast.expr, here: Expression, inner: Expression) -> None:
        """Visit an expression that is no name, constant or call. `inner` is its parts' place."""
        match node:
            case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]):
                self._operation([left, right], here, inner)
            case ast.BoolOp(_, values):
                self._operation(values, here, replace(inner, is_test=True))
            case ast.UnaryOp(ast.Not(), operand):
                self._change(LIKELY, node, self._text(operand))
                self._expression(operand, replace(inner, is_test=True, is_operand=True))
            case ast.IfExp(test, body, orelse):
                self._expression(test, replace(inner, is_test=True))
                self._expression(body, here)
                self._expression(orelse, here)
            case ast.Lambda(arguments, body):
                self._expression(body, replace(_inside(arguments, inner), is_result=True))
            case ast.JoinedStr():
                pass
            case _:
                self._parts(node, here, inner)

    def _parts(self, node: ast.expr, here: Expression, inner: Expression) -> None:
        if isinstance(node, ast.List | ast.Tuple):
            here.kind = "quotation"
        elif isinstance(node, ast.Subscript):
            here.kind = "operation"
        elif isinstance(node, _COMPREHENSIONS):
            for loop in node.generators:
                self._expression(loop.iter, replace(inner, is_iterated=True))
                inner = _binding(_assigned(loop.target), inner)
                for test in loop.ifs:
                    self._expression(test, replace(inner, is_test=True))
        for part in ast.iter_child_nodes(node):
            if isinstance(part, ast.expr):
                self._expression(part, inner)

    def _operation(self, operands: list[ast.expr], here: Expression, inner: Expression) -> None:
        here.kind = "operation"
        here.operands = [self._span(each) for each in operands]
        gap = re.compile(r"[^\s()\\]+( not| in)?")
        sign = gap.search(self._source.text, here.operands[0].end, here.operands[1].start)
        here.operator = Span(self._source, *sign.span()) if sign else None
        for operand in operands:
            self._expression(operand, replace(inner, is_operand=True))

    def _slips_of_expression(self, node: ast.expr, here: Expression) -> None:
        match node:
            case ast.Name(name) if "self" in here.variables and name not in here.variables:
                slip = f"{name} alone is a variable, and not the object's own {name}."
                self._change(CERTAIN, node, f"self.{name}", slip)
            case ast.Constant(int(value)):
                self._change(LIKELY, node, f'"{value}"', "A number is never equal to a text.")
            case ast.Call(ast.Name("max" | "min" | "sum" as name), [items], []):
                slip = "max has no answer for an empty list, unless you give it default=0."
                if name != "max":
                    slip = ""
                self._change(LIKELY, node, f"max({ast.unparse(items)}, default=0)", slip)
            case ast.Call(ast.Attribute(_, "append" | "extend" as name), [value]):
                other = "extend" if name == "append" else "append"
                slip = "append adds one item to a list, and extend adds each item of another list."
                text = here.text.replace(f".{name}", f".{other}", 1)
                self.definition.edits.append(Edit(LIKELY - 0.5, here.span, text, slip, False))
            case ast.Call(ast.Attribute(owner), []):
                self._change(PLAUSIBLE, node, self._text(owner))
            case _:
                self._slips_of_operation(node, here)

    def _slips_of_operation(self, node: ast.expr, here: Expression) -> None:
        match node:
            case ast.BinOp(left, ast.Add(), right):
                both = f"{self._text(left)}, {self._text(right)}"
                self._change(LIKELY, node, f"cons({both})")
                self._change(PLAUSIBLE, node, f"max({both})")
            case ast.Call(ast.Name("cons" | "max"), [left, right]):
                self._change(LIKELY, node, f"({self._text(left)} + {self._text(right)})")
            case ast.BinOp(ast.BinOp(_, ast.Mult(), ast.Call(_, [value]) as call), ast.Sub()):
                smaller = (
                    self._text(value) + self._source.text[self._span(call).end : here.span.end]
                )
                text = replaced(self._span(node.left), (self._span(value), smaller))
                slip = "The subtraction is done last, after the call and the multiplication."
                self._change(CERTAIN, node, text, slip)
            case ast.BoolOp(ast.Or(), [ast.BoolOp(ast.And(), [first, *inner]), *rest]):
                choices = " or ".join(map(self._text, [*inner, *rest]))
                slip = "a and b or c means (a and b) or c. Put parentheses around the or part."
                self._change(CERTAIN, node, f"{self._text(first)} and ({choices})", slip)
            case ast.Compare(left, [ast.In() | ast.NotIn() as sign], [right]):
                other = "not in" if isinstance(sign, ast.In) else "in"
                self._change(LIKELY, node, f"{self._text(left)} {other} {self._text(right)}")
            case ast.List(items) | ast.Tuple(items) if items:
                self._slips_of_sequence(node, items, here)

    def _slips_of_sequence(self, node: ast.expr, items: list[ast.expr], here: Expression) -> None:
        spans = [self._span(item) for item in items]
        if isinstance(node, ast.List):
            self._change(LIKELY, node, f"({', '.join(span.text for span in spans)},)")
        if len(items) == 1:
            self._change(LIKELY, node, spans[0].text)
        for one, other in pairwise(spans):
            slip = "These items are in the wrong order."
            self._change(LIKELY, node, swapped(here.span, one, other), slip)
        for span in spans:
            slip = (
                "A whole list goes in here as one item, but its items are needed one by one.\n"
                "A * before it puts them in, and so does cons(first, items)."
            )
            self._change(LIKELY, node, replaced(here.span, (span, f"*{span.text}")), slip)


def _assigned(node: ast.AST) -> list[str]:
    """The variables that some code assigns, but for those of its comprehensions."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return [node.id]
    if isinstance(node, _COMPREHENSIONS):
        return []
    return [name for part in ast.iter_child_nodes(node) for name in _assigned(part)]


def _binding(names: list[str], place: Expression) -> Expression:
    """Return `place` with these variables in scope too."""
    return replace(place, variables=tuple(dict.fromkeys([*place.variables, *names])))


def _inside(arguments: ast.arguments, place: Expression) -> Expression:
    """Return the place of the body of a function with these parameters."""
    names = [each.arg for each in arguments.args]
    return replace(_binding(names, place), parameters=tuple(names), parent=None)
