"""The `shtml lab` commands."""

import json
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from textwrap import fill
from typing import Any

import click

from shtml.errors import ShtmlError, counted
from shtml.labs.answers import answers_in
from shtml.labs.catalog import COURSE, declared_lab, find_lab, open_lab, resolved
from shtml.labs.form import Lab
from shtml.labs.progress import note_progress, progress
from shtml.language import language_of_file
from shtml.shell.common import SOURCE, example, say, warn
from shtml.writers.files import write_file


def _in_any_language(command: Callable[..., Any]) -> Callable[..., Any]:
    for flag, suffix in [("--scheme", "scm"), ("--python", "py"), ("--hy", "hy")]:
        command = click.option(flag, "suffix", flag_value=suffix, help=f"In {flag[2:].title()}.")(
            command
        )
    return command


@click.group(epilog=example("shtml lab start pairs --python", "shtml lab check lab_pairs.py"))
def lab() -> None:
    """Exercises on recursion over trees. NAME is a lab's name or number, or a lab file's path."""


@lab.command("list", epilog=example("shtml lab list"))
def list_labs() -> None:
    """Show the labs in order, and how each stood at its last check."""
    known = progress()
    for number, name in enumerate(COURSE, 1):
        found, failed = find_lab(name), known.get(name)
        state = (
            ""
            if failed is None
            else f"  ({len(found.tasks) - len(failed)} of {len(found.tasks)})"
            if failed
            else "  ✓"
        )
        say(f"{number:2}  {name:17}{found.title}{state}")
    if following := next((name for name in COURSE if known.get(name) != []), None):
        say(
            f"\n{'Go on' if known else 'Begin'} with:  shtml lab start {following} --python"
            "   (or --hy, or --scheme)"
        )


@lab.command(epilog=example("shtml lab start i-to-b --python"))
@click.argument("name")
@click.option("--bare", is_flag=True, help="Leave the cases of each function to you.")
@_in_any_language
def start(name: str, suffix: str | None, bare: bool) -> None:
    """Write a lab's starter into this folder; by default in Hy."""
    found = open_lab(name)
    suffix = suffix or ("hy" if "hy" in found.suffixes else found.suffixes[0])
    filename = found.filename(suffix)
    starter = found.starter(suffix, name if Path(name).is_file() else found.name, bare)
    try:
        with open(filename, "x", encoding="utf-8") as file:
            file.write(starter)
    except FileExistsError:
        raise ShtmlError(f"{filename} is here already; move it away to start afresh") from None
    say(f"Wrote {filename}. Fill it in, then run:  shtml lab check {filename}")


@lab.command(epilog=example("shtml lab check lab_pairs.hy --watch"))
@click.argument("file", type=SOURCE)
@click.option("--lab", "name", metavar="NAME", help="If the file's first line does not say.")
@click.option("--watch", is_flag=True, help="Check again whenever the file is saved.")
def check(file: str, name: str | None, watch: bool) -> None:
    """Check an answer. The status is 0 if all of it passes, and 1 if not."""
    from shtml.labs import checking

    path = Path(file)
    if not path.exists() and file in COURSE:
        raise ShtmlError(f"check takes your file, such as {find_lab(file).filename('py')}")
    if not (declared := name or declared_lab(path)):
        raise ShtmlError(f"{file} does not say which lab it is for; name that with --lab")
    reference = resolved(declared, Path() if name else path.parent)
    found = open_lab(reference)
    while True:
        saved, answers = _last_saved(path), answers_in(path)
        say(result := checking.check(reference, found.tasks, answers))
        note_progress(found.name, [task.name for task in result.failed])
        if not (watch and _wait_for_save(path, saved)):
            break
    if result.failed and (found.hints or result.failed[0].hints):
        say(f"For a hint:  shtml lab hint {declared}")
    elif not result.failed and reference in COURSE[:-1]:
        flag = language_of_file(answers[-1].filename).name.lower()
        say(f"Next:  shtml lab start {COURSE[COURSE.index(reference) + 1]} --{flag}")
    sys.exit(1 if result.failed else 0)


def _wait_for_save(path: Path, saved: int | None) -> bool:
    print(f"\nWatching {path}; Ctrl-C stops.\n", flush=True)
    with suppress(KeyboardInterrupt):
        while _last_saved(path) in (saved, None):
            time.sleep(0.2)
        return True
    return False


def _last_saved(path: Path) -> int | None:
    with suppress(OSError):  # Some editors remove a file for a moment as they save it.
        return path.stat().st_mtime_ns
    return None


