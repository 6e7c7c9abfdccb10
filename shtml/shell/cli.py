"""The `shtml` command."""

import errno
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from shtml.errors import ShtmlError
from shtml.shell.common import (
    SOURCE,
    as_session,
    example,
    fetching,
    in_any_language,
    read,
    reading,
    warn,
)
from shtml.version import __version__


@click.command(
    epilog=example("shtml repl http://shtml.test/", "echo '(size doc)' | shtml repl page.html")
)
@click.argument("source", required=False, type=SOURCE)
@click.option("--python", is_flag=True, help="Speak Python instead of Hy.")
@click.option("--hy", is_flag=True, help="Speak Hy, which is the default.")
@click.option("--scheme", is_flag=True, help="Speak Scheme.")
@reading
@fetching
def repl(source: str | None, python: bool, hy: bool, scheme: bool, **options: Any) -> None:
    """Open a prompt with all of shtml loaded, and SOURCE as doc."""
    from shtml.language import HY, PYTHON, SCHEME, Language
    from shtml.shell.repl import loop

    if [python, hy, scheme].count(True) > 1:
        raise click.UsageError("choose one of --python, --hy and --scheme.")
    language: Language = HY
    if python:
        language = PYTHON
    elif scheme:
        language = SCHEME
    with as_session():
        doc = read(source, **options) if source else None
        sys.exit(loop.repl(language, doc))


@click.command(epilog=example("shtml run walkers.scm", "shtml run lesson.md --python"))
@click.argument("file", type=click.Path(readable=False))
@in_any_language
@fetching
def run(file: str, suffix: str | None) -> None:
    """Run a file of Scheme, Hy or Python, or a sheet, with all of shtml loaded.

    A sheet is Markdown, as the workbench saves it. With a language's flag, only its cells in
    that language are run. An error makes the status 1, unless the sheet shows that error.
    """
    if file.lower().endswith((".md", ".markdown")):
        from shtml.shell.sheets.running import run_sheet

        with as_session():
            went_well = run_sheet(file, suffix)
    elif suffix:
        raise click.UsageError("a language's flag is for a sheet; other files go by their suffix.")
    else:
        from shtml.shell.repl.console import run_file

        went_well = run_file(file)
    sys.exit(0 if went_well else 1)


_COMMANDS = {  # Each command, to its module, which is imported only if it is wanted.
    "parse": "documents", "links": "documents", "css": "searching", "xpath": "searching",
    "edit": "editing", "draw": "seeing", "diff": "seeing", "repairs": "seeing",
    "outline": "scraping", "where": "scraping", "metadata": "scraping",
    "table": "tables", "markdown": "tables",
    "extract": "extracting",
    "crawl": "crawling", "serve": "crawling", "lab": "teaching",
}  # fmt: skip


class _Group(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return ["repl", "run", *_COMMANDS]

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name in _COMMANDS:
            return getattr(import_module(f"shtml.shell.{_COMMANDS[name]}"), name)  # type: ignore[no-any-return]
        return {"repl": repl, "run": run}.get(name)

    def invoke(self, context: click.Context) -> Any:
        """On a closed pipe, leave as a Unix tool does. click's own status would mean "no match"."""
        try:
            try:
                return super().invoke(context)
            finally:
                sys.stdout.flush()
        except OSError as error:
            if error.errno not in (errno.EPIPE, errno.EINVAL) or error.filename:  # EINVAL: Windows.
                raise
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(141)


@click.group(
    cls=_Group,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=example("shtml parse http://shtml.test/hello.html"),
)
@click.version_option(__version__, prog_name="shtml")
@click.pass_context
def cli(context: click.Context) -> None:
    """HTML and XML as s-expressions. With no command, opens the REPL.

    SOURCE is a path, a URL or - for standard input. http://shtml.test/ is a practice site that
    needs no network.

    For completion in bash: eval "$(_SHTML_COMPLETE=bash_source shtml)"
    """
    if not context.invoked_subcommand:
        context.invoke(repl)


def main() -> None:
    """Run a command. Status 1 means "nothing found" or "they differ", and 2 is an error."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status = cli.main(prog_name="shtml", standalone_mode=False, windows_expand_args=False)
    except (click.Abort, KeyboardInterrupt):
        status = 130
    except click.exceptions.NoArgsIsHelpError as error:
        print(error.format_message())
        status = 0
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        advice = f" See '{context.command_path} --help'." if context else ""
        status = _fail(error.format_message() + advice)
    except (ShtmlError, OSError) as error:
        status = _fail(str(error))
    except MemoryError:
        status = _fail("there is not enough memory for this document")
    except Exception:  # Python's own status for a crash would mean "nothing found".
        sys.excepthook(*sys.exc_info())
        status = 2
    sys.exit(status)


def _fail(message: str) -> int:
    warn(f"shtml: {' '.join(message.splitlines())}")
    return 2
