"""Running a sheet's cells in order, with the names that they have in the workbench."""

import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from shtml.errors import ShtmlError, brief, printable
from shtml.language import LANGUAGES, Language
from shtml.language.code import keep_source
from shtml.language.files import read_code
from shtml.pictures.outline import outline
from shtml.recursion import raised_recursion_limit
from shtml.shell.common import warn
from shtml.shell.repl.helpers import Helpers, SheetHelpers, Words
from shtml.shell.repl.output import Output
from shtml.shell.repl.printer import rendered
from shtml.shell.sheets.page import opened_page
from shtml.shell.sheets.reader import Cell, Sheet, read_sheet
from shtml.tree.validation import refuse_source, validate
from shtml.web.crawl import Crawl
from shtml.writers.terminal import in_colour, terminal_size


def run_sheet(path: str, suffix: str | None = None) -> bool:
    """Run each cell, or those in the language of `suffix`, and return whether all went well.

    As at a prompt, an error ends one cell.
    """
    sheet = read_sheet(read_code(Path(path)), path)
    cells = _cells_to_run(sheet, path, suffix)
    if not cells:
        warn(f"{path} has no code to run. Code goes in a block marked python, hy or scheme.")
    sys.argv = [path]
    sys.path.append("")  # The user's modules can be imported, but cannot hide shtml's.
    output = Output(sys.stdout)
    with opened_page(sheet.page, sheet.files) as doc, redirect_stdout(output):
        variables = {"doc": doc}
        prompts: dict[Language, _Prompt] = {}
        went_well = []
        for cell in cells:
            if cell.language not in prompts:
                prompts[cell.language] = _Prompt(path, cell.language, variables, output)
            went_well.append(prompts[cell.language].run(cell))
    return all(went_well)


def _cells_to_run(sheet: Sheet, path: str, suffix: str | None) -> list[Cell]:
    flags = {cell.language.suffix: f"--{cell.language.name.lower()}" for cell in sheet.cells}
    advice = f"add {' or '.join(flags.values())}"
    if suffix and flags and suffix not in flags:
        raise ShtmlError(f"{path} has no code in {LANGUAGES[suffix].name}; {advice} instead")
    if suffix:
        return sheet.cells_in(LANGUAGES[suffix])
    if sheet.is_one_language_at_a_time and len(flags) > 1:
        raise ShtmlError(f"{path} is run in one language at a time; {advice}")
    return sheet.cells


class _Prompt(SheetHelpers):
    """Runs the cells of one language, and prints what they give."""

    commands = Helpers.commands | {
        "more": "the last result in full",
        "browse doc": "outline a tree, and name it shown",
        "watch CRAWL": "run a crawl, and list its pages",
    }

    def __init__(
        self, path: str, language: Language, variables: dict[str, Any], output: Output
    ) -> None:
        self._path = path
        self._variables = variables
        self._output = output
        super().__init__(language, variables, output.hint)

    def run(self, cell: Cell) -> bool:
        """Print a cell's results or its error. Return False for an error that it does not show."""
        # Blank lines put the code where it is in the file. Code's language is known by the suffix
        # of its file's name, so each cell has a name of its own, which no message is to show.
        source = "\n" * (cell.line - 1) + cell.code + "\n"
        filename = f"{self._path}#{cell.line}.{cell.language.suffix}"
        keep_source(source, filename)
        try:
            for value in self.results(source, filename):
                self._print(value)
        except BrokenPipeError:
            raise
        except Exception as error:
            explanation = self.session.report(error)
            self._output.warn(_placed(explanation, cell, self._path))
            return cell.shows(explanation.partition("\n")[0])
        finally:
            self._output.end_line()
        return True

    def more(self, value: Any = None) -> None:
        """Print a value in full; with none, the last that was printed."""
        value = self.shown if value is None else value
        if value is not None:
            self._print(value)

    def browse(self, tree: Any) -> Words:
        """Outline a tree, and give it the name `shown`."""
        refuse_source(tree)
        shown = validate(tree)
        self._variables["shown"] = shown
        self.session.share()
        return Words(outline(shown).render(terminal_size().columns))

    def watch(self, crawl: Crawl) -> None:
        """Run a crawl, and print a line for each page as it comes."""
        if not isinstance(crawl, Crawl):
            raise ShtmlError(f"watch takes what crawl gives, not {brief(crawl)}")
        for page in crawl:
            outcome = f": {page.error}" if page.error else ""
            self._print(Words(printable(f"{page.url} at depth {page.depth}{outcome}")))
        if crawl.limit:
            self._print(Words("The crawl reached its limit, with links left to follow."))

    def traceback(self) -> Words:
        """The last error in full."""
        return Words(_with_sheets_name(str(super().traceback()), self._path))

    def _print(self, value: Any) -> None:
        with raised_recursion_limit():
            text = rendered(value, self.session.language, terminal_size().columns, in_colour())
        self._output.print_result(text)


def _placed(explanation: str, cell: Cell, path: str) -> str:
    """An error's explanation with the sheet's name for a cell's, and the cell that was running."""
    placed = _with_sheets_name(explanation, path)
    if f"{path}#{cell.line}." not in explanation:
        placed += f"\n  while running the cell at {path}, line {cell.line}"
    return placed


def _with_sheets_name(message: str, path: str) -> str:
    """A message with the sheet's name in place of each cell's."""
    lines = message.split("\n")
    for index, line in enumerate(lines):
        if found := re.search(rf"{re.escape(path)}(#\d+\.[a-z]+)", line):
            lines[index] = line.replace(found[0], path)
            _move_carets(lines, index + 1, len(found[1]))
    return "\n".join(lines)


def _move_carets(lines: list[str], index: int, distance: int) -> None:
    """If there is a line of carets at this index, move it to the left."""
    if index < len(lines) and re.fullmatch(r" +\^+", lines[index]):
        lines[index] = lines[index][distance:]
