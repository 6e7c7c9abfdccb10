"""Choosing the encoding of bytes that arrive a few at a time."""

from shtml.markup.decoder import Decoder
from shtml.markup.encodings import declared_in_xml, sniff_html
from shtml.markup.files import CHUNK


class SniffingDecoder:
    """XML's first tag settles the encoding. In HTML the choice waits for a byte past ASCII."""

    def __init__(self, syntax: str, charset: str | None) -> None:
        self._is_html, self._charset = syntax == "html", charset
        self._head = self._held = b""
        self._decoder: Decoder | None = None
        self._has_begun = False

    def decode(self, chunk: str | bytes, final: bool) -> str:
        if isinstance(chunk, str):
            text = self._decode_or_hold(b"", True) if self._held and not self._decoder else ""
            text += chunk if self._has_begun else chunk.removeprefix("\ufeff")
        elif (
            self._decoder or self._charset or self._held or not (self._is_html and _is_plain(chunk))
        ):
            text = self._decode_or_hold(chunk, final)
        else:
            self._head += chunk[: max(0, CHUNK - len(self._head))]
            text = chunk.decode("ascii")
        self._has_begun |= bool(text)
        return text

    def _decode_or_hold(self, chunk: bytes, final: bool) -> str:
        if not self._decoder:
            self._held += chunk
            must_choose = final or len(self._held) > CHUNK
            may_choose = must_choose or b">" in chunk
            encoding = self._charset or (self._encoding(must_choose) if may_choose else None)
            if not encoding:
                return ""
            self._decoder, chunk = Decoder(encoding, is_strict=not self._is_html), self._held
        return self._decoder.decode(chunk, final)

    def _encoding(self, must_choose: bool) -> str | None:
        seen = self._head + self._held
        if not self._is_html:
            return declared_in_xml(seen)
        # A character that the chunk cuts in two would make good UTF-8 look like something else.
        whole = seen.rstrip(bytes(range(0x80, 0x100))) or seen
        encoding, is_named = sniff_html(seen if _is_plain(whole) else whole, None)
        return encoding if is_named or must_choose or encoding == "utf-8" else None


def _is_plain(chunk: bytes) -> bool:
    return chunk.isascii() and b"\x1b" not in chunk  # ISO-2022-JP shifts with an escape.
