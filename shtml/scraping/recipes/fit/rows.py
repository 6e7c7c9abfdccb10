"""Whether a page has the rows that it should: none missed, and none of another kind.

Each check takes a page and the recorded profile, and gives a `Problem` or None.
"""

import re

from shtml.errors import brief, counted
from shtml.scraping.recipes.problems import Problem, which_rows
from shtml.scraping.recipes.profile import Profile
from shtml.scraping.recipes.readings import PageReading, Row

_FILTER = re.compile(r":(not|contains|nth-[\w-]+)\(|:(first|last)-")  # It leaves some rows out.
_ADVERTISEMENT = re.compile(r"(^|[-_])(ads?|advert\w*|sponsor\w*)($|[-_])", re.IGNORECASE)


def missed_rows(page: PageReading, profile: Profile) -> Problem | None:
    """Report elements that are built like the rows, and that the selector no longer matches."""
    missed = len(page.lookalikes) - profile.passed_over
    if missed <= 0 or page.are_lookalikes_read or _FILTER.search(profile.each):
        return None
    lost = profile.page_size - len(page.rows)
    explains_the_loss = lost > 0 and missed >= max(2, lost / 2)
    if profile.passed_over and not explains_the_loss:  # The others may vary, as a menu does.
        return None
    return Problem(
        f"{profile.each} matches {counted(len(page.rows), 'row')}, and passes over {missed} more "
        f"built like them, such as {page.lookalikes[-1]}"
    )


def blank_rows(page: PageReading, profile: Profile) -> Problem | None:
    """Report rows in which no field has a value, if no recorded row was like that."""
    blank = [row for row in page.rows if row.is_blank]
    if not blank or profile.blank_rows or len(profile.columns) < 2:
        return None
    return _strangers(blank, page, "no field has a value there")


def rows_elsewhere(page: PageReading, profile: Profile) -> Problem | None:
    """Report rows that stand outside the recorded list, as under "You may also like".

    If all of the rows do, the list has only moved, and that is no problem.
    """
    strangers = [row for row in page.rows if row.container not in profile.containers]
    if not strangers or len(strangers) == len(page.rows):
        return None
    where = strangers[0].container or "body"
    return _strangers(strangers, page, f"in {where}, and not in {profile.containers[0] or 'body'}")


def advertisements(page: PageReading, profile: Profile) -> Problem | None:
    """Report rows with a new class that marks them as advertisements."""
    marked = []
    for row in page.rows:
        new_classes = row.classes.difference(profile.classes)
        if any(map(_ADVERTISEMENT.search, new_classes)):
            marked.append(row)
    if not marked or not profile.classes:
        return None
    return _strangers(marked, page, "marked as an advertisement")


def _strangers(rows: list[Row], page: PageReading, reason: str) -> Problem:
    where = which_rows([row.number for row in rows], len(page.rows))
    return Problem(f"{where} may be of another kind, such as {brief(rows[0].whole_text)}: {reason}")
