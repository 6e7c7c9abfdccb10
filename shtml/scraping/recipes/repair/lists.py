"""Finding a recipe's list by how its rows are built, whatever products it has now."""

from collections.abc import Iterator, Mapping

from shtml.scraping.infer import Cell, Listing, Row, value_in
from shtml.scraping.items import Item, Survey
from shtml.scraping.recipes.profile import ColumnProfile, Profile
from shtml.scraping.recipes.repair.places import items_in_place, may_be_value, recorded_shapes
from shtml.scraping.recipes.spots import container_of

_LEAST_FIELDS = 2  # A menu has one text in each row too.
_LEAST_ROWS = 3


def list_built_as_before(
    profile: Profile, columns: Mapping[str, ColumnProfile], survey: Survey
) -> Listing | None:
    """The one list whose rows have these columns where they were. None if there is not just one.

    It must also be as long as the old list, or stand in a container of the same name.
    """
    usual = {name: column for name, column in columns.items() if column.filled > profile.rows / 2}
    shapes = {frozenset(recorded_shapes(column)) for column in usual.values()}
    if len(shapes) < _LEAST_FIELDS:
        return None
    required = [column for column in usual.values() if column.filled == profile.rows]
    found: list[Listing] = []
    for model, peers in _lists_like(usual, survey):
        rows = peers
        if len(peers) != profile.page_size:
            rows = [row for row in peers if row is model or _is_row(row, required)]
        is_in_place = container_of(model.head.at) in profile.containers
        if len(rows) != profile.page_size and not (is_in_place and rows == peers):
            continue
        if any(_is_inside(model.head, other) for other in found):
            continue
        example = {}
        for name, item in _fields_in(model, usual).items():
            example[name] = value_in([item.full_text], [Cell(item)])
        found.append(Listing(rows, {model: example}))
    if len(found) != 1:
        return None
    return found[0]


def _lists_like(
    columns: Mapping[str, ColumnProfile], survey: Survey
) -> Iterator[tuple[Row, list[Row]]]:
    """Each list in which most rows have all of the columns in place, with one such row."""
    seen: set[Item] = set()
    for item in survey.visible:
        if item in seen or len(item.same_path) < _LEAST_ROWS:
            continue
        if len(_fields_in(Row(item), columns)) < len(columns):
            continue
        heads = [peer for peer in survey.peers(item) if peer.is_visible and peer.text]
        seen.update(heads)
        peers = [Row(head) for head in heads]
        whole = [row for row in peers if len(_fields_in(row, columns)) == len(columns)]
        if len(whole) >= _LEAST_ROWS and len(whole) > len(peers) / 2:
            yield whole[0], peers


def _fields_in(row: Row, columns: Mapping[str, ColumnProfile]) -> dict[str, Item]:
    """For each column that has one, the innermost element in its place with a value of its kind."""
    found = {}
    for name, recorded in columns.items():
        for item in items_in_place(row, recorded):
            if item.text and may_be_value(item.full_text, recorded):
                found[name] = item
    return found


def _is_row(row: Row, required: list[ColumnProfile]) -> bool:
    """Has this row, anywhere in it, a possible value for each required column?

    A reduced product passes, though it is built in a new way. A heading does not.
    """
    texts = {item.full_text for item in row.items if item.text}
    if len(texts) < _LEAST_FIELDS:
        return False
    return all(any(may_be_value(text, column) for text in texts) for column in required)


def _is_inside(item: Item, listing: Listing) -> bool:
    """Is this item one of the listing's rows, or inside one?"""
    return any(row.head in item.upward() for row in listing.rows)
