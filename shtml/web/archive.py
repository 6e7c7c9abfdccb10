"""Recording replies in a WARC file, and replaying them.

Each record is its own gzip member, appended under a lock that all processes share. So a killed
one leaves at most one unfinished member at the end, which is cut off before the next is added.
Other damage is reported and passed over, and stays in the file.
"""

import io
import logging
import math
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

from filelock import FileLock
from warcio.archiveiterator import ArchiveIterator
from warcio.statusandheaders import StatusAndHeaders
from warcio.warcwriter import WARCWriter

from shtml.errors import FetchError, ShtmlError, printable
from shtml.version import __version__
from shtml.web.catalogue import END_OF_RUN, FAILURE, RUN, STOPPED_AT, Catalogue, Place, Unusable
from shtml.web.members import as_member, fields_in, read_member
from shtml.web.records import GAVE_COOKIE, NotDownloaded, date_of, reply_in
from shtml.web.reply import TEMPORARY_STATUSES, ArchiveError, Postponed, Reply, Take, cause
from shtml.web.runs import RecordedRun
from shtml.web.urls import hide_credentials

# Bodies are stored unpacked, which makes the first three untrue. The others are credentials.
_LEFT_OUT = {
    b"content-encoding",
    b"transfer-encoding",
    b"content-length",
    b"set-cookie",
    b"set-cookie2",
}
_NOTES_URI = "metadata://shtml/run"  # A WARC record is about a URI. wget names its notes so too.
_PRINTABLE = b"\t" + bytes(range(0x20, 0x7F))
_log = logging.getLogger("shtml")  # Python prints its warnings on stderr unless message otherwise.


def open_archive(path: str | os.PathLike[str], *, read_only: bool) -> "Archive":
    """Return the archive at a path. Unless it is only to be read, a missing file is made."""
    archive = _shared(Path(path).expanduser().absolute())
    archive.refresh(read_only)
    return archive


@dataclass(frozen=True)
class RecordedFailure:
    """The error that a request met, and when."""

    error: FetchError
    archived: datetime | None


