"""A breadth-first crawl, driven by `shtml.queue`."""

import math
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from itertools import islice
from typing import Any, Self, Unpack

from shtml.errors import MAX_BYTES, at_least
from shtml.host import IN_BROWSER
from shtml.queries.locate import as_query
from shtml.queries.query import Query
from shtml.queue import Queue, dequeue, enqueue, front, is_empty
from shtml.web.links import chosen_links, refreshes
from shtml.web.options import WebOptions
from shtml.web.reply import Reply, Stopped
from shtml.web.site import Page, Site
from shtml.web.urls import address
from shtml.web.workers import Workers

_TRIES_PER_PAGE = 10


def crawl(
    start: str | Iterable[str],
    *,
    depth: int | None = 3,
    max_pages: int = 200,
    workers: int = 1,
    follow: str | Query | Callable[[str], object] | None = None,
    max_bytes: int = MAX_BYTES,
    **options: Unpack[WebOptions],
) -> "Crawl":
    """The pages of a site, nearest first, fetched as you ask for them. The start has depth 1.

    Each URL is fetched once, politely and where robots.txt allows. A page that fails comes with
    its `error`. `follow` is a selector or query for the links to take within the site, or a
    function of a URL that says whether to take it, on any site. `depth=None` sets no limit.

    >>> [page.url for page in crawl("http://shtml.test/ring/1.html")]
    ['http://shtml.test/ring/1.html', 'http://shtml.test/ring/2.html', 'http://shtml.test/ring/3.html']
    """
    at_least(0, "depth", 0 if depth is None else depth)
    at_least(0, "max_pages", max_pages)
    at_least(1, "workers", workers)
    workers = 1 if IN_BROWSER else workers
    query = as_query(follow) if isinstance(follow, str | list | Query) else None
    test: Any = None if query else follow
    site = Site(start, follow=test, workers=workers, max_bytes=max_bytes, **options)
    return Crawl(site, math.inf if depth is None else depth, max_pages, workers, query)


class Crawl(Iterator[Page]):
    """An iterator of pages that can also say how it stands.

    Workers only download. Whatever decides the order happens on the caller's thread, so the
    pages are the same with any number of them.
    """

    def __init__(
        self, site: Site, depth: float, max_pages: int, workers: int, query: Query | None
    ) -> None:
        self.site, self.query = site, query
        self.count = self._tries = 0
        self._depth, self._max_pages, self._workers = depth, max_pages, workers
        self._queue: Queue[str] = Queue()
        self._found: dict[str, tuple[int, str | None]] = {}  # Each URL's depth and referrer.
        self._passed_over: set[str] = set()
        self._ahead: dict[str, Future[Reply]] = {}
        self._pool = Workers()  # It does not refer to us, so we are free to be dropped.
        self._closed = False
        for url in site.starts:
            self._add(url, 1, None)

    @property
    def queue(self) -> Queue[str]:
        """The URLs that wait for their turn."""
        return self._queue

    @property
    def left(self) -> list[str]:
        """The URLs found and not visited: waiting, beyond `depth`, or not to be had just now."""
        visited, postponed = self.site.visited, self.site.postponed
        return [url for url in self._found if url not in visited or url in postponed]

    @property
    def finished(self) -> bool:
        """Has every page of the site that was found been visited?"""
        return not self.left

    @property
    def limit(self) -> str | None:
        """The limit that ended the crawl, if one did: "max_pages" or "depth"."""
        if any(url not in self.site.visited for url in self._queue):
            return "max_pages" if self._is_spent() else None
        return "depth" if any(url not in self.site.visited for url in self._found) else None

    def __iter__(self) -> Iterator[Page]:
        """Yield the pages. Leaving the loop early stops the workers."""
        try:
            yield from iter(self.__next__, None)
        finally:
            if self._workers > 1 and not self._closed:
                self._pause()

    def __next__(self) -> Page:
        try:
            while not (self._closed or is_empty(self._queue) or self._is_spent()):
                self._download_ahead()
                url = front(self._queue)
                self._tries += url not in self.site.visited
                page = self.site.page(url, *self._found[url], self._get)
                self._queue = dequeue(self._queue)
                if page:
                    self.count += 1
                    self._add_links(page)
                    return page
        except BaseException:
            self.close()
            raise
        self.close()
        raise StopIteration

    def close(self) -> None:
        """Stop now. Dropping the last reference to a crawl has the same effect."""
        self._closed = True
        self.site.close()
        self._pool.close()
        self._ahead.clear()

    __del__ = close

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<crawl of {self.site.start}: {self.count} done, {len(self._queue)} queued>"

    def _pause(self) -> None:
        """Stop the threads, and keep what they have finished for the next loop."""
        self.site.close()
        self._pool.close()
        self._ahead = {
            url: job
            for url, job in self._ahead.items()
            if job.done() and not isinstance(job.exception(), Stopped)
        }
        self.site.reopen()
        self._pool = Workers()

    def _is_spent(self) -> bool:
        """A redirect to a page that we have had gives no page, but must not be free."""
        return self.count >= self._max_pages or self._tries >= _TRIES_PER_PAGE * self._max_pages

    def _add_links(self, page: Page) -> None:
        urls = page.links
        if self.query and page.tree:
            urls = [*chosen_links(self.query.locate(page.tree)), *refreshes(page.tree)]
        for url in map(address, urls):
            if url in self._found or url in self._passed_over or url in self.site.visited:
                continue
            if self.site.covers(url):
                self._add(url, page.depth + 1, page.url)
            else:
                self._passed_over.add(url)

    def _add(self, url: str, depth: int, referrer: str | None) -> None:
        self._found[url] = (depth, referrer)
        if depth <= self._depth:
            self._queue = enqueue(url, self._queue)

    def _download_ahead(self) -> None:
        """In batches, for each waking of the threads has its cost."""
        if self._workers > 1 and len(self._ahead) <= self._workers // 2:
            for url in islice(self._queue, int(min(self._workers, self._max_pages - self.count))):
                if url not in self._ahead and url not in self.site.visited:
                    self._ahead[url] = self._pool.start(
                        partial(self.site.request, url, self._found[url][1])
                    )

    def _get(self, url: str, referrer: str | None) -> Reply:
        if url not in self._ahead:
            return self.site.request(url, referrer)
        return self._ahead.pop(url).result()
