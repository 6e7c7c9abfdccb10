"""Whether a column's values are of the kind that was recorded.

Each check takes a `Column`, and gives a `Problem` or None.
"""

import math
import re
from collections import Counter, defaultdict

from shtml.errors import brief, counted
from shtml.scraping.recipes.column import Column, first_text
from shtml.scraping.recipes.looks import (
    DATE,
    NUMBER,
    TEXT,
    URL,
    is_badge,
    is_exact,
    is_money,
    is_no_name,
    is_placeholder,
    look_of,
)
from shtml.scraping.recipes.problems import Problem
from shtml.scraping.recipes.readings import Piece, Row
from shtml.scraping.recipes.spots import is_former

UNLIKELY = 0.001  # What would happen by chance less often than this is taken for a change.
_UNLIKELY_TO_VANISH = 0.02  # The same for a field that is in no row, which is the usual fault.
_FEW = 3  # Fewer rows than this show no pattern.
_MANY = 8
_MOSTLY = 0.75


def unusual_values(column: Column) -> Problem | None:
    """A price column reads "NEW", or a column of names reads prices."""
    if not column.recorded.filled:
        return None
    filled = [row for row in column.rows if row.text(column.name)]
    odd = [row for row in filled if not column.is_usual(row.text(column.name))]
    if column.is_text:
        odd = _no_longer_text(column, odd) or _badges_for_names(column)
    else:
        odd = [row for row in odd if _breaks_the_pattern(column, row.text(column.name), odd)]
        if not _is_widespread(column, odd) or _is_reworded(column, odd):
            odd = [row for row in odd if not _is_new_content(column, row)]
    if not odd:
        return None
    sample = brief(odd[0].text(column.name))
    return column.problem(f"reads {sample} in {column.where(odd)}; it had {column.as_recorded}")


def _is_widespread(column: Column, rows: list[Row]) -> bool:
    """Are these rows so many that the column itself has changed?"""
    return len(rows) >= _FEW and len(rows) >= _MOSTLY * len(column.texts)


def _is_reworded(column: Column, odd: list[Row]) -> bool:
    """Are these numbers among words still that, as when "30 nov." becomes "2 déc."?"""
    looks = [look_of(row.text(column.name)) for row in odd]
    return all(NUMBER in look and not is_exact(look) for look in [*looks, *column.recorded.looks])


def _is_new_content(column: Column, row: Row) -> bool:
    """Does the field's own element say something new, such as "Sold out" for a price?"""
    text = row.text(column.name)
    if is_no_name(text) or not column.reads_own_element(row):
        return False
    if NUMBER in look_of(text) and column.has_steps:
        return False  # A step would take the 3 of "Only 3 left" for the price.
    if _holds_two_values(column, text):
        return False
    return not any(_is_displaced_value(column, piece) for piece in row.unclaimed)


def _holds_two_values(column: Column, text: str) -> bool:
    """Is this an old price and a new one, side by side?"""
    look = look_of(text).replace(" ", "")
    return any(look == 2 * usual.replace(" ", "") for usual in column.recorded.looks)


def _is_displaced_value(column: Column, piece: Piece) -> bool:
    """Has an unread element the column's look, at a place where the usual rows have none such?"""
    if not column.is_usual(piece.text) or is_former(piece.spot):
        return False
    for row in column.rows:
        if not column.is_usual(row.text(column.name)):
            continue
        alike = [other.spot for other in row.unclaimed if column.is_usual(other.text)]
        if any(spot.position == piece.spot.position for spot in alike):
            return False
    return True


def _no_longer_text(column: Column, odd: list[Row]) -> list[Row]:
    """A title may be "1984", but it is not "$5.00", and not most titles are numbers."""
    formal = [row for row in odd if is_exact(look_of(row.text(column.name)))]
    if len(formal) >= 2 and len(formal) >= _MOSTLY * len(column.texts):
        return formal
    if column.recorded.looks != [TEXT]:
        return []
    return [row for row in formal if _is_bare_amount(look_of(row.text(column.name)))]


def _badges_for_names(column: Column) -> list[Row]:
    """The rows in which a column of text has a badge or a placeholder, as it did not before."""
    rows = [row for row in column.rows if is_no_name(row.text(column.name))]
    had_one = any(map(is_no_name, column.known_texts))
    if _is_widespread(column, rows) and (_were_names(column) or not had_one):
        return rows
    if had_one:
        return []
    return [row for row in rows if not _may_be_a_kind(column, row)]


