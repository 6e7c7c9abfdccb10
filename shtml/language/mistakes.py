"""An error as a line or two about the user's own code."""

import linecache
import re
import traceback
from difflib import get_close_matches

from shtml.errors import ShtmlError, line_and_column
from shtml.language.code import is_hy_file, is_users, spelt
from shtml.language.syntax import open_brackets
from shtml.pictures.boxes import clipped


def summary(error: BaseException, is_hy: bool, names: list[str]) -> str:
    """What went wrong, and where if that is not simply the form just typed."""
    where = _where(error)
    return _what(error, is_hy, names) + (f"\n  {where}" if where else "")


def _what(error: BaseException, is_hy: bool, names: list[str]) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted."
    if isinstance(error, RecursionError):
        return "RecursionError: the calls never stop. Is there a base case, and is it reached?"
    if _is_in_source(error):
        return f"SyntaxError: {clipped(_gist(str(getattr(error, 'msg', error))), 200)}"
    message = re.sub(r"hyx_\w+", lambda name: spelt(name[0], True), str(error))
    if is_hy and isinstance(error, ShtmlError):
        message = re.sub(r"(?<=test with )is_(\w+)", r"\1?", message)
    if isinstance(error, NameError) and error.name and message.startswith("name "):
        near = get_close_matches(
            spelt(error.name, is_hy), [spelt(n, is_hy) for n in names], 1, 0.82
        )
        message = f"{spelt(error.name, is_hy)} is not defined" + "".join(
            f"; perhaps you mean {n}" for n in near
        )
    kind = "Error" if isinstance(error, ShtmlError) else type(error).__name__
    return f"{kind}: {clipped(' '.join(message.splitlines()), 400)}".removesuffix(": ")


def _is_in_source(error: BaseException) -> bool:
    return isinstance(error, SyntaxError) or type(error).__module__ == "hy.errors"


def _gist(message: str) -> str:
    """Hy's messages may quote its own models, or hold the error of a macro."""
    if found := re.match(r"parse error for pattern macro '(.*?)': .*(expected: .*)", message, re.S):
        return f"this {found[1]} is malformed; {found[2]}"
    if message.startswith("Premature end"):
        return "a parenthesis, bracket or string is never closed"
    return re.sub(r"^[\w.]+Error: ", "", message.strip().rpartition("\n")[2].strip())


def _where(error: BaseException) -> str:
    if _is_in_source(error):
        filename, line = getattr(error, "filename", "") or "", getattr(error, "lineno", 0) or 0
        name = ""
        if str(getattr(error, "msg", "")).startswith("Premature end"):  # Hy points at the very end.
            source = "".join(linecache.getlines(filename))
            line, _ = line_and_column(source, min(open_brackets(source, True), default=len(source)))
    else:
        frames = [(f.f_code, n) for f, n in traceback.walk_tb(error.__traceback__)]
        own = [(code, n) for code, n in frames if is_users(code.co_filename)]
        if not own:
            return ""
        code, line = own[-1]
        filename, name = code.co_filename, spelt(code.co_name, is_hy_file(code.co_filename))
    is_typed = filename.startswith("<")
    name = "" if name.startswith(("<", "_hy")) else name
    if is_typed and not name and len(linecache.getlines(filename)) < 2:
        return ""
    place = [f"in {name}"] * bool(name) + [filename] * (not is_typed) + [f"line {line}"]
    code_line = clipped(linecache.getline(filename, line).strip(), 80)
    return f"{', '.join(place)}: {code_line}" if code_line else ""
