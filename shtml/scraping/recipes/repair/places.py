"""Recognising a field by where it stands, when none of its remembered values is there.

New class names, other tags and wrappers all leave the *shape* of a place as it was: the element is
still, say, the second of three in the first of two.
"""

import re
from collections.abc import Sequence
from statistics import median

from shtml.scraping.infer import Row
from shtml.scraping.items import Item
from shtml.scraping.recipes.looks import TEXT, has_look, is_exact, look_of
from shtml.scraping.recipes.profile import ColumnProfile

Shape = tuple[str, ...]

_ONLY_CHILD = "1/1"
_LENGTH_FACTOR = 2  # The usual length of a column's texts stays within this factor of what it was.
_VARIETY_STEP = 0.5  # And the share of its texts that differ stays within this much.


def shape_of(item: Item, row: Row) -> Shape | None:
    """The places such as "2/3" that lead to an item from its row's head; None if it is beside."""
    if row.root_of(item) is not row.head:
        return None
    path = reversed(item.upward(row.head))
    places = [f"{step.place}/{len(step.parent.children)}" for step in path if step.parent]
    return tuple(place for place in places if place != _ONLY_CHILD)


def shape_in(position: str) -> Shape:
    """The shape of a recorded position.

    >>> shape_in("div 1/1 > td 2/6 > a 1/3")
    ('2/6', '1/3')
    """
    return tuple(place for place in re.findall(r"\d+/\d+", position) if place != _ONLY_CHILD)


def recorded_shapes(recorded: ColumnProfile) -> set[Shape]:
    """The shapes of the places that a field had inside its rows."""
    shapes = set()
    for position in recorded.positions:
        first_step = position.partition(" > ")[0]
        is_beside = bool(first_step) and "/" not in first_step
        if not is_beside:
            shapes.add(shape_in(position))
    return shapes


def items_in_place(row: Row, recorded: ColumnProfile) -> list[Item]:
    """The visible elements of a row that stand where a field did, the outermost first."""
    found = []
    for shape in sorted(recorded_shapes(recorded)):
        found += _items_at(shape, row.head)
    return [item for item in found if item.is_visible]


def _items_at(shape: Shape, item: Item) -> list[Item]:
    """Return the elements that a shape leads to from an item, with any wrappers of them."""
    found = [] if shape else [item]
    if len(item.children) == 1:
        return found + _items_at(shape, item.children[0])
    for child in item.children:
        if shape[:1] == (f"{child.place}/{len(item.children)}",):
            found += _items_at(shape[1:], child)
    return found


def may_be_value(text: str, recorded: ColumnProfile) -> bool:
    """Is this a text that the field might give?"""
    if text in recorded.words or has_look(text, recorded.looks):
        return bool(text)
    return TEXT in recorded.looks and not is_exact(look_of(text))


def wording(text: str) -> str:
    """What stays of a text when its numbers change: "Ann (#12)" is worded as "Ann (#15)" is."""
    return re.sub(r"\d+", "0", text)


def resembles(texts: Sequence[str], earlier: Sequence[str], recorded: ColumnProfile) -> bool:
    """Is a column of free text about as long and as varied as the field's was?"""
    if not texts or not earlier:
        return False
    variety = len(set(texts)) / len(texts)
    if abs(variety - recorded.distinct / recorded.filled) > _VARIETY_STEP:
        return False
    shorter, longer = sorted([median(map(len, texts)), median(map(len, earlier))])
    return longer <= _LENGTH_FACTOR * shorter
