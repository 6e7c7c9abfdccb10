"""A crawl is polite."""

import base64
import itertools
import time
from email.utils import formatdate

import httpx2
import pytest

from shtml import FetchError, crawl, load, web_defaults
from shtml.textbook import in_python
from shtml.web import pace
from shtml.web.robots import read_robots
from tests.support.data import data_json
from tests.support.servers import Mock, linking, redirect


@pytest.fixture(autouse=True)
def _fresh_hosts(monkeypatch):
    monkeypatch.setattr(pace, "_hosts", {})


def gaps(requests):
    return [later[2] - earlier[2] for earlier, later in itertools.pairwise(requests)]


def in_turn(*routes):
    waiting = list(routes)
    return lambda _: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def test_the_public_robots_cases():
    wrong = []
    for case in data_json("robots/cases.json"):
        text = case.get("robotstxt")
        body = base64.b64decode(case["robotstxt_base64"]) if text is None else text.encode()
        for check in case["checks"]:
            applies = not (check["google_specific"] or check.get("disputed"))
            if (
                applies
                and read_robots(body, check["agent"]).allows(check["url"]) != check["allowed"]
            ):
                wrong.append((body, check))
    assert wrong == []


def test_allowing_index_html_does_not_allow_its_folder():
    rules = read_robots(b"User-agent: *\nDisallow: /\nAllow: /index.html")
    assert rules.allows("http://a.test/index.html")
    assert not rules.allows("http://a.test/")


def test_a_group_is_ours_only_by_our_whole_name():
    assert read_robots(b"User-agent: sh\nDisallow: /").allows("http://a.test/")
    assert not read_robots(b"User-agent: SHTML/1.0\nDisallow: /").allows("http://a.test/")


@pytest.mark.slow
@pytest.mark.parametrize(
    "walk", [lambda url: list(crawl(url)), lambda url: in_python.crawl(url, 2)]
)
def test_requests_to_a_public_host_are_a_second_apart(walk):
    web = Mock({"http://shop.test/": ""})
    with web_defaults(transport=web):
        walk("http://shop.test/")
    assert len(web.requests) == 2
    assert min(gaps(web.requests)) >= 1
    assert web.requests[0][1]["User-Agent"].startswith("shtml/")


@pytest.mark.parametrize(
    ("robots", "fetched"),
    [
        ((404, {}, ""), True),
        ((403, {}, ""), True),
        ((503, {}, ""), False),
        (lambda _: None, False),
        (redirect("/rules"), False),
        (redirect("/robots.txt"), True),
        ("#" * 500 * 1024 + "\nUser-agent: *\nDisallow: /\n" + "#" * 99_999, False),
    ],
    ids=["404", "403", "503", "silent", "moved", "loop", "long"],
)
def test_robots_by_its_answer(serve, robots, fetched):
    site = serve({"/robots.txt": robots, "/rules": "User-agent: *\nDisallow: /", "/": ""})
    (page,) = crawl(site.url)
    assert ("/" in site.paths) == fetched
    assert fetched or "robots.txt" in page.error


def test_robots_holds_on_every_hop(serve):
    site = serve({"/robots.txt": "User-agent: *\nDisallow: /no", "/": redirect("/no")})
    (page,) = crawl(site.url)
    assert site.paths == ["/"]
    assert page.error == "closed to crawlers by robots.txt"


def test_crawl_delay(serve):
    site = serve(
        {"/robots.txt": "User-agent: *\nCrawl-delay: 0.2", "/": linking("a", "b"), "*": ""}
    )
    assert len(list(crawl(site.url, workers=4, delay=0))) == 3
    assert min(gaps(site.requests)) > 0.15
    site.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 86400"
    assert "Crawl-delay of 86400 s" in next(crawl(site.url)).error


def test_retry_after_is_waited_for(serve):
    site = serve({"/": in_turn((429, {"Retry-After": "1"}, ""), "")})
    load(site.url)
    assert gaps(site.requests)[0] >= 1


@pytest.mark.parametrize(
    "when", ["86400", formatdate(time.time() + 86400, usegmt=True)], ids=["s", "date"]
)
def test_a_long_retry_after_is_reported_and_then_we_stay_away(serve, when):
    site = serve({"/": linking(*range(5)), "*": (503, {"Retry-After": when}, "")})
    assert all("Retry-After" in page.error for page in list(crawl(site.url))[1:])
    assert site.paths == ["/", "/0", "/1", "/2"]


def test_two_retries_for_passing_faults_only(serve):
    site = serve({"/": in_turn((503, {}, ""), (502, {}, ""), ""), "/down": (500, {}, "")})
    load(site.url)
    for path in ("/down", "/gone"):
        with pytest.raises(FetchError):
            load(site.url + path)
    assert site.paths == ["/"] * 3 + ["/down"] * 3 + ["/gone"]


def test_only_markup_is_downloaded():
    def film():
        pytest.fail("the body was read")
        yield

    answer = httpx2.Response(200, headers={"Content-Type": "video/mp4"}, content=film())
    web = httpx2.MockTransport(lambda r: answer if r.url.path == "/" else httpx2.Response(404))
    (page,) = crawl("http://shop.test/", transport=web, delay=0)
    assert (page.status, page.tree, page.error) == (200, None, None)


def test_a_page_that_is_put_off_is_left_and_not_broken(serve):
    later = {"/a": (429, {}, ""), "/b": (503, {"Retry-After": "120"}, "")}
    pages = crawl(url := serve({"/": linking(*later)} | later).url)
    assert [page.status for page in pages] == [200, 429, 503]
    assert (pages.site.broken, pages.left) == ({}, [f"{url}/a", f"{url}/b"])


def test_a_link_to_a_dead_host_is_broken():
    def refuse(_):
        raise httpx2.ConnectError("refused")

    web = Mock({"http://a.test/": linking("//b.test/x"), "http://b.test/robots.txt": refuse})
    pages = crawl("http://a.test/", follow=bool, transport=web, delay=0)
    assert len(list(pages)) == 2
    assert pages.finished
    assert list(pages.site.broken) == ["http://b.test/x"]


def test_a_redirect_to_https_asks_for_its_robots_txt_once():
    moves = {f"http://a.test/{p}": redirect(f"https://a.test/{p}") for p in ("", "robots.txt")}
    web = Mock(moves | {"https://a.test/robots.txt": "", "https://a.test/": ""})
    (page,) = crawl("http://a.test/", transport=web, delay=0)
    assert page.url == "https://a.test/"
    assert len(web.requests) == 4


def test_a_malformed_answer_is_not_tried_again(serve):
    site = serve({"/": (200, {"Content-Length": "1, 2"}, "")})
    with pytest.raises(FetchError, match="not valid HTTP"):
        load(site.url)
    assert site.paths == ["/"]


def test_an_untyped_picture_is_not_broken(serve):
    (page,) = crawl(serve({"/": (200, {}, b"\x89PNG")}).url)
    assert (page.status, page.tree, page.error) == (200, None, None)
