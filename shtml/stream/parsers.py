"""Three ways to get events: push the input, pull the events, or be called back."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from shtml.errors import ParseError, ShtmlError, brief
from shtml.markup.files import Source, chunks, errors_in, origin
from shtml.markup.names import Prefixes
from shtml.stream.builder import balanced
from shtml.stream.events import End, Event, Instruction, Start, Text
from shtml.stream.html import HtmlEvents
from shtml.stream.namespaces import Scope
from shtml.stream.sniffer import SniffingDecoder
from shtml.stream.xml_events import XmlEvents
from shtml.stream.xml_trees import TreeReader


class Push:
    """A parser that is handed its input, in pieces of any size, and returns the events so far.

    >>> parser = Push()
    >>> parser.feed("<a>x")
    [Start(name='a', attrs={}, void=False, line=1, column=1)]
    >>> parser.feed("y</a>")
    [Text(data='xy', line=1, column=4), End(name='a', line=1, column=6)]
    >>> parser.close()
    []
    """

    def __init__(
        self,
        *,
        syntax: str = "xml",
        namespaces: Prefixes = None,
        encoding: str | None = None,
        strict: bool = False,
    ) -> None:
        if syntax not in ("xml", "html"):
            raise ShtmlError(f'syntax is "xml" or "html", not {brief(syntax)}')
        self._decoder = SniffingDecoder(syntax, origin("", encoding).charset)
        self._parser = self._xml_parser(namespaces, strict) if syntax == "xml" else HtmlEvents()
        self._is_over = False

    def feed(self, chunk: str | bytes) -> list[Event]:
        """The events that this piece completes."""
        if not isinstance(chunk, str | bytes | bytearray | memoryview):
            raise ShtmlError(f"feed takes text or bytes, not {brief(chunk)}")
        if not isinstance(chunk, str):
            chunk = bytes(chunk)
        return self._step(chunk, final=False)

    def close(self) -> list[Event]:
        """The last events. It is an error if the XML is unfinished."""
        return self._step(b"", final=True)

    def _step(self, chunk: str | bytes, final: bool) -> list[Event]:
        if self._is_over:
            raise ShtmlError("this parser has been closed, or has met an error; make a new one")
        self._is_over = True  # It stays so if the next line raises.
        self._parser.feed(self._decoder.decode(chunk, final), final)
        self._is_over = final
        return self._parser.take()

    def _xml_parser(self, namespaces: Prefixes, strict: bool) -> XmlEvents:
        return XmlEvents(Scope(namespaces, strict), strict)

    def _events_of(self, source: Source) -> Iterator[Event]:
        """Feed a whole source. The events that came before an error are given before it."""
        with errors_in(origin(source).name):
            try:
                for chunk in chunks(source):
                    yield from self.feed(chunk)
                yield from self.close()
            except ParseError:
                yield from self._parser.take()
                raise


class _AsWritten(Push):
    """A parser that leaves prefixes and their declarations as they are."""

    def _xml_parser(self, namespaces: Prefixes, strict: bool) -> XmlEvents:
        return XmlEvents(None, strict)


class Pull(Iterator[Event]):
    """What `pull` gives. Until an event is read, `subtrees` can take trees from it instead."""

    def __init__(
        self, source: Source, syntax: str, namespaces: Prefixes, charset: str | None, strict: bool
    ) -> None:
        parser = Push(syntax=syntax, namespaces=namespaces, encoding=charset, strict=strict)
        self._events = parser._events_of(source)
        self._make_reader = partial(TreeReader, source, Scope(namespaces, strict), charset, strict)
        self._reader: TreeReader | None = None
        self._gives_events = syntax != "xml"

    def __next__(self) -> Event:
        if self._reader:
            raise ShtmlError("subtrees has begun on this pull; take more subtrees, or pull again")
        self._gives_events = True
        return next(self._events)

    def as_trees(self) -> TreeReader | None:
        """A reader of trees from the same source, or None if it is HTML or events were taken."""
        if not (self._gives_events or self._reader):
            self._reader = self._make_reader()
        return self._reader


def pull(
    source: Source,
    *,
    syntax: str = "xml",
    namespaces: Prefixes = None,
    encoding: str | None = None,
    strict: bool = False,
) -> Iterator[Event]:
    """The events of markup or an open file, which is read only as far as you ask.

    >>> [event.name for event in pull("<p>a<br>b", syntax="html") if isinstance(event, Start)]
    ['p', 'br']
    """
    return Pull(source, syntax, namespaces, origin(source, encoding).charset, strict)


def sax(
    handler: Any,
    source: Source,
    *,
    syntax: str = "xml",
    encoding: str | None = None,
    strict: bool = False,
) -> None:
    """Drive an `xml.sax.ContentHandler` as `xml.sax.parse` would: names come as they are written.

    >>> from xml.sax import ContentHandler
    >>> class Printer(ContentHandler):
    ...     def startElement(self, name, attrs):
    ...         print(name, dict(attrs))
    >>> sax(Printer(), '<a href="/x"/>')
    a {'href': '/x'}
    """
    from xml.sax.xmlreader import AttributesImpl

    if not hasattr(handler, "startElement"):
        raise ShtmlError(f"sax takes a ContentHandler and then the source, not {brief(handler)}")
    parser = _AsWritten(syntax=syntax, encoding=origin(source, encoding).charset, strict=strict)
    locator = _Locator(origin(source).name or None)
    handler.setDocumentLocator(locator)
    handler.startDocument()
    for event in balanced(parser._events_of(source)):
        locator.event = event
        match event:
            case Start(name, attrs):
                handler.startElement(name, AttributesImpl(attrs))
            case End(name):
                handler.endElement(name)
            case Text(data):
                handler.characters(data)
            case Instruction(target, data):
                handler.processingInstruction(target, data)
    handler.endDocument()


class _Locator:
    """Tells a SAX handler where the current event is, as `xml.sax.xmlreader.Locator` does."""

    def __init__(self, name: str | None) -> None:
        self._name = name
        self.event: Event = Text("", 1, 1)

    def getLineNumber(self) -> int:
        return self.event.line

    def getColumnNumber(self) -> int:
        return self.event.column - 1  # xml.sax counts columns from 0.

    def getSystemId(self) -> str | None:
        return self._name

    def getPublicId(self) -> None:
        return None
