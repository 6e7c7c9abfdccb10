"""What the commands share: their options, their input and their output."""

import functools
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Any, BinaryIO, TypeVar

import click

from shtml.errors import MAX_BYTES, ShtmlError, printable
from shtml.markup.files import markup_of
from shtml.markup.names import Names
from shtml.readers.choose import SYNTAXES, Copy, read_any
from shtml.readers.html import PARSERS
from shtml.web.options import WebOptions, web_defaults
from shtml.writers.terminal import terminal_size

if TYPE_CHECKING:
    from shtml.pictures.display import Report

F = TypeVar("F", bound=Callable[..., Any])
SOURCE = click.Path(allow_dash=True, readable=False)  # Unchecked, but a shell completes it.


def example(*lines: str) -> str:
    """An epilog that click will not rewrap."""
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)


def fetching(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the options for the web, in force while it runs."""

    @click.option("--archive", metavar="FILE", help="Replay from and record to this .warc.gz.")
    @click.option("--offline", is_flag=True, help="Use only the archive, and no network.")
    @click.option("--delay", type=float, help="Seconds between requests.  [default: 1; locally 0]")
    @click.option("--timeout", default=30.0, show_default=True, help="Seconds for one request.")
    @click.option("-v", "--verbose", is_flag=True, help="Show each HTTP request and response head.")
    @functools.wraps(command)
    def with_defaults(*args: Any, verbose: bool, **given: Any) -> Any:
        options: Any = {
            name: given.pop(name) for name in ("archive", "offline", "delay", "timeout")
        }
        with web_defaults(**options, log=(lambda head: warn(f"{head}\n")) if verbose else None):
            return command(*args, **given)

    return with_defaults


def reading(command: F) -> F:
    """Give a command the options for parsing, which it passes on to `read`."""
    parser = click.option("--parser", type=click.Choice(PARSERS), default="browser")
    encoding = click.option("--encoding", metavar="NAME", help="Such as windows-1252.")
    syntax = click.option(
        "--from", "syntax", type=click.Choice(SYNTAXES), help="If it is misjudged."
    )
    return syntax(parser(encoding(command)))


def prefixes(_context: object, _option: object, given: tuple[str, ...]) -> dict[str, str]:
    if not all("=" in entry for entry in given):
        raise click.BadParameter("write PREFIX=URI.")
    return dict(entry.split("=", 1) for entry in given)


def in_full(name: str, known: Names) -> str:
    """An attribute's name, with a prefix read as it is in a query."""
    prefix, _, local = name.rpartition(":")
    return f"{known.uri(prefix)}:{local}" if prefix and known.meanings(prefix) else name


@contextmanager
def source_file(source: str) -> Iterator[BinaryIO]:
    """SOURCE, which is a path, a URL or - for standard input."""
    from shtml.sources import opened

    if source == "-":
        if sys.stdin is None:
            raise ShtmlError("standard input is closed")
        yield sys.stdin.buffer
    else:
        with opened(source, MAX_BYTES, WebOptions()) as file:
            yield file


def read(source: str, **options: Any) -> Any:
    with source_file(source) as file:
        return read_any(file, **options)


def markup(source: str, encoding: str | None) -> str:
    """The text of a page."""
    with source_file(source) as file:
        return markup_of(Copy(file), encoding)


def show(report: "Report") -> None:
    print(report.render(terminal_size().columns, in_colour()))


def say(content: object) -> None:
    """Print text that may come from a page."""
    sys.stdout.write(f"{printable(str(content))}\n")


def warn(content: object) -> None:
    sys.stdout.flush()
    sys.stderr.write(f"{printable(str(content))}\n")


def hint(advice: str) -> None:
    warn(f"Hint: {advice}")


def in_colour(stream: IO[str] | None = None) -> bool:
    is_terminal = (stream or sys.stdout).isatty() and os.environ.get("TERM") != "dumb"
    return is_terminal and not os.environ.get("NO_COLOR")
