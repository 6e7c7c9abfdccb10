"""Following the brackets of a text, and noting each line that is indented against them."""

import re
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from shtml.sexp.tokens import CLOSERS, Token, tokenize

# The fewest items of some forms, with the head. A repair that leaves fewer is a wrong guess.
_FEWEST_ITEMS = {
    **dict.fromkeys(["begin", "cond", "do", "try", "and", "or"], 2),
    **dict.fromkeys(["if", "when", "unless", "case", "match", "for", "while"], 3),
    **dict.fromkeys(["define", "lambda", "let", "let*", "letrec", "set!", "fn", "setv"], 3),
    **dict.fromkeys(["define-syntax", "syntax-rules", "library", "define-library", "module"], 3),
    "defn": 4,
}
_MOST_ITEMS_OF_IF = 4
DEFINERS = {"define", "define-syntax", "define-record-type", "defn", "defmacro", "setv"}
_BODY_INDENTS = (2, 4)

# How strongly each kind of evidence says that the brackets are wrong.
_STYLE_WEIGHT = 0  # (list at the end of a line, with its items to the left of it below.
_LINE_WEIGHT = 1
_SHAPE_WEIGHT = 2
_BRACKET_WEIGHT = 3


class Placed(NamedTuple):
    """A token, the column at which it stands, and the column at which its line begins."""

    token: Token
    column: int
    indent: int


@dataclass(slots=True)
class Nest:
    """A list, as far as it has been read. `closer` is the index of its closing bracket."""

    opener: Placed
    is_quoted: bool = False
    head: str = ""
    size: int = 0
    closer: int = -1
    has_own_lines: bool = False  # Has an item of it begun a line?
    hangs: bool = False  # Did the last such line begin to the left of the list?
    leader: tuple[int, int] | None = None  # The index and column of a name that began that line.
    # Since the last item that began a line: the columns of the items, and those that are lists.
    columns: set[int] = field(default_factory=set)
    lists: list["Nest"] = field(default_factory=list)


class Finding(NamedTuple):
    """A sign that a bracket is "missing", "extra" or "unopened" at the token with index `at`.

    "missing" means a closing bracket before that token, and "extra" means the token itself.
    "unopened" means that the token is a name which seems to lack the ( before it.
    `nest` is the list that is left open or closed early. `witness` begins the line that shows it.
    With no witness, the brackets show it alone, and the text cannot be read.
    """

    kind: Literal["missing", "extra", "unopened"]
    at: int
    nest: Nest | None
    witness: Token | None
    weight: int


def placed_tokens(text: str, syntax: re.Pattern[str], start: int, tab_width: int) -> list[Placed]:
    """The tokens from an offset on, without comments."""
    placed = []
    position = text.rfind("\n", 0, start) + 1
    column = 0
    indent = None
    for token in tokenize(text, syntax, start):
        if token.kind in ("comment", "directive"):
            continue
        _, newline, between = text[position : token.start].rpartition("\n")
        if newline:
            column = 0
            indent = None
        if indent is None and between.strip():
            indent = 0  # The line begins inside a string or a comment, and tells nothing.
        if "\t" in between:
            column = len((" " * column + between).expandtabs(tab_width))
        else:
            column += len(between)
        if indent is None:
            indent = column
        placed.append(Placed(token, column, indent))
        position = token.start
    return placed


