"""Recording the calls that a function makes."""

import inspect
import re
import sys
from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field
from types import CodeType, FrameType
from typing import Any

from shtml.host import IN_BROWSER, LONGEST_CHAIN
from shtml.language import SCHEME, language_of_file
from shtml.language.code import has_returned, is_users
from shtml.recursion import shorten_traceback

MAX_NESTING = LONGEST_CHAIN // 2 if IN_BROWSER else 25_000  # A call and its list are two links.
MAX_CALLS = 500_000
_UNNAMED = ("<listcomp>", "<genexpr>", "<dictcomp>", "<setcomp>", "<module>")
_ANONYMOUS = re.compile(r"_[a-z]+_anon")  # What a compiler calls a function that has no name.


@dataclass(eq=False, slots=True)
class Call:
    code: CodeType
    args: list[Any]
    calls: list["Call"] = field(default_factory=list, repr=False)
    result: Any = None
    returned: bool = False
    line: int = 0  # Where it returned or raised.
    offset: int = 0  # The same place, in its bytecode.
    site: int = 0  # The line of its caller on which it was made.


@dataclass
class Recording:
    calls: list[Call] = field(default_factory=list)
    count: int = 0
    result: Any = None
    error: BaseException | None = None


def record(function: Callable[..., Any], args: tuple[Any, ...], home: str) -> Recording:
    """Call the function, noting each call of the user's code and of the code in the file `home`."""
    recording = Recording()
    stack: list[tuple[FrameType, Call]] = []
    generators: dict[FrameType, Call] = {}

    def watch(frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if event == "return":
            _leave(frame, value, stack, frame in generators)
        elif event == "call" and frame in generators:
            stack.append((frame, generators[frame]))
        elif event == "call" and _is_shown(frame, home):
            if len(stack) == MAX_NESTING:
                raise RecursionError
            if recording.count == MAX_CALLS:
                raise RuntimeError(f"trace stops after {MAX_CALLS:,} calls; try a smaller input")
            call = Call(code, _arguments(frame), site=_site(frame, stack[-1][1]) if stack else 0)
            (stack[-1][1].calls if stack else recording.calls).append(call)
            stack.append((frame, call))
            recording.count += 1
            if code.co_flags & inspect.CO_GENERATOR:
                generators[frame], call.result = call, []

    usual = sys.getprofile()
    sys.setprofile(watch)
    try:
        result = function(*args)
        recording.result = list(result) if inspect.isgenerator(result) else result
    except RecursionError as error:
        shorten_traceback(error)
        problem = f"{len(stack):,} calls deep, and no base case was reached"
        recording.error = RecursionError(problem)
    except Exception as error:
        recording.error = error.with_traceback(None)
    finally:
        sys.setprofile(usual)
    return recording


def unfinished(calls: list[Call]) -> list[Call]:
    """The calls that an error cut short, the outermost first."""
    way = []
    while calls and not calls[-1].returned:
        way.append(calls[-1])
        calls = calls[-1].calls
    return way


def _leave(frame: FrameType, value: Any, stack: list[tuple[FrameType, Call]], yields: bool) -> None:
    if type(value).__name__ == "TailCall":  # Scheme's call stays open until its trampoline ends.
        if stack and stack[-1][0] is frame:
            stack[-1][1].line, stack[-1][1].offset = frame.f_lineno, frame.f_lasti
            stack[-1] = (frame.f_back or frame, stack[-1][1])
        return
    while stack and stack[-1][0] is frame:
        call = stack.pop()[1]
        call.returned, call.line = has_returned(frame), call.line or frame.f_lineno
        call.offset = call.offset or frame.f_lasti
        if yields:  # A generator's result is all that it yields.
            call.result += [] if call.returned else [value]
        else:
            call.result = _snapshot(value)


def _site(frame: FrameType, caller: Call) -> int:
    """0 for a tail call, whose caller has left already."""
    if caller.line:
        return 0
    outer = frame.f_back
    while outer and outer.f_code.co_filename != caller.code.co_filename:
        outer = outer.f_back
    return outer.f_lineno if outer else 0


def _is_shown(frame: FrameType, home: str) -> bool:
    code, module = frame.f_code, str(frame.f_globals.get("__name__"))
    is_wanted = code.co_filename == home or is_users(code.co_filename)
    is_generated = code.co_filename == "<string>" and module.startswith(("namedtuple_", "shtml."))
    is_let = code.co_name == "<lambda>" and language_of_file(code.co_filename) is SCHEME
    is_unnamed = is_let or code.co_name in _UNNAMED or _ANONYMOUS.match(code.co_name)
    return is_wanted and not is_generated and not is_unnamed


def _arguments(frame: FrameType) -> list[Any]:
    names, rest, _, values = inspect.getargvalues(frame)
    return [_snapshot(value) for value in [*map(values.get, names), *values.get(rest or "", ())]]


def _snapshot(value: Any) -> Any:
    """An accumulator should be shown as it was at the time."""
    return copy(value) if type(value) in (list, dict, set) and len(value) <= 100 else value
