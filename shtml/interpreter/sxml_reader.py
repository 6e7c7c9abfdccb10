"""Reading XML into SXML of the shape that Guile's (sxml simple) gives.

That differs from the toolkit's `parse_xml`: comments and the doctype are dropped, the XML
declaration is kept, and attributes are in reverse order of their names.
"""

import re

from shtml.errors import ParseError
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.values import String, Value, make_list, symbol
from shtml.stream.events import Comment, Doctype, Instruction
from shtml.stream.xml import XmlParser

_DECLARATION = re.compile(r"\s*<\?xml\s+(.*?)\?>", re.DOTALL)


def _instruction(target: str, data: str) -> Value:
    return make_list([symbol("*PI*"), symbol(target), String(data)])


class SxmlReader(XmlParser):
    """Reads XML as SXML. `prefixes` maps each prefix that names should get to its URI."""

    def __init__(self, prefixes: dict[str, str], trims_space: bool) -> None:
        super().__init__(None, strict=False)
        self.trims_space = trims_space
        self.prefix_of_uri = {uri: prefix for prefix, uri in prefixes.items()}
        self.scopes = [{"xml": "xml", "": "", **prefixes}]
        self.elements: list[list[Value]] = [[symbol("*TOP*")]]  # The items of each that is open.
        self.has_ended = False

    def read(self, text: str) -> Value:
        if declaration := _DECLARATION.match(text):
            self.elements[0].append(_instruction("xml", declaration[1]))
        try:
            self.feed(text, final=True)
        except ParseError as error:
            raise SchemeError(f"xml->sxml: {error}", "read") from None
        return make_list(self.elements[0])

    def _start(self, name: str, attrs: dict[str, str]) -> None:
        self._end_text()
        _, attrs, _ = self._resolve(name, attrs)
        self._open.append((name, self._position()[0]))
        scope = dict(self.scopes[-1])
        self.scopes.append(scope)
        for key in list(attrs):
            if key.partition(":")[0] == "xmlns":
                scope[key.partition(":")[2]] = attrs.pop(key)
        element: list[Value] = [_joined(*self._split(name, scope[""]))]
        named = sorted(
            ((self._split(key, ""), value) for key, value in attrs.items()), reverse=True
        )
        if named:
            entries = [make_list([_joined(*key), String(value)]) for key, value in named]
            element.append(make_list([symbol("@"), *entries]))
        self.elements.append(element)

    def _end(self, name: str) -> None:
        self._end_text()
        self._open.pop()
        self.scopes.pop()
        element = self.elements.pop()
        self.elements[-1].append(make_list(element))
        self.has_ended = not self._open

    def _add(self, event: Comment | Instruction | Doctype) -> None:
        if isinstance(event, Instruction) and not self.has_ended:
            self._end_text()
            self.elements[-1].append(_instruction(event.target, event.data))

    def _end_text(self) -> None:
        text = self._take_text()
        if text.strip(" \t\r\n") or (text and not self.trims_space):
            self.elements[-1].append(String(text))

    def _split(self, name: str, default: str) -> tuple[str, str]:
        """How a name's namespace is written, and its local part."""
        prefix, _, local = name.rpartition(":")
        if prefix not in self.scopes[-1]:
            raise ParseError(f"the prefix {prefix} is not declared", *self._position())
        uri = self.scopes[-1][prefix] if prefix else default
        return self.prefix_of_uri.get(uri, uri), local


def _joined(namespace: str, local: str) -> Value:
    return symbol(f"{namespace}:{local}" if namespace else local)
