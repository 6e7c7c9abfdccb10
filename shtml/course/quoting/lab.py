"""The tasks of the lab quoting."""

from hypothesis import strategies as st

from shtml.labs import Mistake, Task

NAMES = st.sampled_from(["Oak", "Rake", "Twine", "Our trees"])
PRICES = st.sampled_from(["$2", "$19", "$8.50"])
WORDS = st.sampled_from(["It is old.", "Come in.", "Sold out."])

PICTURE = ("html", ("head", ("title", "Oak")), ("body", ("h1", "Oak"), ("p", "It is old.")))

TASKS = [
    Task(
        "notice",
        [()],
        mistakes=[
            Mistake(
                'The space after "No" is a part of the text. Put it inside the quotes.',
                '"No "',
                '"No"',
            ),
            Mistake(
                "The b is an element, so it needs a list of its own inside the p.",
                '("b", "dogs")',
                '"b", "dogs"',
            ),
        ],
        hints=[
            "An element is a list: its name, and then its children. "
            "This `p` has two children, a text and a `b` element.",
            "The HTML `<p>Go <i>north</i></p>` is written "
            '{Python: `("p", "Go ", ("i", "north"))`; Hy, Scheme: `\'(p "Go " (i "north"))`}. '
            "Yours has the same shape.",
        ],
    ),
    Task(
        "heading",
        [("Our trees",), ("Oak",)],
        st.tuples(NAMES),
        [
            Mistake(
                "The list holds the word title, and not the parameter's value. "
                "{Python: Take away its quotes.; Hy, Scheme: "
                "Put an unquote before it, and a backquote before the list.}",
                '("h1", title)',
                '("h1", "title")',
            ),
        ],
        hints=[
            "The list has two items: the name `h1`, and the value of `title`.",
            "A `p` that holds the title is "
            '{Python: `("p", title)`; Hy: `(p ~title)`; Scheme: `(p ,title)`}'
            "{Hy, Scheme: , with a backquote before it}. You need an `h1`.",
        ],
    ),
    Task(
        "offer",
        [("Rake", "$19"), ("Twine", "$2")],
        st.tuples(NAMES, PRICES),
        [
            Mistake("The product must be inside a b element.", '("b", product)', "product"),
            Mistake(
                "The b holds only the product. Close its list before the next child.",
                '("b", product), " costs ", price',
                '("b", product, " costs ", price)',
            ),
            Mistake('The text " costs " has a space at each end.', '" costs "', '"costs"'),
            Mistake(
                "Keep the last two texts as two children. Do not join them.",
                '" costs ", price',
                '" costs " + price',
            ),
        ],
        hints=[
            "Copy the result from the example{Hy, Scheme: , and put a backquote before it}. "
            "Which two parts of it differ from call to call?",
            'Put {Python: `product`; Hy: `~product`; Scheme: `,product`} in the place of "Rake". '
            "Do the same for the price.",
        ],
    ),
    Task(
        "web_page",
        [("Oak", "It is old."), ("Our trees", "Come in.")],
        st.tuples(NAMES, WORDS),
        [
            Mistake("The words must be inside a p element.", '("p", words)', "words"),
            Mistake(
                "The head must hold a title element, and that holds the text.",
                '("title", title)',
                "title",
            ),
            Mistake(
                "The list holds an element named heading. Call the function there instead"
                "{Hy, Scheme: , with an unquote before the call}.",
                '"body", heading(title)',
                '"body", ("heading", title)',
            ),
        ],
        uses="heading",
        hints=[
            "Copy the result from the example{Hy, Scheme: , and put a backquote before it}. "
            "Then replace each part that comes from an argument.",
            'The `title` element is {Python: `("title", title)`; Hy: `(title ~title)`; '
            "Scheme: `(title ,title)`}. The first word is its name, and the second is the "
            "parameter.",
            "In the place of the whole `h1` element, write "
            "{Python: `heading(title)`; Hy: `~(heading title)`; Scheme: `,(heading title)`}.",
        ],
    ),
]
