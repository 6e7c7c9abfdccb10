import hy
import pytest

import shtml
from shtml import LimitError, TreeError, attr, attrs, cdr, children, root, tag, text
from tests.support.trees import nested

LINK = ("a", ("@", ("href", "/x"), ("download",)), "one ", ("b", "two"), ("*COMMENT*", "no"))
WHOLE_TREE = [
    shtml.to_html, shtml.to_xml, shtml.to_sexp, shtml.to_text, shtml.text, shtml.size,
    shtml.depth, shtml.trim, shtml.links, shtml.images, shtml.absolutize, shtml.tag_counts,
    lambda tree: list(shtml.walk(tree)), lambda tree: shtml.rename("i", "b", tree),
]  # fmt: skip


def test_accessors():
    assert tag(LINK) == "a"
    assert attrs(LINK) == {"href": "/x", "download": ""}
    assert (attr("href", LINK), attr("id", LINK), attr("id", "text")) == ("/x", None, None)
    assert children(LINK) == children(cdr(LINK)) == list(LINK[2:])
    assert text(LINK) == text(cdr(LINK)) == "one two"
    assert children("text") == children(("*COMMENT*", "no")) == children(LINK[1]) == []


def test_notes_are_not_attributes():
    doc = ("*TOP*", ("@", ("*URL*", "http://shtml.test/")), LINK)
    assert (attrs(doc), children(doc), root(doc)) == ({}, [LINK], LINK)


def test_only_the_exact_names_are_special():
    assert shtml.is_element(("*", "2", "3"))
    assert shtml.size(("*", "2", "3")) == 3


@pytest.mark.parametrize("function", WHOLE_TREE)
@pytest.mark.parametrize(
    ("tree", "shown"),
    [
        (("p", 3), "3 in ('p', 3)"),
        (("div", ("p", None)), "None in ('p', None)"),
        (("a", ("@", "href")), "'href' in ('@', 'href')"),
        (("a", ("@", ("href", 1))), "('href', 1)"),
        (("a", "x", ("@", ("href", "/"))), "right after the name"),
        (("ul", [("li",)]), "splice"),
        (("ul", cdr(("p", "x"))), "splice"),
        (("p", ()), "() in"),
        (("p", ("*COMMENT*",)), "('*COMMENT*',) is malformed"),
        (("p", ("*TOP*",)), "whole document"),
        (b"<p>", "parse"),
        (None, "None is not a node"),
    ],
)
def test_a_malformed_tree_shows_its_bad_part(function, tree, shown):
    with pytest.raises(TreeError) as caught:
        function(tree)
    assert shown in str(caught.value)


@pytest.mark.parametrize(
    ("function", "tree"),
    [(tag, "x"), (tag, ()), (attrs, ("a", ("@", "href"))), (attrs, [LINK]), (children, ("p", 3))],
)
def test_accessors_refuse_what_is_not_theirs(function, tree):
    with pytest.raises(TreeError):
        function(tree)


@pytest.mark.parametrize("function", WHOLE_TREE)
def test_a_quoted_form_is_a_tree(function):
    quoted = hy.read('(p (@ (id "x")) (i "one") (a.b "two"))')
    assert function(quoted) == function(("p", ("@", ("id", "x")), ("i", "one"), ("a.b", "two")))


@pytest.mark.parametrize("function", WHOLE_TREE)
def test_the_nesting_limit(function):
    function(("*TOP*", nested(512)))
    for depth in (513, 5000):
        with pytest.raises(LimitError, match="512"):
            function(nested(depth))
