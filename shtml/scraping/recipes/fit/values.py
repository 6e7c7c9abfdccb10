"""Whether a column's values are of the kind that was recorded.

Each check takes a `Column`, and gives a `Problem` or None.
"""

import re
from collections import Counter, defaultdict

from shtml.errors import brief, counted
from shtml.scraping.recipes.fit.column import FEW_ROWS, MOSTLY, Column
from shtml.scraping.recipes.looks import (
    DATE,
    NUMBER,
    TEXT,
    URL,
    has_word,
    is_badge,
    is_exact,
    is_money,
    is_no_name,
    is_placeholder,
    look_of,
    size_of,
)
from shtml.scraping.recipes.plan import first_text
from shtml.scraping.recipes.problems import Problem
from shtml.scraping.recipes.profile import chance_of_none
from shtml.scraping.recipes.readings import Piece, Row
from shtml.scraping.recipes.spots import is_former

_UNLIKELY = 0.001  # What would happen by chance less often than this is taken for a change.
_UNLIKELY_TO_VANISH = 0.02  # The same for a field that is in no row, which is the usual fault.
_MANY_ROWS = 8  # So many different values show that a column does not repeat itself.
_COMMON_SHARE = 0.25  # A text in this share of the rows is no name.
_LONG_WORD = re.compile(r"[^\W\d]{4}")  # Longer than the code of a currency.
_DIGIT_GROUPS = re.compile(r"[#()+. -]*#[#()+. -]*#[#()+. -]*")  # A look such as "(#) #-#".


def unusual_values(column: Column) -> Problem | None:
    """Report values of a look that the column did not have, such as "NEW" for a price."""
    if not column.recorded.filled:
        return None
    filled = [row for row in column.rows if row.text(column.name)]
    odd = [row for row in filled if not column.is_usual(row.text(column.name))]
    if column.is_text:
        odd = _figures_for_text(column, odd) or _badges_for_names(column)
    else:
        odd = [row for row in odd if _breaks_the_pattern(column, row.text(column.name), odd)]
        if not _is_widespread(column, odd) or _is_reworded(column, odd) or _is_mixed(column, odd):
            odd = [row for row in odd if not _is_new_content(column, row)]
    if not odd:
        return None
    sample = brief(odd[0].text(column.name))
    return column.problem(f"reads {sample} in {column.where(odd)}; it had {column.as_recorded}")


def _is_widespread(column: Column, rows: list[Row]) -> bool:
    """Are these rows so many that the column itself has changed?"""
    return len(rows) >= FEW_ROWS and len(rows) >= MOSTLY * len(column.texts)


def _is_reworded(column: Column, odd: list[Row]) -> bool:
    """Are the old and the odd values all numbers among words, as "30 nov." and "2 déc." are?"""
    looks = [look_of(row.text(column.name)) for row in odd]
    return all(NUMBER in look and not is_exact(look) for look in [*looks, *column.recorded.looks])


def _is_mixed(column: Column, odd: list[Row]) -> bool:
    """Is the old look still there, beside a new one that so few recorded rows may have missed?"""
    if len(odd) == len(column.texts):
        return False
    return (
        chance_of_none(len(odd), len(column.texts), column.recorded.filled) >= _UNLIKELY_TO_VANISH
    )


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
    """May this unread piece be the field's true value, moved to a new place?

    It must have the column's look, and stand where no usual row has such an unread value.
    """
    if not column.is_usual(piece.text) or is_former(piece.spot):
        return False
    for row in column.rows:
        if not column.is_usual(row.text(column.name)):
            continue
        alike = [other.spot for other in row.unclaimed if column.is_usual(other.text)]
        if any(spot.position == piece.spot.position for spot in alike):
            return False
    return True


