"""A result as the text that the prompt prints: in full, or cut to one screen."""

import math
import re

from shtml.errors import counted, printable
from shtml.language import Language
from shtml.language.code import as_tree
from shtml.pictures.display import Report
from shtml.pictures.outline import outline
from shtml.tree.fold import size
from shtml.tree.grammar import Tree
from shtml.writers.layout import layout

_ESCAPES = re.compile("\x1b\\[[0-9;]*m")
_MIN_ROWS = 5  # However small the screen is.
_MAX_OUTLINE_ROWS = 40
_RESERVED_ROWS = 3  # For the input, the note of what is hidden, and the next prompt.


def rendered(value: object, language: Language, width: int, colour: bool = False) -> str:
    """A value in full."""
    if isinstance(value, Report):
        return value.in_language(language).render(width, colour)
    text = printable(layout(language.form(value), width))
    is_data = isinstance(value, str | tuple) or as_tree(value) is not None
    return language.coloured(text) if colour and is_data else text


def on_one_screen(
    value: object, language: Language, width: int, height: int, more: str, colour: bool = False
) -> str:
    """A value in full if it fits. A tree that does not is outlined, and anything else is cut."""
    tree = as_tree(value)
    if not tree or not _is_one_node(tree):
        return screenful(rendered(value, language, width, colour), width, height, more)
    node_count = size(tree)
    if node_count <= width * height:  # A larger tree cannot fit, so it is not laid out.
        text = rendered(value, language, width, colour)
        if screenful(text, width, height, more) == text:
            return text
    rows = min(height - _RESERVED_ROWS - 1, _MAX_OUTLINE_ROWS)
    shape = outline(tree, lines=max(_MIN_ROWS, rows)).render(width, colour)
    return f"{shape}\n… an outline of {counted(node_count, 'node')}; {more} shows it all"


def _is_one_node(tree: Tree) -> bool:
    """Is it a node other than a text, or a forest of just one such?"""
    if isinstance(tree, list) and len(tree) == 1:
        return isinstance(tree[0], tuple)
    return isinstance(tree, tuple)


def screenful(text: str, width: int, height: int, more: str) -> str:
    """As much of a text as fits, with a count of the rest and how to see it."""
    lines = text.split("\n")
    rows_left = max(_MIN_ROWS, height - _RESERVED_ROWS)
    for index, line in enumerate(lines):
        rows = max(1, math.ceil(len(_without_colour(line)) / width))
        is_short_last_line = rows == 1 and index == len(lines) - 1  # A note would be as long.
        if rows > rows_left and not is_short_last_line:
            ending = _cut_short(lines[index:], rows_left * width, more)
            return "\n".join([*lines[:index], ending])
        rows_left = max(0, rows_left - rows)
    return text


def _cut_short(lines: list[str], limit: int, more: str) -> str:
    """Return up to `limit` characters of the first line, and a note of how much is hidden."""
    start = _without_colour(lines[0])[:limit]
    if not start:
        return f"… {counted(len(lines), 'more line')}; {more} shows it all"
    hidden = len(_without_colour("\n".join(lines))) - len(start)
    return f"{start}\n… {counted(hidden, 'more character')}; {more} shows it all"


def _without_colour(text: str) -> str:
    return _ESCAPES.sub("", text)
