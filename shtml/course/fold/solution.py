from shtml import car, cdr, cons, is_text


def fold_tree(on_text, on_element, node):
    """Give on_text(node) for a text, and on_element(name, results) for an element."""
    if is_text(node):
        return on_text(node)  # blank
    results = [fold_tree(on_text, on_element, child) for child in cdr(node)]  # blank
    return on_element(car(node), results)  # blank


def size(node):
    """How many elements and texts there are."""
    # blank: 1
    # blank: 1 + sum(sizes)
    return fold_tree(lambda words: 1, lambda name, sizes: 1 + sum(sizes), node)


def depth(node):
    """How many elements and texts are on the longest path down."""
    # blank
    return fold_tree(lambda words: 1, lambda name, depths: 1 + max(depths, default=0), node)


def i_to_b(node):
    """The same tree, with a b element for each i element."""
    return fold_tree(lambda words: words, rebuilt, node)  # blank


def rebuilt(name, new_children):
    """For i_to_b: the new element, from the old one's name and its finished children."""
    return cons("b" if name == "i" else name, new_children)  # blank
