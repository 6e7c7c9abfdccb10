"""Recording replies in a WARC file, and replaying them.

Each record is its own gzip member, appended in one write. So a killed process leaves at most
one unfinished member at the end, which is cut off before the next is added.
"""

import io
import os
import threading
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx2
from warcio.archiveiterator import ArchiveIterator
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from shtml.errors import FetchError, ShtmlError
from shtml.version import __version__
from shtml.web.reply import PASSING_STATUSES, Reply, Take, cause
from shtml.web.urls import hide_credentials

_FAILURE = "text/x-shtml-failure"
# Bodies are stored unpacked, which makes the first three untrue. The last is a credential.
_LEFT_OUT = {b"content-encoding", b"transfer-encoding", b"content-length", b"set-cookie"}
_CHUNK = 2**14
_NOT_GZIP = (b"", True)


def open_archive(path: str | os.PathLike[str], *, read_only: bool) -> "Archive":
    archive = _shared(Path(path).absolute())
    try:
        archive.refresh(read_only)
    except OSError as error:
        raise ShtmlError(f"{path}: {error.strerror}") from None
    return archive


class _NotDownloaded(Exception):
    """The record has only the head of a reply."""


class Archive:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._offsets: dict[str, int] = {}
        self._stamp: object = None
        self._end = 0
        self._lock = threading.RLock()

    def refresh(self, read_only: bool) -> None:
        """Index the file if it has changed, and make it ready for appending."""
        with self._lock:
            if not read_only and not self._path.exists():
                if not self._path.name.lower().endswith(".warc.gz"):
                    raise ShtmlError(f"{self._path.name}: an archive's name ends in .warc.gz")
                self._path.touch()
            if self._stamp != self._current_stamp():
                self._offsets, self._end = self._index()
                self._stamp = self._current_stamp()
            if not read_only and self._path.stat().st_size > self._end:
                os.truncate(self._path, self._end)
            if not read_only and not self._end:
                info = {"software": f"shtml/{__version__}", "format": "WARC File Format 1.1"}
                self._append(None, _writer(io.BytesIO()).create_warcinfo_record("", info))

    def replay(self, url: str, take: Take | None, *, retry: bool) -> Reply | None:
        """The recorded reply. With `retry`, a fault that may have passed counts as none."""
        if url not in self._offsets:
            return None
        with self._path.open("rb") as file:
            file.seek(self._offsets[url])
            record = next(iter(ArchiveIterator(file)))
            if record.rec_type != "response":
                status, _, problem = record.raw_stream.read().decode().partition(" ")
                if retry:
                    return None
                raise FetchError(problem, url, int(status) or None)
            reply = _reply(url, record)
            if retry and reply.status in PASSING_STATUSES:
                return None
            try:
                reply.body = take(reply) if take and reply.ok else None
            except _NotDownloaded:
                return None
        return reply

    def add(self, reply: Reply) -> None:
        body = reply.body or b""
        headers = [
            (name.decode("latin-1"), hide_credentials(quote(value, safe=bytes(range(0x20, 0x7F)))))
            for name, value in reply.raw_headers
            if name.lower() not in _LEFT_OUT
        ]
        head = StatusAndHeaders(
            f"{reply.status} {quote(reply.reason, safe=' ')}",
            [*headers, ("Content-Length", str(len(body)))],
            protocol="HTTP/1.1",
        )
        notes = {"WARC-Truncated": "unspecified"} if reply.body is None else {}
        self._add(reply.url, "response", body, http_headers=head, warc_headers_dict=notes)

    def add_failure(self, url: str, error: ShtmlError) -> None:
        told = f"{getattr(error, 'status', None) or 0} {cause(error)}"
        self._add(url, "metadata", told.encode(), warc_content_type=_FAILURE)

    def _add(self, url: str, kind: str, payload: bytes, **details: Any) -> None:
        make = _writer(io.BytesIO()).create_warc_record
        self._append(url, make(url, kind, io.BytesIO(payload), len(payload), **details))

    def _append(self, url: str | None, record: Any) -> None:
        member = io.BytesIO()
        _writer(member).write_record(record)
        with self._lock:
            try:
                with self._path.open("ab") as file:
                    file.write(member.getvalue())
                    file.flush()
                    self._end = file.tell()
            except OSError as error:
                raise OSError(error.errno, error.strerror, str(self._path)) from None
            self._stamp = self._current_stamp()
            if url:
                self._offsets[url] = self._end - member.tell()

    def _current_stamp(self) -> object:
        status = self._path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns

    def _index(self) -> tuple[dict[str, int], int]:
        """Where each URL's last record begins, and where the whole records end."""
        offsets, end = {}, 0
        with self._path.open("rb") as file:
            while file.peek(1):
                head, is_whole = _member(file)
                if not is_whole and b"WARC/".startswith(head[:5]):
                    break
                if not head.startswith(b"WARC/"):
                    what = f"damaged at byte {end}" if end else "not a .warc.gz archive"
                    raise ShtmlError(f"{self._path.name}: this is {what}; it was left as it is")
                fields = _fields(head)
                if fields.get("warc-type") == "response" or fields.get("content-type") == _FAILURE:
                    offsets[fields.get("warc-target-uri", "").strip("<>")] = end
                end = file.tell()
        return offsets, end


_shared = lru_cache(maxsize=8)(Archive)  # A loop of loads should not index the file each time.


def _writer(file: io.BytesIO) -> Any:
    return WARCWriter(file, gzip=True, warc_version="1.1")


def _member(file: io.BufferedReader) -> tuple[bytes, bool]:
    """Pass over one gzip member. Gives the start of its content, and whether it is whole."""
    inflater, head = zlib.decompressobj(wbits=31), b""
    if file.peek(1)[:1] != b"\x1f":
        return _NOT_GZIP
    try:
        while not inflater.eof and (chunk := file.read(_CHUNK)):
            content = inflater.decompress(chunk)
            head += content if len(head) < 2**17 else b""
    except zlib.error:
        return _NOT_GZIP
    file.seek(-len(inflater.unused_data), os.SEEK_CUR)
    return head, inflater.eof


def _fields(head: bytes) -> dict[str, str]:
    lines = head.partition(b"\r\n\r\n")[0].decode(errors="replace").split("\r\n")
    return {name.lower(): value.strip() for name, _, value in (x.partition(":") for x in lines)}


def _reply(url: str, record: Any) -> Reply:
    status, _, reason = record.http_headers.statusline.partition(" ")
    headers = httpx2.Headers([(k.encode(), v.encode()) for k, v in record.http_headers.headers])
    return Reply(url, int(status), reason, headers, headers.raw, _chunks(record))


def _chunks(record: Any) -> Iterator[bytes]:
    if record.rec_headers.get_header("WARC-Truncated"):
        raise _NotDownloaded
    stream = record.content_stream()
    while chunk := stream.read(_CHUNK):
        yield chunk
