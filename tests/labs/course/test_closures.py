"""The lab closures: right answers of other shapes pass, and wrong ones are told why."""

import pytest

from tests.support.course import told_after

RIGHT = [
    (
        "py",
        "with_child",
        "any(answers)",
        "len([c for c in children(node) if selector(c)]) > 0",
    ),
    (
        "hy",
        "all_of",
        "(and ((car selectors) node) ((all-of (cdr selectors)) node))",
        "(all (lfor s selectors (s node)))",
    ),
    (
        "hy",
        "with_inside",
        "((with-child (either selector (with-inside selector))) node)",
        "(any (lfor c (children node) (or (selector c) ((with-inside selector) c))))",
    ),
    (
        "scm",
        "with_child",
        "(any selector (children node))",
        "(pair? (filter selector (children node)))",
    ),
    (
        "scm",
        "with_inside",
        "((with-child (either selector (with-inside selector))) node)",
        "(any selector (cdr (walk node)))",
    ),
]
WRONG = [
    (
        "py",
        "either",
        "def fits(node):\n        return one(node) or",
        "return one(node) or",
        "def fits",
    ),
    ("hy", "either", "(fn [node]\n    (or", "(do (or", "(fn [node] ...)"),
    ("scm", "either", "(lambda (node)\n    (or", "(begin (or", "(lambda (node) ...)"),
    (
        "scm",
        "with_inside",
        "(lambda (node)\n    ((with-child (either selector (with-inside selector))) node))",
        "(with-child (either selector (with-inside selector)))",
        "before there is a node",
    ),
    (
        "py",
        "opposite",
        "not selector(node)\n\n    return fits",
        "not selector(node)\n\n    return True",
        "must give a selector",
    ),
    (
        "py",
        "either",
        "\n    def fits(node):\n        return one(node) or other(node)",
        "    global kept\n    kept = one\n"
        "    def fits(node):\n        return kept(node) or other(node)",
        "must remember its own",
    ),
    (
        "hy",
        "either",
        "(or (one node) (other node))",
        "(and (one node) (other node))",
        "One is enough",
    ),
    ("hy", "opposite", "(not (selector node))", "(not selector)", "Call the selector"),
    ("scm", "either", "(or (one node) (other node))", "((or one other) node)", "Only the first"),
    ("scm", "with_inside", "(either selector (with-inside selector))", "selector", "further down"),
]


@pytest.mark.slow
@pytest.mark.parametrize(("suffix", "task", "old", "new"), RIGHT)
def test_a_right_answer_passes(suffix, task, old, new):
    assert told_after("closures", suffix, task, old, new) == ""


@pytest.mark.slow
@pytest.mark.parametrize(("suffix", "task", "old", "new", "message"), WRONG)
def test_a_wrong_answer_is_told_why(suffix, task, old, new, message):
    assert message in told_after("closures", suffix, task, old, new)
