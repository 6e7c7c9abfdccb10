"""The tasks of the lab crawl."""

from hypothesis import strategies as st

import shtml
from shtml.labs import Mistake, Task
from shtml.labs.inputs import nodes
from shtml.queue import Queue
from shtml.textbook import in_hy, in_python

X = ("a", ("@", ("href", "/x")))
Y = ("a", ("@", ("href", "/y")))
SITE = "http://shtml.test/"
STARTS = [SITE + path for path in ("ring/1.html", "", "links.html", "odd-corners.html")]

PICTURE = ("one", ("two", ("three", "one, again")))

TASKS = [
    Task(
        "extract_urls",
        [
            ("x", Queue()),
            (X, Queue()),
            (X, Queue(["/old"])),
            (("p", X), Queue()),
            (("p", X, Y), Queue()),
            ((*X, Y), Queue()),
        ],
        st.tuples(
            nodes(["a", "p"], ["/x", "/y"], ["href"]),
            st.builds(Queue, st.lists(st.just("/old"), max_size=1)),
        ),
        [
            Mistake(
                "`enqueue` gives a new queue, and that was thrown away. Pass it on.",
                'enqueue(attr("href", tree), queue)',
                "queue",
            ),
            Mistake(
                "A link may hold other links. Hand its children to `extract_each` too.",
                'extract_each(children(tree), enqueue(attr("href", tree), queue))',
                'enqueue(attr("href", tree), queue)',
            ),
            Mistake(
                "The siblings after the first were dropped.",
                "extract_each(cdr(nodes), extract_urls(car(nodes), queue))",
                "extract_urls(car(nodes), queue)",
            ),
            Mistake(
                "The queue that came back from the first node was thrown away.",
                "extract_urls(car(nodes), queue)",
                "queue",
            ),
            Mistake(
                "The links are in reverse order: do the first node first.",
                "extract_each(cdr(nodes), extract_urls(car(nodes), queue))",
                "extract_urls(car(nodes), extract_each(cdr(nodes), queue))",
            ),
        ],
        recursive=True,
        banned=[shtml.links, shtml.css, shtml.walk, in_python.extract_urls, in_hy.extract_urls],
        hints=[
            "Both cases of `extract_urls` hand the node's children to `extract_each`. They differ "
            "in the queue that they hand over.",
            "For a link, hand over the queue that `enqueue` gives for its `href`. `attr` reads "
            "that attribute.",
            "`extract_each` is like `add_each` in the lesson. With no nodes, it gives its queue. "
            "Otherwise the queue that comes back from the first node goes to the other nodes.",
        ],
    ),
    Task(
        "crawl",
        [(STARTS[0], 1), (STARTS[0], 2), (STARTS[0], 4), (SITE, 3), (SITE, 15)],
        st.tuples(st.sampled_from(STARTS), st.integers(1, 15)),
        [
            Mistake(
                "A page was visited twice. Test whether its URL is in `seen` already.",
                "url in seen",
                "False",
            ),
            Mistake(
                "The crawl went on when the queue was empty. Stop then too: "
                "{Python, Hy: `is_empty`; Scheme: `empty?`} tests for that.",
                "is_empty(queue) or ",
                "",
            ),
            Mistake(
                "The limit is off by one. Stop as soon as `seen` has that many URLs.",
                ">= limit",
                "> limit",
            ),
            Mistake(
                "The new links went to the front, so far pages came before near ones.",
                "extract_urls(fetch(url), dequeue(queue))",
                "Queue([*extract_urls(fetch(url), Queue()), *dequeue(queue)])",
            ),
        ],
        banned=[shtml.crawl, in_python.crawl, in_hy.crawl],
        hints=[
            "Stop when the queue is empty, or when the length of `seen` has reached the limit. "
            "The result is then `seen`. {Python, Hy: `len`; Scheme: `length`} gives a length.",
            "Both other cases call `visit` again, and both leave out the front of the queue with "
            "`dequeue`. A URL that has been seen changes nothing else.",
            "For a new URL, `waiting` is what `extract_urls` gives for the fetched page and the "
            "rest of the queue. Call `visit` on it, with the URL added at the end of `seen`.",
        ],
    ),
]
