"""What library/sxml.scm needs from Python."""

import re

from shtml.interpreter.messages import wrong_type
from shtml.interpreter.primitive import items, primitive
from shtml.interpreter.values import Pair, String, Symbol, Value


@primitive("%xml->sxml")
def read_xml(text: String, namespaces: Value, trims_space: Value) -> Value:
    """`namespaces` is a list of (prefix . "URI"). The prefix #f leaves names bare."""
    from shtml.interpreter.sxml_reader import SxmlReader

    prefixes = {}
    for entry in items("xml->sxml", namespaces):
        if not (isinstance(entry, Pair) and isinstance(entry.cdr, String)):
            raise wrong_type("xml->sxml", 'a namespace, such as (svg . "URI")', entry)
        prefix = entry.car.name if isinstance(entry.car, Symbol) else ""
        prefixes[prefix] = entry.cdr.text
    return SxmlReader(prefixes, trims_space is not False).read(text.text)


@primitive("%xml-name?")
def is_xml_name(name: Symbol) -> bool:
    """Is this a name with at most one prefix?"""
    return re.fullmatch(r"([^\W\d][\w.-]*:)?[^\W\d][\w.-]*", name.name) is not None


@primitive("%nodeset-path")
def nodeset_path(query: Value) -> Value:
    """A query of the toolkit's `sxpath`, made to take a list of nodes as SXML does."""
    from shtml.interpreter.sxpath import NodesetPath

    return NodesetPath(query.source, query.namespaces)
