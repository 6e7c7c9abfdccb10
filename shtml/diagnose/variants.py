"""For `why`: the small changes to a query that are worth trying, when one of its steps fails."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any

from shtml.diagnose.pieces import NAME_ROLES, CutQuery
from shtml.markup.names import Names
from shtml.queries.css.search import Css
from shtml.queries.xpath.search import XPath
from shtml.tree.grammar import Element, attrs

_LONG_VALUE = 80  # Nobody means to type a value as long as this.
_MAX_NEAR_NAMES = 3
_LEAST_SIMILARITY = 0.65  # It is just low enough for dvi to be near div.

_CHILD_SEPARATORS: dict[type, str] = {Css: " > ", XPath: "/"}  # An SXML path needs none.
_ROLE_IN_WORDS = {"tag": "element", "key": "attribute"}
_POSITION = re.compile(r"\[\s*\d+\s*\]")


@dataclass(frozen=True, slots=True)
class Variant:
    """A changed query. If it has matches, then `cause` is why the original had none.

    `sources` has its pieces, for `CutQuery.joined`. Each is some text, or a step of an SXML path.
    """

    cause: str
    sources: list[Any]
    prefixes: dict[str, str] = field(default_factory=dict)  # To add to `namespaces=`.


class Vocabulary:
    """The names that a tree really has, by role: tag, key (of an attribute), class, id, value."""

    def __init__(self, elements: list[Element], names: Names) -> None:
        self.names = names
        self.words: dict[str, list[str]] = {role: [] for role in NAME_ROLES}
        for node in elements:
            given = attrs(node)
            self.words["tag"].append(node[0])
            self.words["key"] += given.keys()
            self.words["class"] += given.get("class", "").split()
            self.words["id"] += given.get("id", "").split()
            self.words["value"] += [value for value in given.values() if len(value) < _LONG_VALUE]
        self.words = {role: list(dict.fromkeys(words)) for role, words in self.words.items()}

    def near(self, role: str, word: str) -> list[str]:
        """Return the tree's names that this word may be a misspelling of, the nearest first."""
        candidates: Iterable[str] = self.words[role]
        if role == "tag":  # Only the local name counts, without its namespace.
            candidates = (self.names.split(name)[1] for name in candidates)
        by_lower_case = {name.lower(): name for name in candidates if name != word}
        nearest = get_close_matches(word.lower(), by_lower_case, _MAX_NEAR_NAMES, _LEAST_SIMILARITY)
        return [by_lower_case[name] for name in nearest]

    def namespaces(self, role: str, local: str) -> set[str | None]:
        """Return the namespaces in which the tree has this local name. None is for no namespace."""
        return {uri for uri, name in map(self.names.split, self.words[role]) if name == local}


def variants(cut: CutQuery, step: range, vocabulary: Vocabulary) -> Iterator[Variant]:
    """Yield changes to the failing step, whose pieces have these indices, the likeliest first."""
    for index in step:
        yield from _tbody_variants(cut, index)
        yield from _namespace_variants(cut, index, vocabulary)
        yield from _spelling_variants(cut, index, vocabulary)
    yield from _position_variants(cut, step)
    descendant = " " if isinstance(cut.query, Css) else "//"
    for index in step:
        if cut.pieces[index].role == "child":
            sources = cut.spliced(index, index + 1, descendant)
            yield Variant("It is further down, not a child", sources)


def _position_variants(cut: CutQuery, step: range) -> Iterator[Variant]:
    """Put parentheses around what comes before an XPath's position: //li[5] becomes (//li)[5]."""
    if not isinstance(cut.query, XPath):
        return
    step_text = "".join(cut.sources[step.start : step.stop])
    if _POSITION.fullmatch(step_text):
        cause = "A position counts among siblings, not among all the matches"
        yield Variant(cause, ["(", *cut.sources[: step.start], ")", *cut.sources[step.start :]])


def _tbody_variants(cut: CutQuery, index: int) -> Iterator[Variant]:
    """Put a `tbody` before a `tr`, or take one out."""
    piece = cut.pieces[index]
    if piece.role != "tag":
        return
    separator = _CHILD_SEPARATORS.get(type(cut.query))
    tbody = ["tbody", separator] if separator else ["tbody"]
    if piece.word == "tr" and index > 0:
        cause = "The rows are in a tbody, which browsers imply even where none is written"
        yield Variant(cause, cut.spliced(index, index, *tbody))
    if piece.word == "tbody":
        cause = "There is no tbody here, though a browser's tree would have one"
        yield Variant(cause, cut.spliced(index, index + len(tbody)))


def _spelling_variants(cut: CutQuery, index: int, vocabulary: Vocabulary) -> Iterator[Variant]:
    """Replace a name by each that is near it in the tree."""
    piece = cut.pieces[index]
    if piece.role not in NAME_ROLES:
        return
    kind = _ROLE_IN_WORDS.get(piece.role, piece.role)
    for near in vocabulary.near(piece.role, piece.word):
        cause = f"There is no {kind} {piece.word} there, but there is {near}"
        yield Variant(cause, cut.spliced(index, index + 1, piece.source.replace(piece.word, near)))


def _namespace_variants(cut: CutQuery, index: int, vocabulary: Vocabulary) -> Iterator[Variant]:
    """Ask for a name in each namespace in which the tree has it."""
    piece = cut.pieces[index]
    if piece.role not in ("tag", "key"):
        return
    prefix, _, local = piece.word.rpartition(":")
    uris = vocabulary.namespaces(piece.role, local)
    for uri in sorted(filter(None, uris)):
        cause = f"{local} is in the namespace {uri}"
        if prefix:
            asked = " or ".join(vocabulary.names.meanings(prefix))
            yield Variant(f"{cause}, not {asked}", cut.sources, {prefix: uri})
        else:
            new = _prefix_for(uri, vocabulary.names)
            yield Variant(cause, _prefixed(cut, range(index, index + 1), new), {new: uri})
            # The later steps are likely to be in the same namespace.
            yield Variant(cause, _prefixed(cut, range(index, len(cut.pieces)), new), {new: uri})
    if prefix and None in uris:
        bare = piece.source.replace(_written(prefix, cut), "", 1)
        yield Variant(f"{local} is in no namespace", cut.spliced(index, index + 1, bare))


def _prefix_for(uri: str, names: Names) -> str:
    return next((prefix for known, prefix in names.declared if known == uri and prefix), "ns")


def _prefixed(cut: CutQuery, indices: range, prefix: str) -> list[Any]:
    """Return the sources, with a prefix on each bare name here that has the role of the first."""
    role = cut.pieces[indices[0]].role
    sources = list(cut.sources)
    for index in indices:
        piece = cut.pieces[index]
        if piece.role == role and ":" not in piece.word:
            sources[index] = piece.source.replace(piece.word, _written(prefix, cut) + piece.word, 1)
    return sources


def _written(prefix: str, cut: CutQuery) -> str:
    """Return a prefix as this kind of query writes it before a name."""
    return f"{prefix}|" if isinstance(cut.query, Css) else f"{prefix}:"
