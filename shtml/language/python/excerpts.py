"""Any value in Python's notation, cut short to fit in a message or a picture."""

from collections.abc import Callable, Collection
from typing import Any

from shtml.errors import brief, printable
from shtml.queue import Queue
from shtml.tree.tail import Tail
from shtml.writers.terminal import clipped

_SHORTEST_ATOM = 9  # A number or a name is no use if it is cut shorter.
_SHORTEST_TEXT = 6  # And so for what is between a text's quotes.


def python_excerpt(value: Any, limit: int) -> str:
    """A value as Python writes it, in about `limit` characters. Its brackets are all closed.

    >>> python_excerpt(("p", {"a": set()}, ("b", "a long text"), "more"), 42)
    "('p', {'a': set()}, ('b', 'a long t…'), …)"
    """
    if type(value) in (tuple, Tail):
        closing = ",)" if len(value) == 1 else ")"
        return _enclosed("(", value, closing, limit)
    if type(value) is list:
        return _enclosed("[", value, "]", limit)
    if isinstance(value, Queue):
        return _enclosed("Queue([", list(value), "])", limit)
    if isinstance(value, dict):
        return _enclosed("{", value.items(), "}", limit, _entry)
    if isinstance(value, set | frozenset) and value:
        return _enclosed("{", sorted(value, key=repr), "}", limit)
    if isinstance(value, str):
        value = str(value)
        width = max(limit - len("''"), _SHORTEST_TEXT)
        return repr(value if len(value) <= width else value[: width - 1] + "…")
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    on_one_line = " ".join(brief(value).split())
    return clipped(printable(on_one_line), max(limit, _SHORTEST_ATOM))


def _entry(entry: tuple[Any, Any], limit: int) -> str:
    key = python_excerpt(entry[0], limit)
    return f"{key}: {python_excerpt(entry[1], limit - len(key))}"


def _enclosed(
    opening: str,
    items: Collection[Any],
    closing: str,
    limit: int,
    write: Callable[[Any, int], str] = python_excerpt,
) -> str:
    """As many of the items as fit between the brackets, and … for the rest."""
    written: list[str] = []
    for number, item in enumerate(items, 1):
        width = limit - len(opening + ", ".join([*written, ""]) + closing)
        if number < len(items):
            width -= len(", …")
        text = write(item, width) if width > 0 else "…"
        if text == "…" or (written and len(text) > width):
            written.append("…")
            break
        written.append(text)
    return opening + ", ".join(written) + closing
