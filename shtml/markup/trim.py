"""Dropping the whitespace that only lays out the source."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from shtml.markup.elements import (
    INLINE,
    KEEPS_SPACE,
    SPACE,
    UNSEEN,
    Within,
    content_of,
    has_words,
    html_name,
    is_html,
    is_inline,
)
from shtml.markup.styles import style_of
from shtml.tree.grammar import (
    Element,
    Forest,
    Node,
    Tree,
    attr,
    children,
    is_document,
    is_element,
    tag,
    with_children,
)
from shtml.tree.validation import validate

_NOT_IN_THE_LINE = UNSEEN - INLINE | {"link", "meta", "base"}


def trim(tree: Tree) -> Any:
    r"""The tree without blank text, except where it separates words or is preformatted.

    >>> trim(("ul", "\n  ", ("li", ("b", "red"), " ", ("i", "fox")), "\n"))
    ('ul', ('li', ('b', 'red'), ' ', ('i', 'fox')))
    """
    tree = validate(tree)
    if isinstance(tree, str):
        return tree
    if isinstance(tree, list):
        return _trimmed(tree)
    return _trimmed([tree])[0]


def _trimmed(
    nodes: Sequence[Node],
    word_before: bool = False,
    word_after: bool = False,
    within: Within = "top",
) -> Forest:
    """These siblings, trimmed. The flags say whether their line has words beyond either end."""
    runs_on = partial(_runs_on, within=within, in_prose=has_words(nodes))
    before = _follows_word(nodes, word_before, runs_on)
    after = _follows_word(nodes[::-1], word_after, runs_on)[::-1]
    kept: Forest = []
    for node, left, right in zip(nodes, before, after, strict=True):
        if isinstance(node, str):
            separates_words = left and right
            if node.strip(SPACE) or separates_words:
                kept.append(node)
        elif is_document(node):
            kept.append(with_children(node, _trimmed(children(node))))
        elif not is_element(node) or _keeps_space(node):
            kept.append(node)
        else:
            inline = runs_on(node)
            content = content_of(html_name(tag(node)), within)
            inner = _trimmed(children(node), inline and left, inline and right, content)
            kept.append(with_children(node, inner))
    return kept


def _runs_on(node: Node, within: Within, in_prose: bool) -> bool:
    """May the line go on through this element, by its name or by its style?"""
    if style_of(node).display in ("inline", "none") or attr("hidden", node) is not None:
        return True
    return is_inline(html_name(tag(node)), within, in_prose)


def _keeps_space(node: Element) -> bool:
    is_styled = style_of(node).keeps in ("all", "lines") or attr("xml:space", node) == "preserve"
    return is_styled or html_name(tag(node)) in KEEPS_SPACE


def _follows_word(
    nodes: Sequence[Node], has_word: bool, runs_on: Callable[[Node], bool]
) -> list[bool]:
    """For each node: does its line have something before it? `has_word` answers for the first."""
    answers = []
    for node in nodes:
        answers.append(has_word)
        if isinstance(node, str):
            if node.strip(SPACE):
                has_word = True
        elif is_element(node):
            name = html_name(tag(node))
            if name in _NOT_IN_THE_LINE:
                continue
            if not runs_on(node):
                has_word = False
            elif is_html(name) or children(node):
                has_word = True
    return answers
