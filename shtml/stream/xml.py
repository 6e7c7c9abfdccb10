"""XML text through expat, with the slips of real feeds accepted and errors in plain words."""

import re
from abc import ABC, abstractmethod
from typing import NamedTuple
from xml.parsers import expat
from xml.parsers.expat import errors

from shtml.errors import MAX_DEPTH, LimitError, ParseError, ShtmlError, line_and_column, too_deep
from shtml.markup.files import CHUNK
from shtml.stream import ampersands
from shtml.stream.ampersands import literal
from shtml.stream.events import Comment, Doctype, Instruction
from shtml.stream.namespaces import Declared, Scope

# Entities and default attributes may make a document this many times larger, plus the allowance.
_MAX_GROWTH = 10
_ALLOWANCE = 1_000_000
_ATTRIBUTE_OVERHEAD = 4  # What an attribute is charged besides its value.
_ERROR_CONTEXT = 80  # How many bytes from an error's position are looked at, to describe it.
_ENTITY_REFERENCE = re.compile("&[^#]")
_START_TAG = re.compile(r"""<(?:[^>"']++|"[^"]*+"|'[^']*+')*+""")
# Any text, and then a comment, an instruction, or a tag or declaration up to its > or [.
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


class _Piece(NamedTuple):
    """A piece of text that may have masked ampersands, and where it begins."""

    masked: str
    line: int
    column: int


