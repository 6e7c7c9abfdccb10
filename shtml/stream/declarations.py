"""What a tree keeps of a document's namespace declarations."""

import re

from shtml.stream.events import Namespace
from shtml.tree.grammar import NAMESPACES, Element, attributes, element, inside

# The notes are in the order in which to_xml declares them, so that a round trip changes nothing.
# A default namespace that the root is not in belongs on the root only if it is noted first.
_FIRST, _ON_ROOT, _INSIDE = range(3)
_PREFIX_IN_A_VALUE = re.compile(r"(?<![\w.:-])([\w.-]++):[^\W\d]")


class Declarations:
    """The notes say which prefixes there were. That is enough until one has a second meaning."""

    def __init__(self) -> None:
        self._noted: dict[Element, int] = {}  # Each with its rank.
        self._first: dict[str, str] = {}
        self._ambiguous: set[str] = set()
        self._scopes: list[dict[str, str]] = [{}]
        self._waiting: list[Namespace] = []
        self._root_takes_default = True

    def add(self, event: Namespace) -> None:
        self._waiting.append(event)

    def enter(self, name: str) -> None:
        """The element begins that the last declarations were on."""
        scope, is_root = self._scopes[-1], len(self._scopes) == 1
        if is_root and ":" not in name:
            self._root_takes_default = False
        for short, uri, prefix, *_ in self._waiting:
            is_own = name.rpartition(":")[0] == short
            if prefix:
                rank = _INSIDE if prefix in self._first else _ON_ROOT
                if self._first.setdefault(prefix, uri) != uri:
                    self._ambiguous.add(prefix)
            elif self._root_takes_default and (is_root or not is_own):
                rank, self._root_takes_default = _ON_ROOT if is_own else _FIRST, False
            else:
                rank = _INSIDE
            self._noted.setdefault((short, uri, *filter(None, [prefix])), rank)
        self._scopes.append(
            scope | {e.prefix: e.uri for e in self._waiting} if self._waiting else scope
        )
        self._waiting.clear()

    def leave(self, node: Element) -> Element:
        """The element, with a declaration of each ambiguous prefix in its values and texts."""
        scope = self._scopes.pop()
        if not self._ambiguous:
            return node
        given = attributes(node)
        values = [*given.values(), *(child for child in inside(node) if isinstance(child, str))]
        used = _PREFIX_IN_A_VALUE.findall(" ".join(values))
        kept = {f"xmlns:{p}": scope[p] for p in used if p in self._ambiguous and p in scope}
        return element(node[0], given | kept, inside(node)) if kept else node

    def notes(self) -> list[Element]:
        spaces = sorted(self._noted, key=self._noted.__getitem__)
        return [(NAMESPACES, *spaces)] if spaces else []
