"""The commands that explain: draw, diff and repairs."""

import sys
from collections.abc import Callable
from typing import Any

import click

import shtml
from shtml.errors import counted
from shtml.pictures.diff import Diff
from shtml.pictures.draw import LIMIT
from shtml.readers.html import PARSERS
from shtml.shell.common import SOURCE, example, fetching, markup, read, reading, say, show, warn
from shtml.web.urls import hide_credentials

_WIDTH = 100  # Of a comparison in words.
_INDENT = "    "


@click.command(
    epilog=example("shtml draw http://shtml.test/lists.html --css 'div li' -o lists.svg")
)
@click.argument("source", type=SOURCE)
@click.option("--css", "selector", help="Highlight this selector's matches.")
@click.option("-o", "--output", metavar="FILE", help="Write a .svg or .txt file.")
@click.option("--blank", is_flag=True, help="Show blank text too.")
@click.option("--limit", default=LIMIT, show_default=True, help="Cut a tree of more nodes.")
@reading
@fetching
def draw(
    source: str, selector: str | None, output: str | None, blank: bool, limit: int, **options: Any
) -> None:
    """Draw a document as a tree."""
    picture = shtml.draw(read(source, **options), highlight=selector, blank=blank, limit=limit)
    if output:
        picture.save(output)
    else:
        show(picture)


@click.command(epilog=example("shtml repairs http://shtml.test/broken.html"))
@click.argument("source", type=SOURCE)
@click.option("--encoding", metavar="NAME", help="Such as windows-1252.")
@fetching
def repairs(source: str, encoding: str | None) -> None:
    """Say what is wrong with a page's markup. The status is 1 if anything is."""
    found = shtml.repairs(markup(source, encoding))
    say("\n".join(map(str, found)) or found)
    sys.exit(1 if found else 0)


def _two_parsers(_context: object, _option: object, given: str | None) -> list[str]:
    names = [name.strip() for name in given.split(",")] if given else []
    if given and (len(names) != 2 or not set(names) <= set(PARSERS)):
        raise click.BadParameter(f"name two of {', '.join(PARSERS)}, with a comma between.")
    return names


@click.command(
    epilog=example(
        "shtml diff old.html new.html",
        "shtml diff pages/*.html --parsers browser,lxml --css 'table a' --shrink",
    )
)
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, type=SOURCE)
@click.option("--parsers", metavar="A,B", callback=_two_parsers, help="Compare two readings.")
@click.option("--css", "selector", help="Compare only this selector's answers.")
@click.option("--shrink", is_flag=True, help="With --parsers: find a minimal input that differs.")
@click.option("-w", "--ignore-whitespace", is_flag=True)
@click.option("-o", "--output", metavar="FILE", help="Write the picture as .svg or .txt.")
@reading
@fetching
def diff(
    sources: tuple[str, ...],
    parsers: list[str],
    selector: str | None,
    shrink: bool,
    ignore_whitespace: bool,
    output: str | None,
    **options: Any,
) -> None:
    """Compare two documents, or two parsers on any number of pages.

    The status is 0 if nothing differs, 1 if something does, and 2 on an error.
    """
    if not parsers and (len(sources) != 2 or shrink):
        raise click.UsageError(
            "give two documents, or pages and --parsers; --shrink needs --parsers."
        )
    if output and parsers and len(sources) > 1:
        raise click.UsageError("-o draws one comparison, so give one page.")
    answer = shtml.css(selector) if selector else lambda tree: tree

    def compare(old: Any, new: Any) -> Diff:
        found = shtml.diff(answer(old), answer(new), ignore_whitespace=ignore_whitespace)
        found.sides = tuple(parsers or map(hide_credentials, sources))
        return found

    def readings(page: str) -> Diff:
        return compare(*(shtml.parse(page, parser=name) for name in parsers))

    if parsers and len(sources) > 1:
        sys.exit(_survey(sources, options["encoding"], readings, shrink))
    if parsers:
        found = _compare_parsers(markup(sources[0], options["encoding"]), readings, shrink)
    else:
        found = compare(read(sources[0], **options), read(sources[1], **options))
    if output:
        found.save(output)
        say(found.words(_WIDTH))
    else:
        show(found)
    sys.exit(1 if found else 0)


def _compare_parsers(page: str, readings: Callable[[str], Diff], shrink: bool) -> Diff:
    """Return how two parsers differ on a page or, with `shrink`, on its smallest such part."""
    found = readings(page)
    if not (found and shrink):
        return found
    smallest = _smallest(readings, page)
    say(f"Smallest input that differs: {smallest!r}")
    return readings(smallest)


def _smallest(readings: Callable[[str], Diff], page: str) -> str:
    """Parsers differ on the empty page too, which says nothing about this one."""
    return shtml.shrink(lambda part: (part or not page) and readings(part), page)


def _survey(
    sources: tuple[str, ...], encoding: str | None, readings: Callable[[str], Diff], shrink: bool
) -> int:
    """Compare two parsers on many pages, print a summary, and return the exit status."""
    differing = 0
    failed = 0
    for source in sources:
        shown = hide_credentials(source)
        try:
            page = markup(source, encoding)
            found = readings(page)
        except shtml.ShtmlError as error:
            warn(f"shtml: {shown}: {str(error).removeprefix(f'{shown}: ')}")
            failed += 1
            continue
        if found:
            differing += 1
            first = found.words(_WIDTH - len(_INDENT)).partition("\n")[0]
            say(f"{shown}: {counted(len(found), 'change')}, first at\n{_INDENT}{first}")
            if shrink:
                say(f"{_INDENT}smallest input: {_smallest(readings, page)!r}")
    unread = f"; {failed} could not be read" if failed else ""
    say(f"{differing} of {len(sources) - failed} pages differ{unread}.")
    if failed:
        return 2
    return 1 if differing else 0
