"""The copier, which puts a tree into libxml2.

The tree is written as XML for libxml2 to parse, which is far quicker than building it by calls.
What XML cannot hold is escaped, one character for one, into an unassigned plane of Unicode.
"""

import re
from collections.abc import Iterable
from itertools import count
from typing import Any
from urllib.parse import quote

from lxml import etree

from shtml.markup.elements import XML
from shtml.markup.names import NOT_IN_XML, Names
from shtml.queries.xpath.syntax import Needs
from shtml.tree.grammar import (
    ATTRS,
    COMMENT,
    DECL,
    SPECIAL,
    Element,
    Forest,
    Node,
    is_element,
    is_text,
)

_PLANE = 0xD0000  # Unicode has assigned nothing from here to 0xDFFFF.
_ESCAPED = re.compile(f"[{chr(_PLANE)}-{chr(_PLANE + 0xFFFF)}]")
_NOT_IN_NAME = re.compile(
    "^xmlns$|^[-.0-9\xb7\u0300-\u036f]|[^-.0-9A-Z_a-z\xb7\xc0-\xd6\xd8-\xf6\xf8-\u037d\u037f-\u1fff"
    "\u2070-\u218f\u2c00-\u2fef\u3001-\ud7ff\uf900-\ufdcf\ufdf0-\ufffd\U00010000-\U0010ffff]"
)
_PREFIX = re.compile(r"(?!xml)[A-Za-z_][\w.-]*|", re.ASCII)  # Or none, for the default namespace.
_IN_VALUE = re.compile('[&<"\t\n]')

# An XML file has one top element and no text beside it, but the result of a stylesheet may.
_UNWRAP = """<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">
<template match="/"><copy-of select="/*/node()"/></template></stylesheet>"""


def escape(content: str, unfit: re.Pattern[str] = NOT_IN_XML) -> str:
    """Move the characters that XML cannot hold to the spare plane. `unescape` moves them back."""

    def moved(found: re.Match[str]) -> str:
        return "".join(chr(_PLANE + ord(character)) for character in found[0])

    return unfit.sub(moved, content)


