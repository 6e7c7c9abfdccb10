"""`to_html` and `to_xml`: a tree's markup, written afresh or as a patch to its source."""

import sys

from shtml.markup.encodings import decode_xml
from shtml.markup.files import Source, markup_of, origin, whole
from shtml.markup.names import Prefixes
from shtml.tree.grammar import Tree
from shtml.writers.hiccup import refuse_listed_element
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
    refuse_listed_element(tree)
    from shtml.writers.patch.splices import spliced
    from shtml.writers.patch.trees import html_splices

    markup = markup_of(source, max_bytes=sys.maxsize)
    return _byte_order_mark(source) + spliced(markup, html_splices(markup, tree))


def to_xml(tree: Tree, *, namespaces: Prefixes = None, source: Source | None = None) -> str:
    """XML that reads back as this tree. `namespaces` gives the URIs behind shortened names.

    Given the `source` that the tree came from, the result is that markup, changed only where the
    tree differs from it.

    >>> to_xml(("a:feed", ("a:title", "Q&A")), namespaces={"a": "urn:atom"})
    '<a:feed xmlns:a="urn:atom"><a:title>Q&amp;A</a:title></a:feed>'
    >>> to_xml(("t", "new"), source="<t><![CDATA[old]]></t>")
    '<t><![CDATA[new]]></t>'
    """
    refuse_listed_element(tree)
    if source is None:
        return write_xml(tree, namespaces=namespaces)
    from shtml.writers.patch.splices import spliced
    from shtml.writers.patch.trees import xml_splices

    markup, _ = decode_xml(whole(source, sys.maxsize), origin(source).charset)
    return _byte_order_mark(source) + spliced(markup, xml_splices(markup, tree, namespaces))


def _byte_order_mark(source: Source) -> str:
    return "\ufeff" if isinstance(source, str) and source.startswith("\ufeff") else ""
