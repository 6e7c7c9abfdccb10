"""Lab 7."""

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
    queue, seen = Queue([start]), []
    while <<not is_empty(queue) and len(seen) < limit>>:
        url, queue = front(queue), dequeue(queue)
        if <<url not in seen>>:
            seen = <<seen + [url]>>
            queue = <<extract_urls(fetch(url), queue)>>
    return seen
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
  (setv queue (Queue [start])  seen [])
  (while <<(and (not (is-empty queue)) (< (len seen) limit))>>
    (setv url (front queue)  queue (dequeue queue))
    (when <<(not-in url seen)>>
      (setv seen <<(+ seen [url])>>
            queue <<(extract-urls (fetch url) queue)>>)))
  seen)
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

        Then write the loop of crawl. Until is_empty says so, take a URL from the front; unless it
        has been seen, visit it and add its links at the back. Try it on
        http://shtml.test/ring/1.html, which goes round:
    """,
    picture=("one", ("two", ("three", "one, again"))),
    python=PYTHON,
    hy=HY,
    hints=[
        "In extract_each, the queue that comes back from the car is the one to give to the cdr.",
        "The loop ends when the queue is empty, or when enough pages have been seen.",
    ],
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
        ),
        Task(
            "crawl",
            [(STARTS[0], 1), (STARTS[0], 2), (STARTS[0], 4), (SITE, 3), (SITE, 15)],
            st.tuples(st.sampled_from(STARTS), st.integers(1, 15)),
            [
                Mistake(
                    "A page was visited twice: there is no seen-set, or it is not consulted.",
                    "url not in seen",
                    "True",
                ),
                Mistake("The limit is off by one.", "< limit", "<= limit"),
                Mistake(
                    "The new links went to the front, so the crawl goes depth first.",
                    "extract_urls(fetch(url), queue)",
                    "Queue([*extract_urls(fetch(url), Queue()), *queue])",
                ),
            ],
            banned=[shtml.crawl, in_python.crawl, in_hy.crawl],
        ),
    ],
)
