"""The comparison of two forests, level by level. It gives changes, and one merged tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import repeat

from shtml.compare.alignment import align
from shtml.compare.changes import Change
from shtml.compare.wrappers import add_wrappers, emptied
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import CHILDLESS, Node, attrs, children, element, is_element, with_children


@dataclass(slots=True)
class Merged:
    """A node of either tree or both. It has `children` only if something differs within."""

    old: Node | None
    new: Node | None
    children: list["Merged"] | None = None


def shared(node: Node, seen: dict[object, Node]) -> Node:
    """Return the node interned: all equal nodes that share one `seen` become one object.

    `is` can then compare two nodes without reading them.
    """
    if isinstance(node, str) or node[0] in CHILDLESS:
        return seen.setdefault(node, node)
    head = element(node[0], attrs(node), ())  # ('checked',) is ('checked', '').
    below = [*map(shared, children(node), repeat(seen))]
    return seen.setdefault((head, *map(id, below)), (*head, *below))


def compare(at: Cursor, others: Sequence[Node], changes: list[Change]) -> list[Merged]:
    """Add to `changes` those that turn the children at a cursor into `others`.

    Return the two lists of nodes, merged. All nodes must have been through `shared`.
    """
    # Each side is first given the other's wrappers, so that what is in them lines up.
    old = children(at)
    new = list(others)
    wrapped = add_wrappers(old, new)
    unwrapped = add_wrappers(new, old)
    if wrapped:
        holder = old if type(at.node) is list else with_children(at.node, old)
        at = Cursor(holder, at.parent, at.index)
    slots = [*at.children(), Cursor(None, at, len(at.node))]  # The last is for appending.
    for i in wrapped:
        changes.append(Change("wrap", slots[i], len(children(old[i])), emptied(old[i])))

    merged = []
    first_i = first_j = 0  # The first old and new nodes after the previous pair.
    for i, j in [*align(old, new), (len(old), len(new))]:
        for slot in slots[first_i:i]:
            changes.append(Change("delete", slot, slot.node))
            merged.append(Merged(slot.node, None))
        for node in _inserted(new, range(first_j, j), unwrapped):
            changes.append(Change("insert", slots[i], None, node))
            merged.append(Merged(None, node))
        if i == len(old):
            break
        pair = Merged(old[i], new[j])
        changes += _own_changes(slots[i], new[j])
        if old[i] is not new[j] and is_element(new[j]):
            pair.children = compare(slots[i], children(new[j]), changes)
        if j in unwrapped:
            changes.append(Change("unwrap", slots[i], emptied(new[j])))
        if i in wrapped or j in unwrapped:
            pair = _one_sided(pair, is_new=i in wrapped)
        merged.append(pair)
        first_i = i + 1
        first_j = j + 1
    return merged


def _inserted(new: list[Node], indices: range, unwrapped: list[int]) -> Iterator[Node]:
    """Yield the new nodes at these indices, without the wrappers that were lent to them."""
    for index in indices:
        if index in unwrapped:
            yield from children(new[index])
        else:
            yield new[index]


def _one_sided(wrapper: Merged, is_new: bool) -> Merged:
    """Return a wrapper as a node of one tree only, around children that are in both."""
    content = wrapper.children or [Merged(node, node) for node in children(wrapper.old or [])]
    if is_new:
        return Merged(None, wrapper.new, content)
    return Merged(wrapper.old, None, content)


def _own_changes(at: Cursor, new: Node) -> Iterator[Change]:
    """Yield the changes from the node at a cursor to `new`, apart from those to its children."""
    old = at.node
    if old is new:
        return
    if not is_element(old):
        yield Change("replace", at, old, new)
        return
    if old[0] != new[0]:
        yield Change("rename", at, old[0], new[0])
    before = attrs(old)
    after = attrs(new)
    for name in before | after:
        if before.get(name) != after.get(name):
            yield Change("attribute", at, _attribute(name, before), _attribute(name, after))
    order_so_far = [name for name in before | after if name in after]  # New ones go at the end.
    if order_so_far != list(after):
        yield Change("reorder", at, list(before), list(after))


def _attribute(name: str, attributes: dict[str, str]) -> tuple[str, str] | None:
    return (name, attributes[name]) if name in attributes else None
