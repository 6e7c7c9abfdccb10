"""Waits that Stop can end. Pyodide notices an interrupt only while it runs Python code."""

import threading
import time

_sleep = time.sleep
_NAP_SECONDS = 0.001  # It looks for an interrupt about once in fifty turns of a loop.


def make_waits_interruptible() -> None:
    """Replace `time.sleep`, and the wait that an Event, a Queue and a Future are built on."""
    time.sleep = sleep  # type: ignore[assignment]
    threading.Condition.wait = _wait  # type: ignore[method-assign,assignment]


def sleep(seconds: float, /) -> None:
    """Wait for so many seconds."""
    if not isinstance(seconds, int | float) or not seconds > 0:
        _sleep(seconds)  # It has the right error for a wrong argument.
        return
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        _sleep(_NAP_SECONDS)


def _wait(_condition: threading.Condition, timeout: float | None = None) -> bool:
    """There is no other thread to end the wait, so it always runs out."""
    sleep(float("inf") if timeout is None else max(timeout, 0))
    return False
