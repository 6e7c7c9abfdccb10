"""The ways to several cursors of one tree, merged, so that being deep costs nothing more."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from shtml.tree.cursor import Cursor

Trie: TypeAlias = dict[int, Any]  # From an index to the trie below it, and from HERE to a cursor.

HERE = -1


def trie(found: Iterable[Cursor]) -> Trie:
    """The trie whose top stands for the top of the tree.

    >>> trie([Cursor(("p", "a", "b")).follow(2)])
    {2: {-1: <cursor at /p/text()[2]: 'b'>}}
    """
    top: Trie = {}
    known: dict[int, Trie] = {}  # By the identity of a cursor.
    for at in list(found):
        _branch(at, top, known)[HERE] = at
    return top


def _branch(at: Cursor, top: Trie, known: dict[int, Trie]) -> Trie:
    if at.parent is None:
        return top
    if id(at) not in known:
        known[id(at)] = _branch(at.parent, top, known).setdefault(at.index, {})
    return known[id(at)]


def in_order(found: Iterable[Cursor], *, skip_nested: bool = False) -> list[Cursor]:
    """The cursors in document order, each position once; if asked, none that is inside another."""
    ordered, waiting = [], [trie(found)]
    while waiting:
        branch = waiting.pop()
        if HERE in branch:
            ordered.append(branch.pop(HERE))
            if skip_nested:
                continue
        waiting += [branch[index] for index in sorted(branch, reverse=True)]
    return ordered
