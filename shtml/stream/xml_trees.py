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
    """Is fed XML, and builds its tree. An open element is a list of its items so far."""

    _scope: Scope

    def __init__(self, scope: Scope, strict: bool) -> None:
        super().__init__(scope, strict)
        self.declarations = Declarations()
        self._items: list[Any] = [TOP]  # Of the innermost open element.
        self._outer: list[tuple[list[Any], Scope]] = []  # The items and scope of each around it.
        # Until a reference may need decoding, expat collects the text without calling our code.
        self._expat.buffer_text = True
        self._expat.CharacterDataHandler = self._text.append

    def document(self) -> Element:
        """The tree, once the input has ended. The parser lets go of it."""
        items = self._items
        self._items = []
        return with_notes(tuple(items), *self.declarations.notes())

    def unfinished(self) -> list[list[Any]]:
        """The items so far of the document and of each open element. They may be removed."""
        outer_items = [items for items, _scope in self._outer]
        return [*outer_items, self._items]

    def _expect_references(self) -> None:
        self._expat.buffer_text = False
        self._expat.CharacterDataHandler = self._characters

    def _start(self, name: str, attrs: dict[str, str]) -> None:
        if self._text:
            self._items.append(self._take_text())
        outer_scope = self._scope
        self._open.append((name, self._expat.CurrentLineNumber))
        self._outer.append((self._items, outer_scope))

        # Most tags are a bare name that has been seen before, and need no resolving or guarding.
        is_bare = not attrs and not self._entities
        if is_bare and name in outer_scope and len(self._open) <= MAX_DEPTH:
            self._items = [outer_scope[name]]
            return

        name, attrs, declared = self._resolve(name, attrs)
        self._items = [name]
        if attrs:
            self._items.append((ATTRS, *attrs.items()))
        is_root = len(self._open) == 1
        if declared or is_root:
            self._scope.rebound = self.declarations.enter(name, declared, outer_scope.rebound)

    def _end(self, name: str) -> None:
        if self._text:
            self._items.append(self._take_text())
        node = tuple(self._items)
        if self._scope.rebound:
            node = keep_prefixes(node, self._scope.rebound)
        self._open.pop()
        self._items, self._scope = self._outer.pop()
        self._items.append(node)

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
            wanted = self._parser.declarations.names_matching(name)
            while ahead or self._take_finished(wanted):
                node = ahead.pop()
                if isinstance(node, str):
                    continue
                if node[0] in wanted:
                    yield node
                elif node[0] not in CHILDLESS:
                    ahead.extend(reversed(node[1:]))
            if not next(self._feeding, False):
                return

    def _take_finished(self, wanted: set[str]) -> bool:
        """Move the next finished nodes out of the parser. Return whether there were any.

        They come from the outermost open element that has some. A wanted element is left whole.
        """
        for items in self._parser.unfinished():
            if items[0] in wanted or self._ahead:
                break
            self._ahead.extend(reversed(items[1:]))
            items[:] = [TOP]  # Its start is passed, so no later search may take it.
        return bool(self._ahead)

    def _feed(self, source: Source, decoder: SniffingDecoder) -> Iterator[bool]:
        """Feed the parser. Pause after each chunk, and before an error, for nodes to be taken."""
        with errors_in(origin(source).name):
            try:
                for chunk in chunks(source):
                    self._parser.feed(decoder.decode(chunk, final=False), final=False)
                    yield True
                self._parser.feed(decoder.decode(b"", final=True), final=True)
            except ParseError:
                yield True
                raise
        yield True
