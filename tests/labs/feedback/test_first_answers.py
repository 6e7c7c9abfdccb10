"""What the checker tells someone who is writing their first functions."""

import pytest

from shtml.labs import Lab, Task
from shtml.labs.check.judge import judge

MODEL = """
def double(n):
    return n * 2

def size_word(n):
    return "big" if n > 9 else "small"
"""
TASKS = [Task("double", [(1,), (3,)]), Task("size_word", [(1,), (10,)])]
LAB = Lab("first", "First", "Two functions.", MODEL, TASKS)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suffix", "answer", "words"),
    [
        ("py", "def double():\n    return 2", "double takes 0 arguments, and was given 1."),
        ("py", "def Double(n):\n    return n * 2", "Yours is spelt Double."),
        ("py", 'def double(n):\n    return "n * 2"', "as its quotation marks show"),
        ("py", "def double(n):\n    return double", "The result is a function."),
        ("py", 'def size_word(n):\n    if n > 9:\n        return "big"', "without a return"),
        ("py", "def size_word(n):\n    return small", 'quotation marks: "small"'),
        ("hy", "(defn double [n] n * 2)", "An operator goes first"),
        ("hy", '(defn size-word [n] (cond (> n 9) "big"))', "with no true test"),
        ("hy", "(defn size-word [n] (if (> n 9) big small))", 'quotation marks: "small"'),
        ("scm", '(define (size-word n) (if (> n 9) "big"))', "none of its cases applies"),
        ("scm", "(define (size-word n) (if (> n 9) big small))", 'quotation marks: "small"'),
    ],
)
def test_a_first_slip_is_named(suffix, answer, words):
    verdicts = judge(LAB, answer + "\n", f"answer.{suffix}")
    assert words in "\n".join(line for verdict in verdicts for line in verdict.lines)
