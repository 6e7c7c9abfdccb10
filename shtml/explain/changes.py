"""The changes that turn one tree into another, and applying them."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from shtml.errors import TreeError, counted
from shtml.explain.code import short
from shtml.queries.query import Path
from shtml.tree.grammar import CHILDLESS, Element, Forest, Node, attributes, element, inside


class Change(NamedTuple):
    """`path` counts children from 0, in the tree as the changes before this one leave it."""

    kind: str  # insert, delete, replace, rename, attribute, reorder, wrap or unwrap
    path: Path
    where: str  # The same place, for people.
    old: Any = None
    new: Any = None

    def __str__(self) -> str:
        old, new = short(self.old, 40), short(self.new, 40)
        match self.kind:
            case "insert":
                what = f"added {new}"
            case "delete":
                what = f"removed {old}"
            case "replace" if isinstance(self.old, str):
                what = "text {} became {}".format(*_from_difference(self.old, self.new))
            case "replace":
                what = f"{old} became {new}"
            case "rename":
                what = f"<{self.old}> became <{self.new}>"
            case "attribute" if self.old and self.new:
                values = _from_difference(self.old[1], self.new[1])
                what = "@{} {} became {}".format(self.old[0], *values)
            case "attribute":
                name, content = self.new or self.old
                what = f"{'added' if self.new else 'removed'} @{name} {short(content, 40)}"
            case "reorder":
                what = "the attributes changed places"
            case "wrap":
                what = f"wrapped {counted(self.old, 'node')} in {new}"
            case _:
                what = f"unwrapped {old}"
        return f"{self.where}: {what}"


def _from_difference(old: str, new: str) -> tuple[str, str]:
    """Two long texts, each from a little before where they part."""
    same = next(
        (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b),
        min(len(old), len(new)),
    )
    start = same - 12 if same > 24 else 0
    before, after = (short("…" * bool(start) + text[start:], 40) for text in (old, new))
    return _visible(before), _visible(after)


def _visible(text: str) -> str:
    """A no-break space must not look like the space that took its place."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


class _Open:
    """An element that can be changed in place."""

    def __init__(self, node: Element) -> None:
        self.name, self.attrs = node[0], attributes(node)
        self.children: list[Any] = list(inside(node))


def apply(changes: Iterable[Change], nodes: Forest) -> Forest:
    top = _Open(("", *nodes))
    for change in changes:
        try:
            _apply(change, top)
        except (IndexError, KeyError, ValueError):
            raise TreeError(f"this change does not fit the tree: {change}") from None
    return list(_closed(top)[1:])


def _apply(change: Change, top: _Open) -> None:
    *way, index = change.path
    parent = top
    for step in way:
        parent = _opened(parent, step)
    siblings, old, new = parent.children, change.old, change.new
    match change.kind:
        case "insert":
            siblings.insert(index, new)
        case "delete" | "replace" if _closed(siblings[index]) == old:
            siblings[index : index + 1] = [] if new is None else [new]
        case "rename" if _opened(parent, index).name == old:
            siblings[index].name = new
        case "attribute" if new:
            _opened(parent, index).attrs[new[0]] = new[1]
        case "attribute":
            del _opened(parent, index).attrs[old[0]]
        case "reorder":
            target = _opened(parent, index)
            target.attrs = {name: target.attrs[name] for name in new}
        case "wrap":
            wrapper = _Open(new)
            wrapper.children, siblings[index : index + old] = (
                siblings[index : index + old],
                [wrapper],
            )
        case "unwrap":
            siblings[index : index + 1] = _opened(parent, index).children
        case _:
            raise ValueError


def _opened(parent: _Open, index: int) -> _Open:
    node = parent.children[index]
    if not isinstance(node, _Open):
        if isinstance(node, str) or node[0] in CHILDLESS:
            raise ValueError
        parent.children[index] = node = _Open(node)
    return node


def _closed(node: Any) -> Node:
    if not isinstance(node, _Open):
        return node  # type: ignore[no-any-return]
    return element(node.name, node.attrs, map(_closed, node.children))
