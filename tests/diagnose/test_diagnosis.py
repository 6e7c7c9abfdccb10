"""shrink, repairs and why."""

import pytest

from shtml import ShtmlError, css, load, parse, parse_xml, repairs, shrink, why, xpath
from tests.support.data import command, data, each_file


def test_shrinking_a_real_page():
    markup = data("pages/bbc-news-2013.html").read_bytes()
    assert shrink(lambda html: css("li a img", parse(html)), markup) == "<li><a><img>"


def test_shrink_needs_something_to_keep():
    with pytest.raises(ShtmlError, match="predicate is false"):
        shrink(lambda html: False, "<p>")


@pytest.mark.parametrize(
    ("markup", "column", "words"),
    [
        (
            "<table><tr><td><b>a<td>b</table>",
            20,
            "cell ends while an element inside it is still open",
        ),
        ("<a href=/find?q=a=b>x</a>", 16, "needs quotes"),
        ("<font><b>x</font></b>", 11, "</font> is misnested"),
        ('<a href"/x">x</a>', 8, "is its = missing?"),
        ("<div>x", 7, "still open"),
        ("<div>a</div></div>", 13, "has no open <div>"),
        ("<div><span></div>", 12, "an element inside it is still open"),
        ("<table><tr>oops<td>1</table>", 16, "moved before the table"),
        ('<a href="?a=1&page=2">R&D &foo;</a>', 27, "begins no entity"),
    ],
)
def test_repairs(markup, column, words):
    repair = repairs(f"<!DOCTYPE html>\r\n{markup}")[0]
    assert (repair.line, repair.column, repair.source_line) == (2, column, markup)
    assert words in repair.message
    assert str(repair).endswith(f"\n{' ' * (column + 3)}^")


@each_file("pages/[a-c]*.html")
def test_repairs_on_real_pages_are_plain_and_printable(name):
    printed = str(repairs(data(name).read_bytes()))
    assert "%(" not in printed
    assert "{name}" not in printed
    assert "\x1b" not in printed


def test_a_names_letter_case_is_not_blamed_on_a_repair():
    source = "<svg><clipPath/></svg>"
    told = str(why(xpath("//clippath"), parse(source), source=source))
    assert "Try //clipPath" in told
    assert "repair" not in told


def test_the_repairs_command():
    assert command("repairs", "http://shtml.test/").returncode == 0
    run = command("repairs", "http://shtml.test/broken.html")
    assert run.returncode == 1
    assert "2:34: </b> is misnested" in run.stdout


PAGE = "<p class=price>1<ul><li>a</ul></p>\n"
PAGE += "<div><ul><li>b</ul></div><table><tr><td>9</td></tr><b>x</b></table>"


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("table > tr", "Try table > tbody > tr, which has 1 match."),
        ("p.prices", "Try p.price, which has 1 match."),
        (xpath("//p[@class='Price']"), "Try //p[@class='price']"),
        ("dvi li", "Try div li,"),
        ("//ul[2]", "Try (//ul)[2],"),
        ("div > li", "Try div li,"),
        (["//", "table", "tr"], "Try (// table tbody tr),"),
        ("p > ul", "The <ul> of line 1 closes the open <p> of line 1."),
        ("table b", "The <b> of line 2 is in no cell, so it is moved out"),
        ("ul > span, video", "video has no match."),
        ("li", "li has 2 matches."),
    ],
)
def test_why(query, said):
    assert said in str(why(query, parse(PAGE), source=PAGE))


def test_why_claims_only_what_it_has_checked():
    assert str(why("div > tr", parse(PAGE), source=PAGE)).splitlines() == [
        "div has 1 match, but div > tr has none.",
        "What is there instead: ul.",
    ]


@pytest.mark.parametrize(
    ("feed", "query", "said"),
    [
        ("atom", "//entry/title", "Try //ns:entry/ns:title with namespaces="),
        (
            "atom",
            xpath("//a:entry", namespaces={"a": "http://www.w3.org/2005/atom"}),
            "2005/Atom, not",
        ),
        ("rss", "item > date", "Try item > dc|date, which has 3 matches."),
    ],
)
def test_why_knows_namespaces(feed, query, said):
    assert said in str(why(query, load(f"http://shtml.test/news/{feed}.xml")))


def test_why_on_an_attribute_step_and_in_a_namespace():
    assert "instead: @href" in str(why("//a/@title", parse("<a href=x>y</a>")))
    assert "Try title" in str(why("titel", parse_xml('<feed xmlns="urn:a"><title/></feed>')))
