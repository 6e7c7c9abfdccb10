"""How likely an element is to play the part in its row that the example plays in its own."""

import re
from functools import lru_cache
from math import sqrt

from shtml.scraping.items import Item, overlap

_STRUCK = re.compile(r"(^|[\W_])(old|was|strike|original|before|del|s)([\W_]|$)", re.IGNORECASE)


def likeness(one: Item, row: Item, model: Item, model_row: Item, values: tuple[str, str]) -> float:
    """Above 0 if `one` is better taken for the field than left out; at most about 0.5."""
    ours, theirs = one.upward(row) or [row], model.upward(model_row) or [model_row]
    from_leaf = sum(map(_resemblance, ours, theirs))
    from_row = sum(map(_resemblance, reversed(ours), reversed(theirs)))
    way = max(from_leaf, from_row) / max(len(ours), len(theirs))
    score = 0.35 * _resemblance(one, model) + 0.25 * way + 0.35 * _text_likeness(*values) - 0.5
    score += 0.05 * (one.place_by_name == model.place_by_name)
    score -= 0.2 * ("digits" in _form(values[1])[0] and not re.search(r"\d", values[0]))
    score -= 0.2 * (_is_struck(ours) != _is_struck(theirs))
    score -= 0.4 * bool(model.caption and one.caption != model.caption)
    if not (model.marks and one.marks == model.marks):
        score -= 0.4 * (_columns(ours) != _columns(theirs))
    return score


def shape(row: Item) -> frozenset[object]:
    """What a row is made of."""
    inside = list(row.downward())[1:200]
    found: set[object] = {item.path[len(row.path) :] for item in inside}
    found |= {mark for item in inside for mark in item.marks}
    return frozenset(found | {(child.name, child.place_by_name) for child in row.children})


def _resemblance(one: Item, other: Item) -> float:
    if one.name != other.name:
        return 0.7 * overlap(one.marks, other.marks) if one.marks else 0.2
    if not (one.marks and other.marks):
        return 0.4 if one.marks or other.marks else 1
    return sqrt(overlap(one.marks, other.marks))


def _text_likeness(one: str, other: str) -> float:
    (kinds, words), (other_kinds, other_words) = _form(one), _form(other)
    lengths = sorted([len(one) + 5, len(other) + 5])
    same_length = sqrt(lengths[0] / lengths[1])
    return 0.5 * overlap(kinds, other_kinds) + 0.3 * overlap(words, other_words) + 0.2 * same_length


@lru_cache(maxsize=1024)
def _form(value: str) -> tuple[frozenset[object], frozenset[object]]:
    """The kinds of character that a value mostly has, and its words with every number alike."""
    letters, digits = (sum(map(test, value)) for test in (str.isalpha, str.isdigit))
    kinds = {"letters": letters * 4 > digits, "digits": digits * 8 > letters}
    words = re.findall(r"\w+|[^\w\s]", re.sub(r"\d[\d.,]*", "0", value[:100]))
    return frozenset(filter(kinds.__getitem__, kinds)), frozenset(words)


def _columns(way: list[Item]) -> list[int]:
    return [item.place for item in way if item.name in ("td", "th")][-1:]


def _is_struck(way: list[Item]) -> bool:
    return any(map(is_struck, way[:4]))


def is_struck(item: Item) -> bool:
    """Is this marked as an old price?"""
    return bool(_STRUCK.search(" ".join([item.name, *item.marks])))
