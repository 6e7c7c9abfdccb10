"""Whether recipes notice a redesign of a real listing, and whether they repair it rightly.

    python -m benchmarks.redesigns ../shared/data/listings [--seed N] [--only FILE...] [-v]

Each listing gets every change of markup, twice: with the same products, and with a change of
content that the seed picks. The recipes take turns between the labels' selectors and infer's.
`--share 0.25` runs a quarter of those trials, so that more listings can be seen in the same time.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path
from random import Random

import shtml
from shtml.scraping.recipes.next_links import next_links
from tests.support.drafts import listings
from tests.support.redesigns import CONTENTS, HARMLESS, LOSSES, REDESIGNS, redesign

NEEDED_REPAIR = (
    "repaired",
    "REPAIRED WRONGLY",
    "refused",
    "refused until an example",
    "WRONG BY EXAMPLE",
)


class Unusable(Exception):
    """A listing cannot be measured. The message says why."""


def recipes_for(listing):
    """A recipe with the labels' selectors, and one with the columns that infer gets right."""
    try:
        recipes = [shtml.Recipe.record(listing.tree, listing.each, listing.fields, listing.next)]
        as_it_is = redesign(listing, "unchanged")
    except (shtml.QueryError, shtml.RecipeError) as error:
        raise Unusable(error) from None
    if not is_right(recipes[0], as_it_is):
        raise Unusable("its fields are not the texts of elements in its rows")
    try:
        learnt = shtml.infer(listing.example, listing.tree)
    except shtml.QueryError:
        return recipes
    each, fields = learnt
    if learnt.rows == listing.rows:
        recipes.append(shtml.Recipe.record(listing.tree, each, fields, listing.next))
    return [recipe for recipe in recipes if is_right(recipe, as_it_is)]


def filled(rows):
    """Each row's values. An empty element gives "" or None, by the selector; neither is a value."""
    return [{name: value for name, value in row.items() if value} for row in rows]


def is_right(recipe, changed):
    """Does the recipe give every column whole, and lead to the next page?"""
    try:
        rows = shtml.records(recipe.each, recipe.fields, changed.tree)
    except shtml.QueryError:
        return False
    if changed.rows is None or filled(rows) != filled(changed.rows):
        return False
    if recipe.next is None:
        return True
    links = next_links(recipe.next, changed.tree)
    return bool(links) and shtml.attr("href", links[0].node) == changed.next_href


def outcome(recipe, changed):
    """What becomes of a recipe on a changed page, and the details."""
    was_right = is_right(recipe, changed)
    try:
        recipe.run(changed.tree)
    except shtml.RecipeError as error:
        alarm = error
    else:
        if was_right:
            return "still right", ""
        return "WRONG ROWS, NO ERROR", ""
    try:
        repair = recipe.repair(changed.tree)
    except shtml.RecipeError as error:
        if changed.rows is None:
            return "rightly refused", error
        if was_right:
            return "refused, though still right", error
        return with_example(recipe, changed), error
    if changed.lost_rows and is_right(repair.recipe, replace(changed, rows=changed.lost_rows)):
        return "found in a second place", repair
    if not is_right(repair.recipe, changed):
        return "REPAIRED WRONGLY", repair
    if was_right:
        return "alarm, though still right", alarm
    return "repaired", alarm


def with_example(recipe, changed):
    """What becomes of a refused repair, once the user gives the fullest row."""
    row = min(changed.rows, key=lambda row: list(row.values()).count(None))
    try:
        repair = recipe.repair(changed.tree, row)
    except shtml.RecipeError:
        return "refused"
    return "refused until an example" if is_right(repair.recipe, changed) else "WRONG BY EXAMPLE"


def trials(listing, seed, share=1.0):
    random = Random(f"{listing.name} {seed}")
    recipes = recipes_for(listing)
    for change in REDESIGNS | LOSSES | HARMLESS:
        contents = ["same", random.choice(list(CONTENTS)[1:])]
        for content, recipe in zip(contents, random.sample(recipes * 2, 2), strict=True):
            if Random(f"{listing.name} {change} {content} {seed} share").random() >= share:
                continue
            changed = redesign(listing, change, content, seed)
            if changed is None:
                continue
            result, details = outcome(recipe, changed)
            if change in HARMLESS and result != "still right" and is_right(recipe, changed):
                result = "FALSE ALARM"
            yield change, content, recipe, result, details


def report(title, counts):
    broken = sum(counts[result] for result in NEEDED_REPAIR)
    share = f"{counts['repaired'] / broken:.0%}" if broken else "none"
    listed = ", ".join(f"{result} {count}" for result, count in sorted(counts.items()))
    print(f"{title}: {share} of {broken} repaired ({listed})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", nargs="+", metavar="FILE")
    parser.add_argument("--share", type=float, default=1.0, help="the share of trials to run")
    parser.add_argument("-v", "--verbose", action="store_true", help="show each that went badly")
    arguments = parser.parse_args()
    in_all = Counter()
    by_content = defaultdict(Counter)
    skipped = 0
    for name, listing in listings(arguments.folder, tuple(arguments.only or ())).items():
        try:
            results = list(trials(listing, arguments.seed, arguments.share))
        except Unusable as reason:
            print(f"skipped {name}: {reason}")
            skipped += 1
            continue
        for change, content, recipe, result, details in results:
            in_all[result] += 1
            by_content[content][result] += 1
            if arguments.verbose and (result.isupper() or result.startswith("refused")):
                print(f"{result}: {name}, {change}, {content}: {recipe.each} {recipe.fields}")
                print(details, flush=True)
    for title, counts in [*sorted(by_content.items()), ("in all", in_all)]:
        report(title, counts)
    print(f"listings skipped: {skipped}")


if __name__ == "__main__":
    main()
