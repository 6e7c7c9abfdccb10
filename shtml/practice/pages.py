"""The practice site's pages and feeds, and its answer to each request."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from shtml.practice.calendar import day_at, day_body
from shtml.practice.pictures import SCALE, TREES, png

REDIRECTS = {"/old-map.html": "/map.html", "/index.html": "/", "/calendar/": "/calendar/1.html"}
_HTML = "text/html; charset=utf-8"


class File(NamedTuple):
    content_type: str
    body: bytes


class _Story(NamedTuple):
    title: str  # As markup.
    url: str
    date: str


class _Shelf(NamedTuple):
    """One page of a shop."""

    number: int
    prices: dict[str, str]
    is_last: bool


_STYLE = """\
body { font: 18px/1.5 Georgia, serif; max-width: 40em; margin: 2em auto; padding: 0 1em;
       color: #243224; background: #fbfaf4 }
h1, h2, a { color: #2f6b3a }
img { border-radius: 8px; margin: 4px }
td, th { padding: .2em 1em .2em 0; text-align: left }
.sold-out { color: #888; text-decoration: line-through }
"""

_HOME = """\
<p>A <i>small</i> place for practising on <i>trees</i>.</p>
<ul>
  <li><a href="/first-steps.html">First steps</a></li>
  <li><a href="/trees/">Our trees</a></li>
  <li><a href="/news/">News</a></li>
  <li><a href="/shops/">Shops</a></li>
  <li><a href="/odd-corners.html">Odd corners</a></li>
</ul>"""

# These have no styling and no indentation, so that their trees fit on a blackboard.
_TINY = {
    "/hello.html": ("Hello", "<p>Hello, <i>world</i></p>"),
    "/italics.html": ("Italics", "<p>The letter <i>i</i> is <i>very <i>thin</i></i>.</p>"),
    "/links.html": ("Links", '<p><a href="hello.html">Hello</a> or <a href="/">home</a></p>'),
    "/lists.html": (
        "Lists",
        "<ul><li>oak</li><li>pine</li></ul>"
        "<div><ul><li>rake</li><li>spade</li><li>trowel</li></ul></div>"
        "<ul><li>sun</li><li>rain</li></ul>",
    ),
    "/table.html": (
        "Table",
        "<table><tr><th>Tree</th><th>Leaves</th></tr><tr><td>oak</td><td>lobed</td></tr></table>",
    ),
    "/ring/1.html": ("One", '<a href="2.html">On to two</a>'),
    "/ring/2.html": ("Two", '<a href="3.html">On to three</a>'),
    "/ring/3.html": ("Three", '<a href="1.html">Back to one</a>'),
}

_BROKEN = """\
<title>The old shed</title>
<p>Nothing in here <b>is <i>quite</b> straight</i>.
<p>On the shelf: <ul><li>string<li>labels</ul></p>
<table><tr><td><font color=green>pots<td>12</table>
<a href=/map.html#exit=south>Way out</a>
"""

_LOST = '<p>No path leads here. <a href="/">Go home</a>.</p>'

_NEWS = [
    _Story("The cherry is in bloom", "http://shtml.test/trees/cherry.html", "2026-04-02T09:00:00Z"),
    _Story(
        "Acorns &amp; where to find them",
        "http://shtml.test/trees/oak.html",
        "2026-09-21T09:00:00Z",
    ),
    _Story("The maple turns red", "http://shtml.test/trees/maple.html", "2026-10-12T09:00:00Z"),
]

_SPADE = {
    "Trowel": "8.50",
    "Rake": "19.00",
    "Watering can": "14.25",
    "Pruning saw": "27.90",
    "Twine": "2.40",
    "Gloves": "6.75",
    "Wheelbarrow": "89.00",
    "Dibber": "5.10",
}
_BARROW = {
    "Gloves": "5.95",
    "Greenhouse": "1,249.00",
    "Rake": "21.50",
    "Seed tray": "3.20",
    "Trowel": "7.99",
    "Twine": "2.40",
    "Watering can": "16.00",
    "Wheelbarrow": "104.50",
}
_PER_PAGE = 3


def answer(target: str) -> tuple[int, dict[str, str], bytes]:
    """The status, headers and body for a path and query."""
    path = target.partition("?")[0]
    if path in REDIRECTS:
        return 301, {"Location": REDIRECTS[path]}, b""
    if f"{path}/" in files():
        return 301, {"Location": f"{path}/"}, b""
    if file := files().get(target) or files().get(path):
        return 200, {"Content-Type": file.content_type}, file.body
    if day := day_at(path):
        return 200, {"Content-Type": _HTML}, _page(f"Day {day}", day_body(day)).encode()
    return 404, {"Content-Type": _HTML}, _page("Lost", _LOST).encode()


@cache
def files() -> dict[str, File]:
    """Return the file at each path, except for the calendar's, which has no end."""
    html = {path: _tiny(title, body) for path, (title, body) in _TINY.items()}
    html["/broken.html"] = _BROKEN
    for path, title, body in (*_main(), *_trees(), *_shops()):
        html[path] = _page(title, body)
    found = {path: File(_HTML, page.encode()) for path, page in html.items()}
    for name, tree in TREES.items():
        found[f"/pictures/{name}.png"] = File("image/png", png(tree.sketch))
    return found | {
        "/pictures/oak-large.png": File("image/png", png(TREES["oak"].sketch, 2 * SCALE)),
        "/news/rss.xml": File("application/rss+xml", _rss().encode()),
        "/news/atom.xml": File("application/atom+xml", _atom().encode()),
        "/robots.txt": File("text/plain", b"User-agent: *\nDisallow: /private/\n"),
        "/style.css": File("text/css", _STYLE.encode()),
    }


def _tiny(title: str, body: str) -> str:
    return f"<!DOCTYPE html><html><head><title>{title}</title></head><body>{body}</body></html>"


def _page(title: str, body: str) -> str:
    return (
        f'<!DOCTYPE html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n'
        f'<title>{title}</title>\n<link rel="stylesheet" href="/style.css">\n</head>\n'
        f"<body>\n<h1>{title}</h1>\n{body}\n</body>\n</html>"
    )


def _menu(*entries: tuple[str, str]) -> str:
    items = "".join(f'  <li><a href="{href}">{label}</a></li>\n' for href, label in entries)
    return f'<ul>\n{items}</ul>\n<p><a href="/">Home</a></p>'


def _main() -> Iterator[tuple[str, str, str]]:
    """Yield the path, title and body of each page that is not about a tree or a shop."""
    steps = [(path, title) for path, (title, _) in _TINY.items() if "ring" not in path]
    corners = _menu(
        ("/ring/1.html", "A path that goes round"),
        ("/old-map.html", "A sign that has moved"),
        ("/lost.html", "A path to nowhere"),
        ("/private/nursery.html", "The nursery, closed to robots"),
        ("/broken.html", "The old shed"),
    )
    stories = "".join(f"<h2>{story.title}</h2>\n" for story in _NEWS)
    yield "/", "The Arboretum", _HOME
    yield "/first-steps.html", "First steps", _menu(*steps)
    yield "/odd-corners.html", "Odd corners", corners
    yield "/map.html", "Map", _menu(("/trees/", "North: the trees"), ("/shops/", "South: shops"))
    yield "/private/nursery.html", "The nursery", "<p>Seedlings asleep. No robots, please.</p>"
    yield "/news/", "News", stories + _menu(("rss.xml", "RSS"), ("atom.xml", "Atom"))


def _trees() -> Iterator[tuple[str, str, str]]:
    pictures = {name: f'<img src="/pictures/{name}.png" alt="{name}">' for name in TREES}
    entries = [(f"{name}.html", name.title()) for name in TREES]
    yield "/trees/", "Our trees", _menu(*entries, ("/gallery.html", "All the pictures"))
    for name, tree in TREES.items():
        about = f'<p><i class="latin">{tree.latin}</i>. {tree.fact}</p>'
        yield (
            f"/trees/{name}.html",
            name.title(),
            f'{pictures[name]}\n{about}\n<a href="./">Back</a>',
        )
    large = '<source srcset="/pictures/oak-large.png" media="(min-width: 90em)">'
    pictures["oak"] = f"<picture>{large}{pictures['oak']}</picture>"
    yield "/gallery.html", "Gallery", "\n".join(pictures.values())


def _shops() -> Iterator[tuple[str, str, str]]:
    yield "/shops/", "Shops", _menu(("spade/1.html", "The Spade"), ("barrow/", "The Barrow"))
    for shelf in _shelves(_SPADE):
        yield f"/shops/spade/{shelf.number}.html", "The Spade", _spade_body(shelf)
    for shelf in _shelves(_BARROW):
        query = "" if shelf.number == 1 else f"?page={shelf.number}"
        yield f"/shops/barrow/{query}", "The Barrow", _barrow_body(shelf)


def _spade_body(shelf: _Shelf) -> str:
    items = "".join(
        f'  <li class="product"><span class="name">{name}</span> '
        f'<span class="price">${price}</span></li>\n'
        for name, price in shelf.prices.items()
    )
    onward = "" if shelf.is_last else f'<a rel="next" href="{shelf.number + 1}.html">Next page</a>'
    return f"<ul>\n{items}</ul>\n{onward}"


def _barrow_body(shelf: _Shelf) -> str:
    rows = "".join(
        f"  <tr><td>{name}</td><td>USD {price}</td></tr>\n" for name, price in shelf.prices.items()
    )
    table = f'<table id="stock">\n  <tr><th>Item</th><th>Price</th></tr>\n{rows}</table>'
    onward = "" if shelf.is_last else f'<a class="more" href="?page={shelf.number + 1}">More</a>'
    return f"{table}\n{onward}"


def _shelves(prices: dict[str, str]) -> Iterator[_Shelf]:
    goods = list(prices.items())
    for number, start in enumerate(range(0, len(goods), _PER_PAGE), 1):
        end = start + _PER_PAGE
        yield _Shelf(number, dict(goods[start:end]), is_last=end >= len(goods))


def _rss() -> str:
    items = "".join(
        f"    <item>\n      <title>{title}</title>\n      <link>{url}</link>\n"
        f"      <dc:date>{date}</dc:date>\n    </item>\n"
        for title, url, date in _NEWS
    )
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n'
        '<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/">\n  <channel>\n'
        "    <title>Arboretum news</title>\n    <link>http://shtml.test/news/</link>\n"
        f"    <description>What the trees are doing</description>\n{items}  </channel>\n</rss>\n"
    )


def _atom() -> str:
    entries = "".join(
        f'  <entry>\n    <title>{title}</title>\n    <link href="{url}"/>\n    <id>{url}</id>\n'
        f"    <updated>{date}</updated>\n  </entry>\n"
        for title, url, date in _NEWS
    )
    return (
        '<?xml version="1.0" encoding="utf-8"?>\n<feed xmlns="http://www.w3.org/2005/Atom">\n'
        "  <title>Arboretum news</title>\n  <id>http://shtml.test/news/</id>\n"
        "  <author><name>The Arboretum</name></author>\n"
        f"  <updated>{max(story.date for story in _NEWS)}</updated>\n{entries}</feed>\n"
    )
