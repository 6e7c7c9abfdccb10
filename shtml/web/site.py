"""Visiting the pages of a site, each once and only where robots.txt allows."""

import re
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Self, Unpack

from shtml.errors import MAX_BYTES, FetchError, ShtmlError, at_least
from shtml.markup.compression import gunzipped
from shtml.queries.query import Query
from shtml.readers.choose import NotMarkup, is_markup, read_any
from shtml.tree.grammar import Element, is_document
from shtml.web.fetch import WebFile
from shtml.web.links import leads, links, refreshes
from shtml.web.options import WebOptions
from shtml.web.pace import MAX_WAIT
from shtml.web.reply import (
    ArchiveError,
    Postponed,
    Reply,
    Skipped,
    Take,
    TooManyRedirects,
    cause,
    follow_redirects,
)
from shtml.web.robots import Robots, fetch_robots
from shtml.web.urls import address, is_web, parts, resolver, web_url

_MAY_BE_SITEMAP = re.compile(r"sitemap[^/]*\.(xml|gz|txt)(\?|$)|\.xml\.gz(\?|$)", re.IGNORECASE)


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
    is_absent: bool = field(
        default=False, repr=False, compare=False
    )  # Gone, or not ours to ask for.


class _Visited(Exception):
    """A redirect leads to a page that we have had."""


