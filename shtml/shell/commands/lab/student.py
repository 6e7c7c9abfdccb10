"""The commands with which a student does a lab."""

import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from textwrap import fill

import click

from shtml.errors import ShtmlError
from shtml.labs.check.answers import answers_in
from shtml.labs.check.progress import (
    LastCheck,
    chosen_language,
    last_check,
    note_language,
    note_progress,
    progress,
)
from shtml.labs.form import Lab, Task, task_name
from shtml.labs.format.catalog import declared_lab, find_lab, open_lab, resolved
from shtml.labs.format.course import COURSE, PARTS
from shtml.labs.prose import in_language
from shtml.language import LANGUAGES, language_of_file
from shtml.shell.commands.lab.languages import begun, language_of_work, language_to_start
from shtml.shell.common import SOURCE, example, in_any_language, say, warn


@click.command("list", epilog=example("shtml lab list"))
def list_labs() -> None:
    """Show the course's parts and labs, how each stood at its last check, and what to do next."""
    known = progress()
    for part, names in PARTS.items():
        say(part)
        for name in names:
            found = find_lab(name)
            state = _state(found, known.get(name))
            say(f"{COURSE.index(name) + 1:4}  {name:17}{found.title}{state}")
    say(f"\n{_next_step(known)}")


def _state(lab: Lab, failed: list[str] | None) -> str:
    if failed is None:
        return ""
    if failed:
        return f"  ({len(lab.tasks) - len(failed)} of {len(lab.tasks)})"
    return "  ✓"


def _next_step(known: dict[str, list[str]]) -> str:
    """The command for the first lab that is not passed, counting from the one checked last."""
    checked = [name for name in known if name in COURSE]
    place = COURSE.index(checked[-1]) if checked else 0
    waiting = [name for name in COURSE[place:] + COURSE[:place] if known.get(name) != []]
    if not waiting:
        return "You have passed every lab."
    lab = find_lab(waiting[0])
    if begun(lab):
        return f"Go on with:  shtml lab check {lab.filename(language_of_work(lab, None))}"
    step = f"{'Go on' if checked else 'Begin'} with:  shtml lab lesson {lab.name}"
    return step if chosen_language() else f"{step} --python   (or --hy, or --scheme)"


@click.command(epilog=example("shtml lab start i-to-b --python"))
@click.argument("name")
@click.option("--bare", is_flag=True, help="Leave the cases of each function to you.")
@in_any_language
def start(name: str, suffix: str | None, bare: bool) -> None:
    """Write a lab's starter into this folder, in the language that you chose last, or in Hy."""
    from shtml.labs.format.starters import starter_file

    found = open_lab(name)
    suffix = language_to_start(found, suffix)
    filename = found.filename(suffix)
    reference = found.name if resolved(name) in COURSE else name
    if isinstance(found, Lab):
        starter = starter_file(found, suffix, reference, bare)
    else:
        starter = found.starter(suffix, reference, bare)
    try:
        with open(filename, "x", encoding="utf-8") as file:
            file.write(starter)
    except FileExistsError:
        raise ShtmlError(f"{filename} is here already; move it away to start afresh") from None
    say(f"Wrote {filename}. Fill it in, then run:  shtml lab check {filename}")
    if found.lesson and resolved(name) not in COURSE:
        say(f"It has a lesson, to read first:  shtml lab lesson {name}")
    if isinstance(found, Lab) and resolved(name) not in COURSE:
        warn(f"{name} holds the model answer. To give it to a class, first:  shtml lab pack {name}")


