"""The keywords that `load`, `open_url` and `crawl` share."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypedDict, Unpack

from shtml.errors import ShtmlError, at_least, brief


class WebOptions(TypedDict, total=False):
    timeout: float  # Seconds for one request, from connecting to the last byte.
    delay: float | None  # Seconds between requests to a host.
    headers: Mapping[str, str] | None  # Sent to the origin of the URL given, and to no other.
    archive: str | os.PathLike[str] | None  # A .warc.gz file to replay from and record to.
    offline: bool  # Answer only from the archive.
    log: Callable[[str], object] | None  # Is given the head of each request and response.
    transport: Any  # An httpx2 transport to use in place of the network.


_BUILT_IN = WebOptions(timeout=30.0, offline=False)
_KINDS: dict[str, tuple[Any, str]] = {
    "headers": (Mapping, "a dict"),
    "archive": (str | os.PathLike, "a path"),
    "log": (Callable, "a function"),
}
_FRAMING = re.compile("content-length|transfer-encoding", re.IGNORECASE)
_defaults = ContextVar("web_defaults", default=_BUILT_IN)


@contextmanager
def web_defaults(**options: Unpack[WebOptions]) -> Iterator[None]:
    """Within this block, every fetch has these options unless it is given others.

    Like any context variable, they do not reach a thread that you start.

    >>> import shtml
    >>> with web_defaults(timeout=5):
    ...     shtml.to_text(shtml.load("http://shtml.test/hello.html"))
    'Hello, world'
    """
    token = _defaults.set(in_force(options))
    try:
        yield
    finally:
        _defaults.reset(token)


def in_force(given: WebOptions) -> WebOptions:
    """The options given, checked, over the defaults in force."""
    if unknown := given.keys() - WebOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    options = _defaults.get() | given
    at_least(0.001, "timeout", options["timeout"])
    at_least(0, "delay", options.get("delay") or 0)
    for name, (kind, wanted) in _KINDS.items():
        if not isinstance(options.get(name), kind | None):
            raise ShtmlError(f"{name}= takes {wanted}, not a {type(options.get(name)).__name__}")
    for name, value in (options.get("headers") or {}).items():
        if not (isinstance(name, str) and isinstance(value, str)) or _FRAMING.fullmatch(name):
            raise ShtmlError(f"the header {brief(name)} is not text, or is not for a GET")
    return options
