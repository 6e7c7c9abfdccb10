"""A dict for each row, on one page or many."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from shtml.errors import FetchError, QueryError, brief
from shtml.markup.names import Prefixes
from shtml.scraping.fields.absence import no_rows
from shtml.scraping.fields.columns import Column, Place, decided, undecided_in
from shtml.scraping.fields.field import page_url
from shtml.scraping.fields.finder import matches
from shtml.scraping.fields.links import LinkFetcher
from shtml.scraping.fields.notation import as_fields
from shtml.scraping.fields.rows import Each, as_each, locate_rows
from shtml.tree.cursor import Cursor, cursors
from shtml.tree.grammar import Tree, is_document
from shtml.web.crawl import Crawl, reading_from
from shtml.web.pages import Page, require_whole

__all__ = [
    "PageRows",
    "locate_rows",
    "matches",
    "pages_of_rows",
    "records",
]

Pages: TypeAlias = Tree | Page | Iterable[Page] | Iterable[Tree]


@dataclass(frozen=True)
class PageRows:
    """One page's rows: a cursor at each, and the dict that each gave."""

    tree: Any
    url: str | None
    cursors: list[Cursor]
    rows: list[dict[str, Any]]


def records(
    each: object, fields: Mapping[str, Any], tree: Pages, *, namespaces: Prefixes = None
) -> list[dict[str, Any]]:
    """A dict for each visible match of `each`, in a tree or in the pages of a crawl.

    A field is a selector, for the text of its first match in the row. With `@name` after it, it
    gives that attribute, and a URL is made absolute. With `?` after that, it may be missing.
    Steps may follow, as in ".price | number". In a list, it gives every match. A field may also
    be a query, `linked`, `page_url`, or any function of the row's cursor.

    A page without rows is an error, unless `each` ends with `?`.

    >>> shop = ("ul", ("li", ("b", "Rake"), ("i", "$19")), ("li", ("b", "Hoe")))
    >>> records("li", {"name": "b", "price": "i? | number"}, shop)
    [{'name': 'Rake', 'price': 19}, {'name': 'Hoe', 'price': None}]
    """
    pages = pages_of_rows(each, fields, tree, namespaces=namespaces)
    return [row for page in pages for row in page.rows]


def pages_of_rows(
    each: object, fields: Mapping[str, Any], source: Pages, *, namespaces: Prefixes = None
) -> Iterator[PageRows]:
    """`records`, a page at a time. It raises as `records` does.

    A page with a number such as 1.299 is held back until a later one shows how to read that.
    """
    if not isinstance(fields, Mapping):
        raise QueryError(f'records: expected fields such as {{"name": "h2"}}, got {brief(fields)}')
    rows = as_each(each, namespaces)
    named = as_fields(fields)
    if isinstance(source, Crawl):
        source.require_fresh()
    elif isinstance(source, Iterator):
        source = list(source)
    with reading_from(source) as site, LinkFetcher(site) as linked:
        columns = {name: Column(name, field, linked, namespaces) for name, field in named.items()}
        held: list[PageRows] = []
        for tree, found in _rows_by_page(rows, source):
            held.append(_read_page(tree, found, columns))
            while held and _can_decide(held[0]):
                yield _with_numbers(held.pop(0))
        yield from map(_with_numbers, held)


def _read_page(tree: Tree, found: list[Cursor], columns: dict[str, Column]) -> PageRows:
    """Return the rows of one page. A number in them may still be undecided.

    Every field is found before any step is taken, so a missing one costs no fetching.
    """
    places = [Place(number, row, row) for number, row in enumerate(found, 1)]
    values = {name: column.find(places) for name, column in columns.items()}
    rows = [
        {name: column.cell(values[name][index], place) for name, column in columns.items()}
        for index, place in enumerate(places)
    ]
    url = page_url(found[0] if found else cursors(tree)[0])
    return PageRows(tree, url, found, rows)


def _can_decide(page: PageRows) -> bool:
    return all(number.column.can_decide(number) for number in undecided_in(page.rows))


def _with_numbers(page: PageRows) -> PageRows:
    return replace(page, rows=decided(page.rows))


def _rows_by_page(each: Each, source: Any) -> Iterator[tuple[Tree, list[Cursor]]]:
    """Each page with its rows. Only a crawl of a whole site may have some pages without any."""
    is_whole_site = isinstance(source, Crawl) and source.query is None
    may_lack_rows = each.is_optional or is_whole_site
    first_without_rows = None
    page_count = 0
    has_rows = False
    for tree in _trees(source, may_lack_rows):
        found = each.rows(tree)
        page_count += 1
        if found:
            has_rows = True
        elif not may_lack_rows:
            raise no_rows(each, tree)
        elif first_without_rows is None:
            first_without_rows = tree
        yield tree, found
    if each.is_optional:
        return
    if page_count == 0:
        raise QueryError("records: there are no rows, since there is no page of HTML or XML")
    if first_without_rows is not None and not has_rows:
        raise no_rows(each, first_without_rows, page_count)
    # A crawl that went no further than its start URLs was a list of pages after all.
    if first_without_rows is not None and source.count <= len(source.site.starts):
        raise no_rows(each, first_without_rows)


def _trees(source: Any, may_lack_rows: bool) -> Iterator[Tree]:
    """The tree of each page in a source. It raises if a page is lost."""
    if isinstance(source, Crawl):
        for page in source:
            yield from _tree_of(page, may_lack_rows, is_chosen=source.query is not None)
        source.require_whole()
        return
    if isinstance(source, Page):
        yield from _tree_of(source, may_lack_rows, is_chosen=False)
        return
    if not _is_list_of_pages(source):
        yield source
        return
    for item in source:
        if isinstance(item, Page):
            yield from _tree_of(item, may_lack_rows, is_chosen=False)
        else:
            yield item
    require_whole(item for item in source if isinstance(item, Page))


def _is_list_of_pages(items: Any) -> bool:
    """Is this a list of pages or documents, and not one tree or forest?"""
    if not isinstance(items, list | tuple) or not items:
        return False
    return isinstance(items[0], Page) or is_document(items[0])


def _tree_of(page: Page, may_lack_rows: bool, is_chosen: bool) -> list[Tree]:
    """Return a list of a page's tree, or an empty list for a page that can be passed over.

    A page that failed is a FetchError, unless it is a dead link that the crawl merely came upon.
    `is_chosen` says that the user's selector picked the link.
    """
    if page.tree:
        return [page.tree]
    is_dead_link = page.is_absent and page.referrer is not None and not is_chosen
    if page.error and not is_dead_link:
        advice = "its rows would be missing, so try again or leave that page out"
        raise FetchError(f"{page.error}; {advice}", page.url, page.status)
    was_asked_for = is_chosen or page.referrer is None
    if not page.error and was_asked_for and not may_lack_rows:
        raise FetchError("this is neither HTML nor XML, so it has no rows", page.url, page.status)
    return []
