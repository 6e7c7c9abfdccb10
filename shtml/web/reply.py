"""One answer from a server, and what it means."""

import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeAlias
from urllib.parse import quote

from shtml.errors import FetchError, LimitError, ParseError, ShtmlError, brief, printable, too_large
from shtml.web.heads import content_type
from shtml.web.urls import address, hide_credentials, is_web, resolver

GONE = frozenset({404, 410})
MAX_REDIRECTS = 10
_MAX_VISITS = 3  # To one URL in a chain of redirects. A login may come back twice with new cookies.
PRIVATE = "refused: a public page may not lead to a private address"
REDIRECTS = frozenset({301, 302, 303, 307, 308})
TEMPORARY_STATUSES = frozenset({408, 429, 500, 502, 503, 504})


class TemporaryFailure(FetchError):
    """A failure that a second try may not meet."""


class PrivateAddress(FetchError):
    """A public page led to an address that is not public."""


class Skipped(FetchError):
    """We chose not to ask, so nothing is known to be broken."""


class Stopped(FetchError):
    """We hung up ourselves, which says nothing about the site."""


class Postponed(Skipped):
    """We would have asked but could not, so the crawl is not complete."""


class NotRecorded(Postponed):
    """We are offline, and the archive does not have this."""


class TooLarge(FetchError, LimitError):
    """A body is past the limit on size."""


class TooManyRedirects(FetchError):
    """The later hops may yet lead somewhere, for a link that starts nearer the end."""


class ArchiveError(ShtmlError):
    """The archive cannot be used. That ends a crawl, which must not go on unrecorded."""


def cause(error: ShtmlError) -> str:
    """What went wrong, without the URL."""
    if isinstance(error, ParseError):
        error.source = ""
    return error.problem if isinstance(error, FetchError) else printable(str(error))


@dataclass
class Reply:
    """The answer to one request. Its body is still to come in `chunks`, or is in `body`."""

    url: str
    status: int
    reason: str
    headers: Mapping[str, str]  # Names match in any letter case.
    raw_headers: list[tuple[bytes, bytes]]
    chunks: Iterator[bytes] = field(default_factory=lambda: iter(()))
    body: bytes | None = None  # None if it was not downloaded.
    is_partial: bool = False  # The body is only the start of one.
    may_change: bool = False  # It set a cookie or was replayed, so a second request may differ.
    gave_cookie: bool = False  # It set one that we did not have.
    archived: datetime | None = None  # When it was recorded, if it is replayed.

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300 and self.status != 206  # Part of a page is no page.

    @property
    def media_type(self) -> str:
        return content_type(self.headers.get("content-type", ""))[0]

    @property
    def charset(self) -> str | None:
        return content_type(self.headers.get("content-type", ""))[1]

    @property
    def retry_after(self) -> float:
        """The seconds that a busy server asks us to wait."""
        if self.status not in (429, 503):
            return 0.0
        value = self.headers.get("retry-after", "").strip()
        if value.isascii() and value.isdigit():
            return float(value)
        if value:
            from email.utils import mktime_tz, parsedate_tz

            with suppress(OverflowError, ValueError):
                if date := parsedate_tz(value):
                    return max(0.0, mktime_tz(date) - time.time())
        return 0.0

    def redirect(self) -> str | None:
        """Where this reply sends us, if anywhere."""
        if self.status not in REDIRECTS:
            return None
        values = {value for name, value in self.raw_headers if name.lower() == b"location"}
        if len(values) != 1:
            raise self.failure(f"redirects with {len(values) or 'no'} Location headers")
        # Browsers escape the raw bytes, without asking what encoding they are in.
        written = quote(values.pop(), safe=bytes(range(0x80)))
        target = resolver(self.url)(written)
        if target is None or not is_web(target):
            shown = brief(hide_credentials(written))
            raise self.failure(f"redirects to {shown}, which is not a web address")
        return address(target)

    def failure(self, problem: str = "") -> FetchError:
        return FetchError(problem or f"{self.status} {self.reason}".strip(), self.url, self.status)

    def read(self, max_bytes: int) -> bytes:
        """Download the body. Raise TooLarge if it has more than `max_bytes`."""
        data = bytearray()
        for chunk in self.chunks:
            data += chunk
            if len(data) > max_bytes:
                raise TooLarge(str(too_large(max_bytes)), self.url, self.status)
        return bytes(data)


@dataclass(frozen=True)
class Replay:
    """The news that an archive, and not a server, has given a reply."""

    archive: str  # The file's name.
    date: datetime | None  # Of the record, in UTC.
    is_resumed: bool  # If not, we are offline.


def shown_date(date: datetime | None) -> str:
    return f"{date:%Y-%m-%d %H:%M} UTC" if date else "at an unknown date"


Get: TypeAlias = Callable[[str, str | None], Reply]  # Makes one hop, given a URL and its referrer.
Take: TypeAlias = Callable[[Reply], bytes | None]  # Reads as much of a body as is wanted.


def follow_redirects(
    url: str,
    referrer: str | None,
    get: Get,
    limit: int = MAX_REDIRECTS,
) -> Reply:
    """The reply at the end of the redirects, calling `get(url, referrer)` for each hop."""
    chain = [url]
    settled: set[str] = set()  # Those that would answer the same again.
    while True:
        reply = get(chain[-1], referrer)
        target = reply.redirect()
        if target is None:
            return reply
        if reply.may_change:
            settled.clear()
        else:
            settled.add(chain[-1])
        if target in settled or chain.count(target) >= _MAX_VISITS:
            raise reply.failure(f"redirects in a loop, back to {target}")
        if len(chain) > limit:
            problem = f"redirects more often than the limit of {limit}"
            raise TooManyRedirects(problem, url, reply.status)
        referrer = chain[-1]
        chain.append(target)
