"""The `shtml lab` commands."""

import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from textwrap import fill
from typing import Any

import click

from shtml.errors import ShtmlError
from shtml.labs.catalog import COURSE, declared_lab, find_lab, resolved
from shtml.shell.common import SOURCE, example, say
from shtml.writers.files import write_file


def _in_either_language(command: Callable[..., Any]) -> Callable[..., Any]:
    in_hy = click.option("--hy", "suffix", flag_value="hy", help="In Hy; the default.")
    return in_hy(click.option("--python", "suffix", flag_value="py", help="In Python.")(command))


@click.group(epilog=example("shtml lab start pairs --python", "shtml lab check lab_pairs.py"))
def lab() -> None:
    """Exercises on recursion over trees. NAME is a lab's name or number, or a lab file's path."""


@lab.command("list", epilog=example("shtml lab list"))
def list_labs() -> None:
    """Show the labs, in order."""
    for number, name in enumerate(COURSE, 1):
        say(f"{number:2}  {name:16}{find_lab(name).title}")
    say("\nBegin with:  shtml lab start pairs --python   (or --hy)")


@lab.command(epilog=example("shtml lab start i-to-b --python"))
@click.argument("name")
@_in_either_language
def start(name: str, suffix: str | None) -> None:
    """Write a lab's starter into this folder."""
    found = find_lab(name)
    suffix = suffix or ("hy" if found.hy else "py")
    filename = found.filename(suffix)
    starter = found.starter(suffix, name if Path(name).is_file() else found.name)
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
    if path.suffix.lower() not in checking.SUFFIXES:
        raise ShtmlError(f"check takes your .py or .hy file, such as lab_pairs.py, not {file}")
    if not (declared := name or declared_lab(path)):
        raise ShtmlError(f"{file} does not say which lab it is for; name that with --lab")
    reference = resolved(declared, Path() if name else path.parent)
    while True:
        saved = _last_saved(path)
        say(result := checking.check(reference, path))
        if not watch:
            break
        print(f"\nWatching {file}; Ctrl-C stops.\n", flush=True)
        try:
            while _last_saved(path) in (saved, None):
                time.sleep(0.2)
        except KeyboardInterrupt:
            break
    if not result.passed and find_lab(reference).hints:
        say(f"For a hint:  shtml lab hint {declared}")
    sys.exit(0 if result.passed else 1)


def _last_saved(path: Path) -> int | None:
    with suppress(OSError):  # Some editors remove a file for a moment as they save it.
        return path.stat().st_mtime_ns
    return None


@lab.command(epilog=example("shtml lab hint i-to-b", "shtml lab hint i-to-b 2"))
@click.argument("name")
@click.argument("level", type=click.IntRange(1), default=1)
def hint(name: str, level: int) -> None:
    """Give hints, up to LEVEL. Each gives away more than the last."""
    hints = find_lab(name).hints
    for number, words in enumerate(hints[:level], 1):
        say(fill(f"Hint {number} of {len(hints)}: {words}", 80, subsequent_indent="  "))
    more = f"hint {name} {level + 1}" if level < len(hints) else f"solution {name}"
    say(f"\nStill stuck?  shtml lab {more}")


@lab.command(epilog=example("shtml lab solution i-to-b --python"))
@click.argument("name")
@_in_either_language
def solution(name: str, suffix: str | None) -> None:
    """Print the model answer; by default in the language of your file, if it is here."""
    found = find_lab(name)
    is_python = not found.hy or Path(found.filename("py")).exists()
    say(found.solution(suffix or ("py" if is_python else "hy"), name).rstrip())


@lab.command(epilog=example("shtml lab grade i-to-b submissions/ --gradescope results.json"))
@click.argument("name")
@click.argument("folder", type=SOURCE)
@click.option("--gradescope", metavar="FILE", help="Also write Gradescope's results.json.")
def grade(name: str, folder: str, gradescope: str | None) -> None:
    """Check a class's files. This runs their code, and is no sandbox."""
    from shtml.labs import checking

    results = checking.grade(resolved(name), Path(folder))
    others = checking.passed_over(Path(folder), results)
    if gradescope:
        write_file(gradescope, json.dumps(checking.gradescope(results), indent=2).encode())
    if not results:
        raise ShtmlError(f"{folder} has no .py or .hy file for this lab")
    for file, result in results.items():
        say(f"{result.score}/{len(result.tasks)}  {file}")
    for other in others:
        say(f"  -  {other} (no answer to this lab)")
    if mistakes := checking.tally(results):
        say("\nMistakes, by how many made them:")
        for mistake, count in mistakes.most_common():
            say(f"{count:3}  {mistake}")
