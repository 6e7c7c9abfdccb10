"""What a repair has changed, as data and as a report."""

from dataclasses import dataclass
from typing import Any

from shtml.errors import brief, counted, printable
from shtml.scraping.fields.finder import matches
from shtml.scraping.fields.notation import as_field
from shtml.scraping.fields.rows import locate_rows
from shtml.scraping.recipes.next_links import next_links, target_of
from shtml.scraping.recipes.plan import Plan
from shtml.scraping.recipes.problems import Problem
from shtml.scraping.recipes.secrets import without_secrets
from shtml.tree.grammar import Tree
from shtml.writers.terminal import clipped

_SAMPLES = 3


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


@dataclass(frozen=True)
class Revision:
    """A recipe with new selectors, which has not been recorded yet, and its changes."""

    recipe: Plan
    changes: list[Change]


def changes_between(old: Plan, new: Plan, problems: list[Problem], tree: Tree) -> list[Change]:
    """Return the selectors that differ. If none does, return those that the problems blamed."""
    suspects: set[str | None] = set()
    if old.each == new.each and old.next == new.next and old.fields == new.fields:
        suspects = {problem.field for problem in problems}
    changes = []
    if old.each != new.each or not suspects.issubset(old.fields):
        old_count = counted(len(locate_rows(old.each, tree)), "row")
        new_count = counted(len(locate_rows(new.each, tree)), "row")
        changes.append(Change("rows", old.each, new.each, old_count, new_count))
    for name, before in old.fields.items():
        after = new.fields[name]
        if before != after or name in suspects:
            old_gives = _samples(before, new.each, tree)
            new_gives = _samples(after, new.each, tree)
            changes.append(Change(name, _shown(before), _shown(after), old_gives, new_gives))
    if old.next and new.next and old.next != new.next:
        old_url = _next_url(old.next, tree)
        new_url = _next_url(new.next, tree)
        changes.append(Change("next", old.next, new.next, old_url, new_url))
    return changes


def render_changes(changes: list[Change], width: int) -> str:
    """Return a report with each part's old and new selector, and what each of them gives."""
    lines = []
    for change in changes:
        lines.append(printable(change.part))
        sides = [("old", change.old, change.old_gives), ("new", change.new, change.new_gives)]
        if change.old == change.new:
            sides = [("still", change.new, change.new_gives)]
        longest = max(len(change.old), len(change.new))
        for side, selector, gives in sides:
            start = printable(f"  {side}  {selector:<{longest}}  ")
            width_left = max(width - len(start), width // 2)
            lines.append(start + clipped(f"gives {gives}", width_left))
    return "\n".join(lines) or "The page fits the recipe, so there is nothing to repair."


def _shown(written: Any) -> str:
    field = as_field(written)
    return f"[{field}]" if field.is_list else str(field)


def _samples(written: Any, each: str, tree: Tree) -> str:
    found = [matches(written, row) for row in locate_rows(each, tree)]
    firsts = [brief(texts[0]) for texts in found if texts]
    return ", ".join(firsts[:_SAMPLES]) or "nothing"


def _next_url(selector: str, tree: Tree) -> str:
    links = next_links(selector, tree)
    if not links:
        return "nothing"
    return without_secrets(target_of(links[0]) or "")
