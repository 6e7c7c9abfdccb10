"""The bytes for a changed file, in the encoding that it has."""

import re
import sys
from collections import defaultdict, deque
from contextlib import suppress
from functools import partial
from typing import Any

from shtml.compare.writing import to_html, to_xml
from shtml.errors import ParseError
from shtml.markup.decoder import ALWAYS_ASCII, MARKS, Decoder
from shtml.markup.encodings import decode_html, decode_xml, sniff_html
from shtml.markup.names import Prefixes, prefix_names
from shtml.readers.html import parse
from shtml.readers.xml import parse_xml
from shtml.tree.grammar import TOP, Tree, is_document
from shtml.tree.walk import top_nodes
from shtml.writers.html import encode_page
from shtml.writers.xml import write_xml

_BYTE_WORDS = re.compile(rb"([%s]+)" % ALWAYS_ASCII)
_WORDS = re.compile(_BYTE_WORDS.pattern.decode())
_DECLARED = re.compile(r"""\A(\s*<\?xml[^>]*?\sencoding\s*=\s*["'])[^"']*""")


def resaved(
    old: bytes, tree: Tree, syntax: str, namespaces: Prefixes, charset: str | None
) -> bytes:
    """A file of HTML or XML, changed only where the tree differs from it."""
    is_html = syntax == "html"
    source, encoding = (decode_html if is_html else decode_xml)(old, charset)
    if is_html and not is_document(tree) and is_partial(source):
        markup = to_html(tree, source=source)
    elif is_html:
        markup = to_html(
            tree if is_document(tree) else (TOP, *top_nodes(prefix_names(tree))), source=source
        )
    else:
        markup = to_xml(tree, namespaces=namespaces, source=source)
    if markup == source:
        return old
    if is_html and old.isascii() and not charset and not sniff_html(old, None)[1]:
        encoding = "ascii"  # Nothing says how other bytes would be read.
    if not is_html and encoding == "windows-1252" and b"1252" not in old[:100] and not charset:
        encoding = "latin-1"  # Other XML parsers take that label at its word.
    read: Any = partial(parse if is_html else parse_xml, max_bytes=sys.maxsize)
    with suppress(ParseError):
        data = _encoded_like(old, source, encoding, markup)
        if [read(data, encoding=charset)] == [read(markup)]:
            return data
    # A script or comment now holds what the encoding lacks, or the file names another encoding.
    return encode_page(markup) if is_html else _DECLARED.sub(r"\1utf-8", markup, 1).encode()


def is_partial(markup: str) -> bool:
    """Is this a template's piece of a table, whose tags a whole page would ignore?"""
    first = re.search(r"<([a-zA-Z]+)", re.sub(r"(?s)<!--.*?-->", "", markup[:2000]))
    return bool(first and first[1].lower() in ("tr", "td", "th", "thead", "tbody", "tfoot"))


def encoding_behind(tree: Tree, old: bytes, syntax: str) -> str | None:
    """The `encoding=` that `load` was given, if the tree has the words that the file then has."""
    import webencodings

    words = [word for word in _BYTE_WORDS.split(old)[::2] if not word.isascii()][:200]
    known = write_xml(tree) if words else ""

    def fits(name: str, share: float) -> bool:
        decoded = (Decoder(name, is_strict=False).decode(word, True) for word in words)
        return sum(word in known for word in decoded) >= share * len(words) > 0

    with suppress(ParseError):
        own = (decode_html if syntax == "html" else decode_xml)(old, None)[1]
        if not words or old[:2] in (b"\xff\xfe", b"\xfe\xff") or fits(own, 0.3):
            return None
    names = sorted(set(webencodings.LABELS.values()), key=lambda name: name != "windows-1252")
    return next((name for name in names if fits(name, 0.8)), None)


def _encoded_like(old: bytes, source: str, encoding: str, markup: str) -> bytes:
    """A word that the old file has keeps its bytes, even if they are wrong or one of two ways."""
    import webencodings

    mark = MARKS.get(encoding, b"") if old.startswith(MARKS.get(encoding, b"")) else b""
    codec = (
        encoding
        if encoding in ("ascii", "latin-1")
        else webencodings.lookup(encoding).codec_info.name
    )
    old = old.removeprefix(mark)

    def encoded(content: str) -> bytes:
        return content.encode(codec, "xmlcharrefreplace")

    if encoded(source) == old or encoding.startswith(("utf-16", "iso-2022")):
        return mark + encoded(markup)
    known: dict[str, deque[bytes]] = defaultdict(deque)
    for word, data in zip(_WORDS.split(source), _BYTE_WORDS.split(old), strict=False):
        known[word].append(data)
    words = _WORDS.split(markup)
    return mark + b"".join(known[w].popleft() if known.get(w) else encoded(w) for w in words)
