"""Which matches of a selector are wanted: those that a reader sees, and those that it asks for."""

import re
from functools import lru_cache

from shtml.markup.elements import html_name
from shtml.markup.visibility import is_visible
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, attr, children_start, is_element

# No page draws these, so whoever selects one wants its data.
_NEVER_DRAWN = frozenset({"meta", "link", "base", "source", "track", "area", "param", "iframe"})
# These, and what is in them, are wanted if the selector names them. `ul > *` means no script.
_ON_REQUEST = frozenset(
    {"script", "style", "title", "head", "template", "noscript", "datalist", "dialog", "option"}
    | {"video", "audio", "canvas", "progress", "meter", "desc", "defs", "symbol", "metadata"}
    | {"annotation", "rp"}
)
_NEGATION = re.compile(r":?not\((?:[^()]|\([^()]*\))*\)")
_ASKS_FOR_HIDDEN = re.compile(r"[\[@]\s*hidden\b|style\W+(display\W+)?none")
_TYPE_NAME = re.compile(r"(?<![\w.#@=-])[a-z]+(?![\w-])")


def is_wanted(at: Cursor, selector: str, *, for_attribute: bool = False) -> bool:
    """Should this match of a selector or an XPath be taken for a row or a value?

    A visible one should. A hidden one should only if the selector plainly asks for it, or if it
    is an element that only holds data, such as `meta`.
    """
    if at.cached(is_visible):
        return True
    asked = _NEGATION.sub("", selector)
    if _ASKS_FOR_HIDDEN.search(asked):
        return True
    named = _names_in(asked)
    elements = [each for each in (at, *at.ancestors()) if is_element(each)]
    names = [html_name(element.node[0]) for element in elements]
    if "template" in names[1:]:
        return "template" in named
    if not elements or named.intersection(names):
        return True
    if for_attribute and "itemprop" in asked and attr("content", elements[0]) is not None:
        return True  # Pages hide what is meant for programs.
    if names[0] == "input":
        return (attr("type", elements[0]) or "").lower() == "hidden"
    return names[0] in _NEVER_DRAWN or (for_attribute and names[0] in _ON_REQUEST)


def seen_from(row: Cursor, at: Cursor) -> Cursor:
    """A match in a row, as it would stand if the row itself were shown.

    A hidden row was asked for on purpose, so only what is hidden inside it is left out.
    """
    if row.cached(is_visible):
        return at
    depth = len(row.indices)
    if at.indices[:depth] != row.indices:
        return at
    start = children_start(row.node)
    shown_row = ("div", *row.node[start:])
    if start > 1:  # An empty list takes the place of the attributes, so that no index changes.
        shown_row = ("div", (ATTRS,), *row.node[start:])
    if at.indices[depth:] and at.indices[depth] < start:  # One of the row's own attributes.
        return Cursor(shown_row)
    return Cursor(shown_row).follow(*at.indices[depth:])


@lru_cache(maxsize=256)
def _names_in(selector: str) -> frozenset[str]:
    """The names, among those that are wanted on request, that a selector or an XPath uses."""
    unquoted = re.sub(r"""\[[^\]]*\]|"[^"]*"|'[^']*'""", "", selector.lower())
    return _ON_REQUEST.intersection(_TYPE_NAME.findall(unquoted))
