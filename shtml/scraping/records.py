"""A dict for each match."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any, NamedTuple

from shtml.errors import FetchError, QueryError, brief, counted, printable
from shtml.markup.labels import label
from shtml.markup.names import Names, Prefixes
from shtml.queries.css.search import Css
from shtml.queries.locate import as_query
from shtml.queries.query import Query
from shtml.queries.xpath.search import XPath
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import URL, Tree, attrs, is_document, note
from shtml.tree.plain import plain
from shtml.tree.search import descendants
from shtml.web.crawl import Crawl
from shtml.web.links import url_at
from shtml.web.site import Page
from shtml.writers.text import one_line

_SPEC = re.compile(
    r"""(?P<selector>.*?)(?:(?<!\\)@(?P<attr>[^\s@\]"')?]+))?\s*(?P<optional>\?)?""", re.S
)
_URL_ATTR = re.compile(r"(.*[-:])?(href|src|url)|(form)?action|poster|cite|data(-original)?")
_LISTED = 8


def records(
    each: object,
    fields: Mapping[str, Any],
    tree: Tree | Page | Iterable[Page],
    *,
    namespaces: Prefixes = None,
) -> list[dict[str, Any]]:
    """A dict for each match of `each`, in a tree or in the pages of a crawl.

    A field is a selector, for the text of its first match in the row. With `@name` after it, it
    gives that attribute, and a URL is made absolute. With `?` after that, it may be missing. In a
    list, it gives every match. A field may also be a query, or any function of the row's cursor.

    >>> shop = ("ul", ("li", ("b", "Rake"), ("i", "new")), ("li", ("b", "Hoe")))
    >>> records("li", {"name": "b", "note": "i?"}, shop)
    [{'name': 'Rake', 'note': 'new'}, {'name': 'Hoe', 'note': None}]
    """
    if not isinstance(fields, Mapping):
        raise QueryError(f'records: expected fields such as {{"name": "h2"}}, got {brief(fields)}')
    query = as_query(each, namespaces)
    columns = {field_name(name): _field(spec, namespaces) for name, spec in fields.items()}
    found = []
    for page in _trees(tree):
        rows = query.locate(page)
        values = {name: [*map(field.read, rows)] for name, field in columns.items()}
        for name, field in columns.items():
            if field.is_required and None in values[name]:
                raise QueryError(_missing(name, field, rows, values[name]))
        found += [{name: values[name][n] for name in columns} for n in range(len(rows))]
    return found


class _Field(NamedTuple):
    read: Callable[[Cursor], Any]
    is_required: bool = False
    written: str = ""


def field_name(name: Any) -> Any:
    """Hy's `:name` means the same as "name"."""
    return name.name if type(name).__name__ == "Keyword" else plain(name)


def _field(spec: Any, namespaces: Prefixes) -> _Field:
    is_list = isinstance(spec, list | tuple) and len(spec) == 1
    one = plain(spec[0] if is_list else spec)
    if callable(one) and not (is_list or isinstance(one, Query)):
        return _Field(one)
    if not isinstance(one, str | Query):
        raise QueryError(f"a field is a selector, a list of one, or a function, not {brief(spec)}")
    values = _by_query(one) if isinstance(one, Query) else _by_spec(one, namespaces)
    if is_list:
        return _Field(lambda row: list(values(row)))
    is_optional = isinstance(one, str) and one.rstrip().endswith("?")
    return _Field(lambda row: next(values(row), None), not is_optional, str(one))


def _by_query(query: Query) -> Callable[[Cursor], Iterator[Any]]:
    def values(row: Cursor) -> Iterator[Any]:
        found = query(row) if isinstance(query, XPath) else query.locate(row)
        return map(one_line, found) if isinstance(found, list) else iter([found])

    return values


def _by_spec(spec: str, namespaces: Prefixes) -> Callable[[Cursor], Iterator[str]]:
    [(selector, name, _)] = [parts.groups() for parts in [_SPEC.fullmatch(spec.strip())] if parts]
    selector = re.sub(r"^\s*>", ":scope >", selector).strip()
    query = Css(selector, namespaces) if selector not in ("", ":scope") else None

    def values(row: Cursor) -> Iterator[str]:
        for at in query.find(row, False) if query else [row]:
            value = attribute(name, at, namespaces) if name else one_line(at)
            if value is not None:
                yield value

    return values


def attribute(name: str, at: Cursor, namespaces: Prefixes = None) -> str | None:
    """The value for `@name`. The name is read as in a selector, and a URL is made absolute."""
    given = attrs(at)
    prefix, _, local = name.replace("|", ":").rpartition(":")
    if prefix and name not in given and (names := Names.at(at, namespaces)).meanings(prefix):
        name = next((key for key in given if names.split(key) == (names.uri(prefix), local)), name)
    value = given.get(name, given.get(name.lower()))
    return url_at(value, at) if value and _URL_ATTR.fullmatch(name.lower()) else value


def _trees(source: Any) -> Iterator[Any]:
    """A page that failed is an error, unless it is a dead link that a crawl came upon."""
    items: Any = [source] if isinstance(source, Page) else source
    items = list(items) if isinstance(items, Iterator) and not isinstance(items, Crawl) else items
    is_list = (
        isinstance(items, list) and items and (isinstance(items[0], Page) or is_document(items[0]))
    )
    if not (is_list or isinstance(items, Crawl)):
        yield items
        return
    is_chosen = isinstance(items, Crawl) and items.query
    for page in items:
        if not isinstance(page, Page):
            yield page
        elif page.tree:
            yield page.tree
        elif page.error and (is_chosen or not page.referrer or not page.is_absent):
            advice = "to go on without it, pass only the pages that have no error"
            raise FetchError(f"{page.error}; {advice}", page.url, page.status)


def _missing(name: str, field: _Field, rows: list[Cursor], values: list[Any]) -> str:
    """Which rows lack a required field, and what they have instead."""
    lacking = [n for n, value in enumerate(values, 1) if value is None]
    numbers = ", ".join(map(str, lacking[:_LISTED])) + ", …" * (len(lacking) > _LISTED)
    url = "".join(note(URL, rows[0].document().node))
    which = (
        "any of the"
        if len(lacking) == len(rows) > 1
        else f"row{'s' * (len(lacking) > 1)} {numbers} of the"
    )
    there = Counter(word for n in lacking[:50] for word in _contents(rows[n - 1], field.written))
    close = get_close_matches(field.written, there, 1, 0.6)
    listed = [*dict.fromkeys([*close, *(word for word, _ in there.most_common(_LISTED))])]
    lines = [
        f"the field {name!r} ({field.written}) is not in {which} {counted(len(rows), 'row')}"
        + (f" at {url}." if url else "."),
        f"What is there instead: {', '.join(listed) or 'no element'}.",
        f"Row {lacking[0]} reads {brief(one_line(rows[lacking[0] - 1]))}.",
        f'If the field may be missing, write "{field.written}?".' * ("(" not in field.written[:6]),
    ]
    return printable("\n".join(filter(None, lines)))


def _contents(row: Cursor, written: str) -> list[str]:
    """What a row has, in the notation of a field."""
    inside = [*islice(descendants(row), 200)]
    if "@" not in written:
        return [label(at.node) for at in inside]
    holders = [("", row), *((label(at.node), at) for at in inside)]
    return [f"{name}@{key}" for name, at in holders for key in attrs(at) if key != "class"]
