"""An Atom feed of the practice site's trees, built as tuples."""

from shtml import absolutize, attr, css, load, text, to_xml

INDEX = "http://shtml.test/trees/"
UPDATED = ("atom:updated", "2026-01-01T00:00:00Z")


def entry(link):
    """Return the feed's entry for an `a` element."""
    url = attr("href", link)
    return (
        "atom:entry",
        ("atom:title", text(link)),
        ("atom:link", ("@", ("href", url))),
        ("atom:id", url),
        UPDATED,
    )


page = absolutize(load(INDEX))
links = css(f"a[href^='{INDEX}']", page)
feed = (
    "atom:feed",
    ("atom:title", "Our trees"),
    ("atom:id", INDEX),
    ("atom:author", ("atom:name", "The Arboretum")),
    UPDATED,
    *map(entry, links),
)
print(to_xml(feed, namespaces={"atom": "http://www.w3.org/2005/Atom"}))
