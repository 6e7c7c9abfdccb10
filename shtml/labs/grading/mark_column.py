"""Matching work to a gradebook's students, and putting their marks in its column."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from shtml.errors import ShtmlError, counted
from shtml.labs.grading.gradebooks import Gradebook, Row
from shtml.labs.grading.marks import Mark
from shtml.labs.grading.platforms import BRIGHTSPACE, Student
from shtml.labs.grading.reports import one_line

_EMPTY = ("", "-")  # Moodle writes a dash for no mark.
_SUFFIX = re.compile(r"(?i)\.(py|hy|scm|rkt|ss|ipynb|txt|zip|pdf|docx?)$")


@dataclass(frozen=True)
class Matching:
    """Each student's row. `ties` has the rows that could be a student's, where we cannot choose."""

    rows: dict[Student, Row]
    ties: dict[Student, list[Row]]


def match(gradebook: Gradebook, students: list[Student], given: dict[str, str]) -> Matching:
    """Match students to the rows of a gradebook. Raise if nobody matches.

    `given` has the instructor's own matches, from a student's label to a key of a row.
    """
    settled = dict(_given_match(gradebook, students, *each) for each in given.items())
    free_rows = [row for row in gradebook.rows if row not in settled.values()]
    possible = {student: [row] for student, row in settled.items()}
    for student in students:
        if student not in settled:
            possible[student] = _possible_rows(student, gradebook.platform, free_rows)
    if not any(possible.values()):
        raise ShtmlError(_nobody_matches(gradebook, students[0]))
    possible |= _by_word_order({each: possible[each] for each in students if each not in settled})
    claims = Counter(row for rows in possible.values() for row in rows)
    matching = Matching({}, {})
    for student, rows in possible.items():
        if len(rows) == 1 and claims[rows[0]] == 1:
            matching.rows[student] = rows[0]
        elif rows:
            matching.ties[student] = rows
    return matching


def _given_match(
    gradebook: Gradebook, students: list[Student], label: str, key: str
) -> tuple[Student, Row]:
    """Return the student and the row that one --match names. Raise unless each is unique."""
    named = [student for student in students if label in (student.label, student.id)]
    if len(named) != 1:
        raise ShtmlError(f"--match: the export has no student called {label!r}")
    rows = [row for row in gradebook.rows if key.removeprefix("#") in (*row.keys, row.id or None)]
    if len(rows) != 1:
        raise ShtmlError(f"--match: {counted(len(rows), 'row')} of the gradebook have {key!r}")
    return named[0], rows[0]


def _possible_rows(student: Student, platform: str, rows: list[Row]) -> list[Row]:
    """Return the rows that could be this student's.

    Ids decide, if both sides have them. Otherwise a whole key or a whole name must match.
    """
    if student.platform == platform and any(row.id for row in rows):
        return [row for row in rows if row.id == student.id]
    name = _SUFFIX.sub("", student.name)
    by_key = [row for row in rows if name.casefold() in map(str.casefold, row.keys)]
    words = _words(name)
    if by_key or not words:
        return by_key
    return [row for row in rows if words in (_words(row.name), _words(f"{row.name} {row.id}"))]


def _by_word_order(possible: dict[Student, list[Row]]) -> dict[Student, list[Row]]:
    """Narrow each student's rows by word order, to tell Ann Lee from Lee Ann.

    Return {} if any name shows that the export uses another order than the gradebook.

    A file that was named by hand may have either order.
    """
    narrowed = {}
    for student, rows in possible.items():
        if student.platform and rows:
            name = _words_in_order(student.name)
            narrowed[student] = [row for row in rows if _words_in_order(row.name) == name]
    return narrowed if all(narrowed.values()) else {}


def _words(name: str) -> list[str]:
    """A name's words, whatever their order."""
    return sorted(_words_in_order(name))


def _words_in_order(name: str) -> list[str]:
    """A name's words, with the first name first: "Lee, Ann" and "Ann Lee" are one name."""
    last, _, first = unicodedata.normalize("NFC", name).casefold().partition(",")
    return re.sub(r"[,_.-]", " ", re.sub("['’]", "", f"{first} {last}")).split()


