"""The splices for a tree as a user gives it: a document, an element or a forest."""

import sys

from shtml.markup.encodings import with_newlines
from shtml.markup.names import Names, Prefixes, prefix_names
from shtml.readers.html import parse
from shtml.readers.xml import parse_xml
from shtml.tree.grammar import (
    TOP,
    Element,
    Forest,
    Tree,
    attrs,
    children,
    has_tag,
    is_document,
    is_element,
    root,
    tag,
)
from shtml.tree.walk import top_nodes, walk
from shtml.writers.html import write_piece
from shtml.writers.patch.file import MarkupFile
from shtml.writers.patch.html import Html, is_piece_of_table
from shtml.writers.patch.original import Original
from shtml.writers.patch.splices import Splice
from shtml.writers.patch.templates import code_spans
from shtml.writers.patch.xml import Xml
from shtml.writers.xml import one_root, write_xml

_SHARED_BY_CHANCE = 0.25  # Any two pages have tags such as <p> and <br> in common.


def file_splices(file: MarkupFile, tree: Tree, namespaces: Prefixes) -> list[Splice]:
    """A file is read as `load` reads it, so a page is a whole document."""
    if not file.is_html:
        return xml_splices(file.source, tree, namespaces)
    if not is_document(tree) and not is_piece_of_table(file.source):
        tree = (TOP, *top_nodes(prefix_names(tree)))
    return html_splices(file.source, tree, file.is_lossy)


def html_splices(source: str, tree: Tree, is_lossy: bool = False) -> list[Splice]:
    """The changes that make a source read as a tree: a whole page if it has an html element."""
    nodes = children(prefix_names(tree))
    if not any(is_document(node) or has_tag("html", node) for node in nodes):
        return Original(source, Html(is_fragment=True), is_lossy).splices_to(nodes)
    nodes = top_nodes(nodes)
    if not _has_head_and_body(nodes):
        nodes = children(parse(write_piece(nodes), max_bytes=sys.maxsize))
    return Original(source, Html(is_fragment=False), is_lossy).splices_to(nodes)


def xml_splices(source: str, tree: Tree, namespaces: Prefixes) -> list[Splice]:
    """The changes that make a source read as a tree, which has one root."""
    new = as_read(one_root(tree), namespaces)
    original = xml_original(source, new)
    if tree == original.document:
        return []
    nodes = children(new)
    if is_element(tree):  # A root by itself says nothing of what is around it.
        nodes = [root(new) if is_element(node) else node for node in children(original.document)]
    return original.splices_to(nodes)


def as_read(tree: Tree, namespaces: Prefixes = None) -> Element:
    """The XML document that a tree would read back as, with its names in full."""
    return parse_xml(write_xml(tree, namespaces=namespaces), max_bytes=sys.maxsize)


def xml_original(source: str, document: Element) -> Original:
    """New markup will have the prefixes that the document has."""
    return Original(source, Xml(with_newlines(source), Names(document)))


def is_another_document(file: MarkupFile, tree: Tree) -> bool:
    """Has the tree so little in common with the file that it cannot be an edit of it?"""
    old = _traits(file.read(file.data))
    new = _traits(tree)
    shared = old & new
    if any(isinstance(trait, str) and code_spans(trait) for trait in shared):
        return False
    return len(shared) < _SHARED_BY_CHANCE * min(len(old), len(new))


def _traits(tree: Tree) -> set[object]:
    """The texts and start tags of a tree."""
    found: set[object] = set()
    for node in walk(tree):
        if is_element(node):
            found.add((tag(node), *attrs(node).items()))
        elif isinstance(node, str):
            found.add(node.strip())
    return found


def _has_head_and_body(nodes: Forest) -> bool:
    """Is this one html element, with a head and a body? Any other gets them from the parser."""
    tops = [node for node in nodes if is_element(node)]
    if [tag(top) for top in tops] != ["html"]:
        return False
    parts = [tag(node) for node in children(tops[0]) if is_element(node)]
    return parts[:2] in (["head", "body"], ["head", "frameset"])
