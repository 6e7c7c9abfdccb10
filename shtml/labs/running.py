"""Running a student's code, and watching how it goes about its work."""

import _thread
import dis
import inspect
import io
import sys
import threading
import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from types import CodeType, FrameType, ModuleType
from typing import Any

from shtml.language import language_of_file
from shtml.language.code import has_returned, keep_source

SECONDS_PER_CALL = 4


class TooSlow(Exception):
    pass


@dataclass
class Outcome:
    value: Any = None
    error: BaseException | None = None
    printed: bool = False
    recurred: bool = False
    gave_none: bool = False  # One of the student's functions returned None.
    ran: set[CodeType] = field(default_factory=set)  # The student's functions that were called.
    borrowed: set[CodeType] = field(default_factory=set)  # Any others.
    banned: str = ""  # The name of a banned function that was called.

    def used(self, function: str | Callable[..., Any]) -> bool:
        """Was this function called, or one of the student's by this name?"""
        if isinstance(function, str):
            return any(code.co_name == function for code in self.ran)
        return any(code.co_name == function.__name__ for code in self.borrowed)  # In any language.

    @property
    def looped(self) -> bool:
        names = {step.opname for code in self.ran for step in dis.get_instructions(code)}
        return any("JUMP_BACKWARD" in name and "NO_INTERRUPT" not in name for name in names)


def execute(source: str, filename: str) -> ModuleType:
    """The module that some Python or Hy source makes."""
    module = sys.modules["answer"] = ModuleType("answer")
    module.__file__ = filename
    keep_source(source, filename)
    code = language_of_file(filename).parse(source, filename, module)
    with warnings.catch_warnings(action="ignore"):  # Or they would count as printing.
        exec(compile(code, filename, "exec"), vars(module))
    return module


def attempt(
    job: Callable[[], Any], filename: str = "", banned: Sequence[Callable[..., Any]] = ()
) -> Outcome:
    """Do the job on the main thread, within the time limit, watching the code in `filename`."""
    outcome, printed = Outcome(), _Sink()
    watch = _watcher(outcome, filename, banned) if filename else None
    alarm = threading.Timer(SECONDS_PER_CALL, _thread.interrupt_main)
    try:
        with redirect_stdout(printed), redirect_stderr(printed):
            try:
                alarm.start()
                threading.setprofile(watch)  # `deep_recursion` moves to another thread.
                sys.setprofile(watch)
                outcome.value = job()
            finally:
                sys.setprofile(None)
                threading.setprofile(None)
                alarm.cancel()
    except KeyboardInterrupt as error:
        outcome.error = TooSlow().with_traceback(error.__traceback__)
    except BaseException as error:
        outcome.error = error
    outcome.printed = printed.was_used
    return outcome


def _watcher(outcome: Outcome, filename: str, banned: Sequence[Callable[..., Any]]) -> Any:
    active: Counter[CodeType] = Counter()
    forbidden = {getattr(f, "__code__", f): f.__name__ for f in map(inspect.unwrap, banned)}

    def watch(frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        if code.co_filename != filename:
            if event == "call":
                outcome.borrowed.add(code)
                outcome.banned = forbidden.get(code, outcome.banned)
        elif event == "call":
            outcome.ran.add(code)
            outcome.recurred |= active[code] > 0
            active[code] += 1
        elif event == "return":
            active[code] -= 1
            outcome.gave_none |= argument is None and has_returned(frame) and code.co_name[0] != "<"
        elif event == "c_call" and any(argument is other for other in forbidden):
            outcome.banned = argument.__name__

    return watch


class _Sink(io.TextIOBase):
    was_used = False

    def write(self, text: str) -> int:
        self.was_used = True
        return len(text)
