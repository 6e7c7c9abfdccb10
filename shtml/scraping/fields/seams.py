"""Digits that meet in the text, though a page sets them apart, as in 19<small>99</small>."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from shtml.markup.labels import classes
from shtml.markup.visibility import visible_part
from shtml.tree.grammar import Forest, Tree, children, is_element
from shtml.writers.digits import STRUCK
from shtml.writers.text import one_line, to_text


class _Text(NamedTuple):
    """A text node, with the tags and classes of the elements around it."""

    text: str
    markup: tuple[str, ...]

    @property
    def is_struck(self) -> bool:
        return not STRUCK.isdisjoint(self.markup)


# On one line, these would read as thousands: 20 150.
_GROUP_ON_NEXT_LINE = re.compile(r"(?<!\d)(\d+) ?[\n\t]\s*(\d{3})(?!\d)")


def joined_digits(tree: Tree) -> tuple[str, str] | None:
    """Return two runs of digits that are marked up apart but may be read as one number, or None.

    >>> joined_digits(("p", "$19", ("small", "99")))
    ('19', '99')
    """
    if across_lines := _GROUP_ON_NEXT_LINE.search(to_text(tree)):
        return across_lines[1], across_lines[2]
    for left, right in _seams(list(_texts(visible_part(tree), ()))):
        end = re.search(r"(?<!\d)\d+\Z", left)
        start = re.match(r"\d+", right)
        if end and start and re.search(f"{end[0]} ?{start[0]}", one_line(tree)):
            return end[0], start[0]
    return None


def _seams(texts: list[_Text]) -> Iterator[tuple[str, str]]:
    """Yield each two neighbouring texts that are marked up differently."""
    for left, right in pairwise(texts):
        if left.markup != right.markup:
            yield left.text, right.text
    # Even with a space, <s>20</s> 150 is not twenty thousand.
    for left, right in pairwise(each for each in texts if each.text.strip()):
        if left.is_struck != right.is_struck:
            yield left.text.rstrip(), right.text.lstrip()


def _texts(nodes: Forest, markup: tuple[str, ...]) -> Iterator[_Text]:
    for node in nodes:
        if isinstance(node, str):
            if node:
                yield _Text(node, markup)
        elif is_element(node):
            yield from _texts(children(node), (*markup, node[0], *classes(node)))
