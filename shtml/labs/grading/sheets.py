"""A CSV file in which cells can be changed while every other byte stays as it was."""

import codecs
import re
from dataclasses import dataclass

_BOM = "\ufeff"
_DELIMITERS = ",;\t"


@dataclass(frozen=True)
class Cell:
    """A cell's text, without quotes or spaces around it, and the offsets of all that it spans."""

    text: str
    start: int
    end: int


class Sheet:
    """A CSV file as `rows` of cells that know their offsets.

    The csv module is not used, since it cannot say where a cell is or how it was quoted.
    """

    def __init__(self, data: bytes) -> None:
        self._encoding = _encoding(data)
        self._text = data.decode(self._encoding)
        first_line = self._text.lstrip(f"{_BOM}\r\n").partition("\n")[0]
        self._delimiter = max(_DELIMITERS, key=re.sub(r'"[^"]*"', "", first_line).count)
        self.rows = [row for row in self._read_rows() if any(cell.text for cell in row)]

    def changed(self, new_texts: dict[Cell, str]) -> bytes:
        """The file with numbers put in these cells. A cell that had quotes keeps them."""
        pieces = []
        copied = 0
        for cell in sorted(new_texts, key=lambda cell: cell.start):
            text = new_texts[cell]
            if self._text.startswith('"', cell.start) or self._delimiter in text:
                text = f'"{text}"'
            pieces += [self._text[copied : cell.start], text]
            copied = cell.end
        return "".join([*pieces, self._text[copied:]]).encode(self._encoding)

    def _read_rows(self) -> list[list[Cell]]:
        delimiter = self._delimiter
        pattern = re.compile(
            rf'((?:"((?:[^"]|"")*)")?([^{delimiter}\r\n]*))({delimiter}|\r\n?|\n|)'
        )
        rows: list[list[Cell]] = [[]]
        start = len(_BOM) if self._text.startswith(_BOM) else 0
        for found in pattern.finditer(self._text, start):
            _, quoted, bare, ending = found.groups(default="")
            text = quoted.replace('""', '"') + bare
            rows[-1].append(Cell(text.strip(), *found.span(1)))
            if not ending:
                break
            if ending != delimiter:
                rows.append([])
        return rows


def _encoding(data: bytes) -> str:
    """Return an encoding that decodes the data, and encodes it back to the same bytes."""
    likely = ["utf-8", "cp1252"]
    if data.startswith(codecs.BOM_UTF16_LE):
        likely = ["utf-16-le"]
    elif data.startswith(codecs.BOM_UTF16_BE):
        likely = ["utf-16-be"]
    for encoding in likely:
        try:
            data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return encoding
    return "latin-1"
