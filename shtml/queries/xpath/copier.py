"""Copying a tree into libxml2.

The tree is written as XML for libxml2 to parse, which is far quicker than building it by calls.
What XML cannot hold is escaped, one character for one, into an unassigned plane of Unicode.
"""

import re
from collections.abc import Iterable
from itertools import chain, count
from typing import Any
from urllib.parse import quote

from lxml import etree

from shtml.markup.elements import XML
from shtml.markup.names import NOT_IN_XML, Names
from shtml.tree.grammar import ATTRS, COMMENT, DECL, SPECIAL, Forest, Node, is_element, is_text

_PLANE = 0xD0000
_ESCAPED = re.compile(f"[{chr(_PLANE)}-{chr(_PLANE + 0xFFFF)}]")
_NOT_IN_NAME = re.compile(
    "^xmlns$|^[-.0-9\xb7\u0300-\u036f]|[^-.0-9A-Z_a-z\xb7\xc0-\xd6\xd8-\xf6\xf8-\u037d\u037f-\u1fff"
    "\u2070-\u218f\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U0010ffff]"
)
_PREFIX = re.compile(r"(?!xml)[A-Za-z_][\w.-]*|", re.ASCII)
_IN_VALUE = re.compile('[&<"\t\n]')

# An XML file has one top element and no text beside it, but the result of a stylesheet may.
_UNWRAP = """<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">
<template match="/"><copy-of select="/*/node()"/></template></stylesheet>"""


def escape(content: str, unfit: re.Pattern[str] = NOT_IN_XML) -> str:
    return unfit.sub(lambda found: "".join(chr(_PLANE + ord(c)) for c in found[0]), content)


def escape_name(name: str) -> str:
    return escape(name or "\0", _NOT_IN_NAME)


def unescape(content: str) -> str:
    if content.isascii():
        return str(content)
    return _ESCAPED.sub(lambda found: chr(ord(found[0]) - _PLANE), str(content))


def escape_uri(uri: str) -> str:
    """libxml2 wants a namespace to be a valid URI, though XML does not."""
    try:
        etree.Element(f"{{{uri}}}probe")
    except ValueError:
        return quote(uri, safe="", errors="surrogatepass")
    return uri


class Copier:
    """It copies one tree, and then knows what its names have become."""

    def __init__(self, names: Names) -> None:
        self.loose_prefixes: set[str] = set()  # Those of names that are in no namespace.
        self._names, self._out = names, list[str]()
        self._leaves: list[str] = []  # The text of each comment and instruction.
        self._tags: dict[str, tuple[str, str]] = {}
        self._keys: dict[str, str] = {}
        declared = [*names.declared, *((uri, prefix) for prefix, uri in names.given.items())]
        self._uris = {p: uri for uri, p in reversed(declared) if _PREFIX.fullmatch(p)}
        self._default = self._uris.pop("", None)

    def parse(self, nodes: Forest) -> tuple[list[Any], Any]:
        """libxml2's nodes at the top of the document, and an element that belongs to it."""
        is_wrapped = sum(map(is_element, nodes)) != 1 or any(map(is_text, nodes))
        self._write([("wrapper", *nodes, ("handle",))] if is_wrapped else nodes)
        first = next(index for index, piece in enumerate(self._out) if piece[1] not in "!?")
        self._out[first] += "".join(_declaration(f"xmlns:{p}", u) for p, u in self._uris.items())
        markup = "".join(self._out).replace("\r", "&#13;")
        self._out.clear()
        parser = etree.XMLParser(huge_tree=True, collect_ids=False)
        try:
            handle = etree.XML(markup.encode(), parser)
        except (etree.XMLSyntaxError, UnicodeError):  # That is rare, and slow to look for.
            handle = etree.XML(escape(markup).encode(), parser)
        if self._leaves:
            before, after = handle.itersiblings(preceding=True), handle.itersiblings()
            leaves = [*reversed([*before]), *handle.iter(etree.Comment, etree.PI), *after]
            for leaf, content in zip(leaves, self._leaves, strict=True):
                leaf.text = escape(content)
        if is_wrapped:
            last = etree.XSLT(etree.XML(_UNWRAP))(handle).xpath("/*")[-1]
            handle = last.makeelement("handle")
            handle.append(last)
        return [top for top in handle.xpath("/node()") if not isinstance(top, str)], handle

    def clark_name(self, name: str) -> str:
        """An attribute's name as lxml gives it."""
        uri, local = self._names.split_for_etree(name)
        return f"{{{escape_uri(uri)}}}{escape_name(local)}" if uri else escape_name(local)

    def _write(self, nodes: Iterable[Node]) -> None:
        """The hot loop of a first XPath."""
        values: dict[str, str]
        add, tags, keys = self._out.append, self._tags, self._keys
        for node in nodes:
            if isinstance(node, str):
                if "&" in node or "<" in node or ">" in node:
                    node = node.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
                add(node)
            elif node[0] not in SPECIAL:
                start_tag, end_tag = tags.get(node[0]) or self._tag(node[0])
                add(start_tag)
                start = 1
                if len(node) > 1 and type(listed := node[1]) is tuple and listed[0] == ATTRS:
                    start, values = 2, {}
                    for pair in listed[1:]:
                        key = keys.get(pair[0]) or self._key(pair[0])
                        value = pair[1] if len(pair) > 1 else ""
                        if "&" in value or "<" in value or '"' in value or not value.isprintable():
                            value = _value(value)
                        values.setdefault(key, f'{key}{value}"')
                    self._out += values.values()
                add(">")
                if len(node) > start:
                    self._write(node[start:])
                add(end_tag)
            elif is_mirrored(node):
                add("<!---->" if node[0] == COMMENT else f"<?{_target(node[1])}?>")
                self._leaves.append(node[-1])

    def _tag(self, name: str) -> tuple[str, str]:
        uri, local = self._names.split_for_etree(name)
        is_default = self._default is not None and uri in (None, self._default)
        written = escape_name(local) if uri and is_default else self._qualified(name)
        declaration = _declaration("xmlns", uri or "") if is_default else ""
        self._tags[name] = f"<{written}{declaration}", f"</{written}>"
        return self._tags[name]

    def _key(self, name: str) -> str:
        """What comes before an attribute's value."""
        return self._keys.setdefault(name, f' {self._qualified(name)}="')

    def _qualified(self, name: str) -> str:
        uri, local = self._names.split_for_etree(name)
        if uri is None:
            self.loose_prefixes.update(name.split(":")[:-1])
            return escape_name(name)
        prefixes = (prefix for prefix, known in self._uris.items() if known == uri)
        spare = (f"ns{number}" for number in count() if f"ns{number}" not in self._uris)
        prefix = "xml" if uri == XML else next(chain(prefixes, spare))
        self._uris[prefix] = uri
        return f"{prefix}:{escape_name(local)}"


def _value(content: str) -> str:
    return _IN_VALUE.sub(lambda found: f"&#{ord(found[0])};", content)


def _declaration(name: str, uri: str) -> str:
    return f' {name}="{uri and _value(escape_uri(uri))}"'


def _target(name: str) -> str:
    return "_" if name.lower() == "xml" else escape_name(name)


def is_mirrored(node: Node) -> bool:
    """Is this an element, a comment or an instruction? XPath knows no doctype."""
    return not isinstance(node, str) and node[0] not in (ATTRS, DECL)
