"""How a Python function becomes a procedure of Scheme's.

    @primitive("string-length")
    def string_length(string: String) -> int:
        "The number of characters."
        return len(string.text)

The signature gives the number of arguments, and each annotation is checked before the call. A
parameter of type `Value` takes anything, so a function with only those is called with no check.
"""

import sys
from collections.abc import Callable, Iterable
from functools import cached_property
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args

from shtml.interpreter import values
from shtml.interpreter.conversion import to_scheme
from shtml.interpreter.guile_notation import unnamed_parameters
from shtml.interpreter.messages import wrong_type
from shtml.interpreter.values import NIL, Number, Procedure, Value, split_list

F = TypeVar("F", bound=Callable[..., Any])

PRIMITIVES: dict[str, "Primitive"] = {}  # A name that begins with % is for the library alone.

_VARIADIC = 0x04  # The flag of a code object that has *arguments.
_NOUNS: dict[object, str] = {
    Number: "a number",
    int: "an exact integer",
    bool: "#t or #f",
    values.Char: "a character",
    values.RecordType: "a record type",
}


class Primitive(Procedure):
    """A procedure in Python that returns its value at once, and calls no other procedure.

    It `has_effect` if it reads or writes a port, a file or the clock, or draws by chance.
    """

    def __init__(self, name: str, function: Callable[..., Value], has_effect: bool = False) -> None:
        self.name = name
        self.unchecked = function
        self.has_effect = has_effect

    def is_built_in(self) -> bool:
        registered: Procedure | None = PRIMITIVES.get(self.name)
        return self is registered

    def parameter_list(self) -> str:
        has_rest = self.arities.stop == sys.maxsize
        optional = 0 if has_rest else len(self.arities) - 1
        return unnamed_parameters(self.arities.start, optional, has_rest)

    @cached_property
    def arities(self) -> range:
        """The numbers of arguments that it takes."""
        code = self.unchecked.__code__
        least = code.co_argcount - len(self.unchecked.__defaults__ or ())
        return range(least, sys.maxsize if code.co_flags & _VARIADIC else code.co_argcount + 1)

    @cached_property
    def function(self) -> Callable[..., Value]:
        """The function, with its annotations checked."""
        unchecked = self.unchecked
        code = unchecked.__code__
        count = code.co_argcount
        if code.co_flags & _VARIADIC:
            count += 1
        kinds = [unchecked.__annotations__.get(name, Any) for name in code.co_varnames[:count]]
        if all(kind is Any for kind in kinds):
            return unchecked
        checks = [_check(self.name.lstrip("%"), kind) for kind in kinds]

        def checked(*arguments: Value) -> Value:
            for index, argument in enumerate(arguments):
                checks[index if index < count else -1](argument)
            return unchecked(*arguments)

        return checked


def primitive(*names: str, has_effect: bool = False) -> Callable[[F], F]:
    """Make a function a procedure of each of these names."""

    def register(function: F) -> F:
        for name in names:
            PRIMITIVES[name] = Primitive(name, function, has_effect)
        return function

    return register


def _check(caller: str, kind: Any) -> Callable[[Value], None]:
    """Return a function that raises a SchemeError for a value that is not of this `kind`.

    `kind` is a class or a union of classes. None in a union only marks it as optional.
    """
    members = get_args(kind) if isinstance(kind, UnionType) else (kind,)
    classes = tuple(member for member in members if member is not NoneType)

    def check(value: Value) -> None:
        if kind is Any or type(value) in classes:
            return
        if Procedure in classes and callable(value):
            return
        if isinstance(value, bool) or not isinstance(value, classes):
            raise wrong_type(caller, _noun(classes), value)

    return check


def _noun(classes: tuple[type, ...]) -> str:
    if classes == get_args(Number):
        return _NOUNS[Number]
    nouns = []
    for each in classes:
        word = each.kind if issubclass(each, values.Opaque) else each.__name__.lower()
        nouns.append(_NOUNS.get(each) or f"{'an' if word[0] in 'aeiou' else 'a'} {word}")
    return " or ".join(nouns)


def items(caller: str, value: Value) -> list[Value]:
    """The items of a proper list, or of something from the toolkit that has items, as a crawl."""
    found, end = split_list(value)
    if end is NIL:
        return found
    if isinstance(value, Iterable):
        return [to_scheme(item) for item in value]
    raise wrong_type(caller, "a list", value)
