"""The lab sharing: right answers of other shapes pass, and wrong ones are told why."""

import pytest

from shtml import ShtmlError
from shtml.labs.format.encoding import encode
from tests.support.changed_answers import told_after

RIGHT = [
    (
        "py",
        "take_first",
        "if queue.first is None:\n        queue.last = None",
        "if cell is queue.last:\n        queue.last = None",
    ),
    ("hy", "add_last", "(setv queue.last cell)", "(setv queue.last cell) queue"),
    ("scm", "add_last", "(cons item '())", "(list item)"),
]
WRONG = [
    ("py", "add_last", "    queue.last = cell\n", "", "does not point to the last cell"),
    (
        "py",
        "add_last",
        "queue.last.rest = cell",
        "end = queue.first\n        while end.rest:\n            end = end.rest\n"
        "        end.rest = cell",
        "walks along the chain",
    ),
    (
        "hy",
        "add_last",
        "(setv queue.last cell)",
        "(setv queue.last (Cell item None))",
        "not to a copy",
    ),
    ("hy", "take_first", "(setv queue.last None))\n", "None)\n", "still points to a cell"),
    (
        "hy",
        "replace_first",
        "(setv cell.item item)",
        "(setv queue.first (Cell item cell.rest))",
        "new cells",
    ),
    (
        "scm",
        "replace_first",
        "(set-car! cell item)",
        "(set! cell (cons item (cdr cell)))",
        "Only a variable",
    ),
    (
        "scm",
        "add_last",
        "(set-cdr! (queue-last queue) cell)",
        "(set-queue-first! queue (append (queue-first queue) cell))",
        "new cells",
    ),
    (
        "scm",
        "add_last",
        "(set-cdr! (queue-last queue) cell)",
        "(set-cdr! (queue-last queue) item)",
        "chain of cells is broken",
    ),
    (
        "scm",
        "running_total",
        "(set! total (+ total amount))\n    total",
        "(+ total amount)",
        "not kept",
    ),
    ("scm", "move_all", "(set-queue-last! source '())", "", "still points to a cell"),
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
