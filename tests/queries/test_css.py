import hy
import pytest

import shtml
from shtml import (
    QueryError,
    TreeError,
    attr,
    cdr,
    css,
    css_one,
    parse,
    parse_fragment,
    parse_xml,
    root,
    text,
    zipper,
)
from tests.support.data import data_json, page, some_files
from tests.support.trees import nested

FEED = parse_xml(
    """<feed xmlns="urn:atom" xmlns:dc="urn:dc"><title>feed</title>
    <entry dc:id="7" xml:lang="da"><title>own</title><dc:title>dc</dc:title><o:title>o</o:title>
    <link>void in HTML</link><pubDate>then</pubDate></entry></feed>"""
)


def test_the_web_platform_cases():
    doc = page("selectors/document.html")
    wrong = []
    refused = []
    for case in data_json("selectors/cases.json"):
        try:
            found = [attr("id", node) for node in css(case["selector"], doc)]
        except QueryError as error:
            if not case.get("invalid"):
                refused.append(str(error))
        else:
            if found != case.get("expected"):
                wrong.append(case["selector"])
    assert wrong == []
    assert len(refused) == 10
    assert all("pseudo-element" in message for message in refused)


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("li:has(> b)", ["2"]),
        ("li:is(.a, :last-child):not(:first-child)", ["3", " "]),
        ("li:nth-child(2 of .a)", ["3"]),
        ("LI:NTH-CHILD( even )", ["2", " "]),
        ("li:empty", []),
        (":root", ["123 "]),
        (":scope > li + li > *", ["2"]),
        ("[CLASS='A' i] /* note */ ~ .a", ["3"]),
    ],
)
def test_selectors(selector, expected):
    (ul,) = parse_fragment("<ul><li class=a>1<li><b>2</b><li class=a>3<li> </ul>")
    assert [text(node) for node in css(selector, ul)] == expected


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("entry > title", ["own"]),
        ("dc|title", ["dc"]),
        ("d|*", ["dc"]),
        ("entry > *|title", ["own", "dc"]),
        (r"o\:title", ["o"]),
        ("|title", []),
        ("pubDate:lang(da), link", ["void in HTML", "then"]),
        ("[dc|id='7'] > :first-child, [id]", ["own"]),
        ("[*|id] > :first-child", ["own"]),
    ],
)
def test_namespaces(selector, expected):
    assert [text(node) for node in css(selector, FEED, namespaces={"d": "urn:dc"})] == expected


def test_a_subtree_is_searched_in_its_own_namespace():
    assert text(css("title", css_one("entry", FEED))) == "own"


def test_shortened_names():
    doc = parse_xml('<f xmlns="urn:atom"><t>x</t></f>', namespaces={"atom": "urn:atom"})
    assert css("t", doc) == css("atom|t", doc) == [("atom:t", "x")]
    assert css("atom|t", root(doc), namespaces={"atom": "urn:atom"}) == [("atom:t", "x")]


def test_a_prefix_needs_one_meaning():
    doc = parse_xml('<r><c:t xmlns:c="urn:a">a</c:t><c:t xmlns:c="urn:b">b</c:t></r>')
    with pytest.raises(QueryError, match="urn:a and urn:b"):
        css("c|t", doc)
    assert text(css("c|t", doc, namespaces={"c": "urn:b"})) == "b"


@pytest.mark.parametrize(
    "selector", ["a::text", ":is(:valid)", "//a", "[x]a", "a:nth-child(x)", ("a",)]
)
def test_refusals(selector):
    with pytest.raises(QueryError):
        css(selector, ("a",))


def test_odd_names_and_forests():
    doc = parse('<a<b c"d=1>x</a<b><o:p>y</o:p>')
    assert text(css(r"a\<b[c\"d]", doc)) == "x"
    assert css("p", doc) == []
    assert css("b + b", cdr(("p", ("@", ("b", "")), ("b", "1"), ("b", "2")))) == [("b", "2")]
    assert len(css("html", [doc, doc])) == 2


def test_css_one_names_the_selector():
    with pytest.raises(QueryError, match="'p.gone'"):
        css_one("p.gone", ("p",))


def test_a_list_that_changed_is_searched_afresh():
    forest = [("a",)]
    assert css("b", forest) == []
    forest[0] = ("b",)
    assert css("b", forest) == [("b",)]


