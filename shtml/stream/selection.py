"""Picking elements out of a stream, one at a time."""

from collections.abc import Iterable, Iterator

from shtml.stream.builder import Builder, balanced
from shtml.stream.events import End, Event, Namespace, Start
from shtml.stream.parsers import Pull
from shtml.tree.grammar import Element
from shtml.tree.plain import as_name


def subtrees(name: str, events: Iterable[Event]) -> Iterator[Element]:
    """Each outermost element of that name, as soon as it ends. Nothing else is kept in memory.

    A bare name also matches in the document's default namespace, and a prefix may be its own.

    >>> from shtml.stream import pull
    >>> list(subtrees("item", pull("<rss><item>a</item><item>b</item></rss>")))
    [('item', 'a'), ('item', 'b')]
    """
    if isinstance(events, Pull) and (reader := events.as_trees()):
        return reader.elements(as_name(name))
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
