"""Running one input at the prompt, and printing its results or its error."""

import io
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from shtml.errors import ShtmlError
from shtml.language import LANGUAGES, Language, language_of_file
from shtml.language.code import keep_source
from shtml.language.files import read_code
from shtml.recursion import raised_recursion_limit
from shtml.shell.common import warn
from shtml.shell.repl.helpers import NAMES, Helpers
from shtml.shell.repl.output import Output
from shtml.shell.repl.printer import on_one_screen, rendered
from shtml.shell.repl.session import Session
from shtml.writers.terminal import in_colour, terminal_size


class Console:
    """A session at a terminal. If `on_screen`, a long result is cut to fit the screen."""

    def __init__(self, language: Language, doc: Any, on_screen: bool) -> None:
        module = ModuleType("__repl__")
        sys.modules[module.__name__] = module
        self._output = Output(sys.stdout)
        self.session = Session(module, language, self._output.hint)
        self._helpers = Helpers(self.session)
        self._on_screen = on_screen
        self.session.names.update({name: getattr(self._helpers, name) for name in NAMES})
        if doc is not None:
            self.session.names["doc"] = doc
        sys.path.append("")  # The user's modules can be imported, but cannot hide shtml's.

    def run(self, source: str, filename: str | None = None) -> bool:
        """Returns whether all went well. A file's results are not printed."""
        with redirect_stdout(self._output):
            went_well = self._run(source, filename)
        if self._on_screen:
            self._output.end_line()  # The prompt would wipe out an unfinished line.
        return went_well

    def run_unseen(self, source: str) -> None:
        """Run an input for the sake of what it defines. Nothing is printed but an error."""
        try:
            with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                self.session.run_for_effect(source)
        except Exception as error:
            warn(self.session.explain(error))

    def _run(self, source: str, filename: str | None) -> bool:
        try:
            if filename:
                self.session.run_for_effect(source, filename)
            else:
                for value in self._helpers.results(source):
                    self._print(value)
        except (SystemExit, BrokenPipeError):
            raise
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not self._on_screen:
                raise
            self._output.warn(self.session.report(error))
            return False
        return True

    def _print(self, value: Any) -> None:
        language = self.session.language
        width, height = terminal_size()
        with raised_recursion_limit():
            if self._on_screen:
                text = on_one_screen(
                    value, language, width, height, language.call("more"), in_colour()
                )
            else:
                text = rendered(value, language, width)
        self._output.print_result(text)


def run_file(path: str) -> bool:
    """Run a file as a program, and return whether all went well."""
    if Path(path).suffix.lower()[1:] not in LANGUAGES:
        raise ShtmlError(f"{path}: run takes a .scm, .hy or .py file, or a sheet in a .md file")
    source = read_code(Path(path))
    keep_source(source, path)
    console = Console(language_of_file(path), None, on_screen=False)
    console.session.names["__name__"] = "__main__"
    sys.argv = [path]
    return console.run(source, path)
