"""Everything that bad input or a bad server can raise, and the limits behind some of it."""

import re
import reprlib
import sys

from shtml.spans import Span

MAX_BYTES = 50_000_000
MAX_DEPTH = 512
STACK_BYTES = (255 if sys.platform == "win32" else 640) * 2**20  # Windows allows no more.


class ShtmlError(Exception):
    """The base of every error that shtml raises on purpose."""


class TreeError(ShtmlError):
    """A value is not the tree that it should be, or cannot be written in the format asked for.

    `within` is the part that is at fault, if that is known.
    """

    def __init__(self, problem: str, within: object = None) -> None:
        super().__init__(problem)
        self.within = within


class QueryError(ShtmlError):
    """A query is malformed, or found nothing where one match was required.

    Its message is the `problem`, and then any `advice` on a line of its own.
    """

    def __init__(self, problem: str, advice: str = "") -> None:
        super().__init__(f"{problem}\n{advice}" if advice else problem)
        self.problem = problem
        self.advice = advice


class LimitError(ShtmlError):
    """The input is larger or deeper than shtml takes."""


class ParseError(ShtmlError):
    """Source text cannot be read. `line` and `column` count from 1, and are 0 if unknown.

    `span` is the text at fault, if the reader knows it.
    """

    def __init__(self, problem: str, line: int = 0, column: int = 0) -> None:
        super().__init__(problem, line, column)
        self.problem = problem
        self.line = line
        self.column = column
        self.source = ""
        self.span: Span | None = None

    @classmethod
    def at(cls, span: Span, problem: str) -> "ParseError":
        error = cls(printable(problem), span.line, span.column)
        error.source = span.source.name
        error.span = span
        return error

    def __str__(self) -> str:
        if not self.line:
            return f"{self.source}: {self.problem}" if self.source else self.problem
        if self.source:
            return f"{self.source}:{self.line}:{self.column}: {self.problem}"
        return f"line {self.line}, column {self.column}: {self.problem}"


class FetchError(ShtmlError):
    """A URL gave no document. `status` is the HTTP status, if a server answered."""

    def __init__(self, problem: str, url: str = "", status: int | None = None) -> None:
        super().__init__(problem, url, status)
        self.problem = printable(problem)
        self.url = printable(url)
        self.status = status

    def __str__(self) -> str:
        return f"{self.url}: {self.problem}" if self.url else self.problem


def too_deep() -> LimitError:
    return LimitError(f"elements are nested deeper than the limit of {MAX_DEPTH}")


def too_large(max_bytes: int) -> LimitError:
    limit = f"{max_bytes / 1e6:g} MB" if max_bytes >= 1e6 else f"{max_bytes} bytes"
    return LimitError(
        f"the document is larger than the limit of {limit}; in code, max_bytes= raises it"
    )


def at_least(least: float, name: str, value: object) -> None:
    """Raise unless the option `name` is a number that is `least` or more."""
    if not isinstance(value, int | float) or not value >= least:
        raise ShtmlError(f"{name} must be a number, {least} or more, not {brief(value)}")


def line_and_column(text: str, offset: int) -> tuple[int, int]:
    """Where an offset falls in a text, both counted from 1."""
    line = text.count("\n", 0, offset) + 1
    column = offset - text.rfind("\n", 0, offset)
    return line, column


_DIGITS_PER_BIT = 0.30103  # The logarithm of 2, to base 10.
_MAX_DIGITS_SHOWN = 100


class _Short(reprlib.Repr):
    def repr_int(self, number: int, level: int) -> str:
        """A huge number is described, since Python refuses to write out very many digits."""
        digits = int(number.bit_length() * _DIGITS_PER_BIT)
        if digits > _MAX_DIGITS_SHOWN:
            return f"<about {digits:,} digits>"
        return super().repr_int(number, level)


_short = _Short()
_short.maxlevel = 3
_short.maxstring = 60
_short.maxother = 60


def brief(value: object) -> str:
    """A repr that stays short however large the value is."""
    return _short.repr(value)


def counted(count: int, thing: str) -> str:
    """A number and its noun.

    >>> counted(1, "page"), counted(1200, "match")
    ('1 page', '1,200 matches')
    """
    if count == 1:
        return f"{count:,} {thing}"
    ending = "es" if thing.endswith("ch") else "s"
    return f"{count:,} {thing}{ending}"


# Controls but for tab and newline, the overrides of text direction, and lone surrogates.
_UNPRINTABLE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    r"""The text with whatever could command a terminal written as an escape.

    >>> print(printable("\x1b[2J"))
    \u001b[2J
    """
    return _UNPRINTABLE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
