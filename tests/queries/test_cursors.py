"""Whatever reads a tree takes a cursor, and sees the document around it."""

import pickle
import random

import pytest

import shtml
from shtml import (
    QueryError,
    TreeError,
    attr,
    children,
    css,
    css_one,
    edit,
    links,
    locate,
    parse,
    parse_xml,
    sxpath,
    tag,
    text,
    to_text,
    to_xml,
    xpath,
    zipper,
)
from tests.support.sampling import rounds

DOC = parse(
    "<base href=http://shop.test/a/><dl id=d><dt>Size</dt> <dd><a href=xl>XL</a></dd>"
    "<!--c--><dt>Colour</dt><dd>red</dd></dl>"
)
FEED = parse_xml(
    '<f xmlns="urn:a" xmlns:d="urn:d"><e><t>own</t><d:g><d:t>dc</d:t></d:g></e></f>',
    namespaces={"a": "urn:a"},
)
READERS = [
    shtml.tag, shtml.attrs, shtml.children, shtml.text, shtml.root, shtml.is_element, shtml.car,
    shtml.cdr, shtml.is_pair, shtml.size, shtml.depth, shtml.tag_counts, shtml.trim, shtml.to_html,
    shtml.to_xml, shtml.to_sexp, shtml.to_text, shtml.set_attr("a", "b"), shtml.wrap("p"),
    shtml.append("x"), shtml.htmltree.from_sxml, lambda x: list(shtml.walk(x)),
    lambda x: str(shtml.draw(x)), lambda x: shtml.rename("dd", "p", x),
    lambda x: shtml.rewrite({"*text*": str.upper}, x), lambda x: list(shtml.diff(x, ("dl",))),
    lambda x: shtml.to_etree(x).tag, lambda x: shtml.edit("dt", children, x),
]  # fmt: skip


@pytest.mark.parametrize("read", READERS)
def test_a_cursor_reads_as_its_node(read):
    [at] = locate("dl", DOC)
    assert read(at) == read(at.node)


def test_a_cursor_prints_as_its_path_and_node():
    found = locate(xpath("//dt[2] | //@href[. = 'xl'] | //comment() | //dd[2]/text()"), DOC)
    assert list(map(repr, found)) == [
        "<cursor at /html/body/dl/dd[1]/a/@href: 'xl'>",
        "<cursor at /html/body/dl/comment(): ('*COMMENT*', 'c')>",
        "<cursor at /html/body/dl/dt[2]: ('dt', 'Colour')>",
        "<cursor at /html/body/dl/dd[2]/text(): 'red'>",
    ]


def test_each_path_leads_back_to_its_cursor():
    for at in locate(xpath("//node() | //@*"), DOC):
        assert locate(xpath(at.path), DOC) == [at]
        assert locate(xpath("."), at) == [at]


def test_stepping_by_elements():
    first, second = locate("dt", DOC)
    assert text(first.next_element()) == "XL"
    assert second.previous_element() == first.next_element()
    assert first.previous_element() is None
    assert [tag(at) for at in first.ancestors()] == ["dl", "body", "html"]


@pytest.mark.parametrize(
    ("expr", "expected"),
    [
        ("string(following-sibling::dd[1])", "XL"),
        ("../@id", ["d"]),
        ("count(//dt)", 2),
        ("/", [DOC]),
        ("following::text()[1]", [" "]),
    ],
)
def test_xpath_sees_around_a_cursor(expr, expected):
    assert xpath(expr, locate("dt", DOC)[0]) == expected


@pytest.mark.parametrize(
    "query",
    [
        xpath("string(following-sibling::dd[1])"),
        xpath(".."),
        xpath("./../dd"),
        xpath("text() | ancestor::dl"),
        xpath("concat(., preceding::dt)"),
        sxpath(["..", "dd"]),
    ],
    ids=repr,
)
def test_leaving_a_bare_node_names_locate(query):
    for tree in (css_one("dt", DOC), css("dt", DOC)):
        with pytest.raises(QueryError, match="locate"):
            query(tree)


