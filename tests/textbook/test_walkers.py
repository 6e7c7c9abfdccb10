import pytest
from hypothesis import given

import shtml
from shtml.queue import Queue
from shtml.textbook import in_hy, in_python
from tests.support.data import page, some_files
from tests.support.servers import linking, redirect
from tests.support.trees import trees

both = pytest.mark.parametrize("book", [in_python, in_hy], ids=["python", "hy"])


def agrees(book, tree):
    anchors = [node for node in shtml.walk(tree) if shtml.has_tag("a", node)]
    hrefs = [shtml.attr("href", a) for a in anchors if "href" in shtml.attrs(a)]
    assert book.size(tree) == shtml.size(tree)
    assert book.depth(tree) == shtml.depth(tree)
    assert book.rename("i", "b", tree) == shtml.rename("i", "b", tree)
    assert book.hrefs(tree) == hrefs
    assert book.extract_urls(tree, Queue(["first"])) == Queue(["first", *hrefs])


@both
@given(trees())
def test_generated_trees(book, tree):
    agrees(book, tree)


@pytest.mark.slow
@both
@some_files("pages/*.html")
def test_real_pages(book, name):
    agrees(book, page(name))


@pytest.mark.slow
@both
def test_ten_thousand_items(book):
    agrees(book, ("ul", *[("i", ("a", ("@", ("href", str(n))))) for n in range(10_000)]))


@both
def test_text_and_attributes_called_i_survive(book):
    assert book.rename("i", "b", ("i", ("@", ("i", "i")), "i")) == ("b", ("@", ("i", "i")), "i")


@both
@pytest.mark.parametrize("depth", [0, 1, 2, 9])
def test_crawl_agrees_with_the_fast_one(book, depth):
    pages = shtml.crawl("http://shtml.test", depth=depth)
    assert book.crawl("http://shtml.test", depth) == [p.url for p in pages if not p.error]


@both
def test_crawl_has_the_same_manners(book, serve):
    site = serve(
        {
            "/robots.txt": "User-agent: *\nDisallow: /no",
            "/": linking("/no", "/a#x", "/moved", "/a", "mailto:x", "http://[bad"),
            "/moved": redirect("/a"),
            "/a": linking("/"),
        }
    )
    assert book.crawl(site.url, 5) == [f"{site.url}/", f"{site.url}/a"]
    assert site.paths == ["/", "/a", "/moved"]


@both
def test_a_crawl_that_cannot_start_says_why(book):
    with pytest.raises(shtml.FetchError, match="404"):
        book.crawl("http://shtml.test/lost.html", 2)
