"""Shrinking markup to the least that still shows something."""

import re
from collections.abc import Callable

from shtml.errors import ShtmlError
from shtml.markup.files import Source, markup_of

# Coarse to fine: whole tags and texts, then attributes and words, then characters.
_CUTS = [
    re.compile(r"<[^<>]*>|[^<]+|<"),
    re.compile(r"""\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*')|\s*\w+|.""", re.DOTALL),
    re.compile(".", re.DOTALL),
]
_MAX_FOR_PAIRS, _MAX_FOR_SPANS = 30, 80


def shrink(predicate: Callable[[str], object], html: Source) -> str:
    """The smallest markup that can be found for which `predicate(markup)` is still true.

    A ShtmlError from the predicate counts as false.

    >>> from shtml import css, parse
    >>> shrink(lambda markup: css("b > i", parse(markup)), "<p>A <b>bold <i>move</i></b>.</p>")
    '<b><i>'
    """
    markup = markup_of(html)
    if not predicate(markup):
        raise ShtmlError("shrink: the predicate is false of the whole markup, so nothing can go")
    verdicts: dict[int, bool] = {}

    def holds(pieces: list[str]) -> bool:
        candidate = "".join(pieces)
        if hash(candidate) not in verdicts:
            try:
                verdicts[hash(candidate)] = bool(predicate(candidate))
            except ShtmlError:
                verdicts[hash(candidate)] = False
        return verdicts[hash(candidate)]

    while True:
        before = markup
        for cut in _CUTS:
            markup = "".join(_without_runs(cut.findall(markup), holds))
        if markup == before:
            markup = "".join(_without_pairs(_CUTS[0].findall(markup), holds))
        if markup == before:
            return markup


def _without_runs(pieces: list[str], holds: Callable[[list[str]], bool]) -> list[str]:
    """Drop long runs of pieces and then ever shorter ones; among few, try every run."""
    length = len(pieces)
    while length:
        start, is_thorough = 0, len(pieces) <= _MAX_FOR_SPANS
        while start < len(pieces):
            rest = pieces[:start] + pieces[start + length :]
            if holds(rest):
                pieces = rest
            else:
                start += 1 if is_thorough else length
        length = min(length - 1, len(pieces)) if is_thorough else length // 2
    return pieces


def _without_pairs(pieces: list[str], holds: Callable[[list[str]], bool]) -> list[str]:
    """A start tag and its end tag may be needless together and yet each be needed alone."""
    for second in range(len(pieces) if len(pieces) <= _MAX_FOR_PAIRS else 0):
        for first in range(second):
            if holds(rest := pieces[:first] + pieces[first + 1 : second] + pieces[second + 1 :]):
                return rest
    return pieces
