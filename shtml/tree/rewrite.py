"""Walks that give a changed tree. Each shares with its input whatever it left alone."""

import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, TypeAlias

from shtml.errors import TreeError, brief
from shtml.tree.grammar import (
    ATTRS,
    CHILDLESS,
    SPECIAL,
    TOP,
    Element,
    Forest,
    Node,
    Tree,
    checked,
    children,
    is_document,
    is_forest,
    joined,
)
from shtml.tree.quoted import as_name, unquoted
from shtml.tree.vouching import vouched

Change: TypeAlias = Callable[[Any], Tree | None]
Rules: TypeAlias = Mapping[str, "Change | tuple[str | Rules, Change]"]

TEXT, DEFAULT, PREORDER = "*text*", "*default*", "*preorder*"


def rename(old: str, new: str, tree: Tree) -> Any:
    """The tree with every `old` element called `new`.

    >>> rename("i", "b", ("p", ("i", "i")))
    ('p', ('b', 'i'))
    """
    old, new = as_name(old), as_name(new)
    if new in SPECIAL:
        raise TreeError(f"rename: {new} cannot name an element")

    def renamed(node: Element) -> Element:
        changed = [new, *node[1:]] if node[0] == old and old != TOP else None
        index = 0
        for child in node:
            if type(child) is tuple and child[0] not in CHILDLESS:
                result = renamed(child)
                if result is not child:
                    changed = changed or list(node)
                    changed[index] = result
            index += 1  # noqa: SIM113 (enumerate costs a third of the walk)
        return tuple(changed) if changed else node

    tree = checked(tree)
    if isinstance(tree, list):
        return list(renamed((TOP, *tree))[1:])
    result = renamed((TOP, tree))[1]
    return vouched(result) if is_document(result) else result


def rewrite(rules: Rules, tree: Tree) -> Any:
    """Apply a rule to each node that has one, children first: SXML's pre-post-order.

    A rule takes a node and returns a node to replace it, a forest to splice in, or None to
    delete it. Its key is a name, "*text*", or "*default*" for the other elements. In place of
    a function, `("*preorder*", f)` gives f the node with its children unvisited, and
    `(rules, f)` adds rules that hold inside that element.

    >>> rewrite({"i": lambda node: ("b", *node[1:]), "script": lambda node: None},
    ...         ("p", ("i", "hi"), ("script", "go()")))
    ('p', ('b', 'hi'))
    """
    tree = checked(tree)

    def rewrite_each(table: dict[str, _Rule], nodes: Iterable[Node]) -> Forest:
        results: Forest = []
        for node in nodes:
            rule = _rule_for(node, table)
            if not isinstance(node, str) and node[0] not in CHILDLESS and rule.descends:
                below = table | rule.inner if rule.inner else table
                node = rebuilt(node, rewrite_each(below, node[1:]))
            results += replacement(rule.change(node)) if rule.change else [node]
        return results

    return outcome(tree, rewrite_each(_table(rules), tree if isinstance(tree, list) else [tree]))


def rebuilt(node: Element, rest: Sequence[Node]) -> Element:
    """The node with `rest` after its name; the very same tuple if that is what it had."""
    if len(rest) == len(node) - 1 and all(map(operator.is_, rest, node[1:])):
        return node
    return (node[0], *rest)


def replacement(result: Any) -> Forest:
    """The nodes that take a node's place, given what a user's function returned for it."""
    result = unquoted(result)
    # Only the top is checked: checking it all at each level would be quadratic in depth.
    return [] if result is None else children(result if is_forest(result) else [result])


def outcome(given: Node | Forest, results: Forest) -> Node | Forest | None:
    """A forest for a forest. For a node: a node, None if it was deleted, or its splice."""
    if isinstance(given, list) or len(results) > 1:
        return checked(results)
    return settled(results[0]) if results else None


def settled(tree: Tree) -> Node | Forest:
    """An edited tree, checked. In a document, texts that have become neighbours are merged.

    Anywhere else they stay apart, for ('+', '1', '2') has two operands.
    """

    def merged(node: Node) -> Node:
        if isinstance(node, str) or node[0] in CHILDLESS:
            return node
        rest = list(map(merged, node[1:]))
        is_split = any(type(a) is type(b) is str for a, b in pairwise(rest))
        return rebuilt(node, joined(rest) if is_split else rest)

    tree = checked(tree)
    return merged(tree) if is_document(tree) else tree


class _Rule(NamedTuple):
    change: Change | None
    descends: bool = True
    inner: "dict[str, _Rule] | None" = None


_KEEP = _Rule(None)


def _table(rules: Rules) -> dict[str, _Rule]:
    if not isinstance(rules, Mapping):
        raise TreeError(f"rewrite: expected a dict of rules first, got {brief(rules)}")
    return {as_name(name): _rule(name, rule) for name, rule in rules.items()}


def _rule(name: str, rule: object) -> _Rule:
    match rule:
        case _ if callable(rule):
            return _Rule(rule)
        case (str() as mode, change) if as_name(mode) == PREORDER and callable(change):
            return _Rule(change, descends=False)
        case (Mapping() as inner, change) if callable(change):
            return _Rule(change, inner=_table(inner))
    raise TreeError(
        f"rewrite: the rule for {name} is {brief(rule)}; "
        f'expected a function, ("{PREORDER}", function) or (rules, function)'
    )


def _rule_for(node: Node, table: dict[str, _Rule]) -> _Rule:
    if isinstance(node, str):
        return table.get(TEXT, _KEEP)
    if node[0] in SPECIAL:
        return _KEEP if node[0] == ATTRS else table.get(node[0], _KEEP)
    return table.get(node[0]) or table.get(DEFAULT, _KEEP)
