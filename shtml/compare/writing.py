"""`to_html` and `to_xml`: a tree's markup, written afresh or as a patch to its source."""

import sys

from shtml.compare.patch import patch
from shtml.compare.syntaxes import Html, Xml
from shtml.errors import TreeError
from shtml.markup.encodings import decode_xml, with_newlines
from shtml.markup.files import Source, markup_of, origin, whole
from shtml.markup.names import Names, Prefixes, prefix_names
from shtml.readers.html import parse
from shtml.readers.xml import parse_xml
from shtml.tree.checking import as_forest
from shtml.tree.fold import text
from shtml.tree.grammar import (
    Forest,
    Tree,
    children,
    has_tag,
    is_document,
    is_element,
    is_text,
    root,
    tag,
)
from shtml.tree.walk import top_nodes
from shtml.writers.html import write_html
from shtml.writers.xml import write_xml


def to_html(tree: Tree, *, source: Source | None = None) -> str:
    """HTML that reads back as this tree. What would read back as other markup is refused.

    Given the `source` that the tree came from, the result is that markup, changed only where the
    tree differs from it.

    >>> to_html(("p", ("@", ("id", "x")), "1 < 2", ("br",)))
    '<p id="x">1 &lt; 2<br></p>'
    >>> to_html(("p", ("@", ("id", "y")), "©"), source="<P ID='x'>&copy;")
    "<P ID='y'>&copy;"
    """
    if source is None:
        return write_html(tree)
    mark, markup = _mark(source), markup_of(source, max_bytes=sys.maxsize)
    nodes = children(prefix_names(tree))
    if not any(map(is_document, nodes)) and not any(has_tag("html", node) for node in nodes):
        return mark + patch(markup, nodes, Html(is_fragment=True))
    nodes = top_nodes(nodes)
    if not _is_browsers(nodes):
        nodes = children(parse(write_html(nodes), max_bytes=sys.maxsize))
    return mark + patch(markup, nodes, Html(is_fragment=False))


def to_xml(tree: Tree, *, namespaces: Prefixes = None, source: Source | None = None) -> str:
    """XML that reads back as this tree. `namespaces` gives the URIs behind shortened names.

    Given the `source` that the tree came from, the result is that markup, changed only where the
    tree differs from it.

    >>> to_xml(("a:feed", ("a:title", "Q&A")), namespaces={"a": "urn:atom"})
    '<a:feed xmlns:a="urn:atom"><a:title>Q&amp;A</a:title></a:feed>'
    >>> to_xml(("t", "new"), source="<t><![CDATA[old]]></t>")
    '<t><![CDATA[new]]></t>'
    """
    if source is None:
        return write_xml(tree, namespaces=namespaces)
    markup, _ = decode_xml(whole(source, sys.maxsize), origin(source).charset)
    old = parse_xml(markup, max_bytes=sys.maxsize)
    new = parse_xml(write_xml(one_root(tree), namespaces=namespaces), max_bytes=sys.maxsize)
    if tree == old:
        return _mark(source) + markup
    nodes = children(new)
    if is_element(tree):  # A root by itself says nothing of what is around it.
        nodes = [root(new) if is_element(node) else node for node in children(old)]
    return _mark(source) + patch(markup, nodes, Xml(with_newlines(markup), Names(new)))


def one_root(tree: Tree) -> Tree:
    """The tree, if an XML file can hold it."""
    nodes = children(tree) if is_document(tree) else as_forest(tree)
    if sum(map(is_element, nodes)) != 1 or any(is_text(n) and text(n).strip() for n in nodes):
        raise TreeError("an XML file holds exactly one element; put these nodes inside one")
    return tree


def _mark(source: Source) -> str:
    return "\ufeff" if isinstance(source, str) and source.startswith("\ufeff") else ""


def _is_browsers(nodes: Forest) -> bool:
    """Has this the head and body that the parser supplies? Any other tree reads back with them."""
    tops = [node for node in nodes if is_element(node)]
    parts = [tag(node) for top in tops for node in children(top) if is_element(node)]
    return [*map(tag, tops), *parts[:2]] in (["html", "head", "body"], ["html", "head", "frameset"])
