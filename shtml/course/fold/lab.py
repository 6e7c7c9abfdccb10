"""The tasks of the lab fold."""

from typing import Any

from hypothesis import strategies as st

import shtml
from shtml.labs import Mistake, Task
from shtml.labs.inputs import nodes

TREE = ("p", "a", ("i", "b", ("i",)))
EXAMPLES = [("x",), (("p",),), (("i", "i"),), (("p", ("i",), "x"),), (TREE,)]
TREES = st.tuples(nodes(texts=["x", "i"]))


def shouting(code: Any, node: Any) -> Any:
    """A fold that puts every name and text in upper case, so that a missed call shows."""
    return code.fold_tree(str.upper, lambda name, results: (name.upper(), *results), node)


PICTURE = TREE

TASKS = [
    Task(
        "fold_tree",
        EXAMPLES,
        TREES,
        [
            Mistake(
                "The children were passed on without being folded. Call `fold_tree` on each.",
                "fold_tree(on_text, on_element, child)",
                "child",
            ),
            Mistake("A text must go through `on_text`.", "on_text(node)", "node"),
            Mistake(
                "The element's name is taken for a child. The children are its `cdr`.",
                "in cdr(node)",
                "in node",
            ),
        ],
        recursive=True,
        banned=[shtml.fold, shtml.rewrite],
        run=shouting,
        hints=[
            "Begin from `total` in the lesson. A text goes straight to `on_text`.",
            "`results` is a list with one result for each child. Each comes from a call of "
            "`fold_tree`, which must be given both functions again.",
            "Last, call `on_element` with two arguments: the `car` of the node, and `results`.",
        ],
    ),
    Task(
        "size",
        EXAMPLES,
        TREES,
        [Mistake("The element itself is not counted.", "1 + sum", "sum")],
        uses="fold_tree",
        hints=[
            "A text is one node. The second function is given the sizes of the children, "
            "and not the children.",
            "Add up the sizes with {Python, Hy: `sum`; Scheme: `apply` and `+`}, "
            "and add 1 for the element itself.",
        ],
    ),
    Task(
        "depth",
        EXAMPLES,
        TREES,
        [
            Mistake(
                "This element has no children, so `max` has nothing to take. Give it "
                "{Python: `default=0`; Hy: `:default 0`; Scheme: a 0 before the list}.",
                ", default=0",
                "",
            ),
            Mistake(
                "The depth is off by one: a text is a level too.",
                "words: 1, lambda name, d",
                "words: 0, lambda name, d",
            ),
        ],
        uses="fold_tree",
        hints=[
            "It has the shape of `size`. The second function is given the depths of the children.",
            "An element is one level more than its deepest child. It may have no children, "
            "so `max` needs a 0 to fall back on, as at the end of the lesson.",
        ],
    ),
    Task(
        "i_to_b",
        EXAMPLES,
        TREES,
        [
            Mistake(
                "The name i is kept. It must become b.", '"b" if name == "i" else name', "name"
            ),
            Mistake(
                "The list of the children went in as one child. Use `cons` to put the name in "
                "front of them.",
                'cons("b" if name == "i" else name, new_children)',
                '("b" if name == "i" else name, new_children)',
            ),
        ],
        uses="fold_tree",
        hints=[
            "A text stays as it is, so the first function gives back its argument.",
            "{Python: `rebuilt` is the second function. }The results are the new children, so "
            "`cons` a name onto them.",
            "That name is b if the old one is i. Otherwise it is the old one.",
        ],
    ),
]
