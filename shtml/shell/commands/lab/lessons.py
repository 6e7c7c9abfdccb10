"""The commands with which a student reads: a lab's lesson, and a language's reference."""

import sys

import click

from shtml.errors import ShtmlError, printable
from shtml.labs.check.progress import chosen_language, note_language
from shtml.labs.format.catalog import open_lab, resolved
from shtml.labs.format.course import COURSE, COURSE_FOLDER
from shtml.labs.prose import in_language
from shtml.language import LANGUAGES, Language
from shtml.shell.commands.lab.languages import CHOOSE, language_to_read
from shtml.shell.common import as_session, example, in_any_language, say
from shtml.writers.terminal import in_colour, terminal_size

_WIDEST = 88  # Longer lines of prose are hard to follow.


@click.command(
    epilog=example("shtml lab lesson first-steps --python", "shtml lab lesson first-steps --repl")
)
@click.argument("name")
@in_any_language
@click.option("--repl", is_flag=True, help="Open a prompt, with the lesson's page and definitions.")
def lesson(name: str, suffix: str | None, repl: bool) -> None:
    """Show the lesson that comes before a lab. Piped, it is a sheet in one language."""
    from shtml.shell.sheets.reader import without_language_line

    found = open_lab(name)
    if not found.lesson:
        raise ShtmlError(f"{found.name} has no lesson; begin with:  shtml lab start {name}")
    language = LANGUAGES[language_to_read(found, suffix)]
    if repl:
        sys.exit(_open_prompt(found.lesson, f"the lesson of {found.name}", language))
    sheet = without_language_line(in_language(language, found.lesson))
    steps = {
        "To try the examples at a prompt": f"shtml lab lesson {name} --repl",
        "To write the lab's file into this folder": f"shtml lab start {name}",
        "To check that file": f"shtml lab check {found.filename(language.suffix)}",
    }
    if not sys.stdout.isatty() and resolved(name) not in COURSE:
        steps = {}  # It may become a handout, for students who have the lab under another name.
    _show(
        sheet,
        opening=f"To try the examples, run this in a second terminal:\n"
        f"  shtml lab lesson {name} --repl",
        next_steps=steps,
    )


@click.command(epilog=example("shtml lab reference --scheme"))
@in_any_language
def reference(suffix: str | None) -> None:
    """Show one page with all the syntax and names that the course uses."""
    if suffix:
        note_language(suffix)
    suffix = suffix or chosen_language()
    if not suffix:
        raise ShtmlError(CHOOSE)
    page = COURSE_FOLDER / "reference" / f"{LANGUAGES[suffix].name.lower()}.md"
    _show(page.read_text(encoding="utf-8"))


def _show(sheet: str, opening: str = "", next_steps: dict[str, str] | None = None) -> None:
    """Page through a sheet on a screen, after an opening. A pipe gets the sheet as Markdown.

    Either way it ends with the `next_steps`, each a purpose and its command.
    """
    from shtml.shell.sheets.text import sheet_as_text

    steps = (next_steps or {}).items()
    if not sys.stdout.isatty():
        paragraphs = [f"{purpose}: `{command}`" for purpose, command in steps]
        say("\n\n".join([sheet.rstrip(), *paragraphs]))
        return
    text = sheet_as_text(sheet, min(terminal_size().columns, _WIDEST), in_colour())
    keys = "Space shows the next page, and q leaves."
    click.echo_via_pager(f"{keys} {printable(opening)}".rstrip() + f"\n\n{text}")
    if steps:
        say("")
    for purpose, command in steps:
        say(f"{purpose}:  {command}")


def _open_prompt(markdown: str, name: str, language: Language) -> int:
    """Run a prompt at which the lesson's code has been run already, and return its status."""
    from shtml.shell.repl import loop
    from shtml.shell.sheets.page import opened_page
    from shtml.shell.sheets.reader import read_sheet

    sheet = read_sheet(markdown, name)
    inputs = [cell.code for cell in sheet.cells_in(language) if not cell.is_shown_to_fail]
    with as_session(), opened_page(sheet.page, sheet.files) as doc:
        return loop.repl(language, doc, inputs)