def _were_names(column: Column) -> bool:
    """Were its values nearly all different?"""
    recorded = column.recorded
    return recorded.filled >= _FEW and recorded.distinct >= _MOSTLY * recorded.filled


def _may_be_a_kind(column: Column, row: Row) -> bool:
    """Beside "Used", a column of kinds may read "New": in its own element, and written alike."""
    text = row.text(column.name)
    if _were_names(column) or is_placeholder(text):
        return False
    if text.isupper() and not any(known.isupper() for known in column.known_texts):
        return False
    if row.cells[column.name].spot and not column.reads_own_element(row):
        return False
    return not _has_twin(column, row)


def _has_twin(column: Column, row: Row) -> bool:
    """Is there an element that no field reads, which is like the field's or has a value of it?"""
    if any(piece.text in column.known_texts for piece in row.unclaimed):
        return True
    spot = row.cells[column.name].spot
    return spot is not None and any(piece.spot.path == spot.path for piece in row.unclaimed)


def _is_bare_amount(look: str) -> bool:
    return look == f"{NUMBER}%" or (is_money(look) and not re.search(r"[^\W\d]{4}", look))


def _breaks_the_pattern(column: Column, text: str, odd: list[Row]) -> bool:
    """Prices keep their look exactly. Dates, and numbers among words, have more freedom."""
    looks = column.recorded.looks
    look = look_of(text)
    has_digit = bool(re.search(r"\d", text))
    is_widespread = _is_widespread(column, odd)
    if DATE in looks:
        return not has_digit or is_exact(look) or is_widespread
    if all(map(is_exact, looks)):
        return not _is_another_count(look, looks) or is_widespread
    if is_exact(look):
        return is_widespread or _is_bare_amount(look)
    is_quantity = all(usual.startswith(NUMBER) for usual in looks)
    is_repeated = column.texts.count(text) > 1
    were_names = column.recorded.commonest == 1
    if not has_digit:
        return is_quantity or is_repeated or not were_names
    is_other_unit = is_quantity and look.startswith(NUMBER)
    return is_repeated and (is_widespread or (were_names and not is_other_unit))


def _is_another_count(look: str, looks: list[str]) -> bool:
    """A telephone number or a code may have more groups of digits than the last."""
    is_grouped = re.compile(r"[#()+. -]*#[#()+. -]*#[#()+. -]*").fullmatch
    return bool(is_grouped(look)) and any(map(is_grouped, looks))


def added_words(column: Column) -> Problem | None:
    """Several values begin or end with the same new words, in an element of their own.

    That is a badge, whatever the classes are now, so this holds for a repaired selector too.
    """
    grown = [row for row in column.rows if len(row.parts(column.name)) > column.recorded.parts]
    rows_by_words: dict[str, list[Row]] = defaultdict(list)
    for row in grown:
        for words in {part.text for part in row.parts(column.name) if _is_added(column, row, part)}:
            rows_by_words[words].append(row)
    for words, rows in sorted(rows_by_words.items()):
        if len(rows) > 1:
            return column.problem(
                f"reads {brief(rows[0].text(column.name))} in row {rows[0].number}, of which "
                f"{brief(words)} is in an element that is new"
            )
    return None


def _is_added(column: Column, row: Row, part: Piece) -> bool:
    """A search marks its term in each title, but leaves the rest of the title as bare text."""
    whole = row.text(column.name)
    if not re.search(r"[^\W\d]{3}", part.text):
        return False
    if any(part.text in text for text in column.known_texts):
        return False
    rest = whole.removeprefix(part.text).removesuffix(part.text).strip()
    if rest == whole:
        return False
    is_rest_apart = any(other.text == rest for other in row.parts(column.name))
    return is_rest_apart or rest in column.known_texts or is_badge(part.text)


def lost_values(column: Column) -> Problem | None:
    """A field that every row had is missing or empty in too many."""
    recorded = column.recorded
    if recorded.filled < column.profile.rows:
        return None
    empty = [row for row in column.rows if not row.text(column.name)]
    if not empty:
        return None
    chance = _chance_of_gaps(len(empty), len(column.rows), recorded.filled)
    if not column.texts:
        is_lost = min(recorded.filled, len(empty)) >= _FEW or chance < _UNLIKELY_TO_VANISH
    elif any(row in empty for _, row in column.met_again()):
        is_lost = chance < _UNLIKELY_TO_VANISH
    else:
        is_lost = chance < UNLIKELY
    is_required = not re.search(r"\?|^\[", str(recorded.written))
    if not (is_lost or (is_required and (not column.is_text or not column.texts))):
        return None
    return column.problem(f"is empty in {column.where(empty)}; it had a value in every row")


