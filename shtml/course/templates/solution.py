from shtml import attr, car, cdr, cons, is_null, is_text


def titled(title, nodes):
    """A section element: an h2 that holds the title, and then each of the nodes."""
    return ("section", ("h2", title), *nodes)  # blank


def html_unless(test, make_nodes):
    """The list that make_nodes() gives if the test is false, and else the empty list.

    make_nodes must not be called if the test is true.
    """
    if test:
        return []  # blank
    return make_nodes()  # blank


def winner(names):
    """Given. It says who won, unless there is nobody."""
    return ("p", "Prize: ", *html_unless(is_null(names), lambda: [("b", car(names)), " wins"]))


def html_for(items, make_nodes):
    """One list: all the nodes for the first item, then for the second, and so on.

    make_nodes(item) gives the list of the nodes for one item.
    """
    return [node for item in items for node in make_nodes(item)]  # blank


def glossary(entries):
    """Given. Each word, with its meaning. An entry is a list of those two texts."""
    return ("dl", *html_for(entries, lambda entry: [("dt", entry[0]), ("dd", entry[1])]))


def html_with(value, make_found, make_missing):
    """A list of one node: make_missing() if the value is None, and else make_found(value)."""
    if value is None:  # blank
        return [make_missing()]  # blank
    return [make_found(value)]  # blank


def caption(picture):
    """Given. A picture's alt text in capitals, if it has one."""
    nodes = html_with(
        attr("alt", picture),
        lambda words: ("b", words.upper()),
        lambda: ("i", "A picture"),
    )
    return ("p", *nodes)


def markup(form, values):
    """The tree that the form shows. A tuple is an element, and its parts are forms.

    A text such as "$name" is a placeholder, for values["name"]. Any other text stays as it is.
    """
    if not is_text(form):
        return cons(car(form), [markup(part, values) for part in cdr(form)])  # blank
    if form.startswith("$"):
        return values[form.removeprefix("$")]  # blank
    return form  # blank


def product(name, price, url):
    """Given. One product of a shop."""
    form = ("li", ("a", ("@", ("href", "$url")), "$name"), " costs ", ("b", "$price"), ("br",))
    return markup(form, {"name": name, "price": price, "url": url})
