"""Whose each file of an export is. Where that is in doubt, we stop and ask."""

import filecmp
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import PurePath
from typing import TypeAlias

from shtml.errors import ShtmlError
from shtml.labs.grading.contents import Contents, original_name, refers_to
from shtml.labs.grading.exports import File
from shtml.labs.grading.platforms import CANVAS, Student, Upload, platform_uploads

Entries: TypeAlias = dict[str, list[File]]  # What a folder holds, each with the files under it.

ATTEMPT_FOLDER = re.compile(r"(?i)(?:attempt|try|version|v)[ _-]?(\d+)")
_MANIFEST = re.compile(r"(?i)index\.html?|readme(\.\w+)?|.*\.(csv|xlsx?|ya?ml)")
_CLASS_FOLDER = re.compile(
    r"(?i)(.*[\W_])?(submissions|subs|class|all|students|export|section|hand-?ins)([\W_\d].*)?"
)
_PROJECT_FOLDER = re.compile(r"(?i)src|code|lib|tests?|data|docs?|old|backup")
_CLASS_PER_STRAY = 5  # One student in this many may have left a second answer in their folder.


@dataclass(frozen=True)
class Roll:
    """Each student's files, and the lists and notes beside them that are nobody's work."""

    uploads: dict[Student, list[Upload]]
    left_out: list[File]


@dataclass(frozen=True)
class _Inside:
    """The entries that answer a task in what may be one student's folder, and their depth."""

    depth: int
    answers: Entries


def find_students(
    files: list[File], export: str, contents: Contents, depth: int | None, duplicates: str | None
) -> Roll:
    """Group the files of the export of this name.

    `depth` says how far down the students are, where 0 makes the export one student's.
    `duplicates` says whether zip entries with one name are "students" or "attempts".
    """
    if depth is None:
        uploads = _by_layout(files, export, contents)
    elif depth == 0:
        uploads = _one_student(files, export, 0)
    else:
        uploads = _at_depth(files, depth, contents)
    by_student = defaultdict(list)
    for upload in _without_duplicates(uploads, duplicates):
        by_student[upload.student].append(upload)
    in_order = sorted(by_student, key=lambda student: (student.label.casefold(), student.label))
    taken = {upload.file for upload in uploads}
    left_out = [file for file in files if file not in taken]
    return Roll({student: by_student[student] for student in in_order}, left_out)


def _by_layout(files: list[File], export: str, contents: Contents) -> list[Upload]:
    """Assign files to students by a platform's names, or else by the layout of folders."""
    wrappers = _wrappers(files)
    top = len(wrappers)
    if uploads := platform_uploads(files, top):
        _check_ids(uploads, top, contents)
        taken = {upload.file for upload in uploads}
        added_by_hand = [file for file in files if file not in taken]
        return uploads + _each_a_student(added_by_hand, top, contents)
    inside = [file for file in files if len(file.path) > top]
    if not inside:
        return []
    names = [export, *wrappers]
    if _is_one_student(_entries(inside, top), names, contents):
        own_names = [name for name in wrappers if not _CLASS_FOLDER.fullmatch(name)]
        return _one_student(inside, [*own_names, export][0], top)
    return _each_a_student(inside, top, contents)


def _wrappers(files: list[File]) -> list[str]:
    """Return the nested folders that enclose all the files, ignoring manifests."""
    wrappers: list[str] = []
    while True:
        depth = len(wrappers)
        files = [file for file in files if not _is_manifest(file, depth)]
        names = {file.path[depth] for file in files}
        if len(names) != 1 or any(len(file.path) == depth + 1 for file in files):
            return wrappers
        wrappers.append(names.pop())


def _is_manifest(file: File, depth: int) -> bool:
    """Return whether a file is an index, a README or a class list, directly at `depth`."""
    return len(file.path) == depth + 1 and bool(_MANIFEST.fullmatch(file.path[-1]))


def _entries(files: list[File], depth: int) -> Entries:
    """Group files by the name at `depth` in their paths."""
    entries = defaultdict(list)
    for file in files:
        if len(file.path) > depth:
            entries[file.path[depth]].append(file)
    return dict(entries)


def _is_one_student(entries: Entries, names: list[str], contents: Contents) -> bool:
    """Return True if the entries are one student's, and False if each is a student.

    `names` are the export and the folders that enclose the entries. Raise if it is unclear.
    """
    top = len(names) - 1
    is_called_a_class = bool(_CLASS_FOLDER.fullmatch(names[-1]))
    answers = {name: files for name, files in entries.items() if contents.tasks(files)}
    if len(entries) == 1:
        return top > 0 and not is_called_a_class
    if answers and all(map(ATTEMPT_FOLDER.fullmatch, answers)):
        return True
    if _overlap(answers, contents):
        if pair := _look_like_versions(answers):
            raise _one_or_many(pair, top)
        return False
    if not answers or _are_alike_folders(entries, top):
        return False
    return _is_one_answer(entries, answers, top, is_called_a_class, contents)


