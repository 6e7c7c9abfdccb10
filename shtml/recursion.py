"""Room for recursion that takes a stack frame for each sibling."""

import contextvars
import functools
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_STACK_BYTES = (255 if sys.platform == "win32" else 640) * 2**20  # Windows allows no more.
MAX_FRAMES = _STACK_BYTES // 3072  # A call that passes through C takes up to about 2.5 KB.
_FRAMES_SHOWN = 12

_thread = threading.local()
_lock = threading.Lock()
_usual_limits: list[int] = []


def deep_recursion(function: Callable[P, R]) -> Callable[P, R]:
    """Give a function room for about 200,000 stack frames, instead of Python's 1,000.

    The outermost call runs on a thread with a large stack, and raises the recursion limit
    until it returns. Runaway recursion ends in a RecursionError with a short traceback.
    The decorator takes a frame of its own at each call of this function.

    >>> @deep_recursion
    ... def count(n):
    ...     return 0 if n == 0 else 1 + count(n - 1)
    >>> count(50_000)
    50000
    """

    @functools.wraps(function)
    def with_room(*args: P.args, **kwargs: P.kwargs) -> R:
        if getattr(_thread, "is_deep", False):
            return function(*args, **kwargs)
        return _on_large_stack(functools.partial(function, *args, **kwargs))

    return with_room


def _on_large_stack(call: Callable[[], R]) -> R:
    results: list[R] = []
    errors: list[BaseException] = []
    done = threading.Event()

    def work() -> None:
        _thread.is_deep = True
        try:
            with _raised_limit():
                results.append(call())
        except BaseException as error:
            errors.append(_shortened(error))
        finally:
            done.set()

    tries: list[threading.Thread] = []
    try:
        _start(functools.partial(contextvars.copy_context().run, work), tries)
        while not done.wait(0.1):  # An endless wait would not hear Ctrl-C on Windows.
            pass
    except BaseException:
        if tries and tries[-1].is_alive():
            _interrupt(tries[-1])
            done.wait(0.5)
        raise
    tries[-1].join()
    if errors:
        raise errors.pop()
    return results.pop()


def _start(work: Callable[[], None], tries: list[threading.Thread]) -> None:
    """The last thread's stack outlives `join` a little, which matters under a limit on memory."""
    for pause in (0.001, 0.01, 0.1, 1, None):
        tries.append(threading.Thread(target=work, daemon=True))
        with _lock:
            usual_size = threading.stack_size(_STACK_BYTES)
            try:
                tries[-1].start()
                return
            except RuntimeError:
                if pause is None:
                    raise
            finally:
                threading.stack_size(usual_size)
        time.sleep(pause)


@contextmanager
def _raised_limit() -> Iterator[None]:
    """All threads share the limit, so the last one out restores what the first one found."""
    with _lock:
        _usual_limits.append(sys.getrecursionlimit())
        sys.setrecursionlimit(MAX_FRAMES)
    try:
        yield
    finally:
        with _lock:
            sys.setrecursionlimit(_usual_limits.pop())


def _interrupt(thread: threading.Thread) -> None:
    """Pass Ctrl-C on; only the main thread receives it."""
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread.ident or 0), ctypes.py_object(KeyboardInterrupt)
    )


def _shortened(error: BaseException) -> BaseException:
    """Cut the middle out of a traceback that would take pages to print."""
    entries: list[Any] = [error.__traceback__]
    while entries[-1].tb_next:
        entries.append(entries[-1].tb_next)
    if len(entries) > 4 * _FRAMES_SHOWN:
        entries[_FRAMES_SHOWN].tb_next = entries[-_FRAMES_SHOWN]
    return error
