"""Refusing to choose between nodes that read the same but are written differently.

A tree does not say which of two equal siblings was removed. That matters if the file tells
them apart: by their notation, by bytes that cannot be decoded, or by what lies between them.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from shtml.writers.patch.parts import UNDECODABLE, Part, Refusal, Step
from shtml.writers.patch.rivals import refuse_rivals
from shtml.writers.patch.source_map import SourceMap


class _Sibling(NamedTuple):
    """A node of the source, or one character of a text."""

    key: object
    is_kept: bool
    part: Part


def refuse_lookalikes(steps: list[Step], wanted: Part, source: SourceMap) -> None:
    """Raise a Refusal if the steps could as well have kept other bytes of the source."""
    levels: list[list[Step]] = [[]]
    for step in steps:
        is_paired = step.old and step.new
        if step.kind == "end" and is_paired:
            refuse_rivals(levels[-1], step.new, source)
            _check_level(levels.pop(), source)
        elif step.kind != "end":
            _check_cut(step, source)
            levels[-1].append(step)
        if step.kind == "start" and is_paired:
            levels.append([])
    refuse_rivals(levels[-1], wanted, source)
    _check_level(levels.pop(), source)


def _check_cut(step: Step, source: SourceMap) -> None:
    """Undecodable bytes all read the same, so nothing tells where a run of them is to be cut."""
    if step.old and step.old.cut_from:
        whole, start = step.old.cut_from
        if start > 0 and whole.text.startswith(2 * UNDECODABLE, start - 1):
            source.decodable(UNDECODABLE, source.offset_of(whole))


def _check_level(steps: list[Step], source: SourceMap) -> None:
    """Compare the equal siblings that each kept one could have been.

    They lie between its earliest and its latest possible place among the old siblings.
    """
    if all(step.new for step in steps):
        return
    siblings = list(_siblings(steps))
    kept = [sibling.key for sibling in siblings if sibling.is_kept]
    keys = [sibling.key for sibling in siblings]
    earliest = _first_fit(kept, keys)
    latest = _last_fit(kept, keys)
    if earliest == latest:
        return
    positions: dict[object, list[int]] = defaultdict(list)
    for index, key in enumerate(keys):
        positions[key].append(index)
    compared: dict[object, int] = defaultdict(int)  # For each key, how far we have looked.
    for key, low, high in zip(kept, earliest, latest, strict=True):
        own = positions[key]
        first = max(bisect_left(own, low), compared[key])
        last = bisect_right(own, high) - 1
        for index in range(first, last):
            _check_pair(siblings[own[index]], siblings[own[index + 1]], source)
            compared[key] = index + 1


def _siblings(steps: list[Step]) -> Iterator[_Sibling]:
    for step in steps:
        if step.old and step.old.text:
            for character in step.old.text:
                yield _Sibling(character, step.new is not None, step.old)
        elif step.old:
            yield _Sibling(step.old.key, step.new is not None, step.old)


def _first_fit(wanted: list[object], keys: list[object]) -> list[int]:
    """The earliest indices at which `keys` has all that is wanted, in order."""
    found = []
    index = -1
    for key in wanted:
        index = keys.index(key, index + 1)
        found.append(index)
    return found


def _last_fit(wanted: list[object], keys: list[object]) -> list[int]:
    """The latest such indices."""
    from_the_end = _first_fit(wanted[::-1], keys[::-1])
    return [len(keys) - 1 - index for index in reversed(from_the_end)]


def _check_pair(first: _Sibling, second: _Sibling, source: SourceMap) -> None:
    if first.part.text and not source.hides_bytes(str(first.key)):
        return
    if first.part.text:
        markup = str(first.key)
        other_markup = markup
    else:
        markup = source.markup_of(first.part)
        other_markup = source.markup_of(second.part)
    offset = source.offset_of(first.part)
    if source.hides_bytes(markup):
        cause = "its bytes do not fit the encoding; name the right one"
    elif markup != other_markup:
        cause = "they are written differently; use shtml edit, which knows"
    elif not first.part.text and source.has_stray_between(offset, source.offset_of(second.part)):
        cause = "other code lies between them; use shtml edit, which knows"
    else:
        return
    problem = "this reads the same as a neighbour, so the tree does not tell which one was removed"
    raise Refusal(f"{problem}, and {cause}", source.text, offset)
