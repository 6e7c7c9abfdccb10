"""Running a student's code within limits of time and memory, and keeping what came of it."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from typing import Any

from shtml.labs.run.alarms import SECONDS_ASLEEP, Alarm, Asleep, processor_alarm
from shtml.labs.run.conduct import Conduct

SECONDS_PER_CALL = 4  # Of processor time.
_MAX_PRINTED = 2000


class TooSlow(BaseException):
    """A call reached its limit, which the message names: "4 seconds", for one.

    It is no Exception, so that a student's `except Exception` lets it by.
    """


class OutOfTime(TooSlow):
    """The limit that it reached is one of time, and not a count of steps."""


@dataclass
class Outcome:
    """What came of a call. `error_kind` is the same for like errors in any language."""

    value: Any = None
    error: BaseException | None = None
    error_kind: str = ""
    printed: str = ""
    conduct: Conduct = field(default_factory=Conduct)  # Empty, unless the call was watched.


@dataclass
class Runner:
    """The limits of a call. `memory` is in bytes of address space, and 0 sets no limit."""

    alarm: Alarm = processor_alarm
    memory: int = 0
    steps: int = 0  # Fewer than a Scheme call usually has, for code that may well not end.

    def attempt(self, job: Callable[[], Any], seconds: float = SECONDS_PER_CALL) -> Outcome:
        """Do the job on the main thread, within the limits. An error is kept, not raised."""
        outcome = Outcome()
        printed = _Sink()
        try:
            with redirect_stdout(printed), redirect_stderr(printed), self._limits(seconds):
                outcome.value = job()
        except KeyboardInterrupt as error:
            limit = SECONDS_ASLEEP if isinstance(error, Asleep) else seconds
            outcome.error = OutOfTime(f"{limit:g} seconds").with_traceback(error.__traceback__)
        except BaseException as error:
            outcome.error = error
        if isinstance(outcome.error, TooSlow):
            outcome.error_kind = TooSlow.__name__
        elif outcome.error:
            outcome.error_kind = type(outcome.error).__name__
        outcome.printed = printed.content
        return outcome

    @contextmanager
    def _limits(self, seconds: float) -> Iterator[None]:
        with _memory_limit(self.memory):
            cancel = self.alarm(seconds)
            try:
                yield
            finally:
                cancel()


@contextmanager
def _memory_limit(size: int) -> Iterator[None]:
    """Limit the address space to `size` bytes within the block, on Linux. 0 sets no limit.

    The limit ends with the block, so that the checker has the memory to say what happened.
    """
    if not size or sys.platform != "linux":  # Other systems do not keep to it.
        yield
        return
    import resource

    usual, ceiling = resource.getrlimit(resource.RLIMIT_AS)
    if usual != resource.RLIM_INFINITY:
        size = min(size, usual)
    resource.setrlimit(resource.RLIMIT_AS, (size, ceiling))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_AS, (usual, ceiling))


class _Sink(io.TextIOBase):
    """A text stream that keeps only the first `_MAX_PRINTED` characters written to it."""

    content = ""

    def write(self, text: str) -> int:
        self.content += text[: _MAX_PRINTED - len(self.content)]
        return len(text)
