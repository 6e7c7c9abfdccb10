"""Any value as a person at a Hy or Python prompt should see it."""

import re
from typing import Any

from shtml.errors import ShtmlError
from shtml.tree.grammar import ATTRS, DECL, Forest, Node, checked, first_child, is_forest
from shtml.writers.layout import Form, Style, group
from shtml.writers.sexp import form, string

# What Hy reads as this very symbol: not a number, a keyword, a dotted name or a string prefix.
_HY_SYMBOL = re.compile(r"[-+@]|[A-Za-z*/<=>!$%&?^][\w*/<=>!$%&?^+:@-]*", re.ASCII)


def hy_name(name: str) -> str:
    is_number = re.match(r"(Inf|NaN|[jJ])($|[-+_jJ])", name) and name not in "jJ"
    return name if _HY_SYMBOL.fullmatch(name) and not is_number else string(name)


def as_tree(value: object) -> Node | Forest | None:
    """The value if it is a node other than a text, or a forest; otherwise None."""
    if not isinstance(value, tuple | list) or hasattr(value, "_fields"):
        return None
    try:
        return checked(value)
    except ShtmlError:
        return None


def tree_form(value: Any, tree: Node | Forest, hy: bool) -> Form:
    """`tree` is `as_tree(value)`. A list keeps its square brackets, and a tail its round ones."""
    if not is_forest(tree):
        return form(tree, hy_name) if hy else _python_form(tree)  # type: ignore[arg-type]
    opening, closing = "[]" if isinstance(value, list) else "()"
    if hy:
        return group(opening, [form(node, hy_name) for node in tree], closing)
    closing = ",)" if len(tree) == 1 and closing == ")" else closing
    return group(opening, [_python_form(node) for node in tree], closing, comma=",")


def _python_form(node: Node) -> Form:
    if isinstance(node, str):
        return repr(node)
    items = []
    for item in node:
        items.append(_python_form(item))
    style = Style.HEADED if first_child(node) == 2 else Style.BODY
    style = Style.ALIGNED if node[0] in (ATTRS, DECL) else style
    return group("(", items, ",)" if len(node) == 1 else ")", style, ",")
