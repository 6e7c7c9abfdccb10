"""Whether a new selector finds nothing in just the rows that lack its field.

A few known values cannot show that, since they say nothing of the other rows.
"""

from collections.abc import Mapping

from shtml.errors import brief
from shtml.scraping.infer import Row
from shtml.scraping.items import Item
from shtml.scraping.recipes.fit.column import DOUBTFUL
from shtml.scraping.recipes.profile import ColumnProfile, Profile, chance_of_none


def too_few_gaps(rows: int, recorded: ColumnProfile, profile: Profile) -> str:
    """Complain if a field that was often missing cannot well be in all of these rows; or return "".

    Its selector then takes something else where it is missing, as the usual price for a sale's.
    """
    gaps = profile.rows - recorded.filled
    if chance_of_none(gaps, profile.rows, rows) >= DOUBTFUL:
        return ""
    return f"is in every row; it was in {recorded.filled} of {profile.rows}"


def missed_twin(found: Mapping[Row, list[Item]]) -> str:
    """Complain if a row with no match has an element like the others' matches; or return "".

    That counts only if each match is the one element of its kind in its row.
    """
    matched = [(row, item) for row, items in found.items() for item in items]
    if any(len(_twins(item, row)) > 1 for row, item in matched):
        return ""
    models = {_kind_in_context(item): item for _, item in matched}
    for row in [row for row, items in found.items() if not items]:
        for model in models.values():
            if missed := _twins(model, row):
                return f"passes over {brief(missed[0].full_text)}"
    return ""


def _twins(model: Item, row: Row) -> list[Item]:
    """Return the elements of a row that have a text, and are of the model's kind."""
    kind = _kind_in_context(model)
    return [item for item in row.items if _kind_in_context(item) == kind and item.full_text]


def _kind_in_context(item: Item) -> object:
    """Return a value that is equal for elements that are alike, and have parents that are."""
    return item.path, item.kind, item.parent and item.parent.kind, item.caption
