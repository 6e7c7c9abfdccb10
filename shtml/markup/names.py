"""What the colons in a tree's names mean."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Self, TypeAlias

from shtml.errors import QueryError, ShtmlError, brief
from shtml.markup.elements import XML, html_name
from shtml.tree.grammar import ATTRS, CHILDLESS, NAMESPACES, Forest, Node, Tree, note
from shtml.tree.quoted import plain

Prefixes: TypeAlias = Mapping[str, str] | None

_URI = re.compile(r"[A-Za-z][A-Za-z0-9+.]*:|.*/")  # With no hyphen in a scheme, for v-on:a:b.
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
XML_NAME = re.compile(r"(?:[^\W\d]|:)[\w:.\xb7\u0300-\u036f-]*")


def prefix_table(namespaces: Prefixes) -> dict[str, str]:
    """The caller's `namespaces=`, checked."""
    if namespaces is None:
        return {}
    if isinstance(namespaces, Mapping):
        table = {plain(prefix): plain(uri) for prefix, uri in namespaces.items()}
        if all(
            isinstance(prefix, str) and XML_NAME.fullmatch(prefix) and uri and isinstance(uri, str)
            for prefix, uri in table.items()
        ):
            return table
    raise ShtmlError(f"namespaces= takes prefixes and their URIs, not {brief(namespaces)}")


class Names:
    """The namespaces that a tree notes, with those that the caller gives."""

    def __init__(self, tree: Tree, namespaces: Prefixes = None) -> None:
        noted = note(NAMESPACES, tree)
        self.given = prefix_table(namespaces)
        self.declared = [(uri, "".join(prefix)) for _, uri, *prefix in noted]  # "" is the default.
        self._short = {short: uri for short, uri, *_ in noted}

    @classmethod
    def of(cls, nodes: Forest, namespaces: Prefixes) -> Self:
        """Those of a lone document. Several nodes have no notes in common."""
        return cls(nodes[0] if len(nodes) == 1 else "", namespaces)

    def split(self, name: str) -> tuple[str | None, str]:
        """The namespace and local name. A name with any other colon is just a name."""
        left, _, local = name.rpartition(":")
        uri = self._short.get(left) or self.given.get(left)
        if uri is None and ":" in name and (_URI.match(left) or left in self.given.values()):
            uri = left
        return (uri, local) if uri and local else (None, name)

    def split_for_etree(self, name: str) -> tuple[str | None, str]:
        """The same, except that ElementTree and lxml take xml: for a namespace too."""
        return (XML, name[4:]) if name.startswith("xml:") else self.split(name)

    def meanings(self, prefix: str) -> list[str]:
        """The URIs that a prefix in a query might stand for."""
        if prefix in self.given or prefix in self._short:
            return [self.given.get(prefix) or self._short[prefix]]
        return list(dict.fromkeys(uri for uri, used in self.declared if used == prefix))

    def uri(self, prefix: str) -> str:
        """The one URI that a prefix in a query stands for."""
        match self.meanings(prefix):
            case [uri]:
                return uri
            case []:
                problem = "is not declared in this tree"
            case several:
                problem = f"means {' and '.join(several)} in this document"
        raise QueryError(f"the prefix {prefix} {problem}; pass namespaces={{{prefix!r}: URI}}")

    def default_on(self, root_uri: str | None) -> str | None:
        """The default namespace of a root element: the one that is noted first, or its own."""
        defaults = (
            uri
            for index, (uri, prefix) in enumerate(self.declared)
            if root_uri and not prefix and (index == 0 or uri == root_uri)
        )
        return next(defaults, None)

    def bare(self, top_name: str) -> set[str | None]:
        """Where a bare name is looked for, under a top element of this name."""
        own, _ = self.split(top_name)
        defaults = {uri for uri, prefix in self.declared if not prefix}
        is_prefixed = own and own not in defaults  # An envelope, say, whose parts have defaults.
        return {None, own, *(defaults if is_prefixed else ())}

    def in_full(self, name: str) -> str:
        uri, local = self.split(name)
        return f"{uri}:{local}" if uri else local

    def for_html(self, name: str) -> str:
        """With the document's prefix, if it has one and HTML does not know the namespace."""
        (uri, local), full = self.split(name), self.in_full(name)
        prefix = next((p for known, p in self.declared if p and known == uri), None)
        return f"{prefix}:{local}" if prefix and html_name(full) == full else full


def unshortened(nodes: Forest) -> Forest:
    """The nodes, with the names of any document that was read with `namespaces=` in full."""
    return [
        _respelt(node, Names(node).in_full)
        if any(short != uri for short, uri, *_ in note(NAMESPACES, node))
        else node
        for node in nodes
    ]


def prefixed(nodes: Forest) -> Forest:
    """The same, but with a document's own prefixes for the namespaces that HTML does not know."""
    return [
        _respelt(node, Names(node).for_html)
        if any(short != uri or prefix for short, uri, *prefix in note(NAMESPACES, node))
        else node
        for node in nodes
    ]


def _respelt(doc: Any, spell: Callable[[str], str]) -> Node:
    spell = cache(spell)

    def visit(node: Node) -> Node:
        if isinstance(node, str) or (node[0] in CHILDLESS and node[0] != ATTRS):
            return node
        return (spell(node[0]), *map(visit, node[1:]))

    return (*doc[:2], *map(visit, doc[2:]))
