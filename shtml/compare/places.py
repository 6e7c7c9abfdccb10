"""Where each node of a tree is written in its source."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field

from shtml.compare.syntaxes import CDATA, REFERENCE, TAG, Syntax
from shtml.markup.elements import SPACE
from shtml.markup.files import Span
from shtml.tree.grammar import Forest, Node, children, is_element

_RUNS = {  # For each mode of text: as much as can be read before any other markup.
    "markup": re.compile(r"(?:[^<]++|<(?![a-zA-Z/!?]))*+"),
    "xml": re.compile(rf"(?:[^<]++|{CDATA}|<(?![^\W\d]|[/!?]))*+"),
}
_REFERENCES = re.compile(f"{CDATA}|{REFERENCE}")


@dataclass(eq=False, slots=True)
class Written:
    """A node with its `spans`: the pieces of a text, or the whole of a comment, if found."""

    node: Node
    spans: list[Span] = field(default_factory=list)
    start_tag: Span | None = None  # None if it is implied.
    end_tag: Span | None = None
    children: list["Written"] = field(default_factory=list)
    extent: Span | None = None  # From the first to the last that is known of it.


def decode(written: str, mode: str, syntax: Syntax) -> str:
    """The text that some markup without tags stands for."""

    def meaning(found: re.Match[str]) -> str:
        if found[0][0] == "&":
            return syntax.resolve(found[0])
        return found[0][9:-3] if mode == "xml" else found[0]

    return written if mode == "raw" else _REFERENCES.sub(meaning, written)


class Placer:
    """The parser says where tags are. Texts and comments are looked for after the last of those."""

    def __init__(self, source: str, syntax: Syntax) -> None:
        self._source, self._syntax, self._position = source, syntax, 0
        self._tags = list(syntax.tag_spans(source))[::-1]
        self._starts = sorted([*(start[0] for start, _ in self._tags if start), len(source)])

    def place(self, nodes: Forest, path: tuple[str, ...] = (), limit: int = 0) -> list[Written]:
        """The children of the element at `path`, whose end tag begins at `limit` unless 0."""
        placed, mode = [], self._syntax.text_mode(path)
        for node in nodes:
            own = Written(node)
            if is_element(node):
                start, end = self._tags.pop()
                if start and self._syntax.drops_newline(node[0]):
                    start = start[0], start[1] + self._source.startswith("\n", start[1])
                own.start_tag, own.end_tag = start, end
                self._position = start[1] if start else self._position
                inner = (*path, self._syntax.fold(node[0]))
                own.children = self.place(children(node), inner, end[0] if end else 0)
            else:
                own.spans = self._text(node, mode, limit) if isinstance(node, str) else self._leaf()
            known = [own.start_tag, *own.spans, *(c.extent for c in own.children), own.end_tag]
            if spans := list(filter(None, known)):
                own.extent = min(spans)[0], max(end for _, end in spans)
                self._position = (own.end_tag or own.extent)[1]
            placed.append(own)
        return placed

    def _next_start_tag(self, position: int) -> int:
        return self._starts[bisect_left(self._starts, position)]

    def _leaf(self) -> list[Span]:
        stop = self._next_start_tag(self._position)
        found = self._syntax.leaf.search(self._source, self._position, stop)
        return [found.span()] if found else []

    def _text(self, rest: str, mode: str, limit: int) -> list[Span]:
        """A text is in several pieces where an ignored tag, or the end of the body, divides it."""
        source, start, spans = self._source, self._position, []
        while rest:
            run = _RUNS[mode].match(source, start) if mode in _RUNS else None
            end = run.end() if run else limit or len(source)
            if end <= start:
                skipped = TAG.match(source, start) or self._syntax.leaf.match(source, start)
                if not skipped or self._next_start_tag(start) == start:
                    return []
                start = skipped.end()
                continue
            found = decode(source[start:end], mode, self._syntax)
            if source.startswith(rest, start) and not rest.strip(SPACE):  # Another has the rest.
                found, end = rest, start + len(rest)
            elif not rest.startswith(found):  # The parser drops some blanks that come first.
                dropped = max(0, _blanks(found) - _blanks(rest))
                found, start = found[dropped:], start + dropped
            if not rest.startswith(found):
                return []
            spans += [(start, end)] if found else []
            rest, start = rest[len(found) :], end
        return spans


def _blanks(content: str) -> int:
    return len(content) - len(content.lstrip(SPACE))
