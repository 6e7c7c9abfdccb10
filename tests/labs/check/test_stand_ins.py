"""A right function earns its mark, although it calls another task's wrong one."""

from dataclasses import replace

import pytest

from shtml.labs import Lab, Task
from shtml.labs.check.judge import Judge
from shtml.labs.format.catalog import find_lab
from shtml.labs.format.packed_labs import PackedLab, pack
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner
from shtml.labs.run.models import LiveModel

NUMBERS = [(n,) for n in range(5)]
PYTHON = """
def square(n): return <<n * n>>
def cube(n): return <<n ** 3>>
def both(n): return <<square(n) + cube(n)>>
"""
SCHEME = """
(define (square n) <<(* n n)>>)
(define (cube n) <<(* n n n)>>)
(define (both n) <<(+ (square n) (cube n))>>)
"""
TASKS = [Task(name, NUMBERS) for name in ("square", "cube", "both")]
IN_PYTHON = Lab("own", "Own", "Write them.", PYTHON, TASKS)
IN_SCHEME = Lab("own", "Own", "Write them.", tasks=TASKS, scheme=SCHEME)
ANSWERS = {
    "py": "def square(n): return n + n\ndef cube(n): return n * n * n\n"
    "def both(n): return square(n) + cube(n)",
    "hy": "(defn square [n] (+ n n))\n(defn cube [n] (* n n n))\n"
    "(defn both [n] (+ (square n) (cube n)))",
    "scm": "(define (square n) (+ n n))\n(define (cube n) (* n n n))\n"
    "(define (both n) (+ (square n) (cube n)))",
}


def verdict_on(name, lab, source, suffix="py", is_packed=False):
    """The task is judged by itself, as in a process of its own."""
    model = PackedLab(pack(lab).decode(), "own.lab") if is_packed else LiveModel(lab)
    tasks = [task for task in model.tasks if task.label == name]
    verdicts = Judge(model, read_answer(source, f"a.{suffix}"), Runner()).verdicts(tasks)
    return next(verdict for verdict in verdicts if verdict.task)


@pytest.mark.parametrize("is_packed", [False, True])
@pytest.mark.parametrize("suffix", ANSWERS)
@pytest.mark.parametrize("lab", [IN_PYTHON, IN_SCHEME])
def test_only_the_wrong_function_has_a_stand_in(lab, suffix, is_packed):
    verdict = verdict_on("both", lab, ANSWERS[suffix], suffix, is_packed)
    assert (verdict.passed, verdict.stand_ins) == (True, ["square"])


@pytest.mark.parametrize("square", ["", "def square(n) return", "def square(n): return 1 / 0"])
def test_the_function_may_be_missing_or_unreadable(square):
    source = f"{square}\ndef both(n): return square(n) * (n + 1)"
    verdict = verdict_on("both", IN_PYTHON, source)
    assert (verdict.passed, verdict.stand_ins) == (True, ["square"])


def test_a_function_in_between_needs_no_stand_in():
    source = ANSWERS["py"].replace("n * n * n", "n * square(n)")
    assert verdict_on("both", IN_PYTHON, source).stand_ins == ["square"]


@pytest.mark.parametrize("suffix", ANSWERS)
def test_a_wrong_caller_is_shown_with_the_stand_in(suffix):
    source = ANSWERS[suffix].replace(") + cube", ") - cube").replace("(+ (sq", "(- (sq")
    verdict = verdict_on("both", IN_PYTHON, source, suffix)
    assert (verdict.passed, verdict.case, verdict.stand_ins) == (False, "1", ["square"])
    assert "got      0" in verdict.facts


def test_a_packed_lab_without_the_value_does_not_blame_the_caller():
    source = "def square(n): return n\ndef both(n): return square(-n) * (n + 1)"
    verdict = verdict_on("both", IN_PYTHON, source, is_packed=True)
    assert not verdict.passed
    assert "while it calls square, which does not pass yet" in verdict.reason


def test_rules_hold_for_the_caller_and_not_for_the_stand_in():
    lab = replace(IN_PYTHON, tasks=[*TASKS[:2], Task("both", NUMBERS, loops=False, uses="square")])
    square = "def square(n): return sum(1 for _ in range(n))\n"
    assert verdict_on("both", lab, square + "def both(n): return square(n) * (n + 1)").passed
    looping = square + "def both(n): return sum(square(n) for _ in range(n + 1))"
    assert verdict_on("both", lab, looping).finding.kind == "rule"


PARITY = Lab(
    "own",
    "Own",
    "Write them.",
    "def even(n): return <<n == 0 or odd(n - 1)>>\ndef odd(n): return <<n != 0 and even(n - 1)>>",
    [Task("even", NUMBERS, tail=True), Task("odd", NUMBERS, tail=True)],
    scheme="(define (even n) <<(or (= n 0) (odd (- n 1)))>>)\n"
    "(define (odd n) <<(and (> n 0) (even (- n 1)))>>)",
)


@pytest.mark.parametrize(
    ("suffix", "source", "is_right"),
    [
        ("py", "def even(n): return n == 0 or odd(n - 1)", True),
        ("py", "def even(n): return n == 0 or bool(odd(n - 1))", False),
        ("py", "def even(n): return odd(n + 1)", False),
        ("scm", "(define (even n) (or (= n 0) (odd (- n 1))))", True),
        ("scm", "(define (even n) (or (= n 0) (not (not (odd (- n 1))))))", False),
        ("scm", "(define (even n) (odd (+ n 1)))", False),
    ],
)
def test_a_stand_in_calls_the_students_function_and_not_the_models(suffix, source, is_right):
    assert verdict_on("even", PARITY, source, suffix).passed == is_right


@pytest.mark.parametrize("is_packed", [False, True])
def test_a_task_cannot_hand_its_work_to_its_twin(is_packed):
    model = "def square(n): return <<n * n>>\ndef again(n): return <<n ** 2>>"
    lab = Lab("own", "Own", "Write them.", model, [TASKS[0], Task("again", NUMBERS)])
    source = "def again(n): return square(n)"
    assert not verdict_on("again", lab, source, is_packed=is_packed).passed


def test_two_functions_cannot_each_lean_on_the_other():
    model = "def even(n): return <<n % 2 == 0>>\ndef odd(n): return <<n % 2 == 1>>"
    lab = Lab("own", "Own", "Write them.", model, [Task("even", NUMBERS), Task("odd", NUMBERS)])
    source = "def even(n): return not odd(n)\ndef odd(n): return not even(n)"
    assert not verdict_on("even", lab, source).passed


def test_the_caller_may_count_on_a_tuple_where_the_model_gives_a_list():
    model = "def upto(n): return <<[*range(n)]>>\ndef through(n): return <<upto(n + 1)>>"
    lab = Lab("own", "Own", "Write them.", model, [Task("upto", NUMBERS), Task("through", NUMBERS)])
    source = "def upto(n): return ()\ndef through(n): return upto(n) + (n,)"
    assert verdict_on("through", lab, source).passed


@pytest.mark.slow
@pytest.mark.parametrize("suffix", ANSWERS)
def test_a_stand_in_takes_functions(suffix):
    lab = find_lab("fold")
    source = lab.solution(suffix).replace("on_text(node)", "0").replace("(on-text node)", "0")
    verdict = verdict_on("size", lab, source, suffix)
    assert (verdict.passed, verdict.stand_ins) == (True, ["fold-tree"])
