"""What a tree keeps of a document's namespace declarations."""

import re

from shtml.stream.events import Namespace
from shtml.tree.grammar import NAMESPACES, Element, attributes, element, inside

# The notes are in the order in which to_xml declares them, so that a round trip changes nothing.
# A default namespace that the root is not in belongs on the root only if it is noted first.
_FIRST, _ON_ROOT, _INSIDE = range(3)
_PREFIXED = re.compile(r"(?<![\w.:-])([\w.-]++):[^\W\d][\w.-]*")


class Declarations:
    """The notes say which prefixes there were. That is enough until one has a second meaning."""

    def __init__(self) -> None:
        self._noted: dict[Element, int] = {}  # Each with its rank.
        self._first: dict[str, str] = {}
        self._rebound: list[dict[str, str]] = [{}]  # For each open element.
        self._waiting: list[Namespace] = []
        self._root_takes_default = True

    def add(self, event: Namespace) -> None:
        self._waiting.append(event)

    def enter(self, name: str) -> None:
        """The element begins that the last declarations were on."""
        rebound, is_root = self._rebound[-1], len(self._rebound) == 1
        if is_root and ":" not in name:
            self._root_takes_default = False
        for short, uri, prefix, *_ in self._waiting:
            is_own = name.rpartition(":")[0] == short
            if prefix:
                rank = _INSIDE if prefix in self._first else _ON_ROOT
                if self._first.setdefault(prefix, uri) != uri or prefix in rebound:
                    rebound = rebound | {prefix: uri}
            elif self._root_takes_default and (is_root or not is_own):
                rank, self._root_takes_default = _ON_ROOT if is_own else _FIRST, False
            else:
                rank = _INSIDE
            self._noted.setdefault((short, uri, *filter(None, [prefix])), rank)
        self._rebound.append(rebound)
        self._waiting.clear()

    def leave(self, node: Element) -> Element:
        """The element, declaring each rebound prefix that an attribute, or a name as text, uses."""
        if not (rebound := self._rebound.pop()):
            return node
        given = attributes(node)
        used = _PREFIXED.findall(" ".join(given.values()))
        texts = (child.strip() for child in inside(node) if isinstance(child, str))
        used += [found[1] for found in map(_PREFIXED.fullmatch, texts) if found]
        kept = {f"xmlns:{prefix}": rebound[prefix] for prefix in used if prefix in rebound}
        return element(node[0], given | kept, inside(node)) if kept else node

    def notes(self) -> list[Element]:
        spaces = sorted(self._noted, key=self._noted.__getitem__)
        return [(NAMESPACES, *spaces)] if spaces else []
