"""XML text to events."""

from shtml.stream.events import End, Event, Namespace, Start, Text
from shtml.stream.namespaces import Scope
from shtml.stream.xml import XmlParser


class XmlEvents(XmlParser):
    def __init__(self, scope: Scope | None, strict: bool) -> None:
        super().__init__(scope, strict)
        self._ready: list[Event] = []

    def take(self) -> list[Event]:
        """The events that are ready. After an error, they are those that came before it."""
        ready, self._ready = self._ready, []
        return ready

    def _start(self, name: str, attrs: dict[str, str]) -> None:
        at = self._position()
        self._open.append((name, self._expat.CurrentLineNumber, self._scope))
        name, attrs, declared = self._resolve(name, attrs)
        for space in declared:
            self._add(Namespace(*space, *at))
        self._add(Start(name, attrs, False, *at))

    def _end(self, name: str) -> None:
        self._add(End(name if self._scope is None else self._scope[name], *self._position()))
        self._scope = self._open.pop()[2]

    def _add(self, event: Event) -> None:
        if self._text:
            self._ready.append(Text(self._take_text(), *self._text_at))
        self._ready.append(event)
