"""A tree's elements as turbohtml holds them, under names that it accepts."""

import re
import threading
from typing import Any

from shtml.markup.elements import html_name
from shtml.markup.names import Names
from shtml.queries.query import Place
from shtml.queries.selector import unescape
from shtml.readers.building import paused_collector
from shtml.tree.grammar import ATTRS, SPECIAL, TOP, Forest

_PLAIN_NAME = re.compile("[a-z][a-z0-9_-]*")


class Spellings(dict[str, str]):
    """Each name in a tree, to one that the engine accepts and that no other name has."""

    def __init__(self) -> None:
        self.qualified: list[str] = []
        self._taken: set[str] = set()
        self._spelling: dict[str, str] = {}  # By the name in lower case.

    def __missing__(self, name: str) -> str:
        lower = name.lower()
        if lower not in self._spelling:
            plain = html_name(name).lower()
            if not _PLAIN_NAME.fullmatch(plain) or plain in self._taken:
                plain = f"§{len(self._spelling)}"
            self._spelling[lower] = plain
            self._taken.add(plain)
        if ":" in name:
            self.qualified.append(name)
        self[name] = self._spelling[lower]
        return self[name]

    def matching(
        self, prefix: str | None, spelt: str, names: Names, bare: set[str | None]
    ) -> list[str]:
        """The spellings of all the names that a name in a selector stands for."""
        local = None if spelt == "*" else unescape(spelt).lower()
        spaces: set[str | None] = bare if prefix is None else {None}
        if prefix and prefix != "*":
            spaces = {names.uri(unescape(prefix))}
        found = {self._spelling[local]} if prefix is None and local in self._spelling else set()
        for name in self.qualified if prefix is None else self:
            uri, own = names.split(name)
            if (prefix == "*" or uri in spaces) and local in (None, own.lower()):
                found.add(self[name])
        return sorted(found)


class Mirror:
    """It has no texts or comments, which only `:empty` would ask about."""

    def __init__(self, nodes: Forest) -> None:
        import turbohtml

        self._element: Any = turbohtml.Element
        self.nodes = nodes
        self.tags, self.keys = Spellings(), Spellings()
        self.places: dict[Any, Place] = {}
        self.marks: set[str] = set()  # The states that have been worked out.
        self.lock = threading.Lock()
        self.top: Any = turbohtml.DocumentFragment()
        with paused_collector():
            self._add_children((tuple(nodes), 0, None), self.top)

    def _add_children(self, place: Place, parent: Any) -> None:
        """The hot loop of a first query."""
        new, tags, keys, places = self._element, self.tags, self.keys, self.places
        index = -1
        for node in place[0]:
            index += 1
            if type(node) is str:
                continue
            if node[0] not in SPECIAL:
                attrs, first = {}, 1
                if len(node) > 1 and type(listed := node[1]) is tuple and listed[0] == ATTRS:
                    first = 2
                    for pair in listed[:0:-1]:  # Backwards, so that the first of a name counts.
                        attrs[keys[pair[0]]] = pair[1] if len(pair) > 1 else ""
                element = new(tags[node[0]], attrs)
                parent.append(element)
                places[element] = own = (node, index, place)
                if len(node) > first and (len(node) > first + 1 or type(node[first]) is tuple):
                    self._add_children(own, element)
            elif node[0] == TOP:
                self._add_children((node, index, place), parent)
