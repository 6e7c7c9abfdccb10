"""Printing results."""

import re

from shtml.errors import counted, printable
from shtml.language import Language
from shtml.language.code import as_tree
from shtml.pictures.display import Report
from shtml.pictures.outline import outline
from shtml.tree.fold import size
from shtml.writers.layout import layout

_ESCAPES = re.compile("\x1b\\[[0-9;]*m")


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
    is_node = isinstance(tree, tuple) or (tree and len(tree) == 1 and isinstance(tree[0], tuple))
    is_huge = tree and is_node and size(tree) > width * height
    text = "" if is_huge else rendered(value, language, width, colour)
    if tree and is_node and (is_huge or (screenful(text, width, height, more) != text)):
        shape = outline(tree, lines=max(5, min(height - 4, 40))).render(width, colour)
        return f"{shape}\n… an outline of {counted(size(tree), 'node')}; {more} shows it all"
    return screenful(text, width, height, more)


def screenful(text: str, width: int, height: int, more: str) -> str:
    """As much of a text as fits, with a count of the rest and how to see it."""
    lines, room = text.split("\n"), max(5, height - 3)
    for index, line in enumerate(lines):
        rows = -(-len(_ESCAPES.sub("", line)) // width) or 1
        if rows > room and (rows > 1 or index < len(lines) - 1):
            start = _ESCAPES.sub("", line)[: room * width]
            hidden = counted(len(lines) - index, "more line")
            if start:
                rest = len(_ESCAPES.sub("", "\n".join(lines[index:]))) - len(start)
                hidden = counted(rest, "more character")
            return "\n".join(
                [*lines[:index], *filter(None, [start]), f"… {hidden}; {more} shows it all"]
            )
        room = max(0, room - rows)
    return text
