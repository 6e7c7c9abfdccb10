"""Each misbehaviour costs one page, and the crawl goes on."""

import gzip
import socket
import zlib

import pytest

from shtml import FetchError, LimitError, crawl, load, open_url, text
from tests.support.servers import HTML, linking, redirect

HEAD = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n"
GZIP = HTML | {"Content-Encoding": "gzip"}
DEFLATE = HTML | {"Content-Encoding": "deflate"}


def raw(first, again=b"", pause=0.0, times=2000):
    def misbehave(handler):
        handler.wfile.write(first)
        for _ in range(times if again else 0):
            if handler.server.stopped.wait(pause):
                break
            handler.wfile.write(again)

    return misbehave


BAD = {
    "dripping body": (raw(HEAD + b"\r\n", b"x", 0.05), "timed out"),
    "dripping header": (raw(HEAD + b"X: ", b"x", 0.05), "timed out"),
    "endless body": (raw(HEAD + b"\r\n", b"x" * 65536), "limit of 1 MB"),
    "bomb": ((200, GZIP, gzip.compress(bytes(20_000_000), mtime=0)), "limit of 1 MB"),
    "cut gzip": ((200, GZIP, gzip.compress(b"<p>whole", mtime=0)[:-9]), "damaged or cut"),
    "cut deflate": ((200, DEFLATE, zlib.compress(b"<p>whole")[:-6]), "damaged or cut"),
    "bad status": (raw(b"HTTP/1.1 2\x1b\r\n\r\n"), "illegal status line"),
    "unknown packing": ((200, HTML | {"Content-Encoding": "br"}, b"?"), "packed as br"),
    "short body": (raw(HEAD + b"Content-Length: 99\r\n\r\n<p>half"), "cut short"),
    "cut chunks": (raw(HEAD + b"Transfer-Encoding: chunked\r\n\r\n2\r\nab\r\n"), "cut short"),
    "part": ((206, HTML, b"<p>half"), "206"),
    "hang up": (raw(b""), "connection failed"),
    "not http": (raw(b"\x1b[2Jhello\r\n\r\n"), "not valid HTTP"),
    "odd reason": (raw(b"HTTP/1.1 404 \x1b[2J\r\n\r\n"), "404"),
    "loop": (redirect("/bad"), "loop"),
    "endless redirects": (lambda h: redirect(h.path + "x"), "limit of 10"),
    "no location": ((302, {}, b""), "no Location"),
    "odd location": (redirect("http://[bad"), "not a web address"),
    "file location": (redirect("file:///page.html"), "not a web address"),
    "bad xml": ((200, {"Content-Type": "text/xml"}, b"<a><b></a>"), "closes <b>"),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", BAD)
def test_one_page_is_lost(serve, name):
    route, cause = BAD[name]
    site = serve({"/": linking("/bad", "/good"), "/robots.txt": "", "/good": "fine", "*": route})
    timeout = 0.5 if "dripping" in name else 30
    _, bad, good = crawl(site.url, timeout=timeout, max_bytes=1_000_000)
    assert (bad.url, bad.tree, bad.links) == (f"{site.url}/bad", None, [])
    assert cause in bad.error
    assert bad.error.isprintable()
    assert "Cookie" not in bad.error
    assert text(good.tree) == "fine"


def test_an_unknown_charset_is_ignored_as_a_browser_would(serve):
    site = serve({"/": (200, {"Content-Type": "text/html; charset=klingon"}, "é".encode())})
    assert text(load(site.url)) == "é"


def test_whole_deflate_is_read(serve):
    assert text(load(serve({"/": (200, DEFLATE, zlib.compress(b"x"))}).url, timeout=1e99)) == "x"


def test_an_endless_calendar_ends_at_a_limit(serve):
    site = serve({"*": lambda handler: linking(handler.path + "1")})
    pages = crawl(site.url, depth=999, max_pages=20)
    assert len(list(pages)) == 20
    assert pages.limit == "max_pages"


def test_ten_redirects_are_followed(serve):
    site = serve({f"/{n}": redirect(f"/{n + 1}") for n in range(11)} | {"/11": "end"})
    with open_url(f"{site.url}/1") as file:
        assert (file.url, file.status, file.read()) == (f"{site.url}/11", 200, b"end")
        assert file.headers["content-TYPE"] == "text/html"


def test_a_stream_may_be_slow_but_not_silent(serve):
    site = serve({"/slow": raw(HEAD + b"\r\n", b"x", 0.1, 10), "/": raw(HEAD + b"\r\n", b"x", 9)})
    assert open_url(f"{site.url}/slow", timeout=0.6).read() == b"x" * 10
    with open_url(site.url, timeout=0.3) as file:
        for _ in range(2):
            with pytest.raises(FetchError, match="silent"):
                file.read()


def test_load_stops_at_the_default_size_limit(serve):
    with pytest.raises(LimitError, match="50 MB"):
        load(serve({"/": (200, GZIP, gzip.compress(bytes(60_000_000), 1))}).url)


def test_nobody_listening():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        (page,) = crawl(f"http://127.0.0.1:{unused.getsockname()[1]}/")
    assert page.status is None
    assert "connection failed" in page.error
