from shtml import car, cdr, cons, is_null


def total(items):
    """The sum of a list of numbers."""
    return total_onto(items, 0)  # blank: 0


def total_onto(items, so_far):
    """`so_far`, plus the total of the items."""
    if is_null(items):
        return so_far  # blank
    return total_onto(cdr(items), so_far + car(items))  # blank


def backward(items):
    """The list of the items from last to first."""
    return backward_onto(items, ())  # blank: ()


def backward_onto(items, so_far):
    """The items from last to first, and then those of `so_far`."""
    if is_null(items):
        return so_far  # blank
    return backward_onto(cdr(items), cons(car(items), so_far))  # blank


def fibonacci(n):
    """The number at position n in the series 0, 1, 1, 2, 3, 5 and so on."""
    return fibonacci_from(0, 1, n)  # blank


def fibonacci_from(this, following, n):
    """The number n places after `this`, in the series that begins `this`, `following`."""
    if n == 0:  # blank
        return this  # blank
    return fibonacci_from(following, this + following, n - 1)  # blank
