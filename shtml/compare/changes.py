"""The changes that turn one tree into another, and applying them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from os.path import commonprefix
from typing import Any, cast

from shtml.errors import TreeError, counted
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import Element, Forest, attrs, children, children_start, element, is_element
from shtml.writers.short import short


@dataclass(frozen=True, eq=False, repr=False, slots=True)
class Change:
    """`at` is in the first tree, with any wrappers added. An insertion goes just before it."""

    kind: str  # insert, delete, replace, rename, attribute, reorder, wrap or unwrap
    at: Cursor
    old: Any = None
    new: Any = None

    @property
    def where(self) -> str:
        """The path of the element that changes, or whose children do."""
        is_own = self.kind in ("rename", "attribute", "reorder")
        return (self.at if is_own else self.at.parent or self.at).path[1:] or "top"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Change) and self._facts() == other._facts()

    def __hash__(self) -> int:
        return hash((self.kind, self.at))

    def __repr__(self) -> str:
        return f"<change at {self}>"

    def _facts(self) -> tuple[Any, ...]:
        return self.kind, self.at.indices, self.where, self.old, self.new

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
    """An element that is being changed. Its children keep their positions until it is closed."""

    def __init__(self, node: Element) -> None:
        self.name: str | None = node[0]  # None once it is unwrapped.
        self.attrs = attrs(node)
        self.children: list[Any] = children(node)  # None for one that is deleted.
        self.inserted: dict[int, Forest] = defaultdict(list)  # Before the child of that number.

    def opened(self, number: int) -> "_Open":
        node = self.children[number]
        if not isinstance(node, _Open):
            if not is_element(node):
                raise ValueError
            self.children[number] = node = _Open(node)
        return node

    def closed(self) -> Forest:
        nodes: Forest = []
        for number, node in enumerate([*self.children, None]):
            nodes += self.inserted.get(number, [])
            nodes += node.closed() if isinstance(node, _Open) else [] if node is None else [node]
        return nodes if self.name is None else [element(self.name, self.attrs, nodes)]


def apply(changes: Iterable[Change], nodes: Forest) -> Forest:
    """The nodes with the changes made. It is an error if one does not fit them."""
    top = _Open(("top", *nodes))
    known: dict[int, _Open] = {}  # By the identity of a cursor.

    def holder(at: Cursor) -> _Open:
        """The element that a cursor is inside."""
        parent = cast(Cursor, at.parent)
        if id(parent) not in known:
            known[id(parent)] = holder(parent).opened(_number(parent)) if parent.parent else top
        return known[id(parent)]

    for change in changes:
        try:
            _apply(change, holder(change.at), _number(change.at))
        except (IndexError, KeyError, ValueError):
            raise TreeError(f"this change does not fit the tree: {change}") from None
    return children(top.closed()[0])


def _number(at: Cursor) -> int:
    """Which child it is, from 0."""
    return at.index - children_start(cast(Cursor, at.parent).node)


def _apply(change: Change, parent: _Open, number: int) -> None:
    siblings, old, new = parent.children, change.old, change.new
    match change.kind:
        case "insert" if number <= len(siblings):
            parent.inserted[number].append(new)
        case "delete" | "replace" if siblings[number] == old:
            siblings[number] = new
        case "rename" if parent.opened(number).name == old:
            siblings[number].name = new
        case "attribute" if new:
            parent.opened(number).attrs[new[0]] = new[1]
        case "attribute":
            del parent.opened(number).attrs[old[0]]
        case "reorder":
            target = parent.opened(number)
            target.attrs = {name: target.attrs[name] for name in new}
        case "wrap":
            siblings[number : number + old] = [(*new, *siblings[number : number + old])]
        case "unwrap":
            parent.opened(number).name = None
        case _:
            raise ValueError
