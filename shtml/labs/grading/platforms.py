"""What a learning platform's names for files say: whose they are, and when they came."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from os.path import commonprefix

from shtml.labs.grading.exports import File

CANVAS = "Canvas"
MOODLE = "Moodle"
BLACKBOARD = "Blackboard"
BRIGHTSPACE = "Brightspace"
GRADESCOPE = "Gradescope"

_CANVAS_FILE = r"_(?:(?P<number>\d+)_(?P<file>.+)|(?P<entry>(?:text|link)\.html))"
_CANVAS = re.compile(r"(?P<name>.*?)_(?P<late>(?i:LATE)_)?(?P<id>\d+)" + _CANVAS_FILE)
_ANONYMOUS = re.compile(r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]{5})" + _CANVAS_FILE)
_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_[a-z]*_?(?P<file>.*)")
_BLACKBOARD = re.compile(r"(?P<id>.+?_.+?)_attempt_(?P<stamp>\d{4}(?:-\d\d)+)_?(?P<file>.*)")
_BRIGHTSPACE = re.compile(
    r"""(?P<id>\d+)-\d+\ -\ (?P<name>.+?)
        \ -\ (?P<stamp>(?:(?!\ -\ ).)*\b20\d\d\b.*?)
        (?:\ -\ (?P<file>.+))?""",
    re.VERBOSE,
)
_RECEIPT = ".txt"  # Blackboard writes one for each attempt.
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_BRIGHTSPACE_TIME = re.compile(
    r"""(?: (?P<month>[a-z]{3})[a-z.]*\ (?P<day>\d\d?)
          | (?P<day_first>\d\d?)\ (?P<month_second>[a-z]{3})[a-z.]* )
        ,?\ (?P<year>\d{4}),?\ (?P<hour>\d\d?)[:_.]?(?P<minute>\d\d)(?!\d)\s?(?P<half>[ap])?""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Student:
    """A student. `label` is their unique name in reports, and `id` is the platform's, if any."""

    label: str
    name: str
    platform: str = ""
    id: str = ""


@dataclass(frozen=True)
class Upload:
    """A file, with its path as the student had it. Those of one attempt have the same `stamp`."""

    file: File
    student: Student
    path: tuple[str, ...]
    stamp: str = ""
    time: datetime | None = None
    late: bool | None = None
    number: int = 0  # Canvas numbers files as they come.


def platform_uploads(files: list[File], top: int) -> list[Upload]:
    """Return an Upload for each file whose name a platform made.

    `top` is the number of folders that enclose the whole export.
    """
    uploads = []
    canvas_folders = defaultdict(list)
    for file in files:
        if upload := _distinctly_named(file):
            uploads.append(upload)
            continue
        for depth in range(len(file.path)):
            if upload := _canvas(file, depth):
                canvas_folders[file.path[:depth]].append(upload)
                break
    for folder, found in canvas_folders.items():
        if _are_from_canvas(found, len(folder), top):
            uploads += found
    return _with_usernames(uploads)


def _distinctly_named(file: File) -> Upload | None:
    """Return the upload if Moodle, Blackboard or Brightspace named the file, or else None.

    Their names look like nothing else, so they count in any folder.
    """
    for depth, name in enumerate(file.path):
        if found := _MOODLE.fullmatch(name):
            student = Student(f"{found['name']}_{found['id']}", found["name"], MOODLE, found["id"])
            time = None
        elif found := _BLACKBOARD.fullmatch(name):
            student = Student(found["id"], found["id"], BLACKBOARD, found["id"])
            time = _time(map(int, found["stamp"].split("-")))
        elif found := _BRIGHTSPACE.fullmatch(name):
            label = f"{found['name']} ({found['id']})"
            student = Student(label, found["name"], BRIGHTSPACE, found["id"])
            time = _brightspace_time(found["stamp"])
        else:
            continue
        path = file.path[depth + 1 :]
        if found["file"] and found["file"] != _RECEIPT:
            path = (found["file"], *path)
        return Upload(file, student, path, found.groupdict().get("stamp", ""), time)
    return None


def _canvas(file: File, depth: int) -> Upload | None:
    """Return the upload if the name at `depth` in a file's path looks like Canvas's."""
    found = _ANONYMOUS.fullmatch(file.path[depth]) or _CANVAS.fullmatch(file.path[depth])
    if not found:
        return None
    student = Student(f"{found['name']}_{found['id']}", found["name"], CANVAS, found["id"])
    path = (found["file"] or found["entry"], *file.path[depth + 1 :])
    late = bool(found["late"])
    stamp = "late" if late else ""
    return Upload(file, student, path, stamp, late=late, number=int(found["number"] or 0))


def _are_from_canvas(uploads: list[Upload], depth: int, top: int) -> bool:
    """Return whether the Canvas-like names in one folder really are from Canvas.

    Any name with two numbers in it looks like one of Canvas's, such as hw_2026_10_ann.py.
    """
    if depth > top and len({upload.student.id for upload in uploads}) < 2:
        return False
    names = defaultdict(set)
    for upload in uploads:
        is_date = re.fullmatch(r"20\d\d", upload.student.id) and 1 <= upload.number <= 12
        if not is_date:
            names[upload.student.id, upload.number].add(upload.file.path[depth])
    return any(len(sharing_a_number) == 1 for sharing_a_number in names.values())


def _with_usernames(uploads: list[Upload]) -> list[Upload]:
    """Return the uploads, with the assignment's name removed from Blackboard's usernames.

    Blackboard joins the two with a _, which either may also contain.
    """
    joined = {each.student.id for each in uploads if each.student.platform == BLACKBOARD}
    if len(joined) == 1:
        assignment = min(joined).partition("_")[0]
    else:
        assignment = commonprefix(sorted(joined)).rpartition("_")[0]
    renamed = []
    for upload in uploads:
        if upload.student.platform == BLACKBOARD:
            username = upload.student.id.removeprefix(f"{assignment}_")
            upload = replace(upload, student=Student(username, username, BLACKBOARD, username))
        renamed.append(upload)
    return renamed


def _brightspace_time(stamp: str) -> datetime | None:
    """Return the time in one of Brightspace's file names, or None if it cannot be read.

    >>> print(_brightspace_time("Oct 1, 2026 1205 AM"))
    2026-10-01 00:05:00
    """
    found = _BRIGHTSPACE_TIME.match(stamp.lower())
    if not found:
        return None
    month = found["month"] or found["month_second"]
    if month not in _MONTHS:
        return None
    hour = int(found["hour"])
    if found["half"]:
        hour %= 12
    if found["half"] == "p":
        hour += 12
    day = int(found["day"] or found["day_first"])
    return _time([int(found["year"]), _MONTHS.index(month) + 1, day, hour, int(found["minute"])])


def _time(fields: Iterable[int]) -> datetime | None:
    """The time with this year, month, day, hour, minute and second, if there is one."""
    year, month, day, hour, minute, second, *_ = [*fields, 0, 0, 0, 0]
    try:
        return datetime(year, month, day, hour, minute, second)
    except ValueError:
        return None
