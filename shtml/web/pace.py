"""Taking turns at a host. The turns are shared by every crawl and load in the process."""

import os
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from shtml.errors import FetchError

MAX_WAIT = 30.0  # A server that asks for longer is reported, not waited for.
_POLL_SECONDS = 0.1  # How soon a waiting thread notices that it has been stopped.


@dataclass
class _Host:
    active: int = 0  # The requests under way.
    last: float = float("-inf")  # When a request last began or ended.
    not_before: float = float("-inf")


_hosts: dict[str, _Host] = {}
_changed = threading.Condition()


@contextmanager
def turn(name: str, delay: float, workers: int | None, stop: threading.Event) -> Iterator[None]:
    """Wait until fewer than `workers` are at the host, and it has had `delay` seconds of rest."""
    with _changed:
        host = _hosts.setdefault(name, _Host())
        _wait_for(host, delay, workers, stop)
        host.active += 1
        host.last = time.monotonic()
    try:
        yield
    finally:
        with _changed:
            host.active -= 1
            host.last = time.monotonic()
            _changed.notify_all()


def _wait_for(host: _Host, delay: float, workers: int | None, stop: threading.Event) -> None:
    """Return when the host is ready, or raise a FetchError if stopped. The lock must be held."""
    while not stop.is_set():
        rest_left = max(host.last + delay, host.not_before) - time.monotonic()
        if rest_left > 0:
            _changed.wait(min(rest_left, _POLL_SECONDS))
        elif workers is not None and host.active >= workers:
            _changed.wait(_POLL_SECONDS)
        else:
            return
    raise FetchError("stopped")


def hold_off(name: str, seconds: float) -> None:
    """Keep everyone away from the host for a while."""
    with _changed:
        host = _hosts.setdefault(name, _Host())
        host.not_before = max(host.not_before, time.monotonic() + seconds)


def _after_fork() -> None:
    """The parent's requests will never end in the child, and its lock may be held."""
    global _changed, _hosts
    _changed = threading.Condition()
    _hosts = {name: replace(host, active=0) for name, host in _hosts.items()}


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
