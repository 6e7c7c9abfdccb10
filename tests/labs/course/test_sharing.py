"""The lab sharing: right answers of other shapes pass, and wrong ones are told why."""

import pytest

from shtml import ShtmlError
from shtml.labs.format.encoding import encode
from tests.support.course import told_after

RIGHT = [
    (
        "py",
        "take_first",
        "if queue.first is None:\n        queue.last = None",
        "if pair is queue.last:\n        queue.last = None",
    ),
    ("hy", "add_last", "(setv queue.last pair)", "(setv queue.last pair) queue"),
    ("scm", "add_last", "(cons item '())", "(list item)"),
]
WRONG = [
    ("py", "add_last", "    queue.last = pair\n", "", "does not point to the last pair"),
    (
        "py",
        "add_last",
        "queue.last.rest = pair",
        "end = queue.first\n        while end.rest:\n            end = end.rest\n"
        "        end.rest = pair",
        "walks along the chain",
    ),
    (
        "hy",
        "add_last",
        "(setv queue.last pair)",
        "(setv queue.last (Pair item None))",
        "not to a copy",
    ),
    ("hy", "take_first", "(setv queue.last None))\n", "None)\n", "still points to a pair"),
    (
        "hy",
        "replace_first",
        "(setv pair.item item)",
        "(setv queue.first (Pair item pair.rest))",
        "new pairs",
    ),
    (
        "scm",
        "replace_first",
        "(set-car! pair item)",
        "(set! pair (cons item (cdr pair)))",
        "Only a variable",
    ),
    (
        "scm",
        "add_last",
        "(set-cdr! (queue-last queue) pair)",
        "(set-queue-first! queue (append (queue-first queue) pair))",
        "new pairs",
    ),
    (
        "scm",
        "add_last",
        "(set-cdr! (queue-last queue) pair)",
        "(set-cdr! (queue-last queue) item)",
        "chain of pairs is broken",
    ),
    (
        "scm",
        "running_total",
        "(set! total (+ total amount))\n    total",
        "(+ total amount)",
        "not kept",
    ),
    ("scm", "move_all", "(set-queue-last! source '())", "", "still points to a pair"),
]


@pytest.mark.parametrize(("suffix", "task", "old", "new"), RIGHT)
def test_a_right_answer_passes(suffix, task, old, new):
    assert told_after("sharing", suffix, task, old, new) == ""


@pytest.mark.parametrize(("suffix", "task", "old", "new", "message"), WRONG)
def test_a_wrong_answer_is_told_why(suffix, task, old, new, message):
    assert message in told_after("sharing", suffix, task, old, new)


def test_a_class_named_like_the_librarys_queue_is_not_packed_as_one():
    class Queue:
        pass

    with pytest.raises(ShtmlError, match="cannot hold"):
        encode(Queue())
