"""A crawl, played: its queue, and its map as it grows."""

from collections import defaultdict
from itertools import islice
from typing import Any
from urllib.parse import unquote

from shtml.errors import ShtmlError, brief, counted
from shtml.shell.workbench.player import panel, player
from shtml.shell.workbench.views import scrolling, view
from shtml.tree.grammar import Element
from shtml.web.crawl import Crawl
from shtml.web.site import Page
from shtml.web.urls import parts

_MAX_PAGES = 200


def crawl_player(crawl: Crawl) -> Element:
    """This runs the crawl. Moment 0 is before its first page."""
    if not isinstance(crawl, Crawl):
        raise ShtmlError(f"watch takes what crawl gives, not {brief(crawl)}")
    queues, pages = [[*crawl.queue]], []
    for page in islice(crawl, _MAX_PAGES):
        pages.append(page)
        queues.append([*crawl.queue])
    if not pages:
        raise ShtmlError("this crawl has no page left; begin another with crawl")
    captions = [view("p", "The queue begins with ", view("code", " ".join(queues[0])))]
    captions += [_caption(page, *queues[n : n + 2]) for n, page in enumerate(pages)]
    return player(
        captions,
        panel("queue", "Queue, front first", scrolling("div.passing", "Queue", _queue(queues))),
        panel("map", "Map", scrolling("div", "Map", _map(pages))),
        plays=True,
    )


def _caption(page: Page, before: list[str], after: list[str]) -> Element:
    added = counted(len({*after} - {*before}), "new link")
    outcome = view("span.wrong", page.error) if page.error else f"{added} to the back of the queue"
    return view("p", view("code", _short(page.url)), f" at depth {page.depth}: ", outcome)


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
    urls, led_to = {page.url for page in pages}, defaultdict(list)
    for moment, page in enumerate(pages, 1):
        led_to[page.referrer if page.referrer in urls else None].append((moment, page))

    def branches(url: str | None) -> Any:
        found = [
            view(
                "li",
                view("span.failed" if page.error else "span", _short(page.url), data_now=moment),
                branches(page.url),
                data_span=f"{moment} {len(pages)}",
            )
            for moment, page in led_to.pop(url, [])
        ]
        return found and view("ul", found)

    return view("div.branches", branches(None))


def _short(url: str) -> str:
    return unquote(parts(url).target)
