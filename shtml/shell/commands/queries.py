"""The commands that query a document: css and xpath."""

import functools
import json
import math
import re
import sys
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import click

import shtml
from shtml.markup.files import markup_of
from shtml.markup.names import Names
from shtml.queries.query import Query
from shtml.readers.syntaxes import read_any
from shtml.shell.commands.json_output import JsonArray
from shtml.shell.common import (
    copy_of,
    example,
    expanded,
    fetching,
    for_each,
    in_full,
    prefixes,
    reading,
    say,
    sources_argument,
    warn,
)
from shtml.sources import WRITERS
from shtml.writers.terminal import say_markup


def _query_command(make_query: Callable[..., Query]) -> Callable[..., None]:
    """A command that prints a query's matches, from a function that makes the query."""

    @sources_argument
    @click.option("--text", "as_text", is_flag=True, help="Print each match's text on one line.")
    @click.option("--attr", "names", metavar="NAME", multiple=True, help="Print this attribute.")
    @click.option(
        "--to",
        type=click.Choice([*WRITERS, "jsonl"]),
        default="sexp",
        show_default=True,
        help="json is one array of all the matches; jsonl is a line for each.",
    )
    @click.option("--ns", metavar="PREFIX=URI", multiple=True, callback=prefixes)
    @reading
    @fetching
    @functools.wraps(make_query)
    def search(
        sources: tuple[str, ...],
        as_text: bool,
        names: tuple[str, ...],
        to: str,
        ns: dict[str, str],
        syntax: str | None,
        parser: str,
        encoding: str | None,
        url: str | None,
        **arguments: str,
    ) -> None:
        if (as_text or names) and to not in ("sexp", "text"):
            raise click.UsageError(f"--text and --attr print columns, so leave out --to {to}.")
        query = make_query(**arguments, namespaces=ns)
        array = JsonArray()

        def print_matches(source: str) -> bool:
            copy = copy_of(source, url, syntax)
            tree = read_any(copy, syntax=syntax, parser=parser, encoding=encoding)
            found = query(tree)
            if not isinstance(found, list):
                if to == "json" and len(expanded(sources)) > 1:
                    array.extend([_as_json(found)])
                else:
                    say(_as_json(found) if to in ("json", "jsonl") else _scalar(found))
                return found is not False
            if not found and len(sources) < 2 and sys.stderr.isatty():
                copy.seek(0)
                page = markup_of(copy, encoding) if (syntax or copy.syntax) == "html" else None
                warn(shtml.why(query, tree, source=page))
            if as_text or names:
                known = Names(tree, ns)
                keys = [in_full(name, known) for name in names]
                printed = [_print_columns(node, as_text, keys) for node in found]
                return any(printed)
            _print_nodes(found, to, array)
            return bool(found)

        with array:
            for_each(sources, print_matches)

    return search


def _print_columns(node: Any, as_text: bool, names: list[str]) -> bool:
    """Print a match's text and attributes. Return False if it has none of them."""
    given = shtml.attrs(node)
    lower = {name.lower(): value for name, value in given.items()}  # As in a selector.
    values = [given.get(name, lower.get(name.lower())) for name in names]
    if as_text:
        values.insert(0, _text_of(node))
    if all(value is None for value in values):
        return False
    say("\t".join(re.sub(r"[\t\r\n]\s*", " ", value or "") for value in values))
    return True


def _text_of(node: Any) -> str:
    """The text that a reader sees, or a script's code."""
    visible = shtml.to_text([node])
    if not visible and shtml.has_tag("script", node):
        return shtml.text(node)
    return visible


def _print_nodes(nodes: list[Any], to: str, array: JsonArray) -> None:
    if to == "json":
        array.extend(map(WRITERS["json"], nodes))
    else:
        for node in nodes:
            _print_node(node, to)


def _print_node(node: Any, to: str) -> None:
    """Print a match in the format that --to names."""
    if to in ("html", "xml"):
        say_markup(WRITERS[to]([node]))  # In a forest, an odd name is taken as the page's own.
    elif to == "jsonl":
        say(WRITERS["json"](node))
    elif to == "text":
        say(WRITERS[to]([node]))
    elif to == "sexp" and isinstance(node, str):
        say(node)
    else:
        say(WRITERS[to](node))


def _scalar(value: str | float | bool) -> str:
    """Return a value in XPath's notation."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, str):
        return value
    return f"{Decimal(repr(value)):f}".removesuffix(".0")


def _as_json(value: str | float | bool) -> str:
    if isinstance(value, float):
        return _scalar(value) if math.isfinite(value) else "null"
    return json.dumps(value, ensure_ascii=False)


@click.command(epilog=example("shtml css 'li a' http://shtml.test/ --text --attr href"))
@click.argument("selector")
@_query_command
def css(selector: str, namespaces: dict[str, str]) -> Query:
    """Print what a CSS selector matches.

    --text and --attr give columns, separated by tabs. The status is 0 if anything was printed,
    1 if not, and 2 on an error.
    """
    return shtml.css(selector, namespaces=namespaces)


@click.command(epilog=example("shtml xpath '//item/title' http://shtml.test/news/rss.xml --text"))
@click.argument("expr")
@_query_command
def xpath(expr: str, namespaces: dict[str, str]) -> Any:
    """Print the value of an XPath. The options and statuses are those of css."""
    return shtml.xpath(expr, namespaces=namespaces)
