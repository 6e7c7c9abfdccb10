"""The tasks of the lab attributes."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Mistake, Task
from shtml.labs.inputs import documents, elements

LINK = ("a", ("@", ("href", "/x")), "here")
ELEMENTS = [(("p",),), (("p", "x"),), (("p", "@"),), (("p", ("b",)),), (LINK,), (("p", LINK),)]
ANY = elements(attributes=["id"], comments=True)
NOTHING_AFTER = "An element may have nothing after its name. First ask `is_pair` of its `cdr`."
TEXT_AFTER = (
    "A text may come after the name. Ask `is_pair` of the `cadr` before you take its `car`."
)

PICTURE = ("*TOP*", ("p", "See ", LINK, ("*COMMENT*", "old")))

TASKS = [
    Task(
        "has_attributes",
        ELEMENTS,
        st.tuples(ANY),
        [
            Mistake(
                "A first child was taken for the attribute list. Check that it begins with @.",
                ' and car(cadr(element)) == "@"',
                "",
            ),
            Mistake(NOTHING_AFTER, "is_pair(cdr(element)) and ", ""),
            Mistake(TEXT_AFTER, "is_pair(cadr(element)) and ", ""),
            Mistake(
                f"{NOTHING_AFTER} {TEXT_AFTER}",
                "is_pair(cdr(element)) and is_pair(cadr(element)) and ",
                "",
            ),
        ],
        hints=[
            "Three things must be true. There is something after the name. That thing is a list. "
            "That list begins with `@`.",
            "Put the three tests in that order, with `and`. It stops at the first that is false, "
            "so the later ones are safe.",
            "Ask `is_pair` of the `cdr`, and then of the `cadr`. Last, compare the `car` of the "
            '`cadr` with {Python: `"@"`, using `==`; Hy, Scheme: `\'@`, using `eq?`}.',
        ],
    ),
    Task(
        "content",
        ELEMENTS,
        st.tuples(ANY),
        [
            Mistake(
                "The attribute list is not a child. Leave it out.", "cddr(element)", "cdr(element)"
            )
        ],
        banned=[shtml.children],
        hints=[
            "With no attribute list, you leave out only the name. With one, you leave out two "
            "items.",
            "`cdr` leaves out the first item of a list, and `cddr` leaves out the first two.",
        ],
    ),
    Task(
        "words",
        [("x",), *ELEMENTS, (("p", ("*COMMENT*", "x")),), (("*TOP*", ("p", "x")),)],
        st.tuples(ANY | documents(ANY)),
        [
            Mistake(
                "The document was not entered. *TOP* has children too.",
                " or is_document(node)",
                "",
            ),
            Mistake(
                "The value of an attribute, or a comment, was taken for a text of the page.",
                "is_element(node) or is_document(node)",
                "is_pair(node)",
            ),
            Mistake("The siblings after the first were dropped.", " + words_each(cdr(nodes))", ""),
        ],
        recursive=True,
        banned=[shtml.text, shtml.to_text, shtml.walk],
        hints=[
            'Every case gives a text. A node with nothing to show gives the empty text, `""`. So '
            "does the empty run.",
            "A text gives itself. Only an element or a document has children to visit: test with "
            "`is_element` and `is_document`.",
            "For a run, join the words of its `car` to the words of its `cdr`, with {Python, Hy: "
            "`+`; Scheme: `string-append`}.",
        ],
    ),
]
