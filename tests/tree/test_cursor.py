import pytest
from hypothesis import given

from shtml import TreeError, edit, has_tag, walk, zipper
from tests.support.trees import elements

TREE = ("p", ("@", ("id", "x")), "a", ("b", "c"), "d")


def visit(cursor, change):
    while moved := cursor.next():
        cursor = change(moved)
    return cursor.root()


@given(elements())
def test_next_goes_in_document_order_and_changes_nothing(tree):
    seen = [tree]
    assert visit(zipper(tree), lambda at: seen.append(at.node) or at) is tree
    assert seen == list(walk(tree))


@given(elements())
def test_removing_on_the_way_agrees_with_edit(tree):
    result = visit(zipper([tree]), lambda at: at.remove() if has_tag("i", at.node) else at)
    assert result == edit("i", lambda node: [], [tree])


def test_moves_and_edits():
    top = zipper(TREE)
    middle = top.down().right()
    assert (top.up(), top.right(), top.down().left(), top.down().down()) == (None,) * 4
    assert middle.left().right().right().node == "d"
    assert middle.up().node is TREE
    changed = middle.insert_right("e").down().replace("C").up().right().right().remove()
    assert changed.root() == (*TREE[:3], ("b", "C"), "e")
    assert middle.root() is TREE
    with pytest.raises(TreeError, match="no siblings"):
        top.insert_left("x")


def test_after_an_edit_the_attributes_are_still_no_sibling():
    first = zipper(TREE).down()
    assert first.replace("A").left() is None
    assert first.right().replace("B").left().left() is None


def test_a_wide_element():
    result = visit(zipper(("ul", *"x" * 100_000)), lambda at: at.replace("y"))
    assert result == ("ul", *"y" * 100_000)
