"""Patterns for a value that is a part of a text, as 650097 is of "Product code: 650097"."""

import re
from collections.abc import Iterator

_NUMBER = r"-?[\d.,]*\d"
_LAST_WORDS = re.compile(r"(?:[^\W\d]+ ){0,2}[^\W\d]+ ?[:：] ?$|(?:[^\W\d]+|[^\w\s]) ?$")
_ONE_WORD_LABEL = re.compile(r"(?<![^\W\d])[^\W\d]+ ?[:：] ?$")
_FIRST_WORD = re.compile(r" ?(?:[^\W\d]+|[^\w\s])")
_SPECIAL = re.compile(r"[\\.^$*+?{}\[\]|()/]")


def patterns_for(value: str, text: str) -> list[str]:
    r"""Patterns whose group takes the value out of the text, by what stands on each side of it.

    >>> patterns_for("20 m", "Height: 20 m (est.)")
    ['Height: (.+?) \\(']
    >>> patterns_for("19", "$19.50")
    []
    """
    found: list[str] = []
    for place in re.finditer(re.escape(value), text):
        before = text[: place.start()]
        after = text[place.end() :]
        if (before or after) and _is_boundary(before, value) and _is_boundary(value, after):
            found += _patterns_between(before, value, after)
            if label := _ONE_WORD_LABEL.search(before):  # The words before it may be another value.
                found += _patterns_between(label[0], value, after)
    return [pattern for pattern in dict.fromkeys(found) if _gives(pattern, text, value)]


def names_its_value(pattern: str) -> bool:
    """Has this pattern a label, such as "Height:", just before its group?"""
    return bool(re.search(r"[:：] ?\(", pattern))


def _patterns_between(before: str, value: str, after: str) -> Iterator[str]:
    """Yield the patterns that find a value by the texts before and after it."""
    lead = _lead(before)
    tail = _tail(after)
    if re.fullmatch(_NUMBER, value):  # A number ends by itself, before "point" or "points".
        if lead is not None:
            yield f"{lead}({_NUMBER})"
        if tail:
            yield f"({_NUMBER}){tail}"
    elif lead is not None and tail is not None:
        yield f"{lead}(.+?){tail}" if tail else f"{lead}(.+)"


def _lead(before: str) -> str | None:
    """A pattern for what the value follows. None if that is a number, which will vary."""
    if not before:
        return "^"
    words = _LAST_WORDS.search(before)
    return _literal(words[0]) if words else None


def _tail(after: str) -> str | None:
    """A pattern for what follows the value. None if that is a number, which will vary."""
    if not after:
        return ""
    word = _FIRST_WORD.match(after)
    return _literal(word[0]) if word else None


def _literal(text: str) -> str:
    """Escape a text for a pattern. Unlike `re.escape`, this escapes `/` and leaves spaces alone."""
    return _SPECIAL.sub(r"\\\g<0>", text)


def _is_boundary(left: str, right: str) -> bool:
    """Can a text be cut between these two, with no word or number cut in half?"""
    if not (left and right):
        return True
    if left[-1].isalpha() and right[0].isalpha():
        return False
    return not re.search(r"\d[.,]?\n\d|\d\n[.,]\d", f"{left[-2:]}\n{right[:2]}")


def _gives(pattern: str, text: str, value: str) -> bool:
    found = re.search(pattern, text)
    return found is not None and found[1] == value
