"""Reading XML."""

from shtml.errors import MAX_BYTES
from shtml.markup.encodings import declared_in_xml, decode_strictly
from shtml.markup.files import Source, errors_in, origin, whole
from shtml.markup.names import Prefixes
from shtml.readers.building import paused_collector, with_origin
from shtml.stream import build, pull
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
        data = whole(xml, max_bytes)
        charset = came_from.charset or ("utf-8" if isinstance(data, str) else declared_in_xml(data))
        markup, encoding = decode_strictly(data, charset)
        with paused_collector():
            doc = build(pull(markup, namespaces=namespaces, strict=strict))
    return with_origin(doc, came_from.url, encoding)
