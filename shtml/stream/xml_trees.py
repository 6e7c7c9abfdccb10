"""XML text straight to tuples, which takes a tenth of the time of going through events."""

from collections.abc import Iterator
from typing import Any

from shtml.errors import MAX_DEPTH, ParseError
from shtml.markup.files import Source, chunks, errors_in, origin
from shtml.stream.builder import leaf_node
from shtml.stream.declarations import Declarations, keep_prefixes
from shtml.stream.events import Comment, Doctype, Instruction
from shtml.stream.namespaces import Scope
from shtml.stream.sniffer import SniffingDecoder
from shtml.stream.xml import XmlParser
from shtml.tree.grammar import ATTRS, CHILDLESS, TOP, Element, Node, with_notes


class XmlTrees(XmlParser):
    _scope: Scope

    def __init__(self, scope: Scope, strict: bool) -> None:
        super().__init__(scope, strict)
        self.declarations = Declarations()
        self._items: list[Any] = [TOP]  # Of the innermost open element; `_open` has the others'.
        self._expat.buffer_text, self._expat.CharacterDataHandler = True, self._text.append

    def document(self) -> Element:
        """The tree, once the input has ended. The parser lets go of it."""
        items, self._items = self._items, []
        return with_notes(tuple(items), *self.declarations.notes())

    def unfinished(self) -> list[list[Any]]:
        """The items so far of the document and of each open element. They may be removed."""
        return [*(entry[3] for entry in self._open), self._items]

    def _expect_references(self) -> None:
        self._expat.buffer_text, self._expat.CharacterDataHandler = False, self._characters

    def _start(self, name: str, attrs: dict[str, str]) -> None:
        """With `_end`, the hot loop of `parse_xml`."""
        items, scope, opened = self._items, self._scope, self._open
        if text := self._text:
            items.append(text.pop() if len(text) == 1 and text[0] else self._take_text())
        opened.append((name, self._expat.CurrentLineNumber, scope, items))
        if (
            not (attrs or self._entities)
            and len(opened) <= MAX_DEPTH
            and (known := scope.get(name))
        ):
            self._items = [known]
            return
        name, attrs, declared = self._resolve(name, attrs)
        self._items = [name, (ATTRS, *attrs.items())] if attrs else [name]
        if declared or len(opened) == 1:
            self._scope.rebound = self.declarations.enter(name, declared, scope.rebound)

    def _end(self, name: str) -> None:
        items, rebound = self._items, self._scope.rebound
        if text := self._text:
            items.append(text.pop() if len(text) == 1 and text[0] else self._take_text())
        _, _, self._scope, self._items = self._open.pop()
        self._items.append(keep_prefixes(tuple(items), rebound) if rebound else tuple(items))

    def _add(self, event: Comment | Instruction | Doctype) -> None:
        if self._text:
            self._items.append(self._take_text())
        self._items.append(leaf_node(event))


class TreeReader:
    """Takes elements out of XML in order, and keeps no more than one chunk's worth besides."""

    def __init__(self, source: Source, scope: Scope, charset: str | None, strict: bool) -> None:
        self._parser = XmlTrees(scope, strict)
        self._feeding = self._feed(source, SniffingDecoder("xml", charset))
        self._ahead: list[Node] = []  # Finished nodes that are not yet passed, the next one last.

    def elements(self, name: str) -> Iterator[Element]:
        """Each outermost element of that name, from where the last one taken ended."""
        ahead = self._ahead
        while True:
            wanted = self._parser.declarations.spellings(name)
            while ahead or self._take_finished(wanted):
                node = ahead.pop()
                if isinstance(node, tuple) and node[0] in wanted:
                    yield node
                elif isinstance(node, tuple) and node[0] not in CHILDLESS:
                    ahead += node[:0:-1]
            if not next(self._feeding, False):
                return

    def _take_finished(self, wanted: set[str]) -> bool:
        for items in self._parser.unfinished():
            if items[0] in wanted or self._ahead:
                break
            self._ahead += items[:0:-1]
            items[:] = [TOP]  # Its start is passed, so no later search may take it.
        return bool(self._ahead)

    def _feed(self, source: Source, decoder: SniffingDecoder) -> Iterator[bool]:
        """Pause after each chunk, and before any error."""
        with errors_in(origin(source).name):
            try:
                for chunk in chunks(source):
                    self._parser.feed(decoder.decode(chunk, False), False)
                    yield True
                self._parser.feed(decoder.decode(b"", True), True)
            except ParseError:
                yield True
                raise
        yield True
