"""Diagrams: trees of labelled boxes, and how a large one is cut down."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace


@dataclass(eq=False, slots=True)
class Box:
    label: str
    kind: str = "element"  # Or "text", "attribute", "special", or "more" for what was cut.
    children: list["Box"] = field(default_factory=list)
    mark: str = ""  # "match", "removed", "added", "shared", "skipped" or "failed".
    note: str = ""  # A second line.
    data: dict[str, str] | None = None  # Attributes for its group in SVG, for a script to use.


def every_box(top: Box) -> Iterator[Box]:
    waiting = [top]
    while waiting:
        yield (box := waiting.pop())
        waiting += reversed(box.children)


def cut(top: Box, limit: int, wanted: tuple[str, ...]) -> Box:
    """About `limit` boxes: first the ways to those with a wanted mark, then the top levels."""
    boxes = list(every_box(top))
    if len(boxes) <= limit:
        return top
    parents = {child: box for box in boxes for child in box.children}
    sizes: dict[Box, int] = {}
    for box in reversed(boxes):
        sizes[box] = 1 + sum(sizes[child] for child in box.children)

    shown, marked = {top}, [box for box in boxes if box.mark in wanted]
    for box in marked:
        if len(shown) >= limit * 2 // 3:
            break
        while box not in shown:
            shown.add(box)
            box = parents[box]
    # With something to point at, the rest of the tree would only be noise.
    waiting = deque([box for box in marked if box in shown] or [top])
    while waiting and len(shown) < limit:
        for child in waiting.popleft().children[: max(6, limit // 10)]:
            whole = list(every_box(child)) if child.kind == "attribute" else [child]
            if len(shown) + len(whole) <= limit:
                shown.update(whole)
                waiting.append(child)
    return _pruned(top, shown, sizes)


def _pruned(box: Box, shown: set[Box], sizes: dict[Box, int]) -> Box:
    children, hidden = [], 0
    for index, child in enumerate([*box.children, None]):
        if child and child not in shown and not _is_lone_leaf(index, box, shown):
            hidden += sizes[child]
            continue
        if hidden:
            children.append(Box(f"… {hidden:,} more", "more"))
            hidden = 0
        if child:
            children.append(_pruned(child, shown, sizes))
    return replace(box, children=children)


def _is_lone_leaf(index: int, parent: Box, shown: set[Box]) -> bool:
    """To say "1 more" would take as much room as to show it."""
    around = parent.children[max(0, index - 1) : index + 2]
    return not parent.children[index].children and sum(box not in shown for box in around) == 1
