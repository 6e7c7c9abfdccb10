"""`format`, with the common directives of Guile's (ice-9 format).

A directive is a tilde, any parameters, the flags : and @, and a letter. ~8,2f shows a number in
8 columns, with 2 decimals. A directive that is not here is refused.
"""

import math
import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from decimal import MAX_PREC, ROUND_HALF_UP, Context, Decimal

from shtml.interpreter.errors import SchemeError, refused
from shtml.interpreter.messages import wrong_type
from shtml.interpreter.ports import OutputPort
from shtml.interpreter.primitive import items, primitive
from shtml.interpreter.primitives.bounds import check_length
from shtml.interpreter.primitives.ports import output_port
from shtml.interpreter.printer import displayed, excerpt, output_of_write
from shtml.interpreter.values import Char, String, Value, is_number
from shtml.sexp.numbers import format_number

_TOKEN = r"(?is)([^~]+|~\n\s*)|~((?:[+-]?\d+|'.|[v,])*)([:@]*)(.?)"
_PARAMETER = r"(?is)([+-]?\d+|'.|v|)(?:,|$)"
_CLOSERS = {"{": "}", "[": "]", "(": ")"}
_RADIXES = {"d": 10, "b": 2, "o": 8, "x": 16}
_CHARACTERS = {"%": "\n", "n": "\n", "~": "~", "_": " ", "/": "\t"}


@dataclass
class Directive:
    """One directive, such as ~8,2f. One that opens a bracket has `clauses`, which ~; divides."""

    letter: str
    flags: str
    parameters: list[str]
    clauses: list["list[str | Directive]"] = field(default_factory=list)
    has_default: bool = False  # Does ~:; come before its last clause?

    def number(self, index: int, default: int = 0) -> int:
        if not self.has(index):
            return default
        if self.parameters[index].startswith("'"):
            raise SchemeError(f"format: parameter {index + 1} of ~{self.letter} must be a number")
        number = int(self.parameters[index])
        check_length("format", number)
        return number

    def character(self, index: int, default: str = " ") -> str:
        if not self.has(index):
            return default
        if not self.parameters[index].startswith("'"):
            problem = f"parameter {index + 1} of ~{self.letter} must be a character, such as '0"
            raise SchemeError(f"format: {problem}")
        return self.parameters[index][1]

    def has(self, index: int) -> bool:
        return index < len(self.parameters) and self.parameters[index] != ""

    def allow_only(self, flags: str, *indexes: int) -> None:
        """Refuse any other flags and parameters, since they would change what is shown."""
        given = filter(self.has, range(len(self.parameters)))
        if not (set(self.flags) <= set(flags) and set(given) <= set(indexes)):
            raise self.refusal()

    def refusal(self) -> SchemeError:
        written_as = f"~{','.join(self.parameters)}{self.flags}{self.letter}"
        return refused(f"format directives such as {written_as}")


def parse(template: str) -> list[str | Directive]:
    """Return the texts and directives of a format string."""
    whole = Directive("", "", [])
    _parse_clauses(re.finditer(_TOKEN, template), whole)
    return whole.clauses[0]


def _parse_clauses(tokens: Iterator[re.Match[str]], opener: Directive) -> None:
    opener.clauses.append([])
    for token in tokens:
        text, parameters, flags, letter = token.groups()
        if text:
            if not text.startswith("~"):  # A tilde at the end of a line joins it to the next.
                opener.clauses[-1].append(text)
        elif letter == "":
            raise SchemeError("format: the string ends inside a directive; write ~~ for a tilde")
        elif letter == _CLOSERS.get(opener.letter):
            return
        elif letter == ";" and opener.letter == "[":
            opener.clauses.append([])
            opener.has_default = flags == ":"
        else:
            directive = Directive(letter.lower(), flags, re.findall(_PARAMETER, parameters)[:-1])
            if letter in _CLOSERS:
                _parse_clauses(tokens, directive)
            opener.clauses[-1].append(directive)
    if opener.letter:
        raise SchemeError(f"format: ~{opener.letter} has no ~{_CLOSERS[opener.letter]}")


