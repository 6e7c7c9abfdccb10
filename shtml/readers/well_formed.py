"""The quick reader for the usual XML document: well-formed, and with no entities of its own.

`stream.xml_trees` reads every document, but it pays all the way for what few of them need: the
repair of ampersands, limits on entities, and positions for errors. This reader has none of that.
It gives up on anything unusual, and leaves the other to read it or to report its fault.
"""

import re
from html.entities import html5
from typing import Any
from xml.parsers import expat

from shtml.errors import MAX_DEPTH, ParseError
from shtml.stream.declarations import Declarations
from shtml.stream.namespaces import Scope
from shtml.tree.grammar import ATTRS, COMMENT, PI, TOP, Element, doctype, with_notes

_MAX_BYTES = 2**30  # expat counts its buffer, which is twice as large, in a C int.
_ENTITY = re.compile(rb"&(?!(?:amp|lt|gt|quot|apos);)([^\s#&;]+);")  # One that XML does not define.


class _Unusual(Exception):
    """The document needs the full reader."""


def read_well_formed(data: bytes, scope: Scope) -> Element | None:
    """The document in these UTF-8 bytes, or None if it needs the full reader.

    >>> read_well_formed(b"<a>1 &amp; 2</a>", Scope(None, strict=False))
    ('*TOP*', ('a', '1 & 2'))
    >>> read_well_formed(b"<a>1 & 2</a>", Scope(None, strict=False)) is None
    True
    """
    if len(data) >= _MAX_BYTES:
        return None
    try:
        return _read(data, scope)
    except (_Unusual, expat.ExpatError, ParseError):
        return None


def _read(data: bytes, scope: Scope) -> Element:
    """`start` and `end` are the hot loop of `parse_xml`, so they are closures and make few calls.

    The items of all the open elements lie in one list, each element's after those of its parent.
    So expat can append a text to that list itself, without calling any code of ours.
    """
    items: list[Any] = [TOP]
    opened: list[tuple[int, Scope]] = []  # Where each element's items begin, and the outer scope.
    declarations = Declarations()

    def start(name: str, attrs: dict[str, str]) -> None:
        nonlocal scope
        depth = len(opened)
        if depth == MAX_DEPTH:
            raise _Unusual
        opened.append((len(items), scope))
        if depth == 0 or (attrs and not scope.plain_attributes.issuperset(attrs)):
            scope, attrs, declared = scope.enter(name, attrs)
            if depth == 0 or declared:
                rebound = declarations.enter(scope[name], declared, {})
                if rebound:
                    raise _Unusual
        items.append(scope[name])
        if attrs:
            items.append((ATTRS, *attrs.items()))

    def end(name: str) -> None:
        nonlocal scope
        first, scope = opened.pop()
        element = tuple(items[first:])
        del items[first:]
        items.append(element)

    def start_doctype(name: str, system: str | None, public: str | None, has_subset: int) -> None:
        if has_subset:
            raise _Unusual
        items.append(doctype(name, public, system))

    def load_dtd(*details: object) -> int:
        parser.ExternalEntityParserCreate(None).Parse(_entities_for(data, scope), True)
        return True

    parser = expat.ParserCreate("utf-8")
    parser.buffer_size = 2 * len(data) + 1  # Any run of text fits, entities and all, in one piece.
    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = end
    parser.CharacterDataHandler = items.append
    parser.CommentHandler = lambda text: items.append((COMMENT, text))
    parser.ProcessingInstructionHandler = lambda target, text: items.append((PI, target, text))
    parser.StartDoctypeDeclHandler = start_doctype
    parser.ExternalEntityRefHandler = load_dtd
    parser.SetParamEntityParsing(expat.XML_PARAM_ENTITY_PARSING_ALWAYS)
    try:
        parser.Parse(data, True)
    finally:
        # This handler refers to the parser, and that circle would keep its large buffer alive.
        parser.ExternalEntityRefHandler = None
    return with_notes(tuple(items), *declarations.notes())


def _entities_for(data: bytes, scope: Scope) -> str:
    """Return declarations of the HTML entities that a document uses, to stand in for its DTD.

    XHTML and old RSS name a DTD for the sake of those entities. The DTD itself is never fetched.
    """
    declarations = []
    for name in {found.decode(errors="replace") for found in _ENTITY.findall(data)}:
        if scope.is_strict or f"{name};" not in html5:
            raise _Unusual
        # The & is escaped, so that a character such as < stays text when the entity is used.
        references = "".join(f"&#38;#{ord(character)};" for character in html5[f"{name};"])
        declarations.append(f'<!ENTITY {name} "{references}">')
    return "".join(declarations)
