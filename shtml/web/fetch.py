"""A URL as a file."""

import io
from collections.abc import Callable
from functools import partial
from typing import Any, Unpack

from shtml.errors import MAX_BYTES
from shtml.web.options import WebOptions
from shtml.web.reply import Reply, follow_redirects
from shtml.web.urls import address, web_url


class WebFile(io.BufferedReader):
    """The body of a response, with its final `url`, its `status`, `headers` and `charset`."""

    def __init__(self, reply: Reply, hang_up: Callable[[], None] = lambda: None) -> None:
        self._chunks = _Chunks(reply, hang_up)
        super().__init__(self._chunks)
        self.url = reply.url
        self.status = reply.status
        self.headers = reply.headers
        self.media_type = reply.media_type
        self.charset = reply.charset
        self.archived = reply.archived  # When it was recorded, if it came from an archive.

    @property
    def is_spent(self) -> bool:
        """Has it been read to its end?"""
        return self._chunks.has_ended

    def __repr__(self) -> str:
        return f"<{'closed' if self.closed else 'open'} port {self.url}>"


class _Chunks(io.RawIOBase):
    """A reply's body as a raw file."""

    def __init__(self, reply: Reply, hang_up: Callable[[], None]) -> None:
        self.name = reply.url
        self._hang_up = hang_up
        self._chunks = reply.chunks if reply.body is None else iter([reply.body])
        self._left = memoryview(b"")
        self.has_ended = False
        self._failure: BaseException | None = None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._failure:  # A second read must not find a clean end where the first was cut.
            raise self._failure
        if not self._left:
            self._left = memoryview(self._next_chunk())
        self.has_ended = not self._left
        count = min(len(buffer), len(self._left))
        buffer[:count] = self._left[:count]
        self._left = self._left[count:]
        return count

    def _next_chunk(self) -> bytes:
        """Return the next chunk that is not empty, or no bytes at the end."""
        try:
            return next(filter(None, self._chunks), b"")
        except Exception as error:
            self._failure = error
            raise

    def close(self) -> None:
        self._hang_up()
        super().close()


def open_url(url: str, **options: Unpack[WebOptions]) -> WebFile:
    """A binary file that streams a URL's body. A status such as 404 is a FetchError.

    >>> with open_url("http://shtml.test/robots.txt") as file:
    ...     file.status, file.readline()
    (200, b'User-agent: *\\n')
    """
    return fetch(url, options, None)


def fetch(url: str, options: WebOptions, max_bytes: int | None) -> WebFile:
    """Download a body of up to `max_bytes` within the timeout; with None, stream it."""
    from shtml.web.client import Client

    url = web_url(url)
    client = Client([url], options, None)
    if not max_bytes and client.recorder.has_archive:
        max_bytes = MAX_BYTES  # Only a whole body can be recorded.
    take = partial(Reply.read, max_bytes=max_bytes) if max_bytes else None
    try:
        reply = follow_redirects(address(url), None, partial(client.get, take=take))
        if not reply.ok:
            raise reply.failure()
    except BaseException:
        client.close()
        raise
    return WebFile(reply, client.close)
