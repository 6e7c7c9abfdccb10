"""The `shtml` command."""

import errno
import io
import os
import sys
from importlib import import_module
from typing import Any

import click

from shtml.errors import ShtmlError
from shtml.shell.commands.interpreters import repl
from shtml.shell.common import example, warn
from shtml.version import __version__

# The module of shell/commands/ that defines each command. It is imported only when it is wanted.
_COMMANDS = {
    "repl": "interpreters",
    "run": "interpreters",
    "parse": "documents",
    "links": "documents",
    "css": "queries",
    "xpath": "queries",
    "edit": "edit",
    "draw": "explanations",
    "diff": "explanations",
    "repairs": "explanations",
    "outline": "contents",
    "where": "contents",
    "metadata": "contents",
    "table": "tables",
    "markdown": "tables",
    "extract": "extract",
    "crawl": "web",
    "serve": "web",
    "lab": "lab",
}
_BROKEN_PIPE = 141  # What a shell reports of a program that SIGPIPE has ended.
_INTERRUPTED = 130  # Likewise for SIGINT.


class _Group(click.Group):
    def list_commands(self, context: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            return None
        module = import_module(f"shtml.shell.commands.{_COMMANDS[name]}")
        command: click.Command = getattr(module, name)
        return command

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
            sys.exit(_BROKEN_PIPE)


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
        status = _INTERRUPTED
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
