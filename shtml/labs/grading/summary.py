"""How a class did: each task's pass rate, and its wrong answers in groups that behave alike."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from shtml.labs.feedback.findings import Verdict
from shtml.labs.form import Task
from shtml.labs.grading.marks import Mark, is_withheld
from shtml.labs.grading.reports import one_line

# These findings are not about results, so answers with the same results need not share them.
_NOT_OF_RESULTS = ("syntax", "undefined", "rule", "state")
_MAX_NAMES = 5


def summary(tasks: Sequence[Task], marks: list[Mark]) -> Iterator[str]:
    """Yield the lines of the class summary: each task's pass rate and groups of failures."""
    for task in tasks:
        groups: dict[tuple[str, str], dict[str, Verdict]] = defaultdict(dict)
        judged = [mark for mark in marks if not is_withheld(mark.result.verdict_on(task))]
        for mark in judged:
            verdict = mark.result.verdict_on(task)
            if not verdict.passed:
                groups[_group(verdict)][mark.student] = verdict
        passed = len(judged) - sum(map(len, groups.values()))
        heading = f"{task.label}: {passed} of {len(judged)} passed"
        if judged:
            heading += f" ({passed / len(judged):.0%})"
        if len(judged) < len(marks):
            heading += f", and {len(marks) - len(judged)} could not be checked"
        yield heading
        for group in sorted(groups.values(), key=len, reverse=True):
            yield from _described(group)


def _group(verdict: Verdict) -> tuple[str, str]:
    """Return a key that is equal for verdicts that fail in the same way."""
    kind = verdict.finding.kind if verdict.finding else ""
    if not verdict.task:
        return "ungraded", ""
    if verdict.behaviour and kind not in _NOT_OF_RESULTS:
        return "behaviour", verdict.behaviour
    return kind, verdict.reason


def _described(group: dict[str, Verdict]) -> Iterator[str]:
    """A heading that is true of every member, their names, and one of them as an example."""
    student, example = next(iter(group.items()))
    shared = [
        line
        for line in example.reason.split("\n")
        if all(line in verdict.reason.split("\n") for verdict in group.values())
    ]
    if shared:
        heading = " ".join(shared)
    elif example.task:
        heading = "These go wrong in the same way."
    else:
        heading = "These handed in no code that could be read."
    yield f"{len(group):3}  {heading}"
    names = ", ".join(list(group)[:_MAX_NAMES])
    if len(group) > _MAX_NAMES:
        names += f" and {len(group) - _MAX_NAMES} more"
    yield f"     Who: {one_line(names)}"
    details = [line for line in example.explanation if line not in shared]
    if example.case or details:
        case = f", on {example.case}" if example.case else ""
        yield f"     Example: {one_line(student + case)}"
        for line in "\n".join(details).splitlines():
            yield f"       {line}"
