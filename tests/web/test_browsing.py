"""A fetch gets what a browser gets, and gives away no more."""

import gzip
import os
from pathlib import Path

import pytest

import shtml
from shtml import FetchError, ShtmlError, crawl, links, load, text, web_defaults
from shtml.web.robots import read_robots
from tests.support.data import python
from tests.support.servers import HTML, Mock, linking, redirect

A = "http://a.test"
B = "http://b.test"


def crawled(routes, start="/"):
    web = Mock({A * url.startswith("/") + url: route for url, route in routes.items()})
    pages = crawl(A + start, transport=web, delay=0)
    return [page.url.removeprefix(A) for page in pages if not page.error]


def gate(to="/"):
    """A route that sets a cookie and redirects, until it is shown the cookie."""
    first = (302, {"Location": to, "Set-Cookie": "seen=s3cret"}, b"")
    return lambda request: "<p>shop" if "seen" in request.headers.get("cookie", "") else first


@pytest.mark.parametrize(
    "start",
    [
        "<meta http-equiv=REFRESH content='0;url=\"/x\"'>",
        "<meta http-equiv=refresh content='5, /x'>",
        "<noscript><meta http-equiv=refresh content='0; URL = x'></noscript>",
        (200, HTML | {"Refresh": "0; url=/x"}, ""),
        "<frameset><frame src=x></frameset>",
        "<iframe src=x></iframe><iframe src=y srcdoc=z></iframe>",
    ],
)
def test_a_crawl_follows_what_needs_no_click(start):
    assert crawled({"/": start, "/x": "x", "/y": "y"}) == ["/", "/x"]


def test_a_start_page_that_refreshes_to_another_host_moves_the_crawl():
    routes = {
        "/": f"<meta http-equiv=refresh content='0;{B}/'>",
        f"{B}/": linking("x"),
        f"{B}/x": "",
    }
    assert crawled(routes) == ["/", f"{B}/", f"{B}/x"]


def test_a_sitemap_index_leads_to_a_gzipped_sitemap():
    space = "xmlns='http://www.sitemaps.org/schemas/sitemap/0.9'"
    index = f"<sitemapindex {space}><sitemap><loc> {A}/1.xml.gz\n</loc></sitemap></sitemapindex>"
    urls = f"<urlset {space}><url><loc>{A}/x</loc></url><url><loc>{B}/</loc></url></urlset>"
    routes = {
        "/sitemap.xml": (200, {"Content-Type": "text/plain"}, index),
        "/1.xml.gz": (200, {"Content-Type": "application/gzip"}, gzip.compress(urls.encode())),
        "/x": "x",
    }
    assert crawled(routes, "/sitemap.xml") == list(routes)


def test_cookies_last_for_one_load_or_crawl_or_block():
    web = Mock({f"{A}/": gate(), f"{B}/": "b", "http://sub.a.test/": "sub"})
    for _ in range(2):
        assert text(load(A, transport=web, delay=0)) == "shop"
    with web_defaults(transport=web, delay=0):
        for url in (A, A, B, "http://sub.a.test/"):
            load(url)
    sent = ["cookie" in headers for _, headers, _ in web.requests]
    assert sent == [False, True] * 3 + [True, False, False]
    assert crawled({"/": gate("/hop"), "/hop": redirect("/")}) == ["/"]


def test_cookies_are_neither_printed_nor_archived(serve):
    site = serve({"/": gate()})
    lines = []
    assert text(load(site.url, archive="a.warc.gz", log=lines.append)) == "shop"
    assert "s3cret" not in "".join(lines) + gzip.decompress(Path("a.warc.gz").read_bytes()).decode()
    assert text(load(site.url, archive="a.warc.gz", offline=True)) == "shop"


def test_a_loop_that_sets_cookies_still_ends():
    web = Mock({f"{A}/": (302, {"Location": "/", "Set-Cookie": "a=1"}, b"")})
    with pytest.raises(FetchError, match="loop"):
        load(A, transport=web, delay=0)


def test_a_blocks_secret_goes_only_to_its_origin():
    headers = {"Authorization": "key", "Accept-Language": "da"}
    with pytest.raises(ShtmlError, match="origin="), web_defaults(headers=headers):
        pass
    web = Mock({f"{A}/": "a", f"{B}/": "b", "https://a.test/": "a"})
    with (
        web_defaults(headers=headers, origin="HTTP://A.test:80/x", transport=web),
        web_defaults(delay=0),
    ):
        for url in web.routes:
            load(url)
    sent = [(h.get("authorization"), h["accept-language"]) for _, h, _ in web.requests]
    assert sent == [("key", "da"), (None, "da"), (None, "da")]


