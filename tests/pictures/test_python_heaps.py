"""Pictures of the records, shared lists and closures of Python and Hy."""

import pytest

from shtml import draw, parse_xml
from shtml.language import HY, PYTHON
from shtml.pictures.pairs import HeapPicture
from tests.support.lessons import Reader

CELL = """
from dataclasses import dataclass
@dataclass
class Cell:
    item: object
    rest: object
"""
NESTED = """
def outer(a):
    def middle(b):
        return lambda: a + b
    return middle
"""


def shown(language, *entries):
    """What the prompt prints for the last of these."""
    reader = Reader(language, "http://shtml.test/hello.html")
    for entry in entries:
        printed = reader.enter(entry)
        assert not reader.failed, printed
    return printed


def test_a_shared_record_is_drawn_once_and_equal_ones_twice():
    shared = shown(PYTHON, CELL, "end = Cell(9, None)", "draw([Cell(1, end), Cell(2, end)])")
    equal = shown(PYTHON, CELL, "draw([Cell(1, Cell(9, None)), Cell(2, Cell(9, None))])")
    assert (shared.count("item: 9"), shared.count("#1")) == (1, 2)
    assert (equal.count("item: 9"), equal.count("#1")) == (2, 0)


def test_a_list_that_holds_itself():
    ring = [1]
    ring.append(ring)
    heap = draw(ring).heap
    assert heap.pointers(heap.root) == [(1, heap.root)]
    assert parse_xml(draw(ring)._repr_svg_())


def test_a_picture_does_not_change_with_its_value():
    row = [1]
    picture = draw([row, row])
    before = repr(picture)
    row[0] = 2
    assert repr(picture) == before


def test_a_tree_with_a_repeated_node_is_still_a_tree():
    item = ("li", "oak")
    assert not isinstance(draw([item, item]), HeapPicture)


def test_a_long_chain_is_cut():
    chain = "chain = None\nfor n in range(5000):\n    chain = Cell(n, chain)"
    picture = shown(PYTHON, CELL, chain, "draw(chain, limit=4)")
    assert picture.count("Cell") == 4
    assert "rest: …" in picture


@pytest.mark.parametrize(
    "definition",
    [
        "from collections import namedtuple\nPoint = namedtuple('Point', 'x')",
        "class Point:\n    def __init__(self, x): self.x = x",
        "class Point:\n    __slots__ = ('x',)\n    def __init__(self, x): self.x = x",
    ],
    ids=["named tuple", "class", "slots"],
)
def test_each_kind_of_record(definition):
    picture = shown(PYTHON, definition, "draw(Point(3))")
    assert "Point" in picture
    assert "x: 3" in picture


def test_closures_of_one_call_share_its_frame():
    maker = "def three(a, b):\n    return [lambda: a, lambda: b, lambda: a + b]"
    picture = shown(PYTHON, maker, "draw(three(1, 2))")
    assert picture.count("E1: three") == 1
    assert "E2" not in picture


def test_each_call_has_its_own_frame_within_the_one_around_it():
    picture = shown(PYTHON, NESTED, "m = outer(1)\nf = m(2)\ng = m(3)", "draw([f, g])")
    assert [picture.count(text) for text in (": outer ─", ": middle ─", "a: 1")] == [1, 2, 1]
    assert "list" not in picture


def test_a_closure_whose_maker_is_gone_still_shows_its_variables():
    picture = shown(PYTHON, NESTED, "f = outer(1)(2)\ndel outer", "draw(f)")
    assert "a: 1" in picture
    assert "b: 2" in picture


def test_hy_sees_its_own_names_and_code():
    maker = "(defn make-it [] (let [so-far 5] (fn [by-how-much] (+ so-far by-how-much))))"
    picture = shown(HY, maker, "(setv my-adder (make-it))", "my-adder", "(draw my-adder)")
    for text in ("E1: make-it", "so-far: 5", "my-adder:", "body: (+ so-far by-how-much)"):
        assert text in picture
    assert "_" not in picture
    assert "*1" not in picture


def test_hy_sees_its_own_names_for_fields():
    record = "(defclass Box [] (defn __init__ [self] (setv self.first-item 1)))"
    assert "first-item: 1" in shown(HY, record, "(draw (Box))")
