"""Finding the list that the examples are in.

A *holder* is a smallest element that holds all of an example's values. Either the holder or an
element around it is the example's row, or the record is a run of the holder's children, as a `dt`
and its `dd` are. Each of those choices gives a list of rows, and the best list wins.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from shtml.scraping.infer.cells import Row, innermost_rows
from shtml.scraping.infer.examples import Example, Value, one_for_each_cursor, present
from shtml.scraping.infer.likeness import element_likeness
from shtml.scraping.infer.membership import are_parts, goes_on, heads_like, rows_like
from shtml.scraping.items import OUTER_LEVELS, Item, Survey, is_plainly_same_kind

# Bounds on the search.
_MOST_HOLDERS = 8
_MOST_LEVELS = 6
_MOST_SIBLINGS = 40  # In one record.

_SHARE_CONTINUED = 0.5  # In a list of records over siblings, so many must really go on there.

# What a row counts for when lists are compared by length. An ordinary row counts for 1.
_IN_AN_ASIDE = 0.2
_WITHOUT_TEXT = 0.5
_SHOWN_ELSEWHERE = 0.5  # It has a value only in an attribute, though the page shows that value.
_BARE_VALUE = 0.9  # A row that is only its value has no build to be recognised by.
_OVER_SIBLINGS = 0.8  # So a record in one element is preferred.
_EACH_IN_A_WRAPPER = 0.97  # The wrappers are the rows, even if a rare one holds two of these.
_MOST_PARENTS_OF_SIBLINGS = 0.97  # For each row. With more, nearly all have one to themselves.


@dataclass(frozen=True)
class Listing:
    """Some rows, and what the examples say is in them. Each value has only its row's cells."""

    rows: list[Row]
    known: dict[Row, Example]

    @property
    def model(self) -> Row:
        """The row of the fullest example."""
        return max(self.known, key=lambda row: len(present(self.known[row])))

    @property
    def spans_siblings(self) -> bool:
        """Does a record go on in the siblings of its first element?"""
        return any(row.siblings for row in self.rows)

    def values_of(self, name: str) -> dict[Row, Value]:
        """What the examples say about one field."""
        return {row: example[name] for row, example in self.known.items() if name in example}


class _Guess(NamedTuple):
    """An element that may be the head of the example's row, with the heads of all rows if it is."""

    model: Item
    heads: list[Item]


class _Merit(NamedTuple):
    """How good a listing is. Merits are compared part by part, and the greatest is the best."""

    weighted_length: float
    are_siblings: bool
    is_marked: bool
    depth_bonus: int


def best_listing(examples: list[Example], survey: Survey) -> Listing | None:
    """The longest list in the main part of the page that has a row for each example."""
    found = list(_listings(examples, survey))
    scattered = [part for example in examples for part in one_for_each_cursor(example)]
    if len(scattered) > len(examples):
        found += filter(_keeps_fields_apart, _listings(scattered, survey))
        # Rows are sought by their likeness to the first example, whose value some rows may lack.
        commonest_first = sorted(scattered, key=_how_common, reverse=True)
        if commonest_first[0] is not scattered[0]:
            found += filter(_keeps_fields_apart, _listings(commonest_first, survey))
    return max(found, key=lambda listing: _merit(listing, examples), default=None)


def relisted(listing: Listing, heads: list[Item]) -> Listing:
    """The listing with the rows that its selector really matches, which may be a few more."""
    rows = _with_siblings(heads) if listing.spans_siblings else [Row(head) for head in heads]
    by_head = {row.head: row for row in rows}
    known = {by_head[row.head]: example for row, example in listing.known.items()}
    return Listing(rows, known)


def _how_common(example: Example) -> int:
    """How many elements are of the same kind and place as the example's rarest value."""
    items = [value.cells[0].item for value in example.values() if value.cells]
    counts = [len([each for each in item.same_path if each.kind == item.kind]) for item in items]
    return min(counts, default=0)


def _listing_of(heads: list[Item], examples: list[Example]) -> Listing | None:
    """The rows that begin with these heads. None if one of the examples is in none of them."""
    alone = _placed(examples, [Row(head) for head in heads])
    return alone or _placed(examples, _with_siblings(heads))


def _listings(examples: list[Example], survey: Survey) -> Iterator[Listing]:
    """Yield every listing that has a row for each example. The fullest example leads the search."""
    by_fullness = sorted(examples, key=lambda example: -len(present(example)))
    fullest = present(by_fullness[0])
    shown = _as_shown(fullest)
    for holder in dict.fromkeys([*_holders(shown, survey), *_holders(fullest, survey)]):
        for model, heads in [
            *_rows_around(holder, fullest, survey),
            *_runs_inside(holder, shown, survey),
        ]:
            listing = _listing_of(heads, by_fullness)
            if listing is None:
                listing = _listing_of(_widened(heads, model, by_fullness, survey), by_fullness)
            if listing and (not listing.spans_siblings or _is_run(listing)):
                yield listing


