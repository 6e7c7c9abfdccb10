"""Writing a line of Python in Hy, for a hint. There is one branch for each form."""

import ast
from collections.abc import Iterable

import hy

_OPERATORS: dict[type[ast.AST], str] = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.MatMult: "@", ast.BitOr: "|", ast.BitAnd: "&", ast.BitXor: "^",
    ast.LShift: "<<", ast.RShift: ">>", ast.USub: "-", ast.UAdd: "+", ast.Invert: "bnot",
    ast.And: "and", ast.Or: "or", ast.Not: "not",
    ast.Eq: "=", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">=",
    ast.Is: "is", ast.IsNot: "is-not", ast.In: "in", ast.NotIn: "not-in",
}  # fmt: skip
_LOOPS = {ast.ListComp: "lfor", ast.SetComp: "sfor", ast.GeneratorExp: "gfor"}


def in_hy(program: ast.Module) -> str | None:
    """Return Python's statements as Hy, or None if one has a form that is not translated.

    >>> print(in_hy(ast.parse("names = css('a', load(url, max_bytes=9))[0]")))
    (setv names (get (css "a" (load url :max-bytes 9)) 0))
    """
    try:
        return " ".join(map(_statement, program.body))
    except NotImplementedError:
        return None


def _statement(node: ast.stmt) -> str:
    match node:
        case ast.Expr(value):
            return _expression(value)
        case ast.Assign([target], value):
            return _form("setv", target, value)
        case ast.AugAssign(target, operator, value):
            return _form(f"{_OPERATORS[type(operator)]}=", target, value)
        case ast.For(target, items, body, []):
            return _form("for", f"[{_spaced([target, items])}]", *map(_statement, body))
        case ast.Import(names):
            return _form("import", *map(_alias, names))
        case ast.ImportFrom(str(module), [ast.alias("*")], 0):
            return _form("import", module, "*")
        case ast.ImportFrom(str(module), names, 0):
            return _form("import", module, f"[{_spaced(map(_alias, names))}]")
    raise NotImplementedError


def _expression(node: ast.expr) -> str:
    match node:
        case ast.Name(name):
            return _name(name)
        case ast.Constant(value):
            return "..." if value is ... else str(hy.repr(value))
        case ast.Attribute(owner, name) if _is_dotted_name(owner):
            return f"{_expression(owner)}.{_name(name)}"
        case ast.Attribute(owner, name):
            return _form(".", owner, _name(name))
        case ast.Call():
            return _call(node)
        case ast.Starred(value):
            return f"#* {_expression(value)}"
        case ast.Subscript(items, index):
            return _subscript(items, index)
        case ast.Lambda(parameters, body):
            return _form("fn", _parameters(parameters), body)
        case ast.BinOp() | ast.BoolOp() | ast.UnaryOp() | ast.Compare() | ast.IfExp():
            return _operation(node)
    return _collection(node)


def _call(node: ast.Call) -> str:
    arguments: list[ast.expr | str] = list(node.args)
    for keyword in node.keywords:
        arguments.append(f":{_name(keyword.arg)}" if keyword.arg else "#**")
        arguments.append(keyword.value)
    if isinstance(node.func, ast.Attribute) and not _is_dotted_name(node.func):
        return _form(f".{_name(node.func.attr)}", node.func.value, *arguments)
    return _form(node.func, *arguments)


def _subscript(items: ast.expr, index: ast.expr) -> str:
    if not isinstance(index, ast.Slice):
        return _form("get", items, index)
    bounds = [index.lower or "None", index.upper or "None"]
    if index.step:
        bounds.append(index.step)
    return _form("cut", items, *bounds)


def _operation(node: ast.expr) -> str:
    match node:
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return f"-{number}"
        case ast.UnaryOp(operator, operand):
            return _form(_OPERATORS[type(operator)], operand)
        case ast.BinOp(left, operator, right):
            return _form(_OPERATORS[type(operator)], left, right)
        case ast.BoolOp(operator, operands):
            return _form(_OPERATORS[type(operator)], *operands)
        case ast.Compare(left, [operator], [right]):
            return _form(_OPERATORS[type(operator)], left, right)
        case ast.Compare(left, operators, operands):
            links: list[ast.expr | str] = []
            for operator, operand in zip(operators, operands, strict=True):
                links += [_OPERATORS[type(operator)], operand]
            return _form("chainc", left, *links)
        case ast.IfExp(test, then, otherwise):
            return _form("if", test, then, otherwise)
    raise NotImplementedError


def _collection(node: ast.expr) -> str:
    match node:
        case ast.List(items):
            return f"[{_spaced(items)}]"
        case ast.Tuple(items):
            return f"#({_spaced(items)})"
        case ast.Set(items):
            return f"#{{{_spaced(items)}}}"
        case ast.Dict(keys, values):
            pairs = zip(keys, values, strict=True)
            entries = [_spaced([key or "#**", value]) for key, value in pairs]
            return f"{{{_spaced(entries)}}}"
        case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
            return _form(_LOOPS[type(node)], *map(_clause, node.generators), node.elt)
        case ast.DictComp(key, value, clauses):
            return _form("dfor", *map(_clause, clauses), key, value)
        case ast.JoinedStr(parts):
            return f'f"{"".join(map(_string_part, parts))}"'
    raise NotImplementedError


def _clause(clause: ast.comprehension) -> str:
    tests = [f":if {_expression(test)}" for test in clause.ifs]
    return _spaced([clause.target, clause.iter, *tests])


def _string_part(part: ast.expr) -> str:
    match part:
        case ast.Constant(str(text)):
            return str(hy.repr(text))[1:-1].replace("{", "{{").replace("}", "}}")
        case ast.FormattedValue(value, conversion, layout):
            field = _expression(value)
            if conversion != -1:
                field += f" !{chr(conversion)}"
            if isinstance(layout, ast.JoinedStr):
                field += f" :{''.join(map(_string_part, layout.values))}"
            return f"{{{field}}}"
    raise NotImplementedError


def _parameters(given: ast.arguments) -> str:
    if given.posonlyargs or given.kwonlyargs or given.defaults or given.kwarg:
        raise NotImplementedError
    names = [_name(parameter.arg) for parameter in given.args]
    if given.vararg:
        names.append(f"#* {_name(given.vararg.arg)}")
    return f"[{_spaced(names)}]"


def _alias(alias: ast.alias) -> str:
    if alias.asname:
        return f"{alias.name} :as {_name(alias.asname)}"
    return alias.name


def _is_dotted_name(node: ast.expr) -> bool:
    if isinstance(node, ast.Attribute):
        return _is_dotted_name(node.value)
    return isinstance(node, ast.Name)


def _name(identifier: str) -> str:
    return str(hy.unmangle(identifier))


def _form(*parts: ast.expr | str) -> str:
    return f"({_spaced(parts)})"


def _spaced(parts: Iterable[ast.expr | str]) -> str:
    """Join the parts. A string is Hy already."""
    return " ".join(part if isinstance(part, str) else _expression(part) for part in parts)
