"""Finding a recipe's rows in a changed page, and which of them are the remembered ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Any

from shtml.errors import counted
from shtml.scraping.fields.field import PageUrl
from shtml.scraping.fields.notation import as_field
from shtml.scraping.fields.rows import as_each, locate_rows
from shtml.scraping.infer.cells import Cell, Row
from shtml.scraping.infer.each import selector_for_rows
from shtml.scraping.infer.examples import Example
from shtml.scraping.infer.listings import Listing, best_listing
from shtml.scraping.items import Item, Survey
from shtml.scraping.recipes.column import Remembered, first_text
from shtml.scraping.recipes.fit.checks import problems_with
from shtml.scraping.recipes.lookalikes import lookalikes
from shtml.scraping.recipes.looks import URL, is_exact, look_of
from shtml.scraping.recipes.profile import Profile
from shtml.scraping.recipes.recipe import Recipe
from shtml.scraping.recipes.repair.cells import cells_showing, reads_attribute, value_in
from shtml.scraping.recipes.repair.lists import list_built_as_before
from shtml.scraping.recipes.spots import container_of
from shtml.tree.grammar import Tree

_MOSTLY_DISTINCT = 0.7  # A column with this share of different values tells rows apart.
_SHORTEST_NAME = 3
_MOST_SIBLINGS = 40  # In one record.
_PAGE_GROWTH = 2  # A list that is longer or shorter by more than this factor may be another list.
_OUTER_LEVELS = 3  # The classes of `body` and its like may name a sidebar that is elsewhere.
_TO_A_SIBLING = re.compile(r"(^|[(,'])\s*(:scope\s*)?[+~]|following-sibling")


class NotSure(Exception):
    """A repair is not established. The message says why."""


@dataclass(frozen=True)
class Scene:
    """A changed page, with the recipe that no longer fits it and the user's examples."""

    recipe: Recipe
    profile: Profile
    tree: Tree
    survey: Survey
    examples: list[Example]

    def is_in_attribute(self, name: str) -> bool:
        """Does this field read an attribute?"""
        return reads_attribute(as_field(self.recipe.fields[name]))

    @property
    def telling_fields(self) -> list[str]:
        """The fields whose values tell one row from another."""
        names = []
        for name, written in self.recipe.fields.items():
            column = self.profile.columns.get(name)
            if column is None or isinstance(as_field(written).source, PageUrl):
                continue
            if column.distinct >= _MOSTLY_DISTINCT * column.filled:
                names.append(name)
        return names


@dataclass(frozen=True)
class Rows:
    """What a selector matches, and what is known to be in some of those rows."""

    each: str
    every: list[Row]
    remembered: Mapping[Row, Remembered]
    examples: dict[Row, Example]


def possible_rows(scene: Scene) -> Iterator[Rows]:
    """The rows of the old selector if it still works, and then those that can be learnt.

    A list that is as long as it was comes before one that is not.
    """
    named = _named_rows(scene)
    old = _rows_of(scene.recipe.each, scene, _had_siblings(scene))
    is_old_list = False
    if _still_works(old, len(named), scene):
        yield old
        is_old_list = bool(old.remembered) and len(old.every) == scene.profile.page_size
    tried = {(old.each, _had_siblings(scene))}
    of_other_length = []
    for listing, is_proved_by_build in _lists_to_try(named, scene):
        if is_old_list and not _overlap(listing.rows, old.every):
            continue  # Another list shows the same things, and may show what this one has lost.
        each = selector_for_rows(listing, scene.survey)
        if as_each(scene.recipe.each).is_optional:
            each += "?"
        with_siblings = listing.spans_siblings or _had_siblings(scene)
        if (each, with_siblings) in tried:
            continue
        tried.add((each, with_siblings))
        rows = _rows_of(each, scene, with_siblings)
        if len(rows.examples) < len(scene.examples):
            continue
        if not (rows.remembered or rows.examples or is_proved_by_build):
            continue
        if _leaves_out_a_name(rows, named):
            continue
        if len(rows.every) == scene.profile.page_size:
            yield rows
        else:
            of_other_length.append(rows)
    yield from of_other_length


def _lists_to_try(
    named: Sequence[tuple[Remembered, Example]], scene: Scene
) -> Iterator[tuple[Listing, bool]]:
    """Each list that may be the recipe's, and whether the build of its rows is proof enough."""
    columns = {}
    for name in scene.recipe.fields:
        if name in scene.profile.columns and not scene.is_in_attribute(name):
            columns[name] = scene.profile.columns[name]
    built = list_built_as_before(scene.profile, columns, scene.survey)
    if built:
        yield built, not _has_lost_its_names(built, named, scene)
    for listing in _listings(named, scene):
        yield listing, False


def _has_lost_its_names(
    listing: Listing, named: Sequence[tuple[Remembered, Example]], scene: Scene
) -> bool:
    """Are most remembered names in another list of the old length? Then that may be the one."""
    if 2 * len(named) <= len(scene.recipe.rows):
        return False
    names = [value.cells[0].item for _, example in named for value in example.values()]
    if any(row.root_of(name) for row in listing.rows for name in names):
        return False
    return len(names[0].same_path) >= scene.profile.page_size