def _as_shown(example: Example) -> Example:
    """The example without the attributes that only repeat a text, as an `alt` may."""
    found = {}
    for name, value in example.items():
        shown = tuple(cell for cell in value.cells if not cell.reading.attribute)
        found[name] = replace(value, cells=shown or value.cells)
    return found


def _holders(example: Example, survey: Survey) -> list[Item]:
    """The innermost elements that hold every value. Of those that are alike, the first will do."""
    holding = set(survey.items) | {survey.top}
    for value in example.values():
        holding &= {item for cell in value.cells for item in cell.item.upward()}
    kinds: dict[object, Item] = {}
    for item in sorted(holding, key=_document_order):
        if holding.isdisjoint(item.children):
            kinds.setdefault(tuple((outer.kind, outer.id) for outer in item.upward()), item)
    return list(kinds.values())[:_MOST_HOLDERS]


def _rows_around(holder: Item, example: Example, survey: Survey) -> list[_Guess]:
    """Return a guess for the holder as the example's row, and one for each element around it.

    The climb ends at an element that holds several rows, unless those are parts of one record, or
    its replies.
    """
    guesses: list[_Guess] = []
    for model in _innermost_row(holder, example).upward()[:_MOST_LEVELS]:
        if not model.name or model is survey.top:
            break
        if guesses and _holds_several(model, guesses[-1].heads) and not _has_replies(model):
            inner = guesses[-1]
            if not are_parts(inner.heads, inner.model, model, example):
                break
            guesses = [guess for guess in guesses if not _holds_several(model, guess.heads)]
        heads = rows_like(model, _within(Row(model), example), survey)
        guesses.append(_Guess(model, heads))
    return guesses


def _holds_several(wrapper: Item, rows: list[Item]) -> bool:
    return len([row for row in rows if wrapper in row.upward()]) > 1


def _has_replies(item: Item) -> bool:
    """Has this element others of its own kind inside it, as a comment has?"""
    return any(is_plainly_same_kind(inner, item) for inner in item.downward() if inner is not item)


def _innermost_row(holder: Item, example: Example) -> Item:
    """Return the smallest element that may be the example's row.

    That is the holder, unless a lone value fills a table cell. Then it is the table's row, since
    the values like it run down a column.
    """
    if len(example) > 1:
        return holder
    for item in takewhile(lambda item: item.text == holder.text, holder.upward()):
        if item.name in ("td", "th") and item.parent:
            is_card = any(inner.name == "img" for inner in item.downward())
            has_other_rows = len(item.parent.same_path) > 1
            return item.parent if has_other_rows and not is_card else holder
    return holder


def _runs_inside(holder: Item, example: Example, survey: Survey) -> Iterator[_Guess]:
    """Yield a guess for each short run of the holder's children that has all of the values."""
    places_by_value = [_children_with(value, holder) for value in example.values()]
    if not all(places_by_value):
        return
    for start, end in _covering_runs(places_by_value):
        model, *rest = holder.children[start - 1 : end]
        if 0 < len(rest) <= _MOST_SIBLINGS:
            own_values = present(_within(Row(model), example))
            yield _Guess(model, heads_like(model, rest, own_values, survey))


def _covering_runs(places_by_value: list[list[int]]) -> Iterator[tuple[int, int]]:
    """Yield the first and last place of each short run that has a place of every value.

    Each run starts at or before the first place of the rarest value.

    >>> list(_covering_runs([[3], [2, 4, 6]]))
    [(2, 3), (3, 4)]
    """
    anchor = min(places_by_value, key=len)[0]
    starts = set()
    for places in places_by_value:
        starts.add(max((place for place in places if place <= anchor), default=anchor))
    for start in sorted(starts):
        remaining = [[place for place in places if place >= start] for places in places_by_value]
        if all(remaining):
            yield start, max(places[0] for places in remaining)


def _children_with(value: Value, holder: Item) -> list[int]:
    """The places of the holder's children that have the value, in order."""
    paths = [cell.item.upward() for cell in value.cells]
    return sorted({item.place for path in paths for item in path if item.parent is holder})


def _widened(heads: list[Item], model: Item, examples: list[Example], survey: Survey) -> list[Item]:
    """The heads, and those like the row of each example that is not among them."""
    found = list(heads)
    for example in map(present, examples[1:]):
        if _listing_of(found, [example]):
            continue
        around = [item for holder in _holders(example, survey) for item in holder.upward()]
        rivals = [item for item in around if item.name == model.name and item not in model.upward()]
        if rivals:
            own = max(rivals, key=lambda item: element_likeness(item, model))
            found += rows_like(own, _within(Row(own), example), survey)
    return sorted(set(found), key=_document_order)


def _with_siblings(heads: list[Item]) -> list[Row]:
    """Each head with the siblings that come before the next head."""
    starts = set(heads)
    rows = []
    for head in heads:
        family = head.parent.children if head.parent else []
        later = family[head.place : head.place + _MOST_SIBLINGS]
        rows.append(Row(head, tuple(takewhile(lambda item: item not in starts, later))))
    return rows