def _figures_for_text(column: Column, odd: list[Row]) -> list[Row]:
    """Return the odd rows in which a column of free text wrongly has a number, date or URL.

    If most rows have one, all of those are wrong. Otherwise only a bare amount is: a title may
    be "1984", but hardly "$5.00".
    """
    figures = [row for row in odd if is_exact(look_of(row.text(column.name)))]
    if len(figures) >= 2 and len(figures) >= MOSTLY * len(column.texts):
        return figures
    if column.recorded.looks != [TEXT]:
        return []
    return [row for row in figures if _is_bare_amount(look_of(row.text(column.name)))]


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
    return recorded.filled >= FEW_ROWS and recorded.distinct >= MOSTLY * recorded.filled


def _may_be_a_kind(column: Column, row: Row) -> bool:
    """May this row's badge-like text be a true value, as "New" is in a column with "Used"?

    It must be in the field's own element, and be in capitals only if the other values were.
    """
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
    """Is this the look of a price or a percentage, with no word beside it?"""
    return look == f"{NUMBER}%" or (is_money(look) and not _LONG_WORD.search(look))


def _breaks_the_pattern(column: Column, text: str, odd: list[Row]) -> bool:
    """Is this text, whose look is new, too unlike the column's values to be one of them?

    Prices must keep their look exactly. Dates, and numbers among words, may vary more. `odd` has
    all the rows with a new look.
    """
    looks = column.recorded.looks
    look = look_of(text)
    has_digit = bool(re.search(r"\d", text))
    is_widespread = _is_widespread(column, odd)
    if DATE in looks:
        return not has_digit or is_exact(look) or is_widespread
    if all(map(is_exact, looks)):
        return not _has_other_digit_groups(look, looks) or is_widespread
    if is_exact(look):
        return is_widespread or _is_bare_amount(look)
    is_quantity = all(usual.startswith(NUMBER) for usual in looks)
    is_repeated = column.texts.count(text) > 1
    were_names = column.recorded.commonest == 1
    if not has_digit:
        return is_quantity or is_repeated or not were_names
    is_other_unit = is_quantity and look.startswith(NUMBER)
    return is_repeated and (is_widespread or (were_names and not is_other_unit))


def _has_other_digit_groups(look: str, looks: list[str]) -> bool:
    """Are this look and a recorded one both groups of digits, as telephone numbers are?"""
    return bool(_DIGIT_GROUPS.fullmatch(look)) and any(map(_DIGIT_GROUPS.fullmatch, looks))