@click.command(epilog=example("shtml lab check lab_pairs.hy --watch"))
@click.argument("file", type=SOURCE)
@click.option("--lab", "name", metavar="NAME", help="If the file's first line does not say.")
@click.option("--watch", is_flag=True, help="Check again whenever the file is saved.")
def check(file: str, name: str | None, watch: bool) -> None:
    """Check an answer. The status is 0 if all of it passes, and 1 if not."""
    from shtml.labs.check import checker

    path = Path(file)
    if not path.exists() and file in COURSE:
        raise ShtmlError(f"check takes your file, such as {find_lab(file).filename('py')}")
    if not (declared := name or declared_lab(path)):
        raise ShtmlError(f"{file} does not say which lab it is for; name that with --lab")
    reference = resolved(declared, Path() if name else path.parent)
    found = open_lab(reference)
    while True:
        saved = _last_saved(path)
        answers = answers_in(path)
        result = checker.check(reference, found.tasks, answers)
        say(result)
        repairs = result.last_hints() if found.gives_repairs else {}
        language = language_of_file(answers[-1].filename)
        failed = [task.name for task in result.failed]
        note_progress(found.name, failed, LastCheck(language.suffix, repairs))
        note_language(language.suffix)
        if not (watch and _wait_for_save(path, saved)):
            break
    if result.failed and (
        found.hints or result.failed[0].hints or result.failed[0].label in repairs
    ):
        say(f"For a hint:  shtml lab hint {declared}")
    elif not result.failed and reference in COURSE[:-1]:
        say(f"Next:  shtml lab lesson {COURSE[COURSE.index(reference) + 1]}")
    elif not result.failed and reference == COURSE[-1]:
        say(_after_last_lab(progress()))
    sys.exit(1 if result.failed else 0)


def _after_last_lab(known: dict[str, list[str]]) -> str:
    ending = "That was the last lab: you have finished the course."
    if all(known.get(name) == [] for name in COURSE):
        return ending
    return f"{ending}\nFor the labs that you have not passed on the way:  shtml lab list"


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


@click.command(epilog=example("shtml lab hint i-to-b", "shtml lab hint pairs 2 --task swap"))
@click.argument("name")
@click.argument("level", type=click.IntRange(1), default=1)
@click.option(
    "--task", "wanted", metavar="NAME", help="[default: the first that failed at the last check]"
)
@in_any_language
def hint(name: str, level: int, wanted: str | None, suffix: str | None) -> None:
    """Give hints on a task, up to LEVEL. Each gives away more than the last."""
    found = open_lab(name)
    suffix = language_of_work(found, suffix)
    task = _task_for_hint(found.tasks, wanted, progress().get(found.name, []), suffix)
    checked = last_check(found.name)
    repairs = checked.repairs if checked.suffix == suffix else {}
    hints = [in_language(LANGUAGES[suffix], words) for words in [*task.hints, *found.hints]]
    if found.gives_repairs and (repair := repairs.get(task.label)):
        hints.append(repair)
    for number, words in enumerate(hints[:level], 1):
        prose, _, code = words.partition("\n    ")  # An indented part is code, and is not filled.
        heading = f"Hint {number} of {len(hints)}, for {task_name(task.label, suffix)}: "
        say(fill(heading + prose, 80, subsequent_indent="  ", break_on_hyphens=False))
        if code:
            say(f"    {code}")
    if level < len(hints):
        option = f" --task {wanted}" if wanted else ""
        say(f"\nStill stuck?  shtml lab hint {name} {level + 1}{option}")
    elif isinstance(found, Lab):
        say(f"\nStill stuck?  shtml lab solution {name}")
    elif not hints:
        say("This lab has no hints.")


def _task_for_hint(
    tasks: Sequence[Task], wanted: str | None, failed: list[str], suffix: str
) -> Task:
    """The one that is asked for, or else the first that failed, or else the first."""
    names = [wanted] if wanted else failed
    labels = [name.replace("_", "-") for name in names]
    for task in tasks:
        if task.label in labels:
            return task
    for task in tasks:  # A task may be there to try a tool, which is what the student writes.
        if wanted and isinstance(task.uses, str) and task.uses.replace("_", "-") in labels:
            return task
    if wanted:
        known = ", ".join(task_name(task.label, suffix) for task in tasks)
        raise ShtmlError(f"the tasks are {known}")
    return tasks[0]


@click.command(epilog=example("shtml lab solution i-to-b --python"))
@click.argument("name")
@in_any_language
def solution(name: str, suffix: str | None) -> None:
    """Print the model answer; by default in the language of your file, if it is here."""
    found = find_lab(name)
    say(found.solution(language_of_work(found, suffix), name).rstrip())
