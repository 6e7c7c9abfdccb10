"""From events to trees."""

from collections import Counter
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
    builder = Builder()
    for event in balanced(events):
        builder.add(event)
    return builder.document()


class Builder:
    """It is given balanced events, and keeps the items so far of each open element."""

    def __init__(self) -> None:
        self.open: list[list[Any]] = [[TOP]]
        self.declarations = Declarations()
        self._declared: list[Declared] = []  # By the next Start.
        self._rebound: list[dict[str, str]] = [{}]
        self._has_split_text = False

    def add(self, event: Event) -> None:
        items = self.open[-1]
        match event:
            case Text(data):
                self._has_split_text |= len(items) > 1 and type(items[-1]) is str
                items.append(data)
            case Start(name, given):
                if len(self.open) > MAX_DEPTH:
                    raise too_deep()
                self._rebound.append(self.declare(name))
                self.open.append([name, (ATTRS, *given.items())] if given else [name])
            case End():
                node, rebound = self._finish(self.open.pop()), self._rebound.pop()
                self.open[-1].append(keep_prefixes(node, rebound) if rebound else node)
            case Namespace(short, uri, prefix):
                self._declared.append((short, uri, prefix))
            case _:
                items.append(leaf_node(event))

    def declare(self, name: str) -> dict[str, str]:
        """Note the declarations that came before this start tag."""
        declared, self._declared = self._declared, []
        return self.declarations.enter(name, declared, self._rebound[-1])

    def document(self) -> Element:
        return with_notes(self._finish(self.open[0]), *self.declarations.notes())

    def _finish(self, items: list[Any]) -> Element:
        """Texts are neighbours only where a stray end tag stood between them."""
        return (items[0], *merge_texts(items[1:])) if self._has_split_text else tuple(items)


def leaf_node(event: Comment | Instruction | Doctype) -> Element:
    match event:
        case Comment(data):
            return (COMMENT, data)
        case Instruction(target, data):
            return (PI, target, data)
    return doctype(event.name, event.public, event.system)
