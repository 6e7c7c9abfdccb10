"""The tasks of the lab size-and-depth."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Mistake, Task
from shtml.labs.inputs import nodes
from shtml.textbook import in_hy, in_python

TREE = ("p", "a", ("b", "c"))
EXAMPLES = [("x",), (("p",),), (("p", "x"),), (("p", ("b",), "x"),), (TREE,), (("p", TREE, TREE),)]
EXAMPLES.append((("p", *[("b",)] * 5, TREE),))
SIBLINGS = "Only the first child is visited: its siblings were dropped."
NAME = (
    "Each element counts one too many. Its name is not a node, so give size_each only the cdr. "
    "An empty run counts 0."
)

PICTURE = TREE

TASKS = [
    Task(
        "size",
        EXAMPLES,
        st.tuples(nodes()),
        [
            Mistake("Texts are not counted. A text has size 1.", "return 1\n", "return 0\n"),
            Mistake("The element itself is not counted.", "1 + size_each", "size_each"),
            Mistake(SIBLINGS, " + size_each(cdr(nodes))", ""),
            Mistake(NAME, "size_each(cdr(node))", "size_each(node)"),
            Mistake(
                "Each child counts 1, and what is inside it is missed.", "size(car(nodes))", "1"
            ),
        ],
        recursive=True,
        banned=[shtml.size, shtml.walk, in_python.size, in_hy.size],
        hints=[
            "Trust the other function. If size_each were written already, how would you get the "
            "size of an element from it?",
            "A text counts 1. An element counts 1 for itself, plus the size of the run that is "
            "its `cdr`.",
            "The empty run counts 0. In any other run, the `car` is a node and the `cdr` is a "
            "run. Give each to its own function, and add the results.",
        ],
    ),
    Task(
        "depth",
        EXAMPLES,
        st.tuples(nodes()),
        [
            Mistake("The depth is off by one: a text is a level too.", "return 1\n", "return 0\n"),
            Mistake(
                "The depth is off by one: below an empty run there is no level.",
                "return 0",
                "return 1",
            ),
            Mistake("The depth is off: each element adds a level.", "1 + depth_each", "depth_each"),
            Mistake(SIBLINGS, "depth_each(cdr(nodes))", "0"),
            Mistake(
                "The siblings' depths are added up, but only the deepest counts.",
                "max(depth(car(nodes)), depth_each(cdr(nodes)))",
                "depth(car(nodes)) + depth_each(cdr(nodes))",
            ),
        ],
        recursive=True,
        banned=[shtml.depth, in_python.depth, in_hy.depth],
        hints=[
            "A text is one level. An element is one level on top of its deepest child.",
            "Siblings stand side by side, so their depths are not added. `max` gives the larger "
            "of two numbers.",
            "The empty run has depth 0. For any other, take the larger of the depth of its `car`, "
            "which is a node, and that of its `cdr`, which is a run.",
        ],
    ),
]
