"""Learning again the fields that are read from the pages which rows link to."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from shtml.errors import QueryError, brief
from shtml.scraping.fields.field import Field, Follow
from shtml.scraping.fields.finder import matches
from shtml.scraping.fields.links import LinkFetcher
from shtml.scraping.fields.notation import as_field
from shtml.scraping.infer import Cell, Row, selectors_to
from shtml.scraping.items import Survey
from shtml.scraping.recipes.plan import Remembered, first_text
from shtml.scraping.recipes.problems import Problem, RecipeError
from shtml.scraping.recipes.readings import linked_columns, without_links
from shtml.scraping.recipes.repair.cells import (
    MOST_PLACES,
    by_place,
    cells_of,
    has_other_role,
    reads_attribute,
)
from shtml.scraping.recipes.repair.changes import Change, Revision
from shtml.scraping.recipes.repair.evidence import IN_DOUBT, InDoubt, by_values_alone
from shtml.scraping.recipes.secrets import without_secrets
from shtml.scraping.records import pages_of_rows, records
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import Tree

_MOST_PAGES = 5  # Each costs a request.
_MOST_ROUTES = 20  # To one place, the cheapest first.


@dataclass(frozen=True)
class _Visit:
    """A linked page, with the remembered row that links to it."""

    page: Cursor
    remembered: Remembered


def repair_links(revision: Revision, tree: Tree, fetcher: LinkFetcher) -> Revision:
    """A repair of the first page, with that of the fields on its linked pages added.

    A field is learnt from the values that it gave for the remembered rows. Most of those must
    still be on their pages, and in just one place. Otherwise it is a RecipeError.
    """
    fields = dict(revision.recipe.fields)
    changes = list(revision.changes)
    for name, written in revision.recipe.fields.items():
        field = as_field(written)
        if field.target is None:
            continue
        visits = list(_visits(name, revision, tree, fetcher))
        old = linked_columns(name, field)
        try:
            new = {column: _repaired(column, old[column], visits, revision) for column in old}
        except InDoubt as doubt:
            advice = "Correct that field by hand; where gives the selector of a value."
            raise RecipeError(IN_DOUBT, [Problem(str(doubt), name)], advice) from None
        if new != old:
            fields[name] = _with_targets(field, list(new.values())).written()
        for column in old:
            if new[column] != old[column]:
                samples = [_samples(target[column], visits) for target in (old, new)]
                changes.append(Change(column, str(old[column]), str(new[column]), *samples))
    if changes == revision.changes:
        return revision
    return Revision(by_values_alone(replace(revision.recipe, fields=fields)), changes)


def _with_targets(field: Field, targets: list[Field]) -> Field:
    """Return a linked field that reads these fields from its page, in place of the old ones."""
    follow = Follow(targets[0])
    if isinstance(field.target, Mapping):
        follow = Follow(dict(zip(field.target, targets, strict=True)))
    return replace(field, steps=(*field.steps[:-1], follow))


def _visits(name: str, revision: Revision, tree: Tree, fetcher: LinkFetcher) -> Iterator[_Visit]:
    """The pages of remembered rows that the first page still links to."""
    link = without_links(revision.recipe.fields)[name]
    remembered = {first_text(row, name): row for row in revision.recipe.rows}
    [page] = pages_of_rows(revision.recipe.each, {name: link}, tree)
    count = 0
    for at, values in zip(page.cursors, page.rows, strict=True):
        url = first_text(values, name)
        key = without_secrets(str(next(iter(matches(link, at)), "")))
        if url and key in remembered and count < _MOST_PAGES:
            count += 1
            yield _Visit(fetcher.document(url, at), remembered.pop(key))


def _repaired(column: str, target: Field, visits: list[_Visit], revision: Revision) -> Field:
    """Return the field for one column of the linked pages: the old one if it still works.

    Raise InDoubt if the remembered values are in several places, or in none.
    """
    known = [visit for visit in visits if first_text(visit.remembered, column)]
    if not known or target.target is not None or _gives_remembered(target, column, known):
        return target
    by_values: dict[tuple[str | None, ...], Field] = {}
    for field in _fields_to_remembered(column, target, known, revision):
        by_values.setdefault(tuple(_value(field, visit.page) for visit in visits), field)
    if len(by_values) == 1:
        return next(iter(by_values.values()))
    if not by_values and all(_value(target, visit.page) for visit in known):
        return target  # Its values have changed, as stock does. The run will check their looks.
    value = brief(first_text(known[0].remembered, column))
    where = "in several places" if by_values else "in no place that most of those pages share"
    raise InDoubt(f"on the linked pages, the values of {target}, such as {value}, are {where}")


def _fields_to_remembered(
    column: str, target: Field, known: list[_Visit], revision: Revision
) -> Iterator[Field]:
    """Yield, for each place with a remembered value, the cheapest field that gives most of them."""
    recorded = revision.recipe.profile.columns.get(column) if revision.recipe.profile else None
    for visit in known:
        whole = Row(Survey(visit.page).items[0])
        wanted = first_text(visit.remembered, column)
        cells = cells_of(whole, reads_attribute(target))
        places = by_place(cell for cell in cells if _after_steps(target, cell) == wanted)
        for cell, *_ in places[:MOST_PLACES]:
            if recorded and has_other_role(cell, whole, column, recorded):
                continue
            fields = _fields_to(cell, whole, target, visit.page)
            yield from [one for one in fields if _gives_remembered(one, column, known)][:1]
        if places:
            return


def _fields_to(cell: Cell, whole: Row, target: Field, page: Cursor) -> Iterator[Field]:
    """The fields whose first match is this cell, and which have no other unless they are lists."""
    choices = selectors_to(cell, whole, target.is_list)
    for choice in choices[:_MOST_ROUTES]:
        source = as_field(cell.reading.written(choice.text, is_optional=False)).source
        field = replace(target, source=source)
        texts = matches(field, page)
        if texts[:1] == [cell.source_text] and (target.is_list or len(texts) == 1):
            yield field


def _gives_remembered(field: Field, column: str, known: list[_Visit]) -> bool:
    """Does it give most of the remembered values? One short value may be there by chance."""
    values = [first_text(visit.remembered, column) for visit in known]
    same = [
        old for old, visit in zip(values, known, strict=True) if _value(field, visit.page) == old
    ]
    return len(same) > len(known) / 2 and len("".join(set(same))) > 1


def _value(field: Field, page: Tree) -> str | None:
    """A field's finished value, or the first of them, as a recipe remembers it."""
    try:
        [row] = records(":root", {"value": field}, page)
    except QueryError:
        return None
    values = row["value"] if field.is_list else [row["value"]]
    return next((without_secrets(str(value)) for value in values if value is not None), None)


def _after_steps(target: Field, cell: Cell) -> str | None:
    """Return the value that a cell's text would have after the field's steps."""
    if not target.steps:
        return without_secrets(cell.source_text or "")
    return _value(replace(as_field(":scope"), steps=target.steps), ("p", cell.source_text or ""))


def _samples(field: Field, visits: list[_Visit]) -> str:
    texts = [matches(field, visit.page) for visit in visits]
    return ", ".join(brief(found[0]) for found in texts if found) or "nothing"
