"""Choosing the encoding of bytes that arrive a few at a time."""

from shtml.markup.decoder import Decoder
from shtml.markup.encodings import declared_in_xml, sniff_html
from shtml.markup.files import CHUNK

_NON_ASCII = bytes(range(0x80, 0x100))


class SniffingDecoder:
    """A decoder that holds its input back until it can tell the encoding.

    XML's first tag settles that. In HTML, plain ASCII is passed on at once, since it reads the
    same in any encoding, and the choice waits for some other byte.
    """

    def __init__(self, syntax: str, charset: str | None) -> None:
        self._is_html = syntax == "html"
        self._charset = charset
        self._head = b""  # The start of what was passed on as ASCII. It may name the encoding.
        self._held = b""
        self._decoder: Decoder | None = None
        self._has_begun = False

    def decode(self, chunk: str | bytes, final: bool) -> str:
        """The text that this chunk completes."""
        if isinstance(chunk, str):
            text = self._pass_text(chunk)
        elif self._may_put_off_choice(chunk):
            self._head = (self._head + chunk)[:CHUNK]
            text = chunk.decode("ascii")
        else:
            text = self._decode_or_hold(chunk, final)
        if text:
            self._has_begun = True
        return text

    def _pass_text(self, chunk: str) -> str:
        """Text needs no decoding, but any bytes that were held must come out before it."""
        if not self._has_begun:
            chunk = chunk.removeprefix("\ufeff")
        if self._held and not self._decoder:
            return self._decode_or_hold(b"", final=True) + chunk
        return chunk

    def _may_put_off_choice(self, chunk: bytes) -> bool:
        if self._decoder or self._charset or self._held:
            return False
        return self._is_html and _is_plain(chunk)

    def _decode_or_hold(self, chunk: bytes, final: bool) -> str:
        if self._decoder:
            return self._decoder.decode(chunk, final)
        self._held += chunk
        must_choose = final or len(self._held) > CHUNK
        encoding = self._charset
        if not encoding and (must_choose or b">" in chunk):
            encoding = self._sniff(must_choose)
        if not encoding:
            return ""
        self._decoder = Decoder(encoding, is_strict=not self._is_html)
        return self._decoder.decode(self._held, final)

    def _sniff(self, must_choose: bool) -> str | None:
        """The encoding of the bytes so far, or None if it is better to wait for more."""
        seen = self._head + self._held
        if not self._is_html:
            return declared_in_xml(seen)
        # A character that the chunk cuts in two would make good UTF-8 look like something else.
        uncut = seen.rstrip(_NON_ASCII)
        sample = seen if _is_plain(uncut) else uncut
        encoding, is_named = sniff_html(sample, None)
        if is_named or must_choose or encoding == "utf-8":
            return encoding
        return None


def _is_plain(chunk: bytes) -> bool:
    return chunk.isascii() and b"\x1b" not in chunk  # ISO-2022-JP shifts with an escape.
