"""An error as a few lines about the user's own code."""

import linecache
import re
import sys
import traceback
from collections.abc import Sequence
from difflib import get_close_matches
from types import FrameType

from shtml.errors import ParseError, ShtmlError, printable
from shtml.language import HY, LANGUAGES, Language, language_of_file
from shtml.language.code import is_users
from shtml.recursion import BROWSERS_LIMIT, is_browsers_limit
from shtml.spans import SourceText, Span
from shtml.writers.terminal import clipped, width

_LINE_WIDTH = 80
_COMPILED = {  # A browser has neither.
    "lxml": "XPath and parser='lxml' need lxml",
    "turbohtml": "this needs turbohtml",
}


def summary(error: BaseException, language: Language, names: list[str]) -> str:
    """What went wrong, and where if that is not simply the form just typed.

    `names` are those that are defined, as they are written.
    """
    return "\n  ".join([headline(error, language, names), *_where(error)])


def headline(error: BaseException, language: Language, names: Sequence[str] = ()) -> str:
    """What went wrong, in one line of this language's words."""
    if isinstance(error, KeyboardInterrupt):
        return "Interrupted."
    if isinstance(error, ParseError) and _is_in_code(error):
        return f"SyntaxError: {clipped(error.problem, 200)}"
    if is_browsers_limit(error):
        return f"RecursionError: {BROWSERS_LIMIT}."
    if isinstance(error, RecursionError) and not isinstance(error, ShtmlError):
        return "RecursionError: the calls never stop. Is there a base case, and is it reached?"
    if isinstance(error, ModuleNotFoundError) and error.name in _COMPILED:
        return (
            f"Error: {_COMPILED[error.name]}, a compiled library that only an installed shtml has"
        )
    if described := language.describe(error):
        return f"Error: {clipped(printable(described), 400)}"
    if _is_in_source(error):
        return f"SyntaxError: {clipped(_gist(str(getattr(error, 'msg', error))), 200)}"
    message = re.sub(r"hyx_\w+", lambda name: HY.show_name(name[0]), language.message_of(error))
    kind = type(error).__name__
    if isinstance(error, ShtmlError):
        kind, message = "Error", language.translate(message)
    elif type(error) is NameError and error.name:
        name = language.show_name(error.name)
        near = get_close_matches(name, map(language.show_name, names), 1, 0.82)
        message = f"{name} is not defined" + "".join(f"; perhaps you mean {n}" for n in near)
    return f"{kind}: {clipped(' '.join(message.splitlines()), 400)}".removesuffix(": ")


def _is_in_code(error: BaseException) -> bool:
    """Is it a program that cannot be read, rather than some data?"""
    if not (isinstance(error, ParseError) and error.span) or hasattr(error, "layout"):
        return False
    return error.span.source.name.rpartition(".")[2].lower() in LANGUAGES


def _frames(error: BaseException) -> list[FrameType]:
    return [frame for frame, _ in traceback.walk_tb(error.__traceback__)]


def _is_in_source(error: BaseException) -> bool:
    hy_errors = sys.modules.get("hy.errors")  # If it is not loaded, this is none of its errors.
    return isinstance(error, (SyntaxError, hy_errors.HyLanguageError) if hy_errors else SyntaxError)


def _gist(message: str) -> str:
    """Hy's message, less the models that it quotes and the traceback of a macro."""
    message = re.sub(
        r"(?s)^parse error .*? '(.*?)': .*(expected: )", r"this \1 is malformed; \2", message
    )
    message = re.sub(r"expected: List \(i\.e\..*", "square brackets are expected", message)
    message = re.sub(
        r"`cond` needs an even .*", "this cond needs a result after each test", message
    )
    message = re.sub(
        r"empty expressions are not allowed.*", "the empty list is written '(), and not ()", message
    )
    message = re.sub(
        r"`unquote(-splice)?` is not allowed here",
        "a ~ makes a hole only after a backquote, and not inside another hole",
        message,
    )
    message = re.sub(r"Can't assign or delete an? \w+", "a variable's name is needed here", message)
    message = re.sub(r"expected: form$", "it has too few parts", message)
    message = re.sub(r"expected: end of macro call$", "it has too many parts", message)
    return re.sub(r"^[\w.]+Error: ", "", message.strip().rpartition("\n")[2].strip())


