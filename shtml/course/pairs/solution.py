from shtml import car, cdr, cons, is_null


def second(items):
    """The second item of a list that has two or more."""
    return car(cdr(items))  # blank


def swap(items):
    """The list with its first two items in each other's place."""
    return cons(second(items), cons(car(items), cdr(cdr(items))))  # blank


def length(items):
    """The number of items in the list."""
    if is_null(items):  # the base case
        return 0  # blank
    return 1 + length(cdr(items))  # blank


def factorial(n):
    """The whole numbers from n down to 1, multiplied together. For 0, it is 1."""
    if n == 0:  # the base case  # blank
        return 1  # blank
    return n * factorial(n - 1)  # blank
