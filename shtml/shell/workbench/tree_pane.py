"""A tree as an s-expression that folds: a row for each node, in ARIA's tree pattern."""

import re
from typing import Any

from shtml.pictures.draw import is_blank
from shtml.shell.workbench.document import Numbered
from shtml.shell.workbench.views import view
from shtml.tree.grammar import ATTRS, CHILDLESS, Element, Node, attr_pairs
from shtml.writers.short import hy_name, short
from shtml.writers.terminal import clipped

_TEXT_WIDTH, _ATTRS_WIDTH = 80, 56
_OPEN_AT_FIRST = 60  # Rows.


def folding(top: Numbered) -> Element:
    """Blank texts are left out. It begins with the head folded, and as many levels open as fit."""
    levels, level, rows = 0, [top], 0
    while level and (rows := rows + len(level)) <= _OPEN_AT_FIRST:
        levels, level = levels + 1, [child for each in level for child in _rows_in(each)]
    return _item(top, max(levels, 3), "")


def _rows_in(each: Numbered) -> list[Numbered]:
    """A lone text stays on its parent's row."""
    shown = [child for child in each.children if not is_blank(child.at.node)]
    return [] if len(each.children) == 1 and isinstance(each.children[0].at.node, str) else shown


def _item(each: Numbered, levels: int, closers: str) -> Element:
    """`closers` are the parentheses of the nodes that end where this one does."""
    node, rows = each.at.node, _rows_in(each)
    item = {"role": "treeitem", "data_n": each.number}
    if isinstance(node, str) or (type(node) is tuple and node[0] in CHILDLESS):
        return view("div", view("div.row", _leaf(node), closers), **item)
    opening, closers = _opening(node), (")" if type(node) is tuple else "]") + closers
    if not rows:
        texts = [
            [" ", view("span", _leaf(child.at.node), data_n=child.number)]
            for child in each.children[:1]
        ]
        return view("div", view("div.row", opening, texts, closers), **item)
    inside = []
    for row in rows:  # A comprehension would take a second stack frame for each level.
        inside.append(_item(row, levels - 1, closers * (row is rows[-1])))
    is_open = levels > 0 and node[0] != "head"
    return view(
        "div",
        view(
            "div.row",
            view("span.twist", aria_hidden="true"),
            opening,
            view("span.rest", f" …{closers}"),
        ),
        view("div", inside, role="group"),
        aria_expanded=str(is_open).lower(),
        **item,
    )


def _opening(node: Any) -> list[Any]:
    if type(node) is list:
        return ["["]
    pairs = attr_pairs(node)
    listed = [" ", view("span.attrs", short((ATTRS, *pairs), _ATTRS_WIDTH))] if pairs else []
    return ["(", view("b", clipped(hy_name(node[0]), _TEXT_WIDTH)), *listed]


def _leaf(node: Node) -> Element:
    if isinstance(node, str):
        return view("span.text", short(re.sub(r"\s\s+", " ", node[:2000]), _TEXT_WIDTH))
    return view("span.remark", short(node, _TEXT_WIDTH))