class Survey:
    """Goes through some tokens, and collects what is odd about their brackets."""

    def __init__(self, tokens: list[Placed]) -> None:
        self.findings: list[Finding] = []
        self.misshapen = 0  # How many forms lack a part, or are out of place.
        self.overfull = 0  # How many have a part too many, as a wrong repair can cause.
        self.wrappers: list[Nest] = []  # The lists that hold one list and nothing else.
        self.top = Nest(Placed(Token("open", "", 0), -1, -1), has_own_lines=True)
        self.stack = [self.top]
        self.top_level_starts = [0]  # Where a list begins a line, outside all lists and unindented.
        prefix = None
        for index, placed in enumerate(tokens):
            if placed.token.kind == "close":
                self.close(index, placed)
            else:
                self.take(index, placed, prefix)
            prefix = placed if placed.token.kind in ("prefix", "skip") else None
        for nest in reversed(self.stack[1:]):
            self.findings.append(Finding("missing", len(tokens), nest, None, _BRACKET_WEIGHT))

    @property
    def weight(self) -> int:
        """How much is odd. It is 0 for well-indented code."""
        return sum(finding.weight for finding in self.findings) + self.misshapen * _SHAPE_WEIGHT

    @property
    def first_fault(self) -> Finding | None:
        """The first finding that makes the text unreadable, or None."""
        return next((finding for finding in self.findings if finding.witness is None), None)

    def take(self, index: int, placed: Placed, prefix: Placed | None) -> None:
        """Note a token that is not a closing bracket. `prefix` is the mark before it, if any."""
        nest = self.stack[-1]
        if placed.column == placed.indent:
            self.begin_line(index, placed)
        nest.columns.add(placed.column)
        if prefix is None and placed.token.kind != "skip":
            nest.size += 1
            if nest.size == 1 and placed.token.kind == "word":
                nest.head = placed.token.text
        if placed.token.kind == "open":
            is_quoted = nest.is_quoted or (prefix is not None and prefix.token.text == "'")
            self.stack.append(Nest(placed, is_quoted))

    def begin_line(self, index: int, placed: Placed) -> None:
        """Note a token that begins a line, and a Finding if its column belies the brackets."""
        nest = self.stack[-1]
        if placed.column <= nest.opener.column:
            weight = _STYLE_WEIGHT if _hangs(nest, placed) else _LINE_WEIGHT
            self.findings.append(Finding("missing", index, nest, placed.token, weight))
        elif nest.leader and placed.column > nest.leader[1] and len(nest.columns) > 1:
            self.findings.append(
                Finding("unopened", nest.leader[0], nest, placed.token, _LINE_WEIGHT)
            )
        elif ended := _ended_early(nest, placed.column):
            weight = _STYLE_WEIGHT if _is_set_off(ended, nest, placed) else _LINE_WEIGHT
            self.findings.append(Finding("extra", ended.closer, ended, placed.token, weight))
        elif nest is self.top and placed.token.kind == "open" and placed.column == 0:
            self.top_level_starts.append(index)
        nest.has_own_lines = True
        nest.hangs = placed.column <= nest.opener.column
        is_name = placed.token.kind == "word" and placed.token.text[0] not in ":#"
        nest.leader = (index, placed.column) if is_name else None
        nest.columns = set()
        nest.lists = []

    def close(self, index: int, placed: Placed) -> None:
        if len(self.stack) == 1:
            self.findings.append(Finding("extra", index, None, None, _BRACKET_WEIGHT))
            return
        if placed.column == placed.indent:
            self.close_on_own_line(index, placed)
        nest = self.stack.pop()
        nest.closer = index
        self.stack[-1].lists.append(nest)
        if placed.token.text and placed.token.text != CLOSERS[nest.opener.token.text[-1]]:
            self.findings.append(Finding("missing", index, nest, None, _BRACKET_WEIGHT))
            self.findings.append(Finding("extra", index, nest, None, 0))
        if _is_misshapen(nest, self.stack[-1]):
            self.misshapen += 1
        if _is_wrapper(nest, self.stack[-1]):
            self.wrappers.append(nest)
        if nest.head == "if" and nest.size > _MOST_ITEMS_OF_IF:
            self.overfull += 1

    def close_on_own_line(self, index: int, placed: Placed) -> None:
        """Note a Finding if a bracket that begins a line is not below its list's start."""
        nest = self.stack[-1]
        if placed.column in (nest.opener.column, nest.opener.indent):
            return
        if nest.lists and placed.column == nest.lists[-1].opener.column:
            ended = nest.lists[-1]
            self.findings.append(Finding("extra", ended.closer, ended, placed.token, _STYLE_WEIGHT))
        elif placed.column < nest.opener.indent:
            self.findings.append(Finding("missing", index, nest, placed.token, _STYLE_WEIGHT))


def _hangs(nest: Nest, line: Placed) -> bool:
    """Is the line indented from the start of the line that opens its list, as a matter of style?"""
    if line.column <= nest.opener.indent:
        return False
    if nest.has_own_lines:
        return nest.hangs
    is_call = nest.head != "" and nest.opener.token.text == "("
    return nest.size == 0 or (nest.size == 1 and is_call)


def _ended_early(nest: Nest, column: int) -> Nest | None:
    """The list that has ended, although a line at this column seems to be a part of it."""
    if column in nest.columns:
        return None
    if not nest.has_own_lines and column - nest.opener.column in _BODY_INDENTS:
        return None
    for inner in reversed(nest.lists):
        if inner.opener.column < column:
            return inner
    return None


def _is_set_off(ended: Nest, parent: Nest, line: Placed) -> bool:
    """Is the line to the right of a call by a stray space, or as a result is below Hy's test?"""
    if ended.head in ("", "else"):
        return False
    if parent.head in ("cond", "match"):
        return True
    return ended.size > 1 and line.column == ended.opener.column + 1


def _is_misshapen(nest: Nest, parent: Nest) -> bool:
    """Has this form too few parts, or is it an unindented definition inside another?"""
    if nest.is_quoted or nest.opener.token.text != "(":
        return False
    if nest.opener.column == 0 and nest.head in DEFINERS and parent.head in DEFINERS:
        return True
    return nest.size < _FEWEST_ITEMS.get(nest.head, 0)


def _is_wrapper(nest: Nest, parent: Nest) -> bool:
    """Is it like ((if a b c))? The bindings of a let, or data, may well be one list in another."""
    if nest.is_quoted or nest.opener.token.text != "(" or nest.size != 1 or not nest.lists:
        return False
    is_bindings = parent.head.startswith(("let", "do", "param")) and not parent.lists[:-1]
    return not is_bindings and not nest.lists[0].is_quoted
