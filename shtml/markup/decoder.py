"""The one decoder, for whole files and for streams. It gives the characters that a browser does."""

import codecs
import re

from shtml.errors import ParseError, line_and_column
from shtml.host import IN_BROWSER

MARKS = {"utf-8": codecs.BOM_UTF8, "utf-16le": codecs.BOM_UTF16_LE, "utf-16be": codecs.BOM_UTF16_BE}
# In the other encodings, these bytes are never part of a longer character.
ALWAYS_ASCII = rb"\0-/:-?"

_UP_TO_ASCII = re.compile(rb"(?s:.*)[%s]" % ALWAYS_ASCII)


class Decoder:
    """Turns bytes into text, a chunk at a time.

    A byte order mark overrides the `encoding`. If strict, a bad byte is a ParseError.
    """

    def __init__(self, encoding: str, is_strict: bool) -> None:
        self.encoding = encoding
        self._is_strict = is_strict
        self._position = (1, 1)  # The line and column of the next character.
        self._held = bytearray()  # What has come, and is not decoded yet.
        self._has_begun = False

    def decode(self, chunk: bytes, final: bool) -> str:
        """The text of all the whole characters so far."""
        self._held += chunk
        if not self._has_begun:
            if not final and self._may_be_part_of_mark():
                return ""
            self._take_mark()
            self._has_begun = True
        if self.encoding in MARKS:
            text = self._decode_unicode(final)
        else:
            text = self._decode_legacy(len(chunk), final)
        if not final:
            self._position = _advanced(self._position, text)
        return text

    def _may_be_part_of_mark(self) -> bool:
        return any(mark != self._held and mark.startswith(self._held) for mark in MARKS.values())

    def _take_mark(self) -> None:
        """If the input begins with a byte order mark, remove it and switch to its encoding."""
        for encoding, mark in MARKS.items():
            if self._held.startswith(mark):
                self.encoding = encoding
                del self._held[: len(mark)]
                return

    def _decode_unicode(self, final: bool) -> str:
        errors = "strict" if self._is_strict else "replace"
        decoder = codecs.getincrementaldecoder(self.encoding)(errors)
        try:
            text = decoder.decode(bytes(self._held), final)
        except UnicodeDecodeError as error:
            before = error.object[: error.start].decode(self.encoding)
            raise self._error(f"byte 0x{error.object[error.start]:02X}", before) from None
        unfinished, _ = decoder.getstate()
        self._held[:] = unfinished
        return text

    def _decode_legacy(self, chunk_size: int, final: bool) -> str:
        end = len(self._held) if final else self._safe_end(chunk_size)
        data = bytes(self._held[:end])
        del self._held[:end]
        text = decode_piece(data, self.encoding)
        # A bad byte has become U+FFFD, which only these two encodings can also write on purpose.
        is_written = self.encoding in ("gbk", "gb18030") and "\ufffd".encode("gb18030") in data
        if self._is_strict and "\ufffd" in text and not is_written:
            raise self._error("a byte", text.partition("\ufffd")[0])
        return text

    def _safe_end(self, chunk_size: int) -> int:
        """How many of the held bytes can be decoded without what follows."""
        if self.encoding == "iso-2022-jp":  # It has modes, and must be cut in the ASCII one.
            shift = self._held.rfind(b"\x1b")
            is_ascii = shift < 0 or self._held.startswith(b"(B", shift + 1)
            return len(self._held) if is_ascii else shift
        chunk_start = max(0, len(self._held) - chunk_size)
        found = _UP_TO_ASCII.match(self._held, chunk_start)
        return found.end() if found else 0

    def _error(self, what: str, before: str) -> ParseError:
        advice = "name the right one with encoding=, such as windows-1252"
        problem = f"{what} is not valid in this encoding ({self.encoding}); {advice}"
        return ParseError(problem, *_advanced(self._position, before))


def decode_piece(data: bytes, encoding: str) -> str:
    """The text of some bytes, by themselves. A byte that does not fit becomes U+FFFD.

    Python's codecs for the older encodings lack some of the web's characters, so we use others.
    """
    if encoding in MARKS:
        return data.decode(encoding, "replace")
    if IN_BROWSER:
        from js import TextDecoder
        from pyodide.ffi import to_js

        return str(TextDecoder.new(encoding).decode(to_js(data)))
    import turbohtml.detect  # noqa: F401 (registers the whatwg codecs)

    return data.decode(f"whatwg-{encoding}")


def _advanced(position: tuple[int, int], text: str) -> tuple[int, int]:
    """The line and column after a text that begins at this position."""
    start_line, start_column = position
    line, column = line_and_column(text, len(text))
    if line == 1:
        return start_line, start_column + column - 1
    return start_line + line - 1, column
