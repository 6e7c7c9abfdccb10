"""A crawl is predictable."""

import asyncio
import gc
import random
import sys
import threading
import time

import pytest

from shtml import ShtmlError, Site, crawl
from shtml.queue import Queue
from tests.support.servers import linking, redirect


def tangle(seed):
    """A site of links and redirects, whose pages answer at different speeds."""
    chance = random.Random(seed)

    def slow(route, seconds):
        return lambda _: time.sleep(seconds) or route

    routes = {}
    for number in range(30):
        targets = [f"/{chance.randrange(34)}#{n}" for n in range(4)]
        route = redirect(targets[0]) if number and chance.random() < 0.3 else linking(*targets)
        routes[f"/{number}"] = slow(route, chance.random() / 300)
    return routes


@pytest.mark.parametrize("seed", range(4))
def test_any_number_of_workers_gives_the_same_pages_and_fetches_each_once(serve, seed):
    site = serve(tangle(seed))
    runs = []
    for workers in (1, 3, 16):
        site.requests.clear()
        runs.append(list(crawl(f"{site.url}/0", depth=6, workers=workers)))
        assert len(site.paths) == len(set(site.paths)) > 5
    assert runs[0] == runs[1] == runs[2]
    assert [page.depth for page in runs[0]] == sorted(page.depth for page in runs[0])


def test_depth_is_the_shortest_distance(serve):
    site = serve({"/": linking("/a", "/r"), "/a": linking("/b"), "/r": redirect("/b"), "/b": ""})
    last = list(crawl(site.url))[-1]
    assert (last.url, last.depth, last.referrer) == (f"{site.url}/b", 2, f"{site.url}/")


def test_the_site_is_where_the_start_lands(serve):
    other = serve({"/": ""})
    new = serve({"/": linking("/a", other.url, "/out"), "/a": "", "/out": redirect(other.url)})
    pages = list(crawl(serve({"/": redirect(new.url)}).url))
    assert [page.url for page in pages] == [f"{new.url}/", f"{new.url}/a", f"{new.url}/out"]
    assert "outside the crawl" in pages[-1].error
    assert other.requests == []


def test_follow_widens_and_narrows(serve):
    other = serve({"/yes": ""})
    site = serve({"/": linking("/no", f"{other.url}/yes", "mailto:yes", "file:///yes")})
    pages = crawl(site.url, follow=lambda url: url.endswith("yes"))
    assert [page.url for page in pages] == [f"{site.url}/", f"{other.url}/yes"]


@pytest.mark.parametrize(
    ("options", "limit", "left"),
    [
        ({}, None, 0),
        ({"depth": 2}, "depth", 1),
        ({"max_pages": 1}, "max_pages", 1),
        ({"max_pages": 3}, None, 0),
    ],
)
def test_it_says_how_it_ended(options, limit, left):
    pages = crawl("http://shtml.test/ring/1.html", **options)
    assert pages.queue == Queue(["http://shtml.test/ring/1.html"])
    list(pages)
    assert (pages.limit, len(pages.left), pages.finished) == (limit, left, not left)


def test_it_reads_a_bounded_distance_ahead_and_keeps_no_tree(serve):
    site = serve({"/": linking(*range(100)), "*": "x"})
    pages = crawl(site.url, workers=4, max_pages=50)
    assert site.requests == []
    next(pages)
    tree = next(pages).tree
    time.sleep(0.1)
    assert len(site.paths) == 5
    gc.collect()
    unshared = tuple([0])  # noqa: C409
    assert sys.getrefcount(tree) == sys.getrefcount(unshared)
    assert len(list(pages)) == 48
    assert len(site.paths) == 50


def downloads():
    return [thread for thread in threading.enumerate() if thread.name == "shtml-download"]


def test_break_stops_the_threads(serve):
    site = serve(
        {"/": linking(*range(9)), "/0": "", "*": lambda h: h.server.stopped.wait() and None}
    )
    for page in crawl(site.url, workers=4):
        if page.depth == 2:
            assert len(downloads()) >= 3
            break
    assert page.depth == 2
    assert downloads() == []


def test_break_stops_a_named_crawl_which_can_then_go_on(serve, tmp_path):
    routes = {"/": linking(*range(9)), "/0": "", "*": lambda h: h.server.stopped.wait() and None}
    site = serve(routes)
    pages = crawl(site.url, workers=4, archive=tmp_path / "site.warc.gz")
    for page in pages:
        if page.depth == 2:
            assert len(downloads()) >= 3
            break
    assert downloads() == []
    assert not pages.finished
    routes.update({f"/{n}": "" for n in range(9)})
    rest = [(page.url, page.error) for page in pages]
    assert rest == [(f"{site.url}/{n}", None) for n in range(1, 9)]
    assert pages.finished
    asked = [path for path, *_ in site.requests]
    assert [asked.count(path) for path in ("/robots.txt", "/", "/0")] == [1, 1, 1]


def test_a_robots_txt_cut_by_break_is_asked_for_again(serve):
    asked = threading.Event()
    routes = {"/robots.txt": lambda h: asked.set() or (h.server.stopped.wait() and None), "/": ""}
    other = serve(routes)
    site = serve({"/": linking(0, f"{other.url}/"), "/0": ""})
    pages = crawl(site.url, workers=4, follow=bool)
    for page in pages:
        if page.depth == 2:
            assert asked.wait(5)
            break
    routes["/robots.txt"] = ""
    assert [(page.url, page.error) for page in pages] == [(f"{other.url}/", None)]


def test_it_works_inside_an_event_loop():
    async def notebook_cell():
        return list(crawl("http://shtml.test/ring/1.html", workers=2))

    assert len(asyncio.run(notebook_cell())) == 3


def test_redirects_to_a_visited_page_are_not_free(serve):
    site = serve({"/": linking(*range(100)), "*": redirect("/")})
    pages = crawl(site.url, max_pages=2)
    assert len(list(pages)) == 1
    assert len(site.paths) == 20
    assert pages.limit == "max_pages"


def test_a_chain_that_is_too_long_may_be_joined_nearer_its_end(serve):
    site = serve(
        {f"/{n}": redirect(f"/{n + 1}") for n in range(12)} | {"/": linking(0, 9), "/12": ""}
    )
    assert list(crawl(site.url))[-1].url == f"{site.url}/12"
    assert len(site.paths) == len(set(site.paths))


def test_a_site_knows_a_url_however_it_is_spelt():
    with Site("http://shtml.test") as site:
        assert site.visit("http://shtml.test")
        assert not site.visit("HTTP://shtml.test/x/..#a")


@pytest.mark.parametrize(
    "options",
    [{"headers": {"X": 1}}, {"follow": "/a"}, {"log": True}, {"archive": True}, {"delay": -1}],
)
def test_bad_options(options):
    with pytest.raises(ShtmlError):
        crawl("http://shtml.test/", **options)
