"""What the three kinds of query share: they find places, and a place knows its node."""

import threading
from abc import ABC, abstractmethod
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeAlias, TypeVar

from shtml.errors import QueryError, brief
from shtml.markup.names import Names, Prefixes
from shtml.tree.grammar import SPECIAL, TOP, Forest, Tree, as_forest, inside, is_forest

# An item of a tree, its index in the tuple that holds it, and that tuple's place. The outermost
# place holds the list of the nodes that were given, and has no parent.
Place: TypeAlias = tuple[Any, int, "Place | None"]
Path: TypeAlias = tuple[int, ...]
Trie: TypeAlias = dict[int, Any]  # From an index to the trie below it, and from HERE to a place.
M = TypeVar("M")

HERE = -1
OMITTED: Any = object()
_MIRRORS_KEPT = 4


class Query(ABC):
    """A query that can be called on any number of trees."""

    def __init__(self, source: Any, namespaces: Prefixes) -> None:
        self.source, self.namespaces = source, namespaces

    @abstractmethod
    def places(self, tree: Tree) -> list[Place]:
        """Where the matches are, in document order, each once."""

    def __call__(self, tree: Tree) -> Any:
        return [place[0] for place in self.places(tree)]

    def on(self, tree: Tree) -> Any:
        """The answer for a tree, or the query itself if the tree was left out."""
        return self if tree is OMITTED else self(tree)

    def __repr__(self) -> str:
        return f"{type(self).__name__.lower()}({self.source!r})"


def query_text(kind: str, source: object) -> str:
    if not isinstance(source, str):
        raise QueryError(f"{kind}: expected a string first and the tree last, got {brief(source)}")
    return str.__str__(source)


def path(place: Place) -> Path:
    """The indices that lead to a place."""
    indices = []
    while place[2] is not None:
        indices.append(place[1])
        place = place[2]
    return tuple(reversed(indices))


def trie(places: list[Place]) -> Trie:
    """The ways to some places, merged. Unlike their paths, it takes no longer for being deep."""
    top: Trie = {}
    known: dict[int, Trie] = {}

    def branch(place: Place) -> Trie:
        if place[2] is None:
            return top
        if id(place) not in known:
            known[id(place)] = branch(place[2]).setdefault(place[1], {})
        return known[id(place)]

    for place in places:
        branch(place)[HERE] = place
    return top


def in_order(places: list[Place], *, outermost: bool = False) -> list[Place]:
    """The places in document order, each once; if asked, without those inside another."""
    found, waiting = [], [trie(places)]
    while waiting:
        branch = waiting.pop()
        if HERE in branch:
            found.append(branch.pop(HERE))
            if outermost:
                continue
        waiting += [branch[index] for index in sorted(branch, reverse=True)]
    return found


def bare_namespaces(nodes: Forest, namespaces: Prefixes) -> set[str | None]:
    """Where a name without a prefix is looked for."""
    found: set[str | None] = {None}
    plain = Names("", namespaces)
    for node in nodes:
        is_top = not isinstance(node, str) and node[0] == TOP
        names = Names(node, namespaces) if is_top else plain
        for top in inside(node) if is_top else [node]:
            if not isinstance(top, str) and top[0] not in SPECIAL:
                found |= names.bare(top[0])
    return found


_mirrors: OrderedDict[Hashable, tuple[object, Any]] = OrderedDict()
_lock = threading.Lock()


def mirrored(tree: Tree, build: Callable[..., M], *details: Hashable) -> M:
    """`build(nodes, *details)`, remembered for the last few trees.

    Trees are told apart by identity, since hashing one takes as long as walking it. A list may
    have changed since it was last seen, so it is known by the identities of its nodes.
    """
    held = tuple(tree) if is_forest(tree) else (tree,)
    key = (build, details, *map(id, held))
    with _lock:
        if key in _mirrors:
            _mirrors.move_to_end(key)
            return _mirrors[key][1]  # type: ignore[no-any-return]
    mirror = build(as_forest(tree), *details)
    with _lock:
        _mirrors[key] = (held, mirror)  # Holding the nodes keeps their ids from being reused.
        while len(_mirrors) > _MIRRORS_KEPT:
            _mirrors.popitem(last=False)
    return mirror
