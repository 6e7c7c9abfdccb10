"""A page's elements, with what `where` and `infer` ask of each: its text, and its likeness."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property

from shtml.errors import QueryError
from shtml.markup.elements import Within, content_of, html_name, is_inline
from shtml.markup.labels import GENERATED, marks, rank
from shtml.queries.css.compiler import selector_from
from shtml.tree.checking import refuse_source
from shtml.tree.cursor import Cursor, cursors, holds_cursors
from shtml.tree.grammar import Tree, attr, is_element
from shtml.writers.text import is_unseen

_INVISIBLE = dict.fromkeys(map(ord, "\xad\u200b\u200e\u200f\u2060\ufeff"))
_ASIDE = re.compile("side|related|recommend|popular|featured|recent|similar|promo|nav|menu|footer")


def collapsed(content: str) -> str:
    """A text as it is compared with what the user saw."""
    return " ".join(content.translate(_INVISIBLE).split())


class Item:
    """An element, or the top of the tree. Items are equal only if they are the same."""

    def __init__(self, at: Cursor, parent: "Item | None", within: Within) -> None:
        self.at, self.parent, self.children = at, parent, list[Item]()
        self.name = html_name(at.node[0]) if is_element(at.node) else ""
        self.is_unseen = bool(parent and parent.name and is_unseen(at.node, within))
        self.path: tuple[str, ...] = (*(parent.path if parent else ()), self.name)
        inside, pieces = content_of(self.name, within) if self.name else within, []
        for child in at.children():
            if isinstance(child.node, str):
                pieces.append(child.node)
            elif is_element(child.node) or child.node[0] == "*TOP*":
                self.children.append(item := Item(child, self, inside))
                gap = "" if is_inline(item.name, inside, False) else " "
                pieces += [] if item.is_unseen else [gap, item._spaced, gap]
        self._spaced: str = re.sub(r"\s+", " ", "".join(pieces))
        self.text = collapsed(self._spaced)

    @cached_property
    def marks(self) -> frozenset[str]:
        return marks(self.at.node) if self.name else frozenset()

    @cached_property
    def id(self) -> str:
        """Its id, unless that is one of a series."""
        own = (attr("id", self.at.node) or "") if self.name else ""
        return "" if rank(own) == GENERATED or re.search(r"\d", own) else own

    @cached_property
    def place(self) -> int:
        """Its number among its sibling elements, from 1."""
        return self.parent._places[self][0] if self.parent else 1

    @cached_property
    def place_by_name(self) -> int:
        return self.parent._places[self][1] if self.parent else 1

    @cached_property
    def is_aside(self) -> bool:
        return bool(_ASIDE.search(" ".join([self.name, self.id, *self.marks]).lower()))

    @cached_property
    def _places(self) -> dict["Item", tuple[int, int]]:
        seen, places = Counter[str](), {}
        for number, child in enumerate(self.children, 1):
            seen[child.name] += 1
            places[child] = number, seen[child.name]
        return places

    def upward(self, stop: "Item | None" = None) -> list["Item"]:
        """This item and those around it, up to `stop` and without it."""
        found, item = [], self
        while item is not stop:
            found.append(item)
            if not item.parent:
                break
            item = item.parent
        return found

    def downward(self) -> Iterator["Item"]:
        """This item and all below it, in document order."""
        waiting = [self]
        while waiting:
            yield (item := waiting.pop())
            waiting += reversed(item.children)


class Survey:
    """The items of one tree, which a query on that tree can find."""

    def __init__(self, tree: Tree) -> None:
        refuse_source(tree)
        starts = cursors(tree)
        if len(starts) > 1:
            raise QueryError("expected one tree or cursor, but this is a list of cursors")
        self.top = Item(starts[0], None, "top")
        self.items = [item for item in self.top.downward() if item.name]
        if holds_cursors(tree) and self.top.name:  # From a cursor, only what is below can match.
            del self.items[0]
        self._by_path: dict[tuple[str, ...], list[Item]] = defaultdict(list)
        for item in self.items:
            self._by_path[item.path].append(item)

    def test(self, selector: str) -> Callable[[Item], object]:
        passes = selector_from(self.top.at, selector, None).choices[0].test()
        return lambda item: passes(item.at)

    def peers(self, model: Item) -> list[Item]:
        """The elements of the same name, in the same list as this one or in a list of its kind."""
        verdicts: dict[Item | None, bool] = {}

        def is_parallel(one: Item | None, other: Item | None) -> bool:
            if one is other or not (one and other):
                return True
            if one not in verdicts:
                verdicts[one] = is_same_kind(one, other) and is_parallel(one.parent, other.parent)
            return verdicts[one]

        return [
            each for each in self._by_path[model.path] if is_parallel(each.parent, model.parent)
        ]


def is_same_kind(one: Item, other: Item) -> bool:
    """Could one template have made both of these containers?"""
    if one.is_aside != other.is_aside and one.name not in ("tr", "li", "article"):
        return False
    if one.marks and other.marks:
        return bool(one.marks & other.marks) or one.name in ("tr", "td", "li")
    return one.name in ("tr", "td", "li") or (one.marks == other.marks and one.id == other.id)


def overlap(one: frozenset[object], other: frozenset[object]) -> float:
    """From 0 for sets with nothing in common, to 1 for equal ones."""
    return len(one & other) / len(one | other) if one or other else 1.0
