"""The lab links."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Lab, Mistake, Task
from shtml.labs.inputs import nodes
from shtml.textbook import in_hy, in_python

PYTHON = '''
from shtml import attr, car, cdr, children, has_tag, is_null, is_text


def links(node):
    """A list of the href of every a, in the order of the page."""
    if is_text(node):
        return <<[]>>
    if <<has_tag("a", node) and attr("href", node) is not None>>:  # a link
        return <<[attr("href", node)] + links_each(children(node))>>
    return <<links_each(children(node))>>


def links_each(nodes):
    if is_null(nodes):
        return <<[]>>
    return <<links(car(nodes)) + links_each(cdr(nodes))>>
'''

HY = """
(import shtml [attr children]
        shtml.scheme *)

(defn links [node]
  "A list of the href of every a, in the order of the page."
  (cond (text? node)
          <<[]>>
        <<(and (tag? 'a node) (is-not (attr 'href node) None))>>  ; a link
          <<(+ [(attr 'href node)] (links-each (children node)))>>
        True
          <<(links-each (children node))>>))

(defn links-each [nodes]
  (if (null? nodes)
      <<[]>>
      <<(+ (links (car nodes)) (links-each (cdr nodes)))>>))
"""

SCHEME = """
;; A list of the href of every a, in the order of the page. attr gives #f for what is missing.
(define (links node)
  (cond ((text? node)
         <<'()>>)
        (<<(and (tag? 'a node) (attr 'href node))>>  ; a link
         <<(cons (attr 'href node) (links-each (children node)))>>)
        (else
         <<(links-each (children node))>>)))

(define (links-each nodes)
  (if (null? nodes)
      <<'()>>
      <<(append (links (car nodes)) (links-each (cdr nodes)))>>))
"""

X, Y = ("a", ("@", ("href", "/x"))), ("a", ("@", ("href", "/y")))
TREES = [
    "x",
    X,
    ("a",),
    ("a", ("@", ("href", ""))),
    ("link", X[1]),
    ("p", X, Y),
    ("p", X, X),
    (*X, Y),
    ("*TOP*", X),
    shtml.load("http://shtml.test/"),
]

LAB = Lab(
    name="links",
    title="Collect a page's links",
    brief="""
        Write links, which gives a list of the href of every a element, as it is written, in the
        order of the page, repeats and all. Not every a has an href, and not everything with an
        href is an a.

        attr gives one attribute's value, or None. children gives what is inside an element or a
        document, without the @ list. Lists are joined with +, or in Scheme with append.
    """,
    picture=("p", (*X, "here"), " or ", ("b", (*Y, "there"))),
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    hints=[
        "Every case returns a list, even if it is an empty one, so that the results can be joined.",
        "A link gives its own href, in a list of one, and then whatever its children give.",
    ],
    tasks=[
        Task(
            "links",
            [(tree,) for tree in TREES],
            st.tuples(nodes(["a", "p", "link"], ["/x", "/y"], ["href", "id"])),
            [
                Mistake(
                    "An a without an href is no link.", ' and attr("href", node) is not None', ""
                ),
                Mistake("An empty href is a link too.", " is not None", ""),
                Mistake(
                    "Only an a is a link, whatever else has an href.", 'has_tag("a", node) and ', ""
                ),
                Mistake(
                    "The link was taken, but its children were not visited.",
                    "] + links_each(children(node))",
                    "]",
                ),
                Mistake(
                    "The siblings after the first were dropped.", " + links_each(cdr(nodes))", ""
                ),
                Mistake(
                    "The document was not entered. *TOP* is no element, but has children.",
                    "if is_text(node)",
                    'if is_text(node) or car(node) == "*TOP*"',
                ),
                Mistake(
                    "A link that comes twice is listed twice.",
                    "links(car(nodes)) + links_each(cdr(nodes))",
                    "[*dict.fromkeys(links(car(nodes)) + links_each(cdr(nodes)))]",
                ),
                Mistake(
                    "The links are in reverse order.",
                    "links(car(nodes)) + links_each(cdr(nodes))",
                    "links_each(cdr(nodes)) + links(car(nodes))",
                ),
            ],
            recursive=True,
            banned=[
                shtml.links,
                shtml.css,
                shtml.xpath,
                shtml.sxpath,
                shtml.walk,
                in_python.hrefs,
                in_hy.hrefs,
                in_python.extract_urls,
                in_hy.extract_urls,
            ],
        )
    ],
)
