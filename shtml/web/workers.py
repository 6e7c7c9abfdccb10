"""Threads for downloading.

The standard pool's threads hold up an exit, and stay for as long as their pool is referred to.
These are daemons, and leave by themselves when they have had nothing to do for a moment.
"""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")

_IDLE_SECONDS = 0.2
_JOIN_SECONDS = 0.2  # A thread that waits on a name look-up cannot be woken, and is left behind.


class Workers:
    """Runs each job that it is given on a thread, and starts as many threads as that takes."""

    def __init__(self) -> None:
        self._jobs: deque[tuple[Future[Any], Callable[[], Any]]] = deque()
        self._threads: set[threading.Thread] = set()
        self._changed = threading.Condition()
        self._idle = 0
        self._is_open = True

    def start(self, job: Callable[[], T]) -> Future[T]:
        """Begin a job at once, on a new thread if none is idle."""
        future: Future[T] = Future()
        with self._changed:
            self._jobs.append((future, job))
            self._changed.notify()
            if len(self._jobs) > self._idle:
                thread = threading.Thread(target=self._work, name="shtml-download", daemon=True)
                thread.start()
                self._threads.add(thread)
        return future

    def close(self) -> None:
        """Begin no more jobs, and wait a moment for those under way."""
        with self._changed:
            self._is_open = False
            self._changed.notify_all()
            others = self._threads - {threading.current_thread()}
        for thread in others:
            thread.join(_JOIN_SECONDS)

    def _work(self) -> None:
        while True:
            with self._changed:
                self._idle += 1
                self._changed.wait_for(lambda: self._jobs or not self._is_open, _IDLE_SECONDS)
                self._idle -= 1
                if not (self._jobs and self._is_open):
                    self._threads.discard(threading.current_thread())
                    return
                future, job = self._jobs.popleft()
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)
