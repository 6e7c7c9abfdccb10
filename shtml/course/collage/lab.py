"""The tasks of the lab collage."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Mistake, Task

HOME, TREES, OAK = (f"http://shtml.test/{path}" for path in ("", "trees/", "trees/oak.html"))
STEPS = f"{HOME}first-steps.html"  # From here a page is met far off, and later near at hand.
OFF_BY_ONE = "The depth is off by one. At depth 1 there is this page alone, and at 0 nothing."

PICTURE = ("div", ("img", ("@", ("src", "oak.png"))), ("img", ("@", ("src", "pine.png"))))

TASKS = [
    Task(
        "gather",
        [
            (OAK, 0),
            (OAK, 1),
            (OAK, 2),
            (TREES, 1),
            (TREES, 2),
            (HOME, 2),
            (HOME, 3),
            (OAK, 3),
            (STEPS, 4),
        ],
        st.tuples(st.sampled_from([OAK, TREES, HOME]), st.integers(0, 3)),
        [
            Mistake(OFF_BY_ONE, "depth == 0", "depth < 0"),
            Mistake(OFF_BY_ONE, "depth == 0", "depth <= 1"),
            Mistake(
                "Only the first link is followed: its siblings were dropped.",
                " | gather_each(cdr(urls), depth)",
                "",
            ),
            Mistake("The page's own images were left out.", "set(images(page)) | ", ""),
        ],
        recursive=True,
        banned=[shtml.crawl],
        hints=[
            "It has the shape of `visits` in the lesson. Where that had 0, this has the empty set. "
            "Where that added numbers, this takes the union of sets"
            "{Scheme: , with `union` and not `append`}.",
            "Following a link uses up a level. Going on to the next link of the same page "
            "does not.",
            "A page gives the union of its own `images` and of what `gather_each` gives for its "
            "`links`, at one level less{Python, Hy: . Call `set` on the list of images}.",
        ],
    ),
    Task(
        "collage",
        [(set(),), ({"a"},), (set("edcba"),), (["b", "c", "a"],)],
        st.tuples(st.sets(st.sampled_from("abcde"))),
        [
            Mistake(
                "Attributes go in a list that starts with @.",
                '("@", ("src", url))',
                '("src", url)',
            ),
            Mistake(
                "The images are in a list of their own. Splice them in.", "*pictures", "pictures"
            ),
        ],
        hints=[
            "Sort the URLs with {Python, Hy: `sorted`; Scheme: `sort` and `string<?`}, and make "
            "one `img` from each with {Python: a comprehension; Hy: `lfor`; Scheme: `map`}.",
            "An attribute is a name and a value, inside a list that starts with @. The brief "
            "shows two whole `img` nodes.",
            "Splice `pictures` into the `div` with {Python: `*`; Hy: `~@`; Scheme: `,@`}, as the "
            "lesson did for a `ul`.",
        ],
    ),
]
