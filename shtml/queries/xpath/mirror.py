"""A tree as libxml2 holds it, and the ways between libxml2's nodes and cursors."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, cast

from lxml import etree

from shtml.markup.elements import XML
from shtml.markup.names import Names, Prefixes
from shtml.queries.xpath.copying import Copier, is_mirrored
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, Node, attr_pairs, is_document, is_element, is_text
from shtml.tree.walk import outermost

Way: TypeAlias = tuple[int, ...]


class Mirror:
    """It refers to no cursor, so that it is freed as soon as the cursor that holds it is."""

    def __init__(self, top: Cursor, namespaces: Prefixes = None) -> None:
        nodes = [at.node for at in outermost(top) if is_mirrored(at.node) or is_text(at.node)]
        copier = Copier(Names.at(next(iter(outermost(top)), top), namespaces))
        self.loose_prefixes, self._attr_name = copier.loose_prefixes, copier.clark_name
        self._tops, self.handle = copier.parse(nodes)
        self._tables: dict[Any, _Table] = {}

    def context(self, at: Cursor) -> tuple[Any, str]:
        """An element of libxml2's, and an XPath from there to the cursor's node."""
        node, parent = at.node, at.parent
        if type(node) is list or is_document(node):
            return self.handle, "/self::node()"
        if attribute := _attribute(at):
            owner, number = attribute
            return self._element(owner), f"@*[{number}]"
        if is_element(node):
            return self._element(at), "."
        if parent is None or _is_outermost(at):
            return self.handle, f"/node()[{self._table(None, at.top()).numbers[at.indices]}]"
        element = self._element(parent)
        return element, f"node()[{self._table(element, parent).numbers[(at.index,)]}]"

    def locator(self, top: Cursor) -> Callable[[Any], list[Cursor]]:
        """A function from one of libxml2's nodes to its cursors. Neighbouring texts are one."""
        known = {None: top}

        def element_at(element: Any) -> Cursor:
            if element not in known:
                parent = element.getparent()
                at = element_at(parent)
                known[element] = at.follow(*self._table(parent, at).ways[element])
            return known[element]

        def locate(found: Any) -> list[Cursor]:
            if etree.iselement(found):
                return [element_at(found)]
            holder = found.getparent()
            if found.is_attribute:
                at = element_at(holder)
                names = [self._attr_name(pair[0]) for pair in attr_pairs(at.node)]
                return [at.follow(1, names.index(found.attrname) + 1, 1)]
            before = holder if found.is_tail else None
            parent = holder if before is None else before.getparent()
            at = element_at(parent)
            return [at.follow(*way) for way in self._table(parent, at).texts[before]]

        return locate

    def by_id(self, ids: set[str]) -> list[Any]:
        """XPath's id(). A tree has no DTD, so the ids are the `id` and `xml:id` attributes."""
        found: dict[str, Any] = {}
        for element in self.handle.xpath("/descendant::*[@id or @xml:id]"):
            found.setdefault(element.get("id", element.get(f"{{{XML}}}id")), element)
        return [element for name, element in found.items() if name in ids]

    def _element(self, at: Cursor) -> Any:
        if _is_outermost(at):
            return self._table(None, at.top()).elements[at.indices]
        parent = cast(Cursor, at.parent)
        return self._table(self._element(parent), parent).elements[(at.index,)]

    def _table(self, element: Any, at: Cursor) -> "_Table":
        if element not in self._tables:
            if element is None:
                ways = [(each.indices, each.node) for each in outermost(at)]
            else:
                ways = [((each.index,), each.node) for each in at.children()]
            self._tables[element] = _Table(ways, self._tops if element is None else element)
        return self._tables[element]


class _Table:
    """The children of one node, each with the indices that lead to it from there."""

    def __init__(self, ways: list[tuple[Way, Node]], mirrored: Iterable[Any]) -> None:
        self.ways: dict[Any, Way] = {}
        self.texts: dict[Any, list[Way]] = defaultdict(list)  # By the child that they follow.
        self.numbers: dict[Way, int] = {}  # Each one's position in XPath, or 0 if it has none.
        rest, before = iter(mirrored), None
        for way, node in ways:
            if is_mirrored(node):
                before = next(rest)
                self.ways[before] = way
            elif node and is_text(node):
                self.texts[before].append(way)
            else:
                self.numbers[way] = 0
            self.numbers.setdefault(way, len(self.ways) + len(self.texts))
        self.elements = {way: element for element, way in self.ways.items()}


def _is_outermost(at: Cursor) -> bool:
    return at.parent is None or type(at.parent.node) is list or is_document(at.parent.node)


def _attribute(at: Cursor) -> tuple[Cursor, int] | None:
    """For a cursor at an attribute or its value: its element, and which attribute it is."""
    for pair in (at, at.parent):
        if pair and pair.parent and pair.parent.parent and pair.parent.node[:1] == (ATTRS,):
            return pair.parent.parent, pair.index
    return None
