"""Checking students' files, each in a process of its own."""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from shtml.errors import ShtmlError, printable
from shtml.labs.catalog import COURSE, declared_lab, find_lab
from shtml.labs.judging import Verdict

SECONDS_PER_FILE = 60
SUFFIXES = (".py", ".hy")
# With an arena for each thread, glibc would use up the address space that the student has.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"}


class Result(NamedTuple):
    verdicts: list[Verdict]
    tasks: list[str]

    @property
    def score(self) -> int:
        return sum(verdict.passed for verdict in self.verdicts if verdict.task)

    @property
    def passed(self) -> bool:
        return self.score == len(self.tasks)

    def __str__(self) -> str:
        told = ["\n  ".join(verdict.lines) for verdict in self.verdicts]
        return printable("\n".join([*told, f"{self.score} of {len(self.tasks)} passed."]))


def check(reference: str, path: Path) -> Result:
    """`reference` is a built-in lab's name, or an absolute path."""
    tasks = [task.label for task in find_lab(reference).tasks]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        results = Path(folder, "results")
        results.touch()
        trouble = _run_child([reference, str(path.absolute()), str(results)], folder)
        verdicts = []
        with suppress(OSError, ValueError, TypeError):  # The student's code can reach this file.
            for line in results.read_text(encoding="utf-8").splitlines():
                verdicts.append(Verdict(*json.loads(line)))
    if len(verdicts) < len(tasks) and all(verdict.task for verdict in verdicts):
        task = tasks[len(verdicts)]
        verdicts.append(Verdict(task, False, [f"✗ {task}", trouble], trouble))
    return Result(verdicts, tasks)


def _run_child(arguments: list[str], folder: str) -> str:
    """Returns what to say if it has not judged every task."""
    silent: Any = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    command = [sys.executable, "-B", "-P", "-m", "shtml.labs.child", *arguments]
    try:
        subprocess.run(
            command,
            cwd=folder,
            env=os.environ | _ENVIRONMENT,
            timeout=SECONDS_PER_FILE,
            **silent,
        )
    except subprocess.TimeoutExpired:
        return f"The check was stopped after {SECONDS_PER_FILE} seconds. Is a loop endless?"
    return "The code ended its process, by an exit or a crash."


def grade(reference: str, folder: Path) -> dict[str, Result]:
    """The result of each Python or Hy file under a folder, but for those of other labs."""
    if not folder.is_dir():
        raise ShtmlError(f"{folder} is not a folder")
    lab = find_lab(reference)
    if reference not in COURSE:  # A fault in the lab must not be blamed on the whole class.
        with tempfile.TemporaryDirectory() as scratch:
            (model := Path(scratch, "model.py")).write_text(lab.solution("py"), encoding="utf-8")
            if not (result := check(reference, model)).passed:
                raise ShtmlError(f"the lab's own solution does not pass it: {result}")
    paths = [path for path in sorted(folder.rglob("*")) if _is_submission(path, folder, lab.name)]
    paths = [path for path in paths if str(path.absolute()) != reference]
    with ThreadPoolExecutor(min(4, os.cpu_count() or 1)) as pool:
        results = pool.map(lambda path: check(reference, path), paths)
        return {p.relative_to(folder).as_posix(): r for p, r in zip(paths, results, strict=True)}


def _is_submission(path: Path, folder: Path, lab: str) -> bool:
    is_hidden = any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
    if is_hidden or path.suffix.lower() not in SUFFIXES or not path.is_file():
        return False
    try:
        declared = declared_lab(path)
    except ShtmlError:  # It is graded, so that the cause is reported.
        return True
    return declared == lab or declared not in COURSE


def tally(results: dict[str, Result]) -> Counter[str]:
    """How many submissions made each mistake."""
    return Counter(
        f"{verdict.task}: {verdict.mistake}".removeprefix(": ")
        for result in results.values()
        for verdict in result.verdicts
        if not verdict.passed
    )


def passed_over(folder: Path, results: dict[str, Result]) -> list[str]:
    """What is directly in the folder and gave no result, so that no student goes unnoticed."""
    graded = {name.partition("/")[0] for name in results}
    return sorted(
        p.name for p in folder.iterdir() if p.name not in graded and p.name[0] not in "._"
    )


def gradescope(results: dict[str, Result]) -> dict[str, Any]:
    """Gradescope's results.json. It is for one student, so the best of the files counts."""
    if not results:
        return {"score": 0, "output": "No .py or .hy file for this lab was submitted."}
    name, result = max(results.items(), key=lambda entry: entry[1].score)
    judged = {verdict.task: verdict for verdict in result.verdicts}
    tests = []
    for task in result.tasks:
        verdict = judged.get(task) or next(v for v in reversed(result.verdicts) if not v.passed)
        tests.append(
            {
                "name": task,
                "score": int(verdict.passed),
                "max_score": 1,
                "status": "passed" if verdict.passed else "failed",
                "output": "\n  ".join(verdict.lines),
                "output_format": "text",
            }
        )
    return {"score": result.score, "output": f"Graded {name}.", "tests": tests}
