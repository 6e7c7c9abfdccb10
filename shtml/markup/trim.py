"""Dropping the whitespace that only lays out the source."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from shtml.markup.elements import (
    BLOCK,
    INLINE,
    KEEPS_SPACE,
    SPACE,
    UNSEEN,
    has_words,
    html_name,
    is_html,
)
from shtml.tree.grammar import CHILDLESS, Forest, Node, Tree, checked, pairs
from shtml.tree.rewrite import rebuilt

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
    is_inline = partial(_is_inline, parent=parent, in_prose=has_words(nodes))
    before = _follows_word(nodes, word_before, is_inline)
    after = _follows_word(nodes[::-1], word_after, is_inline)[::-1]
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
            inline = is_inline(name)
            kept.append(rebuilt(node, _trimmed(node[1:], inline and left, inline and right, name)))
    return kept


def _follows_word(
    nodes: Sequence[Node], state: bool, is_inline: Callable[[str], bool]
) -> list[bool]:
    """For each node: does the line that it is on have something before it?"""
    found = []
    for node in nodes:
        found.append(state)
        if isinstance(node, str):
            state = state or bool(node.strip(SPACE))
        elif node[0] not in CHILDLESS and (name := html_name(node[0])) not in _TAKES_NO_ROOM:
            state = is_inline(name)
    return found


def _is_inline(name: str, parent: str, in_prose: bool) -> bool:
    """Among HTML a custom element is inline. In XML an unknown one is a block, except in prose."""
    if name in INLINE or (in_prose and not is_html(name)):
        return True
    return ("-" in name or ":" in name) and (parent in BLOCK or parent in INLINE or in_prose)
