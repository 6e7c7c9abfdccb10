"""The pages that `linked` fields fetch."""

from contextlib import ExitStack

from shtml.errors import FetchError, QueryError, brief
from shtml.scraping.fields.field import page_url
from shtml.tree.cursor import Cursor
from shtml.web.links import url_at
from shtml.web.site import Site
from shtml.web.urls import address, is_web, parts


class LinkFetcher(ExitStack):
    """Fetches through a crawl's site. Without one, it opens a site for each origin of the rows.

    Those are closed at the end of its `with` block.
    """

    def __init__(self, site: Site | None) -> None:
        super().__init__()
        self._crawled = site
        self._opened: dict[str, Site] = {}

    def document(self, url: str, row: Cursor) -> Cursor:
        """A cursor at the page that a row links to. A page that fails is a FetchError."""
        referrer = page_url(row)
        if referrer is not None and not is_web(referrer):
            referrer = None
        page = self._site(referrer or url).linked_page(url, referrer)
        if page.tree is None:
            raise FetchError(page.error or "this is neither HTML nor XML", url, page.status)
        return Cursor(page.tree)

    def _site(self, start: str) -> Site:
        if self._crawled is not None:
            return self._crawled
        origin = parts(start).origin
        if origin not in self._opened:
            self._opened[origin] = self.enter_context(Site(start))
        return self._opened[origin]


def link_target(link: object, row: Cursor) -> str | None:
    """The URL that a row's link leads to. None if it leads to no other page, as `#` does."""
    if not isinstance(link, str):
        raise QueryError(f"a link is a URL, not {brief(link)}")
    url = url_at(link, row)
    own = page_url(row)
    if url is None or not link.strip() or link.startswith("#"):
        return None
    if not is_web(url):
        if ":" in url.partition("/")[0] and not url.startswith("file:"):  # Such as mailto:
            return None
        raise QueryError(
            f"{brief(link)} is not a web address; a saved page needs its own URL, "
            "from url= or --url"
        )
    if own is not None and is_web(own) and address(url) == address(own):
        return None
    return url
