"""The tasks of the lab accumulators."""

from hypothesis import strategies as st

from shtml.labs import Mistake, Task

LISTS = [((),), ((4,),), ((1, 2),), ((1, 2, 3),)]
ANY_LIST = st.tuples(st.lists(st.integers(1, 9), max_size=7).map(tuple))

PICTURE = ("1 and 2 left, 0 so far", ("2 left, 1 so far", ("none left, 3 so far",)))

TASKS = [
    Task(
        "total",
        LISTS,
        ANY_LIST,
        [
            Mistake(
                "The total so far is lost at each step. Add the item to it.",
                "so_far + car(items)",
                "car(items)",
            )
        ],
        tail=True,
        loops=False,
        hints=[
            "Make a table of the items that are left and the total so far. What is the total "
            "before any item?",
            "When no item is left, the accumulator is the answer.",
            "`total_onto` calls itself with the `cdr`, and with the `car` added to `so_far`. The "
            "addition goes inside the call.",
        ],
    ),
    Task(
        "backward",
        LISTS,
        ANY_LIST,
        [
            Mistake(
                "The order has not changed. Put each item at the front of the accumulator.",
                "cons(car(items), so_far)",
                "(*so_far, car(items))",
            )
        ],
        tail=True,
        loops=False,
        hints=[
            "Think of moving cards, one at a time, from the top of one pile to the top of "
            "another. The second pile starts empty.",
            "The accumulator is the second pile. When no item is left, it is the answer.",
            "`backward_onto` calls itself with the `cdr`. The new accumulator is the `car`, put "
            "in front of `so_far` with `cons`.",
        ],
    ),
    Task(
        "fibonacci",
        [(0,), (1,), (2,), (3,), (7,)],
        st.tuples(st.integers(0, 15)),
        [
            Mistake(
                "That is one place too far on. The number at position 0 is 0.",
                "return this\n",
                "return following\n",
            )
        ],
        tail=True,
        loops=False,
        hints=[
            "Make a table of `this`, `following` and `n`. The first row has the first two numbers "
            "of the series.",
            "When `n` is 0 there are no places to go, so the answer is `this`.",
            "In the next row, `following` takes the place of `this`. Their sum takes the place of "
            "`following`, and `n` is one less.",
        ],
    ),
]
