"""Whether newly learnt rows are the whole of the list that a recipe meant, and no more."""

from shtml.errors import brief, counted
from shtml.scraping.fields.finder import matches
from shtml.scraping.fields.rows import locate_rows
from shtml.scraping.infer import Row, are_nested
from shtml.scraping.items import OUTER_LEVELS
from shtml.scraping.recipes.lookalikes import lookalikes
from shtml.scraping.recipes.plan import Plan, first_text
from shtml.scraping.recipes.problems import Problem
from shtml.scraping.recipes.repair.evidence import Evidence, InDoubt, Rows
from shtml.scraping.recipes.repair.names import naming_fields, remembered_cells
from shtml.scraping.recipes.traits import asks_for_a_part, skips_rows
from shtml.tree.cursor import Cursor

_PAGE_GROWTH = 2  # A list that is longer or shorter by more than this factor may be another list.


def check_rows(rows: Rows, evidence: Evidence) -> None:
    """Raise InDoubt if newly learnt rows may be more or fewer than the recipe meant."""
    if rows.each == evidence.recipe.each:
        return
    count = len(rows.every)
    before = evidence.profile.page_size
    doubt = f"{rows.each} would give {counted(count, 'row')}, and the page had {before}"
    passed_over = len(lookalikes([row.head.at for row in rows.every]))
    was_narrow = skips_rows(evidence.recipe.each) or asks_for_a_part(evidence.recipe.each)
    left_some_out = evidence.profile.passed_over or was_narrow
    if count > before and (left_some_out or are_nested(rows.every)):
        raise InDoubt(f"{doubt}; it may take some that {evidence.recipe.each} left out")
    if count < before and passed_over > evidence.profile.passed_over:
        raise InDoubt(f"{doubt}; it passes over others that are built like them")
    if count < before and (name := _name_left_out(rows, evidence)):
        raise InDoubt(f"{doubt}; it passes over {brief(name)}, which was a row")
    if count < before and _joins_rows(rows, evidence):
        raise InDoubt(f"{doubt}; one of them holds several of the remembered rows")
    if count != before and len(evidence.profile.containers) > 1:
        raise InDoubt(f"{doubt}; the rows were in several lists, which it may not tell from others")
    if evidence.examples and (count > 1 or before == 1):
        return  # Trust the example, unless it is the only row: any element can look like one.
    around = rows.every[0].head.upward()[1:-OUTER_LEVELS]
    is_aside = count != before and any(item.is_aside for item in around)
    is_unfamiliar = count != before and not _is_familiar(rows, evidence)
    if is_aside or is_unfamiliar or max(count, before) > _PAGE_GROWTH * min(count, before):
        raise InDoubt(f"{doubt}; that may be another list")


def _is_familiar(rows: Rows, evidence: Evidence) -> bool:
    """Have these rows most of the remembered ones, or do they stand where the old list did?

    A few remembered products may well be in another list of the page too.
    """
    return len(rows.remembered) > len(evidence.recipe.rows) / 2 or evidence.is_in_place(rows)


def _name_left_out(rows: Rows, evidence: Evidence) -> str:
    """Return a remembered name that is on the page, but in none of these rows; or else ""."""
    inside = {item for row in rows.every for item in row.items}
    for name in naming_fields(evidence)[:1]:
        for remembered in evidence.recipe.rows:
            cells = remembered_cells(remembered, name, Row(evidence.survey.top), evidence)
            if cells and not any(cell.item in inside for cell in cells):
                return first_text(remembered, name)
    return ""


def _joins_rows(rows: Rows, evidence: Evidence) -> bool:
    """Does one of these rows hold two remembered names, though it has no rows inside it?"""
    if are_nested(rows.every):
        return False
    for name in naming_fields(evidence)[:1]:
        for row in rows.every:
            held = [
                old for old in evidence.recipe.rows if remembered_cells(old, name, row, evidence)
            ]
            if len({first_text(old, name) for old in held}) > 1:
                return True
    return False


def dropped_row(repaired: Plan, rows: Rows, evidence: Evidence) -> Problem | None:
    """Report an element that may be a row and has the first field, if a repair leaves it out.

    A repair must not fit merely by dropping the rows that lack another field.
    """
    if rows.each == evidence.recipe.each or len(rows.every) == evidence.profile.page_size:
        return None
    first_field = next(iter(repaired.fields.values()))
    kept = {row.head.at.indices for row in rows.every}
    for at in _possible_rows(rows, evidence):
        if at.indices not in kept and (texts := matches(first_field, at)):
            return Problem(f"{rows.each} would leave out {brief(texts[0])}, which may be a row")
    return None


def _possible_rows(rows: Rows, evidence: Evidence) -> list[Cursor]:
    """Return the old selector's matches, if they include these rows.

    If they do not, and the list is shorter than it was, return the rows' siblings of the same tag.
    """
    heads = [row.head for row in rows.every]
    old = locate_rows(evidence.recipe.each, evidence.tree)
    if {head.at.indices for head in heads}.issubset(at.indices for at in old):
        return old
    if len(heads) > evidence.profile.page_size:
        return []
    beside = {item for row in rows.every for item in row.siblings}
    parents = dict.fromkeys(head.parent for head in heads if head.parent)
    siblings = [item for parent in parents for item in parent.children if item not in beside]
    return [item.at for item in siblings if item.name == heads[0].name and item.is_visible]
