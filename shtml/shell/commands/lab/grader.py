"""The commands that mark a class."""

import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from shtml.errors import ShtmlError, counted
from shtml.labs.form import Lab
from shtml.labs.format.catalog import find_lab, resolved
from shtml.labs.format.course import COURSE
from shtml.shell.common import SOURCE, F, example, say, warn
from shtml.writers.files import AnyPath, write_file, write_files

if TYPE_CHECKING:
    from shtml.labs.grading.attempts import Submission
    from shtml.labs.grading.marks import Mark, Marker

_DUE_FORMATS = ["%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M"]


@dataclass(frozen=True)
class _Options:
    """Those of `grade`."""

    csv: Path | None
    feedback: Path | None
    attempt: str
    due: datetime | None
    depth: int | None
    duplicates: str | None
    gradebook: Path | None
    column: str | None
    marks: Path | None
    match: dict[str, str]
    no_scale: bool
    overwrite: bool
    gradescope: Path | None

    def __post_init__(self) -> None:
        for_gradebook = {
            "--column": self.column,
            "--match": self.match,
            "--no-scale": self.no_scale,
            "--overwrite": self.overwrite,
            "--marks": self.marks,
        }
        for option, value in for_gradebook.items():
            if value and not self.gradebook:
                raise click.UsageError(f"{option} needs --gradebook.")
        if self.gradebook and not self.csv:
            raise click.UsageError("--gradebook needs --csv, to name the filled copy.")
        if self.gradescope and (self.gradebook or self.depth):
            raise click.UsageError("--gradescope marks one student: no --gradebook or --depth.")

    @property
    def table(self) -> Path | None:
        """Where our own table of marks goes."""
        return self.marks if self.gradebook else self.csv

    @property
    def output_files(self) -> list[Path]:
        return [path for path in (self.csv, self.marks, self.gradescope) if path]


def _path(_context: object, _option: object, given: str | None) -> Path | None:
    return None if given is None else Path(given).expanduser()


