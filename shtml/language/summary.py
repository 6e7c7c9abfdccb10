"""An error as a line or two about the user's own code."""

import linecache
import re
import traceback
from difflib import get_close_matches

from hy import PrematureEndOfInput
from hy.errors import HyLanguageError

from shtml.errors import ShtmlError, line_and_column
from shtml.language import HY, Language, language_of_file
from shtml.language.code import is_users
from shtml.writers.terminal import clipped

_COMPILED = {  # A browser has neither.
    "lxml": "XPath and parser='lxml' need lxml",
    "turbohtml": "this needs turbohtml",
}


def summary(error: BaseException, language: Language, names: list[str]) -> str:
    """What went wrong, and where if that is not simply the form just typed."""
    where = _where(error)
    return _what(error, language, names) + (f"\n  {where}" if where else "")


def _what(error: BaseException, language: Language, names: list[str]) -> str:
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted."
    if isinstance(error, RecursionError):
        return "RecursionError: the calls never stop. Is there a base case, and is it reached?"
    if isinstance(error, PrematureEndOfInput):
        return "SyntaxError: a parenthesis, bracket or string is never closed"
    if isinstance(error, ModuleNotFoundError) and error.name in _COMPILED:
        return (
            f"Error: {_COMPILED[error.name]}, a compiled library that only an installed shtml has"
        )
    if described := language.describe(error):
        return f"Error: {described}"
    if _is_in_source(error):
        return f"SyntaxError: {clipped(_gist(str(getattr(error, 'msg', error))), 200)}"
    message = re.sub(r"hyx_\w+", lambda name: HY.show_name(name[0]), str(error))
    kind = type(error).__name__
    if isinstance(error, ShtmlError):
        kind, message = "Error", language.translate(message)
    elif type(error) is NameError and error.name:
        name = language.show_name(error.name)
        near = get_close_matches(name, map(language.show_name, names), 1, 0.82)
        kind = "Error" if language.has_own_names else kind
        message = f"{name} is not defined" + "".join(f"; perhaps you mean {n}" for n in near)
    return f"{kind}: {clipped(' '.join(message.splitlines()), 400)}".removesuffix(": ")


def _is_in_source(error: BaseException) -> bool:
    return isinstance(error, SyntaxError | HyLanguageError)


def _gist(message: str) -> str:
    """Hy's message, less the models that it quotes and the traceback of a macro."""
    message = re.sub(
        r"(?s)^parse error .*? '(.*?)': .*(expected: )", r"this \1 is malformed; \2", message
    )
    return re.sub(r"^[\w.]+Error: ", "", message.strip().rpartition("\n")[2].strip())


def _where(error: BaseException) -> str:
    if _is_in_source(error):
        filename, line = getattr(error, "filename", "") or "", getattr(error, "lineno", 0) or 0
        name = ""
        if isinstance(error, PrematureEndOfInput):  # Hy points at the very end.
            source = "".join(linecache.getlines(filename))
            start = min(HY.open_brackets(source), default=HY.open_string(source) or 0)
            line, _ = line_and_column(source, start)
    else:
        frames = [(f.f_code, n) for f, n in traceback.walk_tb(error.__traceback__)]
        own = [(code, n) for code, n in frames if is_users(code.co_filename)]
        if not own:
            return ""
        if isinstance(error, RecursionError) and own[-1][1] == own[-1][0].co_firstlineno:
            own = own[:-1] or own  # That call had not begun, so point at where it was made.
        code, line = own[-1]
        filename, name = (
            code.co_filename,
            language_of_file(code.co_filename).show_name(code.co_name),
        )
    is_typed = filename.startswith("<")
    name = "" if name.startswith(("<", "_")) else name
    if is_typed and not name and len(linecache.getlines(filename)) < 2:
        return ""
    place = [f"in {name}"] * bool(name) + [filename] * (not is_typed) + [f"line {line}"]
    code_line = clipped(linecache.getline(filename, line).strip(), 80)
    return f"{', '.join(place)}: {code_line}" if code_line else ""


def language_at_fault(error: BaseException) -> Language | None:
    """Scheme, if that is what was running, for its errors have words of their own."""
    files = [frame.f_code.co_filename for frame, _ in traceback.walk_tb(error.__traceback__)]
    language = language_of_file([*filter(is_users, ["", *files])][-1])
    return language if language.has_own_names else None
