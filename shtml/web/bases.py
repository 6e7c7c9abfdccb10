"""What a document's references are resolved against: its own URL, and its `<base>` element."""

import re
from collections.abc import Container, Iterable
from typing import TypeAlias

from shtml.errors import ShtmlError, brief
from shtml.markup.elements import SVG, XHTML
from shtml.markup.names import expand_names
from shtml.tree.cursor import Cursor, zipper
from shtml.tree.grammar import CHILDLESS, ENCODING, URL, Element, Node, attr, is_document, note
from shtml.web.urls import Resolve, hide_credentials, is_web, resolver, root_of

Base: TypeAlias = str | Element | Cursor | None  # What a caller may give as `base=`.

_LOCAL_SCHEME = re.compile("(file|[a-z]):")  # One letter is a drive on Windows.
_NOT_SEARCHED = CHILDLESS | {"template", f"{XHTML}:template"}


def base_document(start: Cursor, base: Base) -> Cursor:
    """Return the document whose URL, encoding and `<base>` apply to the references at `start`."""
    if base is None or isinstance(base, str) or base is start.document().node:
        return start.document()
    if isinstance(base, Cursor) or is_document(base):
        return zipper(base).document()
    raise ShtmlError(f"base= takes a URL or a whole document, not {brief(base)}")


def document_resolver(doc: Cursor, base: Base, base_href: str | None) -> Resolve:
    """Return a function that resolves a reference as a browser does in this document.

    The reference is resolved against `base_href`, and that against the document's URL. Unless the
    document is known to be a local one, a reference to a local file gives None.
    """
    url = _document_url(doc, base)
    may_be_web = is_web(url.lstrip().lower()) if url else not is_document(doc)

    if base_href:
        declared = _resolver(url, "utf-8", may_be_web)(base_href)
        if declared and resolver(declared)("x"):  # Not data: or javascript:, nor still relative.
            url = declared
    return _resolver(url, "".join(note(ENCODING, doc.node)) or "utf-8", may_be_web)


def _resolver(url: str | None, encoding: str, refuses_local: bool) -> Resolve:
    resolve = resolver(url, encoding)

    def resolve_unless_local(reference: str) -> str | None:
        found = resolve(reference)
        if found and _LOCAL_SCHEME.match(found):
            return None
        return found

    return resolve_unless_local if refuses_local else resolve


def base_href(doc: Cursor) -> str | None:
    """Return the href of the document's `<base>`, or None."""
    return base_href_among(elements_named({"base"}, doc))


def base_href_among(elements: Iterable[Element]) -> str | None:
    """Return the href of the first `base` that has one, among the results of `elements_named`."""
    for element in elements:
        if element[0] == "base" and attr("href", element) is not None:
            return attr("href", element)
    return None


def elements_named(names: set[str], top: Cursor) -> list[Element]:
    """Return the HTML and SVG elements that have these names, outside templates, in order.

    Each comes under its plain name, even if the tree gives it a namespace.
    """
    plain_names = {
        full: name for name in names for full in (name, f"{XHTML}:{name}", f"{SVG}:{name}")
    }
    found: list[Element] = []
    _search(expand_names(top), plain_names, found)
    return [node if node[0] in names else (plain_names[node[0]], *node[1:]) for node in found]


def _search(nodes: Iterable[Node], names: Container[str], found: list[Element]) -> None:
    """Add the elements with these names to `found`.

    A crawl runs this over every page, so it is tuned; see benchmarks/crawl.py. It loops over an
    element's own tuple, where the name is passed over as a text is, and makes no call for a leaf.
    """
    for node in nodes:
        if type(node) is tuple and node[0] not in _NOT_SEARCHED:
            if node[0] in names:
                found.append(node)
            if len(node) > 2 or type(node[-1]) is tuple:
                _search(node, names, found)


def _document_url(doc: Cursor, base: Base) -> str | None:
    """Return the URL that the caller gave, or else the document's own, without credentials."""
    url = base if base and isinstance(base, str) else "".join(note(URL, doc.node))
    if not url:
        return None
    shown = hide_credentials(url)
    is_absolute = root_of(url) is not None or resolver(url)("#") is not None
    if not is_absolute:
        raise ShtmlError(f"base= needs an absolute URL, not {brief(shown)}")
    return shown
