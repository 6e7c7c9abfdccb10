"""Keeping two runs of digits apart where the page shows that they are not one number.

In $19<small>99</small>, only the size of the digits tells the cents from the dollars. Plain text
has one size, so it is written $19 99. With no such sign, as in <b>20</b>26, digits run on.
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from shtml.markup.elements import html_name, is_inline
from shtml.markup.labels import classes
from shtml.tree.fold import text
from shtml.tree.grammar import Element, Forest, Node, attr, children
from shtml.writers.superscripts import NEARBY, is_amount

STRUCK = frozenset({"s", "del", "strike"})
_RESIZED = frozenset({"small", "big"})
# A size such as 12px may be that of the text around it too, so only a relative one is a sign.
_STYLE_SIGN = re.compile(
    r"(?:font-size|text-decoration[\w-]*)\s*:\s*(\d\d%|0?\.\d+em|smaller|line-through)", re.I
)
_CENTS_CLASS = re.compile(r"(?<![a-z])(cents?|pence|decimals?|fraction)(?![a-z])")
_INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_WHOLE_NUMBER = re.compile(r"(?<![\d.,])(\d+|\d{1,3}([.,]\d{3})+)\Z")
_TWO_DIGITS = re.compile(r"\d\d(?![.,]?\d)")


@dataclass(frozen=True)
class Seam:
    """A position in a text where two digits meet, and the elements that start or end there."""

    position: int
    edges: list[Element]
    following: str  # The text from there to the next tag.

    def parts_numbers(self, whole: str) -> bool:
        """Is there a sign that the digits on its two sides are not one number?

        >>> Seam(3, [("b", "99")], "99").parts_numbers("$1999")
        True
        >>> Seam(3, [("b", "99")], "99").parts_numbers("#1999")
        False
        """
        changes: set[str] = set()
        for element in self.edges:
            changes ^= _signs_of(element)  # If one `small` ends and another starts, none is left.
        if changes:
            return True
        before = whole[max(0, self.position - NEARBY) : self.position]
        after = whole[self.position : self.position + NEARBY]
        looks_like_cents = _TWO_DIGITS.match(self.following) and _TWO_DIGITS.match(after)
        if looks_like_cents and _WHOLE_NUMBER.search(before):
            return is_amount(before, after[2:])
        return False


def with_numbers_apart(siblings: Forest) -> Forest:
    """The nodes, with a space between any two whose digits meet and are not one number.

    >>> with_numbers_apart(["$19", ("small", "99")])
    ['$19', ' ', ('small', '99')]
    """
    kept = siblings[:1]
    for index, (left, right) in enumerate(pairwise(siblings), 1):
        last_text, ending = _at_edge(left, -1)
        first_text, starting = _at_edge(right, 0)
        edges = ending + starting
        if edges and last_text[-1:].isdecimal() and first_text[:1].isdecimal():
            before = text(siblings[max(0, index - NEARBY) : index])
            after = text(siblings[index : index + NEARBY])
            if Seam(len(before), edges, first_text).parts_numbers(before + after):
                kept.append(" ")
        kept.append(right)
    return kept


def _at_edge(node: Node, side: int) -> tuple[str, list[Element]]:
    """The text at a node's start (0) or end (-1), and the elements around that text."""
    around = []
    while not isinstance(node, str):
        if not is_inline(html_name(node[0]), "html", in_prose=True):
            return "", []  # The edge of a block or a cell keeps digits apart already.
        around.append(node)
        content = children(node)
        node = content[side] if content else ""
    return node, around


def _signs_of(element: Element) -> set[str]:
    """What sets this element's digits apart from those around it."""
    signs = set()
    name = html_name(element[0])
    if name in STRUCK or name in _RESIZED:
        signs.add(name)
    if found := _STYLE_SIGN.search(attr("style", element) or ""):
        signs.add(found[1].lower())
    words = _INNER_CAPITAL.sub(" ", " ".join(classes(element))).lower()
    if _CENTS_CLASS.search(words):
        signs.add("cents")
    return signs
