from shtml import attr, car, cdr, children, has_tag, is_null, is_text


def links(node):
    """A list of the URL of every link, in the order of the page."""
    if is_text(node):
        return []  # blank
    if has_tag("a", node) and attr("href", node) is not None:  # a link  # blank
        return [attr("href", node)] + links_each(children(node))  # blank
    return links_each(children(node))  # blank


def links_each(nodes):
    """One list of the URLs of all the links in a run of siblings."""
    if is_null(nodes):
        return []  # blank
    return links(car(nodes)) + links_each(cdr(nodes))  # blank