def escape_name(name: str) -> str:
    """Return a name that XML allows. An empty one becomes an escaped NUL."""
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
    """It copies one tree, and then knows what its names have become.

    It leaves out the attributes and the text that are not among the `needs`.
    """

    def __init__(self, names: Names, needs: Needs) -> None:
        self.loose_prefixes: set[str] = set()  # Prefixes with no namespace, such as o in o:p.
        self._names = names
        self._needs = needs
        self._pieces: list[str] = []  # The XML so far.
        self._leaves: list[str] = []  # The text of each comment and instruction.
        self._tags: dict[str, tuple[str, str]] = {}  # What `_tag` gave for each name.
        self._keys: dict[str, str] = {}  # What `_key` gave for each name.
        given = [(uri, prefix) for prefix, uri in names.given.items()]
        self._uris = {  # By prefix. The first declaration wins.
            prefix: uri
            for uri, prefix in reversed([*names.declared, *given])
            if _PREFIX.fullmatch(prefix)
        }
        self._default_uri = self._uris.pop("", None)

    def parse(self, nodes: Forest) -> tuple[list[Any], Any]:
        """Copy the nodes into a document of libxml2's. Return its top nodes, and a handle.

        The handle is an element on which to call `xpath` when a search starts at the document.
        """
        elements = [node for node in nodes if is_element(node)]
        needs_wrapper = len(elements) != 1 or any(map(is_text, nodes))
        if needs_wrapper:
            nodes = [("wrapper", *nodes, ("handle",))]
        handle = _parse_xml(self._markup(nodes))
        self._fill_leaves(handle)
        if needs_wrapper:
            handle = _unwrapped(handle)
        return [top for top in handle.xpath("/node()") if not isinstance(top, str)], handle

    def clark_name(self, name: str) -> str:
        """Return an attribute's name as lxml gives it: {namespace}local."""
        uri, local = self._names.split_for_etree(name)
        return f"{{{escape_uri(uri)}}}{escape_name(local)}" if uri else escape_name(local)

    def _markup(self, nodes: Forest) -> str:
        """Return the XML of a document's nodes, with every prefix declared on the root."""
        self._write(nodes)
        pieces = self._pieces
        root = next(i for i, piece in enumerate(pieces) if not piece.startswith(("<!", "<?")))
        for prefix, uri in self._uris.items():
            pieces[root] += _declaration(f"xmlns:{prefix}", uri)
        markup = "".join(pieces)
        pieces.clear()
        return markup.replace("\r", "&#13;")

    def _fill_leaves(self, root: Any) -> None:
        """Give comments and instructions their text. They were written empty, to need no escape."""
        if not (self._leaves and self._needs.text):
            return
        before = reversed(list(root.itersiblings(preceding=True)))
        leaves = [*before, *root.iter(etree.Comment, etree.PI), *root.itersiblings()]
        for leaf, content in zip(leaves, self._leaves, strict=True):
            leaf.text = escape(content)

    def _write(self, nodes: Iterable[Node]) -> None:
        """Add the XML of these nodes. This is the hot loop of an XPath, so it is tuned."""
        pieces = self._pieces
        needs_text = self._needs.text
        for node in nodes:
            if type(node) is str:
                if needs_text:
                    is_plain = "&" not in node and "<" not in node and ">" not in node
                    pieces.append(node if is_plain else _text(node))
            elif node[0] not in SPECIAL:
                start_tag, end_tag = self._tags.get(node[0]) or self._tag(node[0])
                pieces.append(start_tag)
                start = 1
                if len(node) > 1 and type(node[1]) is tuple and node[1][0] == ATTRS:
                    start = 2
                    self._write_attributes(node[1])
                pieces.append(">")
                if len(node) > start:
                    self._write(node[start:])
                pieces.append(end_tag)
            elif is_mirrored(node):
                pieces.append("<!---->" if node[0] == COMMENT else f"<?{_target(node[1])}?>")
                self._leaves.append(node[-1])

    def _write_attributes(self, listed: Element) -> None:
        """Add the XML of an attribute list. Of two with one name, the first counts."""
        keys = self._keys
        written = set()
        for pair in listed[1:]:
            key = keys[pair[0]] if pair[0] in keys else self._key(pair[0])
            if key and key not in written:
                written.add(key)
                value = pair[1] if len(pair) > 1 else ""
                if "&" in value or "<" in value or '"' in value or "\n" in value or "\t" in value:
                    value = _value(value)
                self._pieces.append(f'{key}{value}"')

    def _tag(self, name: str) -> tuple[str, str]:
        """Return an element's start tag, without the closing >, and its end tag."""
        uri, local = self._names.split_for_etree(name)
        uses_default = self._default_uri is not None and uri in (None, self._default_uri)
        written = escape_name(local) if uri and uses_default else self._qualified(name)
        declaration = _declaration("xmlns", uri or "") if uses_default else ""
        self._tags[name] = f"<{written}{declaration}", f"</{written}>"
        return self._tags[name]

    def _key(self, name: str) -> str:
        """Return what comes before an attribute's value, or "" if the attribute is left out."""
        wanted = self._needs.attributes
        is_wanted = wanted is None or name in wanted or ":" in name
        self._keys[name] = f' {self._qualified(name)}="' if is_wanted else ""
        return self._keys[name]

    def _qualified(self, name: str) -> str:
        """Return a name as XML writes it, with a prefix if it is in a namespace."""
        uri, local = self._names.split_for_etree(name)
        if uri is None:
            self.loose_prefixes.update(name.split(":")[:-1])
            return escape_name(name)
        prefix = self._prefix_for(uri)
        self._uris[prefix] = uri
        return f"{prefix}:{escape_name(local)}"

    def _prefix_for(self, uri: str) -> str:
        """Return the prefix that a namespace has, or else the first free one of ns0, ns1...."""
        if uri == XML:
            return "xml"
        for prefix, known in self._uris.items():
            if known == uri:
                return prefix
        return next(f"ns{number}" for number in count() if f"ns{number}" not in self._uris)


def _parse_xml(markup: str) -> Any:
    parser = etree.XMLParser(huge_tree=True, collect_ids=False)
    try:
        return etree.XML(markup.encode(), parser)
    except (etree.XMLSyntaxError, UnicodeError):  # An unfit character is rare, and slow to find.
        return etree.XML(escape(markup).encode(), parser)


def _unwrapped(wrapper: Any) -> Any:
    """Make a document of a wrapper's children. Return an element that belongs to that document.

    The last child is there only to give access to the new document, and it is taken out of it.
    """
    last = etree.XSLT(etree.XML(_UNWRAP))(wrapper).xpath("/*")[-1]
    handle = last.makeelement("handle")
    handle.append(last)
    return handle


def _text(content: str) -> str:
    return content.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _value(content: str) -> str:
    return _IN_VALUE.sub(lambda found: f"&#{ord(found[0])};", content)


def _declaration(name: str, uri: str) -> str:
    """Return the attribute that declares a namespace. An empty URI means no namespace."""
    value = _value(escape_uri(uri)) if uri else ""
    return f' {name}="{value}"'


def _target(name: str) -> str:
    """Return an instruction's target as XML allows it. The name xml is reserved."""
    return "_" if name.lower() == "xml" else escape_name(name)


def is_mirrored(node: Node) -> bool:
    """Does the copy have a node of its own for this? An element, comment or instruction does."""
    return not isinstance(node, str) and node[0] not in (ATTRS, DECL)
