"""The code in a file as a student hands it in, whatever it is called and however it was saved."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from shtml.errors import ShtmlError
from shtml.language import LANGUAGES
from shtml.language.files import read_code

_NOTEBOOK = re.compile(r'\s*\{.*"cells"\s*:', re.DOTALL)
_NOTEBOOK_START = 5000  # The characters within which a notebook's JSON names its cells.
_MAGICS = {"%%hy": "hy", "%%scheme": "scm"}
_HY_PRELUDE = "(import shtml * shtml.queue * shtml.scheme *) (require shtml.scheme *) "
_SIGNS = {
    "hy": r"^\(defn ",
    "scm": r"^\(define |^#lang ",
    "py": r"^\s*(def|class) \w+.*:|^\w+ = lambda",
}


class Answer(NamedTuple):
    source: str
    filename: str  # Its suffix says which language it is in.


def answers_in(path: Path) -> list[Answer]:
    """Return the answers in a file: one for code, or one for each language of a notebook."""
    source = read_code(path)
    name = str(path.absolute())
    if not source.strip():
        raise ShtmlError(f"{path.name} is empty")
    if _NOTEBOOK.match(source[:_NOTEBOOK_START]) or ".ipynb" in path.name.lower():
        return from_cells(_cells(source, path.name), name)
    suffix = _language_of(source, path.name)
    if not name.endswith(f".{suffix}"):
        name += f".{suffix}"
    return [Answer(source, name)]


def _language_of(source: str, filename: str) -> str:
    """Return the suffix of a file's language. Where name and content disagree, the content wins."""
    suffixes = filename.lower().split(".")[1:]
    by_name = [LANGUAGES[suffix].suffix for suffix in suffixes if suffix in LANGUAGES]
    by_content = [
        suffix for suffix, sign in _SIGNS.items() if re.search(sign, source, re.MULTILINE)
    ]
    if "\0" in source or not (by_name or by_content):
        raise ShtmlError(f"{filename} holds no Python, Hy or Scheme")
    for suffix in reversed(by_name):
        if suffix in by_content:
            return suffix
    return by_content[0] if by_content else by_name[0]


def from_cells(cells: list[str], name: str) -> list[Answer]:
    """Join a notebook's cells into one answer for each language that they are in."""
    parts: dict[str, list[str]] = {}
    for cell in cells:
        first, _, rest = cell.strip("\n").partition("\n")
        if first.strip() in _MAGICS:
            parts.setdefault(_MAGICS[first.strip()], []).append(rest)
        else:
            parts.setdefault("py", []).append(re.sub(r"(?m)^[%!].*", "", cell))
    answers = []
    for suffix, found in parts.items():
        prelude = _HY_PRELUDE if suffix == "hy" else ""
        answers.append(Answer(prelude + "\n".join(found) + "\n", f"{name}.{suffix}"))
    return answers or [Answer("", f"{name}.py")]


def _cells(source: str, name: str) -> list[str]:
    """Return the text of each code cell in a notebook's JSON."""
    try:
        return [
            "".join(cell["source"])
            for cell in json.loads(source)["cells"]
            if cell["cell_type"] == "code"
        ]
    except (ValueError, LookupError, TypeError):
        raise ShtmlError(f"{name} is a damaged notebook") from None
