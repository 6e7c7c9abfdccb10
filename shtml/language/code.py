"""What is known about a function or its file, in any language."""

import dis
import inspect
import linecache
import re
import sysconfig
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from shtml.errors import ShtmlError, brief
from shtml.tree.cursor import holds_cursors
from shtml.tree.grammar import Forest, Node
from shtml.tree.validation import validate

_RETURNS = {code for name, code in dis.opmap.items() if "RETURN" in name}
_BLOCKS = ("<listcomp>", "<genexpr>", "<dictcomp>", "<setcomp>", "<module>")
_INSTALLED = {"site-packages", "dist-packages"}


def _path(filename: str) -> Path:
    """Return a file's path with one leading slash at most.

    Under Pyodide one folder is sometimes /lib and sometimes //lib, which pathlib keeps apart.
    """
    return Path(re.sub("^/+", "/", filename))


_PACKAGE = _path(__file__).parents[1]
_LIBRARIES = [_path(sysconfig.get_path(name)) for name in ("purelib", "platlib")]
_LIBRARIES.append(_path(inspect.__file__).parent)  # The standard one, which may be a zip.


def underlying(function: Callable[..., Any], caller: str = "trace") -> Any:
    """Return the function beneath its decorators.

    If it is not callable, raise a ShtmlError that shows how to use `caller`.
    """
    if not callable(function):
        raise ShtmlError(
            f"expected a function and then its arguments, got {brief(function)}; "
            f"for the call f(3), write ({caller} f 3) or {caller}(f, 3)"
        )
    return inspect.unwrap(function)


@cache
def is_users(filename: str) -> bool:
    """Is this file the user's or the textbook's, rather than a library's?"""
    path = _path(filename)
    if path.is_relative_to(_PACKAGE):
        return path.parent.name == "textbook"
    if filename.startswith("<frozen") or _INSTALLED.intersection(path.parts):
        return False
    return not any(map(path.is_relative_to, _LIBRARIES))


def is_users_frame(frame: FrameType) -> bool:
    """Is it running the user's code? The methods that a library generates have no file."""
    filename = frame.f_code.co_filename
    if filename != "<string>":
        return is_users(filename)
    if str(frame.f_globals.get("__name__")).startswith("namedtuple_"):
        return False
    return is_users(frame.f_globals.get("__file__") or filename)


def is_generated_name(name: str) -> bool:
    """Is it one that Hy made up, for a value or a function?"""
    return name.startswith("_hy_anon")


def is_block(code: CodeType) -> bool:
    """Is it a comprehension or the like, which runs as a function but was not written as one?"""
    if is_generated_name(code.co_name):
        is_generator = code.co_flags & inspect.CO_GENERATOR
        has_parameters = code.co_argcount or code.co_flags & inspect.CO_VARARGS
        return bool(is_generator) or not has_parameters
    return code.co_name in _BLOCKS


def identifier(name: str) -> str:
    """Return Python's identifier for a Hy or Scheme name. Hy is imported only if needed."""
    if re.fullmatch(r"[A-Za-z_][\w-]*", name, re.ASCII):
        return name.replace("-", "_")
    import hy

    return str(hy.mangle(name))


def keep_source(source: str, filename: str) -> None:
    """Put code where tracebacks, `source` and `steps` will look for it."""
    linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)


def calls_itself(code: CodeType) -> bool:
    """Does a function's code mention its own name?"""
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
