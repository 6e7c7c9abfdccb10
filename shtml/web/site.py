"""Visiting the pages of a site, each once and only where robots.txt allows."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Self, Unpack

from shtml.errors import MAX_BYTES, FetchError, ShtmlError, at_least
from shtml.queries.query import Query
from shtml.readers.syntaxes import is_markup
from shtml.web.destinations import refreshes
from shtml.web.linked_pages import LinkedPages
from shtml.web.options import WebOptions
from shtml.web.pace import MAX_WAIT
from shtml.web.pages import Page, Role, failed_page, read_page, wanted_body
from shtml.web.reply import (
    ArchiveError,
    Get,
    Postponed,
    Reply,
    Skipped,
    Take,
    TooManyRedirects,
    cause,
    follow_redirects,
)
from shtml.web.robots import Robots, fetch_robots
from shtml.web.runs import Job
from shtml.web.sitemaps import has_usual_name, is_index, xml_entries
from shtml.web.urls import address, is_web, parts, resolver, web_url

__all__ = ["Page", "Site", "start_urls"]


class _Visited(Exception):
    """A redirect leads to a page that we have had."""

    def __init__(self, url: str) -> None:
        self.url = url


@dataclass
class _Trail:
    """The URLs that were asked for, from a link through its redirects, and their replies."""

    urls: list[str] = field(default_factory=list)
    replies: list[Reply] = field(default_factory=list)

    def last_reply(self) -> Reply | None:
        """Return the reply to the last URL, or None if it gave none."""
        if len(self.replies) < len(self.urls):
            return None
        return self.replies[-1]


def start_urls(start: str | Iterable[str]) -> list[str]:
    """One URL or several, as a list of their normal forms."""
    if isinstance(start, str | bytes) or not isinstance(start, Iterable):
        return [web_url(start)]
    starts = [web_url(url) for url in start]
    if not starts:
        raise ShtmlError("a crawl needs at least one URL to start from")
    return starts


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
        job: Job | None = None,
        **options: Unpack[WebOptions],
    ) -> None:
        """`job` is for `crawl`, to tell an archive which of its runs may be resumed."""
        from shtml.web.client import Client

        starts = start_urls(start)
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
        self.led_back: dict[str, str] = {}  # Each URL that redirects to a visited page, to that.
        self._holders: dict[str, str] = {}  # For `visit`: a page that links to each URL.
        self._spare: dict[str, Reply] = {}  # Replies that came by the way, to be used once.
        self._roles = dict.fromkeys(self.starts, Role.START)
        self._read_as_links: set[str] = set()  # Visited, but not read as a sitemap would be.
        self._robots_noted: set[str] = set()  # The origins whose sitemaps are in `_roles`.
        self._follow = follow
        self._max_bytes = max_bytes
        self._client = Client(starts, options, job or Job("site"), workers)
        self.recorder = self._client.recorder
        self._is_closed = False
        self._linked = LinkedPages(max_bytes)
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

    def linked_page(self, url: str, referrer: str | None) -> Page:
        """The page that a link on the page `referrer` leads to, on this site or any other.

        It is fetched once, with the site's manners, cookies and archive, and does not count as
        visited. A page that fails comes with its `error`.

        >>> with Site("http://shtml.test/") as site:
        ...     site.linked_page("http://shtml.test/hello.html", site.start).status
        200
        """
        if not self._is_closed:
            return self._linked.page(url, referrer, self._request_anew)
        self.reopen()
        with self:
            return self._linked.page(url, referrer, self._request_anew)

    def page(self, url: str, depth: int, referrer: str | None, get: Get) -> Page | None:
        """Follow `url` to its page, with `get` for each hop. None if that page has been visited."""
        is_start = url in self._homes or not self.visited
        trail = _Trail()
        try:
            reply = follow_redirects(url, referrer, partial(self._hop, trail, is_start, get))
            page = self._read(reply, trail.urls, depth, referrer)
        except _Visited as earlier:
            self.visited.update(trail.urls)
            self.led_back.update(dict.fromkeys(trail.urls, earlier.url))
            if known := self.broken.get(earlier.url):
                self.broken.update(dict.fromkeys(trail.urls, known))
            return None
        except ArchiveError:
            raise
        except ShtmlError as error:
            page = failed_page(url, depth, referrer, error, trail.last_reply())
            if isinstance(error, TooManyRedirects):
                # Only the first URL has failed: a link to a later one may yet reach the end.
                self._spare.update(zip(trail.urls[1:], trail.replies[1:], strict=True))
                del trail.urls[1:]
            self._note_failure(url, trail.urls, error)
        self.visited.update(trail.urls)
        if is_start:
            self._settle(url, page)
        if page.requested_url != url:
            page = replace(page, requested_url=url)
        return self._with_sitemaps(url, page)

    def _hop(
        self, trail: _Trail, is_start: bool, get: Get, url: str, referrer: str | None
    ) -> Reply:
        """Fetch the next URL of a trail, unless it has been visited or lies outside the site."""
        is_redirect = bool(trail.urls)
        if is_redirect:  # It passes its role on.
            self._roles[url] = max(self._role(url), self._role(trail.urls[-1]))
        if url in self.visited and not (is_redirect and self._was_misread(url)):
            raise _Visited(url)
        if is_redirect and not is_start and not self.covers(url):
            raise Skipped(f"redirects to {url}, which is outside the crawl")
        trail.urls.append(url)
        reply = self._whole_reply(url, referrer, get)
        trail.replies.append(reply)
        return reply

    def request(self, url: str, referrer: str | None) -> Reply:
        """One hop, if robots.txt allows it. Any thread may call this."""
        return self._linked.take_spare(url) or self._request_anew(url, referrer)

    def _request_anew(self, url: str, referrer: str | None) -> Reply:
        robots = self._robots_for(url, referrer)
        if robots.failure and robots.is_dead:
            raise FetchError(robots.failure, url)
        if robots.failure:
            raise Postponed(robots.failure, url)
        if not robots.allows(url):
            raise Skipped("closed to crawlers by robots.txt", url)
        if robots.delay > MAX_WAIT:
            raise Postponed(
                f"robots.txt asks for a Crawl-delay of {robots.delay:g} s, "
                f"more than the limit of {MAX_WAIT:g} s",
                url,
            )
        if spare := self._spare.pop(url, None):
            return spare
        role = Role.SITEMAP if url in robots.sitemaps else self._role(url)
        take = partial(wanted_body, role=role, max_bytes=self._max_bytes)
        return self._client.get(url, referrer, take, robots.delay)

    def close(self, error: BaseException | None = None, *, has_more: bool = False) -> None:
        """Hang up. The run is over, unless `error` or `has_more` shows that it is unfinished."""
        self.hang_up()
        self.recorder.end(error, has_more)

    def hang_up(self) -> None:
        """Stop the requests that are under way."""
        self._is_closed = True
        self._client.close()

    def reopen(self) -> None:
        """Go on after `close`, with all that is known of the site."""
        self._is_closed = False
        self._client = self._client.reopened()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self.close(error)

    def _note_failure(self, url: str, hops: list[str], error: ShtmlError) -> None:
        if isinstance(error, Postponed):
            self.postponed.add(url)
        elif not isinstance(error, Skipped):
            self.broken.update(dict.fromkeys(hops, cause(error)))

    def _settle(self, start: str, page: Page) -> None:
        """Note where a start page ended up, by redirects or by a refresh. The site is there."""
        if start not in self._homes:
            start = self.start
        self._homes[start] = page.url
        if not page.tree or self._follow or any(map(self.covers, page.links)):
            return
        targets = [url for url in refreshes(page.tree) if is_web(url)]
        if targets:
            self._homes[start] = address(targets[0])

    def _robots_for(self, url: str, referrer: str | None) -> Robots:
        """Return the rules for a URL's origin, which only the first thread to ask fetches."""
        origin = parts(url).origin
        with self._robots_locks.setdefault(origin, threading.Lock()):
            if origin not in self._robots:
                found = fetch_robots(url, referrer, self._get_for_robots)
                self._robots[origin] = found
                if found.url.endswith("/robots.txt"):  # Maybe another origin's, as with https.
                    self._robots.setdefault(found.url.removesuffix("/robots.txt"), found)
        return self._robots[origin]

    def _get_for_robots(self, url: str, referrer: str | None, take: Take) -> Reply:
        """Many sites redirect robots.txt to a page, which should not then be fetched again."""
        reply = self._client.get(url, referrer, take)
        if not reply.is_partial and (is_markup(reply.media_type) or not reply.ok):
            self._spare[url] = reply
        return reply

    def _role(self, url: str) -> Role:
        return Role.SITEMAP if has_usual_name(url) else self._roles.get(url, Role.LINK)

    def _was_misread(self, url: str) -> bool:
        """Was this sitemap visited before it was known to be one?"""
        return url in self._read_as_links and self._role(url) is Role.SITEMAP

    def _whole_reply(self, url: str, referrer: str | None, get: Get) -> Reply:
        """One hop, with all of the body that the URL's role calls for."""
        reply = get(url, referrer)
        origin = parts(url).origin
        if origin in self._robots and origin not in self._robots_noted:
            self._robots_noted.add(origin)
            self._roles.update(dict.fromkeys(self._robots[origin].sitemaps, Role.SITEMAP))
        if reply.ok and reply.body is None and self._role(url) is Role.SITEMAP:
            return self.request(url, referrer)  # A worker got it before it was known to be one.
        return reply

    def _read(self, reply: Reply, hops: list[str], depth: int, referrer: str | None) -> Page:
        """Return the page in the last reply of a trail, or raise the failure that it reports."""
        if reply.status == 429:  # That says "later", and nothing about the page.
            raise Postponed(reply.failure().problem, reply.url, reply.status)
        if not reply.ok:
            raise reply.failure()
        role = self._role(reply.url)
        self._read_as_links.difference_update(hops)
        page = read_page(reply, role, depth, referrer, self._max_bytes)
        if role is not Role.SITEMAP and not page.links:
            self._read_as_links.update(hops)
        return page

    def _with_sitemaps(self, url: str, page: Page) -> Page:
        """Note the sitemaps that an index or a robots.txt lists, and have its page lead to them."""
        where = parts(url)
        if page.tree and is_index(page.tree):
            listed = [address(entry) for entry in xml_entries(page.tree)]
        elif where.target == "/robots.txt" and where.origin in self._robots and not page.error:
            listed = list(self._robots[where.origin].sitemaps)
            page = replace(page, links=page.links + listed)
        else:
            return page
        self._roles.update(dict.fromkeys(listed, Role.SITEMAP))
        for sitemap in filter(self._was_misread, listed):
            # It has had its page already, so its entries join those of this one.
            self._read_as_links.discard(sitemap)
            self.visited.discard(sitemap)
            again = self.page(sitemap, page.depth + 1, page.url, self.request)
            if again:
                page = replace(page, links=page.links + again.links)
        return page
