"""What a tree keeps of a document's namespace declarations."""

import re
from enum import IntEnum

from shtml.stream.namespaces import Declared
from shtml.tree.grammar import NAMESPACES, Element, attrs, children, element

_PREFIXED_NAME = re.compile(r"(?<![\w.:-])(?P<prefix>[\w.-]++):[^\W\d][\w.-]*")


class _Rank(IntEnum):
    """The notes are in the order in which `to_xml` declares them, so a round trip keeps them."""

    FIRST = 0  # A default namespace that the root is not in goes on the root only if noted first.
    ON_ROOT = 1
    INSIDE = 2


class Declarations:
    """Collects a document's declarations, for its *NAMESPACES* note.

    The note says which prefixes there were, but not where. That is enough unless a prefix is
    *rebound*: given a second meaning. Then `keep_prefixes` declares it where it is used.
    """

    def __init__(self) -> None:
        self._seen: set[Declared] = set()
        self._root_name = ""
        self._ranks: dict[Element, _Rank] = {}  # For each entry of the note.
        self._first_uris: dict[str, str] = {}  # The first meaning of each prefix.
        self._root_takes_default = True  # May a default namespace still be written on the root?

    def enter(self, name: str, declared: list[Declared], rebound: dict[str, str]) -> dict[str, str]:
        """Note what an element declares. From the rebound prefixes around it, give those in it."""
        is_root = not self._root_name
        if is_root:
            self._root_name = name
            self._root_takes_default = ":" in name
        self._seen.update(declared)
        for namespace_id, uri, prefix in declared:
            if not prefix:
                is_own = name.rpartition(":")[0] == namespace_id
                self._ranks.setdefault((namespace_id, uri), self._rank_default(is_root, is_own))
                continue
            rank = _Rank.INSIDE if prefix in self._first_uris else _Rank.ON_ROOT
            self._ranks.setdefault((namespace_id, uri, prefix), rank)
            first_uri = self._first_uris.setdefault(prefix, uri)
            if uri != first_uri or prefix in rebound:
                rebound = rebound | {prefix: uri}
        return rebound

    def _rank_default(self, is_root: bool, is_own: bool) -> _Rank:
        """The rank of a default namespace. `is_own` if the element that declares it is in it."""
        if not self._root_takes_default or (is_own and not is_root):
            return _Rank.INSIDE
        self._root_takes_default = False
        return _Rank.ON_ROOT if is_own else _Rank.FIRST

    def notes(self) -> list[Element]:
        """The *NAMESPACES* note in a list, or [] if nothing was declared."""
        if not self._ranks:
            return []
        entries = sorted(self._ranks, key=lambda entry: self._ranks[entry])
        return [(NAMESPACES, *entries)]

    def names_matching(self, name: str) -> set[str]:
        """The names in the tree that this name matches, by the rules of a CSS selector."""
        prefix, _, local = name.rpartition(":")
        ids = self._ids_of(prefix) if prefix else self._ids_of_bare_names()
        return {name} | {f"{namespace_id}:{local}" for namespace_id in ids}

    def _ids_of(self, prefix: str) -> set[str]:
        return {declared.id for declared in self._seen if declared.prefix == prefix}

    def _ids_of_bare_names(self) -> set[str]:
        """The root's namespace; and if the root has a prefix, every default namespace too."""
        root_id = self._root_name.rpartition(":")[0]
        if not any(declared.id == root_id for declared in self._seen):
            return set()
        defaults = self._ids_of("")
        if root_id in defaults:
            return {root_id}
        return {root_id, *defaults}


def keep_prefixes(node: Element, rebound: dict[str, str]) -> Element:
    """The element, declaring each rebound prefix that its values use, as type="xs:int" does."""
    attributes = attrs(node)
    used = _PREFIXED_NAME.findall(" ".join(attributes.values()))
    for child in children(node):
        if isinstance(child, str) and (found := _PREFIXED_NAME.fullmatch(child.strip())):
            used.append(found["prefix"])
    kept = {f"xmlns:{prefix}": rebound[prefix] for prefix in used if prefix in rebound}
    if not kept:
        return node
    return element(node[0], attributes | kept, children(node))
