"""Slips in the notation for three languages, which would show a student the wrong words."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from shtml.errors import ShtmlError
from shtml.labs.form import Lab
from shtml.labs.prose import CHOICE, FENCED, LABELLED, language_of_block, options_of

_NAMES = ("Python", "Hy", "Scheme")
_CLOSE_ENOUGH = 0.8  # Two letters of six may change places.
_CODE = re.compile(r"`[^`]+`|^(?: {4}|\t).*", re.MULTILINE)
_IN_BRACES = re.compile(r"\{(?:[^{}\n]|\n(?!\n))*\}?")
_BEFORE_COLON = re.compile(r"(?:\w+(?:,\s*|\s+and\s+))*\w+(?=\s*:)")
_LIKE_A_LABEL = re.compile(r"\*\*[Ii]n\s+([\w,\s]+)(?::\*\*|\*\*:)")
_HOW_TO_CHOOSE = "write a choice as {Python, Hy: these words; Scheme: those}, and code in backticks"
_HOW_TO_LABEL = "begin a line with **In Python:** or **In Hy and Scheme:**, and then a space"


def refuse_slips(lab: Lab) -> None:
    """Raise at the first slip in a lab's lesson, brief, hints or mistakes' messages."""
    places = {"the lesson": [lab.lesson], "the brief": [lab.brief], "a hint": list(lab.hints)}
    for task in lab.tasks:
        places[f"a hint of {task.name}"] = list(task.hints)
        places[f"a mistake of {task.name}"] = [mistake.message for mistake in task.mistakes]
    for place, texts in places.items():
        for text in texts:
            for slip in slips(text):
                raise ShtmlError(f"{place} has {slip}")


def slips(markdown: str) -> Iterator[str]:
    """Yield each piece of text that looks like the notation and is not, with what to write.

    >>> next(slips("A {Python: tuple; Sheme: list}.")).partition("; write")[0]
    '"{Python: tuple; Sheme: list}"'
    """
    for block in FENCED.finditer(markdown):
        words = block["label"].title().split()
        if words and _is_like_a_name(words[0]) and not language_of_block(block["label"]):
            yield f'a block marked "{block["label"]}"; mark it python, hy or scheme'
    prose = FENCED.sub("", markdown)
    masked = _CODE.sub(lambda code: "_" * len(code[0]), prose)
    for found in _IN_BRACES.finditer(masked):
        if _names_a_language(found[0]) and not _is_choice(found[0]):
            written = " ".join(prose[found.start() : found.end()].split())
            yield f'"{written}"; {_HOW_TO_CHOOSE}'
    for found in _LIKE_A_LABEL.finditer(masked):
        if _names_a_language(f"{found[1]}:") and not LABELLED.match(masked, found.start()):
            yield f'"{found[0]}"; {_HOW_TO_LABEL}'


def _is_choice(text: str) -> bool:
    """Is this a choice that names each language once at most, and only in its labels?"""
    choice = CHOICE.fullmatch(text)
    if not choice:
        return False
    options = options_of(choice["options"])
    named = [name for whom, _ in options for name in _NAMES if name in whom]
    if len(named) > len(set(named)):
        return False
    return not any(_names_a_language(words) for _, words in options)


def _names_a_language(text: str) -> bool:
    """Does a language's name, or a slip for one, stand before a colon?"""
    labels = " ".join(_BEFORE_COLON.findall(text))
    return any(map(_is_like_a_name, re.findall(r"\w+", labels)))


def _is_like_a_name(word: str) -> bool:
    if word.title() in _NAMES or word in ("Py", "Scm"):
        return True
    return word.istitle() and bool(get_close_matches(word, _NAMES, cutoff=_CLOSE_ENOUGH))
