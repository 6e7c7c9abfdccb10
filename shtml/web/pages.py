"""A reply as a page of a crawl: how much of it to download, and what it then holds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import IntEnum
from itertools import chain
from typing import TYPE_CHECKING

from shtml.errors import LimitError, QueryError, ShtmlError
from shtml.markup.compression import gunzipped
from shtml.readers.syntaxes import NotMarkup, is_markup, read_any
from shtml.tree.grammar import Element, is_document
from shtml.web import sitemaps
from shtml.web.destinations import destinations
from shtml.web.fetch import WebFile
from shtml.web.reply import GONE, Reply, Skipped, cause

if TYPE_CHECKING:
    from shtml.web.site import Site

_VAGUE_TYPES = ("text/plain", "application/gzip", "application/x-gzip", "application/octet-stream")


class Provenance:
    """What the pages of one crawl share, so that a list of them can stand for the crawl."""

    def __init__(
        self, site: "Site | None" = None, shortfall: str | None = None, lost_link: str | None = None
    ) -> None:
        self.site = site
        self.shortfall = shortfall  # Says which limit, not of the user's choice, left pages out.
        self.lost_link = lost_link  # Says why a next link could not be followed.

    def require_whole(self) -> None:
        if self.shortfall:
            raise LimitError(self.shortfall)
        if self.lost_link:
            raise QueryError(self.lost_link)

    def __reduce__(self) -> tuple[object, ...]:
        """A pickled page leaves its site behind, with the connections and secrets that it holds."""
        return Provenance, (None, self.shortfall, self.lost_link)


@dataclass(frozen=True)
class Page:
    """One step of a crawl. `tree` is None if there is an `error`, or the body is not markup."""

    url: str  # The final one; for a failure, the one asked for.
    status: int | None
    depth: int
    referrer: str | None
    tree: Element | None = field(default=None, repr=False)
    links: list[str] = field(default_factory=list, repr=False)
    error: str | None = None
    headers: Mapping[str, str] = field(default_factory=dict, repr=False, compare=False)
    # Gone, or not ours to ask for.
    is_absent: bool = field(default=False, repr=False, compare=False)
    requested_url: str = field(default="", repr=False, compare=False)  # Before any redirect.
    # When it was recorded, if it came from an archive and not from its server.
    archived: datetime | None = field(default=None, repr=False, compare=False)
    provenance: Provenance = field(default_factory=Provenance, repr=False, compare=False)


def require_whole(pages: Iterable[Page]) -> None:
    """Raise an error if these are from a crawl that was cut short, and not by the user's choice."""
    for page in pages:
        page.provenance.require_whole()


class Role(IntEnum):
    """What a URL is to a crawl. If it is two of these, the greater counts."""

    LINK = 0  # Its body is wanted if it is markup.
    START = 1  # The user gave it, and may have given a sitemap.
    SITEMAP = 2  # Its body is wanted, whatever its type.


def wanted_body(reply: Reply, role: Role, max_bytes: int) -> bytes | None:
    """Download the body if a crawl has a use for it."""
    if role is Role.SITEMAP or is_markup(reply.media_type):
        return reply.read(max_bytes)
    if role is Role.START and _may_be_sitemap(reply):
        return reply.read(max_bytes)
    return None


def read_page(reply: Reply, role: Role, depth: int, referrer: str | None, max_bytes: int) -> Page:
    """Return the page that a good reply holds."""
    tree, links = _tree_and_links(reply, role, max_bytes)
    return Page(
        reply.url,
        reply.status,
        depth,
        referrer,
        tree,
        links,
        headers=shown_headers(reply),
        requested_url=reply.url,
        archived=reply.archived,
    )


def _tree_and_links(reply: Reply, role: Role, max_bytes: int) -> tuple[Element | None, list[str]]:
    """Return the document in a reply's body, if it holds one, and the URLs to which it leads."""
    if reply.body is None:
        return None, []
    syntax = None
    if role is Role.SITEMAP or (role is Role.START and sitemaps.opens_like_sitemap(reply.body)):
        content = gunzipped(reply.body, max_bytes)
        if sitemaps.is_xml_sitemap(content):
            syntax = "xml"
            reply = replace(reply, body=content.lstrip())  # Servers often add a blank line.
        elif not sitemaps.opens_with_tag(content):
            entries = sitemaps.text_entries(content)
            if entries or not is_markup(reply.media_type):
                return None, entries
    try:
        tree = read_any(WebFile(reply), syntax=syntax, max_bytes=max_bytes)
    except NotMarkup:
        return None, []
    if not is_document(tree):
        return None, []
    links = destinations(tree, reply.headers.get("refresh", "")) + sitemaps.xml_entries(tree)
    if role is Role.SITEMAP:
        links += sitemaps.feed_entries(tree)
    return tree, links


def failed_page(
    url: str, depth: int, referrer: str | None, error: ShtmlError, reply: Reply | None
) -> Page:
    """The page for a URL that led to an error. `reply` is the server's answer, if it gave one."""
    page = Page(url, None, depth, referrer, error=cause(error), requested_url=url)
    if reply:
        page = replace(page, headers=shown_headers(reply), archived=reply.archived)
    status = getattr(error, "status", None)
    if status is None and reply:
        status = reply.status
    return replace(page, status=status, is_absent=status in GONE or type(error) is Skipped)


def shown_headers(reply: Reply) -> Mapping[str, str]:
    """Return a reply's headers without its cookies. Their names match in any letter case."""
    shown = [pair for pair in reply.raw_headers if not pair[0].lower().startswith(b"set-cookie")]
    if len(shown) == len(reply.raw_headers):
        return reply.headers
    from httpx2 import Headers

    return Headers(shown)


def _may_be_sitemap(reply: Reply) -> bool:
    """Does a body of a vague type begin as a sitemap does? The bytes read are put back."""
    if reply.media_type not in _VAGUE_TYPES or reply.headers.get("content-length") == "0":
        return False
    opening = b""
    for chunk in reply.chunks:
        opening += chunk
        if len(opening) >= sitemaps.OPENING_BYTES:
            break
    reply.chunks = chain([opening], reply.chunks)
    return sitemaps.opens_like_sitemap(opening)
