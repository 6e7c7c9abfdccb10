"""The lab size-and-depth."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Lab, Mistake, Task
from shtml.labs.inputs import nodes
from shtml.textbook import in_hy, in_python

PYTHON = '''
from shtml import car, cdr, is_null, is_text


def size(node):
    """How many elements and texts there are."""
    if is_text(node):
        return <<1>>
    return <<1 + size_each(cdr(node))>>  # an element


def size_each(nodes):
    """The sizes of a run of siblings, added up."""
    if is_null(nodes):
        return <<0>>
    return <<size(car(nodes)) + size_each(cdr(nodes))>>


def depth(node):
    """How many elements and texts are on the longest path down."""
    if is_text(node):
        return <<1>>
    return <<1 + depth_each(cdr(node))>>  # an element


def depth_each(nodes):
    """The depth of the deepest of a run of siblings."""
    if is_null(nodes):
        return <<0>>
    return <<max(depth(car(nodes)), depth_each(cdr(nodes)))>>
'''

HY = """
(import shtml.scheme *)

(defn size [node]
  "How many elements and texts there are."
  (if (text? node)
      <<1>>
      <<(+ 1 (size-each (cdr node)))>>))  ; an element

(defn size-each [nodes]
  "The sizes of a run of siblings, added up."
  (if (null? nodes)
      <<0>>
      <<(+ (size (car nodes)) (size-each (cdr nodes)))>>))

(defn depth [node]
  "How many elements and texts are on the longest path down."
  (if (text? node)
      <<1>>
      <<(+ 1 (depth-each (cdr node)))>>))  ; an element

(defn depth-each [nodes]
  "The depth of the deepest of a run of siblings."
  (if (null? nodes)
      <<0>>
      <<(max (depth (car nodes)) (depth-each (cdr nodes)))>>))
"""

SCHEME = """
;; How many elements and texts there are.
(define (size node)
  (if (text? node)
      <<1>>
      <<(+ 1 (size-each (cdr node)))>>))  ; an element

;; The sizes of a run of siblings, added up.
(define (size-each nodes)
  (if (null? nodes)
      <<0>>
      <<(+ (size (car nodes)) (size-each (cdr nodes)))>>))

;; How many elements and texts are on the longest path down.
(define (depth node)
  (if (text? node)
      <<1>>
      <<(+ 1 (depth-each (cdr node)))>>))  ; an element

;; The depth of the deepest of a run of siblings.
(define (depth-each nodes)
  (if (null? nodes)
      <<0>>
      <<(max (depth (car nodes)) (depth-each (cdr nodes)))>>))
"""

TREE = ("p", "a", ("b", "c"))
EXAMPLES = [("x",), (("p",),), (("p", "x"),), (("p", ("b",), "x"),), (TREE,), (("p", TREE, TREE),)]
EXAMPLES.append((("p", *[("b",)] * 5, TREE),))
SIBLINGS = "Only the first child is visited: its siblings were dropped."
NAME = "An element counts one too many. Is its name taken for a child, or an empty run for a node?"

LAB = Lab(
    name="size-and-depth",
    title="Count a tree's nodes, and measure its longest path",
    brief="""
        A node is either a text, or an element: a name (its car) and a run of children (its cdr).
        A run is either empty, or a node and a shorter run. So a walker is two functions, one for
        a node and one for a run, with two cases each. They call one another.

        Write size and depth. This tree has size 4 and depth 3:
    """,
    picture=TREE,
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    tasks=[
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
                "Trust the other function. If size_each were written already, what would size be?",
                "An element counts 1 for itself, plus all that is in its cdr. An empty run has "
                "nothing.",
                "A run's size adds the size of its car to that of its cdr.",
            ],
        ),
        Task(
            "depth",
            EXAMPLES,
            st.tuples(nodes()),
            [
                Mistake(
                    "The depth is off by one: a text is a level too.", "return 1\n", "return 0\n"
                ),
                Mistake(
                    "The depth is off by one: below an empty run there is no level.",
                    "return 0",
                    "return 1",
                ),
                Mistake(
                    "The depth is off: each element adds a level.", "1 + depth_each", "depth_each"
                ),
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
                "An element is one level, on top of its deepest child. A text is one level too.",
                "A run's depth is the larger of its car's and its cdr's. An empty run has no "
                "level.",
            ],
        ),
    ],
)
