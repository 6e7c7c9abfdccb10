"""The changes that turn one tree into another, and applying them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from os.path import commonprefix
from typing import Any

from shtml.errors import TreeError, counted
from shtml.language.code import short
from shtml.queries.query import Path
from shtml.tree.grammar import CHILDLESS, Element, Forest, Node, attributes, element, inside


@dataclass(frozen=True, eq=False, slots=True)
class Place:
    """A node's position, as a link to its parent's, so that being deep costs nothing."""

    parent: "Place | None" = None
    number: int = 0
    name: str = ""

    def change(self, kind: str, old: Any, new: Any = None) -> "Change":
        return Change(kind, self, old, new)

    def way(self) -> list["Place"]:
        place, found = self, []
        while place.parent:
            found.append(place)
            place = place.parent
        return found[::-1]


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Change:
    kind: str  # insert, delete, replace, rename, attribute, reorder, wrap or unwrap
    place: Place
    old: Any = None
    new: Any = None

    @property
    def path(self) -> Path:
        """It counts children from 0, in the tree as the changes before this one leave it."""
        return tuple(place.number for place in self.place.way())

    @property
    def where(self) -> str:
        """The same, for people."""
        return "/".join(place.name for place in self.place.way() if place.name) or "top"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Change) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash((self.kind, self.path))

    def __repr__(self) -> str:
        return f"Change{self._facts()}"

    def _facts(self) -> tuple[Any, ...]:
        return self.kind, self.path, self.where, self.old, self.new

    def __str__(self) -> str:
        old, new = short(self.old, 40), short(self.new, 40)
        match self.kind:
            case "insert":
                what = f"added {new}"
            case "delete":
                what = f"removed {old}"
            case "replace" if isinstance(self.old, str):
                what = "text {} became {}".format(*_contrasted(self.old, self.new))
            case "replace":
                what = f"{old} became {new}"
            case "rename":
                what = f"<{self.old}> became <{self.new}>"
            case "attribute" if self.old and self.new:
                values = _contrasted(self.old[1], self.new[1])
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


def from_difference(old: str, new: str, lead: int) -> tuple[str, str]:
    """Two long texts, each from `lead` characters before where they part."""
    same = len(commonprefix([old, new]))
    start = same - lead if same > 2 * lead else 0
    return "…" * bool(start) + old[start:], "…" * bool(start) + new[start:]


def _contrasted(old: str, new: str) -> list[str]:
    return [_visible(short(text, 40)) for text in from_difference(old, new, 12)]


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

    @cache
    def holder(place: Place) -> _Open:
        """The element at a place, which stays the same while its children change."""
        return _opened(holder(place.parent), place.number) if place.parent else top

    for change in changes:
        try:
            _apply(change, holder(change.place.parent))
        except (IndexError, KeyError, ValueError):
            raise TreeError(f"this change does not fit the tree: {change}") from None
    return list(_closed(top)[1:])


def _apply(change: Change, parent: _Open) -> None:
    siblings, index, old, new = parent.children, change.place.number, change.old, change.new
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
