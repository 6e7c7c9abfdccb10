from pathlib import Path

import pytest
from hypothesis import given, settings

from shtml import TreeError, diff, parse, parse_fragment
from tests.support.data import command, data, page, some_files
from tests.support.sampling import rounds
from tests.support.trees import elements, trees


@settings(max_examples=rounds(80, 400))
@given(trees(), trees() | elements(merged=False))
def test_applied_to_a_it_gives_b(a, b):
    def without_notes(tree):
        return (tree[0], *tree[2:]) if tree[:1] == ("*TOP*",) and tree[1][0] == "@" else tree

    changes = diff(a, b)
    assert without_notes(changes.apply(a)) == without_notes(b)
    assert not diff(a, a)
    assert changes.render(80)
    assert changes._repr_html_()


@some_files("pages/*.html")
def test_two_readings_of_a_real_page(name):
    other = parse(data(name).read_bytes(), parser="lxml")
    changes = diff(page(name), other)
    assert changes.apply(page(name)) == other
    assert bool(changes) == (page(name) != other)


@pytest.mark.parametrize(
    ("a", "b", "named"),
    [
        ("<p><i>x</i>", "<p><b>x</b>", ["p/i: <i> became <b>"]),
        (
            "<p id=a x>",
            "<p id=b y=1>",
            ['p: @id "a" became "b"', 'p: removed @x ""', 'p: added @y "1"'],
        ),
        ("<p a b>", "<p b a>", ["p: the attributes changed places"]),
        (
            "<ul><li>1<li>2<li>3",
            "<ul><li>0<li>1<li>2!<li>3",
            ['ul: added (li "0")', 'ul/li[2]: text "2" became "2!"'],
        ),
        ("<p>a<br>b<hr>", "<p><b>a<br>b</b></p><hr>", ["p: wrapped 3 nodes in (b)"]),
        ("<div><p>a<p>b</div>", "<p>a<p>b", ["top: unwrapped (div)"]),
    ],
)
def test_it_names_what_a_person_would(a, b, named):
    assert list(map(str, diff(parse_fragment(a), parse_fragment(b)))) == named


def test_few_changes_among_many_siblings():
    for items in ([("li", str(n)) for n in range(20_000)], [("li", "x"), "\n"] * 10_000):
        other = [*items[:50], ("hr",), *items[50:15_000], *items[15_001:]]
        changes = diff(items, other)
        assert len(changes) == 2
        assert changes.apply(items) == other


def test_whitespace_and_notes_can_be_passed_over():
    a = parse("<p>a  b</p>\n")
    b = parse("<p> a\nb</p>")
    assert diff(a, b)
    assert not diff(a, b, ignore_whitespace=True)
    assert not diff(a, ("*TOP*", ("@", ("*URL*", "http://shtml.test/")), *a[1:]))
    assert not diff(("p", ("@", ("hidden",))), ("p", ("@", ("hidden", ""))))


def test_sides_are_marked_by_more_than_colour():
    changes = diff(("p", "a", ("br",)), ("p", "b", ("br",)))
    for drawn in (str(changes), changes._repr_svg_()):
        assert '− "a"' in drawn
        assert '+ "b"' in drawn


def test_changes_that_do_not_fit():
    with pytest.raises(TreeError, match="does not fit"):
        diff(("p", "a"), ("p", "b")).apply(("p", "c"))


def test_the_command():
    Path("a.html").write_text("<title>t</title><p>x<table><tr><td><a href=y>z</a></table>")
    Path("b.html").write_text("<title>t</title><p>x")
    statuses = [
        command("diff", "a.html", other).returncode for other in ("a.html", "b.html", "c.html")
    ]
    assert statuses == [0, 1, 2]
    survey = ["diff", "a.html", "b.html", "--parsers", "browser,lxml"]
    assert command(*survey, "--css", "a").stdout == "0 of 2 pages differ.\n"
    printed = command(*survey, "--css", "tbody a", "--shrink").stdout
    assert "smallest input: '<table><td><a>'" in printed
    assert printed.endswith("1 of 2 pages differ.\n")


def test_a_no_break_space_is_told_from_a_space():
    assert r'"a\xa0b" became "a b"' in str(diff(("p", "a\xa0b"), ("p", "a b")))


def test_the_picture_shows_where_a_long_text_changed():
    a, b = (("a", ("@", ("href", f"{'x' * 40}/{n}")), f"{'y' * 40} {n}") for n in ("oak", "elm"))
    assert diff(a, b).picture.render(200).count("elm") == 2


def test_a_list_that_changed_in_every_way_keeps_its_items():
    items = ("li", "One"), ("li", "Two")
    a = ("ul", ("@", ("class", "a")), *items)
    b = ("ol", ("@", ("id", "z")), *items, ("li", "3"))
    assert [change.kind for change in diff(a, b)] == ["rename", "attribute", "attribute", "insert"]


def test_equal_trees_are_saved_too():
    diff(("p", "same"), ("p", "same")).save("same.txt")
    assert '"same"' in Path("same.txt").read_text(encoding="utf-8")


def test_changes_are_values():
    a = ("p", ("i", "x"), ("i", "x"))
    b = ("p", ("b", "x"), ("b", "x"))
    first, second = diff(a, b)
    assert [first, second] == list(diff(a, b))
    assert first != second
