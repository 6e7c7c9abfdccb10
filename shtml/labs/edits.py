"""Small edits of a student's function, each with words that point at it and do not give it away.

They are made on Python's syntax tree, to which all three languages compile.
"""

import ast
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import Any, NamedTuple

HELPERS = ("car", "cdr", "cons", "children", "is_text", "is_null", "is_element", "is_document")
_SWAPS: list[list[Any]] = [
    [ast.Add, ast.Sub, ast.Mult, ast.BitOr, ast.BitAnd, ast.FloorDiv],
    [ast.And, ast.Or],
    [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Is, ast.IsNot],
    [ast.In, ast.NotIn],
]
_ALIKE = [  # Functions that get mixed up, as any of the languages spells them.
    "car cdr cadr cddr caddr", "max min sum + - * len", "< <= > >= =", "any all", "append extend",
    "cons append list", "foldl foldr", "text? element? pair? null? symbol?",
    "is_text is_element is_pair is_null", "front dequeue", "list tuple set sorted reversed",
]  # fmt: skip
_NOUNS = {
    "car": "its first item", "cdr": "the rest of it", "children": "its children",
    "int": "the number that it spells", "reversed": "its reverse", "sorted": "it in order",
    "list": "a list of its items", "tuple": "a tuple of its items", "set": "a set of its items",
}  # fmt: skip


class Edit(NamedTuple):
    """Put `new` in place of `old`. The lower its `rank`, the likelier it is what was meant."""

    rank: float
    old: Any
    new: Any
    words: str


