"""A wrong answer is told one cause, at its place, and only what a run has confirmed."""

import re
from dataclasses import replace
from functools import cache

import pytest

from shtml.labs.check.judge import Judge
from shtml.labs.feedback.display import without_addresses
from shtml.labs.form import Lab, Mistake, Task
from shtml.labs.format.packed_labs import PackedLab, pack
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner
from shtml.labs.run.models import LiveModel

TREES = [(("p",),), ("x",), (("p", "a"),), (("p", "a", ("b", "c"), "d"),), (("p", ("b",), ("i",)),)]
LISTS = [((),), ((4,),), ((1, 2),), ((3, 1, 2, 9),)]
LAB = Lab(
    name="own",
    title="Own",
    brief="",
    python="""
    def size(node):
        <<return 1 if isinstance(node, str) else 1 + size_each(node[1:])>>

    def size_each(nodes):
        <<return size(nodes[0]) + size_each(nodes[1:]) if nodes else 0>>

    def total(items):
        <<return sum(items)>>

    def is_bold(node):
        <<return isinstance(node, tuple) and node[0] == "b">>
    """,
    tasks=[
        Task("size", TREES),
        Task("total", LISTS, mistakes=[Mistake("The first is lost.", "m(items)", "m(items[1:])")]),
        Task("is_bold", [(("b",),), (("p",),), ("b",)]),
    ],
)
SIZE_EACH = "(define (size-each nodes) (if (null? nodes) 0 (+ (size (car nodes)) {})))"
SIZE = "(define (size node) (if (string? node) 1 {}))\n"
RIGHT_EACH = SIZE_EACH.format("(size-each (cdr nodes))")


@pytest.fixture(scope="module", params=["live", "packed"])
def model(request):
    if request.param == "live":
        return LiveModel(LAB)
    return PackedLab(pack(LAB).decode(), "own.lab")


@cache
def live():
    return LiveModel(LAB)


def verdict_on(task, source, suffix, model=None):
    model = model or live()
    tasks = [each for each in model.tasks if each.name == task]
    verdicts = Judge(model, read_answer(source, f"answer.{suffix}"), Runner()).verdicts(tasks)
    return next(verdict for verdict in verdicts if verdict.task)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("task", "suffix", "source", "fault", "words", "repair"),
    [
        (
            "size", "scm", SIZE.format("(+ 1 (size-each node))").replace("string?", "not-list?")
            + RIGHT_EACH + "(define (not-list? x) (not (pair? x)))",
            "node", "With node = '(p), this is '(p), but '() is needed here.", "(cdr node)",
        ),
        (
            "size", "scm", SIZE.format("(size-each (cdr node))") + RIGHT_EACH,
            "(size-each (cdr node))", "this is 0, but 1 is needed", "(+ (size-each (cdr node)) 1)",
        ),
        (
            "total", "scm",
            "(define (total l) (let go ((l l) (a 0)) (if (null? l) 0 (go (cdr l) (+ a (car l))))))",
            "0", "a = 4, this is 0, but 4 is needed here.", "(if (null? l) a",
        ),
        (
            "total", "scm", "(define (total l) (if (null? l) 0 (+ (cdr l) (total (cdr l)))))",
            "(cdr l)", "cdr gives a list", "(+ (car l)",
        ),
        (
            "total", "scm", "(define (total l) (+ (car l) (total (cdr l))))",
            "total", "needs a case for when l is the empty list", "(if (null? l) 0",
        ),
        (
            "total", "scm", "(define (total l) (let ((m l) (n (apply + m))) n))",
            "let", "cannot use this let's m", "(let* (",
        ),
        (
            "is_bold", "scm", '(define (is-bold n) (and (pair? n) (eq? (car n) "b")))',
            '"b"', "A text is never equal to a symbol", "'b",
        ),
        (
            "is_bold", "scm", "(define (is-bold n) (and (pair? n) (eq? (car n) b)))",
            "b", "Without a quote, b is a variable", "'b",
        ),
        (
            "size", "py",
            "def size(n):\n    if type(n) is str:\n        return 1\n"
            "    return sum(map(size, n[1:]))",
            "sum(map(size, n[1:]))", "this is 0, but 1 is needed", "n[1:])) + 1",
        ),
        (
            "total", "py", "def total(l):\n    if not l: return 0\n    l[0] + total(l[1:])",
            "l[0] + total(l[1:])", "thrown away", "return l[0]",
        ),
        (
            "total", "hy", "(defn total [l] (if l (+ (get l 0) (total (cut l 1 None))) 1))",
            "1", "this is 1, but 0 is needed here.", "None))) 0))",
        ),
    ],
)  # fmt: skip
def test_a_slip_is_underlined_and_repaired(model, task, suffix, source, fault, words, repair):
    verdict = verdict_on(task, source, suffix, model)
    span = verdict.finding.span
    assert source[span.start : span.end] == fault
    assert words in verdict.finding.message
    assert repair in verdict.repair
    assert verdict.repair.strip() not in "\n".join(verdict.lines)


