"""Judging answers to the course's labs. What is costly, and alike for all answers, is made once."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from unittest.mock import patch

from shtml.labs.check.judge import Judge
from shtml.labs.feedback import repair
from shtml.labs.format.catalog import find_lab
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner
from shtml.labs.run.models import LiveModel
from tests.support.sampling import IS_EXHAUSTIVE


@cache
def _first_model(name):
    return LiveModel(find_lab(name))


class _ModelWithSharedCases(LiveModel):
    """A fresh model, except that Hypothesis generates a task's cases only once in a process."""

    def __init__(self, lab):
        super().__init__(lab)
        self.cases = _first_model(lab.name).cases


def verdicts_on(name, source, suffix, task_name=None, seek_repair=False):
    """The verdicts and remarks on an answer: for the whole lab, or for one task as its only one.

    The search for a repair can take seconds, so `make test` leaves it out unless it is asked for.
    """
    lab = find_lab(name)
    if task_name:
        lab = replace(lab, tasks=[task for task in lab.tasks if task.name == task_name])
    answer = read_answer(source, str(Path(f"answer.{suffix}").absolute()))
    tries = repair.MAX_TRIES if seek_repair or IS_EXHAUSTIVE else 0
    with patch.object(repair, "MAX_TRIES", tries):
        return list(Judge(_ModelWithSharedCases(lab), answer, Runner()).verdicts(lab.tasks))


def told(name, source, suffix, task_name=None, seek_repair=False):
    """What the checker says of the tasks that fail. It is "" if they all pass."""
    verdicts = verdicts_on(name, source, suffix, task_name, seek_repair)
    return "\n".join(line for verdict in verdicts if not verdict.passed for line in verdict.lines)


def changed(name, suffix, old, new):
    """A model answer, with one piece replaced."""
    solution = find_lab(name).solution(suffix)
    assert old in solution
    return solution.replace(old, new)


def told_after(name, suffix, task_name, old, new):
    """What the checker says of one task, after a change to the model answer."""
    return told(name, changed(name, suffix, old, new), suffix, task_name)
