"""The lab i-to-b."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Lab, Mistake, Task
from shtml.labs.inputs import documents, elements, nodes
from shtml.textbook import in_hy, in_python

PYTHON = '''
from shtml import car, cdr, cons, is_document, is_element, is_null, is_text


def i_to_b(node):
    """The node with every i element turned into a b."""
    if is_text(node):
        return <<node>>
    if is_element(node) and car(node) == "i":
        return <<cons("b", i_to_b_each(cdr(node)))>>
    if is_element(node) or is_document(node):
        return <<cons(car(node), i_to_b_each(cdr(node)))>>
    return <<node>>  # an attribute list, a comment or a doctype


def i_to_b_each(nodes):
    """The same, for each of a run of siblings."""
    if is_null(nodes):
        return <<()>>
    return <<cons(i_to_b(car(nodes)), i_to_b_each(cdr(nodes)))>>
'''

HY = """
(import shtml.scheme *)

(defn i-to-b [node]
  "The node with every i element turned into a b."
  (cond (text? node)
          <<node>>
        (and (element? node) (eq? (car node) 'i))
          <<(cons 'b (i-to-b-each (cdr node)))>>
        (or (element? node) (document? node))
          <<(cons (car node) (i-to-b-each (cdr node)))>>
        True  ; an attribute list, a comment or a doctype
          <<node>>))

(defn i-to-b-each [nodes]
  "The same, for each of a run of siblings."
  (if (null? nodes)
      <<#()>>
      <<(cons (i-to-b (car nodes)) (i-to-b-each (cdr nodes)))>>))
"""

SCHEME = """
;; The node with every i element turned into a b.
(define (i-to-b node)
  (cond ((text? node)
         <<node>>)
        ((and (element? node) (eq? (car node) 'i))
         <<(cons 'b (i-to-b-each (cdr node)))>>)
        ((or (element? node) (document? node))
         <<(cons (car node) (i-to-b-each (cdr node)))>>)
        (else  ; an attribute list, a comment or a doctype
         <<node>>)))

;; The same, for each of a run of siblings.
(define (i-to-b-each nodes)
  (if (null? nodes)
      <<'()>>
      <<(cons (i-to-b (car nodes)) (i-to-b-each (cdr nodes)))>>))
"""

TREE = ("p", "The letter ", ("i", "i"), " is ", ("i", "very ", ("i", "thin")))
TREES = [
    "x", "i", ("i",), ("p",), ("i", "x"), ("i", ("i",)), ("p", ("i",)), ("p", "x", ("i",)),
    ("p", ("@", ("i", "x"))), ("*TOP*", ("i",)), ("img",), ("li",), TREE,
    shtml.load("http://shtml.test/italics.html"),
]  # fmt: skip
NAMES_TEXTS_ATTRIBUTES = ["i", "p", "b"], ["x", "i"], ["i", "id"]
ANY = nodes(*NAMES_TEXTS_ATTRIBUTES) | documents(elements(*NAMES_TEXTS_ATTRIBUTES, comments=True))

LAB = Lab(
    name="i-to-b",
    title="Rebuild a tree with every i turned into a b",
    brief="""
        Write i_to_b, which takes any node or a whole document and gives it back with every i
        element turned into a b. Nothing is changed in place: take the tree apart with car and
        cdr, and build the new one with cons.

        Only elements are renamed. The text "i" stays as it is, and so does an attribute called i.
        As in the last lab, an attribute list starts with @, and a document with *TOP*.
    """,
    picture=TREE,
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    hints=[
        "Two of the four cases give the node back as it is.",
        "An element is its name consed onto its children. Choose the name; let i_to_b_each do "
        "the children, whichever name you chose.",
        "A run is rebuilt by consing the new first node onto the new rest. It ends with the empty "
        "tuple.",
    ],
    tasks=[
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
                Mistake(
                    "The siblings after the first were dropped.", "i_to_b_each(cdr(nodes))", "()"
                ),
                Mistake(
                    "The siblings after the first were not visited.",
                    "i_to_b_each(cdr(nodes))",
                    "cdr(nodes)",
                ),
                Mistake(
                    "The children were kept, but not visited.", "i_to_b(car(nodes))", "car(nodes)"
                ),
                Mistake("This i was not renamed.", 'cons("b",', 'cons("i",'),
                Mistake("Every element was renamed, not only i.", ' and car(node) == "i"', ""),
            ],
            recursive=True,
            banned=[shtml.rename, shtml.rewrite, shtml.edit, in_python.rename, in_hy.rename],
        )
    ],
)
