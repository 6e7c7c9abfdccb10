"""Pairs, frames and procedures as they are at one moment, as plain data for a picture."""

from dataclasses import dataclass
from textwrap import wrap
from typing import Literal, NamedTuple, TypeAlias

from shtml.spans import Span
from shtml.writers.terminal import clipped

ATOM_WIDTH = 24  # In characters. A longer atom is cut short.
_CODE_WIDTH = 40
_LEAST_ROWS = 12  # However small the limit, a frame or record may have so many.

# The number of a thing that is pointed to, the text of an atom, or None for the empty list.
Content: TypeAlias = int | str | None


class Slot(NamedTuple):
    """A variable, a field, an item of a vector, or one half of a pair."""

    name: str
    content: Content


class Thing(NamedTuple):
    """Something that can be pointed to.

    pair        its slots are the car and the cdr
    procedure   its one slot is its environment, and its `lines` are its parameters and body
    frame       its slots are variables, and its `parent` is the frame around it
    record      a vector is one too, and so is a list or a dict of Python's
    """

    kind: Literal["pair", "procedure", "frame", "record"]
    slots: tuple[Slot, ...]
    name: str = ""  # A frame's title, such as global or E1, or a record's type.
    lines: tuple[str, ...] = ()
    parent: int | None = None
    maker: str = ""  # What made a frame: a procedure's name, or let.


@dataclass(frozen=True)
class Heap:
    things: dict[int, Thing]  # Each has a number, which it keeps from one moment to the next.
    root: Content = None  # The value that is shown.
    current: int | None = None  # The frame in which the program is.

    def pointers(self, number: int) -> list[tuple[int, int]]:
        """The index of each slot of a thing that holds a pointer, and what it points to."""
        contents = [slot.content for slot in self.things[number].slots]
        return [(index, each) for index, each in enumerate(contents) if isinstance(each, int)]


class State(NamedTuple):
    """How things stood just after a call began, changed something, or returned."""

    event: Literal["call", "change", "return"]
    heap: Heap | None  # A long run has one only for its first states.
    # The rest is for a change.
    calls_before: int = 0  # How many calls the call in progress had made by then.
    place: Span | None = None
    code: str = ""  # The expression, on one line.
    words: str = ""  # What it does, as in "changes n from 0 to 1".


def most_rows(limit: int) -> int:
    """How many rows one frame or record may have, in a picture of about `limit` things."""
    return max(_LEAST_ROWS, limit // 3)


def procedure_lines(parameters: str, body: str) -> list[str]:
    """A procedure's parameters and the start of its body, in at most three short lines."""
    first, *rest = wrap(f"body: {body}", _CODE_WIDTH, break_on_hyphens=False)
    lines = [f"parameters: {parameters or '()'}", first]
    if rest:
        lines.append(f"      {' '.join(rest)}")
    return [clipped(line, _CODE_WIDTH) for line in lines]