def _is_one_answer(
    entries: Entries, answers: Entries, top: int, is_called_a_class: bool, contents: Contents
) -> bool:
    """Return whether entries that share no task are one student's. Raise if it is unclear.

    They could also be the work of a very small class.
    """
    linked = _linked(entries, contents)
    others = [
        name
        for name, files in entries.items()
        if name not in answers
        and name not in linked
        and not _PROJECT_FOLDER.fullmatch(name)
        and not _is_manifest(files[0], top)
    ]
    if len(answers) == 1 and is_called_a_class:
        return False
    if not others and (len(answers) == 1 or linked.issuperset(answers)):
        return True
    has_folders = any(len(entries[name][0].path) > top + 1 for name in [*answers, *others])
    has_other_code = any(contents.is_code(entries[name][0]) for name in others)
    if top > 0 and not (is_called_a_class or has_folders or has_other_code):
        return True
    raise _one_or_many([*answers, *others][:2], top)


def _overlap(entries: Entries, contents: Contents) -> bool:
    """Whether two of the entries answer the same task."""
    answered: set[str] = set()
    for files in entries.values():
        tasks = contents.tasks(files)
        if tasks & answered:
            return True
        answered |= tasks
    return False


def _look_like_versions(answers: Entries) -> list[str]:
    """Two entries whose names suggest one author, as hw.py and hw (1).py do, if there are any."""
    for name in answers:
        original = original_name(name)[0]
        if original != name and original in answers:
            return [original, name]
    shortest, *others = sorted(answers, key=lambda name: len(PurePath(name).stem))
    extended = re.compile(re.escape(PurePath(shortest).stem) + r"[-_ .(]")
    if all(extended.match(name) or _PROJECT_FOLDER.fullmatch(name) for name in others):
        return [shortest, others[0]]
    if _PROJECT_FOLDER.fullmatch(shortest):
        return [shortest, others[0]]
    return []


def _are_alike_folders(entries: Entries, top: int) -> bool:
    """Whether they are all folders, of which two hold a file of the same name."""
    names = [
        {file.path[top + 1 :] for file in files}
        for files in entries.values()
        if not _is_manifest(files[0], top)
    ]
    return {()} not in names and any(one & other for one, other in combinations(names, 2))


def _linked(entries: Entries, contents: Contents) -> set[str]:
    """The entries that import or open another, and those that they import or open."""
    linked = set()
    for user, files in entries.items():
        code = "\n".join(map(contents.code, files))
        for name in entries:
            if code and name != user and refers_to(code, name):
                linked |= {user, name}
    return linked


def _one_or_many(names: list[str], top: int) -> ShtmlError:
    """Return the error that asks whether these entries are one student's."""
    return ShtmlError(
        f"cannot tell whether {' and '.join(names)} are one student's. Pass --depth {top + 1} if "
        f"each file or folder there is a student, or --depth {top} if they are all one student's. "
        "Or put each student's files in a folder of their own"
    )


def _one_student(files: list[File], name: str, top: int) -> list[Upload]:
    student = Student(name, name)
    return [Upload(file, student, file.path[top:]) for file in files]


def _each_a_student(files: list[File], top: int, contents: Contents) -> list[Upload]:
    """Treat each entry at depth `top` as a student. Raise if one may hold several."""
    entries = _entries(files, top)
    insides = {name: _answers_inside(own, contents) for name, own in entries.items()}
    insides = {name: inside for name, inside in insides.items() if inside.answers}
    crowded = {
        name: inside
        for name, inside in insides.items()
        if _overlap(inside.answers, contents) and not _look_like_versions(inside.answers)
    }
    for name, inside in crowded.items():
        is_group = _CLASS_FOLDER.fullmatch(name) or _looks_like_a_group(inside)
        if is_group or not _is_stray(inside, list(insides.values()), len(crowded), top):
            first, second, *_ = inside.answers
            raise ShtmlError(
                f"cannot tell whether {name} is one student: {first} and {second} in it answer "
                f"the same task. Pass --depth {top + 1} if it is, or --depth {inside.depth + 1} "
                "if each file or folder in it is a student"
            )
    return _at_depth(files, top + 1, contents)


def _answers_inside(own: list[File], contents: Contents) -> _Inside:
    """Return the entries that answer a task among what may be one student's files.

    Attempt folders and numbered copies are left out, since they are plainly one student's.
    """
    answering = [file for file in own if contents.tasks([file])]
    depth = len(_wrappers(answering))
    entries = _entries(answering, depth)
    answers = {}
    for name, files in entries.items():
        original = original_name(name)[0]
        is_copy = original != name and original in entries
        if not is_copy and not ATTEMPT_FOLDER.fullmatch(name):
            answers[name] = files
    return _Inside(depth, answers)


