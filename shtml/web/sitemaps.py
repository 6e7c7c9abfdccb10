"""Reading a sitemap in any of its forms: XML, an index, a feed or plain text, gzipped or not."""

import codecs
import re
import zlib
from collections.abc import Iterator

from shtml.markup.compression import GZIP, inflate
from shtml.tree.cursor import Cursor
from shtml.tree.fold import text
from shtml.tree.grammar import Element, attr, children, tag
from shtml.web.links import url_at
from shtml.web.urls import resolver

OPENING_BYTES = 4096  # Enough to tell a sitemap by.

_USUAL_NAME = re.compile(r"sitemap[^/]*\.(xml|gz|txt)(\?|$)|\.xml\.gz(\?|$)", re.IGNORECASE)
_URL_LINE = re.compile(r"\s*https?://[^<>]+", re.IGNORECASE)
_TOP_ELEMENT = re.compile(
    r"(?:\s|<!--.*?-->|<[?!][^>]*>)*+<(?:[\w.-]+:)?(urlset|sitemapindex|rss|feed|RDF)[\s/>]",
    re.DOTALL,
)


def has_usual_name(url: str) -> bool:
    return bool(_USUAL_NAME.search(url))


def opens_like_sitemap(data: bytes) -> bool:
    """Do the first bytes of a file, which may be gzipped, look like those of a sitemap?"""
    opening = data[:OPENING_BYTES]
    if opening.startswith(GZIP):
        try:
            opening = next(inflate([opening]))
        except zlib.error:
            return False
    first_line = _decoded(opening).lstrip().partition("\n")[0]
    return is_xml_sitemap(opening) or bool(_URL_LINE.fullmatch(first_line))


def is_xml_sitemap(data: bytes) -> bool:
    return bool(_TOP_ELEMENT.match(_decoded(data[:OPENING_BYTES])))


def opens_with_tag(data: bytes) -> bool:
    return _decoded(data[:OPENING_BYTES]).lstrip().startswith("<")


def text_entries(data: bytes) -> list[str]:
    r"""The URLs of a sitemap in plain text, which has one on each line.

    >>> text_entries(b"# Our pages\r\nhttp://shtml.test/a b\r\n")
    ['http://shtml.test/a%20b']
    """
    resolve = resolver(None)
    lines = filter(_URL_LINE.fullmatch, _decoded(data).splitlines())
    urls = [resolve(line.strip()) for line in lines]
    return [url for url in urls if url]


def is_index(doc: Element) -> bool:
    """Is this a sitemap whose entries are other sitemaps?"""
    return bool(_children_named(doc, "sitemapindex"))


def xml_entries(doc: Element) -> list[str]:
    """The URLs of an XML sitemap or index. Any other document has none."""
    written = [
        text(place)
        for top in _children_named(doc, "urlset", "sitemapindex")
        for entry in _children_named(top, "url", "sitemap")
        for place in _children_named(entry, "loc")
    ]
    return _resolved(written, doc)


def feed_entries(doc: Element) -> list[str]:
    """The URLs of the items in an RSS or Atom feed. Any other document has none."""
    written: list[str] = []
    for top in _children_named(doc, "rss", "feed", "RDF"):
        for holder in [top, *_children_named(top, "channel")]:
            for item in _children_named(holder, "item", "entry"):
                written += _item_links(item, [top, item], doc)
    return _resolved(written, doc)


def _item_links(item: Element, ancestors: list[Element], doc: Element) -> Iterator[str]:
    """Yield the links to an item's own page, resolved against each xml:base around them."""
    for link in _children_named(item, "link"):
        reference = (attr("href", link) or text(link)).strip()
        if reference and attr("rel", link) in (None, "alternate"):
            base = url_at("", Cursor(doc))
            for node in [*ancestors, link]:
                base = resolver(base)(attr("xml:base", node) or "")
            yield resolver(base)(reference) or ""


def _resolved(references: list[str], doc: Element) -> list[str]:
    top = Cursor(doc)
    urls = [url_at(reference.strip(), top) for reference in references if reference.strip()]
    return [url for url in urls if url]


def _children_named(parent: Element, *names: str) -> list[Element]:
    """The child elements that have one of these names, in any namespace."""
    elements = [child for child in children(parent) if isinstance(child, tuple)]
    return [child for child in elements if tag(child).rpartition(":")[2] in names]


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    return data.decode("utf-8-sig", errors="replace")
