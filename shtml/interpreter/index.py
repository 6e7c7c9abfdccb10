"""Where each of the library's definitions is, so that only those in use need be read."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from shtml.sexp.forms import Form
from shtml.sexp.reader import read_form
from shtml.spans import SourceText

_FOLDER = Path(__file__).parent
_DEFINITION = re.compile(
    r"^\(define(?P<syntax>-syntax|-macro)?\s+\(*(?P<name>[^\s()]+)", re.MULTILINE
)


class Definition(NamedTuple):
    source: SourceText
    offset: int
    is_syntax: bool

    def form(self) -> Form:
        form, _ = read_form(self.source, self.offset)
        assert form is not None
        return form


@cache
def definitions() -> dict[str, Definition]:
    """The library's definitions, by name.

    Each begins in the first column of a line. A pattern finds them, since to read the whole library
    would slow the start of every program.
    """
    found = {}
    for path in [_FOLDER / "prelude.scm", *sorted(_FOLDER.glob("library/*.scm"))]:
        source = SourceText(path.read_text(encoding="utf-8"), str(path), is_library=True)
        for match in _DEFINITION.finditer(source.text):
            found[match["name"]] = Definition(source, match.start(), bool(match["syntax"]))
    return found


def comment_above(source: SourceText, offset: int) -> str:
    """The lines of comment that stand right above an offset's line, less their semicolons."""
    lines: list[str] = []
    number, _ = source.position(offset)
    while number > 1 and (line := source.line(number - 1).strip()).startswith(";"):
        lines.insert(0, line.lstrip(";").removeprefix(" "))
        number -= 1
    return "\n".join(lines)
