"""Reading the gradebook that Canvas, Moodle or Brightspace exports: its students and a column."""

import re
from dataclasses import dataclass
from pathlib import Path

from shtml.errors import ShtmlError
from shtml.labs.grading.platforms import BRIGHTSPACE, CANVAS, MOODLE
from shtml.labs.grading.sheets import Cell, Sheet

_NAME_COLUMNS = ("student", "full name", "first name", "firstname")
_NAME_COLUMNS_LAST = ("last name", "lastname", "surname")
_KEY_COLUMNS = (
    "id", "identifier", "orgdefinedid", "username", "sis user id", "sis login id", "id number",
    "email", "email address",
)  # fmt: skip
_TITLES = {  # How a platform heads the column of marks for an assignment.
    CANVAS: re.compile(r"(.*) \(\d+\)"),
    BRIGHTSPACE: re.compile(r"(.*) Points Grade(?: <.*>)?"),
    MOODLE: re.compile(r"(?:[^:]+: )?(.*) \(Real\)|(Grade)"),
}
_PARTICIPANT = re.compile(r"[^\W\d][^\d@]*(\d+)")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")


@dataclass(frozen=True)
class Row:
    """A student in a gradebook. `id` is the one in the platform's file names, if it has that."""

    name: str
    id: str
    keys: tuple[str, ...]  # Usernames and the like.
    cell: Cell

    def __str__(self) -> str:
        if self.name and self.keys:
            return f"{self.name} ({self.keys[0]})"
        return self.name or self.keys[0]


@dataclass(frozen=True)
class Gradebook:
    """`points` is what the column is out of, as it is written there, or empty if it is not."""

    sheet: Sheet
    platform: str
    column: str
    points: str
    rows: list[Row]


def read_gradebook(path: Path, column: str | None) -> Gradebook:
    """Read an exported gradebook, and find the column to fill.

    `column` is a heading or an assignment's title. It may be None if there is only one.
    """
    try:
        sheet = Sheet(path.read_bytes())
    except OSError as error:
        raise ShtmlError(f"cannot read {path}: {error.strerror}") from None
    headings, *body = [[cell.text for cell in row] for row in sheet.rows] or [[]]
    is_worksheet = _is_worksheet(headings, body)
    platform = MOODLE if is_worksheet else _platform(headings)
    if not platform:
        raise ShtmlError(
            f"{path} is not a CSV gradebook from Canvas, Moodle or Brightspace. "
            "Give the file as the platform exported it"
        )
    at = _column(headings, platform, column, is_worksheet)
    rows = []
    for cells in sheet.rows[1:]:
        texts = [cell.text for cell in cells]
        name, number, keys = _identity(headings, texts, platform, is_worksheet)
        if not keys and (platform == CANVAS or not name):
            continue
        if at >= len(cells):
            raise ShtmlError(f"{path}: the row of {name or keys[0]} ends before {headings[at]}")
        rows.append(Row(name, number, keys, cells[at]))
    points = _points(headings, body, at, platform, is_worksheet)
    if points and not _NUMBER.fullmatch(points):
        raise ShtmlError(f"{headings[at]} takes no points: it is out of {points}")
    return Gradebook(sheet, platform, headings[at], points, rows)


def _platform(headings: list[str]) -> str:
    """Return the platform whose gradebook has these headings, or "" if none does."""
    known = {heading.casefold() for heading in headings}
    if "id" in known and known & {"student", "lastname"}:
        return CANVAS
    if "end-of-line indicator" in known or "orgdefinedid" in known:
        return BRIGHTSPACE
    if "first name" in known and any(map(_TITLES[MOODLE].fullmatch, headings)):
        return MOODLE
    return ""


def _is_worksheet(headings: list[str], body: list[list[str]]) -> bool:
    """Return whether this is Moodle's grading worksheet.

    Its headings are in the site's language, so it is recognised by its first column.
    """
    if not body or len(headings) < 3 or _platform(headings):
        return False
    identifiers = [_PARTICIPANT.fullmatch(row[0]) for row in body]
    words = {found[0].removesuffix(found[1]) if found else None for found in identifiers}
    return len(words) == 1 and None not in words


def _column(headings: list[str], platform: str, wanted: str | None, is_worksheet: bool) -> int:
    """Return the index of the column to fill. Raise unless exactly one fits `wanted`."""
    titles = {}
    for at, heading in enumerate(headings):
        if found := _TITLES[platform].fullmatch(heading):
            titles[at] = found[1] or heading
    matches = list(titles)
    if wanted is not None:
        matches = [at for at in titles if wanted in (titles[at], headings[at])]
        matches = matches or [at for at in titles if titles[at].casefold() == wanted.casefold()]
        is_translated = is_worksheet and not titles
        if not matches and (is_translated or platform == CANVAS):
            matches = [at for at in _after_names(headings) if headings[at] == wanted]
    if len(matches) == 1:
        return matches[0]
    offered = ", ".join(repr(headings[at]) for at in matches or titles or _after_names(headings))
    if wanted is None or matches:
        raise ShtmlError(f"say which column to fill. Pass --column with one of: {offered}")
    raise ShtmlError(f"the gradebook has no column of marks called {wanted!r}. It has: {offered}")


def _after_names(headings: list[str]) -> range:
    """The columns after those that say who a student is."""
    known = (*_NAME_COLUMNS, *_KEY_COLUMNS, "section")
    last = max((at for at, each in enumerate(headings) if each.casefold() in known), default=1)
    return range(last + 1, len(headings))


def _identity(
    headings: list[str], texts: list[str], platform: str, is_worksheet: bool
) -> tuple[str, str, tuple[str, ...]]:
    """A row's name, id and keys."""
    cells = {heading.casefold(): text for heading, text in zip(headings, texts, strict=False)}
    name = " ".join(cells[each] for each in _NAME_COLUMNS + _NAME_COLUMNS_LAST if cells.get(each))
    keys = [cells.get(each, "").removeprefix("#") for each in _KEY_COLUMNS]
    number = cells.get("id", "") if platform == CANVAS else ""
    if is_worksheet:
        number = re.findall(r"\d+", texts[0])[-1]
        if "identifier" not in cells:
            name = name or "".join(texts[1:2])
            keys.insert(0, texts[0])
    return name, number, tuple(filter(None, keys))


def _points(
    headings: list[str], body: list[list[str]], at: int, platform: str, is_worksheet: bool
) -> str:
    """Return what the column with index `at` is out of, as written, or "" if unknown."""
    if platform == BRIGHTSPACE:
        found = re.search(r"MaxPoints:(\d+(?:[.,]\d+)?)", headings[at])
        return found[1] if found else ""
    if platform == CANVAS:
        # It comes before the students, and may be translated. It has a name, but no ID.
        id_at = [heading.casefold() for heading in headings].index("id")
        rows = [row for row in body if len(row) > at and row[0] and not row[id_at]]
        return rows[0][at] if rows else ""
    if not is_worksheet:
        return ""
    first = {heading.casefold(): text for heading, text in zip(headings, body[0], strict=False)}
    if "identifier" in first:
        return first.get("maximum grade") or " ".join(first.get("scale", "").split())
    following = "".join(body[0][at + 1 : at + 2])
    return following if _NUMBER.fullmatch(following) else ""