def added_words(column: Column) -> Problem | None:
    """Report values that begin or end with the same new words, in an element of their own.

    Those words are a badge, whatever the classes are now. So this check suits a repaired
    selector too.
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
    """Is this part a new word at one end of the field's text, and apart from the rest of it?

    A search page's highlighted term is not, since the rest of its title is bare text.
    """
    whole = row.text(column.name)
    if not has_word(part.text):
        return False
    if any(part.text in text for text in column.known_texts):
        return False
    rest = whole.removeprefix(part.text).removesuffix(part.text).strip()
    if rest == whole:
        return False
    is_rest_apart = any(other.text == rest for other in row.parts(column.name))
    return is_rest_apart or rest in column.known_texts or is_badge(part.text)


def lost_values(column: Column) -> Problem | None:
    """Report a field that every recorded row had, if it is now empty in too many."""
    recorded = column.recorded
    if recorded.filled < column.profile.rows:
        return None
    empty = [row for row in column.rows if not row.text(column.name)]
    if not empty:
        return None
    is_required = not re.search(r"\?|^\[", str(recorded.written))
    allows_no_gap = is_required and not (column.is_text and column.texts)
    if not allows_no_gap and not _are_lost(column, empty):
        return None
    return column.problem(f"is empty in {column.where(empty)}; it had a value in every row")


def _are_lost(column: Column, empty: list[Row]) -> bool:
    """Do these empty rows show a fault, and not only that some products lack the field?"""
    chance = chance_of_none(len(empty), len(column.rows), column.recorded.filled)
    if not column.texts:
        is_well_known = column.recorded.filled >= FEW_ROWS or chance < _UNLIKELY_TO_VANISH
        return is_well_known and len(empty) >= FEW_ROWS
    if any(row in empty for _, row in column.met_again()) and chance < _UNLIKELY_TO_VANISH:
        return True
    are_most = len(empty) >= MOSTLY * len(column.rows)
    return (are_most and chance < _UNLIKELY_TO_VANISH) or _has_lost_a_match(column)


def _has_lost_a_match(column: Column) -> bool:
    """Has no row as many matches as some had? Then the first may be gone, and the second be read."""
    most = max(len(set(row.cells[column.name].texts)) for row in column.rows)
    return not column.is_list and most < column.recorded.matches


def dead_field(column: Column) -> Problem | None:
    """Report a field that some recorded rows had, if it is in none of very many rows now."""
    recorded = column.recorded
    profile = column.profile
    is_short = len(column.rows) < MOSTLY * profile.page_size
    if column.texts or not recorded.filled or is_short:
        return None
    chance_in_one_row = recorded.filled / (profile.rows + 1)
    chance = (1 - chance_in_one_row) ** len(column.rows)
    had_it = [old for old, _ in column.met_again() if first_text(old, column.name)]
    if chance >= _UNLIKELY_TO_VANISH and not had_it:
        return None
    return column.problem(
        f"is in none of the {counted(len(column.rows), 'row')}; "
        f"it was in {recorded.filled} of {profile.rows}, with {column.as_recorded}"
    )


def repeated_value(column: Column) -> Problem | None:
    """Report a column whose values differed, and which now has one value over and over."""
    recorded = column.recorded
    if recorded.distinct < 2 or len(column.texts) < FEW_ROWS or "page_url" in str(recorded.written):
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
    """Is it too unlikely that every row rightly has this one text?

    A list that is sorted by a column has runs of one value, so strong evidence is needed.
    """
    recorded = column.recorded
    count = len(column.texts)
    were_unique = recorded.commonest == 1 and recorded.filled >= FEW_ROWS
    is_name = column.is_text or URL in recorded.looks
    if text in recorded.words or _may_be_one_kind(column):
        return False
    if is_name and were_unique:
        return True
    if DATE in recorded.looks and (_were_different(column) or _outlasts_every_date(column)):
        return True
    if not column.is_text and all(_has_rival(column, row) for row in column.rows):
        return True
    if were_unique and count >= min(_MANY_ROWS, column.profile.page_size):
        return True
    were_varied = recorded.distinct >= recorded.filled / 2
    chance_of_one_repeat = (recorded.commonest + 1) / (recorded.filled + 1)
    chance = chance_of_one_repeat ** (count - 1)
    is_full = count >= MOSTLY * column.profile.page_size
    is_new_word = column.is_text and text not in column.known_texts
    return chance < _UNLIKELY and (is_new_word or (were_varied and is_full))


def _may_be_one_kind(column: Column) -> bool:
    """May this column repeat, as places and dates do, though its few recorded texts differed?

    A zero may not: it is what a page shows until a script fills in the amount.
    """
    recorded = column.recorded
    if URL in recorded.looks or (not column.is_text and size_of(column.texts[0]) == 0):
        return False
    is_little_known = (
        recorded.filled <= FEW_ROWS or recorded.filled + len(column.texts) <= _MANY_ROWS
    )
    filled = [row for row in column.rows if row.text(column.name)]
    return is_little_known and all(map(column.reads_own_element, filled))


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
    return recorded.distinct >= FEW_ROWS and count >= _MANY_ROWS and count >= 2 * recorded.commonest


def _were_different(column: Column) -> bool:
    """Did the remembered rows that are still here have different values?

    A day's new rows may share a date, but old rows do not all move to one date.
    """
    earlier = {first_text(old, column.name) for old, _ in column.met_again()}
    return len(earlier - {""}) > 1


def _cannot_repeat(column: Column, text: str, count: int) -> bool:
    """Is this text, which `count` rows have, likely to be a badge in a column of names?"""
    if column.has_own_label(text):
        return False
    recorded = column.recorded
    were_unique = recorded.commonest == 1 and recorded.filled >= _MANY_ROWS
    is_common = count >= FEW_ROWS and count >= _COMMON_SHARE * len(column.texts)
    return column.is_text and were_unique and is_common and len(text) < column.shortest_known