def show_any(directive: Directive, value: Value) -> str:
    """~a displays a value, and ~s writes it."""
    directive.allow_only("@", 0, 3)
    text = displayed(value) if directive.letter == "a" else output_of_write(value)
    justify = text.rjust if "@" in directive.flags else text.ljust
    return justify(directive.number(0), directive.character(3))


def show_integer(directive: Directive, value: Value) -> str:
    """~d, ~b, ~o and ~x. The flag : groups the digits, and @ shows a plus sign."""
    directive.allow_only(":@", 0, 1, 2)
    if not is_number(value):
        raise wrong_type("format", f"a number for ~{directive.letter}", value)
    text = format_number(value, _RADIXES[directive.letter])
    if ":" in directive.flags:
        text = re.sub(r"(?<=\w)(?=(\w{3})+$)", lambda _: directive.character(2, ","), text)
    if "@" in directive.flags and value >= 0:
        text = "+" + text
    return text.rjust(directive.number(0), directive.character(1))


def _decimal(directive: Directive, value: Value, places: int | None) -> str:
    """Return a number with so many decimals. The digits of `display` are rounded, half up."""
    if not is_number(value):
        raise wrong_type("format", f"a number for ~{directive.letter}", value)
    if isinstance(value, float) and not math.isfinite(value):
        return format_number(value)
    number = Decimal(value) if isinstance(value, int) else Decimal(repr(float(value)))
    if places is not None:
        number = number.quantize(Decimal(f"1e-{places}"), ROUND_HALF_UP, Context(MAX_PREC))
    text = f"{number:+f}" if "@" in directive.flags else f"{number:f}"
    if "." in text:
        return text
    return text + ".0" if places is None else text + "."


def show_fixed(directive: Directive, value: Value) -> str:
    """~f takes a width and a number of decimals."""
    directive.allow_only("@", 0, 1, 4)
    width = directive.number(0)
    text = _decimal(directive, value, directive.number(1) if directive.has(1) else None)
    if directive.has(0) and len(text) > width:
        if not directive.has(1):
            raise directive.refusal()
        text = re.sub(r"^([+-]?)0\.", r"\1.", text)
    return text.rjust(width, directive.character(4))


def show_money(directive: Directive, value: Value) -> str:
    """~$ takes a number of decimals, which is 2 by default."""
    directive.allow_only("@", 0)
    return _decimal(directive, value, directive.number(0, 2))


def show_character(directive: Directive, value: Value) -> str:
    directive.allow_only("@")
    if not isinstance(value, Char):
        raise wrong_type("format", "a character for ~c", value)
    return output_of_write(value) if directive.flags else value.text


_VALUE_DIRECTIVES = {
    "a": show_any,
    "s": show_any,
    "f": show_fixed,
    "$": show_money,
    "c": show_character,
    **dict.fromkeys(_RADIXES, show_integer),
}


