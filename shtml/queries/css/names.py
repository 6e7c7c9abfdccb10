"""Tests of an element's name and attributes, by the rules for namespaces and letter case."""

import re
from collections.abc import Callable
from typing import Any

from shtml.markup.elements import CASELESS_VALUES, SPACE, is_html
from shtml.markup.names import Names, Prefixes, bare_namespaces
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, Element, attr, attrs, children, is_document, is_element
from shtml.tree.search import NodeTest
from shtml.tree.walk import outermost

ANY: Any = object()  # In place of a namespace: any, or none.

_WORD = re.compile(f"[^{SPACE}]+")
_OPERATORS: dict[str, Callable[[str, str], object]] = {
    "=": lambda value, wanted: value == wanted,
    "~=": lambda value, wanted: wanted in value and wanted in words(value),
    "|=": lambda value, wanted: f"{value}-".startswith(f"{wanted}-"),
    "^=": lambda value, wanted: wanted and value.startswith(wanted),
    "$=": lambda value, wanted: wanted and value.endswith(wanted),
    "*=": lambda value, wanted: wanted and wanted in value,
}


def words(value: str) -> list[str]:
    """Split a value such as a class at HTML's white space."""
    return _WORD.findall(value)


def folded_name(name: str) -> str:
    """Return a name without its namespace, in lower case. Names that may match fold alike.

    >>> folded_name("svg:clipPath")
    'clippath'
    """
    return name.rpartition(":")[2].lower()


def has_bare_name(wanted: str, namespaces: Prefixes, start_uri: str | None) -> NodeTest:
    """Return the test for a name with no prefix, such as `title`.

    It matches in no namespace, in that of the top element, and in `start_uri`, which is that of
    the element where the search starts.
    """
    folded = folded_name(wanted)

    def check(node: Element, near: Cursor) -> bool:
        name: str = node[0]
        if name == wanted:
            return True
        if name.islower() and ":" not in name and name != folded:  # No rule can make it match.
            return False
        document = near.document()
        uri, local = _names(document, namespaces).split(name)
        return _is_same(local, wanted, near) and uri in (start_uri, *document.cached(bare_uris))

    def bare_uris(document: Cursor) -> set[str | None]:
        return bare_namespaces(document, namespaces)

    return check


def has_id(wanted: str) -> NodeTest:
    return lambda node, near: attr("id", node) == wanted


def has_class(wanted: str) -> NodeTest:
    def check(node: Element, near: Cursor) -> bool:
        # This runs on every element, so it looks for a substring before it splits any words.
        # A name that is not a plain string is a quoted form, which `attr` can read.
        listed = node[1] if len(node) > 1 else ""
        if type(listed) is tuple and listed[0] == ATTRS:
            for pair in listed:
                if type(pair[0]) is not str or (pair[0] == "class" and wanted in pair[-1]):
                    return pair[-1] == wanted or wanted in words(attr("class", node) or "")
        return False

    return check


def has_name(uri: str | None, wanted: str | None, namespaces: Prefixes) -> NodeTest:
    """For `dc|title`, `*|title`, `|title` and `dc|*`."""

    def check(node: Element, near: Cursor) -> bool:
        own_uri, local = _names(near.document(), namespaces).split(node[0])
        return uri in (ANY, own_uri) and (wanted is None or _is_same(local, wanted, near))

    return check


def has_attr(
    uri: str | None, wanted: str, accepts: Callable[[str, Cursor], object], namespaces: Prefixes
) -> NodeTest:
    """For an attribute in a namespace or none, whose value `accepts` passes."""
    folded = folded_name(wanted)

    def check(node: Element, near: Cursor) -> object:
        listed = node[1] if len(node) > 1 else ""
        if type(listed) is str or listed[0] != ATTRS:
            return False
        for pair in listed:  # The usual case: the name is there just as the selector has it.
            if pair[0] == wanted and uri is None and len(pair) == 2:
                return accepts(pair[1], near)
        for key, value in attrs(node).items():
            if key.lower().endswith(folded):
                own_uri, local = _names(near.document(), namespaces).split_for_etree(key)
                if uri in (ANY, own_uri) and _is_same(local, wanted, near) and accepts(value, near):
                    return True
        return False

    return check


def value_test(
    name: str, operator: str | None, wanted: str, minds_case: bool | None
) -> Callable[[str, Cursor], object]:
    """Return the test of an attribute's value, for a selector such as `[name^=wanted]`.

    `minds_case` is the selector's s or i flag. Without one, HTML decides by the attribute's name.
    """
    if operator is None:
        return lambda value, at: True
    passes = _OPERATORS[operator]
    if minds_case or (minds_case is None and name.lower() not in CASELESS_VALUES):
        return lambda value, at: passes(value, wanted)

    def passes_in_any_case(value: str, at: Cursor) -> object:
        if passes(value, wanted):
            return True
        return passes(value.lower(), wanted.lower()) and (minds_case is False or _ignores_case(at))

    return passes_in_any_case


def _names(document: Cursor, namespaces: Prefixes) -> Names:
    return Names.at(document, namespaces) if namespaces else document.cached(Names.at)


def _is_same(name: str, wanted: str, at: Cursor) -> bool:
    return name == wanted or (name.lower() == wanted.lower() and _ignores_case(at))


def _ignores_case(at: Cursor) -> bool:
    return at.document().cached(_is_html)


def _is_html(document: Cursor) -> bool:
    """Could an HTML parser have made this tree?

    A page has `html` as its root. A part of a page has only HTML's elements and custom ones.
    Neither has a capital in an element's name, except in SVG and MathML.
    """
    waiting = [at.node for at in outermost(document) if is_element(at.node)]
    top_names = [node[0] for node in waiting]
    is_page = top_names == ["html"]
    if not is_page and (is_document(document) or not all(map(is_html, top_names))):
        return False
    while waiting:
        node = waiting.pop()
        name = node[0]
        if name in ("svg", "math"):
            continue
        if re.search("[A-Z]", name):
            return False
        if not (is_page or is_html(name) or "-" in name):
            return False
        waiting += filter(is_element, children(node))
    return True