def _nobody_matches(gradebook: Gradebook, example: Student) -> str:
    problem = f"none of the work, such as {example.label}, is by a student in the gradebook"
    if example.name == "anon":
        return f"{problem}. Anonymous work has no ids: download it again once names are shown"
    if gradebook.platform == BRIGHTSPACE and not any(row.name for row in gradebook.rows):
        return f"{problem}. Export the gradebook again, with Last Name and First Name"
    return f"{problem}. Check that both are of one course, or pass --match 'STUDENT=ID'"


def fill(
    gradebook: Gradebook, matching: Matching, marks: list[Mark], scale: bool, overwrite: bool
) -> tuple[bytes, list[str]]:
    """The gradebook with the marks in it, and the lines of a report on what was not filled."""
    total = Decimal(f"{sum(task.points for task in marks[0].result.tasks):.12g}")
    points = _number(gradebook.points)
    factor = Decimal(1)
    report = []
    if points is None:
        report.append(f"The gradebook does not say what it is out of. Marks are out of {total}.")
    elif points != total and scale and points and total:
        factor = points / total
        worth = "1 point" if total == 1 else f"{total} points"
        report.append(f"Marks are scaled from the lab's {worth} to the column's {points}.")
    elif points != total:
        report.append(f"It is out of {gradebook.points}, but the marks are out of {total}.")
    new_texts = {}
    differing = []
    for mark in marks:
        row = matching.rows.get(mark.submission.student)
        if row is None or not mark.is_established:
            continue
        text = _written(Decimal(f"{mark.result.score:.12g}") * factor, gradebook)
        if _number(row.cell.text) == _number(text):
            continue
        if row.cell.text not in _EMPTY:
            differing.append(f"{row} had {row.cell.text}, and earned {text}")
        if row.cell.text in _EMPTY or overwrite:
            new_texts[row.cell] = text
    report.insert(0, one_line(f"Filled {counted(len(new_texts), 'cell')} of {gradebook.column}."))
    report += _listed("Replaced" if overwrite else "Kept, as --overwrite was not given", differing)
    report += _unmatched(gradebook, matching, marks)
    return gradebook.sheet.changed(new_texts), report


def _number(text: str) -> Decimal | None:
    if not re.fullmatch(r"\d+([.,]\d+)?", text):
        return None
    return Decimal(text.replace(",", "."))


def _written(score: Decimal, gradebook: Gradebook) -> str:
    """Format a score to at most two places, with a decimal comma if the gradebook uses one."""
    rounded = score.quantize(Decimal("0.01"), ROUND_HALF_UP).normalize()
    separator = "," if "," in gradebook.points else "."
    return f"{rounded:f}".replace(".", separator)


def _unmatched(gradebook: Gradebook, matching: Matching, marks: list[Mark]) -> list[str]:
    """Return the report's lines on work that is empty, unchecked or not matched to a row."""
    claimed = set(matching.rows.values()).union(*matching.ties.values())
    without_work = [str(row) for row in gradebook.rows if row not in claimed]
    without_student = [
        mark.student
        for mark in marks
        if mark.submission.student not in matching.rows | matching.ties
    ]
    ties = [
        f"{student.label} may be {' or '.join(map(str, rows))}"
        for student, rows in matching.ties.items()
    ]
    unchecked = [mark.student for mark in marks if not mark.is_established]
    without_code = [mark.student for mark in marks if not mark.files]
    return [
        *_listed("Work that earned 0, as it holds no code", without_code),
        *_listed("Not filled, as the check itself failed", unchecked),
        *_listed("Students without work", without_work),
        *_listed("Work without a student", without_student),
        *_listed("Not filled, as the match is in doubt. Pass --match 'STUDENT=ID' for each", ties),
    ]


def _listed(heading: str, items: list[str]) -> list[str]:
    if not items:
        return []
    return [f"{heading}:", *(f"  {one_line(item)}" for item in items)]
