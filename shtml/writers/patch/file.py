"""Patching a file's bytes. Each splice is found in them by its position, never by its words."""

import re
import sys
from bisect import bisect_right
from collections.abc import Iterable
from contextlib import suppress
from os.path import commonprefix
from typing import NamedTuple

from shtml.errors import ParseError, ShtmlError, brief
from shtml.markup.decoder import MARKS, decode_piece
from shtml.markup.encodings import decode_html, decode_xml, sniff_html
from shtml.readers.html import parse
from shtml.readers.xml import parse_xml
from shtml.tree.grammar import Element
from shtml.writers.html import encode_page
from shtml.writers.patch.parts import UNDECODABLE, Refusal
from shtml.writers.patch.splices import Splice, spliced

_LONGEST_CHARACTER = 4  # In bytes.
_LONGEST_DECLARATION = 100  # An XML file names its encoding within so many bytes.


class Replacement(NamedTuple):
    """Put `data` in place of the old bytes from `start` to `end`."""

    start: int
    end: int
    data: bytes


def replaced(old: bytes, replacements: Iterable[Replacement]) -> bytes:
    """The bytes with the replacements made. These must be in order, and must not overlap."""
    pieces = []
    done = 0
    for start, end, data in replacements:
        pieces += [old[done:start], data]
        done = end
    return b"".join([*pieces, old[done:]])


class MarkupFile:
    """The bytes of a file of "html" or "xml". `charset` overrides what they say of themselves."""

    def __init__(self, data: bytes, syntax: str, charset: str | None) -> None:
        self.data = data
        self.is_html = syntax == "html"
        self._charset = charset
        decode = decode_html if self.is_html else decode_xml
        self.source, self.encoding = decode(data, charset)
        mark = MARKS.get(self.encoding, b"")
        self._start = len(mark) if data.startswith(mark) else 0  # Past any byte order mark.

    @property
    def is_lossy(self) -> bool:
        """Are there bytes that do not fit the encoding? A file may also hold U+FFFD itself."""
        if UNDECODABLE not in self.source:
            return False
        return self.source.encode(self._codec(), "ignore") != self.data[self._start :]

    def replacements(self, splices: list[Splice], in_ascii: bool = False) -> list[Replacement]:
        """The splices, in bytes. New text is `in_ascii` if asked, with character references."""
        if not splices:
            return []
        markup = spliced(self.source, splices)
        codec = "ascii" if in_ascii and not self._start else self._codec()
        if self.encoding == "iso-2022-jp":
            found = self._with_modes(markup)
        else:
            found = self._in_bytes(splices, codec)
        if self._reads_as(markup, found):
            return found
        is_utf8 = self.data.isascii() or self.encoding == "utf-8"
        if self.is_html and is_utf8 and not self._charset and not self._start:  # It can say so.
            has_mark = encode_page(markup).startswith(MARKS["utf-8"])
            mark = [Replacement(0, 0, MARKS["utf-8"])] if has_mark else []
            found = mark + self._in_bytes(splices, "utf-8")
            if self._reads_as(markup, found):
                return found
        raise self._refusal(splices, codec)

    def _codec(self) -> str:
        """Python's name for the encoding in which to write new text."""
        import webencodings

        if not self._charset:
            if self.is_html and self.data.isascii() and not sniff_html(self.data, None)[1]:
                return "ascii"  # Nothing says how other bytes would be read.
            says_1252 = b"1252" in self.data[:_LONGEST_DECLARATION]
            if not self.is_html and self.encoding == "windows-1252" and not says_1252:
                return "latin-1"  # Other XML parsers take that label at its word.
        return str(webencodings.lookup(self.encoding).codec_info.name)

    def _in_bytes(self, splices: list[Splice], codec: str) -> list[Replacement]:
        offsets: set[int] = set()
        for splice in splices:
            offsets.update((splice.start, splice.end))
            for item in splice.content:
                if isinstance(item, tuple):
                    offsets.update(item)
        in_bytes = self._byte_offsets(sorted(offsets))
        found = []
        for splice in splices:
            moved = splice.moved(in_bytes.__getitem__)
            pieces = [
                _encoded(item, codec) if isinstance(item, str) else self.data[slice(*item)]
                for item in moved.content
            ]
            found.append(Replacement(moved.start, moved.end, b"".join(pieces)))
        return found

    def _byte_offsets(self, offsets: list[int]) -> dict[int, int]:
        """Where each of some rising offsets of the source is in the bytes."""
        found = {}
        done = 0
        position = self._start
        for offset in offsets:
            position = self._after(position, self.source[done:offset])
            found[offset] = position
            done = offset
        return found

    def _after(self, start: int, text: str) -> int:
        """Where a text ends that begins at this byte."""
        is_as_in_ascii = text.isascii() and not self.encoding.startswith("utf-16")
        if is_as_in_ascii and self.data.startswith(text.encode(), start):
            return start + len(text)

        def length_up_to(end: int) -> int:
            return len(decode_piece(self.data[start:end], self.encoding))

        ends = range(start, min(start + _LONGEST_CHARACTER * len(text), len(self.data)) + 1)
        return ends[bisect_right(ends, len(text), key=length_up_to) - 1]

    def _with_modes(self, markup: str) -> list[Replacement]:
        """ISO-2022-JP shifts between modes, so its bytes cannot be cut at any character."""
        if _encoded(self.source, "iso2022_jp") != self.data:
            return []
        new = _encoded(markup, "iso2022_jp")
        start = len(commonprefix([self.data, new]))
        tail = len(commonprefix([self.data[start:][::-1], new[start:][::-1]]))
        return [Replacement(start, len(self.data) - tail, new[start : len(new) - tail])]

    def _reads_as(self, markup: str, replacements: list[Replacement]) -> bool:
        with suppress(ParseError):
            return self.read(replaced(self.data, replacements)) == self.read(markup)
        return False

    def read(self, source: str | bytes) -> Element:
        read = parse if self.is_html else parse_xml
        return read(source, encoding=self._charset, max_bytes=sys.maxsize)

    def _refusal(self, splices: list[Splice], codec: str) -> ShtmlError:
        advice = "to turn the file to UTF-8, save it to a new path"
        for splice in splices:
            text = "".join(item for item in splice.content if isinstance(item, str))
            for character in re.findall(r"[^\0-\x7f]", text):
                if not character.encode(codec, "ignore"):
                    problem = f"{self.encoding} lacks {brief(character)}, which has no escape here"
                    return Refusal(f"{problem}; {advice}", self.source, splice.start)
        problem = f"after this change, the rest of the file would not be read as {self.encoding}"
        return Refusal(f"{problem}; {advice}", self.source, splices[0].start)


def _encoded(text: str, codec: str) -> bytes:
    text.encode()  # A lone surrogate is an error, and must not pass as a reference.
    return text.encode(codec, "xmlcharrefreplace")
