"""Picking elements out of a stream, one at a time."""

from collections.abc import Iterable, Iterator, Sequence

from shtml.stream.building import Builder, balanced
from shtml.stream.events import End, Event, Namespace, Start
from shtml.stream.parsing import Pull
from shtml.tree.grammar import CHILDLESS, Element, Node
from shtml.tree.plain import as_name


def subtrees(name: str, events: Iterable[Event]) -> Iterator[Element]:
    """Each outermost element of that name, as soon as it ends. Nothing else is kept in memory.

    A bare name also matches in the document's default namespace, and a prefix may be its own.

    >>> from shtml.stream import pull
    >>> list(subtrees("item", pull("<rss><item>a</item><item>b</item></rss>")))
    [('item', 'a'), ('item', 'b')]
    """
    if isinstance(events, Pull) and events.is_unread_xml:
        return _from_xml(as_name(name), events)
    return _from_events(as_name(name), events)


def _from_events(name: str, events: Iterable[Event]) -> Iterator[Element]:
    builder, wanted, is_stale = Builder(), {name}, True
    for event in balanced(events):
        if len(builder.open) > 1 or type(event) is Namespace:
            builder.add(event)
            is_stale |= type(event) is Namespace
            if type(event) is End and len(builder.open) == 1:
                yield builder.open[0].pop()
        elif type(event) is Start:
            if is_stale:
                builder.declare(event.name)
                wanted, is_stale = builder.declarations.spellings(name), False
            if event.name in wanted:
                builder.add(event)


def _from_xml(name: str, events: Pull) -> Iterator[Element]:
    """The same with no events made: each chunk is parsed into tuples, which are then taken."""
    for parser in events.as_trees():
        wanted = parser.declarations.spellings(name)
        for items in parser.unfinished():
            if items[0] in wanted:
                break
            finished, items[1:] = items[1:], []
            yield from _outermost(wanted, finished)


def _outermost(wanted: set[str], nodes: Sequence[Node]) -> Iterator[Element]:
    for node in nodes:
        if isinstance(node, tuple) and node[0] not in CHILDLESS:
            yield from [node] if node[0] in wanted else _outermost(wanted, node[1:])
