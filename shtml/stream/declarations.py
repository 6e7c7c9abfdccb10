"""What a tree keeps of a document's namespace declarations."""

import re

from shtml.stream.namespaces import Declared
from shtml.tree.grammar import NAMESPACES, Element, attrs, children, element

# The notes are in the order in which to_xml declares them, so that a round trip changes nothing.
# A default namespace that the root is not in belongs on the root only if it is noted first.
_FIRST, _ON_ROOT, _INSIDE = range(3)
_PREFIXED = re.compile(r"(?<![\w.:-])([\w.-]++):[^\W\d][\w.-]*")


class Declarations:
    """The notes say which prefixes there were. That is enough until one has a second meaning."""

    def __init__(self) -> None:
        self.seen: set[Declared] = set()
        self.root = ""
        self._ranks: dict[Element, int] = {}
        self._first: dict[str, str] = {}  # The first meaning of each prefix.
        self._root_takes_default = True

    def enter(self, name: str, declared: list[Declared], rebound: dict[str, str]) -> dict[str, str]:
        """Note what an element declares. Returns the prefixes that have a second meaning in it."""
        is_root, self.root = not self.root, self.root or name
        if is_root and ":" not in name:
            self._root_takes_default = False
        self.seen.update(declared)
        for short, uri, prefix in declared:
            is_own = name.rpartition(":")[0] == short
            if prefix:
                rank = _INSIDE if prefix in self._first else _ON_ROOT
                if self._first.setdefault(prefix, uri) != uri or prefix in rebound:
                    rebound = rebound | {prefix: uri}
            elif self._root_takes_default and (is_root or not is_own):
                rank, self._root_takes_default = _ON_ROOT if is_own else _FIRST, False
            else:
                rank = _INSIDE
            self._ranks.setdefault((short, uri, *filter(None, [prefix])), rank)
        return rebound

    def notes(self) -> list[Element]:
        spaces = sorted(self._ranks, key=self._ranks.__getitem__)
        return [(NAMESPACES, *spaces)] if spaces else []

    def spellings(self, name: str) -> set[str]:
        """The names in the tree that a name asked for may have, by the rules of a CSS selector."""
        prefix, _, local = name.rpartition(":")
        ids = {short for short, _, used in self.seen if used == prefix}
        if not prefix:
            own = self.root.rpartition(":")[0]
            is_known = any(own == short for short, _, _ in self.seen)
            ids = set() if not is_known else {own} if own in ids else {own, *ids}
        return {name, *(f"{short}:{local}" for short in ids)}


def keep_prefixes(node: Element, rebound: dict[str, str]) -> Element:
    """The element, declaring each rebound prefix that an attribute, or a name as text, uses."""
    given = attrs(node)
    used = _PREFIXED.findall(" ".join(given.values()))
    texts = (child.strip() for child in children(node) if isinstance(child, str))
    used += [found[1] for found in map(_PREFIXED.fullmatch, texts) if found]
    kept = {f"xmlns:{prefix}": rebound[prefix] for prefix in used if prefix in rebound}
    return element(node[0], given | kept, children(node)) if kept else node
