"""Between a client and its archive: what is answered from the file, and what is added to it."""

import logging
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING

from shtml.errors import FetchError, ShtmlError, printable
from shtml.web.options import WebOptions, current_block, in_force
from shtml.web.reply import (
    TEMPORARY_STATUSES,
    NotRecorded,
    Postponed,
    PrivateAddress,
    Replay,
    Reply,
    Take,
    TooLarge,
    shown_date,
)
from shtml.web.runs import Job, Run
from shtml.web.urls import PRACTICE_HOST, parts

if TYPE_CHECKING:
    from shtml.web.archive import Archive

_log = logging.getLogger("shtml")  # Python prints its warnings on stderr unless told otherwise.


class Recorder:
    """Offline it replays any record. Online it records, and replays only to resume its run."""

    def __init__(self, given: WebOptions, job: Job | None, starts: list[str]) -> None:
        block = current_block.get()
        options = in_force(given)
        self._is_offline = options["offline"]
        self._log = options.get("log")
        self._on_replay = block.on_replay
        self._archive: Archive | None = None
        self.run = Run()  # One that is never begun replays nothing and leaves no notes.
        self._owns_run = True
        if path := options.get("archive"):
            from shtml.web.archive import open_archive

            self._archive = open_archive(path, read_only=self._is_offline)
        elif self._is_offline and any(parts(url).host != PRACTICE_HOST for url in starts):
            raise ShtmlError("offline needs an archive to replay")
        if self._archive is None or self._is_offline:
            return
        if block.run and path == block.options.get("archive"):
            self.run = block.run
            self._owns_run = False
            self.run.begin(self._archive, job or Job("load"), starts)
        elif job:
            self.run.begin(self._archive, job, starts)

    @property
    def has_archive(self) -> bool:
        return self._archive is not None

    def replay(
        self, url: str, take: Take | None, is_out_of_date: Callable[[Reply], bool]
    ) -> Reply | None:
        """The recorded reply, or None if the server is to be asked."""
        if self._is_offline:
            reply = self._replay_offline(url, take)
        else:
            reply = self.run.replay(url, take)
            if reply and is_out_of_date(reply):
                return None
        if reply:
            reply.may_change = not self._is_offline
            self._announce(reply.archived)
            if self._log:
                self._log(f"* {url}: {reply.status} from the archive")
        return reply

    def add(self, reply: Reply) -> None:
        if self._archive is None or self._is_offline:
            return
        self._archive.add(reply, self.run.name)
        self.run.note_answer(reply)
        if reply.status in TEMPORARY_STATUSES:
            self.run.note_outage(reply.failure())

    def add_failure(self, url: str, error: ShtmlError) -> None:
        if self._archive is None or self._is_offline:
            return
        if isinstance(error, FetchError) and not isinstance(error, PrivateAddress | TooLarge):
            self.run.note_outage(error)
        was_not_asked = isinstance(error, Postponed) and not error.status
        if not was_not_asked:
            self._archive.add_failure(url, error)

    def end(self, error: BaseException | None, has_more: bool) -> None:
        """End the run, unless it is a block's, which goes on."""
        if self._owns_run:
            self.run.end(error, has_more=has_more)

    def _replay_offline(self, url: str, take: Take | None) -> Reply | None:
        found = self._archive.replay(url, take) if self._archive else None
        if isinstance(found, Reply):
            return found
        if found:
            self._announce(found.archived)
            raise found.error
        if parts(url).host == PRACTICE_HOST:
            return None
        what = "its body" if self._archive and url in self._archive else "this"
        raise NotRecorded(f"{what} is not in the archive, and we are offline", url)

    def _announce(self, date: datetime | None) -> None:
        """Tell the block's listener of a replay. With none, warn once that a run was resumed."""
        if self._archive is None:
            return
        name = self._archive.name
        if self._on_replay:
            self._on_replay(Replay(name, date, is_resumed=not self._is_offline))
        elif not self._is_offline and not self.run.is_announced:
            self.run.is_announced = True
            news = f"Resuming a run: pages come from the archive {name}"
            _log.warning(printable(f"{news}, and the first was recorded {shown_date(date)}."))
