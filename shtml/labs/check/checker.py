"""Checking an answer in a process of its own, which is started again if a task brings it down."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import dedent, indent
from typing import Any, NamedTuple, TypeAlias

from shtml.errors import printable
from shtml.labs.check.answers import Answer
from shtml.labs.feedback.diagnosis import still_running
from shtml.labs.feedback.findings import Verdict, failure
from shtml.labs.form import Task
from shtml.language import language_of_file
from shtml.spans import SourceText, Span

# A run is told how many tasks are done, and which top-level lines to skip. It gives its reports,
# each a verdict or the line that it was about to run, and what to say if it ended too soon.
Run: TypeAlias = Callable[[int, list[int]], tuple[list[Any], str]]

CRASHED = "The code ended its process, by an exit or a crash."
PAUSED = "paused"  # The last report of a run that ends between two tasks, by its own choice.
_MAX_STUCK_LINES = 5
# With an arena for each thread, glibc would use up the address space that the student has.
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "MALLOC_ARENA_MAX": "1"}


class Result(NamedTuple):
    """The verdicts on one answer, and the tasks that it was checked on."""

    verdicts: list[Verdict]
    tasks: Sequence[Task]

    def verdict_on(self, task: Task) -> Verdict:
        """Return the task's verdict, or the file's failure if the task was never tried."""
        failed = [each for each in self.verdicts if not (each.task or each.passed)]
        return next((each for each in self.verdicts if each.task == task.label), None) or failed[0]

    def points(self, task: Task) -> float:
        return task.points if self.verdict_on(task).passed else 0

    @property
    def score(self) -> float:
        return sum(map(self.points, self.tasks))

    @property
    def failed(self) -> list[Task]:
        return [task for task in self.tasks if not self.verdict_on(task).passed]

    def last_hints(self) -> dict[str, str]:
        """For each task that a small change repairs, the hint that gives the line."""
        hints = {}
        for verdict in self.verdicts:
            if verdict.repair and verdict.finding and verdict.finding.span:
                hints[verdict.task] = _last_hint(verdict.finding.span, verdict.repair)
        return hints

    def __str__(self) -> str:
        told = ["\n  ".join(verdict.lines) for verdict in self.verdicts]
        total = sum(task.points for task in self.tasks)
        ending = f"{len(self.tasks) - len(self.failed)} of {len(self.tasks)} passed"
        ending += (
            "."
            if all(task.points == 1 for task in self.tasks)
            else f", for {self.score:g} of {total:g} points."
        )
        return re.sub(r" +\n", "\n", printable("\n".join([*told, ending])))


def _last_hint(fault: Span, repair: str) -> str:
    """Return the hint that shows how the faulty line should be written.

    A change of indentation alone is put in words, since a line by itself does not show it.
    """
    opening = f"At your last check, line {fault.line} needed to be"
    written = fault.source.line(fault.line)
    if written.strip() == repair.partition("\n")[0].strip():
        old = len(written) - len(written.lstrip())
        new = len(repair) - len(repair.lstrip())
        if new != old:
            return f"{opening} indented by {new} spaces, and not {old}."
    return f"{opening}:\n{indent(dedent(repair), '    ')}"


def check(reference: str, tasks: Sequence[Task], answers: list[Answer], seed: int = 0) -> Result:
    """Check the answers in child processes, and return each task's best verdict.

    `reference` is a built-in lab's name, or an absolute path.

    A notebook has an answer in each of its languages, and a task counts in whichever has it.
    """
    results = []
    for answer in answers:
        job = {"lab": reference, **answer._asdict(), "seed": seed}
        source = SourceText(answer.source, answer.filename)
        results.append(in_runs(partial(_run_child, job), tasks, source))
    return best_of(results)


def best_of(results: list[Result]) -> Result:
    """Merge the results of several answers, keeping each task's best verdict."""
    if len(results) == 1:
        return results[0]
    tasks = results[0].tasks
    best: list[Verdict] = []
    for task in tasks:
        verdict = max((result.verdict_on(task) for result in results), key=_verdict_rank)
        if verdict not in best:
            best.append(verdict)
    every_verdict = [verdict for result in results for verdict in result.verdicts]
    notes = [verdict for verdict in every_verdict if not verdict.task and verdict not in best]
    return Result([*best, *notes], tasks)


