"""The events that markup becomes. Each knows the line and column where it begins, from 1."""

from typing import NamedTuple, TypeAlias


class Start(NamedTuple):
    """A start tag. It is `void` if no end tag belongs to it, as with HTML's `<img>`."""

    name: str
    attrs: dict[str, str]
    void: bool = False
    line: int = 0
    column: int = 0


class End(NamedTuple):
    name: str
    line: int = 0
    column: int = 0


class Text(NamedTuple):
    """A whole run of text, with entities decoded."""

    data: str
    line: int = 0
    column: int = 0


class Comment(NamedTuple):
    data: str
    line: int = 0
    column: int = 0


class Instruction(NamedTuple):
    """A processing instruction."""

    target: str
    data: str
    line: int = 0
    column: int = 0


class Doctype(NamedTuple):
    name: str
    public: str | None = None
    system: str | None = None
    line: int = 0
    column: int = 0


class Namespace(NamedTuple):
    """An xmlns declaration, just before the Start that makes it. The default has the prefix "".

    `id` is what names in this namespace begin with: its URI, unless `namespaces=` shortens that.
    """

    id: str
    uri: str
    prefix: str
    line: int = 0
    column: int = 0


Event: TypeAlias = Start | End | Text | Comment | Instruction | Doctype | Namespace
