"""What `trace` and `steps` need to know about functions, and how they show values."""

import inspect
import linecache
import sysconfig
from collections.abc import Callable, Iterator
from functools import cache
from itertools import chain, islice
from pathlib import Path
from types import CodeType
from typing import Any

from shtml.errors import ShtmlError, brief, printable
from shtml.language.values import hy_name
from shtml.queue import Queue
from shtml.tree.grammar import is_forest
from shtml.tree.quoted import unquoted
from shtml.writers.sexp import string

_PACKAGE = Path(__file__).parents[1]
_CLOSERS = {"(": ")", "[": "]", "{": "}", "#{": "}", "(Queue [": "])"}
_LIBRARIES = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]


def underlying(function: Callable[..., Any]) -> Any:
    """The function beneath its decorators."""
    if not callable(function):
        raise ShtmlError(
            f"expected a function and then its arguments, got {brief(function)}; "
            "for the call f(3), write (trace f 3) or trace(f, 3)"
        )
    return inspect.unwrap(function)


@cache
def is_users(filename: str) -> bool:
    """Is this code whose insides are of interest: the user's, or the textbook's?"""
    path = Path(filename)
    if path.is_relative_to(_PACKAGE):
        return path.parent.name == "textbook"
    return not filename.startswith("<frozen") and not any(map(path.is_relative_to, _LIBRARIES))


def is_hy_file(filename: str) -> bool:
    return filename.lower().endswith(".hy")


def keep_source(source: str, filename: str) -> None:
    """Put code where tracebacks, `source` and `steps` will look for it."""
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)


def is_hy(function: Any) -> bool:
    filename = getattr(getattr(function, "__code__", None), "co_filename", "")
    return is_hy_file(filename) or (
        filename.startswith(("<stdin>-", "<string>")) and "hy" in function.__globals__
    )


def spelt(name: str, hy: bool) -> str:
    """A Python name as its author wrote it."""
    if not hy:
        return name
    from hy import unmangle

    return "fn" if name == "<lambda>" else str(unmangle(name))


def calls_itself(code: CodeType) -> bool:
    return code.co_name in code.co_names + code.co_freevars


def short(value: Any, limit: int, *, run: bool = False, hy: bool = True) -> str:
    """A value as an s-expression of about `limit` characters. `run` says a tuple is no element."""
    out = ""
    closers: list[str] = []
    for piece in _pieces(value, run, hy, limit):
        if piece in _CLOSERS.values():
            out += closers.pop()
            continue
        gap = "" if not out or out[-1] in "([{" else " "
        if len(out) + len(piece) + len(closers) > limit and len(out) > len(closers):
            return f"{out}{gap}…{''.join(reversed(closers))}"
        out += gap + piece
        closers += [_CLOSERS[piece]] if piece in _CLOSERS else []
    return out


def _pieces(value: Any, run: bool, hy: bool, limit: int) -> Iterator[str]:
    value = unquoted(value)
    if isinstance(value, set | frozenset | dict):
        items = (
            chain(*islice(value.items(), limit))
            if isinstance(value, dict)
            else sorted(value, key=repr)
        )
        yield "{" if isinstance(value, dict) else "#{"
        for item in items:
            yield from _pieces(item, False, hy, limit)
        yield "}"
    elif isinstance(value, str):
        yield string(value if len(value) <= limit else value[: max(1, limit - 3)] + "…")
    elif isinstance(value, tuple | list | Queue):
        opening, closing = "()" if isinstance(value, tuple) else "[]"
        yield "(Queue [" if isinstance(value, Queue) else opening
        is_named = not run and isinstance(value, tuple) and not is_forest(value)
        for index, item in enumerate(islice(value, limit)):
            if is_named and not index:
                yield hy_name(str(item))
            else:
                yield from _pieces(item, False, hy, limit)
        yield "])" if isinstance(value, Queue) else closing
    elif callable(value) and hasattr(value, "__name__"):
        yield spelt(value.__name__, hy)
    else:
        yield printable(" ".join(brief(value).split()))
