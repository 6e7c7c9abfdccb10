"""Wrappers: elements that one list of siblings has around nodes that the other list has bare."""

from collections import Counter

from shtml.tree.grammar import Element, Node, children, children_start

_MAX_WRAPPERS_TRIED = 20  # Each try reads all the siblings.
_SEPARATOR = "\0"


def add_wrappers(nodes: list[Node], model: list[Node]) -> list[int]:
    """Change `nodes` to have the wrappers that `model` has. Return their indices, rising.

    >>> nodes = ["a", ("br",), ("hr",)]
    >>> add_wrappers(nodes, [("b", "a", ("br",)), ("hr",)]), nodes
    ([0], [('b', 'a', ('br',)), ('hr',)])
    """
    surplus = Counter(map(_shape, model)) - Counter(map(_shape, nodes))
    if not surplus:
        return []
    shapes = set(map(_shape, nodes))
    present = set(map(id, nodes))
    candidates = [
        node
        for node in model
        if _shape(node) in surplus and children(node) and id(node) not in present
    ]
    indices = []
    start = 0
    for wrapper in candidates[:_MAX_WRAPPERS_TRIED]:
        wanted = [shape for shape in map(_shape, children(wrapper)) if shape]
        if not wanted or wanted[0] not in shapes:
            continue
        run = _find_run(wanted, nodes, start)
        if run is None:
            continue
        run = _with_blank_ends(run, nodes, start, children(wrapper))
        wrapped = (*emptied(wrapper), *nodes[run.start : run.stop])
        # Equal nodes must be one object, so the model's own is used if it has one.
        nodes[run.start : run.stop] = [next((node for node in model if node == wrapped), wrapped)]
        indices.append(run.start)
        start = run.start + 1
    return indices


def emptied(node: Node) -> Element:
    """Return an element without its children."""
    return tuple(node[: children_start(tuple(node))])


def _shape(node: Node) -> str:
    """Return an element's name after a <, or a text's words. A blank text gives ""."""
    return node.strip() if isinstance(node, str) else f"<{node[0]}"


def _find_run(wanted: list[str], nodes: list[Node], start: int) -> range | None:
    """Return the indices of the first run from `start` that has these shapes, blanks aside.

    The shapes are joined into strings, since `str.find` is quick however many there are.
    """
    indices = [index for index in range(start, len(nodes)) if _shape(nodes[index])]
    joined = _joined([_shape(nodes[index]) for index in indices])
    if joined.count(_SEPARATOR) != len(indices) + 1:  # A text has the separator in it.
        return None
    offset = joined.find(_joined(wanted))
    if offset < 0:
        return None
    first = joined.count(_SEPARATOR, 0, offset)
    last = first + len(wanted) - 1
    return range(indices[first], indices[last] + 1)


def _joined(shapes: list[str]) -> str:
    return _SEPARATOR.join(["", *shapes, ""])


def _with_blank_ends(run: range, nodes: list[Node], start: int, content: list[Node]) -> range:
    """Widen a run by the blank text at either end, if the wrapper's content has that too."""
    low = run.start
    high = run.stop
    if low > start and not _shape(nodes[low - 1]) and nodes[low - 1] == content[0]:
        low -= 1
    if high < len(nodes) and not _shape(nodes[high]) and nodes[high] == content[-1]:
        high += 1
    return range(low, high)