def test_without_a_repair_the_wrong_call_is_shown():
    source = "def size(node):\n    if node == 'x':\n        return 1\n    return len(node)"
    verdict = verdict_on("size", source, "py")
    assert verdict.finding.span.text == "len(node)"
    assert "should give 5, but it returns this, which is 4." in verdict.reason
    assert not verdict.repair


def test_nothing_is_said_if_the_fault_may_be_in_a_helper_of_the_students_own():
    source = "def count(n):\n    return len(str(n))\n\ndef size(node):\n    return count(node)"
    verdict = verdict_on("size", source, "py")
    assert not verdict.passed
    assert verdict.finding is None


def test_an_error_without_a_repair_is_shown_with_its_values():
    verdict = verdict_on("total", "(define (total items) (vector-ref items 3))", "scm")
    assert verdict.finding.span.text == "(vector-ref items 3)"
    assert verdict.reason.startswith("With items = '(), the error happens here.")


def test_a_known_mistake_is_named_only_if_every_case_is_alike(model):
    alike = "(define (total l) (if (null? l) 0 (apply + (cdr l))))"
    assert "The first is lost." in verdict_on("total", alike, "scm", model).reason
    almost = "(define (total l) (if (< (length l) 2) 0 (cadr l)))"
    assert "The first is lost." not in verdict_on("total", almost, "scm", model).reason


def test_a_repair_keeps_the_rules():
    source = "(define (total l) (if (null? l) 1 (+ (car l) (total (cdr l)))))"
    assert verdict_on("total", source, "scm").repair
    strict = LiveModel(replace(LAB, tasks=[Task("total", LISTS, tail=True)]))
    assert not verdict_on("total", source, "scm", strict).repair


def test_a_long_trace_is_cut_around_the_fault():
    lab = replace(LAB, tasks=[Task("total", [(tuple(range(60)),)])])
    source = (
        "def total(items):\n    if len(items) == 3:\n        return len(items) ** 2\n"
        "    return items[0] + total(items[1:]) if items else 0"
    )
    trace = verdict_on("total", source, "py", LiveModel(lab)).trace
    (marked,) = [line for line in trace if line.endswith("✗")]
    assert "total((57, 58, 59)) → 9" in marked


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suffix", "source"),
    [
        ("py", "def total(l):\n    return (map(str, l), (x for x in l), object(), lambda: 1)"),
        ("hy", "(defn total [l] #((map str l) (gfor x l x) (object)))"),
    ],
)
def test_no_address_is_printed(suffix, source):
    told = "\n".join(verdict_on("total", source, suffix).lines)
    assert "an iterator" in told
    assert not re.search("0x[0-9a-f]", told)


def test_a_text_that_only_looks_like_an_address_is_kept():
    assert without_addresses("'meet at 0x10'") == "'meet at 0x10'"


@pytest.mark.slow
def test_a_hy_student_sees_hys_names():
    source = "(defn add-up [a so-far] (* a so-far 7))\n(defn total [l] (add-up 2.5))"
    assert "add-up was given too few arguments: nothing for so-far" in "\n".join(
        verdict_on("total", source, "hy").lines
    )
