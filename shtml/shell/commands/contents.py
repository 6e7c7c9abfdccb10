"""The commands that show what a page holds: outline, where and metadata."""

import json
import re
from typing import Any

import click

import shtml
from shtml.errors import LimitError
from shtml.shell.common import (
    example,
    fetching,
    for_each,
    hint,
    read,
    reading,
    say,
    show,
    sources_argument,
    warn,
)
from shtml.web.urls import hide_credentials


def _heading(source: str, sources: tuple[str, ...]) -> None:
    if len(sources) > 1:
        say(f"==> {hide_credentials(source)} <==")


@click.command(epilog=example("shtml outline http://shtml.test/shops/spade/1.html"))
@sources_argument
@click.option("--css", "selector", help="Outline only this selector's matches.")
@click.option("--lines", type=click.IntRange(1), help="[default: one screen]")
@reading
@fetching
def outline(
    sources: tuple[str, ...], selector: str | None, lines: int | None, **options: Any
) -> None:
    """Show the shape of a page on one screen."""

    def print_outline(source: str) -> bool:
        tree = read(source, **options)
        found = shtml.css(selector, tree) if selector else tree
        if found:
            _heading(source, sources)
            show(shtml.outline(found, lines=lines))
        return bool(found)

    for_each(sources, print_outline)


@click.command(epilog=example("shtml where '$19.00' http://shtml.test/shops/spade/1.html"))
@click.argument("text")
@sources_argument
@click.option("-E", "--regex", is_flag=True, help="TEXT is a regular expression.")
@reading
@fetching
def where(text: str, sources: tuple[str, ...], regex: bool, **options: Any) -> None:
    """Find a text on a page, and the selectors for it and for all like it."""
    try:
        wanted = re.compile(text) if regex else text
    except re.error as error:
        raise click.UsageError(f"this is no regular expression: {error}.") from None

    def print_findings(source: str) -> bool:
        found = shtml.where(wanted, read(source, **options))
        _heading(source, sources)
        show(found)
        if found and found[0].path:
            option = " --scripts" if found[0].place == "script" else ""
            hint(f"shtml metadata{option} prints this data as JSON.")
        return bool(found)

    for_each(sources, print_findings)


@click.command(epilog=example("shtml metadata http://shtml.test/shops/barrow/"))
@sources_argument
@click.option("--scripts", is_flag=True, help="Print the data in the page's scripts instead.")
@reading
@fetching
def metadata(sources: tuple[str, ...], scripts: bool, **options: Any) -> None:
    """Print what a page says of itself, as JSON.

    With several sources, each gets one line, which has its "source" and its "data".
    """

    def print_data(source: str) -> bool:
        tree = read(source, **options)
        data = shtml.script_data(tree) if scripts else shtml.metadata(tree)
        name = hide_credentials(source)
        if len(sources) > 1:
            say(_strict_json({"source": name, "data": data}, indent=None))
        else:
            say(_strict_json(data, indent=2))
        if scripts:
            return bool(data)
        for unread in data["json_ld_errors"]:
            warn(f"{name}: JSON-LD block {unread['block']} was not read: {unread['error']}")
        return any(data.values())

    for_each(sources, print_data)


def _strict_json(data: object, indent: int | None) -> str:
    """JSON has no NaN or Infinity, so they become null, as they do in a browser."""
    try:
        finite = json.loads(json.dumps(data), parse_constant=lambda name: None)
        return json.dumps(finite, ensure_ascii=False, indent=indent)
    except RecursionError:
        raise LimitError("the page's data is nested too deeply to print") from None
