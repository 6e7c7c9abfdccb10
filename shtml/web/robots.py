"""Asking a site for its robots.txt, and what it means when there is none."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from shtml.errors import ShtmlError
from shtml.web.reply import (
    ArchiveError,
    NotRecorded,
    Postponed,
    PrivateAddress,
    Reply,
    Stopped,
    cause,
    follow_redirects,
)
from shtml.web.robots_txt import MAX_BYTES, group_for, sitemaps_in
from shtml.web.urls import address, is_web, parts, resolver

AGENT = "shtml"
_MAX_REDIRECTS = 5  # As RFC 9309 asks.


@dataclass(frozen=True)
class Robots:
    """What one origin lets us do."""

    allows: Callable[[str], bool]
    delay: float = 0.0
    failure: str | None = None  # Why the rules are unknown.
    is_dead: bool = False  # They are unknown because nothing answered.
    url: str = ""  # Where they were found.
    sitemaps: tuple[str, ...] = ()  # The addresses that the file lists as sitemaps.


_ALL_OPEN = Robots(lambda _: True)


def read_robots(data: bytes, agent: str = AGENT) -> Robots:
    """The rules that a robots.txt has for one crawler.

    >>> read_robots(b"User-agent: *\\nDisallow: /private").allows("http://shtml.test/private/")
    False
    """
    group = group_for(agent, data)
    return Robots(group.allows, max(group.delays, default=0.0))


def fetch_robots(url: str, referrer: str | None, get: Callable[..., Reply]) -> Robots:
    """Return the rules for a URL's origin.

    If it has no robots.txt, every page is open. If it gives no answer, none is.
    """
    start = f"{parts(url).origin}/robots.txt"
    try:
        reply = follow_redirects(start, referrer, partial(get, take=_opening), _MAX_REDIRECTS)
        if reply.status >= 500 or reply.status == 429:
            raise reply.failure()
    except (ArchiveError, Stopped):
        raise
    except NotRecorded:
        return _ALL_OPEN  # A replay troubles no server.
    except ShtmlError as error:
        status = getattr(error, "status", None)
        if isinstance(error, PrivateAddress) and error.url == start:
            raise  # That is about who asks, not about the site.
        if 300 <= (status or 0) < 400:
            return _ALL_OPEN  # Redirects that lead to no file count as none.
        failure = f"{cause(error)} (on asking for robots.txt)"
        is_dead = not (status or isinstance(error, Postponed))
        return Robots(lambda _: False, failure=failure, is_dead=is_dead)
    data = reply.body or b""
    listed = map(resolver(reply.url), sitemaps_in(data))
    sitemaps = tuple(address(url) for url in listed if url and is_web(url))
    return replace(read_robots(data), url=reply.url, sitemaps=sitemaps)


def _opening(reply: Reply) -> bytes:
    """Download as much of a robots.txt as we read."""
    data = bytearray()
    for chunk in reply.chunks:
        data += chunk
        if len(data) > MAX_BYTES:
            reply.is_partial = True
            break
    return bytes(data)
