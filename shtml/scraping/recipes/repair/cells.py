"""Finding remembered values in a changed page, and telling them from their lookalikes."""

import operator
import re
from collections.abc import Iterable, Iterator

from shtml.scraping.fields.field import Field
from shtml.scraping.fields.notation import as_field
from shtml.scraping.infer import (
    TEXT_AFTER,
    Cell,
    Reading,
    Row,
    Value,
    is_readable,
    squeezed,
    value_in,
)
from shtml.scraping.items import Item
from shtml.scraping.recipes.looks import DATE, TEXT, URL, has_look, is_money, look_of, size_of
from shtml.scraping.recipes.profile import ColumnProfile
from shtml.scraping.recipes.repair.places import shape_in
from shtml.scraping.recipes.secrets import without_secrets
from shtml.scraping.recipes.spots import Spot, spot_of
from shtml.scraping.roles import FORMER, LAZY, STRUCK, roles_named, roles_of
from shtml.tree.grammar import attrs

MOST_PLACES = 6  # In one row, that are tried for a value.

_MOST_DRIFT = 2  # A product's price or count is taken to stay within this factor of what it was,
_SMALL_STEP = 10  # or within this much, since a count of 1 may soon be 5.


def reads_attribute(field: Field) -> bool:
    """Does its source end at an attribute, as `a@href` and `xpath(a/@href)` do?"""
    return bool(re.search(r"@[^\s\]=]+$", str(field.source)))


def cells_showing(text: str, roots: Iterable[Item], in_attributes: bool) -> list[Cell]:
    """The cells in some elements that have just this text, the innermost first."""
    wanted = squeezed(text)
    cells: list[Cell] = []
    for root in roots:
        if in_attributes:
            cells += _attributes(root.downward())
        else:
            cells += _texts(_holders(wanted, root))
    return [cell for cell in cells if squeezed(without_secrets(cell.value)) == wanted]


def cells_of(row: Row, in_attributes: bool) -> list[Cell]:
    """Every cell of a row that has a value, the innermost first."""
    items = row.items[::-1]
    cells = _attributes(items) if in_attributes else _texts(items)
    return [cell for cell in cells if cell.value]


def by_place(cells: Iterable[Cell]) -> list[list[Cell]]:
    """Group the cells that are one place to a reader: an element, and wrappers with its text."""
    places: list[list[Cell]] = []
    for cell in cells:
        for place in places:
            if place[0].value == cell.value and cell.item in place[0].item.upward():
                place.append(cell)
                break
        else:
            places.append([cell])
    return places


def as_list(member: Value, row: Row) -> Value:
    """Return a list of all the values in the row that are of the same kind as this one."""
    model = member.cells[0]
    alike = [item for item in model.item.same_path if item.kind == model.item.kind]
    cells = [Cell(item, model.reading) for item in alike if row.root_of(item)]
    cells = [cell for cell in cells if cell.value and cell.item.is_visible] or [model]
    return value_in([cell.value for cell in cells], cells[:1], is_list=True)


def _holders(wanted: str, item: Item) -> Iterator[Item]:
    """Yield the visible elements at or below an item that contain a text, the innermost first."""
    if item.is_visible and wanted in item.text.replace(" ", "").casefold():
        for child in item.children:
            yield from _holders(wanted, child)
        yield item


def _texts(items: Iterable[Item]) -> Iterator[Cell]:
    """Each element's whole text, and the bare texts that follow its children."""
    for item in items:
        if not (item.name and item.is_visible):
            continue
        yield Cell(item)
        if any(isinstance(node, str) and node.strip() for node in item.at.node[1:]):
            whole_texts = {child.text for child in item.children}
            after = [Cell(child, TEXT_AFTER) for child in item.children if child.is_visible]
            yield from (cell for cell in after if cell.value not in {item.text, *whole_texts})


def _attributes(items: Iterable[Item]) -> Iterator[Cell]:
    for item in items:
        for name in attrs(item.at.node) if item.name else ():
            reading = Reading(attribute=name)
            if is_readable(item, reading):
                yield Cell(item, reading)


