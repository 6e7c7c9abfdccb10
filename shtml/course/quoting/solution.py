def notice():
    """A paragraph that says that dogs may not come in."""
    return ("p", "No ", ("b", "dogs"))  # blank


def heading(title):
    """An h1 element that holds the title."""
    return ("h1", title)  # blank


def offer(product, price):
    """An li element that says what the product costs."""
    return ("li", ("b", product), " costs ", price)  # blank


def web_page(title, words):
    """A whole page, with a title, a heading and one paragraph."""
    return ("html", ("head", ("title", title)), ("body", heading(title), ("p", words)))
