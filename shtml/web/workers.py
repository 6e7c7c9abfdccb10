"""Threads for downloading.

The standard pool's threads hold up an exit, and stay for as long as their pool is referred to.
These are daemons, and leave by themselves when they have had nothing to do for a moment.
"""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any, TypeAlias, TypeVar

T = TypeVar("T")
_Job: TypeAlias = tuple[Future[Any], Callable[[], Any]]

_IDLE_SECONDS = 0.2
_JOIN_SECONDS = 0.2  # A thread that waits on a name look-up cannot be woken, and is left behind.


class Workers:
    """Runs each job that it is given on a thread, and starts as many threads as that takes."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()  # None wakes a thread to leave.
        self._threads: set[threading.Thread] = set()
        self._lock = threading.RLock()  # A dropped crawl may be closed on any thread, at any time.
        self._spare = 0  # The idle threads for which no job is waiting.
        self._is_open = True

    def start(self, job: Callable[[], T]) -> Future[T]:
        """Begin a job at once, on a new thread if none is spare."""
        future: Future[T] = Future()
        with self._lock:
            self._jobs.put((future, job))
            if self._spare:
                self._spare -= 1
            else:
                thread = threading.Thread(target=self._work, name="shtml-download", daemon=True)
                thread.start()
                self._threads.add(thread)
        return future

    def close(self) -> None:
        """Begin no more jobs, and wait a moment for those under way."""
        with self._lock:
            self._is_open = False
            threads = self._threads.copy()
        for _ in threads:
            self._jobs.put(None)
        for thread in threads - {threading.current_thread()}:
            thread.join(_JOIN_SECONDS)

    def _work(self) -> None:
        while (waiting := self._next_job()) and self._is_open:
            future, job = waiting
            try:
                future.set_result(job())
            except BaseException as error:
                future.set_exception(error)
            with self._lock:
                self._spare += 1
        with self._lock:
            self._threads.discard(threading.current_thread())

    def _next_job(self) -> _Job | None:
        """Wait for a job. Return None if this thread is not needed any more."""
        while True:
            try:
                return self._jobs.get(timeout=_IDLE_SECONDS)
            except Empty:
                with self._lock:
                    if self._spare:  # If not, a job has come at the last moment.
                        self._spare -= 1
                        return None
