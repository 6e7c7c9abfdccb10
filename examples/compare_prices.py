"""Which of the practice site's two shops is cheaper? Needs price-parser."""

from price_parser import Price

from shtml import crawl, css, css_one, text

SHOPS = {  # Where each starts, and its selectors for a product, its name and its price.
    "Spade": ("http://shtml.test/shops/spade/1.html", "li.product", ".name", ".price"),
    "Barrow": ("http://shtml.test/shops/barrow/", "#stock tr:has(td)", "td", "td + td"),
}


def prices(start, product, name, price):
    """Each product's name, to its price as a Decimal."""
    found = {}
    for page in crawl(start, depth=20):
        if page.error:
            raise SystemExit(f"{page.url}: {page.error}")
        for item in css(product, page.tree):
            # price-parser wants exactly one price, so it gets the element that holds just that.
            found[text(css_one(name, item))] = Price.fromstring(text(css_one(price, item))).amount
    return found


spade, barrow = (prices(*shop) for shop in SHOPS.values())
print(f"{'':14}{'Spade':>8}{'Barrow':>8}  Cheaper")
for item in sorted(spade.keys() & barrow.keys()):
    ours, theirs = spade[item], barrow[item]
    cheaper = "the same" if ours == theirs else "Spade" if ours < theirs else "Barrow"
    print(f"{item:14}{ours:>8}{theirs:>8}  {cheaper}")
