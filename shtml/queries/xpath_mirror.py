"""A tree as libxml2 holds it, and the way back from libxml2's nodes to the tree's places."""

import re
from collections import defaultdict
from functools import cache
from typing import Any
from urllib.parse import quote

from lxml import etree

from shtml.markup.elements import XML
from shtml.markup.names import NOT_IN_XML, XML_NAME, Names
from shtml.queries.query import Place
from shtml.tree.grammar import COMMENT, PI, SPECIAL, TOP, Forest, first_child

# What libxml2 refuses is moved, one character for one, into a private-use plane and back.
_UNFIT = [*range(9), 11, 12, *range(14, 32), *range(0xD800, 0xE000), 0xFFFE, 0xFFFF]
_UNFIT_IN_NAMES = [*_UNFIT, *b"\t\n\r \"'&/<>{}"]
_NAME_TABLE = {code: 0x10F000 + index for index, code in enumerate(_UNFIT_IN_NAMES)}
_TEXT_TABLE = {code: _NAME_TABLE[code] for code in _UNFIT}
_BACK = {moved: code for code, moved in _NAME_TABLE.items()}
_PREFIX = re.compile(r"([A-Za-z_][\w.-]*)?", re.ASCII)  # lxml makes up its own for any other.

# lxml allows a document one top element and no text, unless it is the result of a stylesheet.
_UNWRAP = """<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">
<template match="/"><copy-of select="/*/node()"/></template></stylesheet>"""


def fitted(text: str) -> str:
    return text.translate(_TEXT_TABLE) if NOT_IN_XML.search(text) else text


def restored(text: str) -> str:
    return str(text) if text.isascii() else text.translate(_BACK)


class Mirror:
    def __init__(self, nodes: Forest, given: tuple[tuple[str, str], ...]) -> None:
        self.nodes = nodes
        self.top: Place = (nodes, 0, None)
        self.loose_prefixes: set[str] = set()  # Those of names that are in no namespace.
        self._names = Names.of(nodes, dict(given))
        self._name = cache(self._spell)
        self._keys: dict[int, dict[str, int]] = {}  # Where each attribute is, once asked for.
        self._order: list[Place] = []
        self._texts: dict[tuple[int, bool], list[Place]] = defaultdict(list)

        declared = [*self._names.declared, *((uri, prefix) for prefix, uri in given)]
        nsmap = {
            prefix or None: fitted_uri(uri)
            for uri, prefix in reversed(declared)
            if _PREFIX.fullmatch(prefix)
        }
        # An HTML parser's elements may have names such as o:p.
        wrapper = etree.HTMLParser().makeelement("wrapper", nsmap=nsmap)
        self._add_children(self.top, wrapper, -1)
        etree.SubElement(wrapper, "last")
        *tops, last = etree.XSLT(etree.XML(_UNWRAP))(wrapper).xpath("/node()")
        # An element that belongs to the document but is not in it: a handle, even if it is empty.
        self.handle = last.makeelement("handle")
        self.handle.append(last)
        mirrored = (each for top in tops if not isinstance(top, str) for each in top.iter())
        self._numbers = {node: number for number, node in enumerate(mirrored)}
        del self._name

    def places(self, found: Any) -> list[Place]:
        """Where one of libxml2's nodes is. Neighbouring texts are one node to XPath."""
        if etree.iselement(found):
            return [self._order[self._numbers[found]]]
        number = self._numbers.get(found.getparent(), -1)
        if not found.is_attribute:
            return self._texts[number, found.is_tail]
        place = self._order[number]
        listed = (place[0][1], 1, place)
        if number not in self._keys:
            pairs = reversed(list(enumerate(listed[0]))[1:])
            self._keys[number] = {self._spell(pair[0]): index for index, pair in pairs}
        index = self._keys[number][found.attrname]
        pair = listed[0][index]
        return [((*pair, "")[1], 1, (pair, index, listed))]

    def by_id(self, ids: set[str]) -> list[Any]:
        """XPath's id(). A tree has no DTD, so the ids are the `id` and `xml:id` attributes."""
        found: dict[str, Any] = {}
        for node in self._numbers:
            if (
                isinstance(node.tag, str)
                and (own := node.get("id", node.get(f"{{{XML}}}id"))) in ids
            ):
                found.setdefault(own, node)
        return list(found.values())

    def _add_children(self, place: Place, parent: Any, number: int) -> None:
        previous, key = None, (number, False)
        for child in _child_places(place):
            node = child[0]
            if isinstance(node, str):
                self._texts[key].append(child)
                continue
            self._set_text(key, parent, previous)
            key = (len(self._order), True)
            self._order.append(child)
            if node[0] in SPECIAL:
                previous = _leaf(node)
                parent.append(previous)
                continue
            previous = etree.SubElement(parent, self._name(node[0]))
            if first_child(node) == 2:
                for name, *value in node[1][1:]:
                    previous.set(self._name(name), fitted("".join(value)))
            self._add_children(child, previous, key[0])
        self._set_text(key, parent, previous)

    def _set_text(self, key: tuple[int, bool], parent: Any, previous: Any) -> None:
        if key in self._texts:
            text = fitted("".join([place[0] for place in self._texts[key]]))
            if previous is None:
                parent.text = text
            else:
                previous.tail = text

    def _spell(self, name: str) -> str:
        uri, local = self._names.split_for_etree(name)
        if uri is None and ":" in name:
            self.loose_prefixes.add(name.partition(":")[0])
        local = local.translate(_NAME_TABLE) or chr(_NAME_TABLE[0])
        return f"{{{fitted_uri(uri)}}}{local}" if uri else local


def fitted_uri(uri: str) -> str:
    """libxml2 wants a namespace to be a valid URI, though XML does not."""
    try:
        etree.Element(f"{{{uri}}}probe")
    except ValueError:
        return quote(uri, safe="", errors="surrogatepass")
    return uri


def _child_places(place: Place) -> list[Place]:
    """The places of the nodes that XPath knows, with a document's nodes in its stead."""
    found: list[Place] = []
    for index, node in enumerate(place[0]):
        if isinstance(node, str):
            if node and (index or place[2] is None):
                found.append((node, index, place))
        elif node[0] == TOP:
            found += _child_places((node, index, place))
        elif node[0] not in SPECIAL or node[0] in (COMMENT, PI):
            found.append((node, index, place))
    return found


def _leaf(node: Any) -> Any:
    """A comment or instruction. Its text is set afterwards, when lxml no longer objects to --."""
    if node[0] == COMMENT:
        leaf = etree.Comment()
    else:
        is_fit = XML_NAME.fullmatch(node[1]) and ":" not in node[1] and node[1].lower() != "xml"
        leaf = etree.PI(node[1] if is_fit else "_")
    leaf.text = fitted(node[-1])
    return leaf
