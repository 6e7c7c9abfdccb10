"""What is wrong with some markup, from html5lib, in plain words."""

import re
from bisect import bisect_left
from typing import NamedTuple

from shtml.diagnose.fault_words import in_words
from shtml.errors import printable
from shtml.markup.encodings import with_newlines
from shtml.markup.files import Source, markup_of
from shtml.pictures.display import Listing
from shtml.stream import Text, pull
from shtml.writers.terminal import width

_SHOWN, _AROUND = 30, 36
_ENTITY = re.compile("[a-zA-Z0-9]+;")


class Repair(NamedTuple):
    line: int
    column: int
    message: str
    source_line: str
    code: str  # html5lib's name for the fault.

    def __str__(self) -> str:
        start = max(0, self.column - 1 - _AROUND)
        before = "…" * bool(start) + _shown(self.source_line[start : self.column - 1]).lstrip()
        after = _shown(self.source_line[self.column - 1 : self.column + 2 * _AROUND])
        heading = printable(f"{self.line}:{self.column}: {self.message}")
        return f"{heading}\n    {before}{after}\n    {' ' * width(before)}^"


class Repairs(Listing[Repair]):
    """A sequence of Repair, which is false if the markup needs none."""

    def __init__(self, found: list[Repair]) -> None:
        self.items = found

    def render(self, width: int, colour: bool = False) -> str:
        more = [f"… {len(self) - _SHOWN:,} more"] if len(self) > _SHOWN else []
        return "\n".join([*map(str, self.items[:_SHOWN]), *more]) or "Nothing needs repair."


def repairs(html: Source) -> Repairs:
    """The faults that a parser has to repair in this markup, each with its place.

    >>> repairs("<!DOCTYPE html><b><i>x</b></i>")[0].message
    '</b> is misnested: an element opened inside it is still open'
    """
    from shtml.readers.engines.html5lib import faults

    markup = with_newlines(markup_of(html))
    lines, complaints = markup.split("\n"), faults(markup)
    starts = [(e.line, e.column) for e in pull(markup, syntax="html") if type(e) is not Text]
    found: dict[object, Repair] = {}
    for (line, column), code, details in complaints:
        if code == "expected-named-entity":
            column = lines[line - 1].rfind("&", 0, column) + 1
            if not (column and _ENTITY.match(lines[line - 1], column)):
                continue  # As in ?a=1&b=2, which today's HTML allows.
        at = (line, max(1, column))
        if "eof" in code:
            last = markup.rstrip().split("\n")
            at = (len(last), len(last[-1]) + 1)
        elif lines[line - 1][column - 1 : column] == ">" and (index := bisect_left(starts, at)):
            at = starts[index - 1]  # html5lib gives the end of a tag; people look for its start.
        message = in_words(code, details)
        tag = bisect_left(starts, (at[0], at[1] + 1))  # One slip may be reported at each character.
        found.setdefault((tag, message), Repair(*at, message, lines[at[0] - 1], code))
    return Repairs(sorted(found.values(), key=lambda repair: repair[:2]))


def _shown(source: str) -> str:
    return printable(source.replace("\t", " "))
