"""A run is one piece of work with an archive: a command, a `web_defaults` block or a crawl.

Each record names the run that made it, and a note follows the last one when the run is over.
If that note is missing, the next run of the same job carries the old one on, and replays what it
had got. No other record is ever replayed while we are online.
"""

import hashlib
import math
import os
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING

from shtml.errors import FetchError, LimitError, ShtmlError
from shtml.web.reply import GONE, REDIRECTS, Postponed, Reply, Take
from shtml.web.urls import parts

if TYPE_CHECKING:
    from shtml.web.archive import Archive
    from shtml.web.catalogue import Place

# Long enough to come back in the morning, and too short for one night's run to reach the next.
RESUMABLE_FOR = timedelta(hours=12)
_DIGITS = 16  # Of each half of a run's name.


@dataclass(frozen=True)
class Job:
    """What a run first asks for. Two runs with the same kind and start URLs do the same job."""

    kind: str
    max_pages: float = math.inf

    def name(self, starts: Sequence[str]) -> str:
        described = "\n".join([self.kind, *starts])
        return hashlib.sha256(described.encode(errors="replace")).hexdigest()[:_DIGITS]


@dataclass
class RecordedRun:
    """What an archive holds of a run. Its name is its job's, a hyphen and a random part."""

    name: str
    places: dict[str, "Place"] = field(default_factory=dict)
    last_answer: datetime | None = None
    is_over: bool = False
    stopped_at: float = math.inf  # The limit on pages that ended it, if one did.

    def can_be_resumed(self, job: Job, now: datetime) -> bool:
        """Is it recent, and either unfinished or stopped by a limit that is now greater?"""
        if self.last_answer is None or now - self.last_answer > RESUMABLE_FOR:
            return False
        return not self.is_over or job.max_pages > self.stopped_at


def is_lasting(status: int) -> bool:
    """Is this an answer about the page? Any other, such as a 403, is asked for again."""
    return 200 <= status < 300 or status in REDIRECTS or status in GONE


class Run:
    """A run that is under way. Any thread may replay and record."""

    def __init__(self) -> None:
        self.name: str | None = None
        self.is_announced = False  # The user has been told that it was resumed.
        self._archive: Archive | None = None
        self._lock = threading.Lock()
        self._earlier: dict[str, Place] = {}  # What it had got before it was resumed.
        self._replayed: set[str] = set()
        self._has_advanced = False  # It has got something that it did not have.
        self._has_met_outage = False
        self._was_stopped = False  # By Ctrl-C, a dead network, or a server that says "later".
        self._stopped_at = math.inf

    def begin(self, archive: "Archive", job: Job, starts: Sequence[str]) -> None:
        """Resume the job's last run, or start a new one. Only the first call counts."""
        with self._lock:
            if self._archive is not None:
                return
            self._archive = archive
            job_name = job.name(starts)
            last = archive.last_run(job_name)
            if last and last.can_be_resumed(job, datetime.now(UTC)):
                self.name = last.name
                self._earlier = dict(last.places)
            else:
                self.name = f"{job_name}-{os.urandom(_DIGITS // 2).hex()}"

    def replay(self, url: str, take: Take | None) -> Reply | None:
        """Return the reply from before the run was resumed, but only once for each URL."""
        if self._archive is None or url not in self._earlier or url in self._replayed:
            return None
        reply = self._archive.replay_at(self._earlier[url], url, take)
        if reply:
            self._replayed.add(url)
        return reply

    def note_answer(self, reply: Reply) -> None:
        if is_lasting(reply.status) and reply.url not in self._earlier:
            self._has_advanced = True

    def note_outage(self, error: ShtmlError) -> None:
        """A page could not be had, but may be there at another try."""
        self._has_met_outage = True
        if isinstance(error, Postponed) or getattr(error, "status", None) == 429:
            self._was_stopped = True

    def note_unreachable(self, url: str) -> None:
        """No connection could be made. If its site had answered, no one page is to blame."""
        origin = parts(url).origin
        if any(parts(earlier).origin == origin for earlier in self._earlier):
            self._was_stopped = True

    def note_interruption(self) -> None:
        """Ctrl-C has cut a request, which whoever ends the run may not get to see."""
        self._was_stopped = True

    def note_limit(self, max_pages: float) -> None:
        """A crawl has stopped at this many pages, with more to visit."""
        self._stopped_at = min(self._stopped_at, max_pages)

    def end(self, error: BaseException | None = None, *, has_more: bool = False) -> None:
        """Note in the archive that the run is over, unless the next should resume it.

        `error` is what ended it, and `has_more` says that it was left before its last page.
        """
        if self._archive is None or self.name is None:
            return
        if _blames_a_page(error):
            self._archive.end_run(self.name, math.inf)
        elif not self._is_unfinished(error, has_more):
            self._archive.end_run(self.name, self._stopped_at)

    def _is_unfinished(self, error: BaseException | None, has_more: bool) -> bool:
        if isinstance(error, KeyboardInterrupt) or self._was_stopped:
            return True
        if not self._has_advanced:  # It is stuck, and would replay the same pages for ever.
            return False
        has_crashed = isinstance(error, Exception) and not isinstance(error, ShtmlError | OSError)
        return has_more or has_crashed or self._has_met_outage


def _blames_a_page(error: BaseException | None) -> bool:
    """Is this about what a page held? It may have been a block page, so none is used again."""
    return isinstance(error, ShtmlError) and not isinstance(error, FetchError | LimitError)
