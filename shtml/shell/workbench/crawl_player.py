"""A crawl, played: its queue, and its map as it grows."""

from collections import defaultdict
from itertools import islice, pairwise
from typing import Any
from urllib.parse import unquote

from shtml.errors import ShtmlError, brief, counted
from shtml.shell.workbench.player import panel, player
from shtml.shell.workbench.views import scrolling, view
from shtml.tree.grammar import Element
from shtml.web.crawl import Crawl
from shtml.web.site import Page
from shtml.web.urls import address, parts

_MAX_PAGES = 200
_URLS_NAMED = 8


def crawl_player(crawl: Crawl) -> Element:
    """This runs the crawl. Moment 0 is before its first page. What it left is told below it."""
    if not isinstance(crawl, Crawl):
        raise ShtmlError(f"watch takes what crawl gives, not {brief(crawl)}")
    queues = [list(crawl.queue)]
    pages = []
    for page in islice(crawl, _MAX_PAGES):
        pages.append(page)
        queues.append(list(crawl.queue))
    if not pages:
        raise ShtmlError("this crawl has no page left; begin another with crawl")
    captions = [[view("p", "The queue begins with ", view("code", " ".join(queues[0])))]]
    for page, (before, after) in zip(pages, pairwise(queues), strict=True):
        dropped = [url for url in before if url not in after and url != _asked_for(page)]
        captions.append([*_passed_by(dropped), _caption(page, before, after)])
    captions[-1] += _passed_by([url for url in queues[-1] if url not in crawl.queue])
    if not crawl.finished:
        captions[-1].append(view("p", f"It stops with {counted(len(crawl.left), 'link')} left."))
    played = player(
        captions,
        panel("queue", "Queue, front first", scrolling("div.passing", "Queue", _queue(queues))),
        panel("map", "Map", scrolling("div", "Map", _map(pages))),
        plays=True,
    )
    return view("div", played, [view("p.left", words) for words in _what_is_left(crawl)])


def _caption(page: Page, before: list[str], after: list[str]) -> Element:
    added = counted(len(set(after) - set(before)), "new link")
    outcome = view("span.wrong", page.error) if page.error else f"{added} to the back of the queue"
    subject: list[Any] = [view("code", _short(page.url))]
    if _is_redirect(page):
        subject = [view("code", _short(page.requested_url)), " redirects to ", *subject]
    return view("p", subject, f" at depth {page.depth}: ", outcome)


def _passed_by(urls: list[str]) -> list[Element]:
    """Words for the URLs that left the queue and gave no page."""
    if not urls:
        return []
    return [view("p", "Already visited, by way of a redirect: ", view("code", _named(urls)))]


def _what_is_left(crawl: Crawl) -> list[str]:
    """A sentence for each reason why links were found and not visited."""
    left = set(crawl.left)
    postponed = [url for url in crawl.left if url in crawl.site.postponed]
    waiting = [url for url in crawl.queue if url in left]
    too_deep = left.difference(postponed, waiting)
    page_limit = "the page limit"
    if crawl.limit != "max_pages":
        page_limit = f"the {_MAX_PAGES} pages that watch plays"
    reasons = {
        f"beyond {page_limit}": waiting,
        "beyond the depth limit": [url for url in crawl.left if url in too_deep],
        "that could not be had just now": postponed,
    }
    return [
        f"Not visited: {counted(len(urls), 'link')} {reason}: {_named(urls)}"
        for reason, urls in reasons.items()
        if urls
    ]


def _asked_for(page: Page) -> str:
    return page.requested_url or page.url


def _is_redirect(page: Page) -> bool:
    return address(_asked_for(page)) != address(page.url)


def _named(urls: list[str]) -> str:
    names = [_short(url) for url in urls[:_URLS_NAMED]]
    if len(urls) > _URLS_NAMED:
        names.append("…")
    return " ".join(names)


def _queue(queues: list[list[str]]) -> list[Element]:
    waits: dict[str, list[int]] = defaultdict(list)
    for moment, queue in enumerate(queues):
        for url in queue:
            waits[url].append(moment)
    return [
        view("div", _short(url), data_span=f"{moments[0]} {moments[-1]}", data_now=moments[0])
        for url, moments in waits.items()
    ]


def _map(pages: list[Page]) -> Element:
    urls = {page.url for page in pages}
    led_to = defaultdict(list)
    for moment, page in enumerate(pages, 1):
        led_to[page.referrer if page.referrer in urls else None].append((moment, page))

    def branches(url: str | None) -> Element | None:
        items = []
        for moment, page in led_to.pop(url, []):
            label = view("span.failed" if page.error else "span", _label(page), data_now=moment)
            items.append(view("li", label, branches(page.url), data_span=f"{moment} {len(pages)}"))
        return view("ul", items) if items else None

    return view("div.branches", branches(None))


def _label(page: Page) -> str:
    if _is_redirect(page):
        return f"{_short(page.requested_url)} → {_short(page.url)}"
    return _short(page.url)


def _short(url: str) -> str:
    return unquote(parts(url).target)
