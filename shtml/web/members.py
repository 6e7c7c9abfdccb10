"""Telling the gzip members of a WARC file apart: whole, torn off by a kill, or damaged.

warcio reads a torn member as a short record, and this must be certain before a file is cut.
"""

import io
import os
import re
import zlib
from contextlib import suppress
from typing import NamedTuple

_GZIP = b"\x1f\x8b\x08"
_CHUNK, _MAX_HEAD = 2**14, 2**17


class Member(NamedTuple):
    fields: dict[str, str]  # The record's WARC headers. Empty unless it is whole and sound.
    is_torn: bool = False  # It is the start of one record, and the file ends within it.
    holds_several: bool = False


def read_member(file: io.BufferedReader) -> Member:
    """Pass over the member that begins here."""
    start, inflater, head, length = file.tell(), zlib.decompressobj(wbits=31), b"", 0
    try:
        while not inflater.eof and (chunk := file.read(_CHUNK)):
            content = inflater.decompress(chunk)
            head, length = head + content[: _MAX_HEAD - len(head)], length + len(content)
    except zlib.error:
        return Member({})
    if not b"WARC/".startswith(head[:5]):
        return Member({})
    header, blank_line, _ = head.partition(b"\r\n\r\n")
    lines = [line.partition(":") for line in header.decode(errors="replace").split("\r\n")]
    fields = {name.lower(): value.strip() for name, _, value in lines} if blank_line else {}
    stated = fields.get("content-length", "")
    if stated.isdecimal() and length > len(header) + int(stated) + 8:
        return Member({}, holds_several=True)
    if inflater.eof:
        file.seek(-len(inflater.unused_data), os.SEEK_CUR)
        return Member(fields)
    file.seek(start)
    rest = file.read()
    return Member({}, is_torn=_GZIP.startswith(rest[:3]) and not _has_later_record(rest))


def _has_later_record(data: bytes) -> bool:
    """Damage can make a member seem to run to the end, over the good ones that follow it."""
    for found in re.finditer(_GZIP, data[1:]):
        with suppress(zlib.error):
            opening = data[found.start() + 1 :][:1024]
            if zlib.decompressobj(wbits=31).decompress(opening, 5) == b"WARC/":
                return True
    return False
