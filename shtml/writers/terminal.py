"""Text for a terminal: how wide it is, and cutting it to fit."""

import os
import shutil
import sys
from typing import IO

from shtml.errors import printable

_LABEL_WIDTH = 28


def say_markup(markup: str) -> None:
    """Markup cannot escape everything, so it is exact in a file or pipe and tamed on a screen."""
    print(printable(markup) if sys.stdout.isatty() else markup)


def width(text: str) -> int:
    """The columns that a text takes in a terminal."""
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(0, wcswidth(text))


def clipped(text: str, columns: int = _LABEL_WIDTH) -> str:
    """One printable line, of at most that many columns."""
    text = printable(text[: 4 * columns]).replace("\n", "\\n").replace("\t", "\\t")
    text = "".join(c if c not in "\u2028\u2029\ufffe\uffff" else f"\\u{ord(c):x}" for c in text)
    if width(text) <= columns:
        return text
    while width(text) >= columns:
        text = text[:-1]
    return f"{text}…"


def terminal_size() -> os.terminal_size:
    return shutil.get_terminal_size((100, 24))


def in_colour(stream: IO[str] | None = None) -> bool:
    is_terminal = (stream or sys.stdout).isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal and not os.environ.get("NO_COLOR")
