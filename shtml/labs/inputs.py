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
    pairs = (
        st.dictionaries(st.sampled_from(attributes), words, max_size=2)
        if attributes
        else st.just({})
    )
    leaves = words | st.tuples(st.just(COMMENT), words) if comments else words
    inner: st.SearchStrategy[Any] = st.nothing()
    for _level in range(4):
        below = st.lists(inner | leaves, max_size=3).map(merge_texts)
        inner = st.builds(element, st.sampled_from(names), pairs, below)
    return inner


def documents(roots: st.SearchStrategy[Any]) -> st.SearchStrategy[Any]:
    return st.tuples(st.just(TOP), roots)
