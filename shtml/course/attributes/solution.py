from shtml import cadr, car, cddr, cdr, is_document, is_element, is_null, is_pair, is_text


def has_attributes(element):
    """Is the first thing after its name a list that starts with @?"""
    return is_pair(cdr(element)) and is_pair(cadr(element)) and car(cadr(element)) == "@"  # blank


def content(element):
    """A list of its children: all after its name, except for an attribute list."""
    if has_attributes(element):
        return list(cddr(element))  # blank
    return list(cdr(element))  # blank


def words(node):
    """All the text in a node or a document, joined."""
    if is_text(node):
        return node  # blank
    if is_element(node) or is_document(node):  # blank
        return words_each(cdr(node))
    return ""  # an attribute list, a comment or a doctype  # blank


def words_each(nodes):
    """All the text in a run of siblings, joined."""
    if is_null(nodes):
        return ""  # blank
    return words(car(nodes)) + words_each(cdr(nodes))  # blank
