"""What a tree keeps of a document's namespace declarations."""

import re

from shtml.stream.events import Namespace
from shtml.tree.grammar import NAMESPACES, Element, attributes, element, inside

_PREFIX_IN_A_VALUE = re.compile(r"(?<![\w.:-])([\w.-]++):[^\W\d]")


class Declarations:
    """The notes say which prefixes there were. That is enough until one has a second meaning."""

    def __init__(self) -> None:
        self._noted: dict[Element, bool] = {}  # Could it be declared on the root element?
        self._first: dict[str, str] = {}
        self._ambiguous: set[str] = set()
        self._scopes: list[dict[str, str]] = [{}]
        self._new: dict[str, str] = {}

    def add(self, event: Namespace, in_plain_root: bool) -> None:
        short, uri, prefix = event[:3]
        outermost = prefix not in self._first and bool(prefix or not in_plain_root)
        self._noted.setdefault((short, uri, *filter(None, [prefix])), outermost)
        if self._first.setdefault(prefix, uri) != uri and prefix:
            self._ambiguous.add(prefix)
        self._new[prefix] = uri

    def enter(self) -> None:
        self._scopes.append(self._scopes[-1] | self._new if self._new else self._scopes[-1])
        self._new.clear()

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
        # This is the order in which to_xml declares them, so that a round trip changes nothing.
        spaces = sorted(self._noted, key=lambda space: not self._noted[space])
        return [(NAMESPACES, *spaces)] if spaces else []
