"""Undoing gzip and deflate, a bounded piece at a time."""

import zlib
from collections.abc import Iterable, Iterator

from shtml.errors import ParseError, too_large
from shtml.markup.files import CHUNK, chunks

GZIP = b"\x1f\x8b"  # A gzipped file begins so.

# zlib's `wbits` names a format.
_GZIP_OR_ZLIB = 32 + zlib.MAX_WBITS
_RAW_DEFLATE = -zlib.MAX_WBITS


def inflate(pieces: Iterable[bytes]) -> Iterator[bytes]:
    """Yield what gzip, zlib or raw deflate data holds. Raises zlib.error if it is damaged or cut.

    As in a browser, whatever follows the end and is no further gzip member is ignored.
    """
    inflater = None  # For the member that is being read. A gzipped file may have several.
    has_begun = False
    data = b""
    for piece in pieces:
        data += piece
        while data:
            if inflater is None:
                if len(data) < len(GZIP):
                    break  # Too little has come to tell the format.
                if has_begun and not data.startswith(GZIP):
                    return
                inflater = zlib.decompressobj(_format_of(data))
                has_begun = True
            yield inflater.decompress(data, CHUNK)
            if inflater.eof:
                data = inflater.unused_data
                inflater = None
            else:
                data = inflater.unconsumed_tail
    if inflater is None:
        is_cut = bool(data) and not has_begun
    else:
        yield inflater.flush()
        is_cut = not inflater.eof
    if is_cut:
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


def _format_of(head: bytes) -> int:
    """zlib's number for the format that begins with these bytes."""
    # By RFC 1950, a zlib header names deflate in its low four bits, and is a multiple of 31.
    has_zlib_header = head[0] & 0x0F == zlib.DEFLATED and int.from_bytes(head[:2]) % 31 == 0
    if head.startswith(GZIP) or has_zlib_header:
        return _GZIP_OR_ZLIB
    return _RAW_DEFLATE
