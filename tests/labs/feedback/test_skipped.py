"""Code that does not load is the verdict for whatever needed it."""

from dataclasses import replace

import pytest

from shtml.labs import Lab, Task
from shtml.labs.check.judge import judge
from shtml.labs.feedback.findings import Verdict
from shtml.spans import SourceText

LAB = Lab(
    "twice",
    "Twice",
    "Double a number, and negate one.",
    python="def twice(n): return 2 * n\ndef minus(n): return -n",
    tasks=[Task("twice", [(3,)]), Task("minus", [(3,)])],
)
MINUS = {
    "py": "def minus(n): return -n\n",
    "hy": "(defn minus [n] (- n))\n",
    "scm": "(define (minus n) (- n))\n",
}
CALLER = {
    "py": "def twice(n): return add_up(n, n)\n",
    "hy": "(defn twice [n] (add-up n n))\n",
    "scm": "(define (twice n) (add-up n n))\n",
}


def verdicts(source, suffix):
    found = judge(LAB, source + MINUS[suffix], f"answer.{suffix}")
    return {verdict.task: verdict for verdict in found}


@pytest.mark.parametrize(
    ("suffix", "helper", "line", "underlined"),
    [
        ("py", "def add_up(a, b)\n    return a + b\n", 2, ")"),
        ("py", "def add_up(a, b):\n    return sum((a, b)\n", 3, "("),
        ("py", "@staticmethod\ndef add_up(a, b):\n    return a $ b\n", 4, "$"),
        ("py", "add_up = lambda a, b: a +\n", 2, "+"),
        ("hy", "(defn add-up [a b]\n  (+ a b)\n", 3, None),
        ("scm", "(define (add-up a b)\n  (+ a b)\n", 3, None),
        ("scm", "(define (add-up a b)\n  (+ a b)))\n", 3, ")"),
        ("scm", "(define (add-up a b)\n  (if a b a b))\n", 3, None),
    ],
)
def test_the_caller_gets_its_helpers_syntax_error(suffix, helper, line, underlined):
    found = verdicts(CALLER[suffix] + helper, suffix)
    twice = found["twice"]
    assert found["minus"].passed
    assert (twice.passed, twice.finding.span.line) == (False, line)
    assert underlined in (None, twice.finding.span.text[:1])
    assert "which could not be loaded" in twice.facts[0]
    assert "not defined" not in "\n".join(twice.lines)


def test_a_failed_import_is_the_verdict_for_its_user():
    twice = verdicts("from nowhere import add_up\n" + CALLER["py"], "py")["twice"]
    assert twice.finding.span.line == 1
    assert "No module named 'nowhere'" in twice.reason


def test_a_broken_second_try_is_blamed_and_not_the_first():
    twice = verdicts("def twice(n): return 0\ndef twice(n): return 2 n\n", "py")["twice"]
    assert (twice.finding.kind, twice.finding.span.line) == ("syntax", 2)


def test_unreadable_code_that_nothing_needs_costs_nothing():
    found = verdicts("(define (unused x\n(define (twice n) (* 2 n))\n", "scm")
    assert found["twice"].passed
    assert found[""].finding.kind == "syntax"


def test_a_place_after_unreadable_code_is_a_place_in_the_file():
    source = "(define (unused x)\n  (+ x 1)\n(define (twice n) (car n))\n"
    sent = verdicts(source, "scm")["twice"].to_json()
    assert Verdict.from_json(sent, SourceText(source)).finding.span.text in ("(car n)", "car")


@pytest.mark.parametrize("suffix", ["py", "hy", "scm"])
def test_a_function_that_the_labs_own_run_asks_for_is_called_missing(suffix):
    task = Task("twice", [(3,)], run=lambda answer, n: answer.twice(n))
    [verdict] = judge(replace(LAB, tasks=[task]), MINUS[suffix], f"answer.{suffix}")
    assert verdict.lines == ["✗ twice", "There is no function called twice."]


@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        ("py", "def twice(n):\n    return 3 * n\ndef broken(:\n"),
        ("hy", "(defn twice [n]\n  (* 3 n))\n(defn broken [] ~n)\n"),
    ],
)
def test_a_fault_is_found_beside_code_that_cannot_be_read(suffix, source):
    verdict = verdicts(source, suffix)["twice"]
    assert verdict.finding.span.line == 2
    assert verdict.repair
