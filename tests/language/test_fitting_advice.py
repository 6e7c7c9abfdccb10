"""Advice names the cure where the cause is certain, and is withheld where it is not."""

from types import ModuleType

import pytest

from shtml.language import HY, LANGUAGES
from shtml.shell.repl.session import Session

OUTER = "def f():\n    n = 0\n    def g():\n        n = n + 1\n    g()\nf()"


def told(suffix, source):
    hints = []
    session = Session(ModuleType("prompt"), LANGUAGES[suffix], hints.append)
    try:
        list(session.run(source))
    except Exception as error:
        hints.append(session.explain(error))
    return "\n".join(hints)


@pytest.mark.parametrize(
    ("suffix", "source", "words"),
    [
        ("scm", '(define (f x) (li (b ,x) "!"))', 'Put one first: `(li (b ,x) "!").'),
        ("scm", "(define (f xs) (cond (xs (ul ,@xs))))", "Put one first: `(ul ,@xs)."),
        ("scm", "(define (f x) `(p ,(car ,x)))", "not inside another hole"),
        ("scm", "(define (f a b) (list a ,b))", "Write (list a b)."),
        ("scm", '(append "a" "b")', '(string-append "a" "b")'),
        ("scm", "(define (f op) (op 1 2)) (f '+)", "use cond and eq?"),
        ("scm", "(cadr '(p))", "a list of at least 2 items"),
        ("scm", '(css-one "td" \'(p))', "(why selector tree)"),
        ("hy", "(defn f [] ())", "the empty list is written '()"),
        ("hy", "(setv x 1) '(p ~x)", "Write ` in place of the quote"),
        ("hy", "(lfor x [1] (+ x 1) :if x)", "An :if and its test come before the value"),
        ("hy", '(+ ["a"] \'("b"))', "(append one other)"),
        ("py", "age <= 17 or >= 65", "is a whole test"),
        ("py", 'day not "Monday"', "write !="),
        ("py", OUTER, "nonlocal n"),
        ("py", "max([])", "default=0"),
    ],
)
def test_the_cure_is_named(suffix, source, words):
    assert words in told(suffix, source)


@pytest.mark.parametrize(
    ("suffix", "source", "error", "guess"),
    [
        ("scm", "(cdr 'p)", "expected a pair", "pair?"),
        ("hy", "(cdr 'p)", "expected a pair", "pair?"),
        ("py", "test = True\ntest(1)", "not a function", "comma"),
    ],
)
def test_a_guess_is_withheld(suffix, source, error, guess):
    words = told(suffix, source)
    assert error in words
    assert guess not in words


@pytest.mark.parametrize(
    "source",
    [
        "(defn all-of [tests x] (lfor s tests (s x)))",
        "(defn f [tests x] (gfor #(a b) tests (b x)))",
        "(defn f [g] (setv x 1 p g) (p x))",
        "(defmacro m [name] `(f '~name))",
    ],
)
def test_right_code_draws_no_hint(source):
    assert HY.hints(source) == []
