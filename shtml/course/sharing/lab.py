"""The tasks of the lab sharing.

A case has lists of numbers, of which the answer's own `queue_of` makes queues. The result is what
the queues then hold. Only if that is right are the pointers looked at.
"""

from typing import Any

from hypothesis import strategies as st

from shtml.labs import Mistake, Task, Wrong

COPIED = "The items are right, but they are in new pairs. Change the pairs that are there."


def held(code: Any, queue: Any) -> list[Any]:
    items = code.contents(queue)
    if not isinstance(items, tuple | list):
        raise Wrong("The chain of pairs is broken: it must end with the empty list.")
    return list(items)


def check_tail_pointer(code: Any, queue: Any) -> None:
    items = held(code, queue)
    from_last = code.from_last(queue)
    if isinstance(from_last, tuple | list) and list(from_last) == items[-1:]:
        return
    if items:
        raise Wrong("The items are right, but the field `last` does not point to the last pair.")
    raise Wrong(
        "A queue is now empty, but its field `last` still points to a pair. "
        "Set it to {Python, Hy: None; Scheme: '()}."
    )


def try_replace_first(code: Any, item: int, items: list[int]) -> Any:
    queue = code.queue_of(items)
    sharer = code.twin(queue)
    code.replace_first(item, queue)
    result = held(code, queue)
    if result == [item, *items[1:]] and held(code, sharer) != result:
        raise Wrong(COPIED)
    return result


def try_running_total(code: Any, total: int, amounts: list[int]) -> Any:
    """What one function gives for each amount in turn."""
    add = code.running_total(total)
    if not callable(add):
        raise Wrong("This must give a function that takes an amount.")
    results = [add(amount) for amount in amounts]
    if results[-1] == total + sum(amounts) == add(0):
        code.running_total(100)(1)
        if add(0) != results[-1]:
            raise Wrong("Two running totals share one variable. Each needs its own.")
    return results


def try_add_last(code: Any, item: int, items: list[int]) -> Any:
    """What the queue holds after the item has been added."""
    queue = code.queue_of(items)
    sharer = code.twin(queue)
    code.add_last(item, queue)
    result = held(code, queue)
    if result == [*items, item]:
        check_tail_pointer(code, queue)
        check_last_is_no_copy(code, item, items)
        if items:
            check_only_the_tail_is_used(code, queue, sharer)
    return result


def check_last_is_no_copy(code: Any, item: int, items: list[int]) -> None:
    """If `last` points to a copy, the next item is joined to the copy, and is lost."""
    added = code.queue_of(items)
    code.add_last(item, added)
    built = code.queue_of([*items, item])
    code.add_last(0, added)
    code.add_last(0, built)
    if held(code, added) != held(code, built):
        raise Wrong(
            "The field `last` must point to the very pair that ends the chain, not to a copy."
        )


def check_only_the_tail_is_used(code: Any, queue: Any, sharer: Any) -> None:
    """The sharer's tail pointer is one pair behind, so an item added there replaces the newest."""
    items = held(code, queue)
    if held(code, sharer) != items:
        raise Wrong(COPIED)
    code.add_last(0, sharer)
    if len(held(code, queue)) > len(items):
        raise Wrong(
            "The items are right, but this walks along the chain to find its end. "
            "The field `last` points there already."
        )


def try_take_first(code: Any, items: list[int]) -> Any:
    """The item that came out, and the items that are left."""
    queue = code.queue_of(items)
    sharer = code.twin(queue)
    taken = code.take_first(queue)
    left = held(code, queue)
    if left == items[1:]:
        check_tail_pointer(code, queue)
        if left and not code.same_last(queue, sharer):
            raise Wrong(COPIED)
    return [taken, left]


def try_move_all(code: Any, source_items: list[int], target_items: list[int]) -> Any:
    """What the source then holds, and what the target does."""
    source = code.queue_of(source_items)
    target = code.queue_of(target_items)
    old_source = code.twin(source)
    code.move_all(source, target)
    result = [held(code, source), held(code, target)]
    if result == [[], target_items + source_items]:
        check_tail_pointer(code, source)
        check_tail_pointer(code, target)
        if source_items and not code.same_last(target, old_source):
            raise Wrong(COPIED)
    return result


