"""XML text to events."""

from shtml.stream.events import End, Event, Namespace, Start, Text
from shtml.stream.namespaces import Scope
from shtml.stream.xml import XmlParser


class XmlEvents(XmlParser):
    """Is fed XML, and keeps its events until they are taken."""

    def __init__(self, scope: Scope | None, strict: bool) -> None:
        super().__init__(scope, strict)
        self._ready: list[Event] = []
        self._outer_scopes: list[Scope | None] = []  # The scope around each open element.

    def take(self) -> list[Event]:
        """The events that are ready. After an error, they are those that came before it."""
        ready = self._ready
        self._ready = []
        return ready

    def _start(self, name: str, attrs: dict[str, str]) -> None:
        line, column = self._position()
        self._open.append((name, self._expat.CurrentLineNumber))
        self._outer_scopes.append(self._scope)
        name, attrs, declared = self._resolve(name, attrs)
        for namespace in declared:
            self._add(Namespace(namespace.id, namespace.uri, namespace.prefix, line, column))
        self._add(Start(name, attrs, void=False, line=line, column=column))

    def _end(self, name: str) -> None:
        if self._scope is not None:
            name = self._scope[name]
        self._add(End(name, *self._position()))
        self._open.pop()
        self._scope = self._outer_scopes.pop()

    def _add(self, event: Event) -> None:
        if self._text:
            self._ready.append(Text(self._take_text(), *self._text_at))
        self._ready.append(event)