class XmlParser(ABC):
    """Feeds expat, and guards it. With no `scope`, names stay as they are written.

    A subclass makes events or trees, in `_start`, `_end` and `_add`. It keeps `_open` up to date,
    passes each start tag through `_resolve`, and gets the text before a tag from `_take_text`.
    """

    def __init__(self, scope: Scope | None, strict: bool) -> None:
        self._scope = scope
        self._strict = strict
        self._open: list[tuple[str, int]] = []  # The name and expat's line, for each open element.
        self._in_prolog = True
        self._in_dtd = False

        # Input that expat has not been given yet.
        self._held: list[str] = []
        self._held_size = 0
        self._size_wanted = 0

        # Space before the declaration is skipped, but still counts in the positions.
        self._may_skip_space = not strict
        self._skipped_lines = 0
        self._skipped_columns = 0

        # The run of text that is being read.
        self._text: list[str] = []
        self._text_at = (0, 0)
        self._undecoded: list[_Piece] = []

        # Entities, and how much they have made the document grow.
        self._entities: dict[str, str] = {}  # The replacement text of each.
        self._nested_entities = 0  # How many of them refer to others.
        self._bytes_fed = 0
        self._produced = 0

        self._expat = self._make_expat()

    def _make_expat(self) -> expat.XMLParserType:
        parser = expat.ParserCreate("utf-8")
        if hasattr(parser, "SetReparseDeferralEnabled"):  # `feed` does its own deferring.
            parser.SetReparseDeferralEnabled(False)
        parser.StartElementHandler = self._start
        parser.EndElementHandler = self._end
        parser.CharacterDataHandler = self._characters
        parser.StartCdataSectionHandler = self._decode_text
        parser.EndCdataSectionHandler = lambda: self._decode_text(is_cdata=True)
        parser.CommentHandler = self._comment
        parser.ProcessingInstructionHandler = self._instruction
        parser.StartDoctypeDeclHandler = self._start_doctype
        parser.EndDoctypeDeclHandler = self._end_doctype
        parser.EntityDeclHandler = self._declare_entity
        parser.ExternalEntityRefHandler = self._refuse_external_entity
        parser.SkippedEntityHandler = self._refuse_undefined_entity
        return parser

    @abstractmethod
    def _start(self, name: str, attrs: dict[str, str]) -> None: ...

    @abstractmethod
    def _end(self, name: str) -> None: ...

    @abstractmethod
    def _add(self, event: Comment | Instruction | Doctype) -> None: ...

    def feed(self, markup: str, final: bool) -> None:
        """Take more input, and parse it up to the last >. No event ends elsewhere."""
        self._held.append(markup)
        self._held_size += len(markup)
        is_worth_parsing = ">" in markup and self._held_size >= self._size_wanted
        if not (final or is_worth_parsing):
            return

        markup = self._skip_leading_space("".join(self._held))
        start = self._parse_prolog(markup)
        if final:
            end = len(markup)
        elif self._in_prolog:
            end = start
        else:
            end = markup.rfind(">") + 1
        self._parse(markup[start:end], final=final)
        self._hold(markup[end:])

    def _parse_prolog(self, markup: str) -> int:
        """Parse up to the root's start tag, and return the offset that was reached.

        What to mask depends on the entities declared so far, so this goes token by token.
        """
        offset = 0
        while self._in_prolog and (token := _PROLOG_TOKEN.match(markup, offset)):
            self._parse(token[0], is_declaration=bool(token["declaration"]))
            offset = token.end()
        return offset

    def _hold(self, rest: str) -> None:
        """Keep the unparsed input, and decide how much must arrive before the next try.

        expat scans an unfinished token again from its start, so a long one must double first.
        """
        self._held = [rest]
        self._held_size = len(rest)
        unfinished = len(rest) + self._bytes_fed - self._expat.CurrentByteIndex
        self._size_wanted = len(rest) + unfinished if unfinished > CHUNK else 0

    def _skip_leading_space(self, markup: str) -> str:
        if not self._may_skip_space:
            return markup
        self._may_skip_space = False
        rest = markup.lstrip(" \t\r\n")
        line, column = line_and_column(markup, len(markup) - len(rest))
        self._skipped_lines = line - 1
        self._skipped_columns = column - 1
        return rest

    def _parse(self, markup: str, *, is_declaration: bool = False, final: bool = False) -> None:
        """Mask a piece of input, and give it to expat."""
        masked = ampersands.mask(markup, self._entities, is_declaration)
        if is_declaration or masked != markup:
            self._expect_references()
        data = masked.encode(errors="surrogatepass")
        fed_before = self._bytes_fed
        self._bytes_fed += len(data)
        try:
            self._expat.Parse(data, final)
        except expat.ExpatError as error:
            offset = self._expat.ErrorByteIndex - fed_before
            context = data[offset : offset + _ERROR_CONTEXT] if offset >= 0 else b""
            raise self._error(error.code, literal(context.decode(errors="ignore"))) from None

    def _expect_references(self) -> None:  # noqa: B027 (only a subclass may need to know)
        """From here on, texts and values may have to be decoded, and their growth limited."""

    def _error(self, code: int, context: str) -> ShtmlError:
        """One of expat's errors, in plain words. `context` is the input from the fault on."""
        kind = errors.messages.get(code, "this is not well-formed XML")
        if kind == errors.XML_ERROR_AMPLIFICATION_LIMIT_BREACH:
            return _too_much_growth()
        if self._open and kind == errors.XML_ERROR_NO_ELEMENTS:
            problem = f"the document ends inside {self._describe_innermost()}"
        elif self._open and kind == errors.XML_ERROR_TAG_MISMATCH:
            name = re.split(r"[\s>]", context)[0]
            problem = f"</{name}> closes {self._describe_innermost()}"
        elif context and kind == errors.XML_ERROR_INVALID_TOKEN:
            problem = f"{context[0]!r} is not allowed here"
        else:
            problem = _PLAIN_WORDS.get(kind, kind)
        return ParseError(problem, *self._position())

    def _describe_innermost(self) -> str:
        name, line = self._open[-1]
        return f"<{name}>, opened on line {line + self._skipped_lines}"

    def _position(self) -> tuple[int, int]:
        """The line and column that expat has reached, both counted from 1."""
        line = self._expat.CurrentLineNumber
        column = self._expat.CurrentColumnNumber + 1
        if line == 1:
            column += self._skipped_columns
        return line + self._skipped_lines, column

    def _resolve(
        self, name: str, attrs: dict[str, str]
    ) -> tuple[str, dict[str, str], list[Declared]]:
        """The tree's name and attributes for the tag just opened, and what it declares."""
        self._in_prolog = False
        if len(self._open) > MAX_DEPTH:
            raise too_deep()
        attributes_size = sum(map(len, attrs.values())) + _ATTRIBUTE_OVERHEAD * len(attrs)
        self._count_output(1 + attributes_size)
        if attrs and self._nested_entities:
            self._check_entities_in_tag()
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

    def _check_entities_in_tag(self) -> None:
        """Refuse an undefined entity in an attribute's value, which expat would drop in silence."""
        context = self._expat.GetInputContext() or b""
        tag = _START_TAG.match(context.decode(errors="replace"))
        if tag and (missing := ampersands.undefined_in(tag[0], self._entities)):
            self._refuse_undefined_entity(missing, is_parameter=False)

    def _comment(self, masked: str) -> None:
        self._add_leaf(Comment(literal(masked), *self._position()))

    def _instruction(self, target: str, masked: str) -> None:
        self._add_leaf(Instruction(target, literal(masked), *self._position()))

    def _add_leaf(self, event: Comment | Instruction) -> None:
        self._count_output(len(event.data))
        if not self._in_dtd:
            self._add(event)

    def _start_doctype(self, name: str, system: str | None, public: str | None, _: object) -> None:
        if system:
            system = literal(system)
        self._add(Doctype(name, public, system, *self._position()))
        self._in_dtd = True

    def _end_doctype(self) -> None:
        self._in_dtd = False

    def _characters(self, data: str) -> None:
        """Take a piece of text. No mask is ASCII, so an ASCII piece needs no decoding."""
        if self._entities:
            self._count_output(len(data))
        if not self._text:
            self._text_at = self._position()
        if self._undecoded or not data.isascii():
            self._undecoded.append(_Piece(data, *self._position()))
            self._text.append("")  # It shows that a run has begun.
        else:
            self._text.append(data)

    def _take_text(self) -> str:
        """The run of text that has just ended."""
        if self._undecoded:
            self._decode_text()
        content = "".join(self._text)
        self._text.clear()
        return content

    def _count_output(self, length: int) -> None:
        """Count what expat has produced, and raise if the input cannot account for it."""
        self._produced += length
        if self._produced > _MAX_GROWTH * self._bytes_fed + _ALLOWANCE:
            raise _too_much_growth()

    def _decode_text(self, is_cdata: bool = False) -> None:
        """Move the undecoded pieces to the run of text."""
        masked = "".join([piece.masked for piece in self._undecoded])
        if masked and is_cdata:
            self._text.append(literal(masked))
        elif masked:
            self._text.append(self._decoded(masked, self._undecoded))
        self._undecoded.clear()

    def _decoded(self, masked: str, pieces: list[_Piece]) -> str:
        """Decode a text or a value. The `pieces` that it came in, if known, locate an error."""
        try:
            return ampersands.decoded(masked, self._strict)
        except ampersands.Unacceptable as error:
            for piece in pieces:
                offset = piece.masked.find(error.masked)
                if offset >= 0:
                    raise ParseError(error.problem, piece.line, piece.column + offset) from None
            raise ParseError(error.problem, *self._position()) from None

    def _declare_entity(self, name: str, is_parameter: int, value: str | None, *_: object) -> None:
        if not is_parameter:
            self._entities.setdefault(name, value or "")
        # expat before 2.7 recurses in C down a chain of entities, and a long one would crash it.
        if value and _ENTITY_REFERENCE.search(value):
            self._nested_entities += 1
        if self._nested_entities > MAX_DEPTH:
            raise LimitError(f"more entities refer to others than the limit of {MAX_DEPTH}")

    def _refuse_external_entity(
        self, _context: object, _base: object, system: str | None, *_: object
    ) -> int:
        raise ParseError(f"the external entity {system!r} is never loaded", *self._position())

    def _refuse_undefined_entity(self, name: str, is_parameter: int) -> None:
        if not is_parameter:
            raise ParseError(f"the entity &{name}; is not defined", *self._position())


def _too_much_growth() -> LimitError:
    return LimitError(
        f"entities expand the document past the limit of {_MAX_GROWTH} times its size"
    )
