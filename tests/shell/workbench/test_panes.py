from base64 import b64encode

import pytest

from shtml import attr, css, css_one, edit, load, read_sexp, text, to_html
from shtml.shell.workbench.tour import practice_pages
from tests.support.data import data, some_files


def opened(shell, markup, pane="page"):
    return shell.tree(shell.call("open", {"markup": markup})[pane])


@pytest.mark.parametrize(
    ("suffix", "naming"), [("py", "got = {}"), ("hy", "(setv got {})"), ("scm", "(define got {})")]
)
def test_a_nodes_path_and_selector_lead_to_it(shell, suffix, naming):
    panes = shell.call("open", {"markup": "<p id=a>x<!--y--><ul>" + "<li><b>same</b>" * 14})
    for row in css("[data-n]", shell.tree(panes["tree"])):
        shell.call("select", int(attr("data-n", row)), panes["key"])
        found = shell.call("selected", suffix)
        shell.run(naming.format(found["path"]), suffix)
        assert text(shell.run("got is it is here.node")) == "True"
        if found["selector"]:
            assert shell.call("find", found["selector"])["numbers"] == [int(attr("data-n", row))]


@pytest.mark.parametrize(
    ("selector", "words"),
    [("li", "5 matches"), ("ul > a", "ul > a has none"), ("a[", "a["), ("//a", "XPath")],
)
def test_what_is_said_of_a_selector(shell, selector, words):
    answer = shell.ask("find", selector)
    assert words in (answer.get("error") or answer["value"]["words"])


def test_the_unfolded_rows_are_the_s_expression(shell):
    rows = shell.tree(shell.call("open", {"url": "http://shtml.test/lists.html"})["tree"])
    written = " ".join(text(row) for row in css(".row", edit(".rest", lambda node: [], rows)))
    assert read_sexp(written) == load("http://shtml.test/lists.html")


@pytest.mark.parametrize("url", practice_pages())
def test_each_practice_page_opens_with_its_words(shell, url):
    page = shell.tree(shell.call("open", {"url": url})["page"])
    assert text(edit("style", lambda node: [], page)) == text(load(url))


def test_the_practice_site_has_its_style_and_pictures(shell):
    page = shell.tree(shell.call("open", {"url": "http://shtml.test/trees/oak.html"})["page"])
    assert "Georgia" in text(css_one("style", page))
    assert attr("src", css_one("img", page)).startswith("data:image/png;base64,iVBOR")


def test_nothing_is_left_that_runs_or_loads(shell):
    page = opened(
        shell,
        """<base href=//bait><meta http-equiv=refresh content=0;url=bait>
        <link rel=preconnect href=//bait>
        <style>p { background: URL( data:,) }</style><script>bait</script><p onclick=bait
        style="background: url()"><a href=bait ping=bait>kept</a><img src=bait srcset=bait>
        <iframe src=bait srcdoc=bait></iframe><object data=bait></object><form action=bait>
        <svg><use xlink:href=bait /><set attributeName=href to=bait /></svg><x:y"z data-n=bait>""",
    )
    assert "bait" not in to_html(page)
    assert text(css_one("a", page)) == "kept"


@some_files("pages/*.html")
def test_a_real_page_has_a_row_for_each_element_that_it_shows(shell, name):
    source = {"name": "page.html", "data": b64encode(data(name).read_bytes()).decode()}
    panes = shell.call("open", source)
    numbers = [
        {attr("data-n", node) for node in css("[data-n]", shell.tree(panes[pane]))}
        for pane in ("page", "tree")
    ]
    assert numbers[0] < numbers[1]


def test_the_deepest_page_opens(shell):
    shell.call("open", {"markup": "<div>" * 505})
    assert shell.call("find", "div")["words"] == "505 matches"


def test_a_file_that_is_no_page_leaves_the_old_one(shell):
    answer = shell.ask("open", {"name": "a.png", "data": b64encode(b"\x89PNG").decode()})
    assert "a picture" in answer["error"]
    assert shell.call("find", "li")["words"] == "5 matches"


def test_the_picture_keeps_the_marked_node_of_a_large_tree(shell):
    opened(shell, "<p>a" * 500 + "<b>last")
    [number] = shell.call("find", "b")["numbers"]
    assert text(css_one(f'g[data-n="{number}"]', shell.tree(shell.call("draw", [number])))) == "b"
