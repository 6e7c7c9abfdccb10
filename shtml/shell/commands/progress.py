"""A status line for a crawl."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import shtml
from shtml.errors import printable
from shtml.shell.common import say


@contextmanager
def progress(pages: shtml.Crawl) -> Iterator[Callable[[str], None]]:
    """Keep a status line on a terminal's stderr. Gives the function that prints a result."""

    def show(line: str) -> None:
        say(line)
        sys.stdout.flush()

    if not sys.stderr.isatty():
        yield show
        return
    from rich.console import Console
    from rich.live import Live
    from rich.text import Text

    def status() -> Text:
        queue = pages.queue
        counts = f"{pages.count} done, {len(queue)} queued, {len(pages.site.broken)} failed"
        current = printable(next(iter(queue), ""))
        line = Text(f"{counts}  {current}", style="dim")
        line.truncate(console.width, overflow="ellipsis")
        return line

    console = Console(stderr=True, soft_wrap=True)  # A result is one line, however long.
    with Live(
        console=console, get_renderable=status, transient=True, redirect_stdout=sys.stdout.isatty()
    ):
        yield show
