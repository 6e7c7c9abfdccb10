"""The values and the rules of Scheme answers."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

import shtml
from shtml.labs import Lab, Task
from shtml.labs.check.judge import Judge, judge
from shtml.labs.format.catalog import find_lab
from shtml.labs.format.packed_labs import PackedLab, pack
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner


def told(name, label, source, filename="answer.scm"):
    lab = find_lab(name)
    tasks = [task for task in lab.tasks if task.label == label]
    verdicts = judge(replace(lab, tasks=tasks), source, filename)
    return "\n".join(line for verdict in verdicts for line in verdict.lines)


def passes(lab, source):
    """Whether an answer passes, which the lab's source and the packed lab must agree on."""
    live = all(verdict.passed for verdict in judge(lab, source, "answer.scm"))
    packed = PackedLab(pack(lab).decode(), "own.lab")
    assert passes_packed(packed, source) == live
    return live


def passes_packed(packed, source):
    verdicts = Judge(packed, read_answer(source, "answer.scm"), Runner()).verdicts(packed.tasks)
    return all(verdict.passed for verdict in verdicts)


def constant_lab(python="", scheme=""):
    python = python and f"def f(): return <<{python}>>"
    scheme = scheme and f"(define (f) <<{scheme}>>)"
    return Lab("own", "Own", "Write f.", python, [Task("f", [()])], scheme=scheme)


@pytest.mark.parametrize(
    ("python", "scheme", "answer", "is_right"),
    [
        ("True", "", "1", False),
        ("0", "", "#f", False),
        ("None", "", "#f", True),
        ("2", "2", "2.0", False),
        ("0.3", "", "(+ 0.1 0.2)", True),
        ("0.5", "", "1/2", True),
        ("'a'", '"a"', "'a", False),
        ("['p', 'b']", "'(p b)", "'(p b)", True),
        ("['p', 'b']", "'(p b)", '\'("p" "b")', False),
        ("['p', 'b']", "", "'(p b)", True),
        ("('p', 'b')", "", '\'("p" "b")', False),
        ("{'p': 1, 'b': 2}", "'((p 1) (b 2))", "'((b 2) (p 1))", True),
        ("{'p': 1, 'b': 2}", "'((p 1) (b 2))", '\'(("b" 2) ("p" 1))', False),
        ("{1, 2}", "", "'(2 1)", True),
        ("{1, 2}", "", "'(2)", False),
        ("{1, 2}", "", "'(2 1 3)", False),
        ("", "'(p b)", '\'(p "b")', False),
        ("", "'(1 . #(2 #\\a))", "(cons 1 (vector 2 #\\a))", True),
        ("", "'(1 . 2)", "'(1 2)", False),
        ("[1]", "", "(let ((x (list 1))) (set-cdr! x x) x)", False),
        ("[1]", "", "(let ((x (list 1 2))) (set-car! x x) x)", False),
    ],
)
def test_values_compare_as_equal_does(python, scheme, answer, is_right):
    assert passes(constant_lab(python, scheme), f"(define (f) {answer})") == is_right


def test_a_packed_lab_with_no_record_of_symbols_takes_them_for_its_strings():
    data = json.loads(pack(constant_lab("['p', 'b']", "'(p b)")))
    del data["tasks"][0]["spelt"]
    assert passes_packed(PackedLab(json.dumps(data), "own.lab"), "(define (f) '(p b))")


ONTO = "(define (total items) (onto items 0))\n(define (onto items sum)\n  (if (null? items) sum\n"
REST = "(cdr items) (+ sum (car items))"


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        (f"(onto {REST})))", "✓"),
        (f"(or #f (and #t (let () (apply onto {REST} '()))))))", "✓"),
        (f"(again {REST})))\n(define (again a b) (onto a b))", "✓"),
        (f"(+ 0 (onto {REST}))))", "onto still has work to do after it calls itself, on line 4"),
        (f"(let ((x (onto {REST}))) x)))", "still has work to do"),
        (
            f"(again {REST})))\n(define (again a b) (* 1 (onto a b)))",
            "again still has work to do after a call that comes back to it, on line 5",
        ),
    ],
)
def test_a_tail_call_is_one_that_does_not_grow_the_continuation(ending, message):
    assert message in told("accumulators", "total", ONTO + ending)


COUNTING = "(do ((y x (cdr y)) (n 0 (+ n 1))) ((null? y) n))"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "label", "source", "message"),
    [
        ("pairs", "length", f"(define (length x) {COUNTING})", "without loops"),
        ("pairs", "length", f"(define-syntax-rule (tally x) {COUNTING}) (define (length x) (tally x))", "without loops"),
        ("pairs", "length", "(define (length x) (let f ((x x) (n 0)) (if (null? x) n (f (cdr x) (+ n 1)))))", "✓"),
        ("pairs", "length", "(define (length x) (apply + (map (lambda (y) 1) x)))", "asks for recursion"),
        ("pairs", "length", "(define (one y) 1) (define (length x) (apply + (map one x)))", "asks for recursion"),
        ("pairs", "length", "(define (size x) 0)", "The library's does not count"),
        ("pairs", "second", "(define (second x) (cadr x))", "✓"),
        ("pairs", "second", "(define (second x) (list-ref x 1))", "to be done with cdr"),
        ("pairs", "swap", "(define (swap x) `(,(cadr x) ,(car x) ,@(cddr x)))", "to be done with cons"),
        ("size-and-depth", "size", "(define (size x) (textbook.size x))", "without size"),
        ("size-and-depth", "size", "(define (size x) (car (map shtml.size (list x))))", "without size"),
        ("attributes", "content", "(define content children)", "without children"),
        ("fold", "size", "(define (size x) (shtml.size x))", "to be done with fold-tree"),
    ],
)  # fmt: skip
def test_rules(name, label, source, message):
    assert message in told(name, label, source)


QUEUE = """
(define-record-type line (make front back) line? (front head set-head!) (back tail))
(define (empty) (make '() '()))
(define (tidy front back) (if (null? front) (make (reverse back) '()) (make front back)))
(define (is-empty q) (null? (head q)))
(define (enqueue x q) (tidy (head q) (cons x (tail q))))
(define (front q) (car (head q)))
(define (dequeue q) (tidy (cdr (head q)) (tail q)))
"""


def test_a_run_can_hold_a_record_and_see_it_changed():
    assert told("queue", "queue", QUEUE) == "✓ queue"
    in_place = QUEUE.replace("(tidy (cdr (head q))", "(set-head! q (cdr (head q))) (tidy (head q)")
    assert "changed in place" in told("queue", "queue", in_place)


def test_a_lab_can_ban_a_procedure_by_its_name_in_python():
    task = Task("f", [([2, Fraction(1, 2)],)], banned=[sorted, shtml.walk])
    lab = Lab("own", "Own", "Write f.", "def f(x): return sorted(x)", [task])
    (verdict,) = judge(lab, "(define (f x) (sort x <))", "answer.scm")
    assert "without sort" in verdict.reason
