"""Text for a terminal: how wide it is, and cutting it to fit."""

import os
import shutil
import sys
from typing import IO

from shtml.errors import printable

_LABEL_WIDTH = 28
_CHARACTERS_PER_COLUMN = 4  # Accents take no column, so a label may hold more than its width.
_USUAL_SIZE = (100, 24)  # Columns and lines, when the output is no terminal.
# Line separators would break a label, and SVG cannot hold the last two.
_ESCAPES = {ord(each): f"\\u{ord(each):x}" for each in "\u2028\u2029\ufffe\uffff"}
_ESCAPES |= {ord("\n"): "\\n", ord("\t"): "\\t"}


def say_markup(markup: str) -> None:
    """Print markup: exactly to a file or pipe, and with its controls escaped to a screen."""
    print(printable(markup) if sys.stdout.isatty() else markup)


def width(text: str) -> int:
    """The columns that a text takes in a terminal."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(text))


def clipped(text: str, columns: int = _LABEL_WIDTH) -> str:
    """One printable line, of at most that many columns."""
    text = printable(text[: _CHARACTERS_PER_COLUMN * columns]).translate(_ESCAPES)
    if width(text) <= columns:
        return text
    while width(text) >= columns:
        text = text[:-1]
    return f"{text}…"


def terminal_size() -> os.terminal_size:
    return shutil.get_terminal_size(_USUAL_SIZE)


def in_colour(stream: IO[str] | None = None) -> bool:
    is_terminal = (stream or sys.stdout).isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal and not os.environ.get("NO_COLOR")
