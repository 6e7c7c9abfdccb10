"""Noticing that a chain of next links has broken off, and has not come to its end."""

import re
from collections.abc import Callable

from shtml.markup.elements import html_name
from shtml.markup.visibility import is_visible
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import attr, attrs, is_element
from shtml.web.links import chosen_links
from shtml.web.urls import address, is_web

_CALLS_A_SCRIPT = re.compile(r"\s*javascript:(?!\s*void\b).*\(", re.IGNORECASE)


class Chain:
    """Watches what a crawl's selector matches on each page.

    The crawl is a chain as long as no page offers more than one URL. Only then is every match
    surely wanted: a selector for many links may well match some that lead away.
    """

    def __init__(self, covers: Callable[[str], bool]) -> None:
        self._covers = covers
        self._has_branched = False
        self._has_link = False
        self._outside_url: str | None = None
        self._scripted_page: str | None = None
        self._turned_back: str | None = None

    def note(self, page_url: str, matches: list[Cursor]) -> None:
        """Take in what the selector matched on one page."""
        urls = {address(url) for url in chosen_links(matches) if is_web(url)} - {page_url}
        if len(urls) > 1:
            self._has_branched = True
        for url in urls:
            self._has_link = True
            if not self._covers(url):
                self._outside_url = url
        if any(map(_needs_script, matches)):
            self._scripted_page = page_url

    def note_redirect(self, url: str, target: str, referrer: str | None) -> None:
        """Take in a link that redirects to a page which the crawl has had.

        Many sites send a number past their last page back to that page, which loses nothing.
        """
        if self._has_link and referrer and target != address(referrer):
            self._turned_back = f"{url} redirects to the earlier page {target}"

    def lost_link(self) -> str | None:
        """Why pages are missing from the end of the chain, if some are."""
        if self._outside_url and not self._has_branched:
            return (
                f"the next link leads to another site, at {self._outside_url}; to go on there, "
                "give that URL as a start too, or to stop here, give max_pages= or --max-pages"
            )
        if self._turned_back and not self._has_branched:
            return (
                f"the next link {self._turned_back}, so later pages may be missing; "
                "if the list ends there, give max_pages= or --max-pages"
            )
        # Where other pages have real links, a control without one only marks the last page.
        if self._scripted_page and not self._has_link:
            return (
                f"the next link at {self._scripted_page} is a button or runs a script, so it has "
                "no URL to follow; give the URLs of the pages, or follow no link"
            )
        return None


def _needs_script(at: Cursor) -> bool:
    """Is this a control that a reader could use, and that only a browser can follow?"""
    if not is_element(at) or not is_visible(at) or _is_disabled(at):
        return False
    if html_name(at.node[0]) == "button" or attr("onclick", at):
        return True
    return _CALLS_A_SCRIPT.match(attr("href", at) or "") is not None


def _is_disabled(at: Cursor) -> bool:
    """Is this control, or the element around it, marked as disabled?"""
    for element in (at, at.parent):
        if element and is_element(element):
            given = attrs(element)
            if "disabled" in given or given.get("aria-disabled") == "true":
                return True
            if "disabled" in (given.get("class") or "").lower():
                return True
    return False
