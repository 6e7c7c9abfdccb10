import threading

import pytest

from shtml import crawl, css_one, images, links, load, open_url, text
from shtml.practice.pages import answer, files
from shtml.practice.server import server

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


@pytest.mark.parametrize("day", [1, 2, 10**30])
def test_each_day_of_the_calendar_links_first_to_the_next(day):
    page = load(f"{SITE}/calendar/{day}.html")
    assert text(css_one("title", page)) == f"Day {day}"
    assert links(page)[0] == f"{SITE}/calendar/{day + 1}.html"


def test_a_crawl_of_the_calendar_ends_only_at_its_limit_and_never_leaves():
    pages = list(crawl(f"{SITE}/calendar/1.html", depth=99, max_pages=40))
    assert len(pages) == 40
    assert all(page.status == 200 and "/calendar/" in page.url for page in pages)


@pytest.mark.parametrize("day", ["0", "01", "-1", "x", "9" * 5000], ids=lambda day: day[:4])
def test_what_is_no_day_has_no_page(day):
    status, _, _ = answer(f"/calendar/{day}.html")
    assert status == 404
