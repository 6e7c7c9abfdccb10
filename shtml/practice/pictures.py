"""The site's trees: a few facts and a picture of each."""

import struct
import zlib
from typing import NamedTuple

_COLOURS = {
    ".": "dcefff", "_": "8fbf6a", "#": "6b4a2f", "G": "2f6b3a", "g": "58a04e",
    "l": "a6d05f", "w": "f7f5ee", "k": "333333", "r": "c8372d", "o": "ec8a2c", "p": "f4a9c4",
}  # fmt: skip
SCALE = 10

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_PIXEL_FORMAT = bytes([8, 2, 0, 0, 0])  # Eight bits each of red, green and blue; no interlacing.
_NO_FILTER = b"\0"  # Each line of pixels begins by saying how it is filtered.


class Species(NamedTuple):
    latin: str
    fact: str
    sketch: str  # Rows of pixels, one letter to a colour.


TREES = {
    "oak": Species(
        "Quercus robur",
        "Its acorns hang on long stalks.",
        "............ ...gggGgg... ..gGgggggG.. .ggggGggggg. .gGggggGggG. .gggGgggggg. "
        "..ggg##Ggg.. ....####.... .....##..... .....##..... ____####____ ____________",
    ),
    "pine": Species(
        "Pinus sylvestris",
        "Its needles grow in pairs, like cons cells.",
        ".....GG..... ....GGGG.... ...GGgGGG... ....GGGG.... ..GGGGGgGG.. ...GgGGGG... "
        ".GGGGGGgGGG. GGgGGGGGGGGG .....##..... .....##..... _____##_____ ____________",
    ),
    "birch": Species(
        "Betula pendula",
        "Its white bark peels like paper.",
        ".....ll..... ....llll.... ...lllgll... ...lgllll... ..llllllgl.. ..llgwwlll.. "
        "...llwkll... .....ww..... .....kw..... .....ww..... _____wk_____ ____________",
    ),
    "maple": Species(
        "Acer palmatum",
        "Its leaves turn red in autumn.",
        "............ ....rror.... ..rorrrror.. .rrrrorrrro. .orrrrrorrr. ..rro##rrr.. "
        "...r.##.o... .....##..... ..o..##..... .....##...r. __r__##__o__ ____________",
    ),
    "cherry": Species(
        "Prunus serrulata",
        "It is grown for its blossom.",
        "............ ..ppp..ppp.. .ppwppppwpp. pppppwpppppp .pwp#pp#ppw. ..pp.##.pp.. "
        ".....##..... ..p..##..... .....##..p.. .....##..... ___p_##_____ ________p___",
    ),
    "willow": Species(
        "Salix babylonica",
        "Its branches hang down to the water.",
        "............ ...llllll... ..llgllgll.. .lgllllllgl. .l.gl##lg.l. .l.l.##.l.l. "
        ".g.l.##.l.g. .l.g.##.g.l. .l.l.##.l.l. .l...##...l. ____####____ ____________",
    ),
}


def png(sketch: str, scale: int = SCALE) -> bytes:
    """Return a sketch as a PNG file, in which each letter is a square of `scale` pixels."""
    rows = sketch.split()
    scanlines = b""
    for row in rows:
        pixels = b"".join(bytes.fromhex(_COLOURS[letter]) * scale for letter in row)
        scanlines += (_NO_FILTER + pixels) * scale
    size = struct.pack(">II", len(rows[0]) * scale, len(rows) * scale)
    chunks = [
        _chunk(b"IHDR", size + _PIXEL_FORMAT),
        _chunk(b"IDAT", zlib.compress(scanlines)),
        _chunk(b"IEND", b""),
    ]
    return _SIGNATURE + b"".join(chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    length = struct.pack(">I", len(data))
    checksum = struct.pack(">I", zlib.crc32(kind + data))
    return length + kind + data + checksum
