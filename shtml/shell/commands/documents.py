"""The commands that read one document and print something of it."""

import sys
from typing import Any

import click

import shtml
from shtml.shell.common import (
    SOURCE,
    example,
    fetching,
    for_each,
    read,
    reading,
    say,
    sources_argument,
)
from shtml.sources import WRITERS, encoded, format_of
from shtml.writers.files import write_file


@click.command(epilog=example("shtml parse http://shtml.test/hello.html --to html"))
@click.argument("source", type=SOURCE)
@click.option("--to", type=click.Choice(list(WRITERS)), help="[default: sexp, or by -o's suffix]")
@click.option("-o", "--output", metavar="FILE", help="Write to this file.")
@reading
@fetching
def parse(source: str, to: str | None, output: str | None, **options: Any) -> None:
    """Print a document as a tree, or convert it.

    SOURCE is a path, a URL or - for standard input.
    """
    to = to or (format_of(output) if output else "sexp")
    tree = read(source, **options)
    if output:
        write_file(output, encoded(tree, to))
    elif to in ("html", "xml") and not sys.stdout.isatty():
        sys.stdout.buffer.write(encoded(tree, to))
    else:
        say(WRITERS[to](tree))


@click.command(epilog=example("shtml links http://shtml.test/"))
@sources_argument
@click.option("--base", metavar="URL", help="Resolve relative links against this.")
@click.option("--images", is_flag=True, help="List the images instead.")
@reading
@fetching
def links(sources: tuple[str, ...], base: str | None, images: bool, **options: Any) -> None:
    """List each page's links, one to a line."""

    def print_links(source: str) -> bool:
        find_urls = shtml.images if images else shtml.links
        for url in find_urls(read(source, **options), base=base):
            say(url.strip().replace("\n", "").replace("\r", ""))
        return True

    for_each(sources, print_links)
