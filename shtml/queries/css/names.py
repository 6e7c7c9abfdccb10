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
    return _WORD.findall(value)


def folded_name(name: str) -> str:
    """What all the names have in common that one name in a selector may match."""
    return name.rpartition(":")[2].lower()


def has_bare_name(wanted: str, namespaces: Prefixes, start_uri: str | None) -> NodeTest:
    """For `title`: in no namespace, the top element's, or that of where the search starts."""
    folded = folded_name(wanted)

    def check(node: Element, near: Cursor) -> bool:
        name: str = node[0]
        if name == wanted or (name.islower() and ":" not in name and name != folded):
            return name == wanted
        document = near.document()
        uri, local = _names(document, namespaces).split(name)
        return _is_same(local, wanted, near) and uri in (start_uri, *document.cached(spaces))

    def spaces(document: Cursor) -> set[str | None]:
        return bare_namespaces(document, namespaces)

    return check


def has_id(wanted: str) -> NodeTest:
    return lambda node, near: attr("id", node) == wanted


def has_class(wanted: str) -> NodeTest:
    def check(node: Element, near: Cursor) -> bool:
        """It is run on every element, so it first looks for the word by the quickest way."""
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
        for pair in listed:  # The usual case, by the quickest way.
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
    name: str, operator: str | None, wanted: str, is_exact: bool | None
) -> Callable[[str, Cursor], object]:
    """`is_exact` is the selector's s or i flag. Without one, HTML decides by the attribute."""
    if operator is None:
        return lambda value, at: True
    passes = _OPERATORS[operator]
    if is_exact or (is_exact is None and name.lower() not in CASELESS_VALUES):
        return lambda value, at: passes(value, wanted)
    return lambda value, at: (
        passes(value, wanted)
        or (passes(value.lower(), wanted.lower()) and (is_exact is False or _ignores_case(at)))
    )


def _names(document: Cursor, namespaces: Prefixes) -> Names:
    return Names.at(document, namespaces) if namespaces else document.cached(Names.at)


def _is_same(name: str, wanted: str, at: Cursor) -> bool:
    return name == wanted or (name.lower() == wanted.lower() and _ignores_case(at))


def _ignores_case(at: Cursor) -> bool:
    return at.document().cached(_is_html)


def _is_html(document: Cursor) -> bool:
    """Could an HTML parser have made this? A page's root is html; a part has only HTML's tags."""
    waiting = [at.node for at in outermost(document) if is_element(at.node)]
    is_page = [node[0] for node in waiting] == ["html"]
    if not is_page and (is_document(document) or not all(is_html(node[0]) for node in waiting)):
        return False
    while waiting:
        node = waiting.pop()
        if node[0] not in ("svg", "math"):  # These keep their capitals.
            if re.search("[A-Z]", node[0]) or not (is_page or is_html(node[0]) or "-" in node[0]):
                return False
            waiting += filter(is_element, children(node))
    return True
