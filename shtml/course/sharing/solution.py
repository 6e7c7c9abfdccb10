from dataclasses import dataclass

from shtml import car, cdr, cons, is_null


@dataclass
class Pair:
    item: object
    rest: object  # The next pair, or None.


@dataclass
class Queue:
    first: object  # The first pair, or None if the queue is empty.
    last: object  # The last pair, or None if the queue is empty.


def replace_first(item, queue):
    """Put an item into the first pair of a queue that is not empty."""
    pair = queue.first  # blank
    pair.item = item  # blank


def running_total(total):
    """A function that adds its argument to the total, and gives the new total."""

    def add(amount):
        nonlocal total
        total = total + amount
        return total

    return add


def add_last(item, queue):
    """Put an item at the back of the queue, in a new pair."""
    pair = Pair(item, None)
    if queue.first is None:
        queue.first = pair
    else:
        queue.last.rest = pair
    queue.last = pair


def take_first(queue):
    """Take the first pair out of a queue that is not empty, and give its item."""
    pair = queue.first
    queue.first = pair.rest
    if queue.first is None:
        queue.last = None
    return pair.item


def move_all(source, target):
    """Move the pairs of one queue to the back of another, and leave the first empty."""
    if source.first is not None:
        if target.first is None:
            target.first = source.first
        else:
            target.last.rest = source.first
        target.last = source.last
        source.first = None
        source.last = None


# The rest is for trying your functions. The checker uses it too, so leave it as it is.


def queue_of(items):
    """A new queue that holds these items."""
    if is_null(items):
        return Queue(None, None)
    others = queue_of(cdr(items))
    head = Pair(car(items), others.first)
    if others.last is None:
        return Queue(head, head)
    return Queue(head, others.last)


def items_from(pair):
    if pair is None:
        return ()
    return cons(pair.item, items_from(pair.rest))


def contents(queue):
    """The items of a queue, from its first pair on."""
    return items_from(queue.first)


def from_last(queue):
    """The items from the pair that the tail pointer points to."""
    return items_from(queue.last)


def twin(queue):
    """Another queue, which shares this one's pairs."""
    return Queue(queue.first, queue.last)


def same_last(one, other):
    """Whether two queues end in the very same pair."""
    return one.last is other.last
