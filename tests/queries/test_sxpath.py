import hy
import pytest
from hypothesis import given

from shtml import QueryError, attr, cdr, children, css, edit, parse_xml, sxpath, text, xpath
from tests.support.data import page, some_files
from tests.support.trees import trees

LINK = ("a", ("@", ("href", "/x"), ("title", "t")), "3")
DOC = ("*TOP*", ("body", ("ul", ("li", "1"), ("li", "2")), ("ul", ("li", LINK), ("li", "4"))))


@pytest.mark.parametrize(
    ("steps", "expected"),
    [
        (hy.read("(// a @ href)"), [("href", "/x")]),
        (["//", "@", "*", "*text*"], ["/x", "t"]),
        (["//", "title"], []),
        (["//", ["li", 2], "*text*"], ["2", "4"]),
        (["//", "li", -1], [("li", "4")]),
        (["//", "ul", 2, "//", "*text*"], ["3", "4"]),
        (["//", ["li", ["a", "@", "href"]]], [("li", LINK)]),
        (["//", ["a", ["@", ["equal?", ("href", "/x")]]], ".."], [("li", LINK)]),
        (["//", "li", lambda node: text(node) > "2", children], [LINK, "4"]),
        (["body", css("li > a")], [LINK]),
        (["//", ["*or*", "a", "b"]], [LINK]),
        (["//", "li", ["*not*", "b"]], [LINK]),
    ],
)
def test_steps(steps, expected):
    assert sxpath(steps, DOC) == sxpath(steps)(DOC) == expected


def test_namespaces():
    doc = parse_xml('<f xmlns="urn:a" xmlns:d="urn:d"><t>a</t><d:t>d</d:t></f>')
    for name, expected in [("t", "a"), ("d:t", "d"), ("urn:d:t", "d"), ("x:t", "a")]:
        assert text(sxpath(["//", name], doc, namespaces={"x": "urn:a"})) == expected


@pytest.mark.parametrize("steps", ["//a", ["li", 0], [None], [[]], [lambda node: [("new",)]]])
def test_errors(steps):
    with pytest.raises(QueryError):
        sxpath(steps, DOC)


def agree(tree):
    found = css("a[href]", tree)
    for other in (xpath("//a[@href]", tree), sxpath(["//", ["a", ["@", "href"]]], tree)):
        assert list(map(id, other)) == list(map(id, found))
    assert xpath("//a/@href", tree) == [attr("href", node) for node in found]


@given(trees())
def test_the_three_kinds_agree(tree):
    agree(tree if isinstance(tree, list) else [tree])


@some_files("pages/*.html")
def test_the_three_kinds_agree_on_real_pages(name):
    agree(page(name))


def test_a_function_that_picks_one_of_several_equal_texts():
    def first(node):
        return children(node)[:1]

    tree = ("p", "a", ("b", "a"), "a")
    assert sxpath([first], tree) == ["a"]
    assert sxpath([cdr], tree) == list(tree[1:])
    assert edit([children], lambda node: [] if node == "a" else node, tree) == ("p", ("b", "a"))
    with pytest.raises(QueryError, match="2 times"):
        edit([first], str.upper, tree)


def test_a_querys_result_is_no_path():
    tree = ("p", ("b", "a"))
    with pytest.raises(QueryError, match="query's result"):
        edit(sxpath(["b"], tree), children, tree)


def test_an_unknown_prefix_is_an_error_unless_it_is_part_of_a_name():
    with pytest.raises(QueryError, match="prefix dc is not declared"):
        sxpath(["//", "dc:title"], DOC)
    assert sxpath(["o:p"], ("div", ("o:p",))) == [("o:p",)]