def _leaves_out_a_name(rows: Rows, named: Sequence[tuple[Remembered, Example]]) -> bool:
    """Do these rows have most of the remembered names of a list, but not all of them?"""
    inside = {item for row in rows.every for item in row.items}
    held = []
    for _, example in named:
        [name] = example.values()
        if any(cell.item in inside for cell in name.cells):
            held.append(name)
    return len(named) / 2 < len(held) < len(named)


def _overlap(rows: list[Row], others: list[Row]) -> bool:
    """Is one of these rows in one of the others, or around it?"""
    return any(
        row.root_of(other.head) or other.root_of(row.head) for row in rows for other in others
    )


def check_rows(rows: Rows, scene: Scene) -> None:
    """Raise NotSure if newly learnt rows may be more or fewer than the recipe meant."""
    if rows.each == scene.recipe.each:
        return
    count = len(rows.every)
    before = scene.profile.page_size
    doubt = f"{rows.each} would give {counted(count, 'row')}, and the page had {before}"
    passed_over = len(lookalikes([row.head.at for row in rows.every]))
    if count > before and passed_over < scene.profile.passed_over:
        raise NotSure(f"{doubt}; it may take some that {scene.recipe.each} left out")
    if count < before and passed_over > scene.profile.passed_over:
        raise NotSure(f"{doubt}; it passes over others that are built like them")
    if scene.examples:
        return
    around = rows.every[0].head.upward()[1:-_OUTER_LEVELS]
    is_aside = count != before and any(item.is_aside for item in around)
    if is_aside or max(count, before) > _PAGE_GROWTH * min(count, before):
        raise NotSure(f"{doubt}; that may be another list")


def _had_siblings(scene: Scene) -> bool:
    return any(_is_in_sibling(name, scene) for name in scene.recipe.fields)


def _is_in_sibling(name: str, scene: Scene) -> bool:
    source = as_field(scene.recipe.fields[name]).source
    return bool(_TO_A_SIBLING.search(str(source)))


def _still_works(rows: Rows, named_count: int, scene: Scene) -> bool:
    if not rows.every or len(rows.examples) < len(scene.examples):
        return False
    is_in_place = container_of(rows.every[0].head.at) in scene.profile.containers
    if 2 * len(rows.remembered) < named_count and not is_in_place:
        return False  # The remembered rows are in another list, and this one has moved.
    only_rows = replace(scene.recipe, fields=_unchecked_fields(scene), next=None)
    return not problems_with(only_rows, scene.tree)


def _unchecked_fields(scene: Scene) -> dict[str, Any]:
    """Fields that cannot fail, and that still show which siblings belong to a record."""
    fields: dict[str, Any] = {"": ":scope?"}
    for name, written in scene.recipe.fields.items():
        if _is_in_sibling(name, scene):
            lenient = replace(as_field(written), steps=(), is_list=False, is_optional=True)
            fields[f"{name} (unchecked)"] = lenient.written()
    return fields


def _rows_of(each: str, scene: Scene, with_siblings: bool) -> Rows:
    by_place = {item.at.indices: item for item in scene.survey.items}
    heads = [by_place[at.indices] for at in locate_rows(each, scene.tree)]
    rows = _with_siblings(heads) if with_siblings else [Row(head) for head in heads]
    examples = {}
    for example in scene.examples:
        holding = [row for row in rows if _holds(row, example)]
        if holding:
            examples[_innermost(holding)[0]] = example
    return Rows(each, rows, _met_again(rows, scene), examples)


def _met_again(rows: list[Row], scene: Scene) -> dict[Row, Remembered]:
    """The remembered rows that are here. A new event may be at an old venue, so titles decide."""
    claims: dict[Row, list[Remembered]] = defaultdict(list)
    for remembered in scene.recipe.rows:
        if row := _row_like(remembered, rows, scene):
            claims[row].append(remembered)
    met = {row: found[0] for row, found in claims.items() if len(found) == 1}
    for name in _naming_fields(scene)[:1]:
        return {row: old for row, old in met.items() if _cells(old, name, row, scene)} or met
    return met


def _with_siblings(heads: list[Item]) -> list[Row]:
    """Each head with the siblings that come before the next, or before what holds the next."""
    stops = {item for head in heads for item in head.upward()}
    return [_row_up_to(stops, head) for head in heads]


def _row_up_to(stops: set[Item], head: Item) -> Row:
    later = head.parent.children[head.place :] if head.parent else []
    return Row(head, tuple(takewhile(lambda item: item not in stops, later[:_MOST_SIBLINGS])))


def _holds(row: Row, example: Example) -> bool:
    given = [value for value in example.values() if value.cells]
    return all(any(row.root_of(cell.item) for cell in value.cells) for value in given)


