"""The `shtml` command."""

import io
import os
import sys

import click

from shtml.errors import ShtmlError
from shtml.shell import crawling, documents, searching
from shtml.shell.common import example, warn
from shtml.version import __version__


@click.group(
    commands=[
        documents.parse,
        documents.links,
        searching.css,
        searching.xpath,
        crawling.crawl,
        crawling.serve,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=example("shtml parse http://shtml.test/hello.html"),
)
@click.version_option(__version__, prog_name="shtml")
def cli() -> None:
    """HTML and XML as s-expressions. http://shtml.test/ is a practice site that works offline."""


def main() -> None:
    """Run a command. Status 1 means "nothing found" or "they differ", and 2 is an error."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = cli.main(prog_name="shtml", standalone_mode=False)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        advice = f" See '{context.command_path} --help'." if context else ""
        status = _fail(error.format_message() + advice)
    except (ShtmlError, OSError) as error:
        status = _fail(str(error))
    sys.exit(status)


def _fail(message: str) -> int:
    warn(f"shtml: {' '.join(message.splitlines())}")
    return 2