class Editor:
    """Proposes edits for one definition. `functions` has the arity of each of the student's own."""

    def __init__(
        self,
        top: ast.stmt,
        functions: dict[str, int],
        names: dict[str, str],
        show: Callable[[str], str],
    ) -> None:
        self._top, self._functions, self._names, self._show = top, functions, names, show
        nodes = list(ast.walk(top))
        bound = [n.arg for n in nodes if isinstance(n, ast.arg)]
        bound += [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        self._variables = [name for name in dict.fromkeys(bound) if "_hy_anon" not in name]
        self._texts = {
            n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)
        }
        self._heads = {n.func for n in nodes if isinstance(n, ast.Call)}

    def edits(self) -> Iterator[Edit]:
        for node in ast.walk(self._top):
            if isinstance(node, ast.stmt):
                yield from self._of_statement(node)
            elif isinstance(node, ast.expr) and not isinstance(
                getattr(node, "ctx", None), ast.Store
            ):
                yield from self._of_constant(node)
                yield from self._of_atom(node)
                yield from _of_operation(node)
                yield from self._of_call(node) if isinstance(node, ast.Call) else ()
                if node not in self._heads and not isinstance(
                    node, ast.Starred | ast.Slice | ast.Compare
                ):
                    yield from self._around(node)
            if isinstance(node, ast.If | ast.IfExp):
                yield from self._of_test(node.test)

    def _of_constant(self, node: ast.expr) -> Iterator[Edit]:
        match node:
            case ast.Constant(bool(value)):
                yield Edit(1, node, ast.Constant(not value), f"{value} is the wrong value here")
            case ast.Constant(int(value)):
                for other in {value - 1, value + 1, 0, 1} - {value}:
                    yield Edit(0.5, node, ast.Constant(other), f"the number {value} is off")
            case ast.Constant(str(value)) if len(value) < 12:
                for text in sorted(self._texts - {value} | {value.lower(), value.upper(), ""})[:12]:
                    yield Edit(
                        2, node, ast.Constant(text), f'"{value}" is not the one that is meant'
                    )
        if isinstance(node, ast.Constant):
            words = "a fixed value stands where one of your functions should look inside a part"
            for name, arity in self._functions.items():
                for part in (
                    ast.Call(_code("_car"), [_code(each)], []) for each in self._variables[:3]
                ):
                    yield from (
                        Edit(4, node, call, words) for call in self._calls(name, arity, part)
                    )

    def _of_atom(self, node: ast.expr) -> Iterator[Edit]:
        match node:
            case ast.Name(name) if node in self._heads:
                for other in self._like(name):
                    yield Edit(
                        2, node, _code(other), f"{self._show(name)} is the wrong function to call"
                    )
            case ast.Name(name) if name in self._variables:
                for other in self._variables:
                    yield Edit(
                        2,
                        node,
                        _code(other),
                        f"another variable belongs in place of {self._show(name)}",
                    )
            case ast.Attribute(owner, "append" | "extend" as name):
                other = "extend" if name == "append" else "append"
                yield Edit(
                    1,
                    node,
                    ast.Attribute(owner, other, ast.Load()),
                    f"{name} mixes up one item with a list of items",
                )
        if (
            isinstance(node, ast.Constant | ast.Tuple | ast.List | ast.Dict | ast.Name)
            and node not in self._heads
        ):
            for other in ("0", "1", "()", "[]", "set()", *self._variables):
                yield Edit(
                    4, node, _code(other), "a value here is not the one that this case should have"
                )

    def _like(self, name: str) -> list[str]:
        if name in self._functions:
            return [
                other for other, arity in self._functions.items() if arity == self._functions[name]
            ]
        spelt = self._show(name)
        alike = [other for group in map(str.split, _ALIKE) if spelt in group for other in group]
        return (
            [self._names[other] for other in alike if other in self._names]
            + [*self._functions]
            + ["_children"] * (spelt == "cdr")
        )

    def _of_call(self, node: ast.Call) -> Iterator[Edit]:
        name = self._show(getattr(node.func, "id", getattr(node.func, "attr", "the function")))
        for index, (one, other) in enumerate(pairwise(node.args)):
            swapped = [*node.args[:index], other, one, *node.args[index + 2 :]]
            yield Edit(
                2,
                node,
                ast.Call(node.func, swapped, node.keywords),
                f"the arguments of {name} are in the wrong order",
            )
        if name in ("Symbol", "String", "Expression", "Integer"):  # Hy wrote these, for a quote.
            return
        if isinstance(node.func, ast.Attribute):
            yield Edit(1.5, node, node.func.value, f"the call of {name} should not be there")
        if not (node.args or isinstance(node.func, ast.Name)):
            yield Edit(0, node, node.func, "parentheses around a value make a call of it")
        if len(node.args) < self._functions.get(getattr(node.func, "id", ""), 0):
            for index, variable in product(range(len(node.args) + 1), self._variables):
                longer = [*node.args[:index], _code(variable), *node.args[index:]]
                yield Edit(
                    0, node, _with(node, args=longer), f"the call of {name} lacks an argument"
                )
        if name == "sum":
            largest = ast.Call(
                _code("_builtins.max"), node.args, [ast.keyword("default", ast.Constant(0))]
            )
            yield Edit(1, node, largest, "these are added up, but only one of them should count")
        for argument in node.args:
            if not isinstance(argument, ast.Starred):
                yield Edit(3, node, argument, f"the call of {name} is one step too many")
        if name in ("max", "min") and len(node.args) == 1:
            default = ast.keyword("default", ast.Constant(0))
            yield Edit(
                1,
                node,
                ast.Call(node.func, node.args, [default]),
                f"{name} has no answer when there is nothing to choose from",
            )

    def _around(self, node: ast.expr) -> Iterator[Edit]:
        what = self._show(node.id) if isinstance(node, ast.Name) else "a value"
        for name, arity in self._functions.items():
            missing = f"{what} is used as it is, but should first go through one of your functions"
            for call in self._calls(name, arity, node):
                yield Edit(3, node, call, missing)
        for name, noun in _NOUNS.items():
            helper = f"_{name}" if name in HELPERS else f"_builtins.{name}"
            yield Edit(
                4,
                node,
                ast.Call(_code(helper), [node], []),
                f"{what} is used as it is, where {noun} is meant",
            )
        for op in (ast.Add(), ast.Sub()):
            yield Edit(3, node, ast.BinOp(node, op, ast.Constant(1)), f"{what} is off by one")
        for wrapped in (ast.List([node], ast.Load()), ast.Tuple([node], ast.Load())):
            yield Edit(3, node, wrapped, f"{what} is one item, where a list is needed")
        yield Edit(
            3,
            node,
            ast.Starred(node, ast.Load()),
            f"{what} goes in as one item, but its items should go in one by one",
        )
        if isinstance(node, ast.Call | ast.List | ast.Constant | ast.BinOp):
            yield from self._rest_added(node)

    def _rest_added(self, node: ast.expr) -> Iterator[Edit]:
        words = (
            "the answer stops here, and leaves out the rest: the children, or the later siblings"
        )
        parts = [
            _code(f"{part}({name})")
            for name in self._variables[:3]
            if name.isidentifier()
            for part in ("_cdr", "_children")
        ]
        for name, arity in self._functions.items():
            for call in (call for part in parts for call in self._calls(name, arity, part)):
                yield Edit(5, node, ast.BinOp(node, ast.Add(), call), words)
                yield Edit(5, node, ast.Call(_code("_builtins.max"), [node, call], []), words)

    def _calls(self, name: str, arity: int, argument: ast.expr) -> Iterator[ast.expr]:
        others = [_code(variable) for variable in self._variables[:3]]
        pairs = [[*order] for other in others for order in ((argument, other), (other, argument))]
        for arguments in {1: [[argument]], 2: pairs}.get(arity, []):
            yield ast.Call(_code(name), arguments, [])

    def _of_test(self, test: ast.expr) -> Iterator[Edit]:
        yield Edit(1, test, ast.UnaryOp(ast.Not(), test), "the test is the wrong way round")
        yield Edit(
            2,
            test,
            ast.Constant(False),
            "this case is taken when it should not be: the general one would be right",
        )
        yield Edit(
            4, test, ast.Constant(True), "this test leaves out some inputs that belong to its case"
        )
        for call in (node for node in ast.walk(self._top) if isinstance(node, ast.Call)):
            if getattr(call.func, "id", getattr(call.func, "attr", "")) in ("attr", "get"):
                present = ast.Compare(call, [ast.IsNot()], [ast.Constant(None)])
                yield Edit(
                    2,
                    test,
                    ast.BoolOp(ast.And(), [test, present]),
                    "this test lets through an element that lacks the attribute",
                )
        for name in self._variables[:3]:
            for check in ("_is_element", "_is_document", "_is_text"):
                more = ast.Call(_code(check), [_code(name)], [])
                kind = check.removeprefix("_is_")
                yield Edit(
                    4,
                    test,
                    ast.BoolOp(ast.And(), [more, test]),
                    f"this test also lets through what is no {kind}",
                )
                yield Edit(
                    4, test, ast.BoolOp(ast.Or(), [test, more]), f"this test leaves out the {kind}s"
                )

    def _of_statement(self, node: ast.stmt) -> Iterator[Edit]:
        match node:
            case ast.Expr(ast.Call(function, arguments) as call):
                is_print = getattr(function, "id", "") == "print" and arguments
                yield Edit(
                    0,
                    node,
                    ast.Return(arguments[0] if is_print else call),
                    "a value is worked out, but never returned",
                )
                for name in self._variables:
                    kept = ast.Assign([ast.Name(name, ast.Store())], call)
                    added = ast.AugAssign(ast.Name(name, ast.Store()), ast.Add(), call)
                    yield from (
                        Edit(0, node, each, "the result of this call is thrown away")
                        for each in (kept, added)
                    )
            case ast.Expr(value) if not isinstance(value, ast.Constant):
                yield Edit(0, node, ast.Return(value), "a value is worked out, but never returned")
            case ast.Assign([ast.Name() as name], value):
                yield Edit(
                    1,
                    node,
                    ast.AugAssign(name, ast.Add(), value),
                    f"{self._show(name.id)} is replaced, and what it had so far is lost",
                )
            case (
                ast.For(body=[*inside, ast.Return() as last])
                | ast.While(body=[*inside, ast.Return() as last])
            ) if inside:
                yield Edit(
                    0,
                    node,
                    [_with(node, body=inside), last],
                    "this loop returns in its first round",
                )
            case ast.FunctionDef():
                yield from self._of_body(node)

    def _of_body(self, node: ast.FunctionDef) -> Iterator[Edit]:
        for name in self._variables:
            yield Edit(
                1,
                node,
                _with(node, body=[*node.body, ast.Return(_code(name))]),
                f"{self._show(node.name)} can reach its end without returning anything",
            )
        tests = {
            "_is_text": "a text",
            "_is_null": "the empty list",
            "_is_zero": "0",
            "_is_other": "an attribute list or a comment",
        }
        for parameter in (each.arg for each in node.args.args):
            for test, what in tests.items():
                for result in (
                    "0",
                    "1",
                    "()",
                    "[]",
                    "set()",
                    *(each.arg for each in node.args.args),
                ):
                    case = ast.If(
                        ast.Call(_code(test), [_code(parameter)], []),
                        [ast.Return(_code(result))],
                        [],
                    )
                    words = f"there is no right case for when {self._show(parameter)} is {what}"
                    yield Edit(5, node, _with(node, body=[case, *node.body]), words)
        for index, (one, other) in enumerate(pairwise(node.body)):
            body = [*node.body[:index], other, one, *node.body[index + 2 :]]
            yield Edit(
                3,
                node,
                _with(node, body=body),
                f"lines {one.lineno} and {other.lineno} are in the wrong order",
            )


