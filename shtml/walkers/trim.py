"""Dropping the whitespace that only lays out the source."""

from collections.abc import Sequence
from typing import Any

from shtml.tree.grammar import CHILDLESS, Forest, Node, Tree, checked, pairs
from shtml.tree.vocabulary import BLOCK, INLINE, KEEPS_SPACE, SPACE, UNSEEN, html_name
from shtml.walkers.rewrite import rebuilt

_TAKES_NO_ROOM = UNSEEN - INLINE | {"link", "meta", "base"}


def trim(tree: Tree) -> Any:
    r"""The tree without blank text, except where it separates words or is preformatted.

    >>> trim(("ul", "\n  ", ("li", ("b", "red"), " ", ("i", "fox")), "\n"))
    ('ul', ('li', ('b', 'red'), ' ', ('i', 'fox')))
    """
    tree = checked(tree)
    if isinstance(tree, str):
        return tree
    return _trimmed(tree) if isinstance(tree, list) else _trimmed([tree])[0]


def _trimmed(
    nodes: Sequence[Node], word_before: bool = False, word_after: bool = False, parent: str = ""
) -> Forest:
    """The flags say whether the line goes on beyond either end of these siblings."""
    before = _follows_word(nodes, word_before, parent)
    after = _follows_word(nodes[::-1], word_after, parent)[::-1]
    kept: Forest = []
    for node, left, right in zip(nodes, before, after, strict=True):
        if isinstance(node, str):
            if node.strip(SPACE) or (left and right):
                kept.append(node)
        elif (
            node[0] in CHILDLESS
            or (name := html_name(node[0])) in KEEPS_SPACE
            or ("xml:space", "preserve") in pairs(node)
        ):
            kept.append(node)
        else:
            inline = _is_inline(name, parent)
            kept.append(rebuilt(node, _trimmed(node[1:], inline and left, inline and right, name)))
    return kept


def _follows_word(nodes: Sequence[Node], state: bool, parent: str) -> list[bool]:
    """For each node: does the line that it is on have something before it?"""
    found = []
    for node in nodes:
        found.append(state)
        if isinstance(node, str):
            state = state or bool(node.strip(SPACE))
        elif node[0] not in CHILDLESS and (name := html_name(node[0])) not in _TAKES_NO_ROOM:
            state = _is_inline(name, parent)
    return found


def _is_inline(name: str, parent: str) -> bool:
    """Among HTML a custom element is inline. In XML an unknown element is taken for a block."""
    return name in INLINE or (
        ("-" in name or ":" in name) and (parent in BLOCK or parent in INLINE)
    )