def _where(error: BaseException) -> list[str]:
    """The line at fault, and under it a caret for each character of the expression."""
    span, name = place_of(error)
    if span is None:
        return []
    source = span.source
    is_typed = source.name.startswith("<")
    is_one_line = is_typed and "\n" not in source.text.strip()
    is_all_of_it = span.text.strip() == source.text.strip() or not hasattr(error, "span")
    if is_one_line and not name and is_all_of_it:
        return []
    return _marked_line(span, name)


def with_caret(message: str, span: Span) -> str:
    """A message, and below it the line that it is about, with a caret at the span."""
    return "\n  ".join([message, *_marked_line(span, "")])


def _marked_line(span: Span, name: str) -> list[str]:
    place = [f"in {name}"] if name else []
    if span.source.name and not span.source.name.startswith("<"):
        place.append(span.source.name)
    return underlined(span, place)


def underlined(span: Span, place: Sequence[str] = ()) -> list[str]:
    """A span's first line, after the words of its `place` and its number, and a line of carets."""
    heading = f"{', '.join([*place, f'line {span.line}'])}: "
    before, fault, after = _split_line(span)
    lines = [f"{heading}{before}{fault}{after}"]
    if before or after:
        lines.append(" " * width(heading + before) + "^" * max(1, width(fault)))
    return lines if before or fault or after else []


def _split_line(span: Span) -> tuple[str, str, str]:
    """A span's first line, cut in three around it, and shortened to fit."""
    line = span.source.line(span.line)
    start = span.column - 1
    end = start + len(span.text.partition("\n")[0])
    parts = (line[:start].lstrip(), line[start:end], line[end:].rstrip())
    before, fault, after = (printable(part.replace("\t", " ")) for part in parts)
    fault = clipped(fault, _LINE_WIDTH - 20)
    if width(before + fault) > _LINE_WIDTH:
        before = "…" + before[-15:]
    return before, fault, clipped(after, max(5, _LINE_WIDTH - width(before + fault)))


def place_of(error: BaseException) -> tuple[Span | None, str]:
    """The user's expression that raised an error, and the name of the function that it is in."""
    if layout := getattr(error, "layout", None):
        return getattr(error, "span", None), layout.procedure_name()
    own = [frame for frame in _frames(error) if is_users(frame.f_code.co_filename)]
    span: Span | None = getattr(error, "span", None)
    if span and span.source.name and (_is_in_code(error) or not own):
        return span, ""
    if _is_in_source(error):
        return _line_of_syntax_error(error), ""
    if not own:
        return None, ""
    from shtml.language.compiled.places import span_of_error

    code = own[-1].f_code
    name = language_of_file(code.co_filename).show_name(code.co_name)
    span = span_of_error(error) or _whole_line(code.co_filename, own[-1].f_lineno)
    return span, "" if code.co_name.startswith(("<", "_")) else name


def _line_of_syntax_error(error: BaseException) -> Span | None:
    return _whole_line(getattr(error, "filename", "") or "", getattr(error, "lineno", 0) or 0)


def _whole_line(filename: str, number: int) -> Span | None:
    source = SourceText("".join(linecache.getlines(filename)), filename)
    if not 1 <= number <= len(source.line_starts):
        return None
    line = source.line(number)
    start = source.line_starts[number - 1]
    return Span(source, start + len(line) - len(line.lstrip()), start + len(line.rstrip()))


def language_at_fault(error: BaseException) -> Language | None:
    """The language of the code that raised an error, if it has words of its own for errors."""
    span, _ = place_of(error)
    language = language_of_file(span.source.name) if span else None
    return language if language and language.has_own_names else None
