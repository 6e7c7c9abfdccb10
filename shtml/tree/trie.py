"""The paths to several cursors of one tree, merged into a trie so that shared steps occur once."""

from collections.abc import Iterable
from typing import Any, TypeAlias

from shtml.tree.cursor import Cursor

Trie: TypeAlias = dict[int, Any]  # From an index to the trie below it, and from HERE to a cursor.

HERE = -1


def trie(found: Iterable[Cursor]) -> Trie:
    """The trie of these cursors' paths. Its top stands for the top of the tree.

    >>> trie([Cursor(("p", "a", "b")).follow(2)])
    {2: {-1: <cursor at /p/text()[2]: 'b'>}}
    """
    top: Trie = {}
    known: dict[int, Trie] = {}  # By the id of a cursor.
    cursors = list(found)  # This keeps them all alive, so that no id is used twice.
    for cursor in cursors:
        _branch(cursor, top, known)[HERE] = cursor
    return top


def _branch(cursor: Cursor, top: Trie, known: dict[int, Trie]) -> Trie:
    """The part of the trie that stands for a cursor's position. It is added if it is missing."""
    if cursor.parent is None:
        return top
    if id(cursor) not in known:
        above = _branch(cursor.parent, top, known)
        known[id(cursor)] = above.setdefault(cursor.index, {})
    return known[id(cursor)]


def in_order(found: Iterable[Cursor], *, skip_nested: bool = False) -> list[Cursor]:
    """The cursors in document order, each position once.

    With `skip_nested`, a cursor that is inside another is left out.
    """
    ordered = []
    waiting = [trie(found)]
    while waiting:
        branch = waiting.pop()
        if HERE in branch:
            ordered.append(branch.pop(HERE))
            if skip_nested:
                continue
        waiting += [branch[index] for index in sorted(branch, reverse=True)]
    return ordered
