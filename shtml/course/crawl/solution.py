from functools import cache

from shtml import FetchError, absolutize, attr, car, cdr, children, has_tag, is_null, load
from shtml.queue import Queue, dequeue, enqueue, front, is_empty


# Given. You need not understand how it works: @cache remembers the pages that were fetched,
# and try catches the error of a page that is missing.
@cache
def fetch(url):
    """The page at a URL, with a whole URL in each href. A missing page is an empty one."""
    try:
        return absolutize(load(url))
    except FetchError:
        return ("html",)


def extract_urls(tree, queue):
    """The queue with the href of every a added at its back."""
    if has_tag("a", tree) and attr("href", tree) is not None:
        return extract_each(children(tree), enqueue(attr("href", tree), queue))  # blank
    return extract_each(children(tree), queue)  # blank


def extract_each(nodes, queue):
    """The queue with the links of each of the nodes added, in order."""
    if is_null(nodes):
        return queue  # blank
    return extract_each(cdr(nodes), extract_urls(car(nodes), queue))  # blank


def crawl(start, limit):
    """A list of the URLs visited: nearest first, each once, and at most limit of them."""
    return visit(Queue([start]), [], limit)


def visit(queue, seen, limit):
    """Finish a crawl. queue has the URLs that wait, and seen lists those visited so far."""
    if is_empty(queue) or len(seen) >= limit:  # Is it time to stop?  # blank
        return seen  # blank
    url = front(queue)
    if url in seen:  # Has it been visited?  # blank
        return visit(dequeue(queue), seen, limit)  # blank
    waiting = extract_urls(fetch(url), dequeue(queue))  # The queue after this page.  # blank
    return visit(waiting, seen + [url], limit)  # blank
