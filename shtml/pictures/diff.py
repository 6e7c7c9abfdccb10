"""`diff`: the changes between two trees, in words and as one merged picture."""

import re
from functools import cached_property
from typing import Any

from shtml.compare.changes import Change, apply, from_difference
from shtml.compare.comparison import Merged, compare, shared
from shtml.markup.elements import SPACE
from shtml.pictures.boxes import Box, cut, every_box
from shtml.pictures.display import Illustrated, Listing, Picture
from shtml.pictures.draw import is_blank, node_box, quoted, tree_box
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import (
    ATTRS,
    TOP,
    Forest,
    Node,
    Tree,
    attrs,
    children,
    children_start,
    is_document,
    is_forest,
)
from shtml.tree.rewrite import rewrite
from shtml.tree.validation import refuse_source, validate
from shtml.tree.walk import top_nodes
from shtml.writers.terminal import clipped

_CHANGES_SHOWN = 20
_BOXES_SHOWN = 40
_SIDE_WIDTH = 40  # For the name of each tree, in the caption.
_PATH_KEPT = 24  # So much of the end of a path is always shown.
_LINE_KEPT = 120  # A line may wrap on a narrow screen, rather than lose its change.
_LEAD = 8  # What a box shows of a text before the place where it changed.


def diff(a: Tree, b: Tree, *, ignore_whitespace: bool = False) -> "Diff":
    """The changes that turn `a` into `b`. The result is false if there are none.

    >>> for change in diff(("p", ("i", "hi")), ("p", ("b", "hi"), "!")):
    ...     print(change)
    p/i: <i> became <b>
    p: added "!"
    """
    refuse_source(a)
    refuse_source(b)
    return Diff(validate(a), validate(b), ignore_whitespace)


class Diff(Illustrated, Listing[Change]):
    """A sequence of changes, which draws as both trees merged into one."""

    def __init__(self, a: Node | Forest, b: Node | Forest, ignore_whitespace: bool) -> None:
        self.items: list[Change] = []
        self.sides: tuple[str, ...] = ("the first", "the second")
        self._ignore_whitespace = ignore_whitespace
        self._is_document = is_document(b)
        self._is_forest = is_forest(b)
        seen: dict[object, Node] = {}
        old = self._nodes(a, seen)
        new = self._nodes(b, seen)
        self._merged = compare(Cursor(old), new, self.items)

    def apply(self, tree: Tree) -> Any:
        """The tree with these changes made: from `a` it gives `b`, but for a document's notes."""
        tree = validate(tree)
        nodes = apply(self.items, self._nodes(tree, {}))
        if self._is_document:
            notes = tree[1 : children_start(tree)] if is_document(tree) else ()
            return validate((TOP, *notes, *nodes))
        return validate(nodes if self._is_forest else nodes[0])

    def words(self, width: int) -> str:
        lines = [_clipped_line(change, width) for change in self.items[:_CHANGES_SHOWN]]
        if len(self) > _CHANGES_SHOWN:
            lines.append(f"… {len(self) - _CHANGES_SHOWN:,} more changes")
        return "\n".join(lines) or "No differences."

    @cached_property
    def picture(self) -> Picture | None:
        return self._plain_picture() if self else None

    def _plain_picture(self) -> Picture:
        boxes = [box for merged in self._merged for box in _boxes(merged)]
        top = boxes[0] if len(boxes) == 1 else Box(TOP, "special", boxes, "shared")
        first, second = map(_clipped_side, self.sides)
        caption = f"− only in {first}   + only in {second}"
        return Picture(cut(top, _BOXES_SHOWN, ("removed", "added")), caption)

    def _nodes(self, tree: Node | Forest, seen: dict[object, Node]) -> Forest:
        """The nodes to compare. Through `seen`, equal subtrees become one object."""
        nodes: Any = children(tree) if is_document(tree) or is_forest(tree) else [tree]
        nodes = top_nodes(nodes)
        if self._ignore_whitespace:
            nodes = rewrite({"*text*": _squeezed}, nodes)
        return [shared(node, seen) for node in nodes]


def _squeezed(text: str) -> str | Forest:
    return re.sub(f"[{SPACE}]+", " ", text).strip(" ") or []


def _clipped_side(name: str) -> str:
    """The name of a tree's file or URL. The end of a long one says more than its start."""
    if len(name) >= _SIDE_WIDTH:
        name = "…" + name[-(_SIDE_WIDTH - 2) :]
    return clipped(name, _SIDE_WIDTH)


def _clipped_line(change: Change, width: int) -> str:
    """A change in words. If it is too wide, the start of its path goes first."""
    line = str(change)
    if len(line) > width:
        excess = len(line) - width + len("…")
        dropped = min(excess, len(change.where) - _PATH_KEPT)
        if dropped > 0:
            line = "…" + line[dropped:]
    return clipped(line, max(width, _LINE_KEPT))


def _boxes(merged: Merged) -> list[Box]:
    """The boxes for one place in the merged tree."""
    if merged.children is None:
        return _whole_nodes(merged.old, merged.new)
    box = _element_box(merged.old, merged.new)
    for child in merged.children:
        box.children += _boxes(child)
    old = merged.old
    new = merged.new
    if old and new and old[0] != new[0]:  # Renamed: the old name stands over the new.
        box.mark = "added"
        return [Box(node_box(old).label, "element", [box], "removed")]
    return [box]


def _whole_nodes(old: Node | None, new: Node | None) -> list[Box]:
    """The boxes for a node that is kept, removed, added or replaced as a whole."""
    if old is not None and old == new:
        return [] if is_blank(old) else [_marked_tree(old, "shared")]
    if isinstance(old, str) and isinstance(new, str):
        old, new = from_difference(old, new, _LEAD)
    boxes = []
    if old is not None:
        boxes.append(_marked_tree(old, "removed"))
    if new is not None:
        boxes.append(_marked_tree(new, "added"))
    return boxes


def _marked_tree(node: Node, mark: str) -> Box:
    top = tree_box([Cursor(node)], blank=False)
    for box in every_box(top):
        box.mark = mark
    return top


def _element_box(old: Any, new: Any) -> Box:
    """The box of an element and its attributes. One side is None if only the other has it."""
    if old and new:
        mark = "shared"
    elif old:
        mark = "removed"
    else:
        mark = "added"
    box = node_box(new or old)
    box.mark = mark
    before = attrs(old or new)
    after = attrs(new or old)
    listed = [_attribute_box(key, before.get(key), after.get(key), mark) for key in before | after]
    if listed:
        box.children.append(Box(ATTRS, "attribute", listed, mark))
    return box


def _attribute_box(name: str, old: str | None, new: str | None, mark_if_same: str) -> Box:
    """The box of an attribute, over its old value, its new value or both."""
    if old and new and old != new:
        old, new = from_difference(old, new, _LEAD)
    sides = [(new, mark_if_same)] if old == new else [(old, "removed"), (new, "added")]
    values = [Box(quoted(value), "text", mark=mark) for value, mark in sides if value is not None]
    mark = values[0].mark if len(values) == 1 else "shared"
    return Box(clipped(name), "attribute", values, mark)
