"""`shrink`, which cuts markup down to the least that still shows something."""

import re
from collections.abc import Callable

from shtml.errors import ShtmlError
from shtml.markup.files import Source, markup_of

# The pieces that are dropped, from coarse to fine. They are only guesses at where to cut, which the
# predicate then judges. The real tokenizer would not do, since it never cuts inside a tag.
_TAGS_AND_TEXTS = re.compile(r"<[^<>]*>|[^<]+|<")
_ATTRIBUTES_AND_WORDS = re.compile(r"""\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*')|\s*\w+|.""", re.DOTALL)
_CHARACTERS = re.compile(".", re.DOTALL)

# To try every pair or every run is quadratic, so it is done only among so many pieces.
_MAX_FOR_ALL_PAIRS = 30
_MAX_FOR_ALL_RUNS = 80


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
    verdicts: dict[int, bool] = {}  # By hash, so that large candidates are not kept.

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
        for piece in (_TAGS_AND_TEXTS, _ATTRIBUTES_AND_WORDS, _CHARACTERS):
            markup = "".join(_without_runs(piece.findall(markup), holds))
        if markup == before:
            markup = "".join(_without_pairs(_TAGS_AND_TEXTS.findall(markup), holds))
        if markup == before:
            return markup


def _without_runs(pieces: list[str], holds: Callable[[list[str]], bool]) -> list[str]:
    """Drop long runs of pieces and then ever shorter ones; among few, try every run."""
    length = len(pieces)
    while length:
        is_thorough = len(pieces) <= _MAX_FOR_ALL_RUNS
        start = 0
        while start < len(pieces):
            rest = pieces[:start] + pieces[start + length :]
            if holds(rest):
                pieces = rest
            else:
                start += 1 if is_thorough else length
        length = min(length - 1, len(pieces)) if is_thorough else length // 2
    return pieces


def _without_pairs(pieces: list[str], holds: Callable[[list[str]], bool]) -> list[str]:
    """Drop two pieces at once, if any two can go. A start tag may need its end tag to go too."""
    if len(pieces) > _MAX_FOR_ALL_PAIRS:
        return pieces
    for second in range(len(pieces)):
        for first in range(second):
            rest = pieces[:first] + pieces[first + 1 : second] + pieces[second + 1 :]
            if holds(rest):
                return rest
    return pieces
