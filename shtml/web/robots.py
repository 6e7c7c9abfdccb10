"""robots.txt, by RFC 9309."""

import codecs
import re
from collections.abc import Callable
from typing import NamedTuple

from shtml.errors import ShtmlError
from shtml.markup.encodings import with_newlines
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
from shtml.web.urls import parts

AGENT = "shtml"
_MAX_BYTES = 512 * 1024
_AGENT_LINE = re.compile(r"^[ \t]*user[- ]?agent[ \t]*:[ \t]*(\*(?!\S)|[a-z_-]*).*", re.I | re.M)
_ALLOWS_INDEX = re.compile(r"^[ \t]*allow[ \t]*:.*?/index\.html?(?=[ \t]*(#|$))", re.I | re.M)


class Robots(NamedTuple):
    allows: Callable[[str], bool]
    delay: float = 0.0
    failure: str | None = None  # Why the rules are unknown.
    is_dead: bool = False  # They are unknown because nothing answered.
    url: str = ""  # Where they were found.


def read_robots(data: bytes, agent: str = AGENT) -> Robots:
    """The rules that a robots.txt has for one crawler.

    >>> read_robots(b"User-agent: *\\nDisallow: /private").allows("http://shtml.test/private/")
    False
    """
    from protego import Protego

    def whole_name(line: re.Match[str]) -> str:
        # protego would take a group for "sh" to be ours too.
        name = line[1].lower()
        return f"User-agent: {'*' if name == '*' else AGENT if name == agent.lower() else 'other'}"

    if len(data) > _MAX_BYTES:  # Only whole lines, for half a rule could allow too much.
        data = data[: max(data.rfind(end, 0, _MAX_BYTES) for end in b"\r\n") + 1]
    content = with_newlines(data.lstrip(codecs.BOM_UTF8).decode(errors="replace"))
    content = _ALLOWS_INDEX.sub(r"\g<0>*", content)  # Or protego would allow its folder too.
    rules = Protego.parse(_AGENT_LINE.sub(whole_name, content))
    return Robots(lambda url: rules.can_fetch(url, AGENT), rules.crawl_delay(AGENT) or 0.0)


def fetch_robots(url: str, referrer: str | None, get: Callable[..., Reply]) -> Robots:
    """The rules for a URL's origin. With no file all is open; with no answer nothing is."""
    start = f"{parts(url).origin}/robots.txt"
    try:
        reply = follow_redirects(start, referrer, lambda to, by: get(to, by, _head), limit=5)
        if reply.status >= 500 or reply.status == 429:
            raise reply.failure()
    except (ArchiveError, Stopped):
        raise
    except NotRecorded:
        return Robots(lambda _: True)  # A replay troubles no server.
    except ShtmlError as error:
        status = getattr(error, "status", None)
        if isinstance(error, PrivateAddress) and error.url == start:
            raise  # That is about who asks, not about the site.
        if 300 <= (status or 0) < 400:
            return Robots(lambda _: True)  # Redirects that lead to no file count as none.
        failure = f"{cause(error)} (on asking for robots.txt)"
        is_dead = not (status or isinstance(error, Postponed))
        return Robots(lambda _: False, failure=failure, is_dead=is_dead)
    return read_robots(reply.body or b"")._replace(url=reply.url)


def _head(reply: Reply) -> bytes:
    data = bytearray()
    for chunk in reply.chunks:
        data += chunk
        if len(data) > _MAX_BYTES:
            reply.is_partial = True
            break
    return bytes(data)
