"""The tasks of the lab conditions."""

from hypothesis import strategies as st

from shtml.labs import Mistake, Task

WEEK = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]
DAYS = st.sampled_from(WEEK)
# The two sides of each border.
HOURS = [9, 8, 16, 17]
AGES = [5, 6, 17, 18, 64, 65]

PICTURE = ("p", "Rakes: ", ("b", "few left"))

TASKS = [
    Task(
        "delivery",
        [(19,), (80,), (49,), (50,), (51,), (0,)],
        st.tuples(st.integers(0, 100)),
        [
            Mistake(
                "Look at the border. 50 is not below 50, so its delivery is free.",
                "total < 50",
                "total <= 50",
            ),
            Mistake(
                "The two results have changed places. It is the small order that pays 5.",
                "total < 50",
                "total >= 50",
            ),
        ],
        hints=[
            "The first todo is the test. The second is the result if it is true, and the third "
            "is the result if it is false.",
            "The test is {Python: `total < 50`; Hy, Scheme: `(< total 50)`}. "
            "Each result is a number.",
        ],
    ),
    Task(
        "stock_label",
        [(0,), (3,), (12,), (1,), (4,), (5,)],
        st.tuples(st.integers(0, 20)),
        [
            Mistake(
                '0 is below 5 too, so the test for "sold out" must come first.',
                '    if count == 0:\n        return "sold out"\n',
                "",
            ),
            Mistake('Look at the border. 5 is already "in stock".', "count < 5", "count <= 5"),
            Mistake('Look at the border. 4 is still "few left".', "count < 5", "count < 4"),
        ],
        hints=[
            "There are three cases, as in the lesson's `label`. "
            "{Python: Write an `if` for each of the first two.; Hy, Scheme: Use `cond`.}",
            "First test whether `count` equals 0. Then test whether it is below 5. "
            "The last case takes all that is left.",
        ],
    ),
    Task(
        "gate_sign",
        [(day, hour) for day in ["Friday", "Monday"] for hour in [12, *HOURS]],
        st.tuples(DAYS, st.integers(0, 23)),
        [
            Mistake(
                'On "Monday" it is closed at every hour. Test the day too, and write "Monday" '
                "with its capital.",
                'day != "Monday" and ',
                "",
            ),
            Mistake(
                "Every hour passes one of the two tests. It must pass both, so use `and`.",
                "hour >= 9 and hour <= 16",
                "(hour >= 9 or hour <= 16)",
            ),
            Mistake("Look at the border. 9 is an open hour.", "hour >= 9", "hour > 9"),
            Mistake("Look at the border. 16 is an open hour.", "hour <= 16", "hour < 16"),
        ],
        hints=[
            "There are two results, so one `if` is enough. When is it open?",
            'Three things must all be true. The day is not "Monday", the hour is 9 or more, '
            "and the hour is 16 or less.",
            "Join three tests with `and`. The first is "
            '{Python: `day != "Monday"`; Hy: `(!= day "Monday")`; '
            'Scheme: `(not (string=? day "Monday"))`}.',
        ],
    ),
    Task(
        "ticket_price",
        [(day, age) for day in ["Friday", "Sunday"] for age in [30, *AGES]],
        st.tuples(DAYS, st.integers(0, 100)),
        [
            Mistake(
                'One reason is enough for a free ticket: "Sunday", or an age below 6. Use `or`.',
                '"Sunday" or',
                '"Sunday" and',
            ),
            Mistake(
                "No age is both below 18 and 65 or more. Either is enough, so use `or`.",
                "age < 18 or",
                "age < 18 and",
            ),
            Mistake("Look at the border. At 65, the price is already 4.", "age >= 65", "age > 65"),
        ],
        hints=[
            "There are three prices, so three cases are enough. Who pays 0? Who pays 4?",
            "Put the free case first, since it must win over the others. "
            "It has two reasons, so join two tests with `or`.",
            "Of the visitors who are left, those below 18 pay 4, and so do those of 65 or more. "
            "That is another `or`, and each side of it names `age`.",
        ],
    ),
]
