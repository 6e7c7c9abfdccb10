from shtml import attr, car, cdr, children, is_null


def both(one, other):
    """Given. A selector for the nodes that fit each of these two."""

    def fits(node):
        return one(node) and other(node)

    return fits


def with_attribute(name, value):
    """A selector for the nodes that have this attribute, with this value."""

    def fits(node):
        return attr(name, node) == value  # blank

    return fits


def opposite(selector):
    """A selector for the nodes that do not fit this one."""

    def fits(node):
        return not selector(node)  # blank

    return fits  # blank


def either(one, other):
    """A selector for the nodes that fit one of these two, or both."""

    def fits(node):
        return one(node) or other(node)

    return fits


def with_child(selector):
    """A selector for the nodes that have a child which fits this one."""

    def fits(node):
        answers = [selector(child) for child in children(node)]
        return any(answers)

    return fits


def all_of(selectors):
    """A selector for the nodes that fit each of these."""

    def fits(node):
        if is_null(selectors):
            return True
        return car(selectors)(node) and all_of(cdr(selectors))(node)

    return fits


def with_inside(selector):
    """A selector for the nodes that hold, at any depth, a node which fits this one."""

    def fits(node):
        return with_child(either(selector, fits))(node)

    return fits
