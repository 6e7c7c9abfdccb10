"""Changing what a query finds."""

from collections.abc import Callable
from typing import Any

from shtml.errors import QueryError, TreeError, brief
from shtml.markup.names import Prefixes
from shtml.queries.css import Css
from shtml.queries.query import HERE, OMITTED, Query, Trie, trie
from shtml.queries.sxpath import SXPath
from shtml.tree.grammar import (
    ATTRS,
    Element,
    Forest,
    Tree,
    as_forest,
    attrs,
    checked,
    children,
    describe,
    element,
    inside,
    is_element,
)
from shtml.tree.quoted import as_name, plain, unquoted
from shtml.tree.rewrite import Change, outcome, rebuilt, replacement


def as_query(query: object, namespaces: Prefixes = None) -> Query:
    """A bare string is CSS, and a bare list is an SXML path."""
    if isinstance(query, Query):
        return query
    if isinstance(query, str):
        return Css(query, namespaces)
    if isinstance(query, tuple | list):
        return SXPath(query, namespaces)
    raise QueryError(f"expected a selector or a query, got {brief(query)}")


def edit(query: object, change: Change, tree: Tree, *, namespaces: Prefixes = None) -> Any:
    """The tree with `change` applied to each match, the innermost first.

    `change(node)` returns a node to replace it, a forest to splice in, or None to delete it.

    >>> edit("b", children, ("p", ("b", ("i", "x")), ("br",)))
    ('p', ('i', 'x'), ('br',))
    """
    if not callable(change):
        raise TreeError(f"edit: expected a function after the query, got {brief(change)}")
    tree = checked(tree)
    matches = trie(as_query(query, namespaces).places(tree))

    def edit_each(items: Any, marks: Trie, start: int) -> Forest:
        results: Forest = []
        for index in range(start, len(items)):
            item, below = items[index], marks.get(index)
            if below is None:
                results.append(item)
            elif item[:1] == (ATTRS,):
                results += _edit_attributes(item, below, change)
            else:
                if len(below) > (HERE in below):
                    item = rebuilt(item, edit_each(item, below, 1))
                results += replacement(change(item)) if HERE in below else [item]
        return results

    return outcome(tree, edit_each(tree if isinstance(tree, list) else [tree], matches, 0))


def _edit_attributes(listed: Element, marks: Trie, change: Change) -> Forest:
    """A query may match the whole list, a (name, value) pair, or only the value."""
    pairs: list[Any] = []
    for index, pair in enumerate(listed[1:], 1):
        below = marks.get(index, {})
        if 1 in below:
            value = change((*pair, "")[1])
            pair = None if value is None else (pair[0], value)
        pairs += replacement(change(pair) if pair and HERE in below else pair)
    result: Any = rebuilt(listed, pairs)
    result = change(result) if HERE in marks else result
    if result is not None and checked(result)[:1] != (ATTRS,):
        raise TreeError(f"edit: an attribute list cannot be replaced by {brief(result)}")
    return [result] if result and len(result) > 1 else []


def set_attr(name: str, value: str, node: Element = OMITTED) -> Any:
    """The element with this attribute. Without a node, a change for `edit`.

    >>> edit("a", set_attr("rel", "nofollow"), ("a", "link"))
    ('a', ('@', ('rel', 'nofollow')), 'link')
    """
    added = attrs(("a", (ATTRS, (as_name(name), value))))
    return _change(lambda e: element(e[0], attrs(e) | added, inside(e)), node)


def drop_attr(name: str, node: Element = OMITTED) -> Any:
    """The element without this attribute. Without a node, a change for `edit`.

    >>> drop_attr("style", ("p", ("@", ("style", "color: red")), "Hi"))
    ('p', 'Hi')
    """
    name = as_name(name)

    def dropped(node: Element) -> Element:
        kept = attrs(node)
        return node if kept.pop(name, None) is None else element(node[0], kept, inside(node))

    return _change(dropped, node)


def append(addition: Tree, node: Element = OMITTED) -> Any:
    """The element with a node or forest after its children. Without one, a change for `edit`.

    >>> append(("li", "two"), ("ul", ("li", "one")))
    ('ul', ('li', 'one'), ('li', 'two'))
    """
    nodes = children(as_forest(addition))
    return _change(lambda e: (*e, *nodes), node)


def wrap(wrapper: str | Element, node: Tree = OMITTED) -> Any:
    """The node inside an element, given whole or by name. Without a node, a change for `edit`.

    >>> wrap("figure", ("img",))
    ('figure', ('img',))
    """
    outer = plain((wrapper,) if isinstance(wrapper, str) else wrapper)
    if node is OMITTED:
        return lambda node: (*outer, *replacement(node))
    return checked(append(node, outer))


def _change(function: Callable[[Element], Element], node: Any) -> Any:
    def on_element(node: Any) -> Element:
        if not is_element(node):
            raise TreeError(f"expected an element as the last argument, got {describe(node)}")
        return function(unquoted(node))

    return on_element if node is OMITTED else on_element(checked(node))
