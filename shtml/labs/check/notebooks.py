"""Checking what a running notebook has defined."""

import re
from pathlib import Path

from shtml.errors import ShtmlError
from shtml.labs.check.answers import from_cells
from shtml.labs.check.checker import Result, check
from shtml.labs.format.catalog import open_lab, resolved
from shtml.labs.run.languages import read_answer

_STATEMENT_START = re.compile(r"^(?=[^\s)\]}])", re.MULTILINE)
_DEFINITION = re.compile(r"%%|@|(def|class|import|from) |\w+ *= |\((def\w+|import|require|setv) ")


def check_cells(name: str, cells: list[str]) -> Result:
    """Check a notebook's cells against the lab called `name`.

    Only the definitions are run again, and a later one replaces an earlier.
    """
    if not name:
        raise ShtmlError("name the lab, as in %check pairs")
    definitions = [_definitions_in(cell) for cell in cells]
    readable = [cell for cell in definitions if _is_readable(cell)]
    answers = from_cells(readable, str(Path("notebook").absolute()))
    return check(resolved(name), open_lab(name).tasks, answers)


def _definitions_in(cell: str) -> str:
    statements = _STATEMENT_START.split(cell)
    return "".join(statement for statement in statements if _DEFINITION.match(statement))


def _is_readable(cell: str) -> bool:
    """Return whether a cell has no syntax error. One that has an error defined nothing."""
    return not any(read_answer(*answer).skipped for answer in from_cells([cell], "<cell>"))