def _looks_like_a_group(inside: _Inside) -> bool:
    """Whether the answers are each in a folder, or are too many to be one student's."""
    are_folders = all(len(files[0].path) > inside.depth + 1 for files in inside.answers.values())
    return are_folders or len(inside.answers) > 3


def _is_stray(inside: _Inside, everyone: list[_Inside], crowded: int, top: int) -> bool:
    """Whether the rest of the class shows this folder to be one student's, with a backup in it.

    `crowded` is how many of the folders hold two answers to a task.
    """
    half = len(everyone) / 2
    loose = [each for each in everyone if each.depth == top]
    if len(loose) >= half:
        return False
    only_answers = Counter(min(each.answers) for each in everyone if len(each.answers) == 1)
    has_the_usual_name = any(only_answers[name] > half for name in inside.answers)
    return has_the_usual_name or crowded * _CLASS_PER_STRAY <= len(everyone)


def _at_depth(files: list[File], depth: int, contents: Contents) -> list[Upload]:
    """Treat each distinct path of length `depth` as a student, and return their uploads.

    A helper or a data file that lies beside them goes to each student whose code uses it.
    """
    entries = defaultdict(list)
    for file in files:
        entries[file.path[:depth]].append(file)
    loose = [
        file
        for file in files
        if file.stored and len(file.path) <= depth and not contents.tasks([file])
    ]
    used = {path: _used_by(own, loose, contents) for path, own in entries.items()}
    shared_files = {file for helpers in used.values() for file in helpers}
    shared_files |= {file for file in loose if _MANIFEST.fullmatch(file.path[-1])}
    paths = [path for path, own in entries.items() if not shared_files.issuperset(own)]
    is_one_folder = len({path[:-1] for path in paths}) == 1
    uploads = []
    for path in paths:
        student = Student(path[-1] if is_one_folder else "/".join(path), path[-1])
        for file in entries[path] + used[path]:
            uploads.append(Upload(file, student, file.path[depth:] or file.path[-1:]))
    return uploads


def _used_by(own: list[File], loose: list[File], contents: Contents) -> list[File]:
    """The loose files that an answer imports or opens, directly or through another of them."""
    if not loose or not contents.tasks(own):
        return []
    own_names = {name for file in own for name in file.path}
    unused = [file for file in loose if file.path[-1] not in own_names]
    code = "\n".join(map(contents.code, own))
    used = [file for file in unused if refers_to(code, file.path[-1])]
    return used + _used_by(own + used, unused, contents) if used else []


def _check_ids(uploads: list[Upload], top: int, contents: Contents) -> None:
    """Stop if a number that should be one student's seems to be several people's."""
    settle = f"Pass --depth {top + 1} if each file or folder there is a student, or rename them"
    first: dict[tuple[str, str], Upload] = {}
    for upload in uploads:
        other = first.setdefault((upload.student.platform, upload.student.id), upload)
        if other.student != upload.student:
            raise ShtmlError(
                f"{other.file.shown} and {upload.file.shown} have one {upload.student.platform} "
                f"id, but two names. {settle}"
            )
    if len(first) == 1 and uploads[0].student.platform == CANVAS:
        names = {original_name(upload.path[0])[0]: [upload.file] for upload in uploads}
        answers = {name: files for name, files in names.items() if contents.tasks(files)}
        if _overlap(answers, contents) and not _look_like_versions(answers):
            shown = " and ".join(files[0].shown for files in list(answers.values())[:2])
            raise ShtmlError(
                f"cannot tell whether {shown} are one Canvas student's. "
                f"Pass --depth {top} if they are. {settle}"
            )


def _without_duplicates(uploads: list[Upload], duplicates: str | None) -> list[Upload]:
    """Return the uploads, with zip entries of the same name settled as `duplicates` says.

    Under a platform's id, such entries are always one student's versions.
    """
    seen: dict[tuple[Student, tuple[str, ...]], list[File]] = defaultdict(list)
    settled = []
    for upload in uploads:
        earlier = seen[upload.student, upload.file.path]
        is_in_doubt = bool(earlier and upload.file.stored and not upload.student.platform)
        if is_in_doubt and duplicates == "students":
            label = f"{upload.student.label} #{len(earlier) + 1}"
            upload = replace(upload, student=replace(upload.student, label=label))
        elif is_in_doubt and duplicates is None:
            raise ShtmlError(
                f"the zip has two entries called {upload.file.shown}. Pass --duplicates students "
                "if they are two students', or --duplicates attempts if the later is a new attempt"
            )
        elif any(_are_the_same(upload.file, file) for file in earlier):
            continue
        earlier.append(upload.file)
        settled.append(upload)
    return settled


def _are_the_same(one: File, other: File) -> bool:
    if one.stored is None or other.stored is None:
        return one.stored == other.stored
    return filecmp.cmp(one.stored, other.stored, shallow=False)
