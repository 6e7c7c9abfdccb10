"""The lab second-list."""

from typing import Any

from hypothesis import strategies as st

import shtml
from shtml.labs import Lab, Mistake, Task
from shtml.labs.inputs import elements, nodes

PYTHON = '''
from shtml import car, cdr, children, has_tag, is_null, text


def find_all(name, node):
    """A list of the elements of that name, in the order of the page."""
    if has_tag(name, node):
        return <<[node] + find_each(name, children(node))>>
    return <<find_each(name, children(node))>>


def find_each(name, nodes):
    if is_null(nodes):
        return <<[]>>
    return <<find_all(name, car(nodes)) + find_each(name, cdr(nodes))>>


def second_list(page):
    """The text of each item of the second ul; [] if there is no second."""
    lists = <<find_all("ul", page)>>
    if <<len(lists) < 2>>:
        return []
    return <<[text(node) for node in children(lists[1]) if has_tag("li", node)]>>
'''

HY = """
(import shtml [children text]
        shtml.scheme *)

(defn find-all [name node]
  "A list of the elements of that name, in the order of the page."
  (if (tag? name node)
      <<(+ [node] (find-each name (children node)))>>
      <<(find-each name (children node))>>))

(defn find-each [name nodes]
  (if (null? nodes)
      <<[]>>
      <<(+ (find-all name (car nodes)) (find-each name (cdr nodes)))>>))

(defn second-list [page]
  "The text of each item of the second ul; [] if there is no second."
  (let [lists <<(find-all "ul" page)>>]
    (if <<(< (len lists) 2)>>
        []
        <<(lfor node (children (cadr lists)) :if (tag? "li" node) (text node))>>)))
"""

SCHEME = """
;; A list of the elements of that name, in the order of the page.
(define (find-all name node)
  (if (tag? name node)
      <<(cons node (find-each name (children node)))>>
      <<(find-each name (children node))>>))

(define (find-each name nodes)
  (if (null? nodes)
      <<'()>>
      <<(append (find-all name (car nodes)) (find-each name (cdr nodes)))>>))

;; The text of each item of the second ul; the empty list if there is no second.
(define (second-list page)
  (let ((lists <<(find-all 'ul page)>>))
    (if <<(< (length lists) 2)>>
        '()
        <<(map text (filter (lambda (node) (tag? 'li node)) (children (cadr lists))))>>)))
"""

A, B, C = (("ul", ("li", word)) for word in "abc")
PAGES = [
    ("div",), ("div", A), ("div", A, B), ("div", A, B, C), ("div", ("p", A), B),
    ("div", A, (*B, " ")), ("div", A, ("ul", ("li", "b", C))),
    shtml.load("http://shtml.test/lists.html"),
]  # fmt: skip
QUERIES: list[Any] = [shtml.css, shtml.xpath, shtml.sxpath, shtml.walk]

LAB = Lab(
    name="second-list",
    title="Search: the items of a page's second list",
    brief="""
        Write find_all, which gives every element of some name, at any depth. Then use it for
        second_list: the text of each li that is a child of the page's second ul.

        "Second" is by where a list begins in the page, wherever it is nested. Here it gives ["b"]:
    """,
    picture=("div", A, ("p", B), C),
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    tasks=[
        Task(
            "find_all",
            [
                ("b", tree)
                for tree in ("b", ("b",), ("b", ("b",)), ("p", "x", ("b",)), ("p", ("p", ("b",))))
            ],
            st.tuples(st.just("b"), nodes()),
            [
                Mistake(
                    "A match was found, but its children were not searched.",
                    "] + find_each(name, children(node))",
                    "]",
                ),
                Mistake(
                    "The siblings after the first were dropped.",
                    " + find_each(name, cdr(nodes))",
                    "",
                ),
            ],
            recursive=True,
            banned=QUERIES,
            hints=[
                "It is the links lab again, with the node itself in place of its href.",
                "A match may hold further matches, so go on into its children.",
            ],
        ),
        Task(
            "second_list",
            [(page,) for page in PAGES],
            st.tuples(elements(["ul", "li", "div"], ["a", "b", "c"])),
            [
                Mistake("That is the first list.", "lists[1]", "lists[0]"),
                Mistake(
                    "That is the last list, which need not be the second.", "lists[1]", "lists[-1]"
                ),
                Mistake("Not every child of a list is an li.", ' if has_tag("li", node)', ""),
                Mistake(
                    "The items of a list inside it were taken too.",
                    "children(lists[1])",
                    'find_all("li", lists[1])',
                ),
            ],
            banned=QUERIES,
            hints=[
                "find_all gives the lists in order, and positions count from 0.",
                "Among a list's children there may be blank text. Keep only each li.",
            ],
        ),
    ],
)
