"""How a text or value is written in a new place. What the source holds is written as it was."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple, TypeAlias

from shtml.errors import brief
from shtml.markup.elements import ESCAPED_TEXT, RAW_TEXT
from shtml.markup.files import Span
from shtml.writers.patch.attributes import attributes_in
from shtml.writers.patch.parts import Part, Refusal, TextMode
from shtml.writers.patch.source_map import SourceMap
from shtml.writers.patch.splices import Content
from shtml.writers.patch.syntax import REFERENCE, Syntax
from shtml.writers.patch.templates import DELIMITER_LENGTH, Spans, code_spans
from shtml.writers.patch.words import WrittenText, runs

Escape: TypeAlias = Callable[[str], str]

_REFERENCES = {"&": "&amp;", "<": "&lt;", '"': "&quot;", "\xa0": "&nbsp;"}
# Some parsers read these elements as text, and end them even in the middle of a value.
_ENDS_TEXT = f"<(?=/(?i:{'|'.join(sorted(RAW_TEXT | ESCAPED_TEXT))}|noscript))"
_OTHER_QUOTE = {'"': "'", "'": '"'}


class Code(NamedTuple):
    """What reads as template code, even if its delimiters are escaped."""

    reading: str  # As the tree has it.
    markup: str  # As the source has it.
    span: Span
    references: frozenset[str]


def codes_in(markup: str, syntax: Syntax) -> Iterator[Code]:
    written = WrittenText(runs(markup, [(0, len(markup))], "escaped", syntax))
    for start, end in code_spans(written.text):
        own = [run for run, _ in written.between(start, end)]
        span = (own[0].span[0], own[-1].span[1])
        references = frozenset(markup[slice(*run.span)] for run in own if run.is_reference)
        yield Code(written.text[start:end], markup[slice(*span)], span, references)


class Notation:
    """Writes texts and values as this source would. `near` is the offset where one will go."""

    def __init__(self, source: SourceMap) -> None:
        self._source = source
        self._syntax = source.syntax
        self._code_in: dict[str, Spans] = {}

    @cached_property
    def codes(self) -> dict[str, dict[str, Code]]:
        """The source's template code, by how it reads and then by how it is written."""
        found: dict[str, dict[str, Code]] = {}
        for code in codes_in(self._source.text, self._syntax):
            found.setdefault(code.reading, {}).setdefault(code.markup, code)
        return found

    def text(self, part: Part, mode: TextMode, near: int) -> list[Content]:
        """A text of the new tree, or some of one."""
        if mode == "raw":
            return [self._source.decodable(part.text, near)]
        whole, start = part.cut_from or (part, 0)
        span = (start, start + len(part.text))
        if written := self._written_text(whole, mode):
            return self._copied(written, span, self._syntax.escape, near)
        around = self._source.code.touched_by(near, near)
        if around and self._source.is_split(around[0]):
            return [self._source.decodable(self._code_as_text(part.text), near)]
        openings = [self._source.at((at, at + DELIMITER_LENGTH)) for at, _ in around]
        content: list[Content] = []
        for stretch, code in self._stretches(whole.text, span):
            # Braces are code anywhere. A user's <% stays text, unless it edits such code.
            reading = whole.text[slice(*code)] if code else ""
            is_code = reading.startswith(("{", *openings))
            escape = self._code_as_text if is_code else self._syntax.escape
            content += self._stretch(whole.text, stretch, code, escape, near)
        return content

    def quoted(self, value: str, near: int) -> list[Content]:
        """A whole value, with its quotes."""
        if re.search(r"[&<>\"'\x80-\U0010ffff]", value) and len(self._values.get(value, ())) == 1:
            [span] = self._values[value].values()
            self._source.decodable(value, near)
            return [span]
        quote = self.quote_for(value, '"')
        return [quote, *self.in_value(value, (0, len(value)), quote, near), quote]

    def quote_for(self, value: str, usual: str) -> str:
        """The usual quote, unless only the other keeps the value's template code as it is."""
        code_markup = ""
        for span in code_spans(value):
            reading = value[slice(*span)]
            held = self.codes.get(reading, [reading])
            code_markup += min(held, key=lambda markup: usual in markup)
        if usual in code_markup and _OTHER_QUOTE[usual] not in code_markup:
            return _OTHER_QUOTE[usual]
        return usual

    def in_value(self, value: str, span: Span, quote: str, near: int) -> list[Content]:
        """Some of a value that stands between these quotes."""
        content: list[Content] = []
        for stretch, code in self._stretches(value, span):
            escape = partial(self._escape_value, quote=quote, is_code=code is not None)
            is_new_code = code and value[slice(*code)] not in self.codes
            if is_new_code and quote and quote in value[slice(*stretch)]:
                problem = f"the template code in {brief(value)} has both kinds of quote"
                raise Refusal(f"{problem}; use one kind only", self._source.text, near)
            content += self._stretch(value, stretch, code, escape, near)
        return content

    def _stretches(self, whole: str, span: Span) -> Iterator[tuple[Span, Span | None]]:
        """Some of a text, cut where code begins or ends. Each comes with the code that it is in."""
        if whole not in self._code_in:
            self._code_in[whole] = Spans(code_spans(whole))
        start, end = span
        if start == end:
            return
        for code in self._code_in[whole].touched_by(start, end):
            if start < code[0]:
                yield (start, code[0]), None
            yield (max(start, code[0]), min(end, code[1])), code
            start = code[1]
        if start < end:
            yield (start, end), None

    def _stretch(
        self, whole: str, stretch: Span, code: Span | None, escape: Escape, near: int
    ) -> list[Content]:
        held = list(self.codes.get(whole[slice(*code)], {}).values()) if code else []
        if not (code and held):
            return [self._source.decodable(escape(whole[slice(*stretch)]), near)]
        if len(held) > 1:
            problem = f"the file writes {brief(held[0].reading)} in two ways"
            advice = "the tree does not tell which is meant"
            raise Refusal(f"{problem}, and {advice}", self._source.text, held[0].span[0])
        written = WrittenText(runs(self._source.text, [held[0].span], "escaped", self._syntax))
        return self._copied(written, (stretch[0] - code[0], stretch[1] - code[0]), escape, near)

    def _copied(self, written: WrittenText, span: Span, escape: Escape, near: int) -> list[Content]:
        content: list[Content] = []
        for run, can_stay in written.between(*span):
            self._source.decodable(run.text, near)
            content.append(run.span if can_stay and not run.is_cdata else escape(run.text))
        return content

    def _written_text(self, text: Part, mode: TextMode) -> WrittenText | None:
        """How the source writes this very text, if it does so in one way."""
        originals = list(self._texts.get((text.key, mode), {}).values())
        if len(originals) != 1:
            return None
        return self._source.how_written(originals[0])

    def _code_as_text(self, code: str) -> str:
        """With no escape but those that a parser needs."""
        if not self._syntax.is_html:
            return _with_references("[&<\r]|(?<=]])>", code)
        return _with_references("<(?=[a-zA-Z/!?%])|\r", self._without_references(code))

    def _escape_value(self, value: str, quote: str, is_code: bool) -> str:
        if not self._syntax.is_html:
            return _with_references(f"[&<{quote}\t\n\r]", value)
        if is_code:  # A user's <? and <% stay text, and do not become code for a server to run.
            special = f"[{quote}\r]|<(?=[?%]|$)|{_ENDS_TEXT}"
            return _with_references(special, self._without_references(value))
        return _with_references(f"[&<{quote}\r\xa0]", value)

    def _without_references(self, code: str) -> str:
        """Escape each & that a parser would take for the start of a reference."""

        def escaped(found: re.Match[str]) -> str:
            is_reference = self._syntax.resolve(found[0]) != found[0]
            return f"&amp;{found[0][1:]}" if is_reference else found[0]

        return re.sub(REFERENCE, escaped, code)

    @cached_property
    def _texts(self) -> dict[tuple[int, TextMode], dict[str, Part]]:
        """The source's texts, by key and then by markup."""
        found: dict[tuple[int, TextMode], dict[str, Part]] = defaultdict(dict)
        for part in self._source.top.walk():
            if part.text.strip():
                markup = "".join(map(self._source.at, part.pieces))
                found[part.key, part.mode].setdefault(markup, part)
        return found

    @cached_property
    def _values(self) -> dict[str, dict[str, Span]]:
        """A page's quoted values, by how they read and then by how they are written."""
        found: dict[str, dict[str, Span]] = defaultdict(dict)
        for part in self._source.top.walk():
            if not (part.start_tag and self._syntax.is_html):
                continue
            for attribute in attributes_in(self._source.text, part.start_tag):
                markup = attribute["value"] or ""
                if markup.startswith(tuple(_OTHER_QUOTE)):
                    reading = self._syntax.resolve(markup[1:-1])
                    found[reading].setdefault(markup, attribute.span("value"))
        return found


def _with_references(special: str, text: str) -> str:
    return re.sub(special, lambda found: _REFERENCES.get(found[0], f"&#{ord(found[0])};"), text)
