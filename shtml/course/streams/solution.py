from shtml import car, cdr, is_null, links
from shtml.queue import Queue, dequeue, enqueue, front, is_empty


# Given, as in the lesson. The empty stream is (), and is_null tests for it.
def make_stream(item, promise):
    """The stream that begins with item. Calling promise gives the rest."""
    return (item, promise)


def first_of(stream):
    """The first item of a stream that is not empty."""
    return stream[0]


def rest_of(stream):
    """The stream after its first item. This forces the promise."""
    promise = stream[1]
    return promise()


def count_from(n):
    """The endless stream of n, n + 1, n + 2, and so on."""
    return make_stream(n, lambda: count_from(n + 1))  # blank


def take(n, stream):
    """A list of the first n items, or of all the items if there are fewer."""
    if n == 0 or is_null(stream):  # No item is to be taken.  # blank
        return []  # blank
    if n == 1:  # This item is the last that is wanted.
        return [first_of(stream)]  # blank
    return [first_of(stream)] + take(n - 1, rest_of(stream))  # blank


def map_stream(f, stream):
    """The stream of what f gives for each item."""
    if is_null(stream):  # blank
        return ()  # blank
    return make_stream(f(first_of(stream)), lambda: map_stream(f, rest_of(stream)))  # blank


def filter_stream(keep, stream):
    """The stream of the items for which keep gives True."""
    if is_null(stream):  # blank
        return ()  # blank
    if keep(first_of(stream)):  # blank
        return make_stream(first_of(stream), lambda: filter_stream(keep, rest_of(stream)))  # blank
    return filter_stream(keep, rest_of(stream))  # blank


def pages_from(start, fetch):
    """The stream of the pages that start leads to, nearest first, each once."""
    return visit(Queue([start]), [], fetch)


def visit(queue, seen, fetch):
    """The stream of the pages still to come. seen lists the URLs fetched so far."""
    if is_empty(queue):  # Is nothing waiting?  # blank
        return ()  # blank
    url = front(queue)
    if url in seen:  # Has it been fetched?  # blank
        return visit(dequeue(queue), seen, fetch)  # blank
    page = fetch(url)
    waiting = enqueue_all(links(page), dequeue(queue))  # The queue after this page.  # blank
    return make_stream(page, lambda: visit(waiting, seen + [url], fetch))  # blank


def enqueue_all(items, queue):
    """Given. The queue with each of the items added at its back, in order."""
    if is_null(items):
        return queue
    return enqueue_all(cdr(items), enqueue(car(items), queue))
