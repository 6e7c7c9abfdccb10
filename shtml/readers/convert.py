"""Other libraries' trees: ElementTree's, lxml's and Python's own syntax."""

import ast
import os
from typing import TYPE_CHECKING, Any, cast

from shtml.errors import MAX_DEPTH, ParseError, ShtmlError, TreeError, brief, too_deep
from shtml.markup.elements import XML
from shtml.markup.names import Names, Prefixes
from shtml.tree.checking import validate
from shtml.tree.cursor import cursors
from shtml.tree.grammar import (
    COMMENT,
    PI,
    TOP,
    Element,
    Forest,
    Node,
    Tree,
    attrs,
    children,
    element,
    is_element,
    root,
)

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element as EtreeElement

_OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%",
    ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>", ast.BitAnd: "&", ast.BitOr: "|",
    ast.BitXor: "^", ast.USub: "-", ast.UAdd: "+", ast.Invert: "~", ast.Not: "not",
    ast.And: "and", ast.Or: "or",
}  # fmt: skip


def from_etree(source: Any) -> Node:
    """The element for an ElementTree or lxml element, or the document for a whole tree.

    >>> from xml.etree.ElementTree import XML
    >>> from_etree(XML('<a href="/x">link</a>'))
    ('a', ('@', ('href', '/x')), 'link')
    """
    if hasattr(source, "getroot"):
        top = source.getroot()
        if not hasattr(top, "itersiblings"):
            return (TOP, from_etree(top))
        nodes = [*reversed(list(top.itersiblings(preceding=True))), top, *top.itersiblings()]
        return (TOP, *map(from_etree, nodes))
    if not hasattr(source, "tail"):
        raise TreeError(f"from_etree: expected an element or a tree, got {brief(source)}")
    return validate([_from_etree(source, MAX_DEPTH)])[0]


def to_etree(tree: Tree, *, namespaces: Prefixes = None) -> "EtreeElement":
    """The standard library's Element for an element, or for a document's root.

    >>> to_etree(("a", ("@", ("href", "/x")), "link")).get("href")
    '/x'
    """
    from xml.etree.ElementTree import TreeBuilder

    names, tree = Names.at(cursors(tree)[0], namespaces), validate(tree)
    tops = [tree] if is_element(tree) else children(tree)
    if sum(map(is_element, tops)) > 1 or any(isinstance(n, str) and n.strip() for n in tops):
        raise TreeError("to_etree: an Element has one root; put these nodes inside one")
    builder = TreeBuilder(insert_comments=True, insert_pis=True)

    def clark_name(name: str) -> str:
        uri, local = names.split_for_etree(name)
        return f"{{{uri}}}{local}" if uri else local

    def add(node: Node) -> None:
        if isinstance(node, str):
            builder.data(node)
        elif node[0] == COMMENT:
            builder.comment(node[1])
        elif node[0] == PI:
            builder.pi(node[1], node[2])
        elif is_element(node):
            builder.start(clark_name(node[0]), {clark_name(k): v for k, v in attrs(node).items()})
            for child in children(node):
                add(child)
            builder.end(clark_name(node[0]))

    add(root(tree))
    return builder.close()


def from_ast(source: str | bytes | os.PathLike[str] | ast.AST) -> Node:
    """The tree of Python code, given as text, a Path or an `ast` node.

    An operator names its element, and a constant is a leaf. Any other element is named for its
    `ast` class, with its plain fields as attributes and a child for each of its other fields.

    >>> from_ast("(1+2)*(17/4)")
    ('*', ('+', '1', '2'), ('/', '17', '4'))
    >>> from_ast("f(x)")
    ('Call', ('func', ('Name', 'f')), ('args', ('Name', 'x')))
    """
    if isinstance(source, os.PathLike):
        try:
            with open(source, "rb") as file:
                source = file.read()
        except OSError as error:
            raise ShtmlError(f"{error.filename}: {error.strerror}") from None
    if not isinstance(source, str | bytes | ast.AST):
        raise TreeError(f"from_ast: expected Python source or an ast node, got {brief(source)}")
    try:
        source = source.removeprefix("\ufeff") if isinstance(source, str) else source
        code = source if isinstance(source, ast.AST) else ast.parse(source)
    except (SyntaxError, ValueError) as error:
        at = getattr(error, "lineno", 0) or 0, getattr(error, "offset", 0) or 0
        raise ParseError(getattr(error, "msg", str(error)), *at) from None
    except (RecursionError, MemoryError):
        raise too_deep() from None
    match code:
        case ast.Module([ast.Expr(value)]) | ast.Expression(value):
            return _from_ast(value, MAX_DEPTH)
    return _from_ast(code, MAX_DEPTH)


def _from_etree(node: Any, room: int) -> Element:
    if callable(node.tag):
        if node.tag.__name__ == "Comment":
            return (COMMENT, node.text or "")
        if node.tag.__name__ == "Entity":
            raise TreeError(f"from_etree: the entity {node.text} was never resolved")
        written = f"{node.target} {node.text or ''}" if hasattr(node, "target") else node.text
        return (PI, *written.partition(" ")[::2])
    if not room:
        raise too_deep()
    nodes: Forest = [node.text] if node.text else []
    for child in node:
        nodes += [_from_etree(child, room - 1), *filter(None, [child.tail])]
    return element(
        _name(node.tag), {_name(k): "" if v is None else v for k, v in node.attrib.items()}, nodes
    )


def _name(clark: object) -> str:
    name = str(clark)
    if not name.startswith("{"):
        return name
    uri, _, local = name[1:].partition("}")
    return f"{'xml' if uri == XML else uri}:{local}"


def _from_ast(node: Any, room: int) -> Node:
    if isinstance(node, ast.Constant):
        is_huge = type(node.value) is int and node.value.bit_length() > 10_000  # str() refuses it.
        return hex(cast(int, node.value)) if is_huge else ast.unparse(node)
    if not isinstance(node, ast.AST):  # A name in `global`, or the None before a ** in a dict.
        return str(node)
    if room <= 0:
        raise too_deep()
    if isinstance(node, ast.Name):
        return ("Name", node.id)
    nodes: Forest = []
    if isinstance(node, ast.BinOp | ast.UnaryOp | ast.BoolOp):
        for operand in ast.iter_child_nodes(node):
            if operand is not node.op:
                nodes.append(_from_ast(operand, room - 1))
        return (_OPERATORS.get(type(node.op), type(node.op).__name__), *nodes)
    plain: dict[str, str] = {}
    for field, value in ast.iter_fields(node):
        if not isinstance(value, list | ast.AST):
            plain |= {} if value is None else {field: str(value)}
        elif value and not isinstance(value, ast.expr_context):
            group: Forest = []
            for item in value if isinstance(value, list) else [value]:
                group.append(_from_ast(item, room - 2))
            nodes.append((field, *group))
    return element(type(node).__name__, plain, nodes)
