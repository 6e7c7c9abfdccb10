import pytest

from shtml import QueryError, attr, cdr, css, css_one, parse, parse_fragment, parse_xml, root, text
from tests.support.data import data_json, page

FEED = parse_xml(
    """<feed xmlns="urn:atom" xmlns:dc="urn:dc"><title>feed</title>
    <entry dc:id="7" xml:lang="da"><title>own</title><dc:title>dc</dc:title><o:title>o</o:title>
    <link>void in HTML</link><pubDate>then</pubDate></entry></feed>"""
)


def test_the_web_platform_cases():
    doc, wrong, refused = page("selectors/document.html"), [], []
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
    assert len(refused) == 10 and all("pseudo-element" in message for message in refused)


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
    assert text(css(r"a\<b[c\"d]", doc)) == "x" and css("p", doc) == []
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
