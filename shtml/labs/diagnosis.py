"""Naming the mistakes that can be made in any lab."""

from typing import Any

from shtml.errors import TreeError
from shtml.labs.exceptions import frames
from shtml.labs.form import Unwritten, Wrong
from shtml.labs.running import SECONDS_PER_CALL, Outcome, TooSlow
from shtml.labs.values import loose
from shtml.language import SCHEME, language_of_file
from shtml.language.summary import summary
from shtml.tree.grammar import is_forest, is_text
from shtml.tree.plain import plain

NO_TEXT_CASE = (
    "There is no case for text. A text is a leaf: test for it before taking a node apart."
)
NO_EMPTY_CASE = (
    "The empty list was taken apart. Either there is no base case for it, or a run of siblings "
    "was given to the function for one node."
)
GAVE_NONE = "Some call gave None. Does every case of every function return a value?"
NO_RETURN = "Nothing was returned. Does every case return a value?"
NO_BASE_CASE = "The recursion never stops: there is no base case, or it is never reached."


def fatal_error(error: BaseException | None, filename: str) -> str:
    """What to say of an error that is itself the whole story."""
    line = _last_line(error, filename)
    match error:
        case Unwritten():
            return f"Not written yet: replace the todo{line}."
        case Wrong():
            return str(error)
        case TooSlow():
            return still_running(line)
        case SystemExit():
            return f"The code calls exit(){line}. Return a value instead."
        case MemoryError():
            return f"The code ran out of memory{line}. Does something grow without end?"
        case EOFError():
            return f"The code waits for input{line}, but its input is its arguments."
    return ""


def still_running(place: str) -> str:
    return f"This was still running{place} after {SECONDS_PER_CALL} seconds. Is a loop endless?"


def usual_mistake(args: tuple[Any, ...], expected: Any, got: Outcome, filename: str) -> str:
    """What to say of a wrong answer that any lab may get, or "" if it is none of those."""
    if got.error:
        return _behind_error(got.error, got.gave_none, _last_arguments(got.error, filename))
    if got.value is None:
        return "print shows a value, but does not return it." if got.printed else NO_RETURN
    if loose(got.value) == loose(expected):
        if language_of_file(filename) is SCHEME:
            return "A text stands where a name is expected. An element begins with a symbol."
        return "A list was returned where a tuple is expected. A node is a tuple, as cons makes."
    if isinstance(got.value, tuple) and isinstance(expected, tuple):
        if None in got.value:
            return GAVE_NONE
        if _spliced(got.value) == loose(expected):
            return "A whole list was put in as one item. To put an item before a list, use cons."
    if len(args) == 1 and is_text(args[0]) and isinstance(got.value, tuple) and is_text(expected):
        return NO_TEXT_CASE
    return ""


def _behind_error(error: BaseException, gave_none: bool, given: list[Any]) -> str:
    """`given` has the arguments of the student's function that the error came from."""
    has_lone_text = len(given) == 1 and is_text(given[0])
    match error:
        case TreeError(within=str()) if any(map(is_text, given)):
            return NO_TEXT_CASE
        case AttributeError(obj=str()) | IndexError() | RecursionError() if has_lone_text:
            return NO_TEXT_CASE
        case TreeError(within=[]):
            return NO_EMPTY_CASE
        case IndexError() if () in given:
            return NO_EMPTY_CASE
        case TypeError() | TreeError() if gave_none:
            return GAVE_NONE
    return NO_BASE_CASE if isinstance(error, RecursionError) else ""


def crash(error: BaseException, filename: str, names: list[str]) -> list[str]:
    """The error and its line, with the file called by its own name only."""
    told = summary(error, language_of_file(filename), names)
    return [line.strip() for line in told.replace(f"{filename}, ", "").split("\n")]


def _spliced(value: Any) -> Any:
    """The value as it would be if each list at the end of a tuple had been consed onto."""
    if not isinstance(value, tuple | list):
        return plain(value)
    items = tuple(map(_spliced, value))
    return items[:-1] + items[-1] if items and is_forest(value[-1]) else items


def _last_line(error: BaseException | None, filename: str) -> str:
    return "".join(f" on line {line}" for _, line in frames(error, filename)[-1:])


def _last_arguments(error: BaseException, filename: str) -> list[Any]:
    named = [frame for frame, _ in frames(error, filename) if frame.f_code.co_name[0] != "<"]
    return [
        frame.f_locals.get(name)
        for frame in named[-1:]
        for name in frame.f_code.co_varnames[: frame.f_code.co_argcount]
    ]
