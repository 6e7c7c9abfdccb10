"""How often a recipe lets wrong rows through, and how often it raises a false alarm.

    python -m benchmarks.fit ../shared/data/listings [--seed N] [--only FILE...] [-v]

Each listing gets three recipes: the labelled selectors, selectors by position, and those of
`infer`. A change is missed if the recipe fits and the rows are not the right ones. For false
alarms, a recipe is recorded on some rows of a listing and run on others. A listing whose labelled
selectors do not give its labelled rows is counted and skipped.
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

import shtml
from shtml.scraping.recipes.fit.checks import problems_with
from tests.support.drafts import Draft, is_usable, listings
from tests.support.redesigns import CONTENTS, HARMLESS, LOSSES, REDESIGNS, redesign

SEED = 1  # The checks were tuned on the changes of seed 0.
SPLITS = {  # How many rows are recorded, and how many others are run; None is half of them.
    "half, then the other half": (None, None),
    "half, then 2 others": (None, 2),
    "3 rows, then half": (3, None),
}


def by_position(listing):
    """Fields that count their way down to each element, as a browser's "copy selector" does."""
    fields = {}
    draft = Draft(listing)
    for name in listing.fields:
        row = next(row for row in draft.rows if row.cells[name])
        steps = []
        for element in row.cells[name].upward():
            if element is row.element:
                break
            steps.append(f"{element.tag}:nth-child({element.parent.elements.index(element) + 1})")
        fields[name] = "> " + " > ".join(reversed(steps)) + "?"
    return fields


def selectors(listing):
    """Each kind of selectors. A field that does not give the right values stays as labelled."""
    optional = {name: field.rstrip("?") + "?" for name, field in listing.fields.items()}
    right = shtml.records(listing.each, listing.fields, listing.tree)
    counted = by_position(listing)
    for name in counted:
        found = rows_or_none(listing.each, {name: counted[name]}, listing.tree)
        if found != [{name: row[name]} for row in right]:
            counted[name] = optional[name]
    yield "labelled", listing.each, listing.fields
    yield "position", listing.each, counted
    example = {name: value for name, value in listing.example.items() if value}
    try:
        inferred = shtml.infer(example, listing.tree)
    except shtml.ShtmlError:
        return
    if inferred.rows == right:
        yield "inferred", *inferred


def rows_or_none(each, fields, tree):
    try:
        return shtml.records(each, fields, tree)
    except shtml.ShtmlError:
        return None


def with_rows(listing, indices):
    """The listing with only these rows, and the rows that it then has."""
    draft = Draft(listing)
    for index, row in enumerate(draft.rows):
        if index not in indices:
            row.element.remove()
    draft.rows = [draft.rows[index] for index in indices]
    return draft.finished()


def outcome_of(change, changed, rows, problems):
    """Name what became of a recipe on a changed page. A bad outcome is in capitals."""
    is_there_twice = change in LOSSES and rows == changed.lost_rows
    if rows != changed.rows and not is_there_twice:
        return "wrong rows caught" if problems else "MISSED"
    if change in HARMLESS:
        return "FALSE ALARM" if problems else "harmless, and fits"
    return "right rows, alarm" if problems else "right rows, and fits"


def count_misses(listing, kinds, tally, arguments):
    recipes = {kind: shtml.Recipe.record(listing.tree, *pair) for kind, *pair in kinds}
    for change in REDESIGNS | LOSSES | HARMLESS:
        for content in CONTENTS if change == "unchanged" else ["same", "all gone"]:
            changed = redesign(listing, change, content, seed=arguments.seed)
            if not changed:
                continue
            for kind, recipe in recipes.items():
                rows = rows_or_none(recipe.each, recipe.fields, changed.tree)
                if rows is None:
                    tally["changes", "refused by records"] += 1
                    continue
                problems = problems_with(recipe, changed.tree)
                outcome = outcome_of(change, changed, rows, problems)
                tally["changes", outcome] += 1
                if arguments.verbose and outcome.isupper():
                    print(outcome, listing.name, kind, change, content, *problems, sep=" | ")


def count_false_alarms(listing, kinds, tally, arguments):
    count = len(listing.rows)
    orders = [list(range(count)), list(range(count))[::-1], Random(1).sample(range(count), count)]
    for split, (recorded, run) in SPLITS.items():
        first = recorded or count // 2
        last = run or count // 2
        if first + last > count:
            continue
        for order in orders:
            old, old_rows = with_rows(listing, sorted(order[:first]))
            new, new_rows = with_rows(listing, sorted(order[-last:]))
            for kind, each, fields in kinds:
                found = [rows_or_none(each, fields, tree) for tree in (old, new)]
                if found != [old_rows, new_rows]:
                    continue
                problems = problems_with(shtml.Recipe.record(old, each, fields), new)
                tally[split, "FALSE ALARM" if problems else "fits"] += 1
                if arguments.verbose and problems:
                    print("FALSE ALARM", listing.name, kind, split, *problems, sep=" | ")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--only", nargs="+", metavar="FILE")
    parser.add_argument("-v", "--verbose", action="store_true", help="show each that went badly")
    arguments = parser.parse_args()
    tally = Counter()
    for name, listing in listings(arguments.folder).items():
        if arguments.only and name not in arguments.only:
            continue
        if not is_usable(listing):
            tally["listings", "skipped"] += 1
            continue
        tally["listings", "used"] += 1
        kinds = list(selectors(listing))
        count_misses(listing, kinds, tally, arguments)
        count_false_alarms(listing, kinds, tally, arguments)
    for (group, outcome), count in sorted(tally.items()):
        print(f"{group:28}{outcome:24}{count:5}")


if __name__ == "__main__":
    main()
