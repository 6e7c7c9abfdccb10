"""Whether two columns stand to each other as they did.

Each check takes two `Column`s, and gives a `Problem` or None.
"""

import math
from statistics import median

from shtml.errors import brief
from shtml.scraping.recipes.fit.column import FEW_ROWS, Column
from shtml.scraping.recipes.looks import is_link, is_money, look_of, size_of
from shtml.scraping.recipes.plan import first_text
from shtml.scraping.recipes.problems import Problem
from shtml.scraping.recipes.profile import is_less, pairs_of

# The rows, recorded and new together, after which a reversed order is not chance. Two prices in a
# row are related, as an old and a new one are. Counts, and the lengths of texts, may not be.
_ROWS_FOR_PRICES = 6
_ROWS_FOR_OTHERS = 14


def now_equal(one: Column, other: Column) -> Problem | None:
    """Report two columns that differed in every recorded row, and are now equal in every row."""
    if other.name in one.recorded.equal_to or not (one.recorded.filled and other.recorded.filled):
        return None
    pairs = pairs_of(one.name, other.name, one.rows)
    if not pairs or any(first != second for first, second in pairs):
        return None
    text = pairs[0][0]
    may_be_chance = not one.is_text and not is_money(look_of(text))
    values_needed = FEW_ROWS if may_be_chance else 2
    if len(set(pairs)) < values_needed:
        return None
    return one.problem(f"is now the same as {other.name!r}, such as {brief(text)}; they differed")


def swapped(one: Column, other: Column) -> Problem | None:
    """Report two columns of which each seems to hold what the other held."""
    pairs = pairs_of(one.name, other.name, one.rows)
    if not pairs:
        return None
    is_swapped = (
        _are_remembered_reversed(one, other, pairs)
        or _has_look_of(one, other)
        or _has_look_of(other, one)
        or _has_words_of(one, other)
        or _has_words_of(other, one)
        or _is_order_reversed(one, other)
        or _is_order_reversed(other, one)
    )
    if not is_swapped:
        return None
    return one.problem(
        f"seems to have changed places with {other.name!r}: "
        f"they read {brief(pairs[0][0])} and {brief(pairs[0][1])}"
    )


def _are_remembered_reversed(one: Column, other: Column, pairs: list[tuple[str, str]]) -> bool:
    """Do several rows have a remembered pair of texts, in the reverse order?"""
    old_pairs = {(first_text(row, one.name), first_text(row, other.name)) for row in one.remembered}
    unequal = {(first, second) for first, second in pairs if first != second}
    same = [pair for pair in unequal if pair in old_pairs]
    reversed_ = [pair for pair in unequal if pair[::-1] in old_pairs]
    return len(reversed_) >= 2 and len(reversed_) > 2 * len(same)


def _has_look_of(column: Column, other: Column) -> bool:
    """Has a column taken on a look, such as "Code: #", that the other had and has lost?"""
    if other.is_text or any(map(other.is_usual, other.texts)):
        return False
    return all(other.is_usual(text) and not column.is_usual(text) for text in column.texts)


def _has_words_of(column: Column, other: Column) -> bool:
    """Does a column of text hold what only the other is known to have held?"""
    if not column.is_text or other.name in column.recorded.equal_to:
        return False
    if any(text in column.known_texts for text in column.texts):
        return False
    taken_over = [text for text in column.texts if text in other.known_texts]
    other_still_has_them = any(text in other.known_texts for text in other.texts)
    return len(taken_over) >= len(column.texts) / 2 and not other_still_has_them


def _is_order_reversed(less: Column, greater: Column) -> bool:
    """Is the column that was always the less now the greater, in too many rows for chance?"""
    if greater.name not in less.recorded.less_than:
        return False
    if is_link(less.recorded.written) or is_link(greater.recorded.written):
        return False
    pairs = pairs_of(greater.name, less.name, less.rows)
    recorded = min(less.recorded.filled, greater.recorded.filled)
    are_prices = all(is_money(look_of(text)) for text in pairs[0])
    if are_prices:
        return (
            len(pairs) + recorded >= _ROWS_FOR_PRICES and len(pairs) >= FEW_ROWS and is_less(pairs)
        )
    if len(pairs) + recorded < _ROWS_FOR_OTHERS or min(len(pairs), recorded) <= FEW_ROWS:
        return False
    return is_less(pairs) and _is_sized_like(less, greater) and _is_sized_like(greater, less)


def _is_sized_like(column: Column, other: Column) -> bool:
    """Are a column's values now nearer in size to the other's old ones than to its own?"""
    if not (column.known_texts and other.known_texts):
        return True
    now = _magnitude(column.texts)
    return abs(now - _magnitude(other.known_texts)) < abs(now - _magnitude(column.known_texts))


def _magnitude(texts: list[str]) -> float:
    """Return the usual size of some texts, on a logarithmic scale."""
    return math.log1p(median(map(size_of, texts)))
