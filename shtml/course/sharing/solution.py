from dataclasses import dataclass

from shtml import car, cdr, cons, is_null


@dataclass
class Cell:
    item: object
    rest: object  # The next cell, or None.


@dataclass
class Queue:
    first: object  # The first cell, or None if the queue is empty.
    last: object  # The last cell, or None if the queue is empty.


def replace_first(item, queue):
    """Put an item into the first cell of a queue that is not empty."""
    cell = queue.first  # blank
    cell.item = item  # blank


def running_total(total):
    """A function that adds its argument to the total, and gives the new total."""

    def add(amount):
        nonlocal total
        total = total + amount
        return total

    return add


def add_last(item, queue):
    """Put an item at the back of the queue, in a new cell."""
    cell = Cell(item, None)
    if queue.first is None:
        queue.first = cell
    else:
        queue.last.rest = cell
    queue.last = cell


def take_first(queue):
    """Take the first cell out of a queue that is not empty, and give its item."""
    cell = queue.first
    queue.first = cell.rest
    if queue.first is None:
        queue.last = None
    return cell.item


def move_all(source, target):
    """Move the cells of one queue to the back of another, and leave the first empty."""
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
    head = Cell(car(items), others.first)
    if others.last is None:
        return Queue(head, head)
    return Queue(head, others.last)


def items_from(cell):
    if cell is None:
        return ()
    return cons(cell.item, items_from(cell.rest))


def contents(queue):
    """The items of a queue, from its first cell on."""
    return items_from(queue.first)


def from_last(queue):
    """The items from the cell that the tail pointer points to."""
    return items_from(queue.last)


def twin(queue):
    """Another queue, which shares this one's cells."""
    return Queue(queue.first, queue.last)


def same_last(one, other):
    """Do two queues end in the very same cell?"""
    return one.last is other.last
