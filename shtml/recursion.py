"""A higher recursion limit, for walkers that take a stack frame for each sibling."""

import contextvars
import functools
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any, ParamSpec, TypeVar

from shtml.errors import STACK_BYTES
from shtml.host import IN_BROWSER, LONGEST_CHAIN

P = ParamSpec("P")
R = TypeVar("R")

_FRAME_BYTES = 3072  # A call that passes through C takes up to about 2.5 KB.
MAX_FRAMES = STACK_BYTES // _FRAME_BYTES
_FRAMES_SHOWN = 12
BROWSERS_LIMIT = (
    "a browser has room for only about 200 nested calls through map, a generator or the like. "
    "A list comprehension has no such limit. If the calls should not go that deep, "
    "check that a base case is reached"
)

_thread = threading.local()
_lock = threading.Lock()
_usual_limits: list[int] = []


def deep_recursion(function: Callable[P, R]) -> Callable[P, R]:
    """Let a function nest about 200,000 calls deep, instead of Python's 1,000.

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
    def with_deep_stack(*args: P.args, **kwargs: P.kwargs) -> R:
        if getattr(_thread, "is_deep", False):
            return function(*args, **kwargs)
        if IN_BROWSER:
            with _raised_limit(MAX_FRAMES):
                return function(*args, **kwargs)
        return _on_large_stack(functools.partial(function, *args, **kwargs))

    return with_deep_stack


def raised_recursion_limit() -> AbstractContextManager[None]:
    """Raise the recursion limit within a block, as far as this thread's own stack allows."""
    if sys.version_info >= (3, 12):  # It limits recursion through C by itself.
        return _raised_limit(MAX_FRAMES)
    if sys.platform != "linux" or threading.current_thread() is not threading.main_thread():
        return _raised_limit(0)
    import resource

    stack, _ = resource.getrlimit(resource.RLIMIT_STACK)
    if stack < 0:  # It is unlimited.
        return _raised_limit(MAX_FRAMES)
    return _raised_limit(min(MAX_FRAMES, stack // _FRAME_BYTES))


def is_browsers_limit(error: BaseException) -> bool:
    """Did a recursion use up the browser's own stack, which even a correct one may do?"""
    return IN_BROWSER and isinstance(error, RecursionError) and "Stack overflow" in str(error)


def _on_large_stack(call: Callable[[], R]) -> R:
    """Make the call on a new thread with a large stack, and return or raise as it does."""
    results: list[R] = []
    errors: list[BaseException] = []
    done = threading.Event()
    profile = sys.getprofile()

    def work() -> None:
        try:
            sys.setprofile(profile if callable(profile) else None)  # So that `trace` follows.
            with _raised_limit(MAX_FRAMES):
                results.append(call())
        except BaseException as error:
            errors.append(error)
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
    """Start `work` on a thread with a large stack. Each thread that is tried is added to `tries`.

    Under a limit on memory it may take several, as the last call's stack outlives `join` a little.
    """
    for pause in (0.001, 0.01, 0.1, 1, None):
        tries.append(threading.Thread(target=work, daemon=True))
        with _lock:
            usual_size = threading.stack_size(STACK_BYTES)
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
def _raised_limit(frames: int) -> Iterator[None]:
    """Within the block, the recursion limit is at least `frames`.

    All threads share the limit, so the last one out restores what the first one found.
    """
    was_deep = getattr(_thread, "is_deep", False)
    with _lock:
        _usual_limits.append(sys.getrecursionlimit())
        raised = max(frames, _usual_limits[-1])
        sys.setrecursionlimit(raised)
    _thread.is_deep = was_deep or frames >= MAX_FRAMES
    try:
        yield
    except BaseException as error:
        shorten_traceback(error)
        raise
    finally:
        _thread.is_deep = was_deep
        with _lock:
            usual = _usual_limits.pop()
            if sys.getrecursionlimit() == raised:  # Or the code has set a limit of its own.
                sys.setrecursionlimit(usual)


def _interrupt(thread: threading.Thread) -> None:
    """Pass Ctrl-C on; only the main thread receives it."""
    import ctypes

    ctypes.pythonapi.PyThreadState_SetAsyncExc(
        ctypes.c_ulong(thread.ident or 0), ctypes.py_object(KeyboardInterrupt)
    )


def shorten_traceback(error: BaseException) -> None:
    """Cut the middle out of a traceback that would take pages to print."""
    entries: list[Any] = [error.__traceback__]
    while entries[-1].tb_next:
        entries.append(entries[-1].tb_next)
    if IN_BROWSER and len(entries) > LONGEST_CHAIN:
        error.__context__ = error.__cause__ = None
        while len(entries) > _FRAMES_SHOWN:  # Each frame holds its caller, so free the last first.
            del entries[-1]
            entries[-1].tb_next = None
    elif len(entries) > 4 * _FRAMES_SHOWN:
        entries[_FRAMES_SHOWN].tb_next = entries[-_FRAMES_SHOWN]
