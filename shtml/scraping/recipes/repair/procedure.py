"""Learning a recipe's selectors again, from the rows that it remembers.

| Module | Its job |
|---|---|
| `repair_cells` | finds a remembered value in the page, and tells it from its lookalikes |
| `repair_rows` | finds the rows, by the remembered names that are still there |
| `repair_places` | recognises the place that a field had in its row |
| `repair_lists` | finds the rows by those places, even if every product is new |
| `repair_fields` | finds each field in those rows |
| `repair_selectors` | proposes selectors for a field, and tests them |
| `repair_badges` | proposes fields that leave out a badge, inside the old element or before it |
| `repair_next` | finds the link to the next page |
| `repair_links` | finds the fields of linked pages, which have to be fetched |

A repair gives the remembered rows that are still there, and its values fit the recorded profile.
Where the page allows two answers or none, there is no repair.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import combinations, product
from math import prod
from typing import Any

from shtml.errors import QueryError, brief, counted, printable
from shtml.pictures.display import Report
from shtml.scraping.fields.finder import matches
from shtml.scraping.fields.notation import as_field
from shtml.scraping.fields.rows import locate_rows
from shtml.scraping.infer.examples import Example, read_examples
from shtml.scraping.items import Survey
from shtml.scraping.recipes.fit.checks import problems_with
from shtml.scraping.recipes.next_links import next_links, target_of
from shtml.scraping.recipes.problems import Problem, RecipeError
from shtml.scraping.recipes.recipe import Recipe
from shtml.scraping.recipes.repair.fields import FieldRepair
from shtml.scraping.recipes.repair.next_link import repaired_next
from shtml.scraping.recipes.repair.rows import NotSure, Rows, Scene, check_rows, possible_rows
from shtml.scraping.recipes.repair.selectors import Candidate, by_values_alone
from shtml.scraping.recipes.secrets import without_secrets
from shtml.tree.grammar import Tree
from shtml.writers.terminal import clipped

_SAMPLES = 3
_MOST_COMBINATIONS = 27  # Of the fields' columns: three fields with three each.
NOT_SURE = "the recipe was not repaired, because the page leaves it in doubt:"


@dataclass(frozen=True)
class Change:
    """A selector before and after a repair, with some of what each gives on the page now.

    `part` is "rows", "next", or a field's name. If `old` equals `new`, the selector is still
    right, though the markup around it has changed.
    """

    part: str
    old: str
    new: str
    old_gives: str
    new_gives: str


@dataclass(frozen=True, repr=False)
class Repair(Report):
    """A repaired `recipe`, and its `changes`. There are none if nothing was wrong."""

    recipe: Recipe
    changes: list[Change]

    def render(self, width: int, colour: bool = False) -> str:
        lines = []
        for change in self.changes:
            lines.append(printable(change.part))
            sides = [("old", change.old, change.old_gives), ("new", change.new, change.new_gives)]
            if change.old == change.new:
                sides = [("still", change.new, change.new_gives)]
            longest = max(len(selector) for _, selector, _ in sides)
            for side, selector, gives in sides:
                start = printable(f"  {side}  {selector:<{longest}}  ")
                lines.append(start + clipped(f"gives {gives}", max(width - len(start), width // 2)))
        return "\n".join(lines) or "The page fits the recipe, so there is nothing to repair."


def repair(recipe: Recipe, tree: Tree, example: Any = None) -> Repair:
    """The recipe with selectors that fit a changed first page. Nothing is fetched.

    Selectors that still work are kept, and so are each field's name, steps and `?`. An `example`
    has the values of one row as the page shows them now, for some fields or all. If the repair is
    not established, that is a RecipeError.
    """
    problems = problems_with(recipe, tree)
    if not problems and example is None:
        return Repair(recipe, [])
    if recipe.profile is None:
        advice = "Write its selectors by hand, or let infer learn them, and record it again."
        raise RecipeError("this recipe remembers no rows to repair it from:", problems, advice)
    survey = Survey(tree)
    scene = Scene(recipe, recipe.profile, tree, survey, _examples(example, recipe, survey))
    repaired = _with_next_link(_with_rows_and_fields(scene), scene)
    changes = _changes(recipe, repaired, problems, tree)
    if not changes:
        return Repair(recipe, [])
    if scene.examples:
        repaired = _without_profile_of(scene.examples, repaired)
    return Repair(by_values_alone(repaired), changes)


def _examples(given: Any, recipe: Recipe, survey: Survey) -> list[Example]:
    if given is None:
        return []
    try:
        examples = read_examples(given, survey, with_parts=False)
    except QueryError as error:
        cause = Problem(str(error).removeprefix("infer: "))
        raise RecipeError("the example cannot be used:", [cause]) from None
    for name in examples[0]:
        if name not in recipe.fields:
            names = ", ".join(recipe.fields)
            raise RecipeError(f"the recipe has no field {name!r}; its fields are {names}")
    return examples


def _without_profile_of(examples: list[Example], recipe: Recipe) -> Recipe:
    """The user has said what these fields are like now, so what they were like no longer counts."""
    if recipe.profile is None:
        return recipe
    columns = {name: old for name, old in recipe.profile.columns.items() if name not in examples[0]}
    return replace(recipe, profile=replace(recipe.profile, columns=columns))


def _with_rows_and_fields(scene: Scene) -> Recipe:
    """The first of the possible rows in which every field is established."""
    doubts: list[list[Problem]] = []
    for rows in possible_rows(scene):
        recipe, problems = _in_rows(rows, scene)
        if not problems:
            return recipe
        doubts.append(problems)
    if scene.examples:
        reason = "no list on the page has a row with the example's values"
    else:
        remembered = counted(len(scene.recipe.rows), "remembered row")
        reason = f"{scene.recipe.each} no longer fits, and no list has any of the {remembered}"
    problems = min(doubts, key=len, default=[Problem(reason)])
    raise RecipeError(NOT_SURE, problems, _request(problems, scene))


def _in_rows(rows: Rows, scene: Scene) -> tuple[Recipe, list[Problem]]:
    """The recipe for these rows, and what is in doubt about it."""
    try:
        check_rows(rows, scene)
    except NotSure as doubt:
        return scene.recipe, [Problem(str(doubt))]
    options = {}
    problems = []
    for name in scene.recipe.fields:
        try:
            options[name] = FieldRepair(name, rows, scene).candidates()
        except NotSure as doubt:
            problems.append(Problem(str(doubt), name))
    if problems:
        return scene.recipe, problems
    if prod(map(len, options.values())) > _MOST_COMBINATIONS:
        return scene.recipe, _ambiguities(options)
    fitting = []
    for combination in product(*options.values()):
        chosen = dict(zip(options, combination, strict=True))
        recipe = _with_fields(chosen, replace(scene.recipe, each=rows.each))
        problems = _shared_columns(chosen, scene) or _misfits(recipe, scene)
        if not problems:
            fitting.append((recipe, chosen))
    if len(fitting) == 1:
        [(recipe, chosen)] = fitting
        return recipe, [Problem(one.doubt, name) for name, one in chosen.items() if one.doubt]
    return scene.recipe, _ambiguities(options) or problems


def _with_fields(chosen: Mapping[str, Candidate], recipe: Recipe) -> Recipe:
    """A field that has not changed stays as the user wrote it."""
    fields = dict(recipe.fields)
    for name, candidate in chosen.items():
        if candidate.field != as_field(fields[name]):
            fields[name] = candidate.field.written()
    return replace(recipe, fields=fields)


def _misfits(recipe: Recipe, scene: Scene) -> list[Problem]:
    """Fields that fit one by one may not fit together: an old price was above the new one."""
    trial = by_values_alone(replace(recipe, next=None))
    if scene.examples:
        trial = _without_profile_of(scene.examples, trial)
    return problems_with(trial, scene.tree)


def _ambiguities(options: Mapping[str, list[Candidate]]) -> list[Problem]:
    problems = []
    for name, (first, *others) in options.items():
        if others:
            row = next(row for row in first.texts if first.texts[row] != others[0].texts[row])
            number = list(first.texts).index(row) + 1
            either = f"{brief(first.text(row))} or {brief(others[0].text(row))}"
            problems.append(Problem(f"the field {name!r} may be {either} in row {number}", name))
    return problems


def _shared_columns(found: Mapping[str, Candidate], scene: Scene) -> list[Problem]:
    """If two fields that differed have found one column, one of them is gone."""
    problems = []
    for one, other in combinations(found, 2):
        differed = any(row.get(one) != row.get(other) for row in scene.recipe.rows)
        has_values = any(found[one].texts.values())
        if differed and has_values and found[one].agrees_with(found[other]):
            problems.append(Problem(f"one column is left for {one!r} and {other!r}", other))
    return problems


def _with_next_link(recipe: Recipe, scene: Scene) -> Recipe:
    if recipe.next is None:
        return recipe
    only_link = replace(by_values_alone(recipe), fields={"": ":scope?"})
    is_lost = bool(problems_with(only_link, scene.tree))
    try:
        return replace(recipe, next=repaired_next(recipe.next, scene, is_lost))
    except NotSure as doubt:
        advice = "Correct the recipe's next link by hand, or remove it if the list is one page now."
        raise RecipeError(NOT_SURE, [Problem(str(doubt))], advice) from None


def _request(problems: list[Problem], scene: Scene) -> str:
    recipe = scene.recipe
    names = [problem.field for problem in problems if problem.field in recipe.fields]
    wanted = dict.fromkeys([next(iter(recipe.fields)), *names] if names else recipe.fields)
    listed = ", ".join(map(str, wanted))
    if scene.examples:
        return "Give an example from a row that is in doubt, or correct the recipe by hand."
    return f"Give one example: the values of one row ({listed}), as the page shows them now."


def _changes(old: Recipe, new: Recipe, problems: list[Problem], tree: Tree) -> list[Change]:
    """The selectors that differ. If none does, those that were suspected."""
    selectors = [(old.each, new.each), (old.next, new.next), (old.fields, new.fields)]
    is_same = all(before == after for before, after in selectors)
    suspects = {problem.field for problem in problems} if is_same else set()
    changes = []
    if old.each != new.each or not suspects.issubset(old.fields):
        counts = [counted(len(locate_rows(one.each, tree)), "row") for one in (old, new)]
        changes.append(Change("rows", old.each, new.each, *counts))
    for name in old.fields:
        if old.fields[name] != new.fields[name] or name in suspects:
            before, after = (_shown(one.fields[name]) for one in (old, new))
            samples = [_samples(one.fields[name], new.each, tree) for one in (old, new)]
            changes.append(Change(name, before, after, *samples))
    if old.next and new.next and old.next != new.next:
        changes.append(
            Change("next", old.next, new.next, _way(old.next, tree), _way(new.next, tree))
        )
    return changes


def _shown(written: Any) -> str:
    field = as_field(written)
    return f"[{field}]" if field.is_list else str(field)


def _samples(written: Any, each: str, tree: Tree) -> str:
    found = [matches(written, row) for row in locate_rows(each, tree)]
    return ", ".join([brief(texts[0]) for texts in found if texts][:_SAMPLES]) or "nothing"


def _way(selector: str, tree: Tree) -> str:
    links = next_links(selector, tree)
    return without_secrets(target_of(links[0]) or "") if links else "nothing"