def _matches(_context: object, _option: object, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [entry.rpartition("=") for entry in given]
    if not all(student.strip() and key.strip() for student, _, key in pairs):
        raise click.BadParameter("write 'STUDENT=ID'.")
    return {student.strip(): key.strip() for student, _, key in pairs}


def _path_option(name: str, purpose: str, metavar: str = "FILE") -> Callable[[F], F]:
    return click.option(name, metavar=metavar, type=SOURCE, callback=_path, help=purpose)


@click.command(
    epilog=example(
        "shtml lab grade hw3.scm submissions.zip --csv marks.csv --feedback out/",
        "shtml lab grade hw3.scm submissions.zip --gradebook exported.csv --column Trees \\",
        "    --csv upload.csv",
    )
)
@click.argument("name")
@click.argument("export", type=SOURCE, callback=_path)
@_path_option("--csv", "Write a row for each student, or the filled --gradebook.")
@_path_option("--feedback", "Write what the checker says, for each student.", "FOLDER")
@click.option(
    "--attempt",
    type=click.Choice(["first", "last", "best"]),
    default="last",
    show_default=True,
    help="The one attempt that is marked.",
)
@click.option(
    "--due",
    type=click.DateTime(_DUE_FORMATS),
    metavar="'YYYY-MM-DD HH:MM'",
    help="Work after this minute is late, if the export has times.",
)
@click.option(
    "--depth",
    type=click.IntRange(min=0),
    metavar="N",
    help="Each file or folder N levels down is a student. With 0, all is one student's.",
)
@click.option(
    "--duplicates",
    type=click.Choice(["students", "attempts"]),
    help="What zip entries with one name are.",
)
@_path_option("--gradebook", "The CSV from Canvas, Moodle or Brightspace, to fill a copy of.")
@click.option("--column", metavar="TITLE", help="The gradebook's column to fill.")
@_path_option("--marks", "With --gradebook, also write a row for each student.")
@click.option(
    "--match",
    metavar="'STUDENT=ID'",
    multiple=True,
    callback=_matches,
    help="This student's work is for the gradebook's row with this id or username.",
)
@click.option("--no-scale", is_flag=True, help="Write the lab's points, whatever the column's are.")
@click.option("--overwrite", is_flag=True, help="Replace marks that the column already has.")
@_path_option("--gradescope", "Mark one student, and write Gradescope's results.json.")
def grade(name: str, export: Path, **given: Any) -> None:
    """Mark the work in a folder, a zip or a file. This runs its code, and is no sandbox."""
    from shtml.labs.check.lab_review import check_own_solution
    from shtml.labs.grading import gradescope
    from shtml.labs.grading.contents import Contents
    from shtml.labs.grading.marks import GRADING_SEED, Marker
    from shtml.labs.grading.outputs import check_outputs
    from shtml.labs.grading.supplies import supplies_of

    options = _Options(**given)
    reference = resolved(name)
    inputs = [export, *_lab_inputs(reference)]
    if options.gradebook:
        inputs.append(options.gradebook)
    check_outputs(options.output_files, options.feedback, inputs)
    lab = find_lab(reference)
    marker = Marker(reference, lab.tasks, Contents(lab), supplies=supplies_of(lab))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        submissions = _submissions(export, marker, options, Path(scratch))
        if submissions:
            _grade(lab, marker, submissions, options, Path(scratch))
            return
    check_own_solution(reference, lab, GRADING_SEED)
    if not options.gradescope:
        raise ShtmlError(f"{export} has no submission in it")
    write_file(options.gradescope, gradescope.no_results())


def _lab_inputs(reference: str) -> list[Path]:
    from shtml.labs.grading.gradescope import lab_files

    return [] if reference in COURSE else [Path(reference), *lab_files(reference)]


def _submissions(
    export: Path, marker: "Marker", options: _Options, scratch: Path
) -> list["Submission"]:
    from shtml.labs.grading.attempts import submission
    from shtml.labs.grading.exports import read_export
    from shtml.labs.grading.platforms import GRADESCOPE
    from shtml.labs.grading.reports import one_line
    from shtml.labs.grading.students import find_students

    not_work = [*options.output_files, options.feedback, options.gradebook]
    if marker.reference not in COURSE:
        not_work.append(Path(marker.reference))
    files = read_export(export, scratch, {path.resolve() for path in not_work if path})
    depth = 0 if options.gradescope else options.depth
    roll = find_students(files, export.resolve().name, marker.contents, depth, options.duplicates)
    for file in roll.left_out:
        warn(f"Left out {one_line(file.shown)}, which is no student's work.")
    submissions = []
    for student, uploads in roll.uploads.items():
        if options.gradescope:
            student = replace(student, platform=GRADESCOPE)
        submissions.append(submission(student, uploads, marker.contents, options.attempt))
    if options.due and not any(each.attempts[0].time for each in submissions):
        raise ShtmlError(f"--due needs times, and the names in {export} have none")
    return submissions


def _grade(
    lab: Lab, marker: "Marker", submissions: list["Submission"], options: _Options, scratch: Path
) -> None:
    """Whatever can be refused is refused before the marking, and all is written after it."""
    from shtml.labs.check.lab_review import check_own_solution
    from shtml.labs.grading import gradebooks, gradescope, mark_column, reports
    from shtml.labs.grading.summary import summary

    if options.gradebook:
        gradebook = gradebooks.read_gradebook(options.gradebook, options.column)
        matching = mark_column.match(
            gradebook, [each.student for each in submissions], options.match
        )
    check_own_solution(marker.reference, lab, marker.seed)
    marks = _marks(marker, submissions, options.due)
    lines = ["", *summary(lab.tasks, marks)]
    outputs: dict[AnyPath, bytes] = {}
    if options.table:
        outputs[options.table] = reports.table(lab.tasks, marks, options.due)
    if options.gradebook and options.csv:
        outputs[options.csv], report = mark_column.fill(
            gradebook, matching, marks, scale=not options.no_scale, overwrite=options.overwrite
        )
        lines += ["", *report]
    if options.gradescope:
        shown_at_once = gradescope.own_check(marker, lab, submissions[0], scratch)
        outputs[options.gradescope] = gradescope.results(marks[0], shown_at_once)
    if options.feedback:
        options.feedback.mkdir(parents=True, exist_ok=True)
        for name, content in reports.feedback_files(marks).items():
            outputs[options.feedback / name] = content
    write_files(outputs)
    say("\n".join(lines))


def _marks(marker: "Marker", submissions: list["Submission"], due: datetime | None) -> list["Mark"]:
    from shtml.labs.grading.reports import progress_line

    warn(f"Grading {counted(len(submissions), 'submission')}.")
    marks = []
    for mark in marker.mark_all(submissions):
        marks.append(mark)
        say(progress_line(mark, due))
        sys.stdout.flush()
        if len(marks) % 10 == 0:
            warn(f"{len(marks)} of {len(submissions)} graded.")
    return marks


@click.command("gradescope", epilog=example("shtml lab gradescope hw3.scm -o autograder.zip"))
@click.argument("name")
@click.option(
    "-o", "--output", metavar="FILE", default="autograder.zip", show_default=True, callback=_path
)
def make_autograder(name: str, output: Path) -> None:
    """Write an autograder for Gradescope. It holds the model answer, so do not hand it out."""
    from shtml.labs.check.lab_review import check_own_solution
    from shtml.labs.format import packed_labs
    from shtml.labs.grading import gradescope
    from shtml.labs.grading.marks import GRADING_SEED
    from shtml.labs.grading.outputs import check_outputs

    reference = resolved(name)
    if output.suffix.lower() != ".zip":
        raise click.UsageError("an autograder's name ends in .zip.")
    check_outputs([output], None, gradescope.lab_files(reference))
    lab = find_lab(reference)
    check_own_solution(reference, lab, GRADING_SEED)
    if reference not in COURSE:
        packed_labs.pack(lab)  # The autograder will have to, so it had better fail here than there.
    write_file(output, gradescope.autograder(reference))
    if fixed := ", ".join(task.label for task in lab.tasks if task.inputs is None):
        warn(f"{fixed}: with no inputs, students see every graded case in their own check")
    total = sum(task.points for task in lab.tasks)
    say(f"Wrote {output}. Upload it to Gradescope, and set the autograder's points to {total:g}.")
    say("It holds the model answer, so do not hand it out.")
