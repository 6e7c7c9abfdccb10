"""Diagrams: trees of labelled boxes, and how a large one is cut down."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

# When a diagram is cut:
_FEWEST_CHILDREN = 6  # A box may show this many children,
_WIDEST_SHARE = 10  # or one in so many of all the boxes allowed, if that is more.


@dataclass(eq=False, slots=True)
class Box:
    """One node of a diagram. Boxes compare by identity, so equal subtrees stay apart."""

    label: str
    kind: str = "element"  # Or "text", "attribute", "special", or "more" for what was cut.
    children: list["Box"] = field(default_factory=list)
    mark: str = ""  # "match", "removed", "added", "shared", "skipped" or "failed".
    note: str = ""  # A second line.
    data: dict[str, str] | None = None  # Attributes for its group in SVG, for a script to use.

    @property
    def style(self) -> str:
        """What decides its colours: its mark, or else its kind."""
        return self.mark or self.kind


def every_box(top: Box) -> Iterator[Box]:
    """A box and all below it, each before its children."""
    waiting = [top]
    while waiting:
        box = waiting.pop()
        yield box
        waiting += reversed(box.children)


def cut(top: Box, limit: int, wanted: tuple[str, ...]) -> Box:
    """A diagram of about `limit` boxes, with a count in place of what is hidden.

    It keeps the paths to boxes that have a `wanted` mark, and then what is just below those.
    If there are none, it keeps the top levels.
    """
    boxes = list(every_box(top))
    if len(boxes) <= limit:
        return top
    marked = [box for box in boxes if box.mark in wanted]
    limit_for_paths = limit * 2 // 3  # The rest is for what the marked boxes hold.
    shown = _paths_to(marked, boxes, limit_for_paths)
    # With something to point at, the rest of the tree would only be noise.
    starts = [box for box in marked if box in shown] or [top]
    _show_below(starts, shown, limit)
    return _pruned(top, shown, _sizes(boxes))


def _paths_to(targets: list[Box], boxes: list[Box], limit: int) -> set[Box]:
    """The boxes from the top, `boxes[0]`, to each target in turn, until there are `limit`."""
    parents = {child: box for box in boxes for child in box.children}
    found = {boxes[0]}
    for box in targets:
        if len(found) >= limit:
            break
        while box not in found:
            found.add(box)
            box = parents[box]
    return found


def _show_below(starts: list[Box], shown: set[Box], limit: int) -> None:
    """Add descendants to `shown`, level by level. Attributes are added whole or not at all."""
    most_children = max(_FEWEST_CHILDREN, limit // _WIDEST_SHARE)
    waiting = deque(starts)
    while waiting and len(shown) < limit:
        parent = waiting.popleft()
        for child in parent.children[:most_children]:
            whole = list(every_box(child)) if child.kind == "attribute" else [child]
            if len(shown) + len(whole) <= limit:
                shown.update(whole)
                waiting.append(child)


def _sizes(boxes: list[Box]) -> dict[Box, int]:
    """The number of boxes in each subtree. A parent must come before its children."""
    sizes: dict[Box, int] = {}
    for box in reversed(boxes):
        sizes[box] = 1 + sum(sizes[child] for child in box.children)
    return sizes


def _pruned(box: Box, shown: set[Box], sizes: dict[Box, int]) -> Box:
    """A copy in which each run of hidden children is one box that counts them."""
    children = []
    hidden = 0
    for index, child in enumerate(box.children):
        if child not in shown and not _is_lone_leaf(index, box, shown):
            hidden += sizes[child]
            continue
        if hidden:
            children.append(_more(hidden))
            hidden = 0
        children.append(_pruned(child, shown, sizes))
    if hidden:
        children.append(_more(hidden))
    return replace(box, children=children)


def _more(hidden: int) -> Box:
    return Box(f"… {hidden:,} more", "more")


def _is_lone_leaf(index: int, parent: Box, shown: set[Box]) -> bool:
    """Is this hidden child a leaf with no hidden neighbour? "1 more" would be no smaller."""
    if parent.children[index].children:
        return False
    around = parent.children[max(0, index - 1) : index + 2]
    hidden = [box for box in around if box not in shown]
    return len(hidden) == 1