def _of_operation(node: ast.expr) -> Iterator[Edit]:
    match node:
        case ast.BinOp(left, op, right):
            yield from (
                Edit(2, node, _with(node, op=other), "the operator is the wrong one")
                for other in _others(op)
            )
            yield Edit(
                2, node, ast.BinOp(right, op, left), "the two operands are in the wrong order"
            )
            yield from (
                Edit(3, node, part, "one part of this is counted or added when it should not be")
                for part in (left, right)
            )
            yield Edit(
                1,
                node,
                ast.Call(_code("_cons"), [left, right], []),
                "+ joins two lists, but here one item is to go before a list",
            )
            yield Edit(
                3,
                node,
                ast.Call(_code("_builtins.max"), [left, right], []),
                "these are added up, but only one of them should count",
            )
        case ast.BoolOp(op, values):
            yield from (
                Edit(1, node, _with(node, op=other), "and and or are mixed up")
                for other in _others(op)
            )
            yield from (
                Edit(3, node, part, "one part of this test should not be there") for part in values
            )
            yield from _regrouped(node)
        case ast.Compare(_, [op]):
            yield from (
                Edit(1, node, _with(node, ops=[other]), "the comparison is the wrong one")
                for other in _others(op)
            )
        case ast.List([item]) | ast.Tuple([item]) if not isinstance(item, ast.Starred):
            yield Edit(
                3, node, item, "this is put in a list of its own, which makes one level too many"
            )
    if isinstance(node, ast.List) and isinstance(node.ctx, ast.Load):
        yield Edit(
            1, node, ast.Tuple(node.elts, ast.Load()), "a list is built where a tuple is needed"
        )
    if isinstance(node, ast.Tuple) and len(node.elts) == 2:
        yield Edit(
            2, node, _with(node, elts=node.elts[::-1]), "the two parts are in the wrong order"
        )


def _regrouped(node: ast.BoolOp) -> Iterator[Edit]:
    """(a and b) or c, where a and (b or c) was meant."""
    match node:
        case ast.BoolOp(ast.Or(), [ast.BoolOp(ast.And(), [first, *inner]), *rest]):
            new = ast.BoolOp(ast.And(), [first, ast.BoolOp(ast.Or(), [*inner, *rest])])
            yield Edit(0, node, new, "and binds tighter than or, so this test needs parentheses")


def _others(op: ast.AST) -> list[Any]:
    return [
        kind() for group in _SWAPS if type(op) in group for kind in group if kind is not type(op)
    ]


def _with(node: Any, **fields: Any) -> Any:
    return ast.copy_location(type(node)(**dict(ast.iter_fields(node)) | fields), node)


def _code(source: str) -> ast.expr:
    """A name may be one that Python's own parser would refuse, such as `in`."""
    return (
        ast.Name(source, ast.Load())
        if source.isidentifier()
        else ast.parse(source, mode="eval").body
    )
