"""The commands that run code: repl and run."""

import sys
from typing import Any

import click

from shtml.shell.common import SOURCE, as_session, example, fetching, in_any_language, read, reading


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
        from shtml.shell.sheets.runner import run_sheet

        with as_session():
            went_well = run_sheet(file, suffix)
    elif suffix:
        raise click.UsageError("a language's flag is for a sheet; other files go by their suffix.")
    else:
        from shtml.shell.repl.console import run_file

        went_well = run_file(file)
    sys.exit(0 if went_well else 1)
