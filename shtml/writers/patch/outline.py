"""Where a page's author put its html, head and body, which may not be where a parser has them.

After template code the parser supplies all three, and ignores their tags when it meets them.
"""

from functools import cached_property

from shtml.markup.elements import SPACE
from shtml.markup.files import Span
from shtml.writers.patch.parts import Part, Refusal
from shtml.writers.patch.source_map import SourceMap
from shtml.writers.patch.syntax import name_in

_OUTER = ("html", "head", "body")
_METADATA = ("base", "link", "meta", "script", "style", "title")


class Outline:
    """Answers questions about the head and body of a source. XML has neither."""

    def __init__(self, source: SourceMap) -> None:
        self._source = source
        self._html = _child("html", source.top) if source.syntax.is_html else None
        self._body = _child("body", self._html)

    def late_start_tag(self, name: str) -> Span | None:
        """The ignored tag of html or body. The parser merges its attributes in."""
        if name not in ("html", "body"):
            return None
        return next(iter(self._ignored("<", name)), None)

    def ends_body(self, part: Part) -> bool:
        """Is this the body's last child?"""
        return self._body is not None and part in self._body.children[-1:]

    def belongs_in_head(self, part: Part, offset: int) -> bool:
        """Is this metadata, to be added where an ignored </head> begins?"""
        return part.name in _METADATA and offset in self._ignored_head_ends

    def is_past_body(self, offset: int) -> bool:
        """Does </body> or </html> come before this offset?"""
        return bool(self._end_tags) and self._end_tags[0] < offset

    @cached_property
    def after_body(self) -> tuple[int, list[Span]]:
        """Where the body ends, and the blanks after that, which a parser reads as inside it."""
        spans = self._body.spans() if self._body else []
        written = [span for span in spans if span[0] not in self._end_tags]
        last = max((span[0] for span in written if self._source.at(span).strip(SPACE)), default=-1)
        end = next((start for start in self._end_tags if start > last), len(self._source.text))
        return end, [span for span in written if span[0] > end]

    def refuse_misplaced(self, offset: int) -> None:
        """Refuse markup that would be added before the page begins, or after it has ended."""
        text = self._source.text
        if self._late_beginning is not None and offset <= self._late_beginning:
            problem = "a parser begins the page at what comes before this tag"
            advice = "so the addition would land there; put it next to an element"
            raise Refusal(f"{problem}, {advice}", text, self._late_beginning)
        if self._trailing_code is not None and offset > self._trailing_code:
            problem = "a parser reads this template code as the end of the body"
            advice = "so the addition would land after it; put it next to an element"
            raise Refusal(f"{problem}, {advice}", text, self._trailing_code)

    def refuse_false_head(self) -> None:
        """Refuse to fill a head that the parser supplied, if the real one is elsewhere."""
        head = _child("head", self._html)
        if head is None or head.start_tag:
            return
        late = self._ignored("<", "head")
        leading_code = self._source.code.touched_by(0, self._first_tag)
        if late or (leading_code and not head.children):
            problem = "a parser ends the head before this, so the addition would land outside it"
            advice = "put it next to an element, such as the title"
            causes = late or leading_code
            start, _ = causes[0]
            raise Refusal(f"{problem}; {advice}", self._source.text, start)

    @cached_property
    def _late_beginning(self) -> int | None:
        """The first ignored html, head or body tag, if no element comes before it."""
        late = [start for name in _OUTER for start, _ in self._ignored("<", name)]
        return min(late) if late and min(late) < self._first_tag else None

    @cached_property
    def _trailing_code(self) -> int | None:
        """The first code that follows both </body> and the last element."""
        if not (self._body and self._end_tags):
            return None
        last_tag = max((part.start_tag or (0, 0))[1] for part in self._body.walk())
        start = max(last_tag, self._end_tags[0])
        texts = [span for part in self._body.children for span in part.pieces if span[0] >= start]
        codes = [code for span in texts for code in self._source.code.touched_by(*span)]
        return codes[0][0] if codes else None

    @cached_property
    def _ignored_head_ends(self) -> list[int]:
        return [start for start, _ in self._ignored("</", "head")]

    @cached_property
    def _first_tag(self) -> int:
        starts = [part.start_tag[0] for part in self._source.top.walk() if part.start_tag]
        return min(starts, default=len(self._source.text))

    @cached_property
    def _end_tags(self) -> list[int]:
        """Where each </body> and </html> begins."""
        if not (self._html and self._body):
            return []
        tags = [self._body.end_tag, self._html.end_tag]
        tags += [*self._ignored("</", "body"), *self._ignored("</", "html")]
        return sorted(tag[0] for tag in tags if tag)

    def _ignored(self, opening: str, name: str) -> list[Span]:
        """The tags of this name that the parser ignored. `opening` is "<" or "</"."""
        if self._html is None:
            return []
        found = []
        for span in self._source.ignored_tags:
            tag = self._source.at(span).lower()
            if name_in(tag) == name and tag.startswith(opening + name):
                found.append(span)
        return found


def _child(name: str, parent: Part | None) -> Part | None:
    children = parent.children if parent else []
    return next((part for part in children if part.name == name), None)
