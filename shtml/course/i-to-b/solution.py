from shtml import car, cdr, cons, is_document, is_element, is_null, is_text


def i_to_b(node):
    """The node with every i element turned into a b."""
    if is_text(node):
        return node  # blank
    if is_element(node) and car(node) == "i":
        return cons("b", i_to_b_each(cdr(node)))  # blank
    if is_element(node) or is_document(node):
        return cons(car(node), i_to_b_each(cdr(node)))  # blank
    return node  # an attribute list, a comment or a doctype  # blank


def i_to_b_each(nodes):
    """A run of siblings, with every i element in them turned into a b."""
    if is_null(nodes):
        return ()  # blank
    return cons(i_to_b(car(nodes)), i_to_b_each(cdr(nodes)))  # blank
