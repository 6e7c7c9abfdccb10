"""Where a crawl can go from a page: by its links, a refresh, or its frames.

The documents given here come straight from a reader, so they are not validated again.
"""

import re

from shtml.markup.elements import SPACE
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, Element, attrs
from shtml.web.bases import base_href_among, document_resolver, elements_named
from shtml.web.links import ANCHORS
from shtml.web.urls import resolve_all

_FRAMES = {"frame", "iframe", "object", "embed"}
_REFRESH = re.compile(
    r"""
    \s* [\d.]+ (?=[;,\s])    # The seconds to wait.
    \s* [;,]? \s*
    (?: url \s* = \s* )?
    (?P<quote> ["'] )?
    (?P<url> .*? )
    (?: (?P=quote) .* )?     # Whatever follows a closing quote is ignored.
    """,
    re.IGNORECASE | re.DOTALL | re.VERBOSE,
)


def destinations(doc: Element, refresh_header: str) -> list[str]:
    """Return the URLs of a page's links, then its refreshes, then its frames. It takes one walk.

    >>> page = ("html", ("iframe", ("@", ("src", "map"))), ("a", ("@", ("href", "shop"))))
    >>> destinations(("*TOP*", page), "5; url=news")
    ['shop', 'news', 'map']
    """
    top = Cursor(doc)
    found = elements_named({*ANCHORS, *_FRAMES, "meta", "base"}, top)
    hrefs = [_href(element) for element in found if element[0] in ANCHORS]
    targets = [_meta_target(element) for element in found if element[0] == "meta"]
    sources = [_frame_source(element) for element in found if element[0] in _FRAMES]

    resolve = document_resolver(top, None, base_href_among(found))
    urls = resolve_all(hrefs, resolve)
    if header_target := _refresh_target(refresh_header):
        without_base = document_resolver(top, None, None)  # A header comes before any <base>.
        urls += resolve_all([header_target], without_base)
    return urls + resolve_all(targets + sources, resolve)


def refreshes(doc: Element) -> list[str]:
    """Return the URLs to which a page's `<meta http-equiv=refresh>` elements lead."""
    top = Cursor(doc)
    found = elements_named({"meta", "base"}, top)
    targets = [_meta_target(element) for element in found if element[0] == "meta"]
    return resolve_all(targets, document_resolver(top, None, base_href_among(found)))


def _href(anchor: Element) -> str | None:
    """Return `attr("href", anchor)`, without the checks. A crawl calls this for every link."""
    if len(anchor) > 1 and anchor[1][:1] == (ATTRS,):
        for pair in anchor[1][1:]:
            if pair[0] == "href":
                return "".join(pair[1:])  # An attribute may have no value.
    return None


def _meta_target(meta: Element) -> str | None:
    given = attrs(meta)
    if given.get("http-equiv", "").strip().lower() != "refresh":
        return None
    return _refresh_target(given.get("content", ""))


def _refresh_target(content: str) -> str | None:
    """Return the reference in a text such as "5; url=next.html", or None if it has none."""
    found = _REFRESH.fullmatch(content)
    if found is None:
        return None
    return found["url"] or None


def _frame_source(frame: Element) -> str | None:
    given = attrs(frame)
    if "srcdoc" in given:  # It holds its own page, and a browser ignores its src.
        return None
    source = given.get("src", given.get("data", ""))
    return source.strip(SPACE) or None
