"""A student's attempts, in order, and the folder in which one of them is run."""

import shutil
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from shtml.errors import ShtmlError
from shtml.labs.grading.contents import Contents, original_name
from shtml.labs.grading.exports import File, name_on_disk
from shtml.labs.grading.platforms import BRIGHTSPACE, CANVAS, Student, Upload
from shtml.labs.grading.students import ATTEMPT_FOLDER

CHOICES = ("first", "last", "best")


@dataclass(frozen=True)
class Attempt:
    """The files that were handed in together. Attempts are numbered from 1."""

    number: int
    uploads: list[Upload]

    @property
    def time(self) -> datetime | None:
        return self.uploads[0].time

    @property
    def files(self) -> list[File]:
        return [upload.file for upload in self.uploads]

    def is_late(self, due: datetime | None) -> bool | None:
        """Return whether it was late, or None if unknown. The whole minute `due` is on time."""
        if due and self.time:
            return self.time.replace(second=0) > due
        return self.uploads[0].late


@dataclass(frozen=True)
class Submission:
    """All that a student handed in, and the attempts of which the best is to count."""

    student: Student
    attempts: list[Attempt]
    to_mark: list[Attempt]
    notes: list[str]


def submission(
    student: Student, uploads: list[Upload], contents: Contents, choice: str
) -> Submission:
    """Sort a student's uploads into attempts, and choose those to mark.

    `choice` is one of CHOICES. An attempt that answers no task is skipped, if another does.
    """
    groups = [
        version
        for batch in _batches(uploads, must_be_in_order=choice != "best")
        for version in _versions(batch, student.platform, contents)
    ]
    attempts = [Attempt(number, group) for number, group in enumerate(groups, 1)]
    with_code = [
        attempt
        for attempt in attempts
        if any(contents.is_code(upload.file) for upload in attempt.uploads)
    ]
    answering = [attempt for attempt in attempts if contents.tasks(attempt.files)]
    to_mark = answering or with_code or attempts
    notes = [
        f"Attempt {attempt.number} answers no task, and was skipped."
        for attempt in attempts
        if attempt not in to_mark
    ]
    if choice == "first":
        to_mark = to_mark[:1]
    elif choice == "last":
        to_mark = to_mark[-1:]
    return Submission(student, attempts, to_mark, notes)


def lay_out(attempt: Attempt, folder: Path) -> dict[Upload, Path]:
    """Copy an attempt into an empty folder, and return where each file is.

    A file that was renamed as helper-1.py is there as helper.py too.
    """
    places = {}
    for upload in attempt.uploads:
        if place := _copy(upload, folder, upload.path):
            places[upload] = place
    taken = {upload.path for upload in attempt.uploads}
    for upload in sorted(places, key=_age, reverse=True):
        original = (*upload.path[:-1], original_name(upload.path[-1])[0])
        if original not in taken:
            taken.add(original)
            _copy(upload, folder, original)
    return places


def _copy(upload: Upload, folder: Path, path: tuple[str, ...]) -> Path | None:
    """Copy an upload to `path` within `folder`. Return the copy, or None if that fails."""
    if upload.file.stored is None or not path:
        return None
    place = folder.joinpath(*(name_on_disk(name) for name in path if name != ".."))
    # A zip may hold a file and a folder of one name, and a file may be unreadable.
    with suppress(FileExistsError, NotADirectoryError, IsADirectoryError, PermissionError):
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(upload.file.stored, place)
        return place
    return None


def _batches(uploads: list[Upload], must_be_in_order: bool) -> list[list[Upload]]:
    """The attempts that the platform's stamps or the student's folders tell apart, oldest first."""
    by_stamp = defaultdict(list)
    for upload in _stamped_by_folder(uploads):
        by_stamp[upload.stamp].append(upload)
    batches = [by_stamp[stamp] for stamp in sorted(by_stamp, key=lambda stamp: (len(stamp), stamp))]
    untimed = [batch[0] for batch in batches if batch[0].time is None]
    if not untimed:
        return sorted(batches, key=lambda batch: batch[0].time or datetime.min)
    if must_be_in_order and len(batches) > 1 and untimed[0].student.platform == BRIGHTSPACE:
        raise ShtmlError(
            f"cannot read the time in {untimed[0].file.shown}, so that student's attempts have no "
            "order. Download the export in English, or pass --attempt best"
        )
    return batches


def _stamped_by_folder(uploads: list[Upload]) -> list[Upload]:
    """Stamp each upload with the number of its folder, such as attempt2.

    If any is outside such a folder, or already has a stamp, all are returned unchanged.
    """
    stamped = []
    for upload in uploads:
        found = ATTEMPT_FOLDER.fullmatch(upload.path[0]) if len(upload.path) > 1 else None
        if upload.stamp or not found:
            return uploads
        stamped.append(replace(upload, stamp=str(int(found[1]))))
    return stamped


def _versions(uploads: list[Upload], platform: str, contents: Contents) -> list[list[Upload]]:
    """An attempt for each version of a file of code. Other files are part of all of them."""
    by_original = defaultdict(list)
    for upload in sorted(uploads, key=_age):
        by_original[_original_path(upload.path, platform)].append(upload)
    families = list(by_original.values())
    versioned = [
        family
        for original, family in by_original.items()
        if _are_versions_of_code(original, family, contents)
    ]
    count = max(map(len, versioned), default=1)
    attempts: list[list[Upload]] = [[] for _ in range(count)]
    for family in families:
        is_data = not contents.is_code(family[0].file)
        for index, attempt in enumerate(attempts):
            if family in versioned or (is_data and len(family) == count):
                attempt.append(family[min(index, len(family) - 1)])
            else:
                attempt += family
    return attempts


def _original_path(path: tuple[str, ...], platform: str) -> tuple[str, ...]:
    """The path without the numbers that mark a later version.

    Canvas numbers the name of an upload. On other platforms, a number is the student's own.
    """
    if not platform:
        return tuple(original_name(name)[0] for name in path)
    if platform == CANVAS:
        return (original_name(path[0])[0], *path[1:])
    return path


def _are_versions_of_code(
    original: tuple[str, ...], family: list[Upload], contents: Contents
) -> bool:
    """Return whether files with the same `original` path are versions of one file of code.

    hw.py and hw-1.py are versions. part-1.py and part-2.py are if they share a task.
    """
    if len(family) < 2 or not any(contents.is_code(upload.file) for upload in family):
        return False
    paths = [upload.path for upload in family]
    if original in paths or len(set(paths)) < len(paths) or "(" in paths[-1][-1]:
        return True
    return bool(set.intersection(*(contents.tasks([upload.file]) for upload in family)))


def _age(upload: Upload) -> tuple[int, list[int]]:
    """A key that puts a file's versions in order, oldest first."""
    return upload.number, [original_name(name)[1] for name in upload.path]
