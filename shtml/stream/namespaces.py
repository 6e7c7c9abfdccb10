"""From names as XML writes them to names as a tree has them."""

from collections.abc import Iterable

from shtml.errors import ParseError
from shtml.markup.names import Prefixes, prefix_table
from shtml.stream.events import End, Event, Namespace, Start


class Resolver:
    """Turns `prefix:local` into `URI:local`, and xmlns attributes into Namespace events."""

    def __init__(self, namespaces: Prefixes, strict: bool) -> None:
        self._short = {uri: short for short, uri in reversed(prefix_table(namespaces).items())}
        self._strict = strict
        self._scopes: list[dict[str, str]] = [{}]  # From a prefix to the start of a resolved name.

    def resolve(self, events: Iterable[Event]) -> list[Event]:
        resolved: list[Event] = []
        for event in events:
            if type(event) is Start:
                self._start(event, resolved)
            elif type(event) is End:
                name = self._name(event.name, event)
                resolved.append(event if name == event.name else End(name, *event[1:]))
                self._scopes.pop()
            else:
                resolved.append(event)
        return resolved

    def _start(self, start: Start, resolved: list[Event]) -> None:
        declared, written = {}, {}
        for key, value in start.attrs.items():
            if key != "xmlns" and not key.startswith("xmlns:"):
                written[key] = value
            elif key.count(":") > 1 or key == "xmlns:":
                raise ParseError(f"{key} declares no valid prefix", start.line, start.column)
            elif key != "xmlns:xml":
                declared[key[6:]] = short = self._short.get(value, value)
                if value:
                    resolved.append(Namespace(short, value, key[6:], start.line, start.column))
        self._scopes.append(self._scopes[-1] | declared if declared else self._scopes[-1])
        attrs = {self._name(k, start) if ":" in k else k: value for k, value in written.items()}
        if len(attrs) < len(written):
            problem = f"<{start.name}> has one attribute twice, under two prefixes"
            raise ParseError(problem, start.line, start.column)
        resolved.append(Start(self._name(start.name, start), attrs, *start[2:]))

    def _name(self, written: str, at: Start | End) -> str:
        prefix, _, local = written.rpartition(":")
        if not local or written[0] == ":":
            raise ParseError(f"the name {written} begins or ends with a colon", at.line, at.column)
        if space := self._scopes[-1].get(prefix):
            return f"{space}:{local}"
        if self._strict and prefix not in ("", "xml"):
            raise ParseError(f"the prefix {prefix} is not declared", at.line, at.column)
        return written
