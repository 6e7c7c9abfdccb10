"""Hypothesis strategies for small trees, which shrink towards the simplest."""

from collections.abc import Sequence
from typing import Any

from hypothesis import strategies as st

from shtml.tree.grammar import COMMENT, TOP, Node, element, merge_texts


def nodes(
    names: Sequence[str] = ("p", "b", "i"),
    texts: Sequence[str] = ("x", "hi"),
    attributes: Sequence[str] = (),
    comments: bool = False,
) -> st.SearchStrategy[Node]:
    """Texts and elements. The values of `attributes` are drawn from `texts` too."""
    return elements(names, texts, attributes, comments) | st.sampled_from(texts)


def elements(
    names: Sequence[str] = ("p", "b", "i"),
    texts: Sequence[str] = ("x", "hi"),
    attributes: Sequence[str] = (),
    comments: bool = False,
) -> st.SearchStrategy[Any]:
    """Elements of up to four levels."""
    words = st.sampled_from(texts)
    pairs: st.SearchStrategy[dict[str, str]] = st.just({})
    if attributes:
        pairs = st.dictionaries(st.sampled_from(attributes), words, max_size=2)
    leaves: st.SearchStrategy[Node] = words
    if comments:
        leaves = words | st.tuples(st.just(COMMENT), words)
    inner: st.SearchStrategy[Any] = st.nothing()
    for _level in range(4):
        below = st.lists(inner | leaves, max_size=3).map(merge_texts)
        inner = st.builds(element, st.sampled_from(names), pairs, below)
    return inner


def documents(roots: st.SearchStrategy[Any]) -> st.SearchStrategy[Any]:
    """Whole documents, each with one of the `roots` as its element."""
    return st.tuples(st.just(TOP), roots)
