"""Where each URL's record is in a WARC file."""

import io
import os
import re
from typing import NamedTuple
from urllib.parse import unquote

from shtml.web.members import read_member

FAILURE = "text/x-shtml-failure"
_OPTIONAL_ESCAPE = re.compile("%(2[027]|3[CE]|5[B-E]|60|7[B-E])", re.IGNORECASE)
_TAIL = 32


class Damaged(Exception):
    """Its argument says what the file is instead of a sound archive."""


class Place(NamedTuple):
    head: int
    body: int  # A revisit record has the body of an earlier one.


class Catalogue:
    """The last record for each URL, among the whole ones that come before `end`."""

    def __init__(self) -> None:
        self.end, self._tail, self._changed = 0, b"", 0
        self._places: dict[str, Place] = {}
        self._respelt: dict[str, Place] = {}  # Other tools escape more than a browser does.
        self._bodies: dict[str, int] = {}  # By each name that a revisit may call them.

    def find(self, url: str) -> Place | None:
        return self._places.get(url) or self._respelt.get(_plainly(url))

    def caught_up(self, file: io.BufferedReader) -> "Catalogue":
        """With what has been added to the file since; or a new one, if it is another file."""
        file.seek(self.end - len(self._tail))
        status = os.fstat(file.fileno())
        is_rewritten = 0 < status.st_size == self.end and status.st_mtime_ns != self._changed
        if is_rewritten or file.read(len(self._tail)) != self._tail:
            return Catalogue().caught_up(file)
        self._changed = status.st_mtime_ns
        while file.peek(1) and not (member := read_member(file)).is_torn:
            if member.holds_several:
                raise Damaged("gzipped as a whole, which `warcio recompress` mends")
            if not member.fields:
                raise Damaged(
                    f"damaged at byte {self.end}" if self.end else "not a .warc.gz archive"
                )
            self._note(member.fields, self.end)
            file.seek(-_TAIL, io.SEEK_CUR)
            self._tail, self.end = file.read(_TAIL), file.tell()
        return self

    def _note(self, fields: dict[str, str], offset: int) -> None:
        url, kind = fields.get("warc-target-uri", "").strip("<>"), fields.get("warc-type")
        digest, body = fields.get("warc-payload-digest"), None
        if kind == "response":
            names = [fields.get("warc-record-id"), digest, url]
            self._bodies.update(dict.fromkeys(filter(None, names), body := offset))
        elif kind == "revisit":
            earlier = [fields.get("warc-refers-to"), digest]
            if not digest:
                earlier.append(fields.get("warc-refers-to-target-uri", url).strip("<>"))
            body = next((self._bodies[name] for name in earlier if name in self._bodies), None)
        elif fields.get("content-type") == FAILURE:
            body = offset
        if body is not None:
            self._places[url] = Place(offset, body)
            if "warc/1.0" in fields:  # We write 1.1.
                self._respelt[_plainly(url)] = Place(offset, body)


def _plainly(url: str) -> str:
    return _OPTIONAL_ESCAPE.sub(lambda escape: unquote(escape[0]), url)
