"""The tasks of the lab first-steps."""

from hypothesis import strategies as st

from shtml.labs import Mistake, Task

PRICES = st.integers(1, 20)
ENOUGH_FOR_TWO = st.integers(40, 100)
PLACES = st.sampled_from(["the shop", "the shed", "Oak Walk", "our garden"])

PICTURE = ("h1", "Welcome to the shop!")

TASKS = [
    Task(
        "double",
        [(19,), (3,), (10,)],
        st.tuples(PRICES),
        [
            Mistake("This adds 2 to the price. Multiply it by 2.", "2 * price", "2 + price"),
            Mistake(
                "This is right only for the price 19. Use the parameter, price, in place of 19.",
                "2 * price",
                "38",
            ),
        ],
        hints=[
            "In the body, the name `price` stands for the argument. Multiply it by 2.",
            "Three times the price is {Python: `3 * price`; Hy, Scheme: `(* 3 price)`}. "
            "You need two times the price.",
        ],
    ),
    Task(
        "welcome",
        [("the shop",), ("Oak Walk",)],
        st.tuples(PLACES),
        [
            Mistake(
                'A space is missing after "to". Put it inside the quotes.',
                '"Welcome to "',
                '"Welcome to"',
            ),
            Mistake('The "!" at the end is missing.', ' + "!"', ""),
            Mistake(
                "Inside quotes, place is only a word. Without quotes, it stands for the argument.",
                "+ place +",
                '+ "place" +',
            ),
            Mistake(
                "This is right only for the shop. Use the parameter, place, as the middle text.",
                "+ place +",
                '+ "the shop" +',
            ),
        ],
        hints=[
            "Join three texts with {Python, Hy: `+`; Scheme: `string-append`}. "
            "The middle one is the parameter, so it has no quotes.",
            "This says goodbye in the same way: "
            '{Python: `"Goodbye to " + place + "."`; Hy: `(+ "Goodbye to " place ".")`; '
            'Scheme: `(string-append "Goodbye to " place ".")`}',
        ],
    ),
    Task(
        "money_left",
        [(50, 19), (10, 3), (20, 10)],
        st.tuples(ENOUGH_FOR_TWO, PRICES),
        [
            Mistake(
                "This pays for only one thing. You buy two.",
                "money - double(price)",
                "money - price",
            ),
            Mistake(
                "The subtraction is the wrong way round. The money comes first.",
                "money - double(price)",
                "double(price) - money",
            ),
        ],
        uses="double",
        hints=[
            "The two things cost {Python: `double(price)`; Hy, Scheme: `(double price)`}.",
            "After paying 5, you would have {Python: `money - 5`; Hy, Scheme: `(- money 5)`}. "
            "Put the call of `double` in the place of the 5.",
        ],
    ),
]
