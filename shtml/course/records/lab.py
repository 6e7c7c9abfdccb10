"""The tasks of the lab records.

A case names a tour as ("until", 9, 11) or ("lasting", 9, 2), and the answer's own constructor
makes the record.
"""

from typing import Any

from hypothesis import strategies as st

from shtml.labs import Mistake, Task, Wrong


def made(code: Any, tour: Any) -> Any:
    kind, start, number = tour
    if kind == "until":
        return code.tour_until(start, number)
    return code.tour_lasting(start, number)


def try_start_of(code: Any, tour: Any) -> Any:
    return code.start_of(made(code, tour))


def try_end_of(code: Any, tour: Any) -> Any:
    return code.end_of(made(code, tour))


def try_hours_of(code: Any, tour: Any) -> Any:
    return code.hours_of(made(code, tour))


def try_delayed(code: Any, hours: int, tour: Any) -> Any:
    """The start and the end of the new tour, which may have either representation."""
    old = made(code, tour)
    new = code.delayed(hours, old)
    if old != made(code, tour):
        raise Wrong("The old tour was changed. Leave it as it is, and make a new one.")
    if new is None or isinstance(new, int | tuple | list):
        raise Wrong("This must give a tour. Make one with a constructor.")
    return [code.start_of(new), code.end_of(new)]


def try_clashes(code: Any, tour: Any, others: Any) -> Any:
    return code.clashes(made(code, tour), [made(code, other) for other in others])


def written(kind: str, start: int, hours: int) -> tuple[str, int, int]:
    if kind == "until":
        return (kind, start, start + hours)
    return (kind, start, hours)


UNTIL = ("until", 9, 11)
LASTING = ("lasting", 10, 3)
EXAMPLES = [(UNTIL,), (LASTING,)]
TOURS = st.builds(
    written, st.sampled_from(["until", "lasting"]), st.integers(8, 14), st.integers(1, 4)
)

PICTURE = ("ul", ("li", "Oaks: 9 until 11"), ("li", "Pond: 10, lasting 3"))

TASKS = [
    Task(
        "start_of",
        EXAMPLES,
        st.tuples(TOURS),
        run=try_start_of,
        hints=[
            "Look at the two records. Each has a field that is called `start`.",
            "{Python, Hy: A dot reads a field, as `price.total` did in the lesson.; "
            "Scheme: Each record has its own accessor for it: `until-start` and `lasting-start`.}",
        ],
    ),
    Task(
        "end_of",
        EXAMPLES,
        st.tuples(TOURS),
        [
            Mistake(
                "That is how long the tour lasts. It ends that many hours after its start.",
                "tour.start + tour.hours",
                "tour.hours",
            ),
            Mistake(
                "This tour holds its end already. Nothing needs to be added to it.",
                "return tour.end",
                "return tour.start + tour.end",
            ),
        ],
        run=try_end_of,
        hints=[
            "There is a case for each representation. One of them has the end as a field.",
            "The other has a start and a number of hours. Add them.",
        ],
    ),
    Task(
        "hours_of",
        EXAMPLES,
        st.tuples(TOURS),
        [
            Mistake(
                "The subtraction is the wrong way round.",
                "end_of(tour) - start_of(tour)",
                "start_of(tour) - end_of(tour)",
            )
        ],
        uses="end_of",
        run=try_hours_of,
        hints=[
            "A client does not ask which representation it has, so you need no `if`.",
            "Take what `start_of` gives away from what `end_of` gives.",
        ],
    ),
    Task(
        "delayed",
        [(1, UNTIL), (2, LASTING), (0, LASTING)],
        st.tuples(st.integers(0, 3), TOURS),
        [
            Mistake(
                "The start has moved, and the end must too.", "end_of(tour) + hours", "end_of(tour)"
            ),
            Mistake(
                "`tour_lasting` takes a number of hours, and it was given the hour of the end.",
                "tour_until(start_of",
                "tour_lasting(start_of",
            ),
        ],
        uses="start_of",
        run=try_delayed,
        hints=[
            "Read the old tour with the accessors. Make the new one with either constructor.",
            "`tour_until` needs a new start and a new end. Each is the old one plus `hours`.",
        ],
    ),
    Task(
        "clashes",
        [
            (UNTIL, []),
            (UNTIL, [LASTING]),
            (LASTING, [UNTIL]),
            (UNTIL, [("until", 12, 13)]),
            (LASTING, [("lasting", 8, 1)]),
            (UNTIL, [("lasting", 11, 1)]),
            (UNTIL, [("until", 8, 9)]),
            (LASTING, [("until", 11, 12), ("lasting", 14, 1), ("lasting", 9, 5)]),
        ],
        st.tuples(TOURS, st.lists(TOURS, max_size=4)),
        [
            Mistake(
                "A tour that starts just as another ends does not clash with it.", " < ", " <= "
            ),
            Mistake(
                "One of these tours is over before yours starts, and it was counted.",
                " and start_of(tour) < end_of(other)",
                "",
            ),
            Mistake(
                "The counting stops at the first clash. Go on through the rest.",
                "1 + clashes(tour, cdr(others))",
                "1",
            ),
        ],
        uses="end_of",
        run=try_clashes,
        hints=[
            "Begin with two tours. Draw them as lines on paper, in each way that they can lie.",
            "Two tours clash if each one starts before the other ends.",
            "Recur on `others`. The empty list has 0 clashes. Add 1 if its `car` clashes.",
        ],
    ),
]
