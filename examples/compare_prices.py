"""Which of the practice site's two shops is cheaper? Needs price-parser."""

from price_parser import Price

from shtml import crawl, records


def prices(start, follow, each, name, price):
    """Each product's name, to its price as a Decimal."""
    rows = records(each, {"name": name, "price": price}, crawl(start, depth=None, follow=follow))
    return {row["name"]: Price.fromstring(row["price"]).amount for row in rows}


SHOPS = "http://shtml.test/shops"
spade = prices(f"{SHOPS}/spade/1.html", "a[rel=next]", "li.product", ".name", ".price")
barrow = prices(f"{SHOPS}/barrow/", "a.more", "#stock tr:has(td)", "td", "td + td")

print(f"{'':14}{'Spade':>8}{'Barrow':>8}  Cheaper")
for item in sorted(spade.keys() & barrow.keys()):
    ours, theirs = spade[item], barrow[item]
    cheaper = "the same" if ours == theirs else "Spade" if ours < theirs else "Barrow"
    print(f"{item:14}{ours:>8}{theirs:>8}  {cheaper}")
