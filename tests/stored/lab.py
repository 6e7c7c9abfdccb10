"""A lab file as an instructor has stored it."""

from hypothesis import strategies as st

from shtml.labs import Lab, Mistake, Task
from shtml.labs.inputs import nodes

PYTHON = """
from shtml import children, is_text


def leaves(node):
    if is_text(node):
        return <<[node]>>
    return <<[leaf for child in children(node) for leaf in leaves(child)]>>
"""

LAB = Lab(
    name="leaves",
    title="List a tree's texts",
    brief="Write leaves, which gives a list of all the texts in a node, in order.",
    picture=("p", "a", ("b", "c")),
    python=PYTHON,
    hints=["Every case returns a list."],
    tasks=[
        Task(
            "leaves",
            examples=[("x",), (("p", "a", ("b", "c")),)],
            inputs=st.tuples(nodes()),
            mistakes=[Mistake("Only the first child is visited.", "children(node)", "node[1:2]")],
            recursive=True,
        )
    ],
)
