"""HTML text to events, as it is written: no tag is implied, dropped or moved."""

from collections.abc import Iterable
from typing import Any

from shtml.stream.events import Comment, Doctype, End, Event, Instruction, Start, Text
from shtml.tree.vocabulary import DROPS_FIRST_NEWLINE, VOID


class HtmlEvents:
    def __init__(self) -> None:
        from turbohtml import Tokenizer

        self._tokenizer = Tokenizer()
        self._text: list[Text] = []
        self._drops_newline = False

    def feed(self, markup: str, final: bool) -> list[Event]:
        ready: list[Event] = []
        self._take(self._tokenizer.feed(markup), ready)
        if final:
            self._take(self._tokenizer.close(), ready)
            self._end_text(ready)
        return ready

    def _take(self, tokens: Iterable[Any], ready: list[Event]) -> None:
        for token in tokens:
            event = _event(token)
            if type(event) is Text:
                self._text.append(event)
            else:
                self._end_text(ready)
                ready.append(event)
                self._drops_newline = type(event) is Start and event.name in DROPS_FIRST_NEWLINE

    def _end_text(self, ready: list[Event]) -> None:
        if self._text:
            data, (_, line, column) = "".join(piece.data for piece in self._text), self._text[0]
            self._text.clear()
            if self._drops_newline and data.startswith("\n"):  # It belongs to the start tag.
                data, line, column = data[1:], line + 1, 1
            if data:
                ready.append(Text(data, line, column))


def _event(token: Any) -> Event:
    at = token.line, token.col + 1
    match token.type.name:
        case "START_TAG":
            void = token.tag in VOID or (token.self_closing and token.tag != "script")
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