def _verdict_rank(verdict: Verdict) -> tuple[bool, bool, int]:
    """Return a sort key: a pass is best, then an attempt, then the fullest feedback."""
    return verdict.passed, "no function" not in verdict.reason, len(verdict.lines)


def _tasks_judged(verdicts: list[Verdict]) -> int:
    """Count the verdicts on a task. The others are about the file as a whole."""
    return len([verdict for verdict in verdicts if verdict.task])


def in_runs(run: Run, tasks: Sequence[Task], source: SourceText) -> Result:
    """Judge every task, in as many runs as it takes: a run may be brought down by the answer."""
    verdicts: list[Verdict] = []
    stuck: list[int] = []
    while _tasks_judged(verdicts) < len(tasks):
        done = _tasks_judged(verdicts)
        reports, crash_message = run(done, stuck)
        found = [Verdict.from_json(each, source) for each in reports if isinstance(each, dict)]
        for verdict in found:
            if verdict not in verdicts:
                verdicts.append(verdict)
        done += _tasks_judged(found)
        if any(not (each.task or each.passed) for each in found):
            break
        last = reports[-1] if reports else None
        if isinstance(last, int) and last and len(stuck) < _MAX_STUCK_LINES:
            stuck.append(last)
        elif last != PAUSED and done < len(tasks):
            stopped = failure(tasks[done].label, "limit", crash_message)
            verdicts.append(replace(stopped, suffix=language_of_file(source.name).suffix))
    return Result(_remarks_last(verdicts), tasks)


def _remarks_last(verdicts: list[Verdict]) -> list[Verdict]:
    """Return the verdicts on tasks, followed by the remarks on the whole file.

    A remark that repeats a task's finding is dropped. If any is dropped, so are the doubts.
    """
    on_tasks = [verdict for verdict in verdicts if verdict.task]
    told = [verdict.finding for verdict in on_tasks if verdict.finding]
    remarks = [verdict for verdict in verdicts if not verdict.task]
    untold = [remark for remark in remarks if remark.finding not in told]
    if len(untold) < len(remarks):
        untold = [remark for remark in untold if not _is_doubt(remark)]
    return on_tasks + untold


def _is_doubt(remark: Verdict) -> bool:
    return remark.finding is not None and remark.finding.kind == "doubt"


def _run_child(job: dict[str, Any], done: int, stuck: list[int]) -> tuple[list[Any], str]:
    """Run one child process. Return its reports, and what to say if it ended too soon.

    The child enforces the limits itself. It works in the answer's folder, as Python would.
    """
    answer = Path(job["filename"])
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        job_text = json.dumps(job | {"done": done, "stuck": stuck})
        Path(folder, "job").write_text(job_text, encoding="utf-8")
        subprocess.run(
            [sys.executable, "-B", "-P", "-m", "shtml.labs.check.child", folder],
            cwd=answer.parent if answer.is_absolute() and answer.parent.is_dir() else folder,
            env=os.environ | _ENVIRONMENT,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        return _reports(Path(folder, "results")), _cause(Path(folder, "crash"), job["filename"])


def _reports(results: Path) -> list[Any]:
    """Return the reports in a results file, up to the first incomplete line."""
    reports = []
    with suppress(OSError, ValueError):
        for line in results.read_text(encoding="utf-8").splitlines():
            reports.append(json.loads(line))
    return reports


def _cause(crash_log: Path, filename: str) -> str:
    """Return why a child ended too soon. The log has a traceback if it ran out of time."""
    traceback = crash_log.read_text(errors="replace") if crash_log.exists() else ""
    if not traceback:
        return CRASHED
    found = re.search(re.escape(filename) + r'", line (\d+)', traceback)
    return still_running(f" on line {found[1]}" if found else "")
