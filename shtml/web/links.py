"""The URLs in a page."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from typing import Any, TypeAlias

from shtml.errors import ShtmlError, brief
from shtml.markup.elements import SPACE, SVG, XHTML, html_name
from shtml.markup.names import expand_names
from shtml.tree.checking import refuse_source
from shtml.tree.cursor import Cursor, cursors, holds_cursors, zipper
from shtml.tree.fold import text
from shtml.tree.grammar import (
    ATTRS,
    CHILDLESS,
    ENCODING,
    URL,
    Element,
    Node,
    Tree,
    attr,
    attrs,
    children_start,
    is_document,
    note,
)
from shtml.tree.rewrite import rewrite
from shtml.web.urls import hide_credentials, is_web, resolver

Base: TypeAlias = str | Element | Cursor | None
Resolve: TypeAlias = Callable[[str], str | None]

# In a srcset: a URL, which may have commas inside it, and then its descriptors.
_CANDIDATE = re.compile(r"([^\s,](?:,*+[^\s,])*+)((?:[^,(]|\([^)]*\)?)*+)", re.ASCII)
_REFRESH = re.compile(
    r"""\s*[\d.]+(?=[;,\s])\s*[;,]?\s*(?:url\s*=\s*)?(?P<quote>["'])?(?P<url>.*?)(?:(?P=quote).*)?""",
    re.IGNORECASE | re.DOTALL,
)
_LOCAL = re.compile("(file|[a-z]):")  # One letter is a drive on Windows.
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

    `base` is a URL or a document; a fetched document, or a cursor in one, knows its own. With
    none, a relative URL comes back as written. Only a local document yields `file:` URLs.

    >>> links(("p", ("a", ("@", ("href", "../x")), "link")), base="http://shtml.test/a/b/")
    ['http://shtml.test/a/x']
    """
    return _urls(tree, base, {"a", "area"}, lambda node: [attr("href", node)])


def images(tree: Tree, *, base: Base = None) -> list[str]:
    """Every image that `src`, `srcset` or a `picture` offers, resolved as `links` are.

    >>> images(("img", ("@", ("src", "a.png"), ("srcset", "b.png 2x"))), base="http://shtml.test/")
    ['http://shtml.test/a.png', 'http://shtml.test/b.png']
    """
    return _urls(tree, base, {"img", "source"}, _image_references)


def url_at(reference: str, at: Cursor) -> str | None:
    """A reference that is written at this place, resolved as `links` resolves it."""
    return at.document().cached(_own_resolver)(reference)


def srcset_at(srcset: str, at: Cursor) -> str:
    """A `srcset` that is written at this place, with each of its URLs resolved."""
    return _CANDIDATE.sub(lambda found: (url_at(found[1], at) or found[1]) + found[2], srcset)


def chosen_links(found: list[Cursor]) -> list[str]:
    """Where each match leads: by its href or src, as a text that is a URL, or by its links."""
    urls: list[str | None] = []
    for at in found:
        node = at.node
        written = node if isinstance(node, str) else attr("href", node) or attr("src", node)
        is_url = (at.parent and at.parent.node[0] == ATTRS) or is_web(text(node).strip())
        urls += (
            [url_at(written, at)]
            if written
            else links(at) or [url_at(text(node), at) if is_url else None]
        )
    return list(filter(None, urls))


def leads(doc: Element, refresh: str = "") -> list[str]:
    """Where a document leads with no click: a refresh, or its frames and objects.

    `refresh` is the HTTP header of that name.
    """
    target = _refresh_target(refresh)
    first = target and _resolver(Cursor(doc), None, None)(target)
    return [
        *filter(None, [first]),
        *refreshes(doc),
        *_urls(doc, None, {"frame", "iframe", "object", "embed"}, _loaded),
    ]


def refreshes(doc: Element) -> list[str]:
    """Where a page's `<meta http-equiv=refresh>` leads."""
    return _urls(doc, None, {"meta"}, _loaded)


def absolutize(tree: Tree, *, base: Base = None) -> Any:
    """The tree with its URLs made absolute, so that any part of it can stand alone.

    >>> absolutize(("a", ("@", ("href", "x"))), base="http://shtml.test/")
    ('a', ('@', ('href', 'http://shtml.test/x')))
    """
    refuse_source(tree)
    if holds_cursors(tree) and not isinstance(tree, Cursor):
        return [absolutize(at, base=base) for at in cursors(tree)]
    [start] = cursors(tree)
    doc = _document(start, base)
    resolve = _resolver(doc, base, doc.cached(_base_href))
    resolve_base = _resolver(doc, base, None)

    def absolute_value(holder: str, name: str, value: str) -> str:
        if holder not in _HOLDERS.get(name, ()) or not (value.strip(SPACE) or name == "href"):
            return value
        if name == "srcset":
            return _CANDIDATE.sub(lambda m: (resolve(m[1]) or m[1]) + m[2], value)
        return (resolve_base if holder == "base" else resolve)(value) or value

    def absolute(node: Element) -> Element:
        if children_start(node) == 1:
            return node
        holder = html_name(node[0])
        listed = [(p[0], *(absolute_value(holder, p[0], v) for v in p[1:])) for p in node[1][1:]]
        return node if (ATTRS, *listed) == node[1] else (node[0], (ATTRS, *listed), *node[2:])

    return rewrite({"*default*": absolute}, start)


def _urls(
    tree: Tree, base: Base, names: set[str], references: Callable[[Element], Iterable[str | None]]
) -> list[str]:
    """The `references` of the elements with these names, resolved."""
    refuse_source(tree)
    urls = []
    for start in cursors(tree):
        doc = _document(start, base)
        found = _elements({*names, "base"}, start)
        resolve = _resolver(
            doc, base, _first_href(found) if doc is start else doc.cached(_base_href)
        )
        written = [each for name, node in found if name != "base" for each in references(node)]
        resolved = {each: resolve(each) for each in set(written) if each is not None}
        urls += [
            url for each in written if each is not None and (url := resolved[each]) is not None
        ]
    return urls


def _document(start: Cursor, base: Base) -> Cursor:
    """The document whose URL, encoding and `<base>` count."""
    if base is None or isinstance(base, str) or base is start.document().node:
        return start.document()
    if isinstance(base, Cursor) or is_document(base):
        return zipper(base).document()
    raise ShtmlError(f"base= takes a URL or a whole document, not {brief(base)}")


def _resolver(doc: Cursor, base: Base, base_href: str | None) -> Resolve:
    """Resolve against the `<base>`, and that against the URL of the document."""
    url = (base if isinstance(base, str) else "") or "".join(note(URL, doc.node)) or None
    if url and not resolver(url)("#"):
        raise ShtmlError(f"base= needs an absolute URL, not {brief(hide_credentials(url))}")
    url = url and hide_credentials(url)
    may_be_web = is_web(url.lstrip().lower()) if url else not is_document(doc)

    def unless_local(found: str | None) -> str | None:
        return None if may_be_web and _LOCAL.match(found or "") else found

    declared = unless_local(resolver(url)(base_href)) if base_href else None
    if declared and resolver(declared)("x"):  # Not data: or javascript:, nor still relative.
        url = declared
    resolve = resolver(url, "".join(note(ENCODING, doc.node)) or "utf-8")
    return lambda reference: unless_local(resolve(reference))


def _own_resolver(doc: Cursor) -> Resolve:
    return _resolver(doc, None, _base_href(doc))


def _base_href(doc: Cursor) -> str | None:
    return _first_href(_elements({"base"}, doc))


def _first_href(found: list[tuple[str, Element]]) -> str | None:
    hrefs = (attr("href", node) for name, node in found if name == "base")
    return next((href for href in hrefs if href is not None), None)


def _elements(names: set[str], top: Cursor) -> list[tuple[str, Element]]:
    """The elements of these names, outside templates, each with its plain name."""
    local = {full: name for name in names for full in (name, f"{XHTML}:{name}", f"{SVG}:{name}")}
    found: list[Element] = []
    _search(expand_names(top), local, found)
    return [(local[node[0]], node) for node in found]


def _search(nodes: Iterable[Node], names: Container[str], found: list[Element]) -> None:
    for node in nodes:
        if type(node) is tuple and (name := node[0]) not in _SKIPPED:
            if name in names:
                found.append(node)
            if len(node) > 2 or type(node[-1]) is tuple:
                _search(node, names, found)


def _image_references(node: Element) -> Iterator[str]:
    given = attrs(node)
    if html_name(node[0]) == "img" and given.get("src", "").strip(SPACE):
        yield given["src"]
    yield from (candidate[1] for candidate in _CANDIDATE.finditer(given.get("srcset", "")))


def _loaded(node: Element) -> list[str | None]:
    given = attrs(node)
    if given.get("http-equiv", "").strip().lower() == "refresh":
        return [_refresh_target(given.get("content", ""))]
    return [
        None if "srcdoc" in given else given.get("src", given.get("data", "")).strip(SPACE) or None
    ]


def _refresh_target(content: str) -> str | None:
    found = _REFRESH.fullmatch(content)
    return found["url"] or None if found else None
