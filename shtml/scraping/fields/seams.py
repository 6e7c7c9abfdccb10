"""Digits that meet in the text, though a page sets them apart, as in 19<small>99</small>."""

import re
from collections.abc import Iterator
from itertools import pairwise

from shtml.markup.labels import classes
from shtml.markup.visibility import visible_part
from shtml.tree.grammar import Forest, Tree, children, is_element
from shtml.writers.digits import STRUCK
from shtml.writers.text import one_line, to_text

Look = tuple[str, ...]  # The names and classes of the elements around a text.

# On one line, these would read as thousands: 20 150.
_GROUP_ON_NEXT_LINE = re.compile(r"(?<!\d)(\d+) ?[\n\t]\s*(\d{3})(?!\d)")


def joined_digits(tree: Tree) -> tuple[str, str] | None:
    """Two runs of digits that are marked up differently, and that may be read as one number.

    >>> joined_digits(("p", "$19", ("small", "99")))
    ('19', '99')
    """
    if across_lines := _GROUP_ON_NEXT_LINE.search(to_text(tree)):
        return across_lines[1], across_lines[2]
    texts = list(_texts(visible_part(tree), ()))
    pairs = list(pairwise(texts))
    for (left, left_look), (right, right_look) in pairwise(_without_blanks(texts)):
        if STRUCK.isdisjoint(left_look) != STRUCK.isdisjoint(right_look):
            # Even with a space, <s>20</s> 150 is not twenty thousand.
            pairs.append(((left.rstrip(), left_look), (right.lstrip(), right_look)))
    for (left, left_look), (right, right_look) in pairs:
        end = re.search(r"(?<!\d)\d+\Z", left)
        start = re.match(r"\d+", right)
        if not (end and start) or left_look == right_look:
            continue
        if re.search(f"{end[0]} ?{start[0]}", one_line(tree)):
            return end[0], start[0]
    return None


def _without_blanks(texts: list[tuple[str, Look]]) -> list[tuple[str, Look]]:
    return [(text, look) for text, look in texts if text.strip()]


def _texts(nodes: Forest, look: Look) -> Iterator[tuple[str, Look]]:
    for node in nodes:
        if isinstance(node, str):
            if node:
                yield node, look
        elif is_element(node):
            yield from _texts(children(node), (*look, node[0], *classes(node)))
