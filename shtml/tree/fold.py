"""Folds: from a tree to one value."""

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TypeVar

from shtml.tree.grammar import (
    CHILDLESS,
    SPECIAL,
    TOP,
    Element,
    Node,
    Tree,
    children,
    is_element,
    tag,
)
from shtml.tree.validation import as_forest, refuse_source
from shtml.tree.walk import walk

S = TypeVar("S")


def fold(
    down: Callable[[S, Element], S],
    up: Callable[[S, S, Element], S],
    leaf: Callable[[S, str], S],
    seed: S,
    tree: Tree,
) -> S:
    """Thread a seed through the elements and texts of a tree, in document order.

    `down(seed, element)` gives the seed for an element's children. `up(seed, result, element)`
    combines the seed from before the element with its children's result. `leaf(seed, text)`
    takes in a text.

    >>> fold(lambda seed, node: 0,
    ...      lambda seed, result, node: seed + result,
    ...      lambda seed, text: seed + len(text),
    ...      0, ("p", "one ", ("b", "two")))
    7
    """

    def fold_each(seed: S, nodes: Iterable[Node]) -> S:
        for node in nodes:
            if isinstance(node, str):
                seed = leaf(seed, node)
            elif node[0] == TOP:
                seed = fold_each(seed, children(node))
            elif node[0] not in SPECIAL:
                seed = up(seed, fold_each(down(seed, node), children(node)), node)
        return seed

    return fold_each(seed, as_forest(tree))


def text(tree: Tree) -> str:
    """All the text of a tree, exactly. See `to_text` for what a reader sees.

    >>> text(("p", ("b", "red"), " ", ("i", "fox")))
    'red fox'
    """
    return _text_each(as_forest(tree))


def _text_each(nodes: Iterable[Node]) -> str:
    found = []
    for node in nodes:
        if isinstance(node, str):
            found.append(node)
        elif node[0] not in CHILDLESS:
            found.append(_text_each(node[1:]))
    return "".join(found)


def size(tree: Tree) -> int:
    """The number of elements and texts.

    >>> size(("p", "a", ("b", "c")))
    4
    """
    return fold(
        down=lambda count, element: count + 1,
        up=lambda before, count, element: count,
        leaf=lambda count, text: count + 1,
        seed=0,
        tree=tree,
    )


def depth(tree: Tree) -> int:
    """The number of elements and texts along the longest path down.

    >>> depth(("p", "a", ("b", "c")))
    3
    """
    return fold(
        down=lambda deepest, element: 0,
        up=lambda deepest, below, element: max(deepest, below + 1),
        leaf=lambda deepest, text: max(deepest, 1),
        seed=0,
        tree=tree,
    )


def tag_counts(tree: Tree) -> Counter[str]:
    """How many elements there are of each name.

    >>> tag_counts(("ul", ("li", "a"), ("li", "b")))
    Counter({'li': 2, 'ul': 1})
    """
    refuse_source(tree)
    return Counter(tag(node) for node in walk(tree) if is_element(node))
