"""Marking: one attempt for each student, in a folder that holds nothing else."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from shtml.errors import ShtmlError
from shtml.labs.check.answers import answers_in
from shtml.labs.check.checker import Result, check
from shtml.labs.feedback.findings import CHECK_FAILED, Verdict, failure
from shtml.labs.form import Task
from shtml.labs.grading.attempts import Attempt, Submission, lay_out
from shtml.labs.grading.contents import Contents
from shtml.labs.grading.platforms import Upload
from shtml.labs.grading.supplies import Supply, fill_in

STUDENTS_SEED = 0
GRADING_SEED = 1
_MAX_SPARE_FILES = 8  # How many files are tried, beyond one for each task.
_MAX_EARLIER_ATTEMPTS = 3  # How many are tried, to see whether one would have earned more.


def is_withheld(verdict: Verdict) -> bool:
    """Whether the checker itself failed, so that the answer may be right or wrong."""
    return verdict.reason.startswith(CHECK_FAILED)


@dataclass(frozen=True)
class Mark:
    """What one attempt earned. `files` are those that counted."""

    submission: Submission
    attempt: Attempt
    result: Result
    files: list[str]
    notes: list[str]
    better: "Mark | None" = None  # That of an earlier attempt, which would have earned more.

    @property
    def student(self) -> str:
        return self.submission.student.label

    @property
    def passed_over(self) -> list[str]:
        """The student's files that were not marked, in any attempt."""
        uploads = [upload for attempt in self.submission.attempts for upload in attempt.uploads]
        names = dict.fromkeys(upload.file.shown for upload in uploads if upload.file.stored)
        return [name for name in names if name not in self.files]

    @property
    def reason(self) -> str:
        """Why the tasks that earned nothing did so."""
        reasons = [self.result.verdict_on(task).reason for task in self.result.failed]
        return " ".join(" ".join(dict.fromkeys(reasons)).split())

    @property
    def is_established(self) -> bool:
        """False if the checker itself failed on a task, which may then be right."""
        return not any(is_withheld(self.result.verdict_on(task)) for task in self.result.tasks)

    @property
    def remarks(self) -> list[str]:
        """What an instructor should know before signing it, in sentences."""
        remarks = [
            f"In {verdict.task}, the model's {' and '.join(verdict.stand_ins)} stood in."
            for verdict in map(self.result.verdict_on, self.result.tasks)
            if verdict.stand_ins
        ]
        if not self.is_established:
            remarks.append("The check itself failed, so mark this by hand.")
        if self.better:
            score = self.better.result.score
            remarks.append(f"Attempt {self.better.attempt.number} would have earned {score:g}.")
        return remarks + self.notes


@dataclass(frozen=True)
class _Checked:
    """One file's result, and the labels of the tasks that it defines and that it passes."""

    name: str
    result: Result
    defined: set[str]
    passed: set[str]
    number: int  # Higher for a later upload, where the platform says.

    @property
    def rank(self) -> tuple[float, bool, int]:
        """A sort key: by score, then by whether it defines a task, then by the later upload."""
        return self.result.score, bool(self.defined), self.number

    def is_rival_of(self, other: "_Checked") -> bool:
        """Whether one has a wrong definition of a task that the other passes."""
        wrong_here = self.defined - self.passed
        wrong_there = other.defined - other.passed
        return bool(wrong_here & other.passed or wrong_there & self.passed)


