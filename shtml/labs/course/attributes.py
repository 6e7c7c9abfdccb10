"""The lab attributes."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Lab, Mistake, Task
from shtml.labs.inputs import documents, elements

PYTHON = '''
from shtml import car, cdr, is_document, is_element, is_null, is_pair, is_text


def has_attributes(element):
    """Is the first thing after its name a list that starts with @?"""
    rest = cdr(element)
    return <<is_pair(rest) and is_pair(car(rest)) and car(car(rest)) == "@">>


def content(element):
    """A list of its children: all after its name, less any attribute list."""
    if has_attributes(element):
        return <<list(cdr(cdr(element)))>>
    return <<list(cdr(element))>>


def words(node):
    """All the text in a node or a document, joined."""
    if is_text(node):
        return <<node>>
    if <<is_element(node) or is_document(node)>>:
        return words_each(cdr(node))
    return <<"">>  # an attribute list or a comment


def words_each(nodes):
    if is_null(nodes):
        return <<"">>
    return <<words(car(nodes)) + words_each(cdr(nodes))>>
'''

HY = """
(import shtml.scheme *)

(defn has-attributes [element]
  "Is the first thing after its name a list that starts with @?"
  (let [rest (cdr element)]
    <<(and (pair? rest) (pair? (car rest)) (eq? (caar rest) '@))>>))

(defn content [element]
  "A list of its children: all after its name, less any attribute list."
  (if (has-attributes element)
      <<(cddr element)>>
      <<(cdr element)>>))

(defn words [node]
  "All the text in a node or a document, joined."
  (cond (text? node)
          <<node>>
        <<(or (element? node) (document? node))>>
          (words-each (cdr node))
        True  ; an attribute list or a comment
          <<"">>))

(defn words-each [nodes]
  (if (null? nodes)
      <<"">>
      <<(+ (words (car nodes)) (words-each (cdr nodes)))>>))
"""

SCHEME = """
;; Is the first thing after its name a list that starts with @?
(define (has-attributes element)
  (let ((rest (cdr element)))
    <<(and (pair? rest) (pair? (car rest)) (eq? (caar rest) '@))>>))

;; A list of its children: all after its name, less any attribute list.
(define (content element)
  (if (has-attributes element)
      <<(cddr element)>>
      <<(cdr element)>>))

;; All the text in a node or a document, joined.
(define (words node)
  (cond ((text? node)
         <<node>>)
        (<<(or (element? node) (document? node))>>
         (words-each (cdr node)))
        (else  ; an attribute list or a comment
         <<"">>)))

(define (words-each nodes)
  (if (null? nodes)
      <<"">>
      <<(string-append (words (car nodes)) (words-each (cdr nodes)))>>))
"""

LINK = ("a", ("@", ("href", "/x")), "here")
ELEMENTS = [(("p",),), (("p", "x"),), (("p", "@"),), (("p", ("b",)),), (LINK,), (("p", LINK),)]
ANY = elements(attributes=["id"], comments=True)

LAB = Lab(
    name="attributes",
    title="Attributes, comments and whole documents",
    brief="""
        Real pages have three more kinds of list, and each starts with a name that no element has.

        - An element's attributes are in a list that starts with @, right after its name.
        - A comment starts with *COMMENT*.
        - A whole document starts with *TOP*, and has children as an element does.

        First look at the attribute list by hand, in has_attributes and content. Then write words,
        with the library's tests for an element and a document. Neither a value in an attribute
        nor a comment is text that a reader sees.
    """,
    picture=("*TOP*", ("p", "See ", LINK, ("*COMMENT*", "old"))),
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    tasks=[
        Task(
            "has_attributes",
            ELEMENTS,
            st.tuples(ANY),
            [
                Mistake(
                    "Any element that comes first was taken for the attributes.",
                    ' and car(car(rest)) == "@"',
                    "",
                )
            ],
            hints=[
                "There may be nothing after the name, or a text.",
                "Test that each part is a pair before taking its car.",
            ],
        ),
        Task(
            "content",
            ELEMENTS,
            st.tuples(ANY),
            [Mistake("The attribute list is no child.", "cdr(cdr(element))", "cdr(element)")],
            banned=[shtml.children],
            hints=["The cdr drops the name.", "A second cdr drops the attribute list."],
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
                )
            ],
            recursive=True,
            banned=[shtml.text, shtml.to_text, shtml.walk],
            hints=[
                "Only an element and a document have children to visit.",
                "Whatever has no text gives the empty one, so that it can be joined.",
            ],
        ),
    ],
)
