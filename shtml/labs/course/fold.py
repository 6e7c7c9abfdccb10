"""The lab fold."""

from typing import Any

from hypothesis import strategies as st

import shtml
from shtml.labs import Lab, Mistake, Task
from shtml.labs.inputs import nodes

PYTHON = '''
from shtml import car, cdr, cons, is_text


def fold_tree(on_text, on_element, node):
    """on_text(text) for a text, and on_element(name, results) for an element."""
    if is_text(node):
        return <<on_text(node)>>
    results = <<[fold_tree(on_text, on_element, child) for child in cdr(node)]>>
    return <<on_element(car(node), results)>>


def size(node):
    return fold_tree(lambda text: <<1>>, lambda name, sizes: <<1 + sum(sizes)>>, node)


def depth(node):
    return <<fold_tree(lambda text: 1, lambda name, depths: 1 + max(depths, default=0), node)>>


def i_to_b(node):
    def on_element(name, new_children):
        return <<cons("b" if name == "i" else name, new_children)>>

    return <<fold_tree(lambda text: text, on_element, node)>>
'''

HY = """
(import shtml.scheme *)

(defn fold-tree [on-text on-element node]
  "(on-text text) for a text, and (on-element name results) for an element."
  (if (text? node)
      <<(on-text node)>>
      (let [results <<(lfor child (cdr node) (fold-tree on-text on-element child))>>]
        <<(on-element (car node) results)>>)))

(defn size [node]
  (fold-tree (fn [text] <<1>>) (fn [name sizes] <<(+ 1 (sum sizes))>>) node))

(defn depth [node]
  <<(fold-tree (fn [text] 1) (fn [name depths] (+ 1 (max depths :default 0))) node)>>)

(defn i-to-b [node]
  <<(fold-tree (fn [text] text) (fn [name new] (cons (if (eq? name 'i) 'b name) new)) node)>>)
"""

SCHEME = """
;; (on-text text) for a text, and (on-element name results) for an element.
(define (fold-tree on-text on-element node)
  (if (text? node)
      <<(on-text node)>>
      (let ((results <<(map (lambda (child) (fold-tree on-text on-element child)) (cdr node))>>))
        <<(on-element (car node) results)>>)))

(define (size node)
  (fold-tree (lambda (text) <<1>>) (lambda (name sizes) <<(+ 1 (apply + sizes))>>) node))

(define (depth node)
  <<(fold-tree (lambda (text) 1) (lambda (name depths) (+ 1 (apply max 0 depths))) node)>>)

(define (i-to-b node)
  <<(fold-tree (lambda (text) text)
             (lambda (name new) (cons (if (eq? name 'i) 'b name) new))
             node)>>)
"""

TREE = ("p", "a", ("i", "b", ("i",)))
EXAMPLES = [("x",), (("p",),), (("i", "i"),), (("p", ("i",), "x"),), (TREE,)]
TREES = st.tuples(nodes(texts=["x", "i"]))


def shouting(code: Any, node: Any) -> Any:
    """A fold that puts every name and text in upper case, so that a missed call shows."""
    return code.fold_tree(str.upper, lambda name, results: (name.upper(), *results), node)


LAB = Lab(
    name="fold",
    title="The earlier answers again, through one higher-order function",
    brief="""
        size, depth and i_to_b all walked the tree in the same way. They differed only in what
        they made of a text, and in what they made of a name and its children's results.

        Write that walk once, as fold_tree, which takes the two differences as functions. Then
        write the three again with it, each in a line, with no recursion of its own. These trees
        have no attributes. The checker tries fold_tree by putting a tree in upper case.
    """,
    picture=TREE,
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    tasks=[
        Task(
            "fold_tree",
            EXAMPLES,
            TREES,
            [
                Mistake(
                    "The children were passed on without being folded.",
                    "fold_tree(on_text, on_element, child)",
                    "child",
                ),
                Mistake("A text must go through on_text.", "on_text(node)", "node"),
                Mistake("The element's name is taken for a child.", "in cdr(node)", "in node"),
            ],
            recursive=True,
            banned=[shtml.fold, shtml.rewrite],
            run=shouting,
            hints=[
                "A text goes straight to on_text.",
                "results is a list with one result for each child, and each comes from fold_tree.",
            ],
        ),
        Task(
            "size",
            EXAMPLES,
            TREES,
            [Mistake("The element itself is not counted.", "1 + sum", "sum")],
            uses="fold_tree",
            hints=[
                "on_element is given the sizes of the children, not the children.",
                "Add them up, and count the element itself.",
            ],
        ),
        Task(
            "depth",
            EXAMPLES,
            TREES,
            [
                Mistake(
                    "This element has no children, so max has nothing to take.", ", default=0", ""
                ),
                Mistake(
                    "The depth is off by one: a text is a level too.",
                    "text: 1, lambda name, d",
                    "text: 0, lambda name, d",
                ),
            ],
            uses="fold_tree",
            hints=[
                "on_element is given the depths of the children.",
                "An element may have no children, so max needs a 0 to fall back on.",
            ],
        ),
        Task(
            "i_to_b",
            EXAMPLES,
            TREES,
            uses="fold_tree",
            hints=[
                "A text stays as it is.",
                "The results are the new children, so cons a name onto them.",
            ],
        ),
    ],
)
