"""XML text to events, with names as they are written. expat does the parsing."""

import re
from typing import Any
from xml.parsers import expat

from shtml.errors import MAX_DEPTH, LimitError, ParseError, line_and_column, too_deep
from shtml.stream import ampersands
from shtml.stream.ampersands import literal
from shtml.stream.events import Comment, Doctype, End, Event, Instruction, Start, Text

# Entities and default attributes may make a document this many times larger, plus the allowance.
_MAX_GROWTH, _ALLOWANCE = 10, 1_000_000
_END_OF_PIECE = re.compile(r"<!--.*?(?:-->|\Z)|>", re.DOTALL)
_PLAIN_WORDS = {
    "junk after document element": "there is more after the end of the root element",
    "XML or text declaration not at start of entity": "the XML declaration must come first",
    "unclosed token": "the document ends inside a tag or comment",
    "duplicate attribute": "an attribute is given twice",
    "syntax error": "this is not XML: text stands outside any element",
}


class XmlEvents:
    def __init__(self, strict: bool) -> None:
        self._strict = strict
        self._ready: list[Event] = []
        self._held: list[str] = []
        self._open: list[Start] = []
        self._entities: set[str] = set()
        self._nested_entities = 0
        self._in_prolog, self._in_dtd = True, False
        self._lines_skipped = self._columns_skipped = self._fed = self._produced = 0
        self._text: list[str] = []
        self._text_at = (0, 0)
        self._undecoded: list[tuple[str, int, int]] = []

        self._expat = parser = expat.ParserCreate("utf-8")
        if hasattr(parser, "SetReparseDeferralEnabled"):
            parser.SetReparseDeferralEnabled(False)
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler = self._characters
        parser.StartCdataSectionHandler = self._decode_text
        parser.EndCdataSectionHandler = lambda: self._decode_text(is_cdata=True)
        parser.CommentHandler = lambda data: self._add(Comment, literal(data))
        parser.ProcessingInstructionHandler = lambda to, data: self._add(
            Instruction, to, literal(data)
        )
        parser.StartDoctypeDeclHandler = self._doctype
        parser.EndDoctypeDeclHandler = lambda: setattr(self, "_in_dtd", False)
        parser.EntityDeclHandler = self._entity
        parser.ExternalEntityRefHandler = self._external
        parser.SkippedEntityHandler = self._skipped

    def feed(self, markup: str, final: bool) -> list[Event]:
        """No event ends but at a >, so what follows the last one can wait, entities and all."""
        cut = len(markup) if final else markup.rfind(">") + 1
        if cut or final:
            whole, self._held = "".join([*self._held, markup[:cut]]), []
            self._parse(self._skip_leading_space(whole), final)
        self._held.append(markup[cut:])
        return self.take()

    def take(self) -> list[Event]:
        """The events that are ready. After an error, they are those that came before it."""
        ready, self._ready = self._ready, []
        return ready

    def _skip_leading_space(self, markup: str) -> str:
        if self._fed or self._strict:
            return markup
        rest = markup.lstrip(" \t\r\n")
        line, column = line_and_column(markup, len(markup) - len(rest))
        self._lines_skipped, self._columns_skipped = line - 1, column - 1
        return rest

    def _parse(self, markup: str, final: bool) -> None:
        start = 0
        # What to mask depends on the entities declared so far, so the prolog goes piece by piece.
        while self._in_prolog and (end := _END_OF_PIECE.search(markup, start)):
            self._parse_piece(markup[start : end.end()], False)
            start = end.end()
        self._parse_piece(markup[start:], final)

    def _parse_piece(self, markup: str, final: bool) -> None:
        in_dtd = self._in_dtd or (self._in_prolog and "<!DOCTYPE" in markup)
        data = ampersands.mask(markup, self._entities, in_dtd).encode(errors="surrogatepass")
        self._fed += len(data)
        try:
            self._expat.Parse(data, final)
        except expat.ExpatError as error:
            at = self._expat.ErrorByteIndex - (self._fed - len(data))
            there = literal(data[at : at + 80].decode(errors="ignore")) if at >= 0 else ""
            problem = self._explain(expat.ErrorString(error.code), there)
            raise ParseError(problem, *self._position()) from None

    def _explain(self, message: str, there: str) -> str:
        if "amplification" in message:
            raise _bomb()
        if message == "no element found" and not self._open:
            return "there is no element: the document is empty"
        if message in ("mismatched tag", "no element found"):
            inner = f"<{self._open[-1].name}>, opened on line {self._open[-1].line}"
            if message == "no element found":
                return f"the document ends inside {inner}"
            name = re.split(r"[\s>]", there)[0]
            return f"</{name}> closes {inner}"
        if "invalid token" in message:
            return f"{there[:1]!r} is not allowed here" if there else "this is not well-formed XML"
        return _PLAIN_WORDS.get(message, message)

    def _position(self) -> tuple[int, int]:
        line, column = self._expat.CurrentLineNumber, self._expat.CurrentColumnNumber + 1
        return line + self._lines_skipped, column + (self._columns_skipped if line == 1 else 0)

    def _add(self, kind: Any, *fields: Any) -> Any:
        if self._undecoded:
            self._decode_text()
        if self._text:
            self._ready.append(Text("".join(self._text), *self._text_at))
            self._text.clear()
        event = kind(*fields, *self._position())
        if not self._in_dtd:
            self._ready.append(event)
        if self._entities:
            self._spend(len(fields[-1]) if kind in (Comment, Instruction) else 1)
        return event

    def _spend(self, length: int) -> None:
        self._produced += length
        if self._produced > _MAX_GROWTH * self._fed + _ALLOWANCE:
            raise _bomb()

    def _start(self, name: str, attrs: dict[str, str]) -> None:
        self._in_prolog = False
        if len(self._open) == MAX_DEPTH:
            raise too_deep()
        for key, value in attrs.items():
            self._spend(len(value) + 4)
            if not value.isascii():
                attrs[key] = self._decoded(value, [])
        self._open.append(self._add(Start, name, attrs, False))

    def _end(self, name: str) -> None:
        self._open.pop()
        self._add(End, name)

    def _characters(self, data: str) -> None:
        if self._entities:
            self._spend(len(data))
        if not (self._text or self._undecoded):
            self._text_at = self._position()
        if self._undecoded or not data.isascii():
            self._undecoded.append((data, *self._position()))
        else:
            self._text.append(data)

    def _decode_text(self, is_cdata: bool = False) -> None:
        if masked := "".join([piece[0] for piece in self._undecoded]):
            self._text.append(
                literal(masked) if is_cdata else self._decoded(masked, self._undecoded)
            )
        self._undecoded.clear()

    def _decoded(self, masked: str, pieces: list[tuple[str, int, int]]) -> str:
        try:
            return ampersands.decoded(masked, self._strict)
        except ampersands.Unacceptable as error:
            problem, spelt = error.args
            places = ((line, at + data.find(spelt)) for data, line, at in pieces if spelt in data)
            raise ParseError(problem, *next(places, self._position())) from None

    def _doctype(self, name: str, system: str | None, public: str | None, _: object) -> None:
        self._add(Doctype, name, public, system and literal(system))
        self._in_dtd = True

    def _entity(self, name: str, is_parameter: int, value: str | None, *_: object) -> None:
        if not is_parameter:
            self._entities.add(name)
        # expat before 2.7 recurses in C down a chain of entities, and a long one would crash it.
        self._nested_entities += bool(value and re.search("&[^#]", value))
        if self._nested_entities > MAX_DEPTH:
            raise LimitError(f"more entities refer to others than the limit of {MAX_DEPTH}")

    def _external(self, _context: object, _base: object, system: str | None, *_: object) -> int:
        raise ParseError(f"the external entity {system!r} is never loaded", *self._position())

    def _skipped(self, name: str, is_parameter: int) -> None:
        if not is_parameter:
            raise ParseError(f"the entity &{name}; is not defined", *self._position())


def _bomb() -> LimitError:
    return LimitError(
        f"entities expand the document past the limit of {_MAX_GROWTH} times its size"
    )