def test_a_path_may_go_down_and_then_up_in_a_bare_node():
    assert xpath("dt[following-sibling::dd = 'red'][. != '..']/../@id", css_one("dl", DOC)) == ["d"]


@pytest.mark.parametrize(
    ("selector", "expected"),
    [
        ("dl", []),
        ("body dt", ["Size", "Colour"]),
        (":scope > dd", ["XL", "red"]),
        (":scope > a", []),
        ("body > :scope a", ["XL"]),
        (":root dd:not(:scope > :nth-child(2))", ["red"]),
    ],
)
def test_css_searches_below_a_cursor(selector, expected):
    assert [text(node) for node in css(selector, locate("dl", DOC)[0])] == expected


def test_a_list_of_cursors_gives_each_match_once():
    holders = locate("dl, dd", DOC)
    assert css("a", holders) == css("a", DOC)
    assert xpath("../@id", locate("dt", DOC)) == ["d"]
    assert links(locate("dd", DOC)) == ["http://shop.test/a/xl"]


def test_links_have_the_documents_base():
    at = locate("dd", DOC)[0]
    assert links(at) == links(at, base=DOC) == links(at.node, base=at) == ["http://shop.test/a/xl"]
    assert attr("href", css_one("a", shtml.absolutize(at))) == "http://shop.test/a/xl"


def test_a_cursor_has_the_documents_namespaces():
    [entry] = locate("e", FEED)
    [group] = locate("d|g", FEED)
    assert text(css("d|t", entry)) == text(sxpath(["//", "d:t"], entry)) == "dc"
    assert xpath("a:t/text()", entry) == ["own"]
    assert text(css_one("d|t", group)) == "dc"
    assert (
        to_xml(entry) == '<e xmlns="urn:a" xmlns:d="urn:d"><t>own</t><d:g><d:t>dc</d:t></d:g></e>'
    )


def test_text_inside_pre_keeps_its_spaces():
    assert to_text(locate("code", parse("<pre><code>a  b</code></pre>"))[0]) == "a  b"


def test_queries_see_a_cursors_edits():
    at = locate("dt", DOC)[0].insert_left(("dt", "New")).insert_right(("dd", "S"))
    assert xpath("concat(preceding-sibling::dt, following-sibling::dd)", at) == "NewS"
    assert at.path == "/html/body/dl/dt[2]"
    assert len(css("dt", at.top())) == 3
    with pytest.raises(TreeError, match="gap"):
        css("a", at.remove())


@pytest.mark.parametrize("seed", range(rounds(6, 20)))
def test_links_see_a_cursors_edits_to_the_base(seed):
    chance = random.Random(seed)

    def new_node():
        base = ("base", ("@", ("href", f"http://shop.test/{chance.randrange(1000)}/")))
        link = ("a", ("@", ("href", "x")))
        return chance.choice([base, link, "text", ("p", link, base), ("template", base, link)])

    at = locate("dd", DOC)[0]
    for _ in range(200):
        if at.parent and chance.random() < 0.4:
            change = chance.choice([at.replace, at.insert_left, at.insert_right])
            at = change(new_node())
        else:
            at = chance.choice([at.up, at.down, at.left, at.right, at.next])() or at
        assert links(at) == links(at.committed())
        assert links(at, base=DOC) == links(at.committed(), base=DOC)


def test_links_in_a_loop_of_edits_rebuild_no_document(monkeypatch):
    doc = parse("<base href=http://shop.test/><ul>" + "<li>" * 50)
    at = locate("li", doc)[0]
    monkeypatch.delattr(type(at), "top")
    while at:
        at = at.replace(("li", ("a", ("@", ("href", "x")))))
        assert links(at) == ["http://shop.test/x"]
        at = at.right()


