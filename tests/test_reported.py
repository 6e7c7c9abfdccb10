"""Faults that users reported against other tools."""

import pytest

import shtml
from shtml.web.robots import read_robots
from tests.support.data import data_json
from tests.support.servers import Mock, redirect

URL = "http://shop.test/a/page.html"


def text_of(selector, read=shtml.parse):
    return lambda given: shtml.text(shtml.css_one(selector, read(given)))


def links(given):
    return " ".join(shtml.links(shtml.parse(given), base=URL))


def body(given):
    return shtml.to_html(shtml.children(shtml.css_one("body", shtml.parse(given))))


def loaded_links(given):
    return " ".join(
        shtml.links(shtml.load(URL, transport=Mock({URL: given.encode("latin-1")}), delay=0))
    )


def requested(route):
    web = Mock({URL: route})
    list(shtml.crawl(URL, transport=web, delay=0))
    return web.urls


OPERATIONS = {
    "encoding-label": text_of("p", lambda given: shtml.parse(given.encode("latin-1"))),
    "encoding-url-query": loaded_links,
    **dict.fromkeys(["base-href-comment", "url-whitespace", "url-no-canonicalize"], links),
    "fragments": lambda given: " ".join(requested(given)),
    "pre-newline-parse": text_of("pre"),
    **dict.fromkeys(["script-style-escaping", "text-escaping", "void-elements"], body),
    **dict.fromkeys(["svg-case", "template"], body),
    "tbody": text_of("table > tbody > tr > td"),
    "table-fragment": lambda given: shtml.to_html(shtml.parse_fragment(given)),
    "text-whitespace": text_of("p"),
    "rss-link": text_of("item > link", shtml.parse_xml),
    "feed-namespaces": text_of("item > description", shtml.parse_xml),
    "rss-html-entities": text_of("item > title", shtml.parse_xml),
    "redirect-utf8": lambda given: requested(redirect(given[10:]))[1].removeprefix(
        "http://shop.test"
    ),
    "robots-query-wildcard": lambda given: (
        "allowed"
        if read_robots(given.encode()).allows("http://shop.test/l?sort=up")
        else "disallowed"
    ),
}


@pytest.mark.parametrize("kind", OPERATIONS)
def test_reported(kind):
    cases = {case["kind"]: case for case in data_json("reported.json")}
    assert cases.keys() == OPERATIONS.keys()
    assert OPERATIONS[kind](cases[kind]["input"]) == cases[kind]["right"]
