"""The checker on Scheme answers: its values, its rules, its limits and its feedback."""

from dataclasses import replace

import pytest

from shtml.labs.check.judge import judge
from shtml.labs.format.catalog import find_lab


def told(name, label, source, filename="answer.scm"):
    lab = find_lab(name)
    tasks = [task for task in lab.tasks if task.label == label]
    verdicts = judge(replace(lab, tasks=tasks), source, filename)
    return "\n".join(line for verdict in verdicts for line in verdict.lines)


def changed(name, old, new):
    solution = find_lab(name).solution("scm")
    assert old in solution
    return solution.replace(old, new)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("(define (length x)\n  (length x))", "after 3,000,000 steps"),
        ("(define (length x) (+ 1 (length x)))", "leads to the very same call again"),
        ("(define (length x) (exit))", "calls (exit) on line 1"),
        ("(define (length x) (display 0))", "display shows a value"),
        ("(define (length x) (cons 1 2))", "The dot marks a pair"),
        ("(define (length x) (if (null? x) 0 (begin (set-car! x 0) 1)))", "changed in place"),
        ("(define n 0) (define (length x) (if (null? x) n (begin (set! n (+ n 1)) (length (cdr x)))))", "right in a fresh load"),
        ("(define (length x) (if))", "length could not be loaded"),
        ("(car 5)\n(define (f)\n(define (length x) (if (null? x) 0 (+ 1 (length (cdr x)))))", "✓ length"),
    ],
)  # fmt: skip
def test_trouble_is_told_in_schemes_terms(source, message):
    text = told("pairs", "length", source)
    assert message in text
    assert not any(word in text for word in ("None", "RecursionError", "SchemeError"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "label", "old", "new", "message"),
    [
        ("pairs", "factorial", "(= n 0)", "(= n 1)", "The base case misses 0"),
        ("pairs", "length", "(length (cdr items))", "(length items)", "this is '(7), but '() is needed"),
        ("size-and-depth", "size", "(text? node)", "#f", 'With node = "x"'),
        ("attributes", "has-attributes", "'@", '"@"', "A text is never equal to a symbol"),
        ("i-to-b", "i-to-b", "(cons 'b", "(cons b", "Without a quote, b"),
        ("i-to-b", "i-to-b", "(cons 'b", '(cons "b"', "but 'b is needed"),
        ("map-filter-fold", "my-filter", "(keep (car items))", "(keep items)", "is-odd, a function that the check gave to your code, cannot take (1)"),
        ("queue", "queue", "(list first back)", "'(first back)", "Inside a quote, first"),
        ("queue", "queue", "(define (enqueue", "(define (add", "no function called enqueue"),
        ("feed", "make-feed", ",@items", ",items", "a whole list in as one item"),
        ("fold", "depth", "apply max 0", "apply max", "no answer for an empty list"),
    ],
)  # fmt: skip
def test_the_bug_is_shown(name, label, old, new, message):
    assert message in told(name, label, changed(name, old, new))


def test_a_let_that_should_be_a_let_star():
    source = changed("prices", "(let* ((page", "(let ((page")
    text = told("prices", "all-goods", source)
    assert "cannot use this let's page" in text


def test_a_keyword_is_not_suggested_for_a_variable():
    assert "you mean let" not in told("pairs", "length", "(define (length x) (+ 1 left))")


@pytest.mark.parametrize("filename", ["answer.scm", "a/long/path/to/答え.scm"])
def test_the_carets_stand_under_the_expression(filename):
    lines = told("pairs", "length", "(define (length x)\n  (+ 1 (car x)))", filename).split("\n")
    at = next(number for number, line in enumerate(lines) if "^" in line)
    assert lines[at - 1][lines[at].index("^") :].startswith("(car x)")
    assert lines[at].count("^") == len("(car x)")
