"""What the commands share: their options, their input and their output."""

import functools
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from glob import glob
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

import click

from shtml.errors import MAX_BYTES, ShtmlError, printable
from shtml.markup.files import markup_of
from shtml.markup.names import Names
from shtml.readers.html import PARSERS
from shtml.readers.syntaxes import SYNTAXES, Copy, read_any
from shtml.shell.replays import ReplayNotice
from shtml.web.options import WebOptions, current_block, web_defaults, within
from shtml.web.urls import hide_credentials
from shtml.writers.terminal import in_colour, terminal_size

if TYPE_CHECKING:
    from shtml.pictures.display import Report

F = TypeVar("F", bound=Callable[..., Any])
SOURCE = click.Path(allow_dash=True, readable=False)  # Unchecked, but a shell completes it.


def example(*lines: str) -> str:
    """An epilog that click will not rewrap."""
    return "\b\nExample:\n" + "\n".join(f"  {line}" for line in lines)


def in_any_language(command: F) -> F:
    """Give a command a flag for each language. It gets the language's `suffix`, or None."""
    for flag, suffix in [("--scheme", "scm"), ("--hy", "hy"), ("--python", "py")]:
        option = click.option(flag, "suffix", flag_value=suffix, help=f"In {flag[2:].title()}.")
        command = option(command)
    return command


def _headers(_context: object, _option: object, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [entry.partition(":") for entry in given]
    if not all(name.strip() and colon for name, colon, _ in pairs):
        raise click.BadParameter("write 'NAME: VALUE'.")
    return {name.strip(): value.strip() for name, _, value in pairs}


def given_headers() -> dict[str, str]:
    """Those of -H, which are for the URLs on the command line and no others."""
    return dict(click.get_current_context().meta.get("headers", {}))


def fetching(command: Callable[..., Any]) -> Callable[..., Any]:
    """Give a command the options for the web, in force while it runs."""

    @click.option("--archive", metavar="FILE", help="Record to this .warc.gz, and resume from it.")
    @click.option("--offline", is_flag=True, help="Use only the archive, and no network.")
    @click.option("--delay", type=float, help="Seconds between requests.  [default: 1; locally 0]")
    @click.option("--timeout", default=30.0, show_default=True, help="Seconds for one request.")
    @click.option(
        "-H",
        "--header",
        "headers",
        metavar="'NAME: VALUE'",
        multiple=True,
        callback=_headers,
        help="Send this to the URLs given.",
    )
    @click.option("-v", "--verbose", is_flag=True, help="Show each HTTP request and response head.")
    @functools.wraps(command)
    def with_defaults(*args: Any, verbose: bool, headers: dict[str, str], **given: Any) -> Any:
        click.get_current_context().meta["headers"] = headers
        options: Any = {
            name: given.pop(name) for name in ("archive", "offline", "delay", "timeout")
        }
        if verbose:
            options["log"] = lambda head: warn(f"{head}\n")
        notice = ReplayNotice(warn)
        try:
            with web_defaults(**options):
                block = current_block.get()._replace(on_replay=notice.gather)
                with within(block):
                    return command(*args, **given)
        finally:
            notice.tell()

    return with_defaults


@contextmanager
def as_session() -> Iterator[None]:
    """A prompt is no single piece of work, so each crawl in it is a run of its own."""
    notice = ReplayNotice(warn)
    with within(current_block.get()._replace(run=None, on_replay=notice.tell_at_once)):
        yield


def reading(command: F) -> F:
    """Give a command the options for parsing, which it passes on to `read`."""
    parser = click.option("--parser", type=click.Choice(PARSERS), default="browser")
    encoding = click.option("--encoding", metavar="NAME", help="Such as windows-1252.")
    syntax = click.option(
        "--from", "syntax", type=click.Choice(SYNTAXES), help="If it is misjudged."
    )
    url = click.option("--url", metavar="URL", help="Where a saved page came from, for its links.")
    return syntax(parser(encoding(url(command))))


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
        with opened(source, MAX_BYTES, WebOptions(headers=given_headers())) as file:
            yield file


def sources_argument(command: F) -> F:
    return click.argument("sources", metavar="[SOURCE]...", nargs=-1, type=SOURCE)(command)


def expanded(sources: Sequence[str]) -> list[str]:
    """Return the sources to read: with none, standard input.

    The shells of Windows leave *.html for the program to expand, so that is done here.
    """
    if not sources and (sys.stdin is None or sys.stdin.isatty()):
        raise click.UsageError("give a path or a URL, or pipe a page in.")
    if not sources:
        return ["-"]
    if os.name != "nt":
        return list(sources)
    return [path for name in sources for path in glob(name) or [name]]


def for_each(sources: Sequence[str], handle: Callable[[str], object]) -> None:
    """Handle each source, and exit: with 2 if any failed, or else 1 if none gave anything."""
    results = []
    has_failed = False
    for source in expanded(sources):
        try:
            results.append(handle(source))
        except ShtmlError as error:
            shown = hide_credentials(source)
            where = f"{shown}: " if len(sources) > 1 and shown not in str(error) else ""
            warn(f"shtml: {where}{' '.join(str(error).splitlines())}")
            has_failed = True
    if has_failed:
        sys.exit(2)
    sys.exit(0 if any(results) else 1)


def read(source: str, *, url: str | None = None, **options: Any) -> Any:
    """The tree in SOURCE, read with the options of `reading`."""
    return read_any(copy_of(source, url, options.get("syntax")), **options)


def copy_of(source: str, url: str | None, syntax: str | None) -> Copy:
    """The bytes of SOURCE, which know the `url` that --url gave."""
    from shtml.sources import give_url, refuse_second_url

    refuse_second_url(source, url)
    with source_file(source) as file:
        copy = Copy(file)
    give_url(copy, url, syntax)
    return copy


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
    sys.stderr.flush()


def hint(advice: str) -> None:
    warn(f"Hint: {advice}")
