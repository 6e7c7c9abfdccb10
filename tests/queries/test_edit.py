import pytest

from shtml import (
    TreeError,
    append,
    children,
    drop_attr,
    edit,
    parse,
    set_attr,
    sxpath,
    to_html,
    wrap,
    xpath,
)

ITEM = ("li", "x")
LINK = ("a", ("@", ("href", "/x"), ("id", "1")), "x")


@pytest.mark.parametrize(
    "query", ["li:nth-child(2)", xpath("li[2]"), sxpath([["li", 2]]), ["li", 2]], ids=repr
)
def test_one_of_equal_siblings(query):
    result = edit(query, lambda node: ("li", "y"), ("ul", ITEM, ITEM, ITEM))
    assert result == ("ul", ITEM, ("li", "y"), ITEM)
    assert result[1] is ITEM


@pytest.mark.parametrize(
    ("query", "change", "tree", "expected"),
    [
        ("b", children, ("p", ("b", ("b", ITEM), ITEM)), ("p", ITEM, ITEM)),
        ("b", wrap("i"), ("b", ("b",)), ("i", ("b", ("i", ("b",))))),
        ("li", lambda node: None, [ITEM, LINK], [LINK]),
        ("li", lambda node: None, ITEM, None),
        ("li", lambda node: [node, node], ITEM, [ITEM, ITEM]),
        ("a", set_attr("href", "/y"), LINK, ("a", ("@", ("href", "/y"), ("id", "1")), "x")),
        ("a", drop_attr("id"), LINK, ("a", ("@", ("href", "/x")), "x")),
        ("li", append([("br",), "y"]), ITEM, ("li", "x", ("br",), "y")),
        (xpath("//text()"), str.upper, ("p", "a", ITEM), ("p", "A", ("li", "X"))),
        (xpath("@href"), str.upper, LINK, ("a", ("@", ("href", "/X"), ("id", "1")), "x")),
        (xpath("@*"), lambda value: None, LINK, ("a", "x")),
        (["@", "id"], lambda pair: None, LINK, ("a", ("@", ("href", "/x")), "x")),
        (["*"], lambda node: "6", ("+", ("*", "2", "3"), "4"), ("+", "6", "4")),
    ],
)
def test_changes(query, change, tree, expected):
    assert edit(query, change, tree) == expected


def test_a_document_keeps_its_texts_merged():
    result = edit("script", lambda node: None, parse("<p>a<script></script>b"))
    assert result == parse(to_html(result)) == parse("<p>ab")
    assert edit("p", append("b"), parse("<p>a")) == result


def test_no_match_gives_the_same_tree():
    assert edit("b", children, LINK) is LINK


def test_a_bad_result_is_an_error():
    with pytest.raises(TreeError, match="3 in"):
        edit("li", lambda node: ("li", 3), ("ul", ITEM))
