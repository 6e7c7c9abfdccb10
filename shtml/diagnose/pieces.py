"""For `why`: a query of any kind, cut into pieces that can be changed and put together again."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from shtml.queries.css.search import Css
from shtml.queries.css.syntax import HOLD_SELECTORS, tokens_of
from shtml.queries.query import Query
from shtml.queries.sxpath import SXPath
from shtml.queries.xpath.search import XPath
from shtml.queries.xpath.syntax import LITERAL

NAME_ROLES = ("tag", "class", "id", "key", "value")  # The last two are an attribute's.

_XPATH_TOKEN = re.compile(
    rf"""(?P<value>{LITERAL})
       | [\w-]+::                                     # An axis,
       | \$[\w.-]+                                    # a variable,
       | [\w-]+\s*(?=\()                              # a function
       | \b(?:and|or|div|mod)\b(?=\s+[\w(@$'".])      # or an operator has no role.
       | (?P<key>@[\w.:-]+)
       | (?P<tag>[^\W\d][\w.-]*(?::[^\W\d][\w.-]*)?)
       | (?P<child>/(?!/))
       | // | .""",
    re.DOTALL | re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Piece:
    """Part of a query. Its `source` is some text, or one step of an SXML path.

    If `role` is one of `NAME_ROLES`, the piece asks for the name `word`. The role "child" is for
    a > or a /. Any other piece has none.
    """

    source: Any
    role: str = ""
    word: str = ""


class CutQuery:
    """One query as `pieces`. Each of `step_ends` is a count of pieces at which a step ends."""

    def __init__(self, query: Query) -> None:
        self.query = query
        if isinstance(query, Css):
            self.pieces, self.step_ends = _cut_css(query.source)
        elif isinstance(query, XPath):
            self.pieces, self.step_ends = _cut_xpath(query.source)
        else:
            self.pieces, self.step_ends = _cut_sxpath(query.source)
        self.sources = [piece.source for piece in self.pieces]

    def joined(self, sources: list[Any]) -> Any:
        """Return the source of a query of this kind, given the sources of its pieces."""
        return list(sources) if isinstance(self.query, SXPath) else "".join(sources)

    def remade(self, sources: list[Any], prefixes: dict[str, str] | None = None) -> Query:
        """Return a query of this kind from other pieces, perhaps with more namespaces."""
        namespaces = {**(self.query.namespaces or {}), **(prefixes or {})}
        if isinstance(self.query, XPath):
            return XPath(self.joined(sources), namespaces, self.query.variables)
        return type(self.query)(self.joined(sources), namespaces)

    def spliced(self, start: int, stop: int, *new: Any) -> list[Any]:
        """Return the sources, with these in place of those from `start` up to `stop`."""
        return [*self.sources[:start], *new, *self.sources[stop:]]


def _cut_css(selector: str) -> tuple[list[Piece], list[int]]:
    pieces: list[Piece] = []
    step_ends = []
    for group in _groups(tokens_of(selector.strip())):
        pieces += _css_pieces(group)
        if not _is_separator(group[0]):
            step_ends.append(len(pieces))
    return pieces, step_ends


def _groups(tokens: list[Any]) -> list[list[Any]]:
    """Return the tokens of each simple selector, and of each separator with its spaces."""
    groups: list[list[Any]] = []
    for before, token in pairwise([None, *tokens]):
        ends_prefix = token == "|" and groups and not _is_separator(before)
        continues_separator = _is_separator(before) and _is_separator(token)
        if before in (".", ":", "|") or ends_prefix or continues_separator:
            groups[-1].append(token)
        else:
            groups.append([token])
    return groups


def _is_separator(token: Any) -> bool:
    """Is this a combinator or a comma?"""
    return token is not None and (token.type == "whitespace" or token in (">", "+", "~", ","))


def _css_pieces(group: list[Any]) -> list[Piece]:
    """Return the piece for one group of tokens; or several, if it holds selectors of its own."""
    source = "".join(token.serialize() for token in group)
    last = group[-1]
    if last.type == "function" and last.lower_name in HOLD_SELECTORS:
        inner = [piece for each in _groups(last.arguments) for piece in _css_pieces(each)]
        return [Piece(f":{last.name}("), *inner, Piece(")")]
    if last.type == "[] block":
        name = next(each for each in _groups(last.content) if not _is_separator(each[0]))
        return [Piece(source, "key", _css_pieces(name)[0].word)]
    if last.type == "hash":
        return [Piece(source, "id", last.value)]
    if group[0] == ".":
        return [Piece(source, "class", last.value)]
    if last.type == "ident" and group[0] != ":":
        return [Piece(source, "tag", ":".join(token.value for token in group if token != "|"))]
    return [Piece(source, "child" if ">" in group else "")]


def _cut_xpath(expr: str) -> tuple[list[Piece], list[int]]:
    pieces: list[Piece] = []
    step_ends = []
    open_brackets = 0
    for token in _XPATH_TOKEN.finditer(expr):
        source = token[0]
        if source in ("/", "//", "[", "|") and pieces and open_brackets == 0:
            step_ends.append(len(pieces))
        if source == "[":
            open_brackets += 1
        elif source == "]":
            open_brackets -= 1
        pieces.append(Piece(source, token.lastgroup or "", source.strip("@'\"")))
    return pieces, [*step_ends, len(pieces)]


def _cut_sxpath(steps: list[Any]) -> tuple[list[Piece], list[int]]:
    pieces = []
    for before, step in pairwise([None, *steps]):
        if isinstance(step, str) and step[:1].isalpha():
            pieces.append(Piece(step, "key" if before == "@" else "tag", step))
        else:
            pieces.append(Piece(step))
    return pieces, [count for count, piece in enumerate(pieces, 1) if piece.source != "//"]
