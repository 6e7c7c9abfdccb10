"""The lab crawl."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Lab, Mistake, Task
from shtml.labs.inputs import nodes
from shtml.queue import Queue
from shtml.textbook import in_hy, in_python

PYTHON = '''
from functools import cache

from shtml import FetchError, absolutize, attr, car, cdr, children, has_tag, is_null, load
from shtml.queue import Queue, dequeue, enqueue, front, is_empty


@cache
def fetch(url):
    """A page with its links made absolute, or an empty one if there is none."""
    try:
        return absolutize(load(url))
    except FetchError:
        return ("html",)


def extract_urls(tree, queue):
    """The queue with the href of every a added at its back."""
    if has_tag("a", tree) and attr("href", tree) is not None:
        return <<extract_each(children(tree), enqueue(attr("href", tree), queue))>>
    return <<extract_each(children(tree), queue)>>


def extract_each(nodes, queue):
    if is_null(nodes):
        return <<queue>>
    return <<extract_each(cdr(nodes), extract_urls(car(nodes), queue))>>


def crawl(start, limit):
    """A list of the first `limit` URLs visited, nearest first, each once."""
    return visit(Queue([start]), [], limit)


def visit(queue, seen, limit):
    """`seen` is the list of the URLs visited so far."""
    if <<is_empty(queue) or len(seen) >= limit>>:
        return <<seen>>
    url = front(queue)
    if <<url in seen>>:
        return <<visit(dequeue(queue), seen, limit)>>
    return <<visit(extract_urls(fetch(url), dequeue(queue)), seen + [url], limit)>>
'''

HY = """
(import functools [cache]
        shtml [FetchError absolutize attr children load]
        shtml.queue [Queue dequeue enqueue front is-empty]
        shtml.scheme *)

(defn [cache] fetch [url]
  "A page with its links made absolute, or an empty one if there is none."
  (try (absolutize (load url))
       (except [FetchError] #("html"))))

(defn extract-urls [tree queue]
  "The queue with the href of every a added at its back."
  (if (and (tag? 'a tree) (is-not (attr 'href tree) None))
      <<(extract-each (children tree) (enqueue (attr 'href tree) queue))>>
      <<(extract-each (children tree) queue)>>))

(defn extract-each [nodes queue]
  (if (null? nodes)
      <<queue>>
      <<(extract-each (cdr nodes) (extract-urls (car nodes) queue))>>))

(defn crawl [start limit]
  "A list of the first `limit` URLs visited, nearest first, each once."
  (visit (Queue [start]) [] limit))

(defn visit [queue seen limit]
  "`seen` is the list of the URLs visited so far."
  (cond <<(or (is-empty queue) (>= (len seen) limit))>>
          <<seen>>
        <<(in (front queue) seen)>>
          <<(visit (dequeue queue) seen limit)>>
        True
          <<(visit (extract-urls (fetch (front queue)) (dequeue queue))
                 (+ seen [(front queue)])
                 limit)>>))
"""

SCHEME = """
;; (fetch url) gives a page with its links made absolute, or an empty one if there is none.

;; The queue with the href of every a added at its back.
(define (extract-urls tree queue)
  (if (and (tag? 'a tree) (attr 'href tree))
      <<(extract-each (children tree) (enqueue (attr 'href tree) queue))>>
      <<(extract-each (children tree) queue)>>))

(define (extract-each nodes queue)
  (if (null? nodes)
      <<queue>>
      <<(extract-each (cdr nodes) (extract-urls (car nodes) queue))>>))

;; A list of the first `limit` URLs visited, nearest first, each once.
(define (crawl start limit)
  (visit (Queue (list start)) '() limit))

;; `seen` is the list of the URLs visited so far.
(define (visit queue seen limit)
  (cond (<<(or (empty? queue) (>= (length seen) limit))>>
         <<seen>>)
        (<<(member (front queue) seen)>>
         <<(visit (dequeue queue) seen limit)>>)
        (else
         <<(visit (extract-urls (fetch (front queue)) (dequeue queue))
                (append seen (list (front queue)))
                limit)>>)))
"""

X, Y = ("a", ("@", ("href", "/x"))), ("a", ("@", ("href", "/y")))
SITE = "http://shtml.test/"
STARTS = [SITE + path for path in ("ring/1.html", "", "links.html", "odd-corners.html")]

LAB = Lab(
    name="crawl",
    title="Put a page's links in a queue, and crawl",
    brief="""
        Write extract_urls. It is links again, but it carries a queue through the tree: each call
        takes the queue so far and returns a longer one. A queue is never changed, so what enqueue
        returns is the only place where the new item is. It takes the item first, and then the
        queue.

        Then write visit, which crawl calls. Unless it is time to stop, take a URL from the front;
        if it is new, add its links at the back; and go on with what is left. Try it on
        http://shtml.test/ring/1.html, which goes round:
    """,
    picture=("one", ("two", ("three", "one, again"))),
    python=PYTHON,
    hy=HY,
    scheme=SCHEME,
    tasks=[
        Task(
            "extract_urls",
            [
                ("x", Queue()),
                (X, Queue()),
                (X, Queue(["/old"])),
                (("p", X), Queue()),
                (("p", X, Y), Queue()),
            ],
            st.tuples(
                nodes(["a", "p"], ["/x", "/y"], ["href"]),
                st.builds(Queue, st.lists(st.just("/old"), max_size=1)),
            ),
            [
                Mistake(
                    "enqueue gives a new queue, and that was thrown away.",
                    'enqueue(attr("href", tree), queue)',
                    "queue",
                ),
                Mistake(
                    "The siblings after the first were dropped.",
                    "extract_each(cdr(nodes), extract_urls(car(nodes), queue))",
                    "extract_urls(car(nodes), queue)",
                ),
                Mistake(
                    "The queue that came back from the car was thrown away.",
                    "extract_urls(car(nodes), queue)",
                    "queue",
                ),
                Mistake(
                    "The links are in reverse order: do the car first.",
                    "extract_each(cdr(nodes), extract_urls(car(nodes), queue))",
                    "extract_urls(car(nodes), extract_each(cdr(nodes), queue))",
                ),
            ],
            recursive=True,
            banned=[shtml.links, shtml.css, shtml.walk, in_python.extract_urls, in_hy.extract_urls],
            hints=[
                "A link is added before its children are visited.",
                "In extract_each, the queue that comes back from the car is the one to give to "
                "the cdr.",
            ],
        ),
        Task(
            "crawl",
            [(STARTS[0], 1), (STARTS[0], 2), (STARTS[0], 4), (SITE, 3), (SITE, 15)],
            st.tuples(st.sampled_from(STARTS), st.integers(1, 15)),
            [
                Mistake(
                    "A page was visited twice: there is no seen-set, or it is not consulted.",
                    "url in seen",
                    "False",
                ),
                Mistake("The limit is off by one.", ">= limit", "> limit"),
                Mistake(
                    "The new links went to the front, so the crawl goes depth first.",
                    "extract_urls(fetch(url), dequeue(queue))",
                    "Queue([*extract_urls(fetch(url), Queue()), *dequeue(queue)])",
                ),
            ],
            banned=[shtml.crawl, in_python.crawl, in_hy.crawl],
            hints=[
                "Stop when the queue is empty, or when enough pages have been seen.",
                "Both other cases call visit again on the queue without its front. Only one "
                "adds to it.",
            ],
        ),
    ],
)
