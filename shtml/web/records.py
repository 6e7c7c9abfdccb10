"""A WARC record as a reply. Another tool's holds the body as it was sent, chunks and all."""

import math
import re
from collections.abc import Generator, Iterator
from datetime import UTC, datetime
from typing import Any

import httpx2

from shtml.errors import FetchError
from shtml.markup.files import CHUNK
from shtml.web.exchange import unpacked
from shtml.web.network import Attempt
from shtml.web.reply import Reply

GAVE_COOKIE = "Shtml-Gave-Cookie"
_CHUNK_SIZE = re.compile(rb"[0-9a-fA-F]+")


class NotDownloaded(Exception):
    """The record has less of the body than is now wanted."""


def date_in(written: str | None) -> datetime | None:
    """The moment that a WARC-Date stands for, or None if it cannot be read."""
    try:
        date = datetime.fromisoformat(written or "")
        return date.astimezone(UTC) if date.tzinfo else date.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        return None


def date_of(record: Any) -> datetime | None:
    return date_in(record.rec_headers.get_header("WARC-Date"))


def reply_in(url: str, record: Any) -> Reply:
    """The reply, whose body is checked as a live one is."""
    status, _, reason = getattr(record.http_headers, "statusline", "").partition(" ")
    if not status.isdecimal():
        raise FetchError("its record in the archive holds no HTTP response", url)
    pairs = [(name.encode(), value.encode()) for name, value in record.http_headers.headers]
    headers = httpx2.Headers(pairs)
    reply = Reply(url, int(status), reason, headers, headers.raw)
    reply.archived = date_of(record)
    reply.gave_cookie = bool(record.rec_headers.get_header(GAVE_COOKIE))
    response = httpx2.Response(reply.status, headers=headers, content=_chunks(record, reply))
    unlimited = Attempt(deadline=None, silence=math.inf, may_be_private=False)
    reply.chunks = unpacked(reply, response, unlimited)
    return reply


def _chunks(record: Any, reply: Reply) -> Iterator[bytes]:
    """Yield a record's body, and then raise an error if that was not all of it."""
    if "chunked" in reply.headers.get("transfer-encoding", "").lower():
        is_whole = yield from _chunked_body(record)
    else:
        is_whole = yield from _plain_body(record, reply.headers.get("content-length", ""))
    if record.rec_headers.get_header("WARC-Truncated"):
        raise NotDownloaded
    if not is_whole:
        raise reply.failure("the body in the archive is cut short")


def _chunked_body(record: Any) -> Generator[bytes, None, bool]:
    """Yield the data of each HTTP chunk. Return whether the last one, of size 0, was reached."""
    stream = record.raw_stream
    while digits := _CHUNK_SIZE.match(stream.readline()):
        size = int(digits[0], 16)
        if size == 0:
            return True  # Trailers may follow, and are of no use to us.
        yield stream.read(min(size, record.length))
        stream.readline()
    return False


def _plain_body(record: Any, stated_length: str) -> Generator[bytes, None, bool]:
    """Yield a body in pieces. Return whether it is as long as any length that was stated."""
    length = 0
    while chunk := record.raw_stream.read(CHUNK):
        length += len(chunk)
        yield chunk
    return not stated_length.isdecimal() or length >= int(stated_length)
