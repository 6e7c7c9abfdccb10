"""The table of marks for the instructor, and a file of feedback for each student."""

import re
from collections.abc import Sequence
from datetime import datetime

from shtml.errors import printable
from shtml.labs.form import Task
from shtml.labs.grading.marks import Mark, is_withheld
from shtml.writers.rows import csv_line

WITHHELD = (
    "This work has no mark yet, as the check itself failed. Ask your instructor to mark it by hand."
)
_COLUMNS = ("total", "reason", "file", "passed over", "attempt", "submitted", "late", "notes")
_LATENESS = {True: "yes", False: "no", None: ""}
_MAX_NAME_BYTES = 200


def table(tasks: Sequence[Task], marks: list[Mark], due: datetime | None) -> bytes:
    """Return the marks as CSV, with a byte order mark so that Excel reads names correctly."""
    headings = ["student"]
    for task in tasks:
        is_taken = task.label in ("student", *_COLUMNS)
        headings.append(f"{task.label} (task)" if is_taken else task.label)
    rows = [[*headings, *_COLUMNS], *(_row(mark, due) for mark in marks)]
    return "".join(f"{csv_line(row)}\r\n" for row in rows).encode("utf-8-sig")


def _row(mark: Mark, due: datetime | None) -> list[str]:
    time = mark.attempt.time
    return [
        mark.student,
        *(_points(mark, task) for task in mark.result.tasks),
        _score(mark),
        mark.reason,
        ", ".join(mark.files),
        ", ".join(mark.passed_over),
        _which_attempt(mark),
        f"{time:%Y-%m-%d %H:%M}" if time else "",
        _LATENESS[mark.attempt.is_late(due)],
        " ".join(mark.remarks),
    ]


def _points(mark: Mark, task: Task) -> str:
    if is_withheld(mark.result.verdict_on(task)):
        return ""
    return f"{mark.result.points(task):g}"


def _score(mark: Mark) -> str:
    return f"{mark.result.score:g}" if mark.is_established else ""


def _which_attempt(mark: Mark) -> str:
    return f"{mark.attempt.number} of {len(mark.submission.attempts)}"


def one_line(text: str) -> str:
    """A name, written so that it cannot pass for further lines of a report."""
    return printable(text).replace("\n", "\\n")


def progress_line(mark: Mark, due: datetime | None) -> str:
    """The score, whose it is, and whatever about it an instructor should know."""
    total = sum(task.points for task in mark.result.tasks)
    remarks = []
    if len(mark.submission.attempts) > 1:
        remarks.append(f"Attempt {_which_attempt(mark)}.")
    if mark.attempt.is_late(due):
        remarks.append("Late.")
    if not mark.files:
        remarks.append(mark.reason)
    remarks += mark.remarks
    line = f"{_score(mark) or '?'}/{total:g}  {mark.student}"
    if remarks:
        line += f"  ({' '.join(remarks)})"
    return one_line(line)


def feedback(mark: Mark) -> str:
    """What the checker says of the attempt that was marked."""
    heading = ", ".join(mark.files) or mark.student
    if len(mark.submission.attempts) > 1:
        heading += f" (attempt {_which_attempt(mark)})"
    told = str(mark.result)
    if not mark.is_established:
        without_total = told.rpartition("\n")[0]
        told = f"{without_total}\n{WITHHELD}"
    return "\n".join([*map(one_line, [heading, *mark.notes]), told]) + "\n"


def feedback_files(marks: list[Mark]) -> dict[str, bytes]:
    """Each student's feedback, under a name that differs from the others on any file system."""
    files = {}
    taken = set()
    for mark in marks:
        stem = re.sub(r"[^\w .,@+=()#-]", "_", mark.student)
        stem = stem.encode()[:_MAX_NAME_BYTES].decode(errors="ignore")
        name = f"{stem}.txt"
        copies = 1
        while name.casefold() in taken:
            copies += 1
            name = f"{stem} ({copies}).txt"
        taken.add(name.casefold())
        files[name] = feedback(mark).encode(errors="replace")
    return files
