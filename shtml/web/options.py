"""The keywords that `load`, `open_url` and `crawl` share."""

import os
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple, TypedDict, Unpack

from shtml.errors import ShtmlError, at_least, brief
from shtml.web.reply import Replay
from shtml.web.runs import Run
from shtml.web.urls import address, parts, web_url

if TYPE_CHECKING:
    from shtml.web.cookies import Jar


class WebOptions(TypedDict, total=False):
    timeout: float  # Seconds for one request, from connecting to the last byte.
    delay: float | None  # Seconds between requests to a host.
    headers: Mapping[str, str] | None  # Any but the harmless go only to the origin of the URL.
    archive: str | os.PathLike[str] | None  # A .warc.gz file to replay from and record to.
    offline: bool  # Answer only from the archive.
    log: Callable[[str], object] | None  # Is given the head of each request and response.
    transport: Any  # An httpx2 transport to use in place of the network.


_BUILT_IN = WebOptions(timeout=30.0, offline=False)
_KINDS: dict[str, tuple[Any, str]] = {  # An option's type, and what a message calls that type.
    "headers": (Mapping, "a dict"),
    "archive": (str | os.PathLike, "a path"),
    "log": (Callable, "a function"),
}
# These headers describe a body, which a GET does not have.
_FRAMING = re.compile("content-length|transfer-encoding", re.IGNORECASE)
HARMLESS = re.compile(  # The headers that hold no secret, and so may go to any origin.
    "user-agent|accept(-language|-encoding|-charset)?|cache-control|pragma|dnt|sec-gpc", re.I
)


def _new_jar() -> "Jar":
    from shtml.web.cookies import Jar

    return Jar()


class Block(NamedTuple):
    """What a `web_defaults` block has set."""

    options: WebOptions = _BUILT_IN
    origin: str | None = None  # Where its headers go.
    jar: Callable[[], "Jar"] = _new_jar  # Gives one jar within a block, and a new one outside.
    run: Run | None = None  # The one that its fetches make up, if it has an archive.
    on_replay: Callable[[Replay], None] | None = None  # Is told of each answer from an archive.


_NO_BLOCK = Block()
current_block = ContextVar("web_defaults", default=_NO_BLOCK)


@contextmanager
def web_defaults(*, origin: str | None = None, **options: Unpack[WebOptions]) -> Iterator[None]:
    """Within this block, every fetch has these options unless it is given others.

    Its fetches share their cookies. Headers that may hold a secret go only to the `origin` named,
    such as "https://example.org". Like any context variable, it reaches no thread that you start.
    With an `archive`, the block is one run: if it is interrupted, the next time it resumes.

    >>> import shtml
    >>> with web_defaults(timeout=5):
    ...     shtml.to_text(shtml.load("http://shtml.test/hello.html"))
    'Hello, world'
    """
    outer = current_block.get()
    merged = in_force(options)
    secrets = [name for name in merged.get("headers") or {} if not HARMLESS.fullmatch(name)]
    if origin is not None:
        origin = parts(address(web_url(origin))).origin
    if secrets and "headers" in options and not origin:
        raise ShtmlError(
            f"the header {brief(secrets[0])} would go to every site that this block loads; "
            'name the one that it is for, as in origin="https://example.org"'
        )
    block = outer._replace(options=merged)
    if outer is _NO_BLOCK:
        block = block._replace(jar=cache(_new_jar))
    if "headers" in options:
        block = block._replace(origin=origin)
    if "archive" not in options:
        with within(block):
            yield
        return
    run = Run()
    try:
        with within(block._replace(run=run)):
            yield
    except BaseException as error:
        run.end(error)
        raise
    run.end()


@contextmanager
def within(block: Block) -> Iterator[None]:
    """Put a block's settings in force."""
    token = current_block.set(block)
    try:
        yield
    finally:
        current_block.reset(token)


def in_force(given: WebOptions) -> WebOptions:
    """Return the options given, with the current defaults for the rest. Refuse a bad one."""
    if unknown := given.keys() - WebOptions.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
    options = current_block.get().options | given
    at_least(0.001, "timeout", options["timeout"])
    at_least(0, "delay", options.get("delay") or 0)
    for name, (kind, wanted) in _KINDS.items():
        if not isinstance(options.get(name), kind | None):
            raise ShtmlError(f"{name}= takes {wanted}, not a {type(options.get(name)).__name__}")
    for name, value in (options.get("headers") or {}).items():
        if not (isinstance(name, str) and isinstance(value, str)) or _FRAMING.fullmatch(name):
            raise ShtmlError(f"the header {brief(name)} is not text, or is not for a GET")
    return options
