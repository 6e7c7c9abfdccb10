import pytest

from shtml import locate, outline, parse, parse_xml, table, to_markdown, to_text, xpath
from shtml.errors import MAX_DEPTH
from shtml.markup.visibility import is_visible, visible_part
from tests.support.data import page, some_files

HIDING = [
    "<span hidden>{}</span>",
    "<span style='display: none'>{}</span>",
    "<span style='visibility: hidden'>{}</span>",
    "<span style='content-visibility: hidden'>{}</span>",
    "<template>{}</template>",
    "<dialog>{}</dialog>",
    "<video>{}</video>",
]


@pytest.mark.parametrize("hiding", HIDING)
def test_all_readers_leave_out_the_same(hiding):
    secret = hiding.format("<a href=/secret>secret<img src=secret.png></a>")
    doc = parse(f"<table><tr><td>{secret}<i>5</i></table>")
    assert to_text(doc) == "5"
    assert table(doc, links=True) == [[{"text": "5", "link": None}]]
    assert "secret" not in to_markdown(doc) + str(outline(doc))
    assert [is_visible(at) for at in locate("a, i", doc)] == [False, True]


@pytest.mark.parametrize("hiding", HIDING)
def test_an_element_asked_for_by_itself_is_read(hiding):
    doc = parse("<div>" + hiding.format("a<b hidden>b</b>"))
    [at] = locate("div > *", doc)
    assert to_text(at) == to_markdown(at) == "a"


def test_a_visible_child_of_an_invisible_element():
    doc = parse("<p style=visibility:hidden>0<i>1</i><u style=visibility:visible>5</u>")
    assert [is_visible(at) for at in locate("p, i, u", doc)] == [True, False, True]
    assert to_text(locate("p", doc)[0]) == to_markdown(doc) == "5"


def test_attributes_and_texts_are_as_visible_as_their_element():
    doc = parse("<p id=a hidden>a<p id=b>b")
    for query in ("//p/@id", "//p/text()"):
        assert [is_visible(at) for at in locate(xpath(query), doc)] == [False, True]


def test_xml_hides_nothing():
    doc = parse_xml("<item><style hidden='1'>a</style><template>b</template></item>")
    assert [(is_visible(at), to_text(at)) for at in locate("item > *", doc)] == [
        (True, "a"),
        (True, "b"),
    ]


def test_a_page_that_hides_itself_while_it_loads():
    assert to_text(parse("<html style=visibility:hidden><body hidden>a")) == "a"


def test_letter_case_is_inherited_everywhere():
    doc = parse("<div style=text-transform:capitalize><table><tr><td>a<i>b</i> c<td>d")
    [at] = locate("table", doc)
    assert table(at) == [["Ab C", "D"]]
    assert to_markdown(at).startswith("| A*b* C | D |")


def test_the_deepest_tree():
    depth = MAX_DEPTH - 10
    doc = parse("<div style=visibility:hidden>" + "<div>" * depth + "<u style=visibility:visible>a")
    assert to_text(doc) == to_markdown(doc) == "a"
    assert is_visible(locate("u", doc)[0])


@some_files("pages/*.html")
def test_the_visible_part_has_the_visible_text(name):
    assert to_text(visible_part(page(name))).split() == to_text(page(name)).split()
