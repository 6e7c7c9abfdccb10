"""Walks that read a tree."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from shtml.tree.grammar import (
    ATTRS,
    CHILDLESS,
    SPECIAL,
    TOP,
    Element,
    Node,
    Tree,
    as_forest,
)

S = TypeVar("S")


def walk(tree: Tree) -> Iterator[Node]:
    """Every node in document order, the one given first. Attributes are not nodes.

    >>> list(walk(("p", ("@", ("id", "x")), "a", ("b", "c"))))[1:]
    ['a', ('b', 'c'), 'c']
    """
    return descend(as_forest(tree))


def descend(nodes: Iterable[Node]) -> Iterator[Node]:
    """`walk`, for nodes that are checked already."""
    waiting = list(nodes)[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            yield node
        elif node[0] != ATTRS:
            yield node
            if node[0] not in CHILDLESS:
                waiting += node[:0:-1]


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
                seed = fold_each(seed, node[1:])
            elif node[0] not in SPECIAL:
                seed = up(seed, fold_each(down(seed, node), node[1:]), node)
        return seed

    return fold_each(seed, as_forest(tree))


def size(tree: Tree) -> int:
    """The number of elements and texts.

    >>> size(("p", "a", ("b", "c")))
    4
    """
    return fold(lambda n, _: n + 1, lambda _, n, __: n, lambda n, _: n + 1, 0, tree)


def depth(tree: Tree) -> int:
    """The number of elements and texts along the longest path down.

    >>> depth(("p", "a", ("b", "c")))
    3
    """
    return fold(
        lambda _, __: 0,
        lambda deepest, below, _: max(deepest, below + 1),
        lambda deepest, _: max(deepest, 1),
        0,
        tree,
    )


def tag_counts(tree: Tree) -> Counter[str]:
    """How many elements there are of each name.

    >>> tag_counts(("ul", ("li", "a"), ("li", "b")))
    Counter({'li': 2, 'ul': 1})
    """
    names = (node[0] for node in walk(tree) if not isinstance(node, str))
    return Counter(name for name in names if name not in SPECIAL)
