"""The URLs in a page."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, TypeAlias

from shtml.errors import ShtmlError, brief
from shtml.markup.elements import SPACE, SVG, XHTML, html_name
from shtml.markup.names import unshortened
from shtml.tree.grammar import (
    ATTRS,
    CHILDLESS,
    ENCODING,
    URL,
    Element,
    Forest,
    Node,
    Tree,
    attributes,
    checked,
    first_child,
    is_document,
    note,
    pairs,
)
from shtml.tree.rewrite import rewrite
from shtml.web.urls import hide_credentials, resolver

Base: TypeAlias = str | Element | None
Resolve: TypeAlias = Callable[[str], str | None]

# In a srcset: a URL, which may have commas inside it, and then its descriptors.
_CANDIDATE = re.compile(r"([^\s,](?:,*+[^\s,])*+)((?:[^,(]|\([^)]*\)?)*+)", re.ASCII)
_SKIPPED = CHILDLESS | {"template", f"{XHTML}:template"}
_HOLDERS = {
    "href": {"a", "area", "link", "base"},
    "src": {
        "img",
        "source",
        "script",
        "iframe",
        "frame",
        "embed",
        "video",
        "audio",
        "track",
        "input",
    },
    "srcset": {"img", "source"},
    "action": {"form"},
    "formaction": {"button", "input"},
    "poster": {"video"},
    "data": {"object"},
    "cite": {"blockquote", "q", "ins", "del"},
    "background": {"body", "table", "td", "th"},
}


def links(tree: Tree, *, base: Base = None) -> list[str]:
    """Where each `a` and `area` leads, in document order, as a browser resolves it.

    `base` is a URL or a document; a fetched document knows its own. With none, a relative URL
    comes back as written.

    >>> links(("p", ("a", ("@", ("href", "../x")), "link")), base="http://shtml.test/a/b/")
    ['http://shtml.test/a/x']
    """
    tree = checked(tree)
    found = _elements({"a", "area", "base"}, tree)
    resolve = _resolver(tree, base, found)
    return _resolved(resolve, (_href(node) for name, node in found if name != "base"))


def images(tree: Tree, *, base: Base = None) -> list[str]:
    """Every image that `src`, `srcset` or a `picture` offers, resolved as `links` are.

    >>> images(("img", ("@", ("src", "a.png"), ("srcset", "b.png 2x"))), base="http://shtml.test/")
    ['http://shtml.test/a.png', 'http://shtml.test/b.png']
    """
    found = _elements({"img", "source", "base"}, checked(tree))
    return _resolved(_resolver(tree, base, found), _image_references(found))


def absolutize(tree: Tree, *, base: Base = None) -> Any:
    """The tree with its URLs made absolute, so that any part of it can stand alone.

    >>> absolutize(("a", ("@", ("href", "x"))), base="http://shtml.test/")
    ('a', ('@', ('href', 'http://shtml.test/x')))
    """
    tree = checked(tree)
    resolve = _resolver(tree, base, _elements({"base"}, tree))
    resolve_base = _resolver(tree, base, [])

    def absolute_value(holder: str, name: str, value: str) -> str:
        if holder not in _HOLDERS.get(name, ()) or not (value.strip(SPACE) or name == "href"):
            return value
        if name == "srcset":
            return _CANDIDATE.sub(lambda m: (resolve(m[1]) or m[1]) + m[2], value)
        return (resolve_base if holder == "base" else resolve)(value) or value

    def absolute(node: Element) -> Element:
        if first_child(node) == 1:
            return node
        holder = html_name(node[0])
        listed = [(p[0], *(absolute_value(holder, p[0], v) for v in p[1:])) for p in node[1][1:]]
        return node if (ATTRS, *listed) == node[1] else (node[0], (ATTRS, *listed), *node[2:])

    return rewrite({"*default*": absolute}, tree)


def _elements(names: set[str], tree: Node | Forest) -> list[tuple[str, Element]]:
    """The elements of these names, outside templates, each with its plain name."""
    plain = {
        spelling: name for name in names for spelling in (name, f"{XHTML}:{name}", f"{SVG}:{name}")
    }
    found: list[Element] = []
    _search(unshortened(tree if isinstance(tree, list) else [tree]), plain, found)
    return [(plain[node[0]], node) for node in found]


def _search(nodes: Iterable[Node], names: Container[str], found: list[Element]) -> None:
    for node in nodes:
        if type(node) is tuple and (name := node[0]) not in _SKIPPED:
            if name in names:
                found.append(node)
            if len(node) > 2 or type(node[-1]) is tuple:
                _search(node, names, found)


def _href(node: Element) -> str | None:
    for pair in pairs(node):
        if pair[0] == "href":
            return str(pair[1]) if len(pair) > 1 else ""
    return None


def _resolver(tree: Tree, base: Base, found: list[tuple[str, Element]]) -> Resolve:
    """Resolve against the first `<base>`, and that against the URL of the document."""
    if base is None or isinstance(base, str):
        doc: Any = tree
    elif is_document(base):
        doc, base = checked(base), None
        found = _elements({"base"}, doc)
    else:
        raise ShtmlError(f"base= takes a URL or a whole document, not {brief(base)}")
    url = base or "".join(note(URL, doc)) or None
    if url and not resolver(url)("#"):
        raise ShtmlError(f"base= needs an absolute URL, not {brief(hide_credentials(url))}")
    url = url and hide_credentials(url)
    hrefs = (_href(node) for name, node in found if name == "base")
    href = next((href for href in hrefs if href is not None), None)
    declared = resolver(url)(href) if href else None
    if declared and resolver(declared)("x"):  # Not data: or javascript:, nor still relative.
        url = declared
    return resolver(url, "".join(note(ENCODING, doc)) or "utf-8")


def _resolved(resolve: Resolve, references: Iterable[str | None]) -> list[str]:
    written = [reference for reference in references if reference is not None]
    urls = {reference: resolve(reference) for reference in set(written)}
    return [url for reference in written if (url := urls[reference]) is not None]


def _image_references(found: list[tuple[str, Element]]) -> Iterator[str]:
    for name, node in found:
        given = attributes(node)
        if name == "img" and given.get("src", "").strip(SPACE):
            yield given["src"]
        if name != "base":
            yield from (candidate[1] for candidate in _CANDIDATE.finditer(given.get("srcset", "")))
