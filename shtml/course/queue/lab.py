"""The tasks of the lab queue."""

import re
from copy import deepcopy
from typing import Any

from hypothesis import strategies as st

import shtml.queue
from shtml.labs import Mistake, Task, Wrong

TAKE = "dequeue"


def taken_out(code: Any, moves: list[str]) -> list[Any]:
    """Make the moves. Gives the items in the order they came out."""
    queue = code.empty()
    out = []
    for move in moves:
        old = queue
        before = deepcopy(queue)
        if move != TAKE:
            queue = code.enqueue(int(move.split()[1]), old)
        elif not code.is_empty(old):
            out.append(code.front(old))
            queue = code.dequeue(old)
        if getattr(old, "__dict__", old) != getattr(before, "__dict__", before):
            raise Wrong(
                "The old queue was changed in place. It must stay as it was: build a new one."
            )
    if not code.is_empty(queue):
        out.append("and it is still not empty")
    if moves == TWO_LISTS and out == [1, 2, 4, 5]:
        check_two_lists(code)
    return out


def check_two_lists(code: Any) -> None:
    """With two lists, the older items stand in one order and the newer in the other."""
    queue = code.empty()
    for item in range(101, 108):
        queue = code.enqueue(item, queue)
        if item == 104:
            queue = code.dequeue(queue)
    held = re.findall(r"10\d", repr(getattr(queue, "__dict__", queue)))
    if held and held in (sorted(held), sorted(held, reverse=True)):
        raise Wrong("The items come out right, but they are all kept in one list. Use two.")


def numbered(takes: list[bool]) -> tuple[list[str]]:
    """These moves, and then as many dequeues as empty the queue."""
    moves = []
    waiting = 0
    for number, take in enumerate(takes, 1):
        if take:
            moves.append(TAKE)
            waiting = max(0, waiting - 1)
        else:
            moves.append(f"enqueue {number}")
            waiting += 1
    return (moves + [TAKE] * waiting,)


EXAMPLES = [
    numbered([move == "-" for move in moves]) for moves in ("+", "++", "+++", "+-+", "++-++")
]
(TWO_LISTS,) = EXAMPLES[-1]


PICTURE = ("queue", ("first", "1"), ("back", "3", "2"))

TASKS = [
    Task(
        "queue",
        EXAMPLES,
        st.lists(st.booleans(), max_size=12).map(numbered),
        [
            Mistake(
                "The back list holds the newest first, so it must be reversed.",
                "reversed(back)",
                "back",
            ),
            Mistake(
                "The last item in comes out first, as from a stack of plates. "
                "A new item belongs in the back list.",
                "balanced(first, cons(item, back))",
                "(cons(item, first), back)",
            ),
            Mistake(
                "When `dequeue` empties the front list, the back must replace it.",
                "balanced(cdr(first), back)",
                "(cdr(first), back)",
            ),
            Mistake(
                "The first item is stuck in the back list, with the front empty.",
                "balanced(first, cons(item, back))",
                "(first, cons(item, back))",
            ),
            Mistake(
                "The back list was moved to the front, and also kept.",
                "reversed(back)), ())",
                "reversed(back)), back)",
            ),
        ],
        banned=[shtml.queue.enqueue, shtml.queue.dequeue],
        run=taken_out,
        hints=[
            "Begin with `balanced`. It gives a {Python, Hy: tuple; Scheme: list} of two lists, "
            "as `empty` does. Once the back list has moved to the front, the new back is empty.",
            "The front list is empty only if the queue is. So `is_empty` and `front` need to "
            "look at the front list alone.",
            "`enqueue` and `dequeue` each give two lists to `balanced`. One uses `cons` on the "
            "back list, and the other takes the `cdr` of the front list.",
        ],
    )
]