def has_other_role(cell: Cell, row: Row, name: str, recorded: ColumnProfile) -> bool:
    """Is this marked as an old price, a cost of shipping or a badge, and the field was not?"""
    roles: set[str] = set()
    for item in row.path_to(cell.item):
        roles |= roles_of(item.at.node) | roles_named([item.caption])
    return not roles.difference([STRUCK, LAZY]).issubset(recorded.own_roles(name))


def may_be_old_price(text: str, spot: Spot, row: Row, name: str, recorded: ColumnProfile) -> bool:
    """Does this price stand in a new place, with a somewhat lower one in its row?

    That is how a reduced product looks, and generated class names do not say which is struck out.
    """
    if TEXT in recorded.looks or not is_money(look_of(text)) or FORMER in recorded.own_roles(name):
        return False
    if recorded.lower_prices and recorded.label and spot.label == recorded.label:
        return False  # It always had lower ones beside it, as a total has, and it has its label.
    if shape_in(spot.position) in map(shape_in, recorded.positions):
        return False
    for cell, *_ in by_place(cells_of(row, in_attributes=False)):
        if not has_look(cell.value, recorded.looks) or has_other_role(cell, row, name, recorded):
            continue
        if size_of(cell.value) < size_of(text) <= _MOST_DRIFT * size_of(cell.value):
            return True
    return False


def may_have_become(old: str, new: str, recorded: ColumnProfile) -> bool:
    """Could the value of one product have gone from the old text to the new?"""
    if new in recorded.words:
        return True
    if not has_look(new, recorded.looks):
        return False
    if old in recorded.words or look_of(old) == URL:
        return True
    if look_of(old) == DATE:
        return _date_form(old) == _date_form(new)
    less, greater = sorted([size_of(old), size_of(new)])
    return greater <= _MOST_DRIFT * less or greater - less <= _SMALL_STEP


def _date_form(text: str) -> str:
    """Return a date with "a" for each word and "0" for each number: "a 0, 0" for "Mar 3, 2016"."""
    return re.sub(r"\d+[a-z]*", "0", re.sub(r"\b[^\W\d]+", "a", text))


def is_marked_as_before(cell: Cell, row: Row, recorded: ColumnProfile) -> bool:
    """Has this cell the label or the classes that the field had?"""
    spot = spot_of(cell.item.at, row.head.at)
    if TEXT in recorded.looks and _may_only_share_marks(spot.position, recorded):
        return False
    if recorded.label and spot.label == recorded.label:
        return True
    return bool(recorded.classes) and spot.classes.issuperset(recorded.classes)


def _may_only_share_marks(position: str, recorded: ColumnProfile) -> bool:
    """Could the element at this position have the field's label or class, and not be the field?

    It could if an element is gone from around it, since that may have been the field. And a
    field that was the first of several matches is known only by its place.
    """
    if not recorded.positions:
        return False
    if recorded.matches > 1 and not as_field(recorded.written).is_list:
        return shape_in(position) not in map(shape_in, recorded.positions)
    return _neighbour_count(position) < min(map(_neighbour_count, recorded.positions))


def stands_as_before(cell: Cell, row: Row, recorded: ColumnProfile) -> bool:
    """Is this cell as deep as the field was, with no element gone from around it?

    If one is gone, that may have been the field, and this its neighbour.
    """
    spot = spot_of(cell.item.at, row.head.at)
    if recorded.label and spot.label and spot.label != recorded.label:
        return False
    now = _sibling_counts(spot.position)
    before = [_sibling_counts(position) for position in recorded.positions]
    as_deep = [counts for counts in before if len(counts) == len(now)]
    return any(all(map(operator.ge, now, counts)) for counts in as_deep)


def _neighbour_count(position: str) -> int:
    """How many elements stand beside those on the path to a position."""
    return sum(count - 1 for count in _sibling_counts(position))


def _sibling_counts(position: str) -> list[int]:
    """The 6 and the 1 of "td 2/6 > a 1/1"."""
    return [int(count) for count in re.findall(r"/(\d+)", position)]
