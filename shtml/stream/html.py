"""HTML text to events, as it is written: no tag is implied, dropped or moved."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from shtml.markup.elements import DROPS_FIRST_NEWLINE, ESCAPED_TEXT, RAW_TEXT, VOID
from shtml.stream.events import Comment, Doctype, End, Event, Instruction, Start, Text

_TEXT_ONLY = RAW_TEXT | ESCAPED_TEXT
_ENDS_ANY_TAG = "\"'>" * 2


class HtmlEvents:
    def __init__(self, in_noscript: bool = False) -> None:
        from turbohtml import Tokenizer

        self._tokenizer = Tokenizer()
        self._ready: list[Event] = []
        self._text: list[Text] = []
        self._in_noscript = in_noscript
        self._just_opened = ""
        self._in_svg = 0
        self._recent: list[str] = []  # The markup from the latest tag on.
        self._latest = self._recent_at = (1, 1)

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
        ready, self._ready = self._ready, []
        return ready

    def _remember(self, markup: str) -> None:
        self._recent.append(markup)
        if self._latest != self._recent_at:
            (line, column), (first_line, first_column) = self._latest, self._recent_at
            column -= first_column - 1 if line == first_line else 0
            self._recent = [_from(line - first_line + 1, column, "".join(self._recent))]
            self._recent_at = self._latest

    def _add_tokens(self, tokens: Iterable[Any]) -> None:
        for token in tokens:
            event = _event(token, self._in_svg > 0)
            if (
                type(event) in (Start, End)
                and token.tag in ("svg", "math")
                and not token.self_closing
            ):
                self._in_svg = max(0, self._in_svg + (1 if type(event) is Start else -1))
            if type(event) is Text:
                self._text.append(event)
            else:
                self._end_text()
                self._ready.append(event)
                self._latest = (event.line, event.column)
                self._just_opened = event.name if type(event) is Start else ""

    def _end_text(self) -> None:
        if self._text:
            data, (_, line, column) = "".join(piece.data for piece in self._text), self._text[0]
            self._text.clear()
            if self._just_opened in DROPS_FIRST_NEWLINE and data.startswith("\n"):
                data, line, column = data[1:], line + 1, 1
            if self._just_opened == "noscript" and not self._in_noscript:
                # The tokenizer takes this for raw text, as it would be with scripts on.
                inner = HtmlEvents(in_noscript=True)
                inner.feed(data, True)
                self._ready += [_moved(event, line, column) for event in inner.take()]
            elif data:
                self._ready.append(Text(data, line, column))


def unfinished_tag(markup: str) -> Text | None:
    """A tag that runs to the end, as with an unclosed quote. Parsers drop it and all it holds."""
    from turbohtml import tokenize

    whole = sum(token.tag is not None for token in tokenize(markup))
    tags = (token for token in tokenize(markup + _ENDS_ANY_TAG) if token.tag is not None)
    for token in islice(tags, whole, None):
        return Text(_from(token.line, token.col + 1, markup), token.line, token.col + 1)
    return None


def _from(line: int, column: int, markup: str) -> str:
    breaks = islice(re.finditer(r"\r\n?|\n", markup), line - 1)
    return markup[max((found.end() for found in breaks), default=0) + column - 1 :]


def _moved(event: Any, line: int, column: int) -> Any:
    """An event of a text that begins at this line and column."""
    shift = column - 1 if event.line == 1 else 0
    return event._replace(line=event.line + line - 1, column=event.column + shift)


def _event(token: Any, in_svg: bool) -> Event:
    at = token.line, token.col + 1
    match token.type.name:
        case "START_TAG":
            # After <iframe/> and its kind the tokenizer reads raw text, which must have a home.
            is_raw = token.tag == "script" or (token.tag in _TEXT_ONLY and not in_svg)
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
