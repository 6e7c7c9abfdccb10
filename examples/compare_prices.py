"""Which of the practice site's two shops is cheaper?"""

from shtml import crawl, number, records


def prices(each, name, price, pages):
    """Return each product's price by its name, given selectors for a row and its two fields."""
    rows = records(each, {"name": name, "price": (price, number)}, pages)
    return {row["name"]: row["price"] for row in rows}


def cheaper_shop(at_spade, at_barrow):
    if at_spade < at_barrow:
        return "Spade"
    if at_barrow < at_spade:
        return "Barrow"
    return "the same"


spade_pages = crawl("http://shtml.test/shops/spade/1.html", follow="a[rel=next]")
spade = prices("li.product", ".name", ".price", spade_pages)

barrow_pages = crawl("http://shtml.test/shops/barrow/", follow="a.more")
barrow = prices("#stock tr:has(td)", "td", "td + td", barrow_pages)

print(f"{'':14}{'Spade':>8}{'Barrow':>8}  Cheaper")
for name in spade:
    if name in barrow:
        verdict = cheaper_shop(spade[name], barrow[name])
        print(f"{name:14}{spade[name]:8.2f}{barrow[name]:8.2f}  {verdict}")
