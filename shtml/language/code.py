"""What is known about a function or its file, in any language."""

import dis
import inspect
import linecache
import sysconfig
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from shtml.errors import ShtmlError, brief
from shtml.tree.checking import validate
from shtml.tree.cursor import holds_cursors
from shtml.tree.grammar import Forest, Node

_PACKAGE = Path(__file__).parents[1]
_RETURNS = {code for name, code in dis.opmap.items() if "RETURN" in name}
_LIBRARIES = [sysconfig.get_path(name) for name in ("purelib", "platlib")]
_LIBRARIES.append(str(Path(inspect.__file__).parent))  # The standard one, which may be a zip.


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


def keep_source(source: str, filename: str) -> None:
    """Put code where tracebacks, `source` and `steps` will look for it."""
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)


def calls_itself(code: CodeType) -> bool:
    return code.co_name in code.co_names + code.co_freevars


def as_tree(value: object) -> Node | Forest | None:
    """The value if it is a node other than a text, or a forest; otherwise None."""
    if not isinstance(value, tuple | list) or hasattr(value, "_fields") or holds_cursors(value):
        return None
    try:
        return validate(value)
    except ShtmlError:
        return None


def has_returned(frame: FrameType) -> bool:
    """Is a frame being left by a return, rather than by an exception or a yield?"""
    return frame.f_code.co_code[frame.f_lasti] in _RETURNS