def _chance_of_gaps(gaps: int, rows: int, recorded: int) -> float:
    """If these rows and the recorded ones were shuffled, the chance that every gap fell here."""
    return math.comb(rows, gaps) / math.comb(rows + recorded, gaps)


def dead_field(column: Column) -> Problem | None:
    """A field that some rows had is in none, and there are too many for that to be chance."""
    recorded = column.recorded
    profile = column.profile
    is_short = len(column.rows) < _MOSTLY * profile.page_size
    if column.texts or not recorded.filled or is_short:
        return None
    chance = (1 - recorded.filled / (profile.rows + 1)) ** len(column.rows)
    had_it = [old for old, _ in column.met_again() if first_text(old, column.name)]
    if chance >= _UNLIKELY_TO_VANISH and not had_it:
        return None
    return column.problem(
        f"is in none of the {counted(len(column.rows), 'row')}; "
        f"it was in {recorded.filled} of {profile.rows}, with {column.as_recorded}"
    )


def repeated_value(column: Column) -> Problem | None:
    """A column whose values differed has one value, over and over."""
    recorded = column.recorded
    if recorded.distinct < 2 or len(column.texts) < _FEW or "page_url" in str(recorded.written):
        return None
    [(text, count)] = Counter(column.texts).most_common(1)
    if count == len(column.texts):
        is_suspect = _cannot_be_constant(column, text)
    else:
        is_suspect = _cannot_repeat(column, text, count)
    if not is_suspect:
        return None
    rows = [row for row in column.rows if row.text(column.name) == text]
    return column.problem(
        f"reads {brief(text)} in {column.where(rows)}; "
        f"it had {recorded.distinct} different values in {counted(recorded.filled, 'row')}"
    )


def _cannot_be_constant(column: Column, text: str) -> bool:
    """A list that is sorted by a column has runs of one value, so much is needed to be sure."""
    recorded = column.recorded
    count = len(column.texts)
    were_unique = recorded.commonest == 1 and recorded.filled >= _FEW
    is_name = column.is_text or URL in recorded.looks
    if text in recorded.words or _may_be_one_kind(column):
        return False
    if is_name and were_unique:
        return True
    if DATE in recorded.looks and (_were_different(column) or _outlasts_every_date(column)):
        return True
    if not column.is_text and all(_has_rival(column, row) for row in column.rows):
        return True
    if were_unique and count >= min(_MANY, column.profile.page_size):
        return True
    were_varied = recorded.distinct >= recorded.filled / 2
    chance = ((recorded.commonest + 1) / (recorded.filled + 1)) ** (count - 1)
    is_full = count >= _MOSTLY * column.profile.page_size
    is_new_word = column.is_text and text not in column.known_texts
    return chance < UNLIKELY and (is_new_word or (were_varied and is_full))


def _may_be_one_kind(column: Column) -> bool:
    """A few different texts may have been places or authors, which do repeat, and not names."""
    recorded = column.recorded
    is_little_known = recorded.filled <= _FEW or recorded.filled + len(column.texts) <= _MANY
    filled = [row for row in column.rows if row.text(column.name)]
    return column.is_text and is_little_known and all(map(column.reads_own_element, filled))


def _has_rival(column: Column, row: Row) -> bool:
    """Has the field's element another place, in a row with a second value of the column's look?"""
    spot = row.cells[column.name].spot
    positions = column.recorded.positions
    if spot is None or not positions or spot.position in positions:
        return False
    return any(column.is_usual(piece.text) for piece in row.unclaimed)


def _outlasts_every_date(column: Column) -> bool:
    """Does one date fill far more rows than any did, in a list that had several?"""
    recorded = column.recorded
    count = len(column.texts)
    return recorded.distinct >= _FEW and count >= _MANY and count >= 2 * recorded.commonest


def _were_different(column: Column) -> bool:
    """A day's new rows may share a date, but remembered rows do not all move to one."""
    earlier = {first_text(old, column.name) for old, _ in column.met_again()}
    return len(earlier - {""}) > 1


def _cannot_repeat(column: Column, text: str, count: int) -> bool:
    """Names that were all different now have a badge among them, again and again."""
    if column.has_own_label(text):
        return False
    recorded = column.recorded
    were_unique = recorded.commonest == 1 and recorded.filled >= _MANY
    shortest = min(map(len, column.known_texts), default=0)
    is_common = count >= _FEW and count >= len(column.texts) / 4
    return column.is_text and were_unique and is_common and len(text) < shortest
