"""The tasks of the lab pairs."""

import math

from hypothesis import strategies as st

from shtml import cdr, cons
from shtml.labs import Mistake, Task

NUMBERS = st.integers(1, 9)
TWO_OR_MORE = st.tuples(st.lists(NUMBERS, min_size=2, max_size=6, unique=True).map(tuple))

PICTURE = ("p", "Hello, ", ("i", "world"))

TASKS = [
    Task(
        "second",
        [((1, 2),), ((1, 2, 3),)],
        TWO_OR_MORE,
        [
            Mistake(
                "The cdr is the whole rest of the list. Take its car.",
                "car(cdr(items))",
                "cdr(items)",
            ),
            Mistake("That is the first item.", "car(cdr(items))", "car(items)"),
        ],
        uses=cdr,
        hints=[
            "The cdr of {Python: (1, 2, 3) is (2, 3); Hy, Scheme: (1 2 3) is (2 3)}. "
            "Where is the 2 in that?",
            "The second item is the first item of the rest. So call `car` on what `cdr` gives.",
        ],
    ),
    Task(
        "swap",
        [((1, 2),), ((1, 2, 3),), ((4, 3, 2, 1),)],
        TWO_OR_MORE,
        [
            Mistake("The rest of the list was dropped.", "cdr(cdr(items))", "()"),
            Mistake(
                "The second item is still in the rest: skip two.",
                "cdr(cdr(items))",
                "cdr(items)",
            ),
        ],
        uses=cons,
        hints=[
            "The answer has three parts: the second item, the first, and all after them.",
            "The items after the first two are "
            "{Python: `cdr(cdr(items))`; Hy, Scheme: `(cdr (cdr items))`}.",
            "Use `cons` to put the first item in front of those. "
            "Then use `cons` again, to put the second item in front of that list.",
        ],
    ),
    Task(
        "length",
        [((),), ((7,),), ((7, 8, 9),)],
        st.tuples(st.lists(NUMBERS, max_size=9).map(tuple)),
        [
            Mistake("The base case is off: the empty list has length 0.", "return 0", "return 1"),
            Mistake("The first item is never counted.", "1 + length", "length"),
        ],
        recursive=True,
        loops=False,
        banned=[len],
        hints=[
            "A list is one longer than its cdr.",
            "The first todo is the result for the empty list. How many items has that?",
            "The rest of the list has "
            "{Python: `length(cdr(items))`; Hy, Scheme: `(length (cdr items))`} items. "
            "Add 1 for the first item.",
        ],
    ),
    Task(
        "factorial",
        [(0,), (1,), (2,), (3,), (5,)],
        st.tuples(st.integers(0, 12)),
        [
            Mistake(
                "The base case gives 0, and 0 times anything is 0.", "return 1\n", "return 0\n"
            ),
            Mistake("The base case misses 0, which then counts down for ever.", "n == 0", "n == 1"),
            Mistake("The numbers are added, not multiplied.", "n * factorial", "n + factorial"),
        ],
        recursive=True,
        loops=False,
        banned=[math.factorial],
        hints=[
            "The factorial of 4 is 4 times the factorial of 3. Which number needs no such step?",
            "The first todo tests whether `n` is 0. The second is the result for 0.",
            "For any other `n`, multiply `n` by "
            "{Python: `factorial(n - 1)`; Hy, Scheme: `(factorial (- n 1))`}.",
        ],
    ),
]
