"""Where each node of a page is written.

The parser says where an element's tags are, but not where a text is, and it may move a text far
from its neighbours or join two into one. So we ask it indirectly. Each text and comment in the
source is replaced by its number, that page is parsed, and we see where the numbers land.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from shtml.markup.elements import ESCAPED_TEXT, RAW_TEXT, SPACE
from shtml.markup.files import Span
from shtml.readers.engines.browser import markup_tokens, tag_spans
from shtml.tree.grammar import COMMENT, DECL, Node, children, is_element
from shtml.writers.patch.parts import Part
from shtml.writers.patch.splices import Splice, spliced
from shtml.writers.patch.syntax import CDATA, SELF_CLOSING, Syntax, name_in

# The parser supplies these by itself. Any other element with no start tag is a reopened copy.
_SUPPLIED = ("p", "br", "tbody", "tr", "colgroup")
_LEADING_BLANKS = re.compile(f"[{SPACE}]*")
_CDATA = re.compile(CDATA)
_NUMBER = re.compile(r"\[(?P<decimal>\d+)\]|(?P<binary>[ \t]+)\f")
_TO_BLANKS = str.maketrans("01", " \t")
_FROM_BLANKS = str.maketrans(" \t", "01")


class _Token(NamedTuple):
    kind: Literal["text", "blanks", "comment", "doctype", "tag"]
    span: Span


def place(top: Part, source: str, syntax: Syntax, is_fragment: bool) -> list[Span]:
    """Fill in the spans of the parts below `top`. Return the tags that the parser ignored."""
    elements = [part for part in top.walk() if part.name][1:]
    _place_tags(elements, source, syntax, is_fragment)
    _mark_self_closed(top, [], source, syntax)
    tokens = list(_tokens_between_tags(top, source, syntax))
    numbered = spliced(source, _numbers(tokens))
    _place_leaves(top, syntax.read(numbered), tokens, [], syntax)
    ignored = [token.span for token in tokens if token.kind == "tag"]
    return _claim_end_tags(top, ignored, source)


def _place_tags(elements: list[Part], source: str, syntax: Syntax, is_fragment: bool) -> None:
    latest: dict[int, Part] = {}  # For each label, the last element whose start tag is written.
    for part, (start, end) in zip(elements, tag_spans(source, is_fragment), strict=True):
        if start and syntax.drops_newline(part.name) and source.startswith("\n", start[1]):
            start = (start[0], start[1] + 1)
        part.start_tag = start
        part.end_tag = end
        if start:
            latest[part.label] = part
        elif part.label in latest and part.name not in _SUPPLIED:
            latest[part.label].is_reopened = True
            part.is_reopened = True


def _mark_self_closed(parent: Part, path: list[str], source: str, syntax: Syntax) -> None:
    for part in parent.children:
        tag = source[slice(*part.start_tag)] if part.start_tag else ""
        if SELF_CLOSING.search(tag.removesuffix("\n")):
            part.is_self_closed = syntax.has_end_tag(part.name, tag, path)
        if part.children:
            _mark_self_closed(part, [*path, part.name], source, syntax)


def _tokens_between_tags(top: Part, source: str, syntax: Syntax) -> Iterator[_Token]:
    """All of the source that is no tag of an element."""
    tags = sorted(set(_tags_with_modes(top, [], syntax)))
    position = 0
    mode = "markup"
    for (start, end), next_mode in [*tags, ((len(source), len(source)), "")]:
        if position < start and mode == "text":
            yield _Token("text", (position, start))
        elif position < start:
            yield from _tokens(source, position, start, has_cdata=mode == "xml")
        position = max(position, end)
        mode = next_mode


def _tags_with_modes(parent: Part, path: list[str], syntax: Syntax) -> list[tuple[Span, str]]:
    """Each tag, and whether "markup", "xml" or nothing but "text" comes after it."""
    outside = "xml" if syntax.text_mode(path) == "xml" else "markup"
    found = []
    for part in parent.children:
        if not part.name:
            continue
        path.append(part.name)
        inside = "xml" if syntax.text_mode(path) == "xml" else "markup"
        if outside == "markup" and (part.name in RAW_TEXT or part.name in ESCAPED_TEXT):
            inside = "text"
        if part.start_tag:
            found.append((part.start_tag, inside))
        if part.end_tag:
            found.append((part.end_tag, outside))
        found += _tags_with_modes(part, path, syntax)
        path.pop()
    return found


def _tokens(source: str, start: int, end: int, has_cdata: bool) -> Iterator[_Token]:
    """The texts, comments and ignored tags in a stretch of the source."""
    if source.find("<", start, end) >= 0:
        stretch = source[start:end]
        if has_cdata:  # The tokenizer would take a CDATA section for a comment.
            stretch = _CDATA.sub(lambda found: "x" * len(found[0]), stretch)
        offset = start
        for kind, (token_start, token_end) in markup_tokens(stretch):
            yield from _text_tokens(source, start, offset + token_start)
            yield _Token(kind, (offset + token_start, offset + token_end))
            start = offset + token_end
    yield from _text_tokens(source, start, end)


def _text_tokens(source: str, start: int, end: int) -> Iterator[_Token]:
    """The parser may drop the blanks that begin a text, or give them to another element."""
    blanks = _LEADING_BLANKS.match(source, start, end)
    middle = blanks.end() if blanks else start
    if start < middle:
        yield _Token("blanks", (start, middle))
    if middle < end:
        yield _Token("text", (middle, end))


def _numbers(tokens: list[_Token]) -> Iterator[Splice]:
    """A parser treats blanks differently from words, so their number is written in blanks."""
    for number, token in enumerate(tokens):
        if token.kind == "text":
            yield Splice(*token.span, [f"[{number}]"])
        elif token.kind == "blanks":
            yield Splice(*token.span, [f"{number:b}\f".translate(_TO_BLANKS)])
        elif token.kind == "comment":
            yield Splice(*token.span, [f"<!--[{number}]-->"])


def _numbers_in(text: str) -> Iterator[int]:
    for found in _NUMBER.finditer(text):
        if found["decimal"]:
            yield int(found["decimal"])
        else:
            yield int(found["binary"].translate(_FROM_BLANKS), 2)


def _place_leaves(
    parent: Part, numbered: Node, tokens: list[_Token], path: list[str], syntax: Syntax
) -> None:
    """Go down both trees together. Where their shapes differ, the leaves stay unplaced."""
    twins = children(numbered)
    if [bool(part.name) for part in parent.children] != [is_element(twin) for twin in twins]:
        return
    for part, twin in zip(parent.children, twins, strict=True):
        if part.name:
            _place_leaves(part, twin, tokens, [*path, part.name], syntax)
        elif isinstance(twin, str):
            part.pieces = _joined([tokens[number].span for number in _numbers_in(twin)])
            part.mode = syntax.text_mode(path)
        elif twin[0] == COMMENT:
            part.pieces = [tokens[number].span for number in _numbers_in(twin[1])]
        elif twin[0] == DECL:
            part.pieces = [next(token.span for token in tokens if token.kind == "doctype")]


def _joined(spans: list[Span]) -> list[Span]:
    joined: list[Span] = []
    for start, end in spans:
        if joined and joined[-1][1] == start:
            start, _ = joined.pop()
        joined.append((start, end))
    return joined


def _claim_end_tags(top: Part, ignored: list[Span], source: str) -> list[Span]:
    """Give elements the end tags that the parser heeded but did not record. Return the rest.

    A lone </p> or </br> makes an element, and a misnested </b> ends one that was reopened.
    """
    unclaimed: dict[str, list[Span]] = defaultdict(list)
    for span in ignored:
        if source.startswith("</", span[0]):
            unclaimed[name_in(source[slice(*span)]).lower()].append(span)
    if not unclaimed:
        return ignored
    parts = list(top.walk())
    starts = sorted((part.name, part.start_tag[0]) for part in parts if part.start_tag)
    position = 0
    for part in parts:
        if first := part.start_tag or next(iter(part.pieces), None):
            position = first[0]
        is_lone = part.name in ("p", "br") and not part.start_tag
        if part.end_tag or not (is_lone or (part.is_reopened and part.start_tag)):
            continue
        candidates = unclaimed[part.name]
        index = bisect_left(candidates, (position, position))
        if index == len(candidates):
            continue
        # If another element of that name begins first, the end tag may be meant for that one.
        rivals = slice(
            bisect_left(starts, (part.name, position + 1)),
            bisect_left(starts, (part.name, candidates[index][0])),
        )
        if is_lone or not starts[rivals]:
            part.end_tag = candidates.pop(index)
    claimed = {part.end_tag for part in parts}
    return [span for span in ignored if span not in claimed]
