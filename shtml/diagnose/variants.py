"""For `why`: a query cut into steps, and the near neighbours of a query that are worth trying."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import pairwise
from typing import Any, NamedTuple

from shtml.markup.names import Names
from shtml.queries.css.search import Css
from shtml.queries.css.syntax import HOLD_SELECTORS, tokens_of
from shtml.queries.query import Query
from shtml.queries.sxpath import SXPath
from shtml.queries.xpath.search import XPath
from shtml.queries.xpath.syntax import LITERAL
from shtml.tree.grammar import Element, attrs

_XPATH_TOKEN = re.compile(
    rf"(?P<literal>{LITERAL})|(?P<axis>[\w-]+::|\$[\w.-]+|[\w-]+\s*(?=\()|\b(?:and|or|div|mod)\b(?=\s+[\w(@$'\".]))"
    r"|(?P<key>@[\w.:-]+)|(?P<name>[^\W\d][\w.-]*(?::[^\W\d][\w.-]*)?)|//?|.",
    re.DOTALL,
)
_ROLES = ("tag", "class", "id", "key", "value")


class Piece(NamedTuple):
    """Part of a query. A `role` of tag, class, id, key or value means that `word` is a name."""

    source: Any
    role: str = ""
    word: str = ""


class Vocabulary:
    """The names that a tree really has, for each role."""

    def __init__(self, elements: list[Element], names: Names) -> None:
        self.names = names
        self.words: dict[str, Counter[str]] = {role: Counter() for role in _ROLES}
        for node in elements:
            given = attrs(node)
            self.words["tag"][node[0]] += 1
            self.words["key"].update(given.keys())
            self.words["class"].update(given.get("class", "").split())
            self.words["id"].update(given.get("id", "").split())
            self.words["value"].update(value for value in given.values() if len(value) < 80)

    def near(self, role: str, word: str) -> list[str]:
        words: Iterable[str] = self.words[role]
        if role == "tag":
            words = (self.names.split(own)[1] for own in words)
        known = {own.lower(): own for own in words if own != word}
        return [known[own] for own in get_close_matches(word.lower(), known, 3, 0.65)]


Variant = tuple[str, list[Any], dict[str, str]]  # The cause, the new pieces, any new prefixes.


class Pieces:
    """One query as pieces. `cuts` are the counts of pieces at which a step ends."""

    def __init__(self, query: Query) -> None:
        self.query = query
        cut_up = _css if isinstance(query, Css) else _xpath if isinstance(query, XPath) else _sxpath
        self.pieces, self.cuts = cut_up(query)
        self.sources = [piece.source for piece in self.pieces]

    def joined(self, sources: list[Any]) -> Any:
        return list(sources) if isinstance(self.query, SXPath) else "".join(sources)

    def remade(self, sources: list[Any], more: dict[str, str] | None = None) -> Query:
        namespaces = {**(self.query.namespaces or {}), **(more or {})}
        if isinstance(self.query, XPath):
            return XPath(self.joined(sources), namespaces, self.query.variables)
        return type(self.query)(self.joined(sources), namespaces)

    def variants(self, step: range, vocabulary: Vocabulary) -> Iterator[Variant]:
        """Small changes to the failing step, each with the cause that it would point to."""
        sources = self.sources
        child = {Css: " > ", XPath: "/"}.get(type(self.query))

        def put(start: int, stop: int, *new: Any) -> list[Any]:
            return [*sources[:start], *new, *sources[stop:]]

        for index in step:
            _, role, word = self.pieces[index]
            if role == "tag" and word == "tr" and index:
                cause = "The rows are in a tbody, which browsers imply even where none is written"
                yield cause, put(index, index, "tbody", *filter(None, [child])), {}
            if role == "tag" and word == "tbody":
                cause = "There is no tbody here, though a browser's tree would have one"
                yield cause, put(index, index + 1 + bool(child)), {}
            if role in ("tag", "key"):
                yield from self._namespaces(index, vocabulary)
            for near in vocabulary.near(role, word) if role in _ROLES else ():
                mended = sources[index].replace(word, near)
                yield (
                    f"There is no {_called(role, word)} there, but there is {near}",
                    put(index, index + 1, mended),
                    {},
                )
        if isinstance(self.query, XPath) and re.fullmatch(
            r"\[\s*\d+\s*\]", "".join(sources[step.start : step.stop])
        ):
            cause = "A position counts among siblings, not among all the matches"
            yield cause, ["(", *sources[: step.start], ")", *sources[step.start :]], {}
        for index in step:
            if self.pieces[index].role == "child":
                deeper = " " if isinstance(self.query, Css) else "//"
                yield "It is further down, not a child", put(index, index + 1, deeper), {}

    def _namespaces(self, index: int, vocabulary: Vocabulary) -> Iterator[Variant]:
        source, role, word = self.pieces[index]
        prefix, _, local = word.rpartition(":")
        names, bar = vocabulary.names, "|" if isinstance(self.query, Css) else ":"
        spaces = {uri for uri, own in map(names.split, vocabulary.words[role]) if own == local}
        for uri in sorted(filter(None, spaces)):
            if prefix:
                asked = " or ".join(names.meanings(prefix))
                yield f"{local} is in the namespace {uri}, not {asked}", self.sources, {prefix: uri}
                continue
            short = next((p for u, p in names.declared if u == uri and p), "ns")
            # The later steps are likely to be in the same namespace.
            for last in (index, len(self.pieces)):
                sources = [
                    p.source.replace(p.word, f"{short}{bar}{p.word}", 1)
                    if index <= at <= last and p.role == role and ":" not in p.word
                    else p.source
                    for at, p in enumerate(self.pieces)
                ]
                yield f"{local} is in the namespace {uri}", sources, {short: uri}
        if prefix and None in spaces:
            bare = source.replace(f"{prefix}{bar}", "", 1)
            yield (
                f"{local} is in no namespace",
                [*self.sources[:index], bare, *self.sources[index + 1 :]],
                {},
            )


def _called(role: str, word: str) -> str:
    return {"tag": "element", "key": "attribute"}.get(role, role) + f" {word}"


def _css(query: Any) -> tuple[list[Piece], list[int]]:
    pieces: list[Piece] = []
    cuts = []
    for group in _groups(tokens_of(query.source.strip())):
        pieces += _css_pieces(group)
        if not _is_joint(group[0]):
            cuts.append(len(pieces))
    return pieces, cuts


def _groups(tokens: list[Any]) -> list[list[Any]]:
    """The tokens of each simple selector, and of each combinator or comma with its spaces."""
    groups: list[list[Any]] = []
    for before, token in pairwise([None, *tokens]):
        is_prefixed = token == "|" and groups and not _is_joint(before)
        if before in (".", ":", "|") or is_prefixed or (_is_joint(before) and _is_joint(token)):
            groups[-1].append(token)
        else:
            groups.append([token])
    return groups


def _is_joint(token: Any) -> bool:
    return token is not None and (token.type == "whitespace" or token in (">", "+", "~", ","))


def _css_pieces(group: list[Any]) -> list[Piece]:
    source, last = "".join(token.serialize() for token in group), group[-1]
    if last.type == "function" and last.lower_name in HOLD_SELECTORS:
        inner = [piece for each in _groups(last.arguments) for piece in _css_pieces(each)]
        return [Piece(f":{last.name}("), *inner, Piece(")")]
    if last.type == "[] block":
        name = next(g for g in _groups(last.content) if not _is_joint(g[0]))
        return [Piece(source, "key", _css_pieces(name)[0].word)]
    if last.type == "hash" or group[0] == ".":
        return [Piece(source, "id" if last.type == "hash" else "class", last.value)]
    if last.type == "ident" and group[0] != ":":
        return [Piece(source, "tag", ":".join(t.value for t in group if t != "|"))]
    return [Piece(source, "child" if ">" in group else "")]


def _xpath(query: Any) -> tuple[list[Piece], list[int]]:
    pieces: list[Piece] = []
    cuts, brackets = [], 0
    for token in _XPATH_TOKEN.finditer(query.source):
        role = {"name": "tag", "key": "key", "literal": "value"}.get(token.lastgroup or "", "")
        if token[0] in ("/", "//", "[", "|") and not brackets and pieces:
            cuts.append(len(pieces))
        brackets += (token[0] == "[") - (token[0] == "]")
        pieces.append(Piece(token[0], "child" if token[0] == "/" else role, token[0].strip("@'\"")))
    return pieces, [*cuts, len(pieces)]


def _sxpath(query: Any) -> tuple[list[Piece], list[int]]:
    pieces = [
        Piece(step, "key" if index and query.source[index - 1] == "@" else "tag", step)
        if isinstance(step, str) and step[:1].isalpha()
        else Piece(step)
        for index, step in enumerate(query.source)
    ]
    return pieces, [count for count, piece in enumerate(pieces, 1) if piece.source != "//"]
