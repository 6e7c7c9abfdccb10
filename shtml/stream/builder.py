"""From events to trees."""

from collections.abc import Iterable, Iterator
from typing import Any

from shtml.errors import MAX_DEPTH, ShtmlError, brief, too_deep
from shtml.stream.declarations import Declarations, keep_prefixes
from shtml.stream.events import Comment, Doctype, End, Event, Instruction, Namespace, Start, Text
from shtml.stream.namespaces import Declared
from shtml.tree.grammar import ATTRS, COMMENT, PI, TOP, Element, doctype, merge_texts, with_notes


def balanced(events: Iterable[Event]) -> Iterator[Event]:
    """The events with exactly one End for each Start.

    An end tag closes the nearest open element of its name, and all that is open inside that.
    One that matches nothing is passed over.
    """
    open_names = _OpenNames()
    event: Event = Text("")
    for event in events:
        if type(event) is Start:
            yield event
            if event.void:
                yield End(event.name, event.line, event.column)
            else:
                open_names.push(event.name)
        elif type(event) is End:
            if event.name in open_names.counts:
                while (name := open_names.pop()) != event.name:
                    yield End(name, event.line, event.column)
                yield event
        elif isinstance(event, Event):
            yield event
        else:
            raise ShtmlError(f"expected events, as pull gives them, but got {brief(event)}")
    while open_names.stack:
        yield End(open_names.pop(), event.line, event.column)


class _OpenNames:
    """A stack of the open elements' names. Its `counts` tell at once whether a name is on it."""

    def __init__(self) -> None:
        self.stack: list[str] = []
        self.counts: dict[str, int] = {}

    def push(self, name: str) -> None:
        self.stack.append(name)
        self.counts[name] = self.counts.get(name, 0) + 1

    def pop(self) -> str:
        name = self.stack.pop()
        self.counts[name] -= 1
        if self.counts[name] == 0:
            del self.counts[name]
        return name


def build(events: Iterable[Event]) -> Element:
    """The document that the events describe.

    >>> from shtml.stream import pull
    >>> build(pull("<p>one<br>two</p>", syntax="html"))
    ('*TOP*', ('p', 'one', ('br',), 'two'))
    """
    builder = Builder()
    for event in balanced(events):
        builder.add(event)
    return builder.document()


class Builder:
    """Builds a document from balanced events. An open element is a list of its items so far."""

    def __init__(self) -> None:
        self.declarations = Declarations()
        self._open: list[list[Any]] = [[TOP]]
        self._rebound: list[dict[str, str]] = [{}]  # The rebound prefixes in each of those.
        self._declared: list[Declared] = []  # What the next Start declares.
        self._has_split_text = False

    def add(self, event: Event) -> None:
        items = self._open[-1]
        match event:
            case Text(data):
                if len(items) > 1 and type(items[-1]) is str:
                    self._has_split_text = True
                items.append(data)
            case Start(name, attrs):
                self._start(name, attrs)
            case End():
                self._end()
            case Namespace(namespace_id, uri, prefix):
                self._declared.append(Declared(namespace_id, uri, prefix))
            case _:
                items.append(leaf_node(event))

    def declare(self, name: str) -> dict[str, str]:
        """Note the declarations that came before this start tag. Return its rebound prefixes."""
        declared = self._declared
        self._declared = []
        return self.declarations.enter(name, declared, self._rebound[-1])

    def has_open_element(self) -> bool:
        return len(self._open) > 1

    def take_last(self) -> Element:
        """Remove the element that has just ended from the document, and return it."""
        element: Element = self._open[0].pop()
        return element

    def document(self) -> Element:
        return with_notes(self._as_node(self._open[0]), *self.declarations.notes())

    def _start(self, name: str, attrs: dict[str, str]) -> None:
        if len(self._open) > MAX_DEPTH:
            raise too_deep()
        self._rebound.append(self.declare(name))
        items: list[Any] = [name]
        if attrs:
            items.append((ATTRS, *attrs.items()))
        self._open.append(items)

    def _end(self) -> None:
        node = self._as_node(self._open.pop())
        rebound = self._rebound.pop()
        if rebound:
            node = keep_prefixes(node, rebound)
        self._open[-1].append(node)

    def _as_node(self, items: list[Any]) -> Element:
        if self._has_split_text:  # This is rare: a stray end tag stood between two texts.
            return (items[0], *merge_texts(items[1:]))
        return tuple(items)


def leaf_node(event: Comment | Instruction | Doctype) -> Element:
    """The node for an event that has no end."""
    match event:
        case Comment(data):
            return (COMMENT, data)
        case Instruction(target, data):
            return (PI, target, data)
    return doctype(event.name, event.public, event.system)
