"""Finding a recipe's rows in a changed page."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import Any

from shtml.scraping.fields.notation import as_field
from shtml.scraping.fields.rows import as_each, locate_rows
from shtml.scraping.infer import (
    Example,
    Listing,
    Row,
    best_listing,
    innermost_rows,
    selector_for_rows,
    value_in,
)
from shtml.scraping.items import Item, common_ancestor
from shtml.scraping.recipes.fit.checks import problems_with
from shtml.scraping.recipes.repair.evidence import Evidence, Rows
from shtml.scraping.recipes.repair.lists import list_built_as_before
from shtml.scraping.recipes.repair.names import (
    NamedRow,
    is_in_sibling,
    met_again,
    named_rows,
    remembered_cells,
)

_MOST_SIBLINGS = 40  # In one record.


def possible_rows(evidence: Evidence) -> Iterator[Rows]:
    """The rows of the old selector if it still works, and then those that can be learnt.

    A list that is as long as it was comes before one that is not.
    """
    named = named_rows(evidence)
    old = _rows_of(evidence.recipe.each, evidence, _had_siblings(evidence))
    is_old_list = False
    if _still_works(old, len(named), evidence):
        yield old
        is_as_long = len(old.every) == evidence.profile.page_size
        is_familiar = bool(old.remembered) or evidence.is_in_place(old)
        is_old_list = bool(old.examples) or (is_familiar and is_as_long)
    tried = {(old.each, _had_siblings(evidence))}
    of_other_length = []
    for listing, is_proved_by_build in _lists_to_try(named, evidence):
        if is_old_list and not _are_same_rows(listing.rows, old.every):
            continue  # The rows are right. That a field fits in other rows proves nothing.
        if is_old_list and [row.head for row in listing.rows] == [row.head for row in old.every]:
            continue  # It has been tried.
        each = selector_for_rows(listing, evidence.survey)
        if as_each(evidence.recipe.each).is_optional:
            each += "?"
        with_siblings = listing.spans_siblings or _had_siblings(evidence)
        if (each, with_siblings) in tried:
            continue
        tried.add((each, with_siblings))
        rows = _rows_of(each, evidence, with_siblings)
        if len(rows.examples) < len(evidence.examples):
            continue
        if not (rows.remembered or rows.examples or is_proved_by_build):
            continue
        if _leaves_out_a_name(rows, named):
            continue
        if len(rows.every) == evidence.profile.page_size:
            yield rows
        else:
            of_other_length.append(rows)
    yield from of_other_length


def _lists_to_try(named: Sequence[NamedRow], evidence: Evidence) -> Iterator[tuple[Listing, bool]]:
    """Each list that may be the recipe's, and whether the build of its rows is proof enough."""
    columns = {}
    for name in evidence.recipe.fields:
        if name in evidence.profile.columns and not evidence.is_in_attribute(name):
            columns[name] = evidence.profile.columns[name]
    built = list_built_as_before(evidence.profile, columns, evidence.survey)
    if built:
        yield built, not _has_lost_its_names(built, named, evidence)
    for listing in _listings(named, evidence):
        yield listing, False
        for other in _as_long_as_before(listing, evidence):
            yield other, False


def _as_long_as_before(listing: Listing, evidence: Evidence) -> Iterator[Listing]:
    """Yield other choices of rows around the known ones, if they are as many as the rows were.

    The recipe may have read one tab of several. Or some rows with the same class may stand apart
    from the others, and some of their neighbours be no rows.
    """
    page_size = evidence.profile.page_size
    if len(listing.rows) == page_size:
        return
    box = common_ancestor(row.head for row in listing.known)
    in_the_box = [row for row in listing.rows if box in row.head.upward()]
    if len(in_the_box) == page_size:
        yield replace(listing, rows=in_the_box)
    by_head = {row.head: row for row in listing.rows}
    for word in sorted(frozenset.intersection(*(row.head.marks for row in listing.known))):
        heads = [item for item in evidence.survey.visible if word in item.marks]
        if len(heads) == page_size:
            yield replace(listing, rows=[by_head.get(head, Row(head)) for head in heads])


def _has_lost_its_names(listing: Listing, named: Sequence[NamedRow], evidence: Evidence) -> bool:
    """Are most remembered names in another list, which is at least as long as the old one?"""
    if len(named) <= len(evidence.recipe.rows) / 2:
        return False
    names = [row.item for row in named]
    if any(row.root_of(name) for row in listing.rows for name in names):
        return False
    return len(names[0].same_path) >= evidence.profile.page_size


def _leaves_out_a_name(rows: Rows, named: Sequence[NamedRow]) -> bool:
    """Do these rows have most of the remembered names of a list, but not all of them?"""
    inside = {item for row in rows.every for item in row.items}
    held = [row for row in named if any(cell.item in inside for cell in row.name.cells)]
    return len(named) / 2 < len(held) < len(named)


def _are_same_rows(rows: list[Row], others: list[Row]) -> bool:
    """Is each of these rows in the other one of its turn, or around it?"""
    if len(rows) != len(others):
        return False
    pairs = zip(rows, others, strict=True)
    return all(row.root_of(other.head) or other.root_of(row.head) for row, other in pairs)


