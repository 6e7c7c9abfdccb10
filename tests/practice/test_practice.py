import threading

from shtml import crawl, images, open_url
from shtml.practice.pages import files
from shtml.practice.serving import server

SITE = "http://shtml.test"


def test_every_page_can_be_reached():
    pages = list(crawl(SITE, depth=9))
    errors = {page.url: page.error for page in pages if page.error}
    assert errors == {
        f"{SITE}/lost.html": "404 Not Found",
        f"{SITE}/private/nursery.html": "closed to crawlers by robots.txt",
    }
    markup = {SITE + path for path, (kind, _) in files().items() if "ml" in kind}
    assert {page.url for page in pages} == markup | errors.keys()
    for url in {url for page in pages if page.tree for url in images(page.tree)}:
        assert open_url(url).read(4) == b"\x89PNG"


def test_it_is_the_same_over_loopback():
    with server(0) as running:
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        there = f"http://127.0.0.1:{running.server_port}"
        served = [(p.url.removeprefix(there), p.status) for p in crawl(there, depth=9)]
        running.shutdown()
    assert served == [(p.url.removeprefix(SITE), p.status) for p in crawl(SITE, depth=9)]
