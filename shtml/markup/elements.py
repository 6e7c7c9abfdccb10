"""What HTML says about particular elements."""

from collections.abc import Iterable
from typing import Literal, TypeAlias

Within: TypeAlias = Literal["html", "xml", "top"]  # What is around a node: "top" for no element.

XHTML = "http://www.w3.org/1999/xhtml"
SVG = "http://www.w3.org/2000/svg"
XML = "http://www.w3.org/XML/1998/namespace"
XLINK = "http://www.w3.org/1999/xlink"
SPACE = " \t\n\r\f"


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


VOID = _names(
    "area base basefont bgsound br col embed frame hr img input keygen link meta param source "
    "track wbr"
)
RAW_TEXT = _names("script style xmp iframe noembed noframes plaintext")
ESCAPED_TEXT = _names("title textarea")
DROPS_FIRST_NEWLINE = _names("pre textarea listing")
KEEPS_SPACE = DROPS_FIRST_NEWLINE | {"xmp", "plaintext"}
UNSEEN = _names("head title script style template iframe noembed noframes datalist rp")
BLOCK = _names(
    "address article aside blockquote body caption center dd details dialog dir div dl dt "
    "fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr html legend li "
    "listing main menu nav ol optgroup option p plaintext pre search section summary table tbody "
    "tfoot thead tr ul xmp"
)
INLINE = _names(
    "a abbr acronym audio b bdi bdo big button canvas cite code data del dfn em embed font i "
    "iframe img input ins kbd label map mark math meter nobr noscript object output picture "
    "progress q rb rt ruby s samp select small span strike strong sub sup svg textarea time tt u "
    "var video wbr"
)

CASELESS_VALUES = _names(  # The attributes whose values a selector compares in any letter case.
    "accept accept-charset align alink axis bgcolor charset checked clear codetype color compact "
    "declare defer dir direction disabled enctype face frame hreflang http-equiv lang language "
    "link media method multiple nohref noresize noshade nowrap readonly rel rev rules scope "
    "scrolling selected shape target text type valign valuetype vlink"
)

_PLAIN_IN_HTML = {
    XHTML: "",
    SVG: "",
    "http://www.w3.org/1998/Math/MathML": "",
    XLINK: "xlink:",
    XML: "xml:",
    "http://www.w3.org/2000/xmlns/": "xmlns:",
}


_KNOWN = VOID | UNSEEN | BLOCK | INLINE | _names("td th colgroup frameset slot marquee")


def is_html(name: str) -> bool:
    """Is this one of HTML's elements, or a custom one? Any other name suggests XML."""
    return name in _KNOWN or ("-" in name and ":" not in name)


def is_inline(name: str, within: Within, in_prose: bool) -> bool:
    """Does this element run on in the line of its neighbours?

    In HTML all do but the blocks, as in a browser. In XML an element that HTML does not know is a
    block, unless it is `in_prose`: among words.

    >>> is_inline("price", "html", False), is_inline("price", "xml", False)
    (True, False)
    """
    if name in BLOCK or name in ("br", "td", "th", "head", "colgroup", "col", "frameset"):
        return False
    if name in INLINE or in_prose:
        return True
    return within != "xml" and content_of(name, within) == "html"


def content_of(name: str, within: Within) -> Within:
    """Whether an element holds HTML or XML. Both have a title, so that alone does not tell."""
    return "html" if within == "html" or (is_html(name) and name != "title") else "xml"


def has_words(nodes: Iterable[object]) -> bool:
    """Is there more than blank text among these nodes?"""
    return any(isinstance(node, str) and node.strip(SPACE) for node in nodes)


def html_name(name: str) -> str:
    """A name from XML as HTML writes it, where HTML knows its namespace.

    >>> html_name("http://www.w3.org/1999/xhtml:a"), html_name("o:p")
    ('a', 'o:p')
    """
    uri, _, local = name.rpartition(":")
    return _PLAIN_IN_HTML[uri] + local if uri in _PLAIN_IN_HTML else name