NUMBERS = st.integers(1, 9)
ITEMS = st.lists(NUMBERS, max_size=4, unique=True)
SOME_ITEMS = st.lists(NUMBERS, min_size=1, max_size=4, unique=True)
NEW_ITEM = st.integers(10, 12)

PICTURE = ("queue", ("first", "1", "2"), ("last", "2"))

TASKS = [
    Task(
        "replace_first",
        [(7, [1]), (7, [1, 2, 3])],
        st.tuples(NEW_ITEM, SOME_ITEMS),
        [
            Mistake(
                "Only a variable was changed. To change the queue, change a part of its pair.",
                "pair.item = item",
                "pair = Pair(item, pair.rest)",
            )
        ],
        run=try_replace_first,
        hints=[
            "The queue's field `first` points to the pair that you must change.",
            "{Python: The pair is `queue.first`, and its new item is the parameter `item`.; "
            "Hy: The pair is `queue.first`. Use `setv` on `pair.item`.; "
            "Scheme: `queue-first` gives the pair, and `set-car!` changes its item.}",
        ],
    ),
    Task(
        "running_total",
        [(0, [5]), (0, [5, 2]), (10, [1, 1, 3])],
        st.tuples(st.integers(0, 9), SOME_ITEMS),
        [
            Mistake(
                "The sum is given back, but not kept. Assign it to `total`.",
                "total = total + amount\n        return total",
                "return total + amount",
            ),
        ],
        run=try_running_total,
        hints=[
            "It has the shape of `counter_from` in the lesson. The inner function takes an amount.",
            "The inner function first assigns the new sum to `total`, and then gives `total`."
            "{Python, Hy:  It must begin by saying that `total` is `nonlocal`.}",
        ],
    ),
    Task(
        "add_last",
        [(7, [1]), (7, [1, 2]), (7, [])],
        st.tuples(NEW_ITEM, ITEMS),
        [
            Mistake(
                "The new pair was joined to the first pair. Join it to the last.",
                "queue.last.rest = pair",
                "queue.first.rest = pair",
            ),
            Mistake(
                "No pair points to the new one. Join it to the old last pair, and only then "
                "move `last`.",
                "queue.last.rest = pair",
                "pass",
            ),
            Mistake(
                "In an empty queue, the new pair is the first as well as the last.",
                "queue.first = pair\n",
                "pass\n",
            ),
        ],
        run=try_add_last,
        hints=[
            "Draw a queue of two items, before and after. Which two arrows are new?",
            "Make one new pair, and name it. An empty queue is a case of its own: "
            "it has no last pair to join the new one to.",
            "If the queue is empty, set `first` to the pair. Otherwise set the "
            "{Python, Hy: `rest`; Scheme: cdr} of the last pair to it. "
            "After either, set `last` to it.",
        ],
    ),
    Task(
        "take_first",
        [([1, 2],), ([1, 2, 3],), ([1],)],
        st.tuples(SOME_ITEMS),
        [
            Mistake(
                "The item is right, but it is still in the queue. Move `first` on by one pair.",
                "queue.first = pair.rest",
                "pass",
            )
        ],
        run=try_take_first,
        hints=[
            "Name the first pair before you change anything, since you need its item at the end.",
            "Set `first` to the pair after it. If there is none, the queue is empty, "
            "and `last` must say so too.",
        ],
    ),
    Task(
        "move_all",
        [([3], [1]), ([3, 4], [1, 2]), ([3, 4], []), ([], [1, 2]), ([], [])],
        st.tuples(ITEMS, ITEMS),
        [
            Mistake(
                "The two queues now share these pairs. The source must be left empty.",
                "source.first = None",
                "pass",
            ),
            Mistake(
                "Only the source's last pair was joined on. Join on its first, "
                "and the others follow.",
                "target.last.rest = source.first",
                "target.last.rest = source.last",
            ),
        ],
        run=try_move_all,
        hints=[
            "You need no new pair and no recursion. Draw both queues, and see which arrows change.",
            "Do all of it only if the source is not empty. Then it is like `add_last`, "
            "with the source's first pair for the new one.",
            "The target's `last` becomes the source's `last`. Empty the source at the very end.",
        ],
    ),
]