@pytest.mark.parametrize(
    "markup",
    [
        linking(" FILE:///etc/passwd", "c:/x", "x"),
        "<base href=file:///etc/><img src=file:/a>" + linking("x"),
    ],
)
def test_a_page_from_the_web_yields_no_file(markup):
    doc = load(A, transport=Mock({f"{A}/": markup}), delay=0)
    assert (links(doc), shtml.images(doc)) == ([f"{A}/x"], [])
    assert links(shtml.css_one("body", doc)) == ["x"]
    assert links(shtml.parse(linking("x")), base="file:///a/") == ["file:///a/x"]


@pytest.mark.parametrize(
    "line",
    [b"no colon", b"a b: c", b"X-Y : z", b": x", b"\xe9: x", b"X: a\0b", b"X: a\r\n b", b" folded",
     b"Transfer-Encoding: identity", b"Content-Length: many"],
)  # fmt: skip
def test_a_header_line_that_a_browser_skips(serve, line):
    def answer(handler):
        handler.wfile.write(b"HTTP/1.1 103 Early Hints\r\n" + line + b"\r\n\r\nHTTP/1.1 200 OK\r")
        handler.wfile.write(b"\n" + line + b"\r\nContent-Type: text/html\r\n\r\nshop")

    site = serve({"/": answer, "/robots.txt": answer})
    assert [text(page.tree) for page in crawl(site.url)] == ["shop"]


@pytest.mark.parametrize(
    ("headers", "body"),
    [
        (
            {"Content-Encoding": "x-gzip"},
            gzip.compress("<p>é".encode(), mtime=0) + b"\n<!-- 0.1 s -->",
        ),
        ({"Content-Encoding": "UTF-8"}, "<p>é"),
        ({"Content-Type": "text/plain, text/html; charset=koi8-r, text/html; charset=utf-8"}, "é"),
        ({"Content-Type": "unknown/unknown"}, "<p>é"),
        ({"Content-Type": "*/*"}, "<p>é"),
        ({"Content-Type": "html"}, "<p>é"),
    ],
)
def test_odd_labels(serve, headers, body):
    assert [text(page.tree) for page in crawl(serve({"/": (200, headers, body)}).url)] == ["é"]


@pytest.mark.parametrize(
    ("headers", "body", "cause"),
    [
        ({"Content-Type": "application/json"}, '{"error": "<p>no"}', "not a tree"),
        ({}, '[{"id": 1}]', "not a tree"),
        (HTML | {"Content-Encoding": "snappy"}, b"\xff\x06\0\0sNaPpY", "packed as snappy"),
    ],
)
def test_what_is_no_page_is_an_error(serve, headers, body, cause):
    with pytest.raises(ShtmlError, match=cause):
        load(serve({"/": (200, headers, body)}).url)


def test_a_utf8_feed_served_as_latin1_loads(serve):
    feed = "<?xml version='1.0' encoding='utf-8'?><rss>”</rss>"
    doc = load(serve({"/": (200, {"Content-Type": "text/xml; charset=iso-8859-1"}, feed)}).url)
    assert text(doc) == "”".encode().decode("latin-1").replace("\x80", "€")


@pytest.mark.parametrize(
    ("rules", "path"),
    [
        (b"User-agent: *#all\nDisallow: /", "/x"),
        (b"User-agent: shtml\nCrawl-delay: 1\nUser-agent: b\nDisallow: /", "/x"),
        (b"User-agent: *\nHost: a\nUser-agent: b\nDisallow: /", "/x"),
        (b"User-agent: *\nAllow: /b/index.html\nDisallow: /b/index.html$", "/b/index.html"),
        (b"User-agent: *\nDisallow: /%E9\nAllow: /%E8", "/%e9"),
        (b"User-agent: *\nDisallow: /\xe9", "/%E9"),
        (b"User-agent: *\nDisallow: /" + b"*a" * 50 + b"$", "/" + "a" * 99),
    ],
)
def test_robots_closes(rules, path):
    assert not read_robots(rules).allows(A + path)


def test_another_crawlers_delay_is_not_ours():
    assert read_robots(b"User-agent: b\nCrawl-delay: 99\n\nUser-agent: *\nDisallow: /x").delay == 0


FORK = """
import os, signal, threading, httpx2, shtml
asked, parent = threading.Event(), os.getpid()
def answer(request):
    asked.set()
    if os.getpid() == parent:
        threading.Event().wait()
    return httpx2.Response(200, content=b"<p>child")
def fetch():
    return shtml.load("http://a.test/", transport=httpx2.MockTransport(answer), delay=0)
threading.Thread(target=fetch, daemon=True).start()
asked.wait()
if os.fork():
    os.wait()
else:
    signal.alarm(20)
    print(shtml.text(fetch()))
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork here")
def test_a_process_forked_during_a_request_gets_its_turn():
    assert python("-c", FORK).stdout == "child\n"


def test_a_sitemap_in_plain_text_is_followed():
    routes = {"/sitemap.txt": (200, {"Content-Type": "text/plain"}, f"{A}/x\r\n"), "/x": "x"}
    assert crawled(routes, "/sitemap.txt") == list(routes)
