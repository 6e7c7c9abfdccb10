"""The lab interpreter: its tasks pass one after another, and its slips are named."""

import pytest

from shtml.labs.format.catalog import find_lab
from tests.support.course import verdicts_on


def failures(source, suffix):
    verdicts = verdicts_on("interpreter", source, suffix)
    return {each.task: "\n".join(each.lines) for each in verdicts if not each.passed}


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ["hy", "scm"])
@pytest.mark.parametrize("done", [2, 4])
def test_each_task_passes_before_the_later_ones_are_begun(suffix, done):
    lab = find_lab("interpreter")
    source = lab.code(suffix)
    for start, end in reversed(lab.blanks_in(suffix)[done:]):
        source = source[:start] + "(todo)" + source[end:]
    assert list(failures(source, suffix)) == [task.label for task in lab.tasks[done:]]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suffix", "old", "new", "task", "message"),
    [
        (
            "scm",
            "(null? (evaluate test env))",
            "(not (evaluate test env))",
            "evaluate-if",
            "empty list",
        ),
        ("scm", "(extend name (list node) env)", "env", "evaluate-for", "stands for the node"),
        (
            "scm",
            "(append-map (lambda (expr)",
            "(map (lambda (expr)",
            "evaluate-each",
            "Join those lists",
        ),
        ("scm", '".name" (get "item")', '".name" (get "page")', "price-list", "inside one product"),
        (
            "hy",
            "(if (in name env) (get env name) [])",
            "(get env name)",
            "lookup",
            "may not have this name",
        ),
        (
            "hy",
            "(extend name [node] env)",
            "{name [node]}",
            "evaluate-for",
            "lost the other variables",
        ),
        ("hy", "(evaluate-each (cdr expr) env)", "(cdr expr)", "evaluate-element", "not evaluated"),
        ("hy", '".name" (get "item")', '".name" (get "page")', "price-list", "inside one product"),
    ],
)
def test_a_slip_is_named(suffix, old, new, task, message):
    solution = find_lab("interpreter").solution(suffix)
    assert old in solution
    assert message in failures(solution.replace(old, new), suffix)[task]


def test_a_wrong_program_is_not_shown_the_models():
    source = find_lab("interpreter").solution("scm").replace("'(if (find", "'(iff (find")
    assert "should give" not in failures(source, "scm")["price-list"]
