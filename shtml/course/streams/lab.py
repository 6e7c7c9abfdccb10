"""The tasks of the lab streams.

Each task's `run` reads the answer's stream one item at a time. The promises and the `fetch` that it
hands to the answer raise `Wrong` when they are called too soon, so an eager answer stops at once.
"""

from collections.abc import Callable
from typing import Any

from hypothesis import strategies as st

import shtml
from shtml.labs import Mistake, Task, Wrong

DAY_ONE = "http://shtml.test/calendar/1.html"
DAY_NINE = "http://shtml.test/calendar/9.html"
RING = "http://shtml.test/ring/1.html"
ITEMS_READ = 4  # Of an endless stream of numbers.
NUMBERS = st.lists(st.integers(0, 9), max_size=5)

NO_STREAM = (
    "A stream is needed here: either the empty one, or what "
    "{Python: make_stream; Hy, Scheme: make-stream} gives. Every promise must give a stream too."
)
NO_PROMISE = (
    "The second argument of {Python: make_stream; Hy, Scheme: make-stream} must be a promise, "
    "which is a function of no arguments. Delay the rest with "
    "{Python: `lambda: ...`; Hy: `(fn [] ...)`; Scheme: `(lambda () ...)`}."
)
DELAY = (
    "Work that can wait belongs inside the promise, "
    "{Python: after `lambda:`; Hy: in `(fn [] ...)`; Scheme: in `(lambda () ...)`}."
)
NEVER_ENDS = "The rest is computed at once, and so is its rest, for ever. " + DELAY
TOO_SOON = "A promise of the given stream was forced before its item was needed. " + DELAY
ONE_TOO_MANY = (
    "A promise was forced, although no more items were wanted. On a site, that would fetch a page "
    "for nothing. Call {Python: rest_of; Hy, Scheme: rest-of} only if you need another item."
)
NOT_FORCED = (
    "A promise was taken for an item. Get the rest of a stream with "
    "{Python: rest_of; Hy, Scheme: rest-of}, which forces the promise, and not with cdr."
)
NOT_FETCHED = "Get each page by calling the parameter `fetch`, so that the checker can count them."


def double(n: int) -> int:
    return 2 * n


def square(n: int) -> int:
    return n * n


def is_odd(n: int) -> bool:
    return n % 2 == 1


def is_small(n: int) -> bool:
    return n < 5


def guarded(items: list[int], may_reach: Callable[[int], bool], message: str, at: int = 0) -> Any:
    """Return a stream of the items. A promise fails unless `may_reach` the index that it gives."""
    if at == len(items):
        return ()

    def promise() -> Any:
        if not may_reach(at + 1):
            raise Wrong(message)
        return guarded(items, may_reach, message, at + 1)

    return (items[at], promise)


def read_into(found: list[Any], stream: Any, count: int) -> None:
    """Add up to `count` items of a stream to `found`, each before the next is forced."""
    while True:
        if not isinstance(stream, tuple | list) or len(stream) not in (0, 2):
            raise Wrong(NO_STREAM)
        if not stream:
            return
        item, promise = stream
        if not callable(promise):
            raise Wrong(NO_PROMISE)
        found.append(item)
        if len(found) == count:
            return
        stream = promise()


def first_numbers(code: Any, n: int) -> list[Any]:
    try:
        stream = code.count_from(n)
    except RecursionError:
        raise Wrong(NEVER_ENDS) from None
    found: list[Any] = []
    read_into(found, stream, ITEMS_READ)
    return found


def taken(code: Any, n: int, items: list[int]) -> Any:
    found = code.take(n, guarded(items, lambda index: index < n, ONE_TOO_MANY))
    if isinstance(found, tuple | list) and any(map(callable, found)):
        raise Wrong(NOT_FORCED)
    return found


def mapped(code: Any, f: Callable[[int], int], items: list[int]) -> list[Any]:
    found: list[Any] = []
    stream = guarded(items, lambda index: index <= len(found), TOO_SOON)
    read_into(found, code.map_stream(f, stream), len(items) + 1)
    return found


def filtered(code: Any, keep: Callable[[int], bool], items: list[int]) -> list[Any]:
    found: list[Any] = []

    def may_reach(index: int) -> bool:
        """An item may be reached once each earlier one that is to be kept has been read."""
        return len([item for item in items[:index] if keep(item)]) <= len(found)

    read_into(found, code.filter_stream(keep, guarded(items, may_reach, TOO_SOON)), len(items) + 1)
    return found


