"""Comparing two forests, level by level, into changes and a merged diagram."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat

from shtml.compare.alignment import align
from shtml.compare.changes import Change
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import (
    CHILDLESS,
    Element,
    Node,
    attrs,
    children,
    children_start,
    element,
    is_element,
    with_children,
)

_MAX_WRAPPERS_TRIED = 20


@dataclass(slots=True)
class Merged:
    """A node of either tree or both. It has `children` only if something differs within."""

    old: Node | None
    new: Node | None
    children: list["Merged"] | None = None


def shared(node: Node, seen: dict[object, Node]) -> Node:
    """The node in one spelling, and as the very object that any equal one in `seen` is."""
    if isinstance(node, str) or node[0] in CHILDLESS:
        return seen.setdefault(node, node)
    head = element(node[0], attrs(node), ())  # ('checked',) is ('checked', '').
    below = [*map(shared, children(node), repeat(seen))]
    return seen.setdefault((head, *map(id, below)), (*head, *below))


def compare(at: Cursor, others: Sequence[Node], changes: list[Change]) -> list[Merged]:
    """Add to `changes` those that turn the children at a cursor into these. All are `shared`."""
    old, new = children(at), list(others)
    added = _wrap_like(old, new)
    removed = _wrap_like(new, old)  # Seen from the other side, to unwrap is to wrap.
    if added:
        at = Cursor(
            old if type(at.node) is list else with_children(at.node, old), at.parent, at.index
        )
    slots = [*at.children(), Cursor(None, at, len(at.node))]
    changes += [Change("wrap", slots[i], len(children(old[i])), _bare(old[i])) for i in added]
    merged, i, j = [], 0, 0
    for next_i, next_j in [*align(old, new), (len(old), len(new))]:
        for slot in slots[i:next_i]:
            changes.append(Change("delete", slot, slot.node))
            merged.append(Merged(slot.node, None))
        for index in range(j, next_j):
            for node in children(new[index]) if index in removed else [new[index]]:
                changes.append(Change("insert", slots[next_i], None, node))
                merged.append(Merged(None, node))
        if next_i < len(old):
            slot, both = slots[next_i], Merged(old[next_i], other := new[next_j])
            changes += _own_changes(slot, other)
            if slot.node is not other and is_element(other):
                both.children = compare(slot, children(other), changes)
            if next_j in removed:
                changes.append(Change("unwrap", slot, _bare(other)))
            if next_i in added or next_j in removed:
                both.children = both.children or [Merged(n, n) for n in children(slot)]
                both.old, both.new = (None, other) if next_i in added else (both.old, None)
            merged.append(both)
        i, j = next_i + 1, next_j + 1
    return merged


def _own_changes(at: Cursor, new: Node) -> Iterator[Change]:
    """How a node differs from its counterpart, but for its children."""
    old = at.node
    if old is new:
        return
    if not is_element(old):
        yield Change("replace", at, old, new)
        return
    if old[0] != new[0]:
        yield Change("rename", at, old[0], new[0])
    before, after = attrs(old), attrs(new)
    for key in before | after:
        if before.get(key) != after.get(key):
            sides = [(key, side[key]) if key in side else None for side in (before, after)]
            yield Change("attribute", at, *sides)
    if [key for key in before | after if key in after] != list(after):
        yield Change("reorder", at, list(before), list(after))


def _bare(node: Node) -> Element:
    return tuple(node[: children_start(tuple(node))])


def _shape(node: Node) -> str:
    """An element's name, or a text's words; nothing for blank text."""
    return node.strip() if isinstance(node, str) else f"<{node[0]}"


def _wrap_like(ours: list[Node], theirs: list[Node]) -> list[int]:
    """Where they have an element around what we have bare, put it around ours too.

    Returns the indices of the wrappers that `ours` now has, rising.
    """
    surplus = Counter(map(_shape, theirs)) - Counter(map(_shape, ours))
    if not surplus:
        return []
    our_shapes = {_shape(node) for node in ours}
    have, start, found = set(map(id, ours)), 0, []
    candidates = [n for n in theirs if _shape(n) in surplus and children(n) and id(n) not in have]
    for wrapper in candidates[:_MAX_WRAPPERS_TRIED]:
        wanted = [shape for shape in map(_shape, children(wrapper)) if shape]
        if not wanted or wanted[0] not in our_shapes:
            continue
        solid = [i for i in range(start, len(ours)) if _shape(ours[i])]
        shapes = "".join(f"\0{_shape(ours[i])}" for i in solid) + "\0"
        offset = shapes.find("".join(f"\0{shape}" for shape in wanted) + "\0")
        if offset < 0 or shapes.count("\0") != len(solid) + 1:
            continue
        first = shapes.count("\0", 0, offset)
        low, high = solid[first], solid[first + len(wanted) - 1] + 1
        # The blank text at either end goes in too, if it is in theirs.
        low -= low > start and ours[low - 1] == children(wrapper)[0] and not _shape(ours[low - 1])
        high += ours[high : high + 1] == [children(wrapper)[-1]] and not _shape(ours[high])
        wrapped = (*_bare(wrapper), *ours[low:high])
        ours[low:high] = [next((node for node in theirs if node == wrapped), wrapped)]
        found.append(low)
        start = low + 1
    return found
