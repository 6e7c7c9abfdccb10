"""What there is to try by a click, and the practice pages to open."""

from shtml.practice.pages import files

SITE = "http://shtml.test"
_SHOP = f'"{SITE}/shops/spade/1.html"'

# A title, and then the code in Python, in Hy and in Scheme.
_TRIES = [
    ("Find links", 'css("a", doc)', '(css "a" doc)', '(css "a" doc)'),
    (
        "Turn i to b",
        'browse(rename("i", "b", doc))',
        "(browse (rename 'i 'b doc))",
        "(browse (rename 'i 'b doc))",
    ),
    (
        "Draw",
        'draw(("p", "a ", ("b", "small"), " tree"))',
        """(draw '(p "a " (b "small") " tree"))""",
        """(draw '(p "a " (b "small") " tree"))""",
    ),
    (
        "Trace",
        'trace(textbook.size, ("ul", ("li", "oak"), ("li", ("i", "pine"))))',
        """(trace textbook.size '(ul (li "oak") (li (i "pine"))))""",
        """(trace textbook.size '(ul (li "oak") (li (i "pine"))))""",
    ),
    (
        "Step",
        'steps(textbook.size, ("p", "a ", ("b", "tree")))',
        """(steps textbook.size '(p "a " (b "tree")))""",
        """(steps textbook.size '(p "a " (b "tree")))""",
    ),
    (
        "Scrape",
        f'records("li", {{"name": ".name", "price": ".price"}}, load({_SHOP}))',
        f'(records "li" {{"name" ".name"  "price" ".price"}} (load {_SHOP}))',
        f"""(records "li" (dict '(("name" ".name") ("price" ".price"))) (load {_SHOP}))""",
    ),
    (
        "Crawl",
        f'watch(crawl("{SITE}/"))',
        f'(watch (crawl "{SITE}/"))',
        f'(watch (crawl "{SITE}/"))',
    ),
]


def tries() -> list[dict[str, str]]:
    return [dict(zip(("title", "py", "hy", "scm"), row, strict=True)) for row in _TRIES]


def practice_pages() -> list[str]:
    """Their URLs, the home page first."""
    paths = (path for path, (kind, _) in files().items() if "html" in kind or "xml" in kind)
    return [SITE + path for path in sorted(paths, key=lambda path: (path.count("/"), path))]