class Archive:
    """One .warc.gz file. Any thread or process may add to it and replay from it."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        self._path = path
        self._catalogue = Catalogue()
        self._lock = threading.RLock()
        self._file_lock = FileLock(f"{path.resolve()}.lock")

    def refresh(self, read_only: bool) -> None:
        """Take in what others have added, and make the file ready for appending."""
        if read_only:
            with self._lock, self._reporting():
                self._catch_up()
        elif self._path.name.lower().endswith(".warc.gz"):
            self._append(b"")
        else:
            raise ArchiveError(f"{self._path.name}: an archive's name must end in .warc.gz")

    def __contains__(self, url: str) -> bool:
        return self._catalogue.find(url) is not None

    def last_run(self, job: str) -> RecordedRun | None:
        return self._catalogue.last_run(job)

    def replay(self, url: str, take: Take | None) -> Reply | RecordedFailure | None:
        """What a URL's last record holds, whichever run made it."""
        place = self._sound_place(url)
        if place is None:
            return None
        return self._read(place, url, take)

    def replay_at(self, place: Place, url: str, take: Take | None) -> Reply | None:
        """The reply that was recorded at a place, unless the file has been harmed or replaced."""
        with self._reporting(), self._path.open("rb") as file:
            member = read_member(file, place.head)
        if not member.is_record or fields_in(member.head).get("warc-target-uri") != url:
            return None
        found = self._read(place, url, take)
        return found if isinstance(found, Reply) else None

    def add(self, reply: Reply, run: str | None) -> None:
        """Record a reply, unless it would hide an earlier record that says more."""
        is_truncated = reply.body is None or reply.is_partial
        if earlier := self._catalogue.find(reply.url):
            if reply.status in TEMPORARY_STATUSES:
                return
            if reply.ok and is_truncated and earlier.is_whole:
                return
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
        notes = {}
        if is_truncated:
            notes["WARC-Truncated"] = "unspecified"
        if reply.gave_cookie:
            notes[GAVE_COOKIE] = "yes"
        if run:
            notes[RUN] = run
        self._add(reply.url, "response", body, http_headers=head, warc_headers_dict=notes)

    def add_failure(self, url: str, error: ShtmlError) -> None:
        """Record that a request failed, unless the URL has a record already."""
        message = f"{getattr(error, 'status', None) or 0} {cause(error)}"
        if url not in self:
            self._add(url, "metadata", message.encode(), warc_content_type=FAILURE)

    def end_run(self, run: str, stopped_at: float) -> None:
        """Note that a run is over, and the limit on pages that stopped it, if that is finite."""
        last = self.last_run(run.partition("-")[0])
        if last is None:
            return
        if last.name == run and last.is_over and last.stopped_at == stopped_at:
            return  # It has this note already.
        notes = {RUN: run}
        if math.isfinite(stopped_at):
            notes[STOPPED_AT] = str(math.ceil(stopped_at))
        message = b"The run is over."
        self._add(
            _NOTES_URI, "metadata", message, warc_content_type=END_OF_RUN, warc_headers_dict=notes
        )

    def _read(self, place: Place, url: str, take: Take | None) -> Reply | RecordedFailure | None:
        """What a record holds. None if that is less of the body than `take` wants."""
        with self._reporting(), self._path.open("rb") as file:
            record = _record_at(place.body, file)
            if record.rec_type != "response":
                return _failure_in(url, record)
            reply = reply_in(url, record)
            if place.head != place.body:
                reply = self._revisited(reply, place.head)
            try:
                reply.body = take(reply) if take and reply.ok else None
            except NotDownloaded:
                return None
        return reply

    def _add(self, url: str, kind: str, payload: bytes, **details: Any) -> None:
        make = _writer(io.BytesIO()).create_warc_record
        self._append(_packed(make(url, kind, io.BytesIO(payload), len(payload), **details)))

    def _append(self, member: bytes) -> None:
        """Add a member under the lock, after cutting off any that was left unfinished."""
        with self._lock, self._reporting():
            if not self._path.exists():
                self._path.touch()
            with self._file_lock:
                self._catch_up()
                if self._catalogue.unfinished:
                    os.truncate(self._path, self._catalogue.unfinished.start)
                if not self._catalogue.end:
                    member = _first_member() + member
                if member:
                    with self._path.open("ab") as file:
                        file.write(member)
                    self._catch_up()

    def _catch_up(self) -> None:
        with self._path.open("rb") as file:
            self._catalogue = self._catalogue.caught_up(file)
        for loss in self._catalogue.new_losses():
            report = f"{self._path.name} is damaged: lost {loss}. The intact records are used."
            _log.warning(printable(report))

    def _sound_place(self, url: str) -> Place | None:
        """Where a URL's record is. It is checked again, for the file may have been harmed since."""
        place = self._catalogue.find(url)
        if place is None:
            return None
        with self._reporting(), self._path.open("rb") as file:
            if all(read_member(file, offset).is_record for offset in {place.head, place.body}):
                return place
            with self._lock:
                self._catalogue = Catalogue().caught_up(file)
                self._catch_up()
        return self._catalogue.find(url)

    def _revisited(self, first: Reply, offset: int) -> Reply:
        """A later visit's head, if it has one of its own, with the first one's body."""
        with self._path.open("rb") as file:
            record = _record_at(offset, file)
        later = reply_in(first.url, record) if record.http_headers else first
        if later.status == 304:
            later = first
        return replace(later, chunks=first.chunks, archived=date_of(record))

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Turn a fault of the file in the block into an ArchiveError that names the file."""
        try:
            yield
        except OSError as error:
            problem = error.strerror if self._path.parent.is_dir() else "its folder does not exist"
            raise ArchiveError(f"{self._path.name}: {problem}") from None
        except Unusable as what:
            raise ArchiveError(f"{self._path.name}: this is {what}; it was left as it is") from None


_shared = lru_cache(maxsize=8)(Archive)  # A loop of loads should not index the file each time.
if hasattr(os, "register_at_fork"):  # A lock that is held would stay so in the child.
    os.register_at_fork(after_in_child=_shared.cache_clear)


def _failure_in(url: str, record: Any) -> RecordedFailure:
    status, _, problem = record.raw_stream.read().decode().partition(" ")
    kind = Postponed if status in ("429", "503") else FetchError
    return RecordedFailure(kind(problem, url, int(status) or None), date_of(record))


def _first_member() -> bytes:
    """Return the record with which an archive begins, which says what wrote it."""
    info = {"software": f"shtml/{__version__}", "format": "WARC File Format 1.1"}
    return _packed(_writer(io.BytesIO()).create_warcinfo_record("", info))


def _writer(file: io.BytesIO) -> Any:
    return WARCWriter(file, gzip=False, warc_version="1.1")


def _packed(record: Any) -> bytes:
    plain = io.BytesIO()
    _writer(plain).write_record(record)
    return as_member(plain.getvalue())


def _record_at(offset: int, file: io.BufferedReader) -> Any:
    file.seek(offset)
    return next(iter(ArchiveIterator(file)))
