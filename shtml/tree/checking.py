"""Checking a whole tree against the grammar, so that a walker may trust its shape."""

import re
from itertools import pairwise
from typing import Any, cast

from shtml.errors import MAX_DEPTH, TreeError, brief, too_deep
from shtml.tree.grammar import (
    ATTRS,
    CHILDLESS,
    COMMENT,
    DECL,
    NAMESPACES,
    PI,
    SPECIAL,
    TOP,
    Element,
    Forest,
    Node,
    Tree,
    children,
    is_document,
    merge_texts,
    not_a_node,
    not_an_attribute,
    with_children,
)
from shtml.tree.plain import HasNode, plain
from shtml.tree.tail import Tail

_MARKUP = re.compile(r"<[a-zA-Z!?/][^<>]*>")
_ADDRESS = re.compile(r"\s*((https?|file)://\S+|[^\s<>]+\.(x?html?|xml|rss|atom|sexp))\s*", re.I)


def validate(tree: Any) -> Node | Forest:
    """The tree as a plain node, or as a list of them. A TreeError shows any malformed part.

    A cursor gives its node at no cost, because its tree was checked when the cursor was made.

    >>> validate((("br",), "text"))
    [('br',), 'text']
    """
    if isinstance(tree, HasNode) and tree.node is not None:
        return cast(Node | Forest, tree.node)
    tree = plain(tree) if type(tree) is Tail else tree
    try:
        return _validate_plain(tree)
    except TreeError:  # Quoted forms and subclasses are rare, so they wait for a second try.
        converted = plain(list(tree) if type(tree) is Tail else tree)
    return _validate_plain(converted)


def as_forest(tree: Any) -> Forest:
    """The validated tree as a list of nodes."""
    tree = validate(tree)
    return tree if isinstance(tree, list) else [tree]


def normalize(tree: Tree) -> Node | Forest:
    """An edited tree, validated. In a document, texts that have become neighbours are merged.

    Anywhere else they stay apart, because ('+', '1', '2') has two operands.
    """

    def merged(node: Node) -> Node:
        if isinstance(node, str) or node[0] in CHILDLESS:
            return node
        nodes = [*map(merged, children(node))]
        is_split = any(type(a) is type(b) is str for a, b in pairwise(nodes))
        return with_children(node, merge_texts(nodes) if is_split else nodes)

    tree = validate(tree)
    return merged(tree) if is_document(tree) else tree


def refuse_markup(tree: object) -> None:
    """Raise if a tree is a lone text that looks like markup, which was surely meant to be read."""
    if isinstance(tree, str) and _MARKUP.search(tree):
        raise _unread(tree, "markup", "parse")


def refuse_source(tree: object) -> None:
    """Raise if a tree is a lone text that looks like markup, a URL or the name of a page."""
    refuse_markup(tree)
    if isinstance(tree, str) and _ADDRESS.fullmatch(tree):
        raise _unread(tree, "a URL or a path", "load")


def check_special(node: Element, parent: object) -> None:
    """Raise unless this child is a well-formed comment, instruction or doctype."""
    if node[0] == ATTRS:
        raise TreeError(f"{brief(node)} must come right after the name in {brief(parent)}", node)
    if node[0] == TOP:
        raise TreeError(f"a whole document is inside {brief(parent)}; use its root", node)
    match node if _all_text(node) else None:
        case ("*COMMENT*", _) | ("*PI*", _, _) | ("*DECL*", "DOCTYPE", _):
            return
        case ("*DECL*", "DOCTYPE", _, "PUBLIC" | "SYSTEM", _):
            return
        case ("*DECL*", "DOCTYPE", _, "PUBLIC", _, _):
            return
    shape = {COMMENT: "text", PI: "target, text", DECL: "'DOCTYPE', name, ..."}[node[0]]
    raise TreeError(f"{brief(node)} is malformed; write ({node[0]!r}, {shape})", node)


def _unread(text: str, kind: str, reader: str) -> TreeError:
    shown = brief(re.sub(r"(?<=://)[^/\s]*@", "", text))
    advice = f"read it with {reader} first, or put it in a list if it is meant as a text"
    return TreeError(f"{shown} is {kind}, not a tree; {advice}")


def _validate_plain(tree: Any) -> Node | Forest:
    is_run = type(tree) in (list, Tail) or (
        type(tree) is tuple and not (tree and type(tree[0]) is str)
    )
    for node in tree if is_run else [tree]:
        if type(node) is str:
            continue
        if type(node) is not tuple or not node or type(node[0]) is not str:
            raise not_a_node(node, tree)
        if node[0] == ATTRS:
            _check_branch((TOP, node), 1)
        elif node[0] in CHILDLESS:
            check_special(node, tree)
        else:
            _check_branch(node, MAX_DEPTH + (node[0] == TOP))
    return list(tree) if is_run else tree


def _check_branch(node: Element, room: int) -> None:
    """Every whole-tree function pays for this loop, so it is written for speed."""
    if not room:
        raise too_deep()
    for child in node:
        if type(child) is str:
            continue
        if type(child) is not tuple or not child or type(name := child[0]) is not str:
            raise not_a_node(child, node)
        if name not in SPECIAL:
            _check_branch(child, room - 1)
        elif name != ATTRS or child is not node[1]:
            check_special(child, node)
        else:
            for pair in child[1:]:
                if not (
                    type(pair) is tuple and len(pair) == 2 and type(pair[0]) is type(pair[1]) is str
                ):
                    _check_odd_pair(pair, child, node[0] == TOP)


def _check_odd_pair(pair: Any, listed: Element, may_be_note: bool) -> None:
    if may_be_note and type(pair) is tuple and pair[:1] == (NAMESPACES,):
        if not all(_all_text(space) and len(space) in (2, 3) for space in pair[1:]):
            raise TreeError(f"each namespace in {brief(pair)} must be (id, URI, prefix?)", pair)
    elif not (_all_text(pair) and len(pair) == 1):
        raise not_an_attribute(pair, listed)


def _all_text(value: Any) -> bool:
    return type(value) is tuple and all(type(item) is str for item in value)
