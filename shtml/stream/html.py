"""HTML text to events, as it is written: no tag is implied, dropped or moved."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from shtml.markup.elements import DROPS_FIRST_NEWLINE, ESCAPED_TEXT, RAW_TEXT, VOID
from shtml.stream.events import Comment, Doctype, End, Event, Instruction, Start, Text

_TEXT_ONLY = RAW_TEXT | ESCAPED_TEXT
_ENDS_ANY_TAG = "\"'>" * 2  # Wherever in a tag the markup stops, this finishes the tag.
_LINE_BREAK = re.compile(r"\r\n?|\n")


class HtmlEvents:
    """Is fed HTML, and keeps its events until they are taken."""

    def __init__(self, in_noscript: bool = False) -> None:
        from turbohtml import Tokenizer

        self._tokenizer = Tokenizer()
        self._ready: list[Event] = []
        self._text: list[Text] = []  # The pieces of the run of text that is being read.
        self._in_noscript = in_noscript
        self._just_opened = ""  # The latest tag's name, if that was a start tag.
        self._foreign_depth = 0  # How many svg and math elements are open.

        # The markup from the latest tag on is kept, in case the input ends inside a tag.
        self._latest_tag_at = (1, 1)
        self._recent: list[str] = []
        self._recent_at = (1, 1)

    def feed(self, markup: str, final: bool) -> None:
        self._add_tokens(self._tokenizer.feed(markup))
        self._remember(markup)
        if final:
            self._add_tokens(self._tokenizer.close())
            if rest := unfinished_tag("".join(self._recent)):
                self._text.append(_moved(rest, *self._recent_at))
            self._end_text()

    def take(self) -> list[Event]:
        """The events that are ready."""
        ready = self._ready
        self._ready = []
        return ready

    def _remember(self, markup: str) -> None:
        """Add to the recent markup, and drop whatever came before the latest tag."""
        self._recent.append(markup)
        if self._latest_tag_at == self._recent_at:
            return
        line, column = self._latest_tag_at
        first_line, first_column = self._recent_at
        if line == first_line:
            column -= first_column - 1
        self._recent = [_rest_from(line - first_line + 1, column, "".join(self._recent))]
        self._recent_at = self._latest_tag_at

    def _add_tokens(self, tokens: Iterable[Any]) -> None:
        for token in tokens:
            event = _event(token, is_foreign=self._foreign_depth > 0)
            if type(event) is Text:
                self._text.append(event)
                continue
            if token.tag in ("svg", "math") and not token.self_closing:
                if type(event) is Start:
                    self._foreign_depth += 1
                elif self._foreign_depth > 0:
                    self._foreign_depth -= 1
            self._end_text()
            self._ready.append(event)
            self._latest_tag_at = (event.line, event.column)
            self._just_opened = event.name if type(event) is Start else ""

    def _end_text(self) -> None:
        """Make one event of the run of text that has just ended."""
        if not self._text:
            return
        data = "".join(piece.data for piece in self._text)
        _, line, column = self._text[0]
        self._text.clear()
        if self._just_opened in DROPS_FIRST_NEWLINE and data.startswith("\n"):
            data = data[1:]
            line += 1
            column = 1
        if self._just_opened == "noscript" and not self._in_noscript:
            # The tokenizer takes this for raw text, as it would be with scripts on.
            inner = HtmlEvents(in_noscript=True)
            inner.feed(data, final=True)
            self._ready += [_moved(event, line, column) for event in inner.take()]
        elif data:
            self._ready.append(Text(data, line, column))


def unfinished_tag(markup: str) -> Text | None:
    """The text of a tag that never ends, as with an unclosed quote; None if there is no such tag.

    Parsers drop it and all that it holds. It is found by ending it, and seeing one tag more.
    """
    finished = _tags(markup)
    all_tags = _tags(markup + _ENDS_ANY_TAG)
    if len(all_tags) <= len(finished):
        return None
    line, column = all_tags[len(finished)]
    return Text(_rest_from(line, column, markup), line, column)


def _tags(markup: str) -> list[tuple[int, int]]:
    """The line and column of each start and end tag."""
    from turbohtml import tokenize

    return [(token.line, token.col + 1) for token in tokenize(markup) if token.tag is not None]


def _rest_from(line: int, column: int, markup: str) -> str:
    """The markup from this line and column on."""
    line_start = 0
    for line_break in islice(_LINE_BREAK.finditer(markup), line - 1):
        line_start = line_break.end()
    return markup[line_start + column - 1 :]


def _moved(event: Any, line: int, column: int) -> Any:
    """The event with its position in the page, given where the text that it came from begins."""
    shift = column - 1 if event.line == 1 else 0
    return event._replace(line=event.line + line - 1, column=event.column + shift)


def _event(token: Any, is_foreign: bool) -> Event:
    """The event for one of turbohtml's tokens. `is_foreign` is true inside svg and math."""
    at = token.line, token.col + 1
    match token.type.name:
        case "START_TAG":
            # After <iframe/> and its kind the tokenizer reads raw text, which must have a home.
            is_raw = token.tag == "script" or (token.tag in _TEXT_ONLY and not is_foreign)
            void = token.tag in VOID or (token.self_closing and not is_raw)
            return Start(token.tag, dict(token.attrs), void, *at)
        case "END_TAG":
            return End(token.tag, *at)
        case "COMMENT":
            return Comment(token.data, *at)
        case "DOCTYPE":
            return Doctype(token.name or "", token.public_id, token.system_id, *at)
        case "PROCESSING_INSTRUCTION":
            return Instruction(token.target, token.data, *at)
    return Text(token.data, *at)