@dataclass(frozen=True)
class Marker:
    """Marks by the lab that `reference` names, on the inputs that `seed` gives."""

    reference: str
    tasks: Sequence[Task]
    contents: Contents
    seed: int = GRADING_SEED
    supplies: Sequence[Supply] = ()

    def mark_all(self, submissions: list[Submission]) -> Iterator[Mark]:
        """Each student's mark, in order, worked out on all the cores."""
        pool = ThreadPoolExecutor(_cores())
        try:
            yield from pool.map(self.mark, submissions)
        finally:
            pool.shutdown(cancel_futures=True)

    def mark(self, submission: Submission) -> Mark:
        """Mark a submission, and return the mark of its best attempt.

        The earliest wins a tie, as it is the least late. If no attempt passes every task and one
        could not be checked, that one's mark is returned, since it might be the best.
        """
        marks = [self._mark_attempt(submission, attempt) for attempt in submission.to_mark]
        best = max(marks, key=lambda mark: mark.result.score)
        if not best.result.failed:
            return best
        for mark in marks:
            if not mark.is_established:
                return mark
        notes = best.notes + self._answered_elsewhere(best)
        return replace(best, notes=notes, better=self._better_earlier(best))

    def _answered_elsewhere(self, mark: Mark) -> list[str]:
        """Notes on other attempts that define a task which the marked one lacks."""
        lacking = {task.label for task in mark.result.failed}
        lacking -= self.contents.tasks(mark.attempt.files)
        notes = []
        for attempt in mark.submission.attempts:
            if labels := ", ".join(sorted(lacking & self.contents.tasks(attempt.files))):
                notes.append(f"Attempt {attempt.number} answers {labels}, and was not counted.")
        return notes

    def _better_earlier(self, mark: Mark) -> Mark | None:
        """The best of the few attempts before those that were marked, if it earns more."""
        submission = mark.submission
        before = submission.attempts[: submission.to_mark[0].number - 1]
        answering = [attempt for attempt in before if self.contents.tasks(attempt.files)]
        best = mark
        for attempt in reversed(answering[-_MAX_EARLIER_ATTEMPTS:]):
            earlier = self._mark_attempt(submission, attempt)
            if earlier.result.score > best.result.score:
                best = earlier
            if not best.result.failed:
                break
        return None if best is mark else best

    def _mark_attempt(self, submission: Submission, attempt: Attempt) -> Mark:
        checked = self._check_files(attempt)
        if not checked:
            problems = [self.contents.problem(each.file) for each in attempt.uploads if each.path]
            why = "; ".join([*filter(None, problems)][:3]) or "nothing was handed in"
            result = Result([failure("", "undefined", f"Not graded: {why}.")], self.tasks)
            return Mark(submission, attempt, result, [], submission.notes)
        counted = _counted(checked)
        files = sorted(each.name for each in counted)
        notes = list(submission.notes)
        for file in attempt.files:
            if file.shown not in files and self.contents.tasks([file]):
                notes.append(f"{file.shown} answers the same tasks, and was not counted.")
        notes += [f"{file.problem}." for file in attempt.files if file.problem]
        return Mark(submission, attempt, self._combined(counted, checked), files, notes)

    def _check_files(self, attempt: Attempt) -> list[_Checked]:
        """Check the files that may hold an answer, the likeliest first, until all tasks pass."""
        with_code = [upload for upload in attempt.uploads if self.contents.code(upload.file)]
        with_code.sort(key=lambda upload: (-upload.number, upload.file.shown))
        with_code.sort(key=self._likelihood, reverse=True)
        likely = [upload for upload in with_code if any(self._likelihood(upload))]
        checked: list[_Checked] = []
        for upload in (likely or with_code)[: len(self.tasks) + _MAX_SPARE_FILES]:
            result = self._check_file(upload, attempt)
            passed = {task.label for task in self.tasks if task not in result.failed}
            defined = self.contents.tasks([upload.file])
            checked.append(_Checked(upload.file.shown, result, defined, passed, upload.number))
            if not result.failed:
                break
        return checked

    def _check_file(self, upload: Upload, attempt: Attempt) -> Result:
        """Each file gets a fresh copy of the attempt, as the one before may have changed it."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            try:
                answers = answers_in(lay_out(attempt, Path(folder))[upload])
            except (ShtmlError, KeyError):
                why = f"{CHECK_FAILED}: {upload.file.shown} cannot be copied under that name."
                return Result([failure("", "undefined", why)], self.tasks)
            fill_in(Path(answers[0].filename).parent, self.supplies)
            return check(self.reference, self.tasks, answers, self.seed)

    def _likelihood(self, upload: Upload) -> tuple[int, int]:
        """How many tasks a file defines, and how many it names."""
        code = self.contents.code(upload.file).replace("_", "-")
        named = [task for task in self.tasks if task.label in code]
        return len(self.contents.tasks([upload.file])), len(named)

    def _combined(self, counted: list[_Checked], checked: list[_Checked]) -> Result:
        """Merge several files' results, taking each task's verdict from the file that has it.

        Repairs are removed, so that feedback never gives away a corrected line.
        """
        verdicts: list[Verdict] = []
        for task in self.tasks:
            passing = [each for each in counted if task.label in each.passed]
            defining = [each for each in counted if task.label in each.defined]
            unknown = [
                each
                for each in checked
                if task.label in each.defined and is_withheld(each.result.verdict_on(task))
            ]
            verdict = (passing or unknown or defining or counted)[0].result.verdict_on(task)
            verdicts.append(replace(verdict, task=task.label, repair="", suffix=""))
        for each in counted:
            verdicts += [one for one in each.result.verdicts if one.passed and not one.task]
        return Result(verdicts, self.tasks)


def _counted(checked: list[_Checked]) -> list[_Checked]:
    """The best file, with those that add other tasks to it and are not its rivals."""
    best, *others = sorted(checked, key=lambda each: each.rank, reverse=True)
    counted = [best]
    for file in others:
        covered = {label for each in counted for label in each.defined | each.passed}
        is_rival = any(file.is_rival_of(each) for each in counted)
        if not is_rival and (file.defined | file.passed) - covered:
            counted.append(file)
    return counted


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
