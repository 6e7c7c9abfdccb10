from shtml import car, cdr, children, has_tag, is_null, text


def find_all(name, node):
    """A list of the elements of that name, in the order of the page."""
    if has_tag(name, node):
        return [node] + find_each(name, children(node))  # blank
    return find_each(name, children(node))  # blank


def find_each(name, nodes):
    """One list of the elements of that name in a run of siblings."""
    if is_null(nodes):
        return []  # blank
    return find_all(name, car(nodes)) + find_each(name, cdr(nodes))  # blank


def second_list(page):
    """The text of each item of the second ul; the empty list if there is no second."""
    lists = find_all("ul", page)  # every ul in the page  # blank
    if len(lists) < 2:  # there is no second  # blank
        return []
    return [text(node) for node in children(lists[1]) if has_tag("li", node)]  # blank