class Site:
    """The part of the web that a crawl from `start` may visit, and what it has visited so far.

    >>> with Site("http://shtml.test/") as site:
    ...     site.visit(site.start).status, site.visit(site.start), site.visit("http://other.test/")
    (200, None, None)
    """

    def __init__(
        self,
        start: str | Iterable[str],
        *,
        follow: Callable[[str], object] | None = None,
        workers: int | None = None,
        max_bytes: int = MAX_BYTES,
        **options: Unpack[WebOptions],
    ) -> None:
        from shtml.web.client import Client

        is_several = isinstance(start, Iterable) and not isinstance(start, str | bytes)
        starts = [*map(web_url, start if is_several else [start])]
        if not starts:
            raise ShtmlError("a crawl needs at least one URL to start from")
        if isinstance(follow, Query) or not (follow is None or callable(follow)):
            raise ShtmlError(
                f"follow= takes a function of a URL, or for crawl a query; not {follow!r}"
            )
        at_least(0, "max_bytes", max_bytes)
        self._homes = {url: url for url in map(address, starts)}  # Where each start page landed.
        self.starts = list(self._homes)
        self.start = self.starts[0]
        self.visited: set[str] = set()
        self.broken: dict[str, str] = {}  # Each URL that leads to a failure, to the error.
        self.postponed: set[str] = set()  # URLs that could not be asked for.
        self._holders: dict[str, str] = {}  # For `visit`: a page that links to each URL.
        self._spare: dict[str, Reply] = {}  # Replies that came by the way, to be used once.
        self._follow, self._max_bytes = follow, max_bytes
        self._client = Client(starts, options, workers)
        self._robots: dict[str, Robots] = {}
        self._robots_locks: dict[str, threading.Lock] = {}

    def covers(self, url: str) -> bool:
        """Is this address one to crawl? By default it must have a start page's host and port."""
        if not is_web(url):
            return False
        if self._follow:
            return bool(self._follow(url))
        return any(parts(url).authority == parts(home).authority for home in self._homes.values())

    def visit(self, url: str) -> Page | None:
        """The page at a URL, or None if it is outside the site or has been visited.

        If the start page fails there is no site to speak of, so that is a FetchError.
        """
        url = address(resolver(None)(url) or "")
        if url not in self._homes and not self.covers(url):
            return None
        referrer = None if url in self._homes else self._holders.get(url, self._homes[self.start])
        page = self.page(url, 1, referrer, self.request)
        if page and page.error and url == self.start:
            raise FetchError(page.error, url, page.status)
        if page:
            for link in page.links:
                self._holders.setdefault(address(link), page.url)
        return page

    def page(
        self, url: str, depth: int, referrer: str | None, get: Callable[[str, str | None], Reply]
    ) -> Page | None:
        """Follow `url` to its page, with `get` for each hop. None if that page has been visited."""
        is_start = url in self._homes or not self.visited
        hops: list[str] = []
        replies: list[Reply] = []

        def hop(to: str, by: str | None) -> Reply:
            if to in self.visited:
                raise _Visited(to)
            if hops and not is_start and not self.covers(to):
                raise Skipped(f"redirects to {to}, which is outside the crawl")
            hops.append(to)
            replies.append(get(to, by))
            return replies[-1]

        try:
            page = self._read(follow_redirects(url, referrer, hop), depth, referrer)
        except _Visited as earlier:
            self.visited.update(hops)
            if known := self.broken.get(earlier.args[0]):
                self.broken.update(dict.fromkeys(hops, known))
            return None
        except ArchiveError:
            raise
        except ShtmlError as error:
            answered = replies[-1].status if len(replies) == len(hops) else None
            status = getattr(error, "status", None) or answered
            headers = _shown_headers(replies[-1]) if answered else {}
            is_absent = status in (404, 410) or type(error) is Skipped
            page = Page(url, status, depth, referrer, None, [], cause(error), headers, is_absent)
            if isinstance(error, TooManyRedirects):
                self._spare.update(zip(hops[1:], replies[1:], strict=True))
                del hops[1:]
            if isinstance(error, Postponed):
                self.postponed.add(url)
            elif not isinstance(error, Skipped):
                self.broken.update(dict.fromkeys(hops, cause(error)))
        self.visited.update(hops)
        if is_start:
            self._settle(url, page)
        return page

    def request(self, url: str, referrer: str | None) -> Reply:
        """One hop, if robots.txt allows it. Any thread may call this."""
        robots = self._robots_for(url, referrer)
        if robots.failure:
            raise (FetchError if robots.is_dead else Postponed)(robots.failure, url)
        if not robots.allows(url):
            raise Skipped("closed to crawlers by robots.txt", url)
        if robots.delay > MAX_WAIT:
            raise Postponed(
                f"robots.txt asks for a Crawl-delay of {robots.delay:g} s, "
                f"more than the limit of {MAX_WAIT:g} s",
                url,
            )
        spare = self._spare.pop(url, None)
        return spare or self._client.get(url, referrer, self._take, robots.delay)

    def close(self) -> None:
        self._client.close()

    def reopen(self) -> None:
        """Go on after `close`, with all that is known of the site."""
        self._client = self._client.reopened()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _settle(self, start: str, page: Page) -> None:
        """The site is where a start page ends up, by redirects or by a refresh."""
        start = start if start in self._homes else self.start
        self._homes[start] = page.url
        if page.tree and not self._follow and not any(map(self.covers, page.links)):
            self._homes[start] = address(next(filter(is_web, refreshes(page.tree)), page.url))

    def _robots_for(self, url: str, referrer: str | None) -> Robots:
        origin = parts(url).origin
        with self._robots_locks.setdefault(origin, threading.Lock()):
            if origin not in self._robots:
                self._robots[origin] = found = fetch_robots(url, referrer, self._get_for_robots)
                if found.url.endswith("/robots.txt"):  # Maybe another origin's, as with https.
                    self._robots.setdefault(found.url.removesuffix("/robots.txt"), found)
        return self._robots[origin]

    def _get_for_robots(self, url: str, referrer: str | None, take: Take) -> Reply:
        """Many sites redirect robots.txt to a page, which should not then be fetched again."""
        reply = self._client.get(url, referrer, take)
        if not reply.is_partial and (is_markup(reply.media_type) or not reply.ok):
            self._spare[url] = reply
        return reply

    def _take(self, reply: Reply) -> bytes | None:
        is_wanted = is_markup(reply.media_type) or _MAY_BE_SITEMAP.search(reply.url)
        return reply.read(self._max_bytes) if is_wanted else None

    def _read(self, reply: Reply, depth: int, referrer: str | None) -> Page:
        if reply.status == 429:  # That says "later", and nothing about the page.
            raise Postponed(reply.failure().problem, reply.url, reply.status)
        if not reply.ok:
            raise reply.failure()
        page = Page(reply.url, reply.status, depth, referrer, headers=_shown_headers(reply))
        tree = None
        if reply.body is not None:
            if _MAY_BE_SITEMAP.search(reply.url) and (listed := self._listed_in(reply.body)):
                return replace(page, links=listed)
            with suppress(NotMarkup):
                tree = read_any(WebFile(reply), max_bytes=self._max_bytes)
        if not is_document(tree):
            return page
        found = [*links(tree), *leads(tree, reply.headers.get("refresh", ""))]
        return replace(page, tree=tree, links=found)

    def _listed_in(self, sitemap: bytes) -> list[str]:
        """The URLs of a sitemap that is plain text, with one on each line."""
        lines = gunzipped(sitemap, self._max_bytes).decode("utf-8-sig", "replace").split()
        urls = filter(is_web, lines) if lines and is_web(lines[0]) else ()
        return [*filter(None, map(resolver(None), urls))]


def _shown_headers(reply: Reply) -> Mapping[str, str]:
    """Names match in any letter case. Cookies stay in the jar."""
    from httpx2 import Headers

    return Headers(
        [pair for pair in reply.raw_headers if not pair[0].lower().startswith(b"set-cookie")]
    )
