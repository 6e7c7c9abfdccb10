"""Undoing gzip and deflate, a bounded piece at a time."""

import zlib
from collections.abc import Iterable, Iterator

from shtml.errors import ParseError, too_large
from shtml.markup.files import CHUNK, chunks

GZIP = b"\x1f\x8b"


def inflate(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Yield what gzip, zlib or raw deflate data holds. Raises zlib.error if it is damaged or cut.

    As in a browser, whatever follows the end and is no further gzip member is ignored.
    """
    inflater, data, is_first = None, b"", True
    for piece in pieces:
        data += piece
        while data if inflater else len(data) >= 2:
            if not (inflater or is_first or data.startswith(GZIP)):
                return
            inflater, is_first = inflater or zlib.decompressobj(_window(data)), False
            yield inflater.decompress(data, CHUNK)
            data = inflater.unused_data if inflater.eof else inflater.unconsumed_tail
            inflater = None if inflater.eof else inflater
    if inflater:
        yield inflater.flush()
    if (inflater and not inflater.eof) or (data and is_first):
        raise zlib.error("it ends too soon")


def gunzipped(data: bytes, max_bytes: int) -> bytes:
    """What a gzipped file holds, within the limit. Any other file is left as it is."""
    if not data.startswith(GZIP):
        return data
    content = bytearray()
    try:
        for piece in inflate(chunks(data)):
            content += piece
            if len(content) > max_bytes:
                raise too_large(max_bytes)
    except zlib.error as error:
        raise ParseError(f"this gzipped file is damaged or cut short ({error})") from None
    return bytes(content)


def _window(head: bytes) -> int:
    """zlib's number for the format that begins so."""
    has_zlib_header = head[0] & 15 == 8 and int.from_bytes(head[:2]) % 31 == 0
    return 47 if head.startswith(GZIP) or has_zlib_header else -15
