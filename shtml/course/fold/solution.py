from shtml import car, cdr, cons, is_text


def fold_tree(on_text, on_element, node):
    """Give on_text(text) for a text, and on_element(name, results) for an element."""
    if is_text(node):
        return on_text(node)  # blank
    results = [fold_tree(on_text, on_element, child) for child in cdr(node)]  # blank
    return on_element(car(node), results)  # blank


def size(node):
    """How many elements and texts there are."""
    # blank: 1
    # blank: 1 + sum(sizes)
    return fold_tree(lambda text: 1, lambda name, sizes: 1 + sum(sizes), node)


def depth(node):
    """How many elements and texts are on the longest path down."""
    return fold_tree(lambda text: 1, lambda name, depths: 1 + max(depths, default=0), node)  # blank


def i_to_b(node):
    """The same tree, with a b element for each i element."""

    def on_element(name, new_children):
        return cons("b" if name == "i" else name, new_children)  # blank

    return fold_tree(lambda text: text, on_element, node)  # blank
