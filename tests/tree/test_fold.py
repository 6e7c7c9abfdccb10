import pytest

from shtml import depth, fold, parse, parse_fragment, parse_xml, size, to_text, trim, walk
from tests.support.data import page, some_files

TREE = ("p", ("@", ("id", "x")), "a", ("b", "c"), ("*COMMENT*", "d"))


def test_walk_goes_in_document_order():
    assert list(walk(TREE)) == [TREE, "a", ("b", "c"), "c", ("*COMMENT*", "d")]


@pytest.mark.parametrize(
    ("tree", "expected"),
    [
        ("x", (1, 1)),
        (("br",), (1, 1)),
        (("*TOP*", TREE), (4, 3)),
        ([], (0, 0)),
        (["a", TREE], (5, 3)),
        ([TREE, ("br",)], (5, 3)),  # The deepest is not the last.
        ([TREE, "a"], (5, 3)),
    ],
)
def test_size_and_depth(tree, expected):
    assert (size(tree), depth(tree)) == expected


def test_fold_threads_its_seed():
    def down(seed, node):
        return "<"

    def leaf(seed, text):
        return seed + text

    assert fold(down, lambda s, r, node: f"{s}{r}{node[0]}>", leaf, "!", TREE) == "!<a<cb>p>"


@pytest.mark.parametrize(
    ("markup", "trimmed"),
    [
        ("<ul>\n <li> <b>a</b>\n<i>b</i> </li>\n</ul>\n", "<ul><li><b>a</b>\n<i>b</i></li></ul>"),
        ("<p>a<b> </b>c</p> <pre> </pre>", "<p>a<b> </b>c</p><pre> </pre>"),
        ("<p>&nbsp;</p>", "<p>&nbsp;</p>"),
    ],
)
def test_trim(markup, trimmed):
    assert trim(parse_fragment(markup)) == parse_fragment(trimmed)


def test_trim_xml():
    assert trim(parse_xml("<a>\n <b/>\n <c/>\n</a>")) == ("*TOP*", ("a", ("b",), ("c",)))


@some_files("pages/*.html")
def test_trim_joins_no_words(name):
    assert to_text(trim(page(name))).split() == to_text(page(name)).split()


def test_trim_shares_what_it_leaves():
    doc = parse("<p>x")
    assert trim(doc) is doc
