from shtml import car, cdr, cons, is_null


def my_map(f, items):
    """The list of what `f` gives for each item."""
    if is_null(items):
        return ()  # blank
    return cons(f(car(items)), my_map(f, cdr(items)))  # blank


def my_filter(keep, items):
    """The list of the items that pass the test `keep`, in order."""
    if is_null(items):
        return ()  # blank
    if keep(car(items)):
        return cons(car(items), my_filter(keep, cdr(items)))  # blank
    return my_filter(keep, cdr(items))  # blank


def my_foldr(f, start, items):
    """The items combined from the right: my_foldr(f, 0, (1, 2)) is f(1, f(2, 0))."""
    if is_null(items):
        return start  # blank
    return f(car(items), my_foldr(f, start, cdr(items)))  # blank


def sum_odd_squares(items):
    """The sum of the squares of the odd items."""
    # Each of the next two lines names a list, for the line after it to use.
    odd = my_filter(lambda n: n % 2 == 1, items)  # blank
    squares = my_map(lambda n: n * n, odd)  # blank
    return my_foldr(lambda n, total: n + total, 0, squares)  # blank