@pytest.mark.parametrize(
    ("selector", "advice"),
    [
        ("p:eq(1)", "css(selector, tree)[1]"),
        ("p:first", "css_one"),
        ("a::text", "text(node)"),
        ("a::attr(href)", 'attr("href", node)'),
        (":has(a::text)", "text(node)"),
        (":is(a, >)", "out of place"),
        ("p:-soup-contains('x')", ':contains("x")'),
        ("> td", ":scope >"),
        ("[a!=b]", ":not([name=value])"),
        ("[id=1]", "quotes"),
        ("p:contains(two words)", "quotes"),
        ("//p", "xpath"),
        ("a|", "ends too soon"),
        ("a:nth-child(+)", "2n+1"),
        (":not(" * 400 + "a" + ")" * 400, "too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_an_error_shows_what_to_write(selector, advice):
    with pytest.raises(QueryError) as caught:
        css(selector)
    assert advice in str(caught.value)


def test_contains_reads_across_tags_and_lines():
    doc = parse("<p>Watering\n  <b>can</b><p>can<!--Watering can-->")
    assert css('p:contains("Watering can")', doc) == css("p", doc)[:1]


def test_a_default():
    assert css_one("b", ("p",), default=None) is None


@pytest.mark.parametrize("top", ["r", "data", "html"])
def test_letter_case_counts_in_xml(top):
    doc = parse_xml(f'<{top}><Name ID="A">A</Name><name id="b">b</name></{top}>')
    assert [text(css(name, doc)) for name in ("Name", "name", "NAME", "[ID]")] == [
        "A",
        "b",
        "",
        "A",
    ]


def test_letter_case_does_not_count_in_html():
    doc = parse("<P ID=x>a<svg viewBox=v><clipPath/></svg>")
    for tree in (doc, css_one("body", doc), css("p", doc), zipper(doc)):
        assert len(css("P[ID] > SVG[viewbox] > clippath", tree)) == 1


def test_css_one_reads_no_further_than_its_match():
    assert css_one("p > b", ("p", ("b",), ("i", 3))) == ("b",)
    with pytest.raises(TreeError, match="3 in"):
        css("b", ("p", ("b",), ("i", 3)))


def test_a_quoted_part_is_searched():
    tree = ("p", hy.read('(b (@ (class "x")))'), ("i", ("@", (hy.read("class"), "x"))))
    assert [node[0] for node in css(".x", tree)] == ["b", "i"]
    assert [node[0] for node in css("[class]", tree)] == ["b", "i"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("selector", "count"),
    [
        ("li:nth-last-child(2n)", 50_000),
        ("li:nth-child(1 of .x), b ~ li, li:has(~ b)", 0),
        ("li ~ li ~ li:last-of-type", 1),
    ],
)
def test_very_many_siblings(selector, count):
    assert len(css(selector, ("ul", *[("li",)] * 100_000))) == count


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("p:has(b)", ["1", "2"]),
        ("p:has(i b)", ["2"]),
        ("p:has(b:is(.old *))", ["1"]),
        ("p:has(u, i)", ["2"]),
        ("p:not(:has(b))", ["3"]),
        ("p:has(> b, + p)", ["1", "2"]),
    ],
)
def test_has_tells_apart_the_places_of_one_shared_node(selector, expected):
    shared = ("span", ("b",))
    tree = (
        "div",
        ("p", ("@", ("class", "old")), "1", shared),
        ("p", "2", ("i", shared)),
        ("p", "3", ("*COMMENT*", "b")),
    )
    for start in (tree, zipper(tree)):
        assert [text(node) for node in css(selector, start)] == expected


@pytest.mark.parametrize("selector", ["div:has(p)", "div:has(div div p)", ":has(div:lang(da))"])
def test_has_in_the_deepest_tree(selector):
    assert css(selector, nested(500)) == []


def test_a_long_chain_that_fails_at_its_left_end():
    assert css("p" + " div" * 12, nested(500)) == []


@some_files("pages/[a-h]*.html")
def test_a_cursors_index_changes_no_answer(name):
    top = zipper(page(name))
    for selector in ["a", "ul a", "div li + li a", "#content *", ".title, h2 > *", ":has(> img)"]:
        assert css(selector, top) == css(selector, page(name))


def test_xml_that_shares_names_with_html_still_minds_case():
    doc = shtml.parse_xml("<data><link><name>c</name></link><title/></data>")
    assert shtml.css("Name, Title", doc) == shtml.css("Name", shtml.css_one("link", doc)) == []
    page = shtml.edit("p", shtml.set_attr("onClick", "x"), shtml.parse("<p>x"))
    assert len(shtml.css("P", page)) == 1


@pytest.mark.parametrize("formula", ["2n+", "n-", "2n -", "+"])
def test_an_unfinished_formula(formula):
    with pytest.raises(shtml.QueryError, match="formula"):
        shtml.css(f"li:nth-child({formula})")


def test_a_long_compound():
    assert shtml.css("p" + ":not(.a)" * 1500, ("div", ("p",))) == [("p",)]


@pytest.mark.parametrize(
    ("selector", "ids"),
    [
        ("p:has(+ hr)", ["near"]),
        ("p:has(~ hr)", ["far", "near"]),
        ("p:has(> b)", ["near"]),
        ("p:has(b)", ["far", "near"]),
        ("hr + p", ["after"]),
        ("hr ~ p", ["after", "last"]),
        ("#far + p > b", ["child"]),
    ],
)
def test_each_combinator_reaches_as_far_as_it_should(selector, ids):
    doc = parse(
        "<p id=far><i><b></b></i></p><p id=near><b id=child></b></p><hr><p id=after><p id=last>"
    )
    assert [attr("id", node) for node in css(selector, doc)] == ids
    top = zipper(doc)
    for _ in range(5):  # A cursor that is searched again and again builds an index.
        assert [attr("id", node) for node in css(selector, top)] == ids
