"""From events to trees."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from shtml.errors import MAX_DEPTH, ShtmlError, brief, too_deep
from shtml.markup.names import Names
from shtml.stream.declarations import Declarations
from shtml.stream.events import Comment, Doctype, End, Event, Instruction, Namespace, Start, Text
from shtml.tree.grammar import ATTRS, COMMENT, PI, TOP, Element, doctype, joined, noted
from shtml.tree.quoted import as_name


def balanced(events: Iterable[Event]) -> Iterator[Event]:
    """The events with exactly one End for each Start.

    An end tag closes the nearest open element of its name, and all that is open inside that.
    One that matches nothing is passed over.
    """
    stack: list[str] = []
    is_open: Counter[str] = Counter()
    event: Event = Text("")
    for event in events:
        if type(event) is Start:
            yield event
            if event.void:
                yield End(event.name, event.line, event.column)
            else:
                stack.append(event.name)
                is_open[event.name] += 1
        elif type(event) is End:
            name = None if is_open[event.name] else event.name
            while name != event.name:
                name = stack.pop()
                is_open[name] -= 1
                if not is_open[name]:
                    del is_open[name]
                yield event if name == event.name else event._replace(name=name)
        elif isinstance(event, Event):
            yield event
        else:
            raise ShtmlError(f"expected events, as pull gives them, but got {brief(event)}")
    yield from (End(name, event.line, event.column) for name in reversed(stack))


def build(events: Iterable[Event]) -> Element:
    """The document that the events describe.

    >>> from shtml.stream import pull
    >>> build(pull("<p>one<br>two</p>", syntax="html"))
    ('*TOP*', ('p', 'one', ('br',), 'two'))
    """
    builder = _Builder()
    for event in balanced(events):
        builder.add(event)
    return builder.document()


def subtrees(name: str, events: Iterable[Event]) -> Iterator[Element]:
    """Each outermost element of that name, as soon as it ends. Nothing else is kept in memory.

    A bare name also matches in the document's default namespace, and a prefix may be its own.

    >>> from shtml.stream import pull
    >>> list(subtrees("item", pull("<rss><item>a</item><item>b</item></rss>")))
    [('item', 'a'), ('item', 'b')]
    """
    name = as_name(name)
    prefix, _, local = name.rpartition(":")
    wanted, builder, has_root, takes_prefix = {name}, _Builder(), False, True
    for event in balanced(events):
        if type(event) is Namespace:
            if event.prefix == prefix and takes_prefix:
                wanted.add(f"{event.id}:{local}")
            continue
        if type(event) is Start and not has_root and not prefix:
            has_root, space = True, event.name.rpartition(":")[0]
            takes_prefix = bool(space) and f"{space}:{local}" not in wanted  # As in Names.bare.
            if Names("").split(event.name)[0]:
                wanted.add(f"{space}:{local}")
        if len(builder.open) > 1 or (type(event) is Start and event.name in wanted):
            builder.add(event)
            if len(builder.open) == 1:
                yield builder.open[0].pop()


class _Builder:
    def __init__(self) -> None:
        self.open: list[list[Any]] = [[TOP]]
        self._declarations = Declarations()
        self._split_text = False

    def add(self, event: Event) -> None:
        current = self.open[-1]
        match event:
            case Text(data):
                self._split_text |= len(current) > 1 and type(current[-1]) is str
                current.append(data)
            case Start(name, attrs):
                if len(self.open) > MAX_DEPTH:
                    raise too_deep()
                self._declarations.enter(name)
                self.open.append([name, (ATTRS, *attrs.items())] if attrs else [name])
            case End():
                self.open.pop()
                self.open[-1].append(self._declarations.leave(self._finished(current)))
            case Comment(data):
                current.append((COMMENT, data))
            case Instruction(target, data):
                current.append((PI, target, data))
            case Doctype(name, public, system):
                current.append(doctype(name, public, system))
            case Namespace():
                self._declarations.add(event)

    def document(self) -> Element:
        return noted(self._finished(self.open[0]), *self._declarations.notes())

    def _finished(self, items: list[Any]) -> Element:
        """Texts are neighbours only where a stray end tag stood between them."""
        return (items[0], *joined(items[1:])) if self._split_text else tuple(items)
