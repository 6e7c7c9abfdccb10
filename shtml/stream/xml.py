"""XML text through expat, with the slips of real feeds accepted and errors in plain words."""

import re
from abc import ABC, abstractmethod
from typing import Any
from xml.parsers import expat
from xml.parsers.expat import errors

from shtml.errors import MAX_DEPTH, LimitError, ParseError, ShtmlError, line_and_column, too_deep
from shtml.markup.files import CHUNK
from shtml.stream import ampersands
from shtml.stream.ampersands import literal
from shtml.stream.events import Comment, Doctype, Instruction
from shtml.stream.namespaces import Declared, Scope

# Entities and default attributes may make a document this many times larger, plus the allowance.
_MAX_GROWTH, _ALLOWANCE = 10, 1_000_000
_START_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+""")
_PROLOG_TOKEN = re.compile(
    r"""[^<]*+ (?: <!--.*?--> | <\?.*?\?>
                 | <(?!!--|\?) (?P<declaration>!)? (?:[^>"'[]++|"[^"]*+"|'[^']*+')*+ [>[] )""",
    re.VERBOSE | re.DOTALL,
)
_PLAIN_WORDS = {
    errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT: "there is more after the end of the root element",
    errors.XML_ERROR_MISPLACED_XML_PI: "the XML declaration must come first",
    errors.XML_ERROR_UNCLOSED_TOKEN: "the document ends inside a tag or comment",
    errors.XML_ERROR_DUPLICATE_ATTRIBUTE: "an attribute is given twice",
    errors.XML_ERROR_SYNTAX: "this is not XML: text stands outside any element",
    errors.XML_ERROR_NO_ELEMENTS: "there is no element: the document is empty",
    errors.XML_ERROR_INVALID_TOKEN: "this is not well-formed XML",
}


class XmlParser(ABC):
    """A subclass makes events or trees of the XML. With no `scope`, names stay as written."""

    def __init__(self, scope: Scope | None, strict: bool) -> None:
        self._scope, self._strict = scope, strict
        self._open: list[Any] = []  # For each open element: its name, its line, the scope outside.
        self._held: list[str] = []
        self._held_size = self._size_wanted = self._fed = self._produced = 0
        self._skipped_space: tuple[int, int] | None = (0, 0) if strict else None  # Lines, columns.
        self._entities: dict[str, str] = {}  # The replacement text of each.
        self._nested_entities = 0
        self._in_prolog, self._in_dtd = True, False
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
        parser.CommentHandler = lambda data: self._leaf(Comment, literal(data))
        parser.ProcessingInstructionHandler = lambda to, data: self._leaf(
            Instruction, to, literal(data)
        )
        parser.StartDoctypeDeclHandler = self._doctype
        parser.EndDoctypeDeclHandler = lambda: setattr(self, "_in_dtd", False)
        parser.EntityDeclHandler = self._entity
        parser.ExternalEntityRefHandler = self._external
        parser.SkippedEntityHandler = self._skipped

    @abstractmethod
    def _start(self, name: str, attrs: dict[str, str]) -> None: ...

    @abstractmethod
    def _end(self, name: str) -> None: ...

    @abstractmethod
    def _add(self, event: Comment | Instruction | Doctype) -> None: ...

    def feed(self, markup: str, final: bool) -> None:
        """Parse up to the last >. No event ends elsewhere, so the rest can wait."""
        self._held.append(markup)
        self._held_size += len(markup)
        if not (final or (">" in markup and self._held_size >= self._size_wanted)):
            return
        markup, start = self._skip_leading_space("".join(self._held)), 0
        # What to mask depends on the entities declared so far, so the prolog goes token by token.
        while self._in_prolog and (token := _PROLOG_TOKEN.match(markup, start)):
            self._parse(token[0], is_declaration=bool(token["declaration"]))
            start = token.end()
        end = len(markup) if final else start if self._in_prolog else markup.rfind(">") + 1
        self._parse(markup[start:end], final=final)
        self._held, self._held_size = [markup[end:]], len(markup) - end
        # An unfinished token is scanned again from its start, so a long one must double first.
        unfinished = self._held_size + self._fed - self._expat.CurrentByteIndex
        self._size_wanted = self._held_size + unfinished if unfinished > CHUNK else 0

    def _skip_leading_space(self, markup: str) -> str:
        if self._skipped_space:
            return markup
        rest = markup.lstrip(" \t\r\n")
        line, column = line_and_column(markup, len(markup) - len(rest))
        self._skipped_space = line - 1, column - 1
        return rest

    def _parse(self, markup: str, *, is_declaration: bool = False, final: bool = False) -> None:
        masked = ampersands.mask(markup, self._entities, is_declaration)
        if is_declaration or masked != markup:
            self._expect_references()
        data = masked.encode(errors="surrogatepass")
        self._fed += len(data)
        try:
            self._expat.Parse(data, final)
        except expat.ExpatError as error:
            at = self._expat.ErrorByteIndex - (self._fed - len(data))
            there = literal(data[at : at + 80].decode(errors="ignore")) if at >= 0 else ""
            raise self._error(error.code, there) from None

    def _expect_references(self) -> None:  # noqa: B027 (only a subclass may need to know)
        """From here on, texts and values may have to be decoded, and their growth limited."""

    def _error(self, code: int, there: str) -> ShtmlError:
        kind = errors.messages.get(code, "this is not well-formed XML")
        if kind == errors.XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
            return _bomb()
        problem = _PLAIN_WORDS.get(kind, kind)
        if self._open and kind in (errors.XML_ERROR_TAG_MISMATCH, errors.XML_ERROR_NO_ELEMENTS):
            opened, line, *_ = self._open[-1]
            inner = f"<{opened}>, opened on line {line + (self._skipped_space or (0, 0))[0]}"
            name = re.split(r"[\s>]", there)[0]
            is_cut = kind == errors.XML_ERROR_NO_ELEMENTS
            problem = f"the document ends inside {inner}" if is_cut else f"</{name}> closes {inner}"
        elif there and kind == errors.XML_ERROR_INVALID_TOKEN:
            problem = f"{there[:1]!r} is not allowed here"
        return ParseError(problem, *self._position())

    def _position(self) -> tuple[int, int]:
        line, column = self._expat.CurrentLineNumber, self._expat.CurrentColumnNumber + 1
        lines, columns = self._skipped_space or (0, 0)
        return line + lines, column + (columns if line == 1 else 0)

    def _resolve(
        self, name: str, attrs: dict[str, str]
    ) -> tuple[str, dict[str, str], list[Declared]]:
        """The tree's name and attributes for the tag just opened, and what it declares."""
        self._in_prolog = False
        if len(self._open) > MAX_DEPTH:
            raise too_deep()
        self._spend(1 + sum(map(len, attrs.values())) + 4 * len(attrs))
        if attrs and self._nested_entities:  # In a value, expat drops an undefined one in silence.
            tag = _START_TAG.match((self._expat.GetInputContext() or b"").decode(errors="replace"))
            if missing := ampersands.undefined_in(tag[0] if tag else "", self._entities):
                self._skipped(missing, False)
        for key, value in attrs.items():
            if not value.isascii():
                attrs[key] = self._decoded(value, [])
        if self._scope is None:
            return name, attrs, []
        try:
            self._scope, attrs, declared = self._scope.enter(name, attrs)
            return self._scope[name], attrs, declared
        except ParseError as error:
            raise ParseError(error.problem, *self._position()) from None

    def _leaf(self, kind: Any, *fields: str | None) -> None:
        self._spend(len(fields[-1] or ""))
        if not self._in_dtd:
            self._add(kind(*fields, *self._position()))

    def _doctype(self, name: str, system: str | None, public: str | None, _: object) -> None:
        self._leaf(Doctype, name, public, system and literal(system))
        self._in_dtd = True

    def _characters(self, data: str) -> None:
        if self._entities:
            self._spend(len(data))
        if not self._text:
            self._text_at = self._position()
        if self._undecoded or not data.isascii():
            self._undecoded.append((data, *self._position()))
            data = ""
        self._text.append(data)

    def _take_text(self) -> str:
        """The run of text that has just ended."""
        if self._undecoded:
            self._decode_text()
        content = "".join(self._text)
        self._text.clear()
        return content

    def _spend(self, length: int) -> None:
        self._produced += length
        if self._produced > _MAX_GROWTH * self._fed + _ALLOWANCE:
            raise _bomb()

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
            problem, written = error.args
            places = (
                (line, at + data.find(written)) for data, line, at in pieces if written in data
            )
            raise ParseError(problem, *next(places, self._position())) from None

    def _entity(self, name: str, is_parameter: int, value: str | None, *_: object) -> None:
        if not is_parameter:
            self._entities.setdefault(name, value or "")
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
