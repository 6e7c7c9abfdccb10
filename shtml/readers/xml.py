"""Reading XML."""

from shtml.errors import MAX_BYTES
from shtml.markup.encodings import decode_xml
from shtml.markup.files import Source, chunks, errors_in, origin, whole, with_origin
from shtml.markup.names import Prefixes
from shtml.stream.namespaces import Scope
from shtml.stream.xml_trees import XmlTrees
from shtml.tree.grammar import Element


def parse_xml(
    xml: Source,
    *,
    namespaces: Prefixes = None,
    encoding: str | None = None,
    strict: bool = False,
    max_bytes: int = MAX_BYTES,
) -> Element:
    """The tree of an XML document. A name in a namespace is `URI:local`.

    `namespaces={"atom": URI}` shortens that to `atom:local`. Unless `strict`, four slips that have
    one meaning are accepted: space before the declaration, HTML's entities, a bare `&` and an
    undeclared prefix.

    >>> parse_xml("<item><title>Caf&eacute; & bar</title></item>")
    ('*TOP*', ('item', ('title', 'Café & bar')))
    """
    came_from = origin(xml, encoding)
    with errors_in(came_from.name):
        markup, encoding = decode_xml(whole(xml, max_bytes), came_from.charset)
        parser = XmlTrees(Scope(namespaces, strict), strict)
        for chunk in chunks(markup):
            parser.feed(chunk, False)
        parser.feed("", True)
        doc = parser.document()
    return with_origin(doc, came_from.url, encoding)
