"""Undoing gzip and deflate, a bounded piece at a time."""

import zlib
from collections.abc import Iterable, Iterator

from shtml.markup.files import CHUNK

GZIP = b"\x1f\x8b"


def inflate(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yield what gzip, zlib or raw deflate data holds. Raises zlib.error if it is damaged or cut.

    As in a browser, whatever follows the end and is no further gzip member is ignored.
    """
    inflater, data, is_first = None, b"", True
    for chunk in chunks:
        data += chunk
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


def _window(head: bytes) -> int:
    """zlib's number for the format that begins so."""
    has_zlib_header = head[0] & 15 == 8 and int.from_bytes(head[:2]) % 31 == 0
    return 47 if head.startswith(GZIP) or has_zlib_header else -15
