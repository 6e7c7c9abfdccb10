"""What may stand for a tree, as plain data: a cursor, or one of Hy's quoted forms.

`'a` is a str and `'(a)` a tuple, but of subclasses that equal no plain str or tuple.
"""

import operator
from typing import Any

from shtml.errors import MAX_DEPTH, TreeError, brief, too_deep
from shtml.tree.tail import Tail

_ROOM = MAX_DEPTH + 8
_ATOMS: tuple[Any, ...] = (str, int, float, complex, bytes)


class Symbol(str):
    """A name as Lisp has it. It equals the string, but is no text."""

    __slots__ = ()
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        """What Hy quotes equals only its own kind, whichever side of the = it is on."""
        return not is_quoted(other) and str.__eq__(self, other) is True

    def __ne__(self, other: object) -> bool:
        return not self == other


class HasNode:
    """The base of `Cursor`, which stands for its `node` wherever a tree is read."""

    __slots__ = ("node",)
    node: Any


def is_quoted(value: object) -> bool:
    return type(value).__module__ == "hy.models"


def plain(value: Any, room: int = _ROOM) -> Any:
    """The value with every subclass of str, tuple or a number turned into the type itself."""
    if (
        type(value) in _ATOMS
        or type(value) is bool
        or (type(value) is Tail and not is_named(value))
    ):
        return value
    if isinstance(value, HasNode):
        return value.node
    if not room:
        raise too_deep()
    if isinstance(value, str):
        return str.__str__(value)
    kind = type(value).__name__ if is_quoted(value) else None
    if kind in ("FString", "Dict", "Set"):  # Hy holds these as tuples, but they are no nodes.
        return value
    if isinstance(value, tuple | list):
        items = []
        for item in value:  # A comprehension would take a second stack frame for each level.
            items.append(plain(item, room - 1))
        if type(value) is tuple and all(map(operator.is_, items, value)):
            return value
        if kind == "Expression" and (name := dotted(items)):
            return name
        is_list = kind == "List" or (
            kind == "Expression" and room == _ROOM and _opens_with_text(value)
        )
        return items if isinstance(value, list) or is_list else tuple(items)
    if not is_quoted(value):
        return value
    return next((atom(value) for atom in _ATOMS if isinstance(value, atom)), str(value))


def is_named(tail: Any) -> bool:
    """Does this tail begin with a symbol? Then it is an element after all."""
    return bool(tail) and type(tail[0]) is Symbol


def _opens_with_text(form: Any) -> bool:
    """Is this quoted list, such as '("oak" "pine"), one of strings?"""
    return bool(form) and type(form[0]).__name__ == "String"


def unwrap(value: Any) -> Any:
    """A cursor's node, or a quoted form as plain data. Anything else is given back as it is."""
    if type(value) is tuple or type(value) is str:
        return value
    if type(value) is Tail:
        return plain(value)
    return value.node if isinstance(value, HasNode) else unquote(value)


def unquote(value: Any) -> Any:
    """The value, made plain if Hy quoted it. Takes constant time on anything else."""
    return plain(value) if is_quoted(value) else value


def as_name(name: object) -> str:
    """A tag or attribute name, given as a string or a Hy symbol."""
    if type(name) is str:
        return name
    if is_quoted(name) or isinstance(name, str):
        name = plain(name)
    if not isinstance(name, str):
        raise TreeError(f"expected a name, got {brief(name)}; the tree is the last argument")
    return name


def dotted(items: list[Any]) -> str | None:
    """Hy reads the symbol a.b as (. a b), and .a as (. None a)."""
    if len(items) < 3 or not all(isinstance(item, str) for item in items):
        return None
    dots, first, *rest = items
    if set(dots) != {"."}:
        return None
    return dots + ".".join(rest) if first == "None" else ".".join([first, *rest])