def _had_siblings(evidence: Evidence) -> bool:
    """Did any field of the recipe read from the siblings of its row?"""
    return any(is_in_sibling(name, evidence) for name in evidence.recipe.fields)


def _still_works(rows: Rows, named_count: int, evidence: Evidence) -> bool:
    """Are these rows, which the old selector matches, still the recipe's list?

    `named_count` says how many remembered names were found anywhere in the page.
    """
    if not rows.every or len(rows.examples) < len(evidence.examples):
        return False
    if len(rows.remembered) < named_count / 2 and not evidence.is_in_place(rows):
        return False  # The remembered rows are in another list, and this one has moved.
    only_rows = replace(evidence.recipe, fields=_unchecked_fields(evidence), next=None)
    return not problems_with(only_rows, evidence.tree)


def _unchecked_fields(evidence: Evidence) -> dict[str, Any]:
    """Fields that cannot fail, and that still show which siblings belong to a record."""
    fields: dict[str, Any] = {"": ":scope?"}
    for name, written in evidence.recipe.fields.items():
        if is_in_sibling(name, evidence):
            lenient = replace(as_field(written), steps=(), is_list=False, is_optional=True)
            fields[f"{name} (unchecked)"] = lenient.written()
    return fields


def _rows_of(each: str, evidence: Evidence, with_siblings: bool) -> Rows:
    """Return the rows that a selector matches, with the examples and remembered rows in them."""
    by_place = {item.at.indices: item for item in evidence.survey.items}
    heads = [by_place[at.indices] for at in locate_rows(each, evidence.tree)]
    rows = _with_siblings(heads) if with_siblings else [Row(head) for head in heads]
    examples = {}
    for example in evidence.examples:
        holding = [row for row in rows if _holds(row, example)]
        if holding:
            examples[innermost_rows(holding)[0]] = example
    return Rows(each, rows, met_again(rows, evidence), examples)


def _with_siblings(heads: list[Item]) -> list[Row]:
    """Each head with the siblings that come before the next, or before what holds the next."""
    stops = {item for head in heads for item in head.upward()}
    return [_row_up_to(stops, head) for head in heads]


def _row_up_to(stops: set[Item], head: Item) -> Row:
    """Return the row of a head and its later siblings, up to the first that is in `stops`."""
    later = head.parent.children[head.place :] if head.parent else []
    return Row(head, tuple(takewhile(lambda item: item not in stops, later[:_MOST_SIBLINGS])))


def _holds(row: Row, example: Example) -> bool:
    """Has this row every value of the example?"""
    given = [value for value in example.values() if value.cells]
    return all(any(row.root_of(cell.item) for cell in value.cells) for value in given)


def _listings(named: Sequence[NamedRow], evidence: Evidence) -> Iterator[Listing]:
    """Yield the lists that `infer` finds around the examples or the names, and then two more.

    Those have a row for each element that is like the names, or that also stands as they do.
    """
    names = [row.example for row in named]
    for examples in (evidence.examples, _with_other_values(named, evidence), names):
        if examples and (listing := best_listing(examples, evidence.survey)):
            yield listing
    if names:
        known = {row.item: row.example for row in named}
        kinds = {item.kind for item in known}
        alike = [item for item in next(iter(known)).same_path if item.kind in kinds]
        yield _around(alike, known)
        yield _around(_placed_like(list(known), alike), known)


def _placed_like(models: list[Item], alike: list[Item]) -> list[Item]:
    """Return the items that stand where the models do, at each level where the models agree."""
    kept = alike
    for level in range(len(models[0].path)):
        places = {model.upward()[level].place_by_name for model in models}
        if len(places) == 1:
            kept = [item for item in kept if item.upward()[level].place_by_name in places]
    return kept


def _around(alike: list[Item], known: dict[Item, Example]) -> Listing:
    """Return a listing with a row around each of these names, as large as holds only that one."""
    names_held = Counter(outer for item in alike for outer in item.upward())

    def own_levels(item: Item) -> int:
        return len([outer for outer in item.upward() if outer.name and names_held[outer] == 1])

    level = min(map(own_levels, alike)) - 1
    rows = {item: Row(item.upward()[level]) for item in alike if item.is_visible or item in known}
    return Listing(list(rows.values()), {rows[item]: known[item] for item in known})


def _with_other_values(named: Sequence[NamedRow], evidence: Evidence) -> list[Example]:
    """Each name, with the values of its row that are still beside it."""
    fuller = []
    for row in named:
        near = _surroundings(row.item)
        values = row.example
        for name in evidence.recipe.fields:
            cells = remembered_cells(row.remembered, name, near, evidence)
            if cells and name not in values:
                values[name] = value_in([cells[0].value], cells)
        fuller.append(values)
    return fuller


def _surroundings(name: Item) -> Row:
    """The largest element around a name that has no other like it, with its later siblings."""
    others = [item for item in name.same_path if item.kind == name.kind and item is not name]
    shared = {outer for item in others for outer in item.upward()}
    own = [item for item in name.upward() if item not in shared and item.name]
    return _row_up_to(shared, own[-1])
