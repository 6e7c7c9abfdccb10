"""What is wrong with some markup, from html5lib, in plain words."""

import re
from bisect import bisect_left
from typing import NamedTuple, TypeAlias

from shtml.diagnose.fault_words import in_words
from shtml.errors import printable
from shtml.markup.encodings import with_newlines
from shtml.markup.files import Source, markup_of
from shtml.pictures.display import Listing
from shtml.stream import Text, pull
from shtml.writers.terminal import width

Place: TypeAlias = tuple[int, int]  # A line and a column, from 1.

_MAX_SHOWN = 30
_CHARACTERS_BEFORE = 36  # How much of a fault's line is shown.
_CHARACTERS_AFTER = 72
_ENTITY = re.compile("[a-zA-Z0-9]+;")


class Repair(NamedTuple):
    """One fault and its place. It prints with its line, and a caret under the column."""

    line: int
    column: int
    message: str
    source_line: str
    code: str  # html5lib's name for the fault.

    def __str__(self) -> str:
        index = self.column - 1
        start = max(0, index - _CHARACTERS_BEFORE)
        before = _shown(self.source_line[start:index]).lstrip()
        if start > 0:
            before = f"…{before}"
        after = _shown(self.source_line[index : self.column + _CHARACTERS_AFTER])
        heading = printable(f"{self.line}:{self.column}: {self.message}")
        return f"{heading}\n    {before}{after}\n    {' ' * width(before)}^"


class Repairs(Listing[Repair]):
    """A sequence of Repair, which is false if the markup needs none."""

    def __init__(self, found: list[Repair]) -> None:
        self.items = found

    def render(self, width: int, colour: bool = False) -> str:
        lines = [str(repair) for repair in self.items[:_MAX_SHOWN]]
        if len(self) > _MAX_SHOWN:
            lines.append(f"… {len(self) - _MAX_SHOWN:,} more")
        return "\n".join(lines) or "Nothing needs repair."


def repairs(html: Source) -> Repairs:
    """The faults that a parser has to repair in this markup, each with its place.

    >>> repairs("<!DOCTYPE html><b><i>x</b></i>")[0].message
    '</b> is misnested: an element opened inside it is still open'
    """
    from shtml.readers.engines.html5lib import faults

    markup = with_newlines(markup_of(html))
    lines = markup.split("\n")
    complaints = faults(markup)
    events = pull(markup, syntax="html")
    tag_starts = [(event.line, event.column) for event in events if type(event) is not Text]
    found: dict[object, Repair] = {}
    for (line, column), code, details in complaints:
        if code == "expected-named-entity":
            column = lines[line - 1].rfind("&", 0, column) + 1
            if not (column and _ENTITY.match(lines[line - 1], column)):
                continue  # As in ?a=1&b=2, which today's HTML allows.
        if "eof" in code:
            line, column = _end_of(markup)
        elif lines[line - 1][column - 1 : column] == ">":
            line, column = _start_of_tag((line, column), tag_starts)
        column = max(1, column)
        message = in_words(code, details)
        # One slip may be reported at each of its characters, so a message counts once in a tag.
        tag_number = bisect_left(tag_starts, (line, column + 1))
        repair = Repair(line, column, message, lines[line - 1], code)
        found.setdefault((tag_number, message), repair)
    return Repairs(sorted(found.values(), key=lambda repair: (repair.line, repair.column)))


def _end_of(markup: str) -> Place:
    """Return the place just after the last character that is not white space."""
    lines = markup.rstrip().split("\n")
    return len(lines), len(lines[-1]) + 1


def _start_of_tag(end: Place, tag_starts: list[Place]) -> Place:
    """html5lib reports the end of a tag, but people look for its start."""
    earlier = bisect_left(tag_starts, end)
    return tag_starts[earlier - 1] if earlier else end


def _shown(source: str) -> str:
    return printable(source.replace("\t", " "))
