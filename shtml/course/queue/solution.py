from shtml import car, cdr, cons, is_null


def empty():
    """A queue is a tuple of two lists: the front, oldest first, and the back, newest first."""
    return ((), ())


def balanced(first, back):
    """The queue of these two lists. Its front list is empty only if the whole queue is."""
    if is_null(first):
        return (tuple(reversed(back)), ())  # blank
    return (first, back)  # blank


def is_empty(queue):
    """Does the queue have no items?"""
    first, back = queue
    return is_null(first)  # blank


def enqueue(item, queue):
    """The queue with one more item at its back."""
    first, back = queue
    return balanced(first, cons(item, back))  # blank


def front(queue):
    """The item that has waited longest."""
    first, back = queue
    return car(first)  # blank


def dequeue(queue):
    """The queue without its front."""
    first, back = queue
    return balanced(cdr(first), back)  # blank
