from pathlib import Path

import pytest

import shtml
from shtml.errors import ParseError
from shtml.sexp.indentation import disagreements, imbalance
from shtml.sexp.reader import read_forms
from shtml.sexp.tokens import HY, SCHEME, tokenize
from shtml.spans import SourceText

TEXTBOOK = Path(shtml.__file__).parent / "textbook"
STYLES = [
    "(define (f x)\n  (if (null? x)\n      0\n      (g x)\n  )\n)",
    "(define (f x)\n\t(if (null? x)\n\t\t0\n\t\t(g x)))",
    "(begin\n(define a 1)\n(define b 2))",
    "(define (f x)\n(if (null? x)\n0\n(g x)))",
    "(define f (lambda (x)\n  (g x)))",
    "(define table '(\n  (a 1)\n  (b 2)))",
    "(define (f x)\n  (display x)\n   (newline))",
    '(define (f x)\n  (g "one\ntwo" x))',
]


@pytest.mark.parametrize(
    ("name", "syntax", "share"), [("walkers.scm", SCHEME, 0.97), ("in_hy.hy", HY, 0.9)]
)
@pytest.mark.parametrize("replacement", ["", "))"])
def test_the_line_of_a_dropped_or_added_parenthesis(name, syntax, share, replacement):
    text = (TEXTBOOK / name).read_text()
    closers = [token for token in tokenize(text, syntax) if token.text == ")"][::3]
    right = 0
    for token in closers:
        source = SourceText(text[: token.start] + replacement + text[token.end :])
        if imbalance(source, syntax).error.line == source.position(token.start)[0]:
            right += 1
    assert right >= share * len(closers)


@pytest.mark.parametrize("style", STYLES)
def test_other_styles_are_left_alone(style):
    assert imbalance(SourceText(style)) is None
    assert disagreements(SourceText(style)) == []


@pytest.mark.parametrize("style", STYLES)
def test_other_styles_do_not_draw_the_blame(style):
    source = SourceText(f"{style}\n(define (h x)\n  (if (null? x\n      0\n      1))\n{style}")
    assert imbalance(source).error.span.source.line(style.count("\n") + 3) == "  (if (null? x"
    assert imbalance(source).error.line == style.count("\n") + 3


@pytest.mark.parametrize(
    ("text", "line", "column", "problem"),
    [
        ("(define (f x)\n  (g x)\n(f 1)", 2, 8, "the (define ... of line 1 is never closed"),
        ("(define (f x)\n  (g x))\n  (h x))", 2, 8, "one ) too many"),
        ("(define (f x)\n\t(g (h x)\n\t(k x))", 2, 2, "(g ... is never closed"),
        ("(define (f x)\n  (if x\n      (g x\n  )\n)", 3, 7, "(g ... is never closed"),
        ("(define (f x)\n  if (g x)\n      0\n      1))", 2, 3, "opening parenthesis before if"),
        ("(define (f x)\n  ((if (g x)\n       0\n       1))", 2, 3, "one ( too many"),
        ("(define (f x)\n  (if x\n      (g x)\n(define (h)\n  1)", 3, 12, "2 closing parentheses"),
        ("(define (f x)\n  (if (not (g x\n      0\n      1))\n(f 1)", 2, 12, "2 closing"),
        ("(define (g x)\n\t(if (null? x\n\t\t0\n\t\t(car x)))", 2, 6, "(null? ... is never"),
        ("(define (f x)\n(if (g x)\n0\n(h x))\n(define (g y)\n(h y))", 4, 7, "(define ... of"),
        ("(define (f x)\n(if (g x)\n0\n(h x))\n\n(f 1)\n(f 2)", 4, 7, "(define ... of"),
        ("(define (f x)\n(if (null? x\n0\n(h x)))\n(define (g y)\n(h y))", 2, 5, "(null? ..."),
        ("(let ([a (f 1]\n      [b 2])\n  a)", 1, 14, "this ] does not match (f ..."),
        ("((f\n  x)]", 2, 5, "this ] does not match the ((f ..."),
    ],
)
def test_where_the_caret_goes(text, line, column, problem):
    error = imbalance(SourceText(text)).error
    assert (error.line, error.column) == (line, column)
    assert problem in error.problem


def test_a_dropped_and_an_added_parenthesis():
    text = "(define (f x)\n  (cond ((null? x) 0\n        (else 1))))"
    [found] = disagreements(SourceText(text))
    assert (found.span.line, found.span.column) == (2, 9)
    assert "line 2 needs one more ) and line 3 one fewer" in found.message


@pytest.mark.parametrize(
    "text",
    [
        "(define (f l)\n  (cond ((g l) 0)\n        (else (+ (car l))\n                 (f l))))",
        "(define (f x)\n  (if (> x 0)\n      1)\n      2)",
        "(define (f x)\n  (when x\n    (display 1))\n    (display 2))",
        "(define (f x)\n  (+ (* 2 x\n     (g x))))",
        "(define (f x)\n  (list (+ 1 x\n        (g x))))",
        "(define (f x)\n  (cond ((g x) 0\n        ((h x) 1))))",
    ],
)
def test_a_balanced_slip_is_likely_when_the_code_speaks_for_it(text):
    [found] = disagreements(SourceText(text))
    assert found.is_likely


@pytest.mark.parametrize(
    "text",
    [
        "(define (f x)\n  (cond ((g x) (h x))\n         ((h x) 1)))",
        "(define (f x)\n  (cons 1\n  (g x)))",
        "(define (f x)\n  (+ 1 2\n  (g x)))",
        "(define (f x)\n  (display x)\n    (newline))",
        "(define (f x)\n  (* x x))\n  (display (f 2))",
        "(define (f x)\n  (display (+ 1\n           x)))",
    ],
)
def test_loose_indentation_of_right_code_is_no_likely_slip(text):
    assert not any(found.is_likely for found in disagreements(SourceText(text)))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ('(display "hello)\n(newline)\n(display "x")', 1),
        ('(f)\n(f "a: x)\n(f " b")\n(f "c")', 2),
        ('(f "a)\n(f "1) #b . c")', 1),
        ('(define (f)\n  "Two\n  lines."\n  (display "a))\n(display "b")', 4),
        ('(display "one\n")\n(display "a)', 3),
    ],
)
def test_the_line_of_a_string_that_is_not_closed(text, line):
    with pytest.raises(ParseError, match="this string") as caught:
        list(read_forms(SourceText(text)))
    assert caught.value.line == line
