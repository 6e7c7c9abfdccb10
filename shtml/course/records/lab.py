"""The tasks of the lab records.

A case writes a tour as "9 until 11" or "10, lasting 3", and the answer's own constructor makes
the record. A client is then tried again, with that text as a third representation.
"""

from collections.abc import Callable
from typing import Any

from hypothesis import strategies as st

from shtml.labs import Mistake, Task, Wrong

LOOKS_INSIDE = (
    "This looks inside a record, or asks which kind it is. It would fail on a third "
    "representation.\nA client reads a tour only with the two accessors."
)


def start_and_end(tour: str) -> tuple[int, int]:
    first, kind, last = tour.replace(",", "").split()
    if kind == "until":
        return int(first), int(last)
    return int(first), int(first) + int(last)


def made(code: Any, tour: str) -> Any:
    start, end = start_and_end(tour)
    if "until" in tour:
        return code.tour_until(start, end)
    return code.tour_lasting(start, end - start)


def check_is_client(code: Any, call_on_texts: Callable[[], Any], result: Any) -> None:
    """A client gives the same result when its tours are texts, which only the accessors know."""
    own_start_of = code.start_of
    own_end_of = code.end_of

    def start_of(tour: Any) -> Any:
        return start_and_end(tour)[0] if isinstance(tour, str) else own_start_of(tour)

    def end_of(tour: Any) -> Any:
        return start_and_end(tour)[1] if isinstance(tour, str) else own_end_of(tour)

    code.start_of = start_of
    code.end_of = end_of
    try:
        result_on_texts = call_on_texts()
    except Exception:
        raise Wrong(LOOKS_INSIDE) from None
    finally:
        code.start_of = own_start_of
        code.end_of = own_end_of
    if result_on_texts != result:
        raise Wrong(LOOKS_INSIDE)


def times_of(code: Any, tour: Any) -> list[Any]:
    return [code.start_of(tour), code.end_of(tour)]


def are_read_rightly(code: Any, tours: list[str]) -> bool:
    """If not, an accessor is at fault, and a client cannot be blamed for another result."""
    return all(times_of(code, made(code, tour)) == list(start_and_end(tour)) for tour in tours)


def try_start_of(code: Any, tour: str) -> Any:
    return code.start_of(made(code, tour))


def try_end_of(code: Any, tour: str) -> Any:
    return code.end_of(made(code, tour))


def try_hours_of(code: Any, tour: str) -> Any:
    hours = code.hours_of(made(code, tour))
    if isinstance(hours, int) and are_read_rightly(code, [tour]):
        check_is_client(code, lambda: code.hours_of(tour), hours)
    return hours


def try_delayed(code: Any, hours: int, tour: str) -> Any:
    """The start and the end of the new tour, which may have either representation."""
    old = made(code, tour)
    new = code.delayed(hours, old)
    if old != made(code, tour):
        raise Wrong("The old tour was changed. Leave it as it is, and make a new one.")
    if new is None or isinstance(new, int | str | tuple | list):
        raise Wrong("This must give a tour. Make one with a constructor.")
    times = times_of(code, new)
    if are_read_rightly(code, [tour]):
        check_is_client(code, lambda: times_of(code, code.delayed(hours, tour)), times)
    return times


def try_clashes(code: Any, tour: str, others: list[str]) -> Any:
    count = code.clashes(made(code, tour), [made(code, other) for other in others])
    if isinstance(count, int) and are_read_rightly(code, [tour, *others]):
        check_is_client(code, lambda: code.clashes(tour, others), count)
    return count


def written(kind: str, start: int, hours: int) -> str:
    if kind == "until":
        return f"{start} until {start + hours}"
    return f"{start}, lasting {hours}"


UNTIL = "9 until 11"
LASTING = "10, lasting 3"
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
            (UNTIL, ["12 until 13"]),
            (LASTING, ["8, lasting 1"]),
            (UNTIL, ["11, lasting 1"]),
            (UNTIL, ["8 until 9"]),
            (LASTING, ["11 until 12", "14, lasting 1", "9, lasting 5"]),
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
        run=try_clashes,
        hints=[
            "Begin with two tours. Draw them as lines on paper, in each way that they can lie.",
            "Two tours clash if each one starts before the other ends.",
            "Recur on `others`. The empty list has 0 clashes. Add 1 if its `car` clashes.",
        ],
    ),
]
