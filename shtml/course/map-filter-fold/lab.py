"""The tasks of the lab map-filter-fold."""

from typing import Any

from hypothesis import strategies as st

from shtml.labs import Mistake, Task

LISTS = [(), (1,), (2,), (1, 2), (2, 1), (3, 4, 5), (-3, -2, 1)]
ANY_LIST = st.lists(st.integers(-9, 9), max_size=6).map(tuple)


def double(n: int) -> int:
    return 2 * n


def is_odd(n: int) -> bool:
    return n % 2 == 1


def minus(a: int, b: int) -> int:
    return a - b


def given(*first: Any) -> tuple[Any, Any]:
    """The examples and the inputs of a task that takes these arguments and then a list."""
    return [(*first, items) for items in LISTS], ANY_LIST.map(lambda items: (*first, items))


PICTURE = ("minus", ("1",), ("minus", ("2",), ("0",)))  # A text would be drawn in quotes.

TASKS = [
    Task(
        "my_map",
        *given(double),
        mistakes=[
            Mistake("f is never called on the items.", "cons(f(car(items)),", "cons(car(items),")
        ],
        recursive=True,
        loops=False,
        hints=[
            "The result has as many items as the list. So what does the empty list give?",
            "Trust that `my_map` already works on the `cdr`. Which one item does that result lack?",
            "Call `f` on the `car`. Use `cons` to put that in front of the result for the `cdr`.",
        ],
    ),
    Task(
        "my_filter",
        *given(is_odd),
        mistakes=[
            Mistake(
                "It stops at the first item that fails the test. Go on with the cdr.",
                "return my_filter(keep, cdr(items))",
                "return ()",
            )
        ],
        recursive=True,
        loops=False,
        hints=[
            "There are three cases, as in the lesson's `count_if`. Here each one gives a list.",
            "Whether the first item is kept or not, you must still filter the `cdr`.",
            "If the first item passes, `cons` it onto the filtered `cdr`. If it fails, the "
            "filtered `cdr` is the whole answer.",
        ],
    ),
    Task(
        "my_foldr",
        *given(minus, 10),
        mistakes=[
            Mistake("The empty list must give the start.", "return start", "return 0"),
            Mistake(
                "The arguments of f are the wrong way round. The item comes first.",
                "f(car(items), my_foldr(f, start, cdr(items)))",
                "f(my_foldr(f, start, cdr(items)), car(items))",
            ),
        ],
        recursive=True,
        loops=False,
        hints=[
            "With no items, there is nothing to combine with the start.",
            "Trust that `my_foldr` already works on the `cdr`, with the same `f` and the same "
            "start.",
            "The empty list gives `start`. Otherwise call `f` with two arguments: first the "
            "`car`, and then the fold of the `cdr`.",
        ],
    ),
    Task(
        "sum_odd_squares",
        *given(),
        mistakes=[
            Mistake("The odd items are added up, but they are not squared.", "n * n", "n"),
            Mistake("The even items are kept, and not the odd ones.", "n % 2 == 1", "n % 2 == 0"),
        ],
        loops=False,
        uses="my_foldr",
        hints=[
            "There are three stages: keep the odd items, square each one, and add them up. Which "
            "of your functions does each?",
            "{Python, Hy: A number is odd if its remainder by 2 is not 0; Scheme: The test for "
            "the first stage is `odd?`}. A sum is a fold with a function that adds, and the "
            "start 0.",
            "Give the list to `my_filter`, the result of that to `my_map`, and the result of that "
            "to `my_foldr`. Each also needs a small function as its first argument.",
        ],
    ),
]
