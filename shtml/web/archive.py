"""Recording replies in a WARC file, and replaying them.

Each record is its own gzip member, appended in one write. So a killed process leaves at most
one unfinished member at the end, which is cut off before the next is added.
"""

import io
import math
import os
import threading
from collections.abc import Container, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx2
from warcio.archiveiterator import ArchiveIterator
from warcio.bufferedreaders import ChunkedDataException, ChunkedDataReader
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from shtml.errors import FetchError, ShtmlError
from shtml.version import __version__
from shtml.web.exchange import unpacked
from shtml.web.members import read_member
from shtml.web.network import Attempt
from shtml.web.reply import TEMPORARY_STATUSES, ArchiveError, Postponed, Reply, Take, cause
from shtml.web.urls import hide_credentials

_FAILURE = "text/x-shtml-failure"
# Bodies are stored unpacked, which makes the first three untrue. The last is a credential.
_LEFT_OUT = {b"content-encoding", b"transfer-encoding", b"content-length", b"set-cookie"}
_PRINTABLE = b"\t" + bytes(range(0x20, 0x7F))
_CHUNK = 2**14


def open_archive(path: str | os.PathLike[str], *, read_only: bool) -> "Archive":
    archive = _shared(Path(path).expanduser().absolute())
    archive.refresh(read_only)
    return archive


class _NotDownloaded(Exception):
    """The record has less of the body than is now wanted."""


class Archive:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._offsets: dict[str, int] = {}
        self._stamp: object = None
        self._end = 0
        self._lock = threading.RLock()

    def refresh(self, read_only: bool) -> None:
        """Index the file if it has changed, and make it ready for appending."""
        with self._lock, self._reporting():
            if not read_only and not self._path.name.lower().endswith(".warc.gz"):
                raise ArchiveError(f"{self._path.name}: an archive's name must end in .warc.gz")
            if not read_only and not self._path.exists():
                self._path.touch()
            if self._stamp != self._current_stamp():
                self._offsets, self._end = self._index()
                self._stamp = self._current_stamp()
            if not read_only and self._path.stat().st_size > self._end:
                os.truncate(self._path, self._end)
            if not read_only and not self._end:
                info = {"software": f"shtml/{__version__}", "format": "WARC File Format 1.1"}
                self._append(None, _writer(io.BytesIO()).create_warcinfo_record("", info))

    def __contains__(self, url: str) -> bool:
        return url in self._offsets

    def replay(self, url: str, take: Take | None, again: Container[int] | None) -> Reply | None:
        """The recorded reply. With `again`, a failure or one of those statuses counts as none."""
        if url not in self._offsets:
            return None
        with self._reporting(), self._path.open("rb") as file:
            file.seek(self._offsets[url])
            record = next(iter(ArchiveIterator(file)))
            if record.rec_type != "response":
                status, _, problem = record.raw_stream.read().decode().partition(" ")
                if again is not None:
                    return None
                kind = Postponed if status in ("429", "503") else FetchError
                raise kind(problem, url, int(status) or None)
            reply = _reply(url, record)
            if reply.status in (again or ()):
                return None
            try:
                reply.body = take(reply) if take and reply.ok else None
            except _NotDownloaded:
                return None
        return reply

    def add(self, reply: Reply) -> None:
        if reply.status in TEMPORARY_STATUSES and reply.url in self._offsets:
            return  # Keep the earlier record when the new status is temporary.
        body = reply.body or b""
        headers = [
            (name.decode("latin-1"), hide_credentials(quote(value, safe=_PRINTABLE)))
            for name, value in reply.raw_headers
            if name.lower() not in _LEFT_OUT
        ]
        head = StatusAndHeaders(
            f"{reply.status} {quote(reply.reason, safe=_PRINTABLE)}",
            [*headers, ("Content-Length", str(len(body)))],
            protocol="HTTP/1.1",
        )
        notes = {"WARC-Truncated": "unspecified"} if reply.body is None or reply.is_partial else {}
        self._add(reply.url, "response", body, http_headers=head, warc_headers_dict=notes)

    def add_failure(self, url: str, error: ShtmlError) -> None:
        told = f"{getattr(error, 'status', None) or 0} {cause(error)}"
        if url not in self._offsets:
            self._add(url, "metadata", told.encode(), warc_content_type=_FAILURE)

    def _add(self, url: str, kind: str, payload: bytes, **details: Any) -> None:
        make = _writer(io.BytesIO()).create_warc_record
        self._append(url, make(url, kind, io.BytesIO(payload), len(payload), **details))

    def _append(self, url: str | None, record: Any) -> None:
        member = io.BytesIO()
        _writer(member).write_record(record)
        with self._lock, self._reporting():
            with self._path.open("ab") as file:
                file.write(member.getvalue())
                file.flush()
                self._end = file.tell()
            self._stamp = self._current_stamp()
            if url:
                self._offsets[url] = self._end - member.tell()

    def _current_stamp(self) -> object:
        status = self._path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            problem = error.strerror if self._path.parent.is_dir() else "its folder does not exist"
            raise ArchiveError(f"{self._path.name}: {problem}") from None

    def _refusal(self, what: str) -> ArchiveError:
        return ArchiveError(f"{self._path.name}: this is {what}; it was left as it is")

    def _index(self) -> tuple[dict[str, int], int]:
        """Where each URL's last record begins, and where the whole records end."""
        offsets, end = {}, 0
        with self._path.open("rb") as file:
            while file.peek(1):
                member = read_member(file)
                if member.holds_several:
                    raise self._refusal("gzipped as a whole, which `warcio recompress` mends")
                if member.is_torn:
                    break
                if not member.fields:
                    raise self._refusal(
                        f"damaged at byte {end}" if end else "not a .warc.gz archive"
                    )
                fields = member.fields
                if fields.get("warc-type") == "response" or fields.get("content-type") == _FAILURE:
                    offsets[fields.get("warc-target-uri", "").strip("<>")] = end
                end = file.tell()
        return offsets, end


_shared = lru_cache(maxsize=8)(Archive)  # A loop of loads should not index the file each time.


def _writer(file: io.BytesIO) -> Any:
    return WARCWriter(file, gzip=True, warc_version="1.1")


def _reply(url: str, record: Any) -> Reply:
    """Another tool's record holds the body as it was sent, and is checked as a live one is."""
    status, _, reason = getattr(record.http_headers, "statusline", "").partition(" ")
    if not status.isdecimal():
        raise FetchError("its record in the archive holds no HTTP response", url)
    headers = httpx2.Headers([(k.encode(), v.encode()) for k, v in record.http_headers.headers])
    reply = Reply(url, int(status), reason, headers, headers.raw)
    response = httpx2.Response(reply.status, headers=headers, content=_chunks(record, reply))
    reply.chunks = unpacked(reply, response, Attempt(None, math.inf, False))
    return reply


def _chunks(record: Any, reply: Reply) -> Iterator[bytes]:
    stream, length, stated = record.raw_stream, 0, reply.headers.get("content-length", "")
    if "chunked" in reply.headers.get("transfer-encoding", "").lower():
        stream, stated = ChunkedDataReader(stream, raise_exceptions=True), ""
    try:
        while chunk := stream.read(_CHUNK):
            length += len(chunk)
            yield chunk
        is_cut = stated.isdecimal() and length < int(stated)
    except ChunkedDataException:
        is_cut = True
    if record.rec_headers.get_header("WARC-Truncated"):
        raise _NotDownloaded
    if is_cut:
        raise reply.failure("the body in the archive is cut short")