def test_cursors_say_what_to_edit_or_mark():
    last = locate("dd", DOC)[-1]
    assert text(edit(last, lambda node: [], DOC)) == "Size XLColour"
    assert "«dd»" in str(shtml.draw(DOC, highlight=[last]))
    with pytest.raises(QueryError, match="another tree"):
        edit(last, children, parse("<p>"))
    with pytest.raises(QueryError, match="outside"):
        edit(xpath(".."), children, last)


SEARCHES = [
    css("p"), xpath("//p"), sxpath(["//", "p"]), links, shtml.images, shtml.absolutize, zipper,
    lambda x: css_one("p", x, default=None), lambda x: locate("p", x), shtml.tag_counts,
    lambda x: edit("p", children, x), lambda x: shtml.why("p", x), shtml.draw,
    lambda x: shtml.diff(x, x),
]  # fmt: skip


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize(
    ("source", "reader"),
    [
        ("<p>x</p>", "parse"),
        ("Hi <br>", "parse"),
        ("http://shop.test/", "load"),
        ("a.html", "load"),
    ],
)
def test_markup_or_an_address_is_no_tree(search, source, reader):
    with pytest.raises(TreeError, match=f"with {reader} first"):
        search(source)


def test_a_text_is_still_a_tree():
    assert css("p", "1 < 2") == css("p", ["<p>"]) == []
    assert shtml.to_html("<p>") == "&lt;p&gt;"
    assert to_text("http://shop.test/") == "http://shop.test/"


@pytest.mark.parametrize(
    "call",
    [
        lambda node: shtml.has_tag(node, "a"),
        lambda node: attr(node, "href"),
        lambda node: css(node, "a"),
        lambda node: css_one(node, "a", default=None),
        lambda node: xpath(node, "//a"),
        lambda node: sxpath(node, ["//", "a"]),
        lambda node: locate(node, "a"),
        lambda node: edit(node, children, "a"),
        lambda node: shtml.why(node, "a"),
    ],
)
@pytest.mark.parametrize("node", [DOC, css_one("a", DOC), locate("a", DOC)[0]], ids=tag)
def test_swapped_arguments(call, node):
    with pytest.raises(shtml.ShtmlError):
        call(node)


@pytest.mark.parametrize("query", [css("dt + dd"), xpath("//dd"), sxpath(["//", "dd"])], ids=repr)
def test_queries_and_cursors_pickle(query):
    found = locate(query, zipper(DOC))
    assert pickle.loads(pickle.dumps(query))(DOC) == css("dd", DOC)
    assert pickle.loads(pickle.dumps(found)) == found


def test_texts_that_a_removal_brings_together_are_one_for_every_cursor():
    page = shtml.parse("<p>a<b>x</b>c<i>y</i></p>")
    gap = shtml.locate("b", page)[0].remove()
    paragraph = gap.up()
    italic = gap.next_element()
    assert shtml.locate("i", paragraph)[0].root() == paragraph.root() == italic.root()
    assert shtml.text(shtml.edit([italic], lambda node: [], italic.root())) == "ac"
    assert (
        shtml.css_one("p", shtml.edit([paragraph], shtml.children, paragraph.root()), default=0)
        == 0
    )


@pytest.mark.parametrize("path", ["self::*/..", "(.)/../dd", "././parent::*"])
def test_a_path_that_stays_and_then_leaves_a_bare_node_names_locate(path):
    with pytest.raises(shtml.QueryError, match="locate"):
        shtml.xpath(path, ("p", "a"))


def test_a_tree_in_place_of_a_path_is_named_whatever_it_holds():
    with pytest.raises(shtml.QueryError, match="query first"):
        shtml.locate(shtml.parse("<a href=http://shop.test/>x"), "a")
    with pytest.raises(shtml.QueryError, match=r"^sxpath\("):
        shtml.sxpath([".."], ("p", "a"))
