"""A tree as libxml2 holds it, and the ways between libxml2's nodes and cursors."""

from collections.abc import Iterable
from functools import cached_property
from itertools import groupby
from typing import Any, cast

from lxml import etree

from shtml.markup.elements import XML
from shtml.markup.names import Names, Prefixes
from shtml.queries.xpath.copier import Copier, is_mirrored
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, DECL, Node, attr_pairs, is_document, is_element, is_text
from shtml.tree.walk import outermost


class Mirror:
    """It refers to no cursor, so that it is freed as soon as the cursor that holds it is."""

    def __init__(self, top: Cursor, namespaces: Prefixes = None) -> None:
        nodes = [at.node for at in outermost(top) if is_mirrored(at.node) or is_text(at.node)]
        copier = Copier(Names.at(top, namespaces))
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
            return (
                self.handle,
                f"/node()[{self._table(None, at.top()).positions.get(at.indices, 0)}]",
            )
        element = self._element(parent)
        return element, f"node()[{self._table(element, parent).positions.get(at.index, 0)}]"

    def locate(self, known: dict[Any, Cursor], found: Any) -> list[Cursor]:
        """The cursors at one of libxml2's nodes, of which neighbouring texts are one.

        `known` has the cursors made so far, and at first the top one under None.
        """
        if found is None or etree.iselement(found):
            return [self._cursor(known, found)]
        holder = found.getparent()
        if found.is_attribute:
            at = self._cursor(known, holder)
            names = [self._attr_name(pair[0]) for pair in attr_pairs(at.node)]
            return [at.follow(1, names.index(found.attrname) + 1, 1)]
        is_tail = holder is not None and found.is_tail
        at = self._cursor(known, parent := holder.getparent() if is_tail else holder)
        table = self._table(parent, at)
        run = table.nodes[table.positions[table.keys[holder]] if is_tail else 0]
        return [_child(at, key) for key in run]

    def _cursor(self, known: dict[Any, Cursor], element: Any) -> Cursor:
        if element not in known:
            at = self._cursor(known, parent := element.getparent())
            known[element] = _child(at, self._table(parent, at).keys[element])
        return known[element]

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
        return self._table(self._element(parent), parent).elements[at.index]

    def _table(self, element: Any, at: Cursor) -> "_Table":
        """A child is known by its index; at the top, which may list documents, by several."""
        if element not in self._tables and element is None:
            tops = outermost(at)
            self._tables[None] = _Table(
                (t.indices for t in tops), (t.node for t in tops), self._tops
            )
        elif element not in self._tables:
            self._tables[element] = _Table(range(1, len(at.node)), at.node[1:], element)
        return self._tables[element]


class _Table:
    """Which of a node's items each of libxml2's children is. `keys` says what to call them."""

    def __init__(self, keys: Iterable[Any], items: Iterable[Node], mirrored: Iterable[Any]) -> None:
        self.items = dict(zip(keys, items, strict=False))
        known = [k for k, x in self.items.items() if type(x) is tuple and x[0] not in (ATTRS, DECL)]
        self.keys = dict(zip(mirrored, known, strict=True))

    @cached_property
    def elements(self) -> dict[Any, Any]:
        return {key: element for element, key in self.keys.items()}

    @cached_property
    def nodes(self) -> list[list[Any]]:
        """The keys of each node that XPath sees. Neighbouring texts are one node."""
        seen = [k for k, x in self.items.items() if k in self.elements or (x and is_text(x))]
        runs = groupby(seen, lambda key: self.elements.get(key))
        return [list(run) for _, run in runs]

    @cached_property
    def positions(self) -> dict[Any, int]:
        return {key: number for number, run in enumerate(self.nodes, 1) for key in run}


def _child(at: Cursor, key: Any) -> Cursor:
    return Cursor(at.node[key], at, key) if type(key) is int else at.follow(*key)


def _is_outermost(at: Cursor) -> bool:
    return at.parent is None or type(at.parent.node) is list or is_document(at.parent.node)


def _attribute(at: Cursor) -> tuple[Cursor, int] | None:
    """For a cursor at an attribute or its value: its element, and which attribute it is."""
    for pair in (at, at.parent):
        if pair and pair.parent and pair.parent.parent and pair.parent.node[:1] == (ATTRS,):
            return pair.parent.parent, pair.index
    return None
