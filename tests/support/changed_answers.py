"""Judging a model answer in which one piece has been replaced."""

from dataclasses import replace

from shtml.labs.check.judge import judge
from shtml.labs.format.catalog import find_lab


def told_after(name, suffix, task_name, old, new):
    """What the checker says of one task. It is "" if the task passes."""
    lab = find_lab(name)
    solution = lab.solution(suffix)
    assert old in solution
    tasks = [task for task in lab.tasks if task.name == task_name]
    verdicts = judge(replace(lab, tasks=tasks), solution.replace(old, new), f"answer.{suffix}")
    return "\n".join(line for verdict in verdicts if not verdict.passed for line in verdict.lines)
