"""Any value as a short s-expression, for messages and pictures."""

import re
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import chain, islice
from typing import Any

from shtml.errors import brief, printable
from shtml.queue import Queue
from shtml.tree.lists import as_item
from shtml.tree.plain import Symbol
from shtml.tree.tail import Tail
from shtml.writers.sexp import string

_CLOSERS = {"(": ")", "[": "]", "{": "}", "#{": "}", "(Queue [": "])"}
_MARKS = {"quasiquote": "`", "unquote": "~", "unquote-splice": "~@"}
# What Hy reads as this very symbol: not a number, a keyword, a dotted name or a string prefix.
_HY_SYMBOL = re.compile(r"[-+@]|(?:[^\W\d_]|[*/<=>!$%&?^]|->)(?:[\w*/<=>!$%&?^+:@-]|\.[a-zA-Z])*")


def short(value: Any, limit: int, *, run: bool = False, name: Callable[[str], str] = str) -> str:
    """A value as an s-expression of about `limit` characters.

    `run` says that a tuple is no element, and `name` writes the name of a function.
    """
    out = ""
    closers: list[str] = []
    for piece in _pieces(value, run, name, limit):
        if piece in _CLOSERS.values():
            out += closers.pop()
            continue
        gap = "" if not out or out.endswith(("(", "[", "{", *_MARKS.values())) else " "
        has_said_enough = len(out) > min(len(closers), limit // 3)  # A list may hold itself.
        if len(out) + len(piece) + len(closers) > limit and has_said_enough:
            return f"{out}{gap}…{''.join(reversed(closers))}"
        out += gap + piece
        closers += [_CLOSERS[piece]] if piece in _CLOSERS else []
    return out


def _pieces(value: Any, run: bool, name: Callable[[str], str], limit: int) -> Iterator[str]:
    value = value if type(value) is Tail else as_item(value)
    if isinstance(value, set | frozenset | dict):
        items = (
            chain(*islice(value.items(), limit))
            if isinstance(value, dict)
            else sorted(value, key=repr)
        )
        yield "{" if isinstance(value, dict) else "#{"
        for item in items:
            yield from _pieces(item, False, name, limit)
        yield "}"
    elif type(value) is Symbol:
        yield hy_name(value)
    elif not run and (mark := hy_mark(value)):
        yield mark
        yield from _pieces(value[1], False, name, limit)
    elif isinstance(value, Fraction):
        yield str(value)
    elif isinstance(value, str):
        yield string(value if len(value) <= limit else value[: max(1, limit - 3)] + "…")
    elif isinstance(value, tuple | list | Queue):
        opening, closing = "()" if isinstance(value, tuple) else "[]"
        yield "(Queue [" if isinstance(value, Queue) else opening
        is_named = not run and type(value) is tuple and bool(value) and isinstance(value[0], str)
        for index, item in enumerate(islice(value, limit)):
            if is_named and not index:
                yield hy_name(str(item))
            else:
                yield from _pieces(item, False, name, limit)
        yield "])" if isinstance(value, Queue) else closing
    elif callable(value) and hasattr(value, "__name__"):
        yield name(value.__name__)
    else:
        yield printable(" ".join(brief(value).split()))


def hy_mark(value: Any) -> str:
    """The mark with which Hy writes a form such as (unquote x). It is "" for any other value."""
    if type(value) is not tuple or len(value) != 2 or not isinstance(value[0], str):
        return ""
    if type(value[1]) is Symbol and value[1].startswith("@"):  # It would read as ~@.
        return ""
    return _MARKS.get(str(value[0]), "")


def hy_name(name: str) -> str:
    is_number = re.match(r"(Inf|NaN|[jJ])($|[-+_jJ])", name) and name not in "jJ"
    return name if _HY_SYMBOL.fullmatch(name) and not is_number else string(name)
