"""Running one input at the prompt, and printing its results or its error."""

import io
import sys
from collections import deque
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import ModuleType
from typing import Any

from shtml.errors import ShtmlError
from shtml.language import LANGUAGES, Language, language_of_file
from shtml.language.code import keep_source
from shtml.language.files import read_code
from shtml.recursion import room_on_this_thread
from shtml.shell.common import hint, warn
from shtml.shell.repl.helpers import NAMES, Helpers
from shtml.shell.repl.output import Output
from shtml.shell.repl.printer import on_one_screen, rendered
from shtml.shell.repl.session import Session
from shtml.writers.terminal import in_colour, terminal_size


class Console:
    def __init__(self, language: Language, doc: Any, on_screen: bool) -> None:
        module = sys.modules["__repl__"] = ModuleType("__repl__")
        self._output = Output(sys.stdout)
        self.session = session = Session(module, language, self._hint)
        self._helpers = Helpers(session)
        self._on_screen = on_screen
        session.names.update({name: getattr(self._helpers, name) for name in NAMES})
        if doc is not None:
            session.names["doc"] = doc
        sys.path.append("")  # The user's modules can be imported, but cannot hide ours.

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
                deque(self.session.run(source), maxlen=0)
        except Exception as error:
            warn(self.session.explain(error))

    def _run(self, source: str, filename: str | None) -> bool:
        session = self.session
        try:
            if filename:
                deque(session.run(source, filename), maxlen=0)
            else:
                for value in self._helpers.results(source):
                    self._print(value)
        except (SystemExit, BrokenPipeError):
            raise
        except BaseException as error:
            if isinstance(error, KeyboardInterrupt) and not self._on_screen:
                raise
            session.error = error
            self._output.end_line_for_stderr()
            warn(session.explain(error))
            return False
        return True

    def _hint(self, advice: str) -> None:
        self._output.end_line_for_stderr()
        hint(advice)

    def _print(self, value: Any) -> None:
        language = self.session.language
        width, height = terminal_size()
        with room_on_this_thread():
            if self._on_screen:
                text = on_one_screen(
                    value, language, width, height, language.call("more"), in_colour()
                )
            else:
                text = rendered(value, language, width)
        self._output.end_line()
        print(text, flush=True)


def run_file(path: str) -> bool:
    if Path(path).suffix.lower()[1:] not in LANGUAGES:
        raise ShtmlError(f"{path}: run takes a .scm, .hy or .py file, or a sheet in a .md file")
    keep_source(source := read_code(Path(path)), path)
    console = Console(language_of_file(path), None, on_screen=False)
    console.session.names["__name__"] = "__main__"
    sys.argv = [path]
    return console.run(source, path)
