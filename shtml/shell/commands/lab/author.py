"""The command that makes a lab ready to hand out."""

from pathlib import Path

import click

from shtml.errors import ShtmlError
from shtml.labs.form import Lab
from shtml.labs.format.catalog import find_lab, model_file, resolved
from shtml.shell.common import example, say, warn
from shtml.writers.files import write_file

_NOTHING_TO_COMPARE = (
    "no other input gave a result to compare. Your answer raised an error, took long, "
    "or returned something such as a function whose type the signature does not give"
)


@click.command(epilog=example("shtml lab pack hw3.scm -o hw3.lab", "shtml lab pack labs/trees/"))
@click.argument("name")
@click.option("-o", "--output", metavar="FILE", help="[default: the lab's name, and .lab]")
@click.option("--repairs", is_flag=True, help="Let the last hint show a student's line put right.")
def pack(name: str, output: str | None, repairs: bool) -> None:
    """Test a lab, and write it for students to start and check, with no model answer in it."""
    from shtml.labs.check.lab_review import check_own_solution, check_starters
    from shtml.labs.format import packed_labs
    from shtml.labs.format.notation import refuse_slips
    from shtml.shell.sheets.reader import read_sheet

    reference = resolved(name)
    lab = find_lab(reference)
    output = output or f"{lab.name}.lab"
    if not output.endswith(".lab"):
        raise click.UsageError("a packed lab's name ends in .lab.")
    _refuse_to_overwrite(Path(output).expanduser(), reference)
    read_sheet(lab.lesson, "lesson.md")  # It raises if a student could not open the lesson.
    refuse_slips(lab)
    check_own_solution(reference, lab, seed=0)
    check_starters(lab)
    packed = packed_labs.pack(lab, repairs=repairs)
    _list_survivors(reference, lab)
    _list_doubts(lab)
    write_file(output, packed)
    if lab.stubs:
        _describe_one_file(lab)
    elif fixed := ", ".join(task.label for task in lab.tasks if task.inputs is None):
        warn(f"{fixed}: with no inputs, every graded case is in {output}, so a table can pass")
    say(f"Wrote {output}. Students run:  shtml lab start {Path(output).name}")


def _describe_one_file(lab: Lab) -> None:
    from shtml.labs.run.models import LiveModel

    say(f"The tasks are {', '.join(task.name for task in lab.tasks)}.")
    if lab.left_out:
        say(
            f"The starter leaves out {', '.join(lab.left_out)}, which no example needs. "
            'To hand one out, put the comment "given" above it.'
        )
    if lab.comments_left_out:
        say("The starter leaves out these comments, whose code may give an answer away:")
    for comment in lab.comments_left_out:
        say(f"  line {comment.line}: {' '.join(comment.text.split())}")
    model = LiveModel(lab)
    for task in lab.tasks:
        count = len(model.cases(task)) - len(task.examples)
        if count:
            inputs = "only 1 more input" if count == 1 else f"{count} more inputs"
            say(f"{task.name} is tried on {inputs}, from {task.inputs_in_words}.")
        else:
            reason = task.why_no_inputs or _NOTHING_TO_COMPARE
            warn(f"Only the examples count for {task.name}, since {reason}.")


def _refuse_to_overwrite(output: Path, reference: str) -> None:
    """The output may be a link to one of the lab's own files."""
    source = Path(reference)
    sources = [source]
    if source.is_dir():
        sources = [path for path in source.iterdir() if path.suffix != ".lab"]
    if output.exists() and any(path.is_file() and path.samefile(output) for path in sources):
        raise ShtmlError(f"{output} is the lab's own source; name another file with -o")


def _list_survivors(reference: str, lab: Lab) -> None:
    from shtml.labs.format.survivors import lines_in_file, survivors

    for found in survivors(lab):
        path = model_file(reference, found.suffix)
        caught = found.tried - len(found.mutations)
        say(f"{path.name}: the cases catch {caught} of {found.tried} small changes to the model.")
        if not found.mutations:
            continue
        say("These pass every case. Add a case for each one that is a wrong answer:")
        lines = lines_in_file(lab.code(found.suffix), path)
        for mutation in found.mutations:
            line = lines.get(mutation.span.line, mutation.span.line)
            say(f"  {path.name}:{line}: {mutation}")


def _list_doubts(lab: Lab) -> None:
    from shtml.labs.format.leaks import doubts
    from shtml.labs.format.student_parts import ModelAnswer

    for suffix in lab.suffixes:
        for doubt in doubts(ModelAnswer(lab, suffix)):
            warn(doubt)