@lab.command(epilog=example("shtml lab hint i-to-b", "shtml lab hint pairs 2 --task swap"))
@click.argument("name")
@click.argument("level", type=click.IntRange(1), default=1)
@click.option(
    "--task", "wanted", metavar="NAME", help="[default: the first that failed at the last check]"
)
def hint(name: str, level: int, wanted: str | None) -> None:
    """Give hints on a task, up to LEVEL. Each gives away more than the last."""
    found = open_lab(name)
    labels = [
        each.replace("_", "-") for each in ([wanted] if wanted else progress().get(found.name, []))
    ]
    tasks = [task for task in found.tasks if task.label in labels]
    if wanted and not tasks:
        raise ShtmlError(f"the tasks are {', '.join(task.label for task in found.tasks)}")
    task = [*tasks, *found.tasks][0]
    hints = [*task.hints, *found.hints]
    for number, words in enumerate(hints[:level], 1):
        say(
            fill(
                f"Hint {number} of {len(hints)}, for {task.label}: {words}",
                80,
                subsequent_indent="  ",
            )
        )
    if level < len(hints):
        say(
            f"\nStill stuck?  shtml lab hint {name} {level + 1}"
            + f" --task {wanted}" * bool(wanted)
        )
    elif isinstance(found, Lab):
        say(f"\nStill stuck?  shtml lab solution {name}")
    elif not hints:
        say("This lab has no hints.")


@lab.command(epilog=example("shtml lab solution i-to-b --python"))
@click.argument("name")
@_in_any_language
def solution(name: str, suffix: str | None) -> None:
    """Print the model answer; by default in the language of your file, if it is here."""
    found = find_lab(name)
    begun = [each for each in found.suffixes if Path(found.filename(each)).exists()]
    usual = "hy" if "hy" in found.suffixes else found.suffixes[0]
    say(found.solution(suffix or [*begun, usual][0], name).rstrip())


@lab.command(epilog=example("shtml lab pack hw3.py -o hw3.lab"))
@click.argument("name")
@click.option("-o", "--output", metavar="FILE", help="[default: the lab's name, and .lab]")
def pack(name: str, output: str | None) -> None:
    """Write a lab for students to start and check, with no model answer in it."""
    from shtml.labs import grading, packing

    found = find_lab(name)
    output = output or f"{found.name}.lab"
    if not output.endswith(".lab"):
        raise click.UsageError("a packed lab's name ends in .lab.")
    grading.check_own_solution(resolved(name), found)
    write_file(output, packing.pack(found))
    if fixed := ", ".join(task.label for task in found.tasks if task.inputs is None):
        warn(f"{fixed}: with no inputs, every graded case is in {output}, so a table can pass")
    say(f"Wrote {output}. Students run:  shtml lab start {Path(output).name}")


@lab.command(
    epilog=example("shtml lab grade hw3.py submissions.zip --csv marks.csv --feedback out/")
)
@click.argument("name")
@click.argument("export", metavar="FOLDER_OR_ZIP", type=SOURCE)
@click.option("--csv", "table", metavar="FILE", help="Write a row for each student.")
@click.option("--feedback", metavar="FOLDER", help="Write what check says, for each student.")
@click.option("--gradescope", metavar="FILE", help="Write Gradescope's results.json.")
def grade(
    name: str, export: str, table: str | None, feedback: str | None, gradescope: str | None
) -> None:
    """Mark a class's files. This runs their code, and is no sandbox."""
    from shtml.labs import grading
    from shtml.labs.submissions import submissions

    reference, found, marks = resolved(name), find_lab(name), []
    for path in filter(None, [table, gradescope]):
        if not Path(path).absolute().parent.is_dir():
            raise ShtmlError(f"cannot write {path}: there is no such folder")
    grading.check_own_solution(reference, found)
    own = {Path(path).resolve() for path in (reference, table, feedback, gradescope) if path}
    total = sum(task.points for task in found.tasks)
    with tempfile.TemporaryDirectory() as scratch:
        handed_in = submissions(Path(export), Path(scratch), own)
        warn(f"Grading {counted(len(handed_in), 'submission')}.")
        for mark in grading.grade(reference, found, handed_in):
            marks.append(mark)
            say(
                f"{mark.result.score:g}/{total:g}  {mark.file or f'{mark.student} ({mark.reason})'}"
            )
            sys.stdout.flush()
            if len(marks) % 10 == 0:
                warn(f"{len(marks)} of {len(handed_in)} graded.")
    if gradescope:
        write_file(gradescope, json.dumps(grading.gradescope(marks), indent=2).encode())
    if not marks:
        raise ShtmlError(f"{export} has no submission in it")
    if table:
        write_file(table, grading.as_csv(found, marks))
    if feedback:
        grading.write_feedback(Path(feedback), marks)
    if mistakes := grading.tally(marks):
        say("\nMistakes, by how many made them:")
        for mistake, count in mistakes.most_common():
            say(f"{count:3}  {mistake}")
