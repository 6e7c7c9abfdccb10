"""The process in which a student's code runs: `python -m shtml.labs.check.child FOLDER`.

It reads the folder's `job`, and writes a line of JSON to `results` for each verdict, and for each
line of the answer's top level before that runs. Each task has a process to itself, so nothing
that one does to memory or to Python can reach the next.
"""

import json
import os
import random
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from shtml.labs.check.checker import PAUSED
from shtml.labs.check.judge import Judge
from shtml.labs.feedback.findings import CHECK_FAILED, failure
from shtml.labs.form import Lab, Task
from shtml.labs.format.catalog import open_lab
from shtml.labs.run.alarms import fatal_alarm
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner
from shtml.labs.run.models import LiveModel
from shtml.web.options import web_defaults

Report = Callable[[object], None]

_MAX_MEMORY = 1536 * 2**20  # Of address space, of which `deep_recursion` reserves 640 MB.


def main(folder: Path) -> None:
    is_windows = sys.platform == "win32"  # Its alarm is a Ctrl-C. Elsewhere that ends the check.
    signal.signal(signal.SIGINT, signal.default_int_handler if is_windows else signal.SIG_DFL)
    job = json.loads((folder / "job").read_text(encoding="utf-8"))
    sys.argv = [job["filename"]]
    with (
        (folder / "results").open("w", encoding="utf-8", buffering=1) as results,
        (folder / "crash").open("w") as log,
    ):
        report = partial(_write_line, results)
        with _reporting_errors(report), web_defaults(offline=True, archive=None):
            _judge(job, Runner(fatal_alarm(log), _MAX_MEMORY), report)
    os._exit(0)  # Without waiting for any thread that the student's code has started.


def _judge(job: dict[str, Any], runner: Runner, report: Report) -> None:
    """Judge the tasks that are left, until one ends its process. The parent asks for the rest."""
    lab = open_lab(job["lab"])
    model = LiveModel(lab, job["seed"]) if isinstance(lab, Lab) else lab
    program = read_answer(job["source"], job["filename"])

    def note_line(line: int) -> None:
        if any(isinstance(part.error, MemoryError) for part in program.skipped):
            os._exit(1)  # It may still hold the memory. The next run leaves that line out.
        report(line)

    def judge_task(task: Task) -> None:
        random.seed(0)
        with _reporting_errors(report):
            verdicts = list(Judge(model, program, runner).verdicts([task]))
            for verdict in verdicts:
                report(verdict.to_json())

    random.seed(0)
    program.load(runner, job["stuck"], note_line)
    for task in lab.tasks[job["done"] :]:
        if not hasattr(os, "fork"):
            judge_task(task)
            report(PAUSED)
            return
        if not _completes_in_a_fork(partial(judge_task, task)):
            return


def _completes_in_a_fork(job: Callable[[], None]) -> bool:
    """Do a job in a copy of this process. False if the copy ended before the job did."""
    reading_end, writing_end = os.pipe()
    process = os.fork()
    if process == 0:
        try:
            job()
            os.write(writing_end, b".")
        finally:
            os._exit(0)
    os.close(writing_end)
    os.waitpid(process, 0)
    os.set_blocking(reading_end, False)
    with open(reading_end, "rb") as pipe:
        return bool(pipe.read())


@contextmanager
def _reporting_errors(report: Report) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # The student's own errors never get this far.
        report(failure("", "error", f"{CHECK_FAILED}: {error}").to_json())


def _write_line(results: IO[str], value: object) -> None:
    results.write(json.dumps(value) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
