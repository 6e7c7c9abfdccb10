from shtml import car, css, css_one, is_null, links, load, text


def cents(price):
    """The number of cents in a price. "$8.50" has 850."""
    digits = [c for c in price if c.isdigit()]  # A list of the price's digits.  # blank
    return int("".join(digits))  # blank


def spade_goods(page):
    """Given. A dict from the name of each product on one of The Spade's pages to its cents."""
    return {
        text(css_one(".name", item)): cents(text(css_one(".price", item)))
        for item in css("li.product", page)
    }


def barrow_goods(page):
    """The same for one of The Barrow's pages, where each product is a tr."""
    return {  # blank
        text(css_one("td", row)): cents(text(css_one("td + td", row)))
        for row in css("tr:has(td)", page)
    }


def all_goods(url, goods):
    """One dict of what the function goods finds on this page and on all that follow it."""
    page = load(url)
    onward = links(page)  # A shop's page has one link, to the next page; the last has none.
    if is_null(onward):
        return goods(page)  # blank
    return goods(page) | all_goods(car(onward), goods)  # blank


def cheaper(ours, theirs):
    """The sorted names of what both sell and we sell for less."""
    names = [name for name in ours if name in theirs and ours[name] < theirs[name]]  # blank
    return sorted(names)  # blank