def _is_run(listing: Listing) -> bool:
    """Do these records, which span siblings, really follow one another in a parent?

    If each has a parent to itself, that parent is the better row.
    """
    whole = _continued_rows(listing)
    if len(whole) < _SHARE_CONTINUED * len(listing.rows):
        return False
    if len({row.head.parent for row in listing.rows}) == 1:
        return len(listing.rows) > 1
    return len({row.head.parent for row in whole}) < len(whole)


def _continued_rows(listing: Listing) -> list[Row]:
    """The rows that have some field in their siblings, as an example has."""
    if listing.model.head.name == "dt":  # The markup says so, even if few terms have a definition.
        return listing.rows
    beside = []
    for row, example in listing.known.items():
        for value in example.values():
            if value.cells and row.root_of(value.cells[0].item) is not row.head:
                beside.append((value.cells[0], row))
    return [row for row in listing.rows if any(goes_on(row, *model) for model in beside)]


def _placed(examples: list[Example], rows: list[Row]) -> Listing | None:
    """Return a listing with each example in a row that has all of its values, or else None."""
    known: dict[Row, Example] = {}
    for example in examples:
        fitting = _rows_with(example, rows)
        if not fitting:
            return None
        unused = [row for row in fitting if row not in known]
        row = (unused or fitting)[0]
        known[row] = known.get(row, {}) | _with_equal_values_apart(_within(row, example))
    return Listing(rows, known)


def _rows_with(example: Example, rows: list[Row]) -> list[Row]:
    """The rows that have all of the example's values. Of nested rows, only the innermost."""
    for value in present(example).values():
        around = {item for cell in value.cells for item in cell.item.upward()}
        rows = [row for row in rows if not around.isdisjoint([row.head, *row.siblings])]
    return innermost_rows(rows)


def _within(row: Row, example: Example) -> Example:
    """The example with only the cells that are in a row. A value that has none there is missing."""
    found = {}
    for name, value in example.items():
        cells = tuple(cell for cell in value.cells if row.root_of(cell.item))
        found[name] = replace(value, cells=cells) if cells else Value(is_list=value.is_list)
    return found


def _with_equal_values_apart(example: Example) -> Example:
    """Return the example with a different place, in page order, for each of its equal values."""
    found = dict(example)
    for name, value in present(example).items():
        sharing = [other for other in example if example[other].cells == value.cells]
        shown = [cell for cell in value.cells if not cell.reading.attribute]
        items = {cell.item for cell in shown}
        places = sorted((item for item in items if item.parent not in items), key=_document_order)
        if 1 < len(sharing) <= len(places):
            last_places = places[-len(sharing) :]
            own = last_places[sharing.index(name)]
            cells = tuple(cell for cell in shown if own in cell.item.upward())
            found[name] = replace(value, cells=cells, is_pinned=True)
    return found


def _keeps_fields_apart(listing: Listing) -> bool:
    """Is each field in a place of its own? If not, the rows are really the cells of larger rows."""
    field_at: dict[object, str] = {}
    for row, example in listing.known.items():
        for name, value in example.items():
            if not value.cells:
                continue
            cell = value.cells[0]
            places = tuple(item.place for item in cell.item.upward(row.head))
            first_there = field_at.setdefault((cell.reading, places), name)
            if first_there != name:
                return False
    return True


def _merit(listing: Listing, examples: list[Example]) -> _Merit:
    """Return a listing's merit, of which the main part is its number of rows."""
    head = listing.model.head
    length = len(listing.rows) * _row_weight(listing, examples)
    parents = {row.head.parent for row in listing.rows}
    are_siblings = len(parents) < _MOST_PARENTS_OF_SIBLINGS * len(listing.rows)
    if not are_siblings:
        length *= _EACH_IN_A_WRAPPER
    depth = len(head.path)
    # For a list the outermost element is the best row, and for a single record the innermost.
    depth_bonus = depth if len(listing.rows) == 1 else -depth
    return _Merit(length, are_siblings, bool(head.marks), depth_bonus)


def _row_weight(listing: Listing, examples: list[Example]) -> float:
    """Return what each row of a listing counts for: 1, or less for each sign against the list."""
    head = listing.model.head
    weight = 1.0
    if any(item.is_aside for item in head.upward()[1:-OUTER_LEVELS]):
        weight *= _IN_AN_ASIDE
    if not head.text:
        weight *= _WITHOUT_TEXT
    if _shown_names(examples) - _shown_names(list(listing.known.values())):
        weight *= _SHOWN_ELSEWHERE
    if listing.spans_siblings:
        weight *= _OVER_SIBLINGS
    elif all(value.texts == (head.text,) for value in listing.known[listing.model].values()):
        weight *= _BARE_VALUE
    return weight


def _shown_names(examples: list[Example]) -> set[str]:
    """The fields that have a value in some text, and not only in attributes."""
    return {
        name
        for example in examples
        for name, value in example.items()
        if any(not cell.reading.attribute for cell in value.cells)
    }


def _document_order(item: Item) -> tuple[int, ...]:
    return item.at.indices
