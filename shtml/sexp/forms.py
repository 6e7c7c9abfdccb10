"""What the reader gives: each s-expression as it is written, with its span.

'x reads as the list (quote x), and likewise `x, ,x and ,@x. (a . (b c)) reads as (a b c).
"""

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from shtml.spans import Span


@dataclass(eq=False, slots=True)
class Name:
    """A symbol."""

    name: str
    span: Span


@dataclass(eq=False, slots=True)
class Atom:
    """A datum that evaluates to itself.

    kind        value
    number      an int, a Fraction or a float
    boolean     True or False
    string      a str
    character   a str of one character
    keyword     the str after #:
    reference   the number of #0#, which stands for the form with that label
    value       anything. The reader makes none; `eval` does, of a value that has no notation
    """

    kind: Literal["number", "boolean", "string", "character", "keyword", "reference", "value"]
    value: Any
    span: Span


@dataclass(eq=False, slots=True)
class List:
    """A list. If it is dotted, `tail` is what follows the dot, and is never a List."""

    items: list["Form"]
    span: Span
    tail: "Form | None" = None


@dataclass(eq=False, slots=True)
class Vector:
    """A vector, as in #(1 2 3)."""

    items: list["Form"]
    span: Span


@dataclass(eq=False, slots=True)
class Labelled:
    """A form with a datum label, as in #0=form."""

    label: int
    form: "Form"
    span: Span


Form: TypeAlias = Name | Atom | List | Vector | Labelled