class Formatter:
    """Fills in one template, adding to `text`.

    For a port, the column in which the text begins is not known.
    """

    def __init__(self, is_for_port: bool) -> None:
        self.text = ""
        self.is_for_port = is_for_port
        self.previous: Value = None

    def fill(self, pieces: list[str | Directive], values: deque[Value]) -> None:
        for piece in pieces:
            if isinstance(piece, str):
                self.text += piece
            elif piece.letter != "^":
                self.run_directive(self.with_parameters(piece, values), values)
            elif not values:
                return

    def take(self, directive: Directive, values: deque[Value]) -> Value:
        if not values:
            raise SchemeError(f"format: ~{directive.letter} has no value to show")
        self.previous = values.popleft()
        return self.previous

    def with_parameters(self, directive: Directive, values: deque[Value]) -> Directive:
        """Return a directive with the next value in place of each parameter v."""
        parameters = []
        for parameter in directive.parameters:
            if parameter.lower() != "v":
                parameters.append(parameter)
                continue
            value = self.take(directive, values)
            if not (isinstance(value, Char) or type(value) is int):
                raise wrong_type("format", "an exact integer or a character for v", value)
            parameters.append("'" + value.text if isinstance(value, Char) else str(value))
        return replace(directive, parameters=parameters)

    def run_directive(self, directive: Directive, values: deque[Value]) -> None:
        match directive.letter:
            case letter if letter in _VALUE_DIRECTIVES:
                self.text += _VALUE_DIRECTIVES[letter](directive, self.take(directive, values))
            case letter if letter in _CHARACTERS:
                self.text += _CHARACTERS[letter] * directive.number(0, 1)
            case "&" | "t":
                self.move(directive)
            case "p":
                self.add_plural(directive, values)
            case "*":
                directive.allow_only("")
                self.take(directive, values)
            case "{":
                self.repeat(directive, values)
            case "[":
                self.choose(directive, values)
            case "(":
                self.change_case(directive, values)
            case _:
                raise directive.refusal()

    def move(self, directive: Directive) -> None:
        """~& goes to the start of a line, and ~t to a column."""
        if self.is_for_port and "\n" not in self.text:
            raise refused("~& and ~t before the first ~% of a format for a port")
        column = len(self.text.rpartition("\n")[2])
        if directive.letter == "t":
            directive.allow_only("", 0)
            self.text += " " * (directive.number(0, 1) - column)
        elif column > 0:
            self.text += "\n"

    def add_plural(self, directive: Directive, values: deque[Value]) -> None:
        """~p is s unless the value is 1. With : it looks at the value before."""
        count = self.previous if ":" in directive.flags else self.take(directive, values)
        singular, plural = ("y", "ies") if "@" in directive.flags else ("", "s")
        self.text += singular if count == 1 else plural

    def repeat(self, directive: Directive, values: deque[Value]) -> None:
        """~{ ~} goes through a list. With @ that is the other values, and with : it has lists."""
        directive.allow_only(":@")
        if "@" not in directive.flags:
            values = deque(items("format", self.take(directive, values)))
        while values:
            waiting = len(values)
            if ":" in directive.flags:
                self.fill(directive.clauses[0], deque(items("format", values.popleft())))
            else:
                self.fill(directive.clauses[0], values)
            if len(values) == waiting:
                raise SchemeError("format: nothing between ~{ and ~} takes a value")

    def choose(self, directive: Directive, values: deque[Value]) -> None:
        """~[ ~] picks a clause by its index, or with : by #f or true. ~@[ passes over a #f."""
        directive.allow_only(":@")
        value = self.take(directive, values)
        if directive.flags == "@":
            if value is not False:
                values.appendleft(value)
                self.fill(directive.clauses[0], values)
            return
        if directive.flags == ":":
            value = 0 if value is False else 1
        if type(value) is not int or value < 0:
            raise wrong_type("format", "an index for ~[", value)
        if value < len(directive.clauses):
            self.fill(directive.clauses[value], values)
        elif directive.has_default:
            self.fill(directive.clauses[-1], values)

    def change_case(self, directive: Directive, values: deque[Value]) -> None:
        """~( ~) gives small letters, and ~:@( ~) capitals."""
        if len(directive.flags) == 1:
            raise directive.refusal()
        start = len(self.text)
        self.fill(directive.clauses[0], values)
        change = str.upper if directive.flags else str.lower
        self.text = self.text[:start] + change(self.text[start:])


def filled(template: Value, values: tuple[Value, ...], is_for_port: bool = False) -> str:
    if not isinstance(template, String):
        raise wrong_type("format", "a format string", template)
    formatter = Formatter(is_for_port)
    formatter.fill(parse(template.text), deque(values))
    return formatter.text


@primitive("format", "simple-format", has_effect=True)
def format_values(destination: Value, *arguments: Value) -> String | None:
    """Fill in a string: (format #f "~a and ~s~%" x y). ~a displays a value, and ~s writes it.

    With #f first, or with the string first, it gives a string. With #t or a port, it prints.
    """
    if isinstance(destination, String):
        return String(filled(destination, arguments))
    if not isinstance(destination, bool | OutputPort):
        raise wrong_type("format", "#t, #f, an output port or a format string", destination)
    if not arguments:
        raise SchemeError("format: expected a format string after the destination", "arity")
    if destination is False:
        return String(filled(arguments[0], arguments[1:]))
    port = output_port("format", destination if isinstance(destination, OutputPort) else None)
    port.write(filled(arguments[0], arguments[1:], is_for_port=True))
    return None


@primitive("%excerpt")
def short_text(value: Value) -> String:
    """A value as it is written, cut short for a message."""
    return String(excerpt(value, 200))
