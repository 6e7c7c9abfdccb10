"""Pages that are fetched beside a crawl, for the links in its rows."""

from dataclasses import replace

from shtml.errors import FetchError, ShtmlError
from shtml.web.pages import Page, Role, failed_page, read_page
from shtml.web.reply import ArchiveError, Get, Reply, follow_redirects
from shtml.web.urls import address, is_web, parts, resolver

_DEPTH = 1  # A linked page is no step of the crawl, so it has a start page's depth.


class LinkedPages:
    """Remembers what each URL answered, so that it is asked for once.

    It keeps bodies and not trees, which are several times as large.
    """

    def __init__(self, max_bytes: int) -> None:
        self._max_bytes = max_bytes
        # By URL and the host that links to it: not every host may lead to a private address.
        self._answers: dict[tuple[str, str | None], Reply | ShtmlError] = {}
        self._spare: dict[str, Reply] = {}  # Each hop's reply, for the crawl to use once.

    def page(self, url: str, referrer: str | None, get: Get) -> Page:
        """The page at a URL, with `get` for each hop. One that fails comes with its `error`."""
        referrer = _web_address(referrer, None) if referrer else None
        target = _web_address(url, referrer)
        if target is None:
            error = FetchError("a linked page's URL must start with http:// or https://")
            return failed_page(address(url), _DEPTH, referrer, error, None)
        key = (target, parts(referrer).host if referrer else None)
        if key not in self._answers:
            self._answers[key] = self._answer(target, referrer, get)
        return self._read(target, referrer, self._answers[key])

    def take_spare(self, url: str) -> Reply | None:
        """The reply that a URL has given here, to save a crawl from asking for it again."""
        return self._spare.pop(url, None)

    def _answer(self, url: str, referrer: str | None, get: Get) -> Reply | ShtmlError:
        def hop(target: str, source: str | None) -> Reply:
            reply = get(target, source)
            self._spare[target] = reply
            return reply

        try:
            return follow_redirects(url, referrer, hop)
        except ArchiveError:
            raise
        except ShtmlError as error:
            return error

    def _read(self, url: str, referrer: str | None, answer: Reply | ShtmlError) -> Page:
        if isinstance(answer, ShtmlError):
            return failed_page(url, _DEPTH, referrer, answer, None)
        if not answer.ok:
            return failed_page(url, _DEPTH, referrer, answer.failure(), answer)
        try:
            page = read_page(answer, Role.LINK, _DEPTH, referrer, self._max_bytes)
        except ShtmlError as error:
            return failed_page(url, _DEPTH, referrer, error, answer)
        return replace(page, requested_url=url)


def _web_address(url: str, base: str | None) -> str | None:
    absolute = resolver(base)(url)
    if absolute is None or not is_web(absolute):
        return None
    return address(absolute)