def first_titles(code: Any, start: str, count: int) -> list[Any]:
    """Return the titles of the first pages. The answer may fetch one page for each that is read."""
    found: list[Any] = []
    fetched: dict[str, Any] = {}

    def fetch(url: str) -> Any:
        if url not in fetched:
            if len(fetched) > len(found):
                raise Wrong(
                    f"{url} was fetched before it was needed: only page {len(found) + 1} of the "
                    f"stream had been asked for. {DELAY}"
                )
            fetched[url] = shtml.load(url)
        return fetched[url]

    read_into(found, code.pages_from(start, fetch), count)
    titles = [title_of(page) for page in found]
    if len(fetched) < len(set(titles)):
        raise Wrong(NOT_FETCHED)
    return titles


def title_of(page: Any) -> str:
    if not shtml.is_document(page):
        raise Wrong("Each item of the stream must be a whole page, as `fetch` gives it.")
    return shtml.text(shtml.css("title", page))


PICTURE = ("stream", "Day 1", ("promise", ("stream", "Day 2", ("promise", "and so on"))))

TASKS = [
    Task(
        "count_from",
        [(1,), (0,), (10,), (-2,)],
        None,
        [
            Mistake("The rest must begin at the next number.", "from(n + 1)", "from(n)"),
        ],
        run=first_numbers,
        hints=[
            "It has the shape of `days_from` in the lesson. There is no base case.",
            "The first item is `n`. The rest is the stream that counts from the next number.",
            "Call `make_stream` with `n` and a promise. The promise has no parameters, "
            "and its body calls `count_from`.",
        ],
    ),
    Task(
        "take",
        [(0, []), (0, [7]), (1, [7, 8]), (2, [7, 8, 9]), (2, [7]), (1, []), (4, [5, 6, 7, 8, 9])],
        st.tuples(st.integers(0, 5), NUMBERS),
        [
            Mistake(
                "The stream may end before `n` items have been taken. Test for the empty stream.",
                "n == 0 or is_null(stream)",
                "n == 0",
            ),
        ],
        run=taken,
        hints=[
            "The result is an ordinary list. It is empty if `n` is 0, or if the stream is empty.",
            "When `n` is 1, give a list of the first item. Do not call `rest_of`.",
            "Otherwise, put the first item in front of what `take` gives for one item fewer, "
            "from the rest of the stream.",
        ],
    ),
    Task(
        "map_stream",
        [(double, []), (double, [1]), (double, [1, 2, 3]), (square, [3, 4])],
        st.tuples(st.sampled_from([double, square]), NUMBERS),
        [
            Mistake(
                "`f` was never called on the items.", "f(first_of(stream))", "first_of(stream)"
            ),
            Mistake(
                "Only the first item was changed. The rest must be mapped too.",
                "map_stream(f, rest_of(stream))",
                "rest_of(stream)",
            ),
        ],
        run=mapped,
        hints=[
            "Think of mapping over a list. `first_of` stands for `car`, `rest_of` for `cdr`, and "
            "`make_stream` for `cons`.",
            "The empty stream gives the empty stream. Any other gives a stream whose first item "
            "is what `f` gives.",
            "Both the recursive call and `rest_of` go inside the promise.",
        ],
    ),
    Task(
        "filter_stream",
        [(is_odd, []), (is_odd, [1]), (is_odd, [2]), (is_odd, [2, 3]), (is_odd, [1, 2, 4, 5, 7])],
        st.tuples(st.sampled_from([is_odd, is_small]), NUMBERS),
        [
            Mistake(
                "The stream ended at an item that is not kept. Later items may still be kept.",
                "    return filter_stream(keep, rest_of(stream))",
                "    return ()",
            ),
            Mistake(
                "After an item is kept, the rest must still be filtered.",
                "lambda: filter_stream(keep, rest_of(stream))",
                "lambda: rest_of(stream)",
            ),
        ],
        run=filtered,
        hints=[
            "There are three cases: the stream is empty, its first item is kept, or it is not.",
            "An item that is kept begins the new stream. Filter the rest inside the promise.",
            "If the item is not kept, you have no first item yet. So filter the rest at once, "
            "with no promise.",
        ],
    ),
    Task(
        "pages_from",
        [(DAY_ONE, 1), (DAY_ONE, 2), (DAY_ONE, 3), (RING, 4), (DAY_ONE, 8), (DAY_NINE, 12)],
        None,
        [
            Mistake(
                "A page came twice. Add each URL to `seen`, and pass over a URL that is there.",
                "url in seen",
                "False",
            ),
            Mistake(
                "The URLs that were waiting were lost. Add the links to the rest of the queue.",
                "links(page), dequeue(queue)",
                "links(page), Queue()",
            ),
        ],
        banned=[shtml.crawl],
        run=first_titles,
        hints=[
            "`visit` has the three cases that it had in the lab crawl. There is no limit now, and "
            "an empty queue gives the empty stream.",
            "`waiting` is the queue without its front, and with the links of `page` at its back.",
            "A new page is the first item of a stream. The promise calls `visit` on `waiting`, "
            "with `url` added to `seen`.",
        ],
    ),
]
