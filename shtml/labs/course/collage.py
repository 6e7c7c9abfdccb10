"""The lab collage."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Lab, Mistake, Task

PYTHON = '''
from functools import cache

from shtml import FetchError, car, cdr, images, is_null, links, load


@cache
def fetch(url):
    """A page, or an empty one if there is none."""
    try:
        return load(url)
    except FetchError:
        return ("html",)


def gather(url, depth):
    """The set of the images on the pages within `depth` of this one."""
    if <<depth == 0>>:
        return <<set()>>
    page = fetch(url)
    return <<set(images(page)) | gather_each(links(page), depth - 1)>>


def gather_each(urls, depth):
    if is_null(urls):
        return <<set()>>
    return <<gather(car(urls), depth) | gather_each(cdr(urls), depth)>>


def collage(urls):
    """A div with an img for each URL, in alphabetical order."""
    return <<("div", *[("img", ("@", ("src", url))) for url in sorted(urls)])>>
'''

HY = """
(import functools [cache]
        shtml [FetchError images links load]
        shtml.scheme *)
(require shtml.scheme *)

(defn [cache] fetch [url]
  "A page, or an empty one if there is none."
  (try (load url)
       (except [FetchError] #("html"))))

(defn gather [url depth]
  "The set of the images on the pages within `depth` of this one."
  (if <<(= depth 0)>>
      <<(set)>>
      (let [page (fetch url)]
        <<(| (set (images page)) (gather-each (links page) (- depth 1)))>>)))

(defn gather-each [urls depth]
  (if (null? urls)
      <<(set)>>
      <<(| (gather (car urls) depth) (gather-each (cdr urls) depth))>>))

(defn collage [urls]
  "A div with an img for each URL, in alphabetical order."
  <<(sxml (div ~@(lfor url (sorted urls) (sxml (img (@ (src ~url)))))))>>)
"""

SCHEME = """
;; (fetch url) gives a page, or an empty one if there is none.

;; The items of both lists, each once.
(define (union a b)
  (append a (filter (lambda (x) (not (member x a))) b)))

;; The images on the pages within `depth` of this one.
(define (gather url depth)
  (if <<(= depth 0)>>
      <<'()>>
      (let ((page (fetch url)))
        <<(union (images page) (gather-each (links page) (- depth 1)))>>)))

(define (gather-each urls depth)
  (if (null? urls)
      <<'()>>
      <<(union (gather (car urls) depth) (gather-each (cdr urls) depth))>>))

;; A div with an img for each URL, in alphabetical order.
(define (collage urls)
  <<(cons 'div (map (lambda (url) `(img (@ (src ,url)))) (sort urls string<?)))>>)
"""

HOME, TREES, OAK = (f"http://shtml.test/{path}" for path in ("", "trees/", "trees/oak.html"))
STEPS = f"{HOME}first-steps.html"  # From here a page is met far off, and later near at hand.
OFF_BY_ONE = "The depth is off by one. At depth 1 there is this page alone, and at 0 nothing."

LAB = Lab(
    name="collage",
    title="A recursive crawl, to a depth, that gathers images",
    brief="""
        A site can be walked like a tree: a page's children are the pages it links to. It has
        cycles, so it is the depth that ends the recursion. Depth 1 is the page alone. Keep no
        seen-set: a page that was met at the limit may be met again with levels to spare.

        Write gather, with links and images from the library; sets are joined with |. Then write
        collage, which makes a tree of what was gathered:
    """,
    picture=("div", ("img", ("@", ("src", "oak.png"))), ("img", ("@", ("src", "pine.png")))),
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    tasks=[
        Task(
            "gather",
            [
                (OAK, 0),
                (OAK, 1),
                (OAK, 2),
                (TREES, 1),
                (TREES, 2),
                (HOME, 2),
                (HOME, 3),
                (OAK, 3),
                (STEPS, 4),
            ],
            st.tuples(st.sampled_from([OAK, TREES, HOME]), st.integers(0, 3)),
            [
                Mistake(OFF_BY_ONE, "depth == 0", "depth < 0"),
                Mistake(OFF_BY_ONE, "depth == 0", "depth <= 1"),
                Mistake(
                    "Only the first link is followed: its siblings were dropped.",
                    " | gather_each(cdr(urls), depth)",
                    "",
                ),
                Mistake("The page's own images were left out.", "set(images(page)) | ", ""),
            ],
            recursive=True,
            banned=[shtml.crawl],
            hints=[
                "Following a link uses up a level. Going on to the next link of the same page "
                "does not.",
                "A page gives its own images, joined with what its links give at one level less.",
            ],
        ),
        Task(
            "collage",
            [(set(),), ({"a"},), (set("edcba"),)],
            st.tuples(st.sets(st.sampled_from("abcde"))),
            [
                Mistake(
                    "Attributes go in a list that starts with @.",
                    '("@", ("src", url))',
                    '("src", url)',
                )
            ],
            hints=[
                "Sort the URLs, and make one img of each.",
                "An attribute is a name and a value, inside a list that starts with @.",
            ],
        ),
    ],
)
