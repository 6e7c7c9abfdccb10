"""The tasks of the lab i-to-b."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Mistake, Task
from shtml.labs.inputs import documents, elements, nodes
from shtml.textbook import in_hy, in_python

TREE = ("p", "The letter ", ("i", "i"), " is ", ("i", "very ", ("i", "thin")))
TREES = [
    "x", "i", ("i",), ("p",), ("i", "x"), ("i", ("i",)), ("p", ("i",)), ("p", "x", ("i",)),
    ("p", ("@", ("i", "x"))), ("*TOP*", ("i",)), ("img",), ("li",), TREE,
    shtml.load("http://shtml.test/italics.html"),
]  # fmt: skip
NAMES_TEXTS_ATTRIBUTES = ["i", "p", "b"], ["x", "i"], ["i", "id"]
ANY = nodes(*NAMES_TEXTS_ATTRIBUTES) | documents(elements(*NAMES_TEXTS_ATTRIBUTES, comments=True))

PICTURE = TREE

TASKS = [
    Task(
        "i_to_b",
        [(tree,) for tree in TREES],
        st.tuples(ANY),
        [
            Mistake(
                "This node was renamed, but its children were not visited.",
                'cons("b", i_to_b_each(cdr(node)))',
                'cons("b", cdr(node))',
            ),
            Mistake(
                "This node keeps its name, but its children were not visited.",
                "cons(car(node), i_to_b_each(cdr(node)))",
                "node",
            ),
            Mistake(
                "A text was renamed. Only an element has a name.",
                "return node\n",
                'return "b" if node == "i" else node\n',
            ),
            Mistake(
                "An attribute was renamed: the @ list was treated as a child element.",
                "is_element(node)",
                "True",
            ),
            Mistake(
                "The document was not entered. *TOP* has children too.",
                " or is_document(node)",
                "",
            ),
            Mistake("The siblings after the first were dropped.", "i_to_b_each(cdr(nodes))", "()"),
            Mistake(
                "The siblings after the first were not visited.",
                "i_to_b_each(cdr(nodes))",
                "cdr(nodes)",
            ),
            Mistake("The children were kept, but not visited.", "i_to_b(car(nodes))", "car(nodes)"),
            Mistake(
                "The whole run of children became one child. Use `cons` to put the name in front "
                "of the run.",
                'cons("b", i_to_b_each(cdr(node)))',
                '("b", i_to_b_each(cdr(node)))',
            ),
            Mistake(
                "Each node gives one node, and not a run. So put it in front of the rest with "
                "`cons`, and do not join the two with {Python: `+`; Hy, Scheme: `append`}.",
                "cons(i_to_b(car(nodes)), i_to_b_each(cdr(nodes)))",
                "i_to_b(car(nodes)) + i_to_b_each(cdr(nodes))",
            ),
            Mistake("This i was not renamed.", 'cons("b",', 'cons("i",'),
            Mistake("Every element was renamed, not only i.", ' and car(node) == "i"', ""),
        ],
        recursive=True,
        banned=[shtml.rename, shtml.rewrite, shtml.edit, in_python.rename, in_hy.rename],
        hints=[
            "Two of the four cases give the node as it is. Which nodes have no element inside "
            "them?",
            "To build an element, `cons` a name onto a run of children. Whichever name you "
            "choose, the children must go through `i_to_b_each`.",
            "The empty run gives the empty run. For any other, rebuild its `car` as a node and "
            "its `cdr` as a run. Then `cons` the one onto the other.",
        ],
    )
]
