"""A verdict is the same at any load, and no task can spoil another."""

import sys
import time
from pathlib import Path

import pytest

from shtml import load, to_text
from shtml.labs import Lab, Task
from shtml.labs.check.answers import answers_in
from shtml.labs.check.checker import check
from shtml.labs.check.judge import Judge, judge
from shtml.labs.format.catalog import find_lab
from shtml.labs.run import alarms
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner, TooSlow
from shtml.labs.run.models import LiveModel

PAIRS = find_lab("pairs")
RIGHT = PAIRS.solution("py")
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux limits memory")


def checked(source, name="answer.py"):
    Path(name).write_text(source, encoding="utf-8")
    return check("pairs", PAIRS.tasks, answers_in(Path(name)))


def failed(result):
    return [task.label for task in result.failed]


def test_time_off_the_processor_is_not_charged():
    outcome = Runner().attempt(lambda: time.sleep(0.5) or "done", seconds=0.2)
    assert (outcome.value, outcome.error) == ("done", None)


def test_work_is_charged():
    def spin():
        while True:
            pass

    assert isinstance(Runner().attempt(spin, seconds=0.05).error, TooSlow)


def test_an_endless_sleep_is_stopped(monkeypatch):
    monkeypatch.setattr(alarms, "SECONDS_ASLEEP", 1)
    assert isinstance(Runner().attempt(lambda: time.sleep(600)).error, TooSlow)


@linux_only
def test_a_task_that_hoards_memory_costs_only_itself():
    hoarder = """
import sys
sys.hoard = []
def second(items):
    while True:
        sys.hoard.append(bytes(2**26))
right_factorial = factorial
def factorial(n):
    bytes(2**28)
    return right_factorial(n)
"""
    spoilt = PAIRS.tasks[1]  # No other task calls it.
    result = checked(RIGHT + hoarder.replace("def second", f"def {spoilt.identifier}"))
    assert failed(result) == [spoilt.label]
    assert "out of memory" in result.verdict_on(spoilt).reason


@linux_only
def test_a_top_level_that_hoards_memory_costs_nothing():
    result = checked("hoard = []\nwhile True: hoard.append(bytes(2**26))\n" + RIGHT)
    assert failed(result) == []
    assert "Skipped line 2" in str(result)


def test_a_task_that_changes_python_costs_only_itself():
    spoilt = PAIRS.tasks[1]  # No other task calls it.
    vandal = f"def {spoilt.identifier}(x):\n    import shtml\n    shtml.cdr = None\n"
    assert failed(checked(RIGHT + vandal)) == [spoilt.label]


def test_future_imports_hold_for_the_whole_file():
    annotated = RIGHT.replace("def factorial(n):", "def factorial(n: Natural) -> Natural:")
    assert annotated != RIGHT
    assert failed(checked("from __future__ import annotations\n" + annotated)) == []


def test_data_files_and_helper_modules_are_found():
    Path("work").mkdir()
    Path("work/base.txt").write_text("1")
    Path("work/helpers.py").write_text("def times(a, b): return a * b")
    source = """
from helpers import times
def factorial(n):
    return int(open("base.txt").read()) if n == 0 else times(n, factorial(n - 1))
"""
    assert failed(checked(RIGHT + source, "work/answer.py")) == []


def test_a_scheme_answer_loads_its_helpers():
    Path("work").mkdir()
    Path("work/helpers.scm").write_text("(define (times a b) (* a b))")
    source = (
        '(load "helpers.scm") (define (factorial n) (if (= n 0) 1 (times n (factorial (- n 1)))))'
    )
    assert failed(checked(PAIRS.solution("scm") + source, "work/answer.scm")) == []


def test_the_search_for_a_repair_ends_when_a_try_runs_out_of_time():
    rung = []

    def impatient(seconds):
        rung.append(seconds)
        return alarms.processor_alarm(0.3)

    lab = Lab("spin", "", "", "def spin(n): return n", [Task("spin", [(1,)])])
    answer = read_answer("def spin(n):\n    while True: pass\n    return n + 1 - 2", "answer.py")
    [verdict] = Judge(LiveModel(lab), answer, Runner(impatient)).verdicts(lab.tasks)
    assert verdict.finding.kind == "limit"
    assert len(rung) < 20


def test_the_caller_is_online_between_two_verdicts(serve):
    site = serve({"/": "<p>online</p>"})
    verdicts = judge(PAIRS, RIGHT, "answer.py")
    assert next(verdicts).task
    assert to_text(load(site.url)) == "online"
