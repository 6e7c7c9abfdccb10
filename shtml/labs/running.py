"""Running a student's code within limits, and watching how it goes about its work."""

import _thread
import copy
import faulthandler
import inspect
import io
import signal
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from types import CodeType, FrameType, ModuleType
from typing import IO, Any

from shtml.labs.form import Task, Wrong
from shtml.labs.values import as_data, for_scheme
from shtml.language import SCHEME, language_of_file
from shtml.language.code import has_returned

SECONDS_PER_CALL = 4
_MAX_PRINTED = 2000


class TooSlow(BaseException):
    """It is no Exception, so that a student's `except Exception` lets it by."""


@dataclass
class Outcome:
    value: Any = None
    error: BaseException | None = None
    printed: str = ""
    recurred: bool = False
    gave_none: bool = False  # One of the student's functions returned None.
    ran: set[CodeType] = field(default_factory=set)  # The student's functions that were called.
    borrowed: set[CodeType] = field(default_factory=set)  # Any others.
    banned: str = ""  # The name of a banned function that was called.


def _alarm(seconds: float) -> Callable[[], object]:
    """Have KeyboardInterrupt raised after so long. Gives the function that calls it off."""
    if sys.platform == "win32":
        (timer := threading.Timer(seconds, _thread.interrupt_main)).start()
        return timer.cancel
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    return lambda: signal.setitimer(signal.ITIMER_REAL, 0)


@dataclass
class Runner:
    """With a `crash_log`, code that will not be interrupted ends the process."""

    crash_log: IO[str] | None = None
    alarm: Callable[[float], Callable[[], object]] = _alarm

    def call(
        self, task: Task, module: ModuleType, args: tuple[Any, ...], watched: bool = False
    ) -> Outcome:
        """One task's function on these arguments."""
        watch = (module.__file__ or "", task.banned) if watched else ("", ())
        return self.attempt(lambda: as_data(invoke(task, module, args), is_scheme(module)), *watch)

    def attempt(
        self,
        job: Callable[[], Any],
        filename: str = "",
        banned: Sequence[Callable[..., Any]] = (),
        seconds: float = 0,
    ) -> Outcome:
        """Do the job on the main thread, within the time limit, watching the code in `filename`."""
        outcome, printed = Outcome(), _Sink()
        watch = _watcher(outcome, filename, banned) if filename else None
        try:
            with (
                redirect_stdout(printed),
                redirect_stderr(printed),
                self._limit(seconds or SECONDS_PER_CALL),
            ):
                try:
                    threading.setprofile(watch)  # `deep_recursion` moves to another thread.
                    sys.setprofile(watch)
                    outcome.value = job()
                finally:
                    sys.setprofile(None)
                    threading.setprofile(None)
        except KeyboardInterrupt as error:
            outcome.error = TooSlow().with_traceback(error.__traceback__)
        except BaseException as error:
            outcome.error = error
        outcome.printed = printed.content
        return outcome

    @contextmanager
    def _limit(self, seconds: float) -> Iterator[None]:
        if self.crash_log:
            faulthandler.dump_traceback_later(
                SECONDS_PER_CALL + 0.4, exit=True, file=self.crash_log
            )
        cancel = self.alarm(seconds)
        try:
            yield
        finally:
            cancel()
            if self.crash_log:
                faulthandler.cancel_dump_traceback_later()


def is_scheme(module: ModuleType) -> bool:
    return language_of_file(module.__file__ or "") is SCHEME


def arguments_for(module: ModuleType, args: tuple[Any, ...]) -> tuple[Any, ...]:
    """A copy, as the module's language takes them."""
    return tuple(map(for_scheme, args)) if is_scheme(module) else copy.deepcopy(args)


def invoke(task: Task, module: ModuleType, args: tuple[Any, ...]) -> Any:
    given = arguments_for(module, args)
    value = task.run(module, *given) if task.run else getattr(module, task.identifier)(*given)
    value = list(value) if isinstance(value, Iterator) else value
    if given != arguments_for(module, args):
        raise Wrong("The argument was changed in place. Build a new value instead.")
    return value


def _watcher(outcome: Outcome, filename: str, banned: Sequence[Callable[..., Any]]) -> Any:
    active: Counter[CodeType] = Counter()
    forbidden = {getattr(f, "__code__", f): f.__name__ for f in map(inspect.unwrap, banned)}
    names = {f.__name__ for f in banned}  # The same function in another language of the textbook.

    def watch(frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        if code.co_filename != filename:
            if event == "call":
                outcome.borrowed.add(code)
                is_twin = code.co_name in names and "textbook" in code.co_filename
                outcome.banned = code.co_name if is_twin else forbidden.get(code, outcome.banned)
        elif event == "call":
            outcome.ran.add(code)
            outcome.recurred |= active[code] > 0
            active[code] += 1
        elif event == "return" and type(argument).__name__ != "TailCall":
            active[code] -= 1
            outcome.gave_none |= argument is None and has_returned(frame) and code.co_name[0] != "<"
        elif event == "c_call" and any(argument is other for other in forbidden):
            outcome.banned = argument.__name__

    return watch


class _Sink(io.TextIOBase):
    content = ""

    def write(self, text: str) -> int:
        self.content += text[: _MAX_PRINTED - len(self.content)]
        return len(text)
