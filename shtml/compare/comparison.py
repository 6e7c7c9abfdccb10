"""Comparing two forests, level by level, into changes and a merged diagram."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from shtml.compare.align import align
from shtml.compare.changes import Place
from shtml.tree.grammar import CHILDLESS, Element, Node, attributes, element, first_child, inside
from shtml.tree.rewrite import Change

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
    head = element(node[0], attributes(node), ())  # ('checked',) is ('checked', '').
    below = [shared(child, seen) for child in inside(node)]
    return seen.setdefault((head, *map(id, below)), (*head, *below))


def compare(
    old: Sequence[Node], new: Sequence[Node], parent: Place, changes: list[Change]
) -> list[Merged]:
    """Add to `changes` those that turn one run of `shared` siblings into the other."""
    old, new = list(old), list(new)
    added = _wrap_like(old, new)
    changes += [Place(parent, i).change("wrap", len(inside(old[i])), _bare(old[i])) for i in added]
    removed = _wrap_like(new, old)  # Seen from the other side, to unwrap is to wrap.
    names = _names(old)
    merged, i, j = [], 0, 0
    for next_i, next_j in [*align(old, new), (len(old), len(new))]:
        for node in old[i:next_i]:
            changes.append(Place(parent, j).change("delete", node))
            merged.append(Merged(node, None))
        for index in range(j, next_j):
            changes.append(Place(parent, index).change("insert", None, new[index]))
            merged.append(Merged(None, new[index]))
        if next_i < len(old):
            at = Place(parent, next_j, names[next_i])
            both = _compare_nodes(old[next_i], new[next_j], at, changes)
            if next_i in added or next_j in removed:
                both.children = both.children or [Merged(n, n) for n in inside(old[next_i])]
                both.old, both.new = (None, both.new) if next_i in added else (both.old, None)
            merged.append(both)
        i, j = next_i + 1, next_j + 1
    changes += [Place(parent, j).change("unwrap", _bare(new[j])) for j in reversed(removed)]
    return merged


def _compare_nodes(old: Node, new: Node, at: Place, changes: list[Change]) -> Merged:
    if old is new:
        return Merged(old, new)
    if isinstance(old, str) or isinstance(new, str) or old[0] in CHILDLESS:
        changes.append(at.change("replace", old, new))
        return Merged(old, new)
    if old[0] != new[0]:
        changes.append(at.change("rename", old[0], new[0]))
    before, after = attributes(old), attributes(new)
    for key in before | after:
        if before.get(key) != after.get(key):
            sides = [(key, side[key]) if key in side else None for side in (before, after)]
            changes.append(at.change("attribute", *sides))
    if [key for key in before | after if key in after] != list(after):
        changes.append(at.change("reorder", list(before), list(after)))
    return Merged(old, new, compare(inside(old), inside(new), at, changes))


def _names(nodes: Sequence[Node]) -> list[str]:
    """What each of some siblings is called in a path, such as p[2]."""
    names = [
        n[0].rpartition(":")[2] if type(n) is tuple and n[0] not in CHILDLESS else "" for n in nodes
    ]
    totals, so_far = Counter(names), Counter[str]()
    for index, name in enumerate(names):
        if name and totals[name] > 1:
            so_far[name] += 1
            names[index] = f"{name}[{so_far[name]}]"
    return names


def _bare(node: Node) -> Element:
    return tuple(node[: first_child(tuple(node))])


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
    candidates = [n for n in theirs if _shape(n) in surplus and inside(n) and id(n) not in have]
    for wrapper in candidates[:_MAX_WRAPPERS_TRIED]:
        wanted = [shape for shape in map(_shape, inside(wrapper)) if shape]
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
        low -= low > start and ours[low - 1] == inside(wrapper)[0] and not _shape(ours[low - 1])
        high += ours[high : high + 1] == [inside(wrapper)[-1]] and not _shape(ours[high])
        wrapped = (*_bare(wrapper), *ours[low:high])
        ours[low:high] = [next((node for node in theirs if node == wrapped), wrapped)]
        found.append(low)
        start = low + 1
    return found
