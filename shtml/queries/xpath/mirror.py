"""A copy of a tree in libxml2, and the mapping between its nodes and our cursors."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import Any, TypeAlias, cast

from lxml import etree

from shtml.markup.elements import XML
from shtml.markup.names import Names, Prefixes
from shtml.queries.xpath.copier import Copier, is_mirrored
from shtml.queries.xpath.syntax import Needs
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, DECL, Node, attr_pairs, is_document, is_element, is_text
from shtml.tree.walk import outermost

# Which child a node is. That is its index in its parent; or, for an outermost node, its indices
# from the top, since the top may be a list of documents.
Key: TypeAlias = int | tuple[int, ...]


class Mirror:
    """A tree as libxml2 holds it. What is not among the `needs` may be left out.

    It refers to no cursor, so that it is freed as soon as the cursor that holds it is.
    """

    def __init__(self, top: Cursor, namespaces: Prefixes, needs: Needs) -> None:
        nodes = [at.node for at in outermost(top) if is_mirrored(at.node) or is_text(at.node)]
        copier = Copier(Names.at(top, namespaces), needs)
        self._tops, self._handle = copier.parse(nodes)
        self.loose_prefixes = copier.loose_prefixes
        self.attribute_name = copier.clark_name
        self._tables: dict[Any, ChildTable] = {}

    def context(self, at: Cursor) -> tuple[Any, str]:
        """Return an element of libxml2's, and an XPath from there to the cursor's node."""
        if type(at.node) is list or is_document(at.node):
            return self._handle, "/self::node()"
        if attribute := _attribute(at):
            owner, number = attribute
            return self._element(owner), f"@*[{number}]"
        if is_element(at.node):
            return self._element(at), "."
        if at.parent is None or _is_outermost(at):
            position = self.table(None, at.top()).positions.get(at.indices, 0)
            return self._handle, f"/node()[{position}]"
        element = self._element(at.parent)
        position = self.table(element, at.parent).positions.get(at.index, 0)
        return element, f"node()[{position}]"

    def by_id(self, ids: set[str]) -> list[Any]:
        """XPath's id(). A tree has no DTD, so the ids are the `id` and `xml:id` attributes."""
        found: dict[str, Any] = {}
        for element in self._handle.xpath("/descendant::*[@id or @xml:id]"):
            found.setdefault(element.get("id", element.get(f"{{{XML}}}id")), element)
        return [element for name, element in found.items() if name in ids]

    def table(self, element: Any, at: Cursor) -> "ChildTable":
        """Return the table of an element's children, given the cursor at that element.

        For the document's children, give None and the top cursor.
        """
        if element not in self._tables:
            if element is None:
                tops = [(top.indices, top.node) for top in outermost(at)]
                self._tables[None] = ChildTable(tops, self._tops)
            else:
                self._tables[element] = ChildTable(enumerate(at.node[1:], 1), element)
        return self._tables[element]

    def _element(self, at: Cursor) -> Any:
        """Return libxml2's copy of the element at a cursor."""
        if _is_outermost(at):
            return self.table(None, at.top()).elements[at.indices]
        parent = cast(Cursor, at.parent)
        return self.table(self._element(parent), parent).elements[at.index]


class Locator:
    """Finds the cursors at a mirror's nodes. lxml has no node for the document, so None is used."""

    def __init__(self, mirror: Mirror, top: Cursor) -> None:
        self._mirror = mirror
        self._known: dict[Any, Cursor] = {None: top}

    def cursor(self, element: Any) -> Cursor:
        """Return the cursor at an element, a comment, an instruction or the document."""
        if element not in self._known:
            parent = element.getparent()
            at = self.cursor(parent)
            self._known[element] = _child(at, self._mirror.table(parent, at).keys[element])
        return self._known[element]

    def cursors(self, found: Any) -> list[Cursor]:
        """Return the cursors at any result. One text of libxml2's may be several of ours."""
        if found is None or etree.iselement(found):
            return [self.cursor(found)]
        if found.is_attribute:
            return [self._attribute_value(found)]
        return self._texts(found)

    def _attribute_value(self, value: Any) -> Cursor:
        owner = self.cursor(value.getparent())
        names = [self._mirror.attribute_name(pair[0]) for pair in attr_pairs(owner.node)]
        attribute = owner.follow(1, names.index(value.attrname) + 1)
        return attribute.follow(1)

    def _texts(self, text: Any) -> list[Cursor]:
        """In lxml, a text either begins its parent or is the "tail" of the sibling before it."""
        holder = text.getparent()
        is_tail = holder is not None and text.is_tail
        parent = holder.getparent() if is_tail else holder
        at = self.cursor(parent)
        table = self._mirror.table(parent, at)
        nodes_before = table.positions[table.keys[holder]] if is_tail else 0
        return [_child(at, key) for key in table.runs[nodes_before]]


class ChildTable:
    """Pairs the children of one of our nodes with their copies, of which lxml lists no texts."""

    def __init__(self, items: Iterable[tuple[Key, Node]], copies: Iterable[Any]) -> None:
        self._items = dict(items)
        copied = [
            key
            for key, node in self._items.items()
            if type(node) is tuple and node[0] not in (ATTRS, DECL)
        ]
        self.keys = dict(zip(copies, copied, strict=True))

    @cached_property
    def elements(self) -> dict[Key, Any]:
        """The copy of each child that is not a text."""
        return {key: element for element, key in self.keys.items()}

    @cached_property
    def runs(self) -> list[list[Key]]:
        """The keys of each node that XPath sees. Neighbouring texts are one node."""
        seen = [
            key
            for key, node in self._items.items()
            if key in self.elements or (node and is_text(node))
        ]
        return [list(run) for _, run in groupby(seen, self.elements.get)]

    @cached_property
    def positions(self) -> dict[Key, int]:
        """The position that XPath gives each child, from 1."""
        return {key: position for position, run in enumerate(self.runs, 1) for key in run}


def _child(at: Cursor, key: Key) -> Cursor:
    if isinstance(key, int):
        return Cursor(at.node[key], at, key)
    return at.follow(*key)


def _is_outermost(at: Cursor) -> bool:
    return at.parent is None or type(at.parent.node) is list or is_document(at.parent.node)


def _attribute(at: Cursor) -> tuple[Cursor, int] | None:
    """For a cursor at an attribute or its value, return its element and which attribute it is."""
    for pair in (at, at.parent):
        listed = pair.parent if pair else None
        if pair and listed and listed.parent and listed.node[:1] == (ATTRS,):
            return listed.parent, pair.index
    return None
