"""The table and markdown commands."""

import shlex
from typing import Any

import click

import shtml
from shtml.errors import QueryError, counted
from shtml.markup.visibility import is_visible
from shtml.scraping.table import has_header
from shtml.shell.commands.json_output import JsonArray
from shtml.shell.commands.row_output import RowWriter, to_option
from shtml.shell.common import (
    example,
    fetching,
    for_each,
    read,
    reading,
    say,
    sources_argument,
    warn,
)
from shtml.tree.cursor import Cursor
from shtml.web.urls import hide_credentials

_SUGGESTIONS = 3  # Of a page's tables, the largest so many are offered.


@click.command(epilog=example("shtml table http://shtml.test/shops/barrow/ > stock.csv"))
@sources_argument
@click.option("--css", "selector", help="Which table, if the page has several.")
@click.option(
    "--header-row",
    type=int,
    multiple=True,
    metavar="N",
    help="The row that names the columns; the first is 1. Repeat it for several.",
)
@click.option(
    "--header-column", type=int, multiple=True, metavar="N", help="The column that names the rows."
)
@click.option("--no-header", is_flag=True, help="Print every row as it stands.")
@click.option("--links", is_flag=True, help="Give each cell's link as well as its text.")
@to_option
@reading
@fetching
def table(
    sources: tuple[str, ...],
    *,
    selector: str | None,
    header_row: tuple[int, ...],
    header_column: tuple[int, ...],
    no_header: bool,
    links: bool,
    to: str,
    **options: Any,
) -> None:
    """Print a table's rows. In JSON they are objects if it has headings, and otherwise arrays."""
    choices = [choice for choice in (header_row, header_column, no_header) if choice]
    if len(choices) > 1:
        raise click.UsageError("choose one of --header-row, --header-column and --no-header.")
    array = JsonArray()
    writer = RowWriter(to, array)

    def print_rows(source: str) -> bool:
        rows = []
        for at in _chosen_tables(read(source, **options), selector):
            rows += shtml.table(
                at,
                header=not choices and has_header(at),
                header_row=header_row or None,
                header_column=header_column or None,
                links=links,
            )
        if links and to == "csv":
            rows = [_with_link_columns(row) for row in rows]
        return writer.write(rows)

    with array:
        for_each(sources, print_rows)


@click.command(epilog=example("shtml markdown http://shtml.test/shops/barrow/ > stock.md"))
@sources_argument
@click.option("--css", "selector", help="Only these parts of the page.")
@reading
@fetching
def markdown(sources: tuple[str, ...], selector: str | None, **options: Any) -> None:
    """Print what a reader sees as Markdown, with absolute links."""
    has_printed = False

    def print_page(source: str) -> bool:
        nonlocal has_printed
        doc = read(source, **options)
        parts = _matches(selector, doc) if selector else [doc]
        written = "\n\n".join(filter(None, map(shtml.to_markdown, parts)))
        if not written:
            warn(f"The page shows no text: {hide_credentials(source)}")
            return False
        if has_printed:
            say("")
        say(written)
        has_printed = True
        return True

    for_each(sources, print_page)


def _matches(selector: str, doc: shtml.Element) -> list[Cursor]:
    """The visible matches. If all are hidden, then the user must have meant those."""
    found = shtml.locate(selector, doc)
    if not found:
        raise QueryError(f"nothing matches {selector}")
    return [at for at in found if is_visible(at)] or found


def _chosen_tables(doc: shtml.Element, selector: str | None) -> list[Cursor]:
    if selector:
        return _matches(selector, doc)
    found = shtml.locate("table:not(table table)", doc)
    if not found:
        raise QueryError("the page has no table")
    seen = [at for at in found if is_visible(at)]
    if not seen:
        raise QueryError("every table on the page is hidden; to read them, give --css table")
    if len(seen) > 1:
        raise QueryError(_which_table(doc))
    return seen


def _which_table(doc: shtml.Element) -> str:
    from shtml.scraping.items import Survey
    from shtml.scraping.selectors import selector_for

    survey = Survey(doc)
    tables = [item for item in survey.items if item.name == "table" and is_visible(item.at)]
    sizes = {item: max(len(group.children) for group in [item, *item.children]) for item in tables}
    largest = sorted(tables, key=lambda item: -sizes[item])[:_SUGGESTIONS]
    options = [
        f"--css {shlex.quote(selector_for([item], survey).text)} for {counted(sizes[item], 'row')}"
        for item in largest
    ]
    return f"the page has {len(tables)} tables; choose one: {', or '.join(options)}"


def _with_link_columns(row: Any) -> Any:
    """For CSV, each cell as two: its text, then its link."""
    if isinstance(row, list):
        return [part for cell in row for part in (cell["text"], cell["link"])]
    columns = {}
    for name, cell in row.items():
        link_name = f"{name} link"
        while link_name in row or link_name in columns:
            link_name += " link"
        columns[name] = cell["text"]
        columns[link_name] = cell["link"]
    return columns
