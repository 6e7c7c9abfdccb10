from itertools import product

import pytest
from ada_url import join_url

from shtml import ShtmlError, absolutize, images, links, load, parse, parse_xml, root, to_html
from shtml.web.destinations import destinations
from shtml.web.urls import resolver

BASE = "http://shop.test/a/page.html"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("<a href=x></a><area href=/y><a href=x></a><a>", ["a/x", "y", "a/x"]),
        ("<a href=x></a><base target=t><base href=/b/><base href=/c/>", ["b/x"]),
        ("<base href='javascript:go()'><a href=x>", ["a/x"]),
        ("<template><base href=/t/><a href=y></a></template><a href=x>", ["a/x"]),
        (
            "<a href='http://[bad'></a><a href=''></a><a href='..\\é y'>",
            ["a/page.html", "%C3%A9%20y"],
        ),
    ],
)
def test_links(markup, expected):
    assert links(parse(markup), base=BASE) == [f"http://shop.test/{path}" for path in expected]


def test_without_a_base_a_relative_url_is_as_written():
    doc = parse("<a href='../a b'></a><a href=HTTP://X.test></a><a href='http://['></a><a href=#x>")
    assert links(doc) == ["../a b", "http://x.test/", "#x"]


def test_a_document_is_a_base():
    doc = load("http://shtml.test/ring/1.html")
    assert links(doc) == links(root(doc), base=doc) == ["http://shtml.test/ring/2.html"]
    assert links(root(absolutize(doc))) == links(doc)
    assert links(root(doc)) == ["2.html"]


def test_a_base_must_be_absolute():
    with pytest.raises(ShtmlError, match="absolute"):
        links(("p",), base="shop.test/")


def test_images():
    doc = parse(
        "<picture><source srcset='a,1.png 1x,b.png 2x'><img src=c.png srcset='d.png, e.png 9w'>"
        "</picture><video><source src=film.mp4></video><img src=''>"
    )
    assert images(doc) == ["a,1.png", "b.png", "c.png", "d.png", "e.png"]


def test_a_srcset_of_nothing_but_commas():
    assert images(("img", ("@", ("srcset", "," * 200_000 + "a" + "," * 200_000)))) == ["a"]


def test_absolutize():
    doc = parse("<base href=b/><a href=x title=x></a><img srcset='c 1x, d 2x'>", parser="written")
    there = "http://shop.test/a/b/"
    assert to_html(absolutize(doc, base=BASE)) == (
        f'<base href="{there}"><a href="{there}x" title="x"></a>'
        f'<img srcset="{there}c 1x, {there}d 2x">'
    )


def test_xhtml():
    assert links(parse_xml('<a xmlns="http://www.w3.org/1999/xhtml" href="x"/>')) == ["x"]


@pytest.mark.parametrize("base", ["http://Shop.test:80/a/b?q#f", "https://me:pw@shop.test:8443"])
def test_the_shortcut_for_plain_paths_agrees_with_the_url_parser(base):
    resolve = resolver(base)
    for pieces in product(["/", ".", "a", "-", "%2e", "\\", " ", "?", "é", "\n"], repeat=4):
        path = "/a" + "".join(pieces)
        assert resolve(path) == join_url(base, path)
    assert resolve("//other.test/a") == join_url(base, "//other.test/a")


def test_a_crawl_finds_in_one_walk_what_links_finds_and_then_refreshes_and_frames():
    page = """<iframe src=frame></iframe><meta http-equiv=refresh content="1; url=meta">
        <a></a><a>text</a><a href></a><a id=x href=one></a><template><a href=no></a></template>
        <svg><a href=/two></a></svg><iframe srcdoc=x src=no></iframe><base href=/base/>"""
    doc = parse(page, url="http://shop.test/own/")
    others = ["own/header", "base/meta", "base/frame"]
    assert len(links(doc)) == 3
    assert destinations(doc, "0; header") == links(doc) + [f"http://shop.test/{p}" for p in others]
