"""Tests of an element's name and attributes, by the rules for namespaces and letter case."""

import re
from collections.abc import Callable
from typing import Any

from shtml.markup.elements import CASELESS_VALUES, SPACE, is_html
from shtml.markup.names import Names, Prefixes, bare_namespaces
from shtml.queries.css.relations import Test
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import attrs, children, is_element
from shtml.tree.walk import outermost

ANY: Any = object()  # In place of a namespace: any, or none.

_WORD = re.compile(f"[^{SPACE}]+")
_OPERATORS: dict[str | None, Callable[[str, str], object]] = {
    None: lambda value, wanted: True,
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


def has_bare_name(wanted: str, namespaces: Prefixes, start_uri: str | None) -> Test:
    """For `title`: in no namespace, the top element's, or that of where the search starts."""
    folded = folded_name(wanted)

    def check(at: Cursor) -> bool:
        name = at.node[0]
        if name == wanted or folded_name(name) != folded:
            return bool(name == wanted)
        document = at.document()
        uri, local = _names(document, namespaces).split(name)
        return _is_same(local, wanted, at) and uri in (start_uri, *document.cached(spaces))

    def spaces(document: Cursor) -> set[str | None]:
        return bare_namespaces(document, namespaces)

    return check


def has_name(uri: str | None, wanted: str | None, namespaces: Prefixes) -> Test:
    """For `dc|title`, `*|title`, `|title` and `dc|*`."""

    def check(at: Cursor) -> bool:
        own_uri, local = _names(at.document(), namespaces).split(at.node[0])
        return uri in (ANY, own_uri) and (wanted is None or _is_same(local, wanted, at))

    return check


def has_attr(
    uri: str | None, wanted: str, accepts: Callable[[str, Cursor], object], namespaces: Prefixes
) -> Test:
    """For an attribute in a namespace or none, whose value `accepts` passes."""
    folded = folded_name(wanted)

    def check(at: Cursor) -> object:
        given = attrs(at.node)
        if uri is None and wanted in given:
            return accepts(given[wanted], at)
        for key, value in given.items():
            if key.lower().endswith(folded):
                own_uri, local = _names(at.document(), namespaces).split_for_etree(key)
                if uri in (ANY, own_uri) and _is_same(local, wanted, at) and accepts(value, at):
                    return True
        return False

    return check


def value_test(
    name: str, operator: str | None, wanted: str, is_exact: bool | None
) -> Callable[[str, Cursor], object]:
    """`is_exact` is the selector's s or i flag. Without one, HTML decides by the attribute."""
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
    """Could an HTML parser have made this? Its roots are HTML's, and its names in lower case."""
    waiting = [at.node for at in outermost(document) if is_element(at.node)]
    if not all(is_html(node[0]) for node in waiting):
        return False
    while waiting:
        node = waiting.pop()
        if node[0] not in ("svg", "math"):  # These keep their capitals.
            if re.search("[A-Z]", "".join([node[0], *attrs(node)])):
                return False
            waiting += filter(is_element, children(node))
    return True