def _innermost(rows: list[Row]) -> list[Row]:
    """A comment holds the text of its replies, but is not their row."""
    outer = {item for row in rows for item in row.head.upward()[1:]}
    return [row for row in rows if row.head not in outer]


def _row_like(remembered: Remembered, rows: list[Row], scene: Scene) -> Row | None:
    """The one row that has a remembered row's name, or two of its other telling values."""
    telling = scene.telling_fields
    scores = {}
    for row in rows:
        shown = [name for name in telling if _cells(remembered, name, row, scene)]
        if len(shown) >= 2 or any(_is_name(first_text(remembered, name)) for name in shown):
            scores[row] = len(shown)
    highest = max(scores.values(), default=0)
    best = _innermost([row for row, score in scores.items() if score == highest])
    return best[0] if len(best) == 1 else None


def _is_name(text: str) -> bool:
    """Two products may have one price or date by chance, but not one title or link."""
    look = look_of(text)
    if look == URL:
        return True
    is_count = look.startswith("#") and len(look.split()) > 1
    return len(text) >= _SHORTEST_NAME and not is_exact(look) and not is_count


def _naming_fields(scene: Scene) -> list[str]:
    """The telling fields that hold names, the most varied first.

    Those in a row's siblings come last, since a name there does not show where its record begins.
    """
    naming = [
        name
        for name in scene.telling_fields
        if any(_is_name(first_text(row, name)) for row in scene.recipe.rows)
    ]
    naming.sort(key=lambda name: -scene.profile.columns[name].distinct)
    return sorted(naming, key=lambda name: _is_in_sibling(name, scene))


def _cells(remembered: Remembered, name: str, row: Row, scene: Scene) -> list[Cell]:
    text = first_text(remembered, name)
    if not text:
        return []
    return cells_showing(text, [row.head, *row.siblings], scene.is_in_attribute(name))


def _named_rows(scene: Scene) -> list[tuple[Remembered, Example]]:
    """The remembered rows whose names stand in one list of the page, each with its name's cells.

    A sidebar may show some of them too. The list meant has the most, and is as long as it was.
    """
    lists: dict[tuple[str, tuple[str, ...]], dict[int, list[Cell]]] = defaultdict(dict)
    lengths = {}
    for name in dict.fromkeys([*_naming_fields(scene), *scene.telling_fields]):
        if lists:
            break
        for number, remembered in enumerate(scene.recipe.rows):
            for cell in _cells(remembered, name, Row(scene.survey.top), scene):
                lists[name, cell.item.path].setdefault(number, []).append(cell)
                lengths[name, cell.item.path] = len(cell.item.same_path)
    if not lists:
        return []

    def merit(key: tuple[str, tuple[str, ...]]) -> tuple[int, int]:
        return len(lists[key]), -abs(lengths[key] - scene.profile.page_size)

    best = max(lists, key=merit)
    name, _ = best
    return [
        (scene.recipe.rows[number], {name: value_in([cells[0].value], cells)})
        for number, cells in lists[best].items()
    ]


def _listings(named: Sequence[tuple[Remembered, Example]], scene: Scene) -> Iterator[Listing]:
    """The lists that `infer` sees around the examples or the names; then that of all names."""
    names = [example for _, example in named]
    for examples in (scene.examples, _with_other_values(named, scene), names):
        if examples and (listing := best_listing(examples, scene.survey)):
            yield listing
    if names:
        known = {next(iter(name.values())).cells[0].item: name for name in names}
        kinds = {item.kind for item in known}
        alike = [item for item in next(iter(known)).same_path if item.kind in kinds]
        yield _around(alike, known)
        yield _around(_placed_like(list(known), alike), known)


def _placed_like(models: list[Item], alike: list[Item]) -> list[Item]:
    """Those that have the models' place among their siblings, wherever the models agree on one."""
    ways = [[outer.place_by_name for outer in model.upward()] for model in models]
    agreed = {step: at[0] for step, at in enumerate(zip(*ways, strict=True)) if len(set(at)) == 1}
    return [
        item
        for item in alike
        if all(item.upward()[step].place_by_name == place for step, place in agreed.items())
    ]


def _around(alike: list[Item], known: dict[Item, Example]) -> Listing:
    """A row for each of these names, as large as can be, whatever else it holds."""
    holders = Counter(outer for item in alike for outer in item.upward())
    height = min(
        len([up for up in item.upward() if up.name and holders[up] == 1]) for item in alike
    )
    rows = {
        item: Row(item.upward()[height - 1]) for item in alike if item.is_visible or item in known
    }
    return Listing(list(rows.values()), {rows[item]: known[item] for item in known})


def _with_other_values(named: Sequence[tuple[Remembered, Example]], scene: Scene) -> list[Example]:
    """Each name, with the values of its row that are still beside it."""
    fuller = []
    for remembered, example in named:
        [key] = example.values()
        near = _surroundings(key.cells[0].item)
        values = dict(example)
        for name in scene.recipe.fields:
            cells = _cells(remembered, name, near, scene)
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
