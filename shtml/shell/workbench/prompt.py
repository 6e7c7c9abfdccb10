"""The REPL: a session for each language, all with the same variables."""

import io
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from shtml.errors import printable
from shtml.language import Language
from shtml.shell.repl.completion import completions
from shtml.shell.repl.helpers import Helpers, SheetHelpers
from shtml.shell.repl.printer import rendered
from shtml.shell.workbench.crawl_player import crawl_player
from shtml.shell.workbench.keyboard import without_keyboard
from shtml.shell.workbench.marks import Mark, error_mark
from shtml.shell.workbench.views import view
from shtml.tree.grammar import Element
from shtml.web.crawl import Crawl

_MAX_PRINTED = 20_000  # Characters, for one input.
_FULL_WIDTH = 100  # Columns, for `more`.


class Prompt(SheetHelpers):
    """`show` is given each view that is not of a result, and `browse` a tree for the panes."""

    commands = Helpers.commands | {
        "more": "the last result in full",
        "browse doc": "show a tree in the panes",
        "watch CRAWL": "play a crawl",
    }

    def __init__(
        self,
        language: Language,
        variables: dict[str, Any],
        show: Callable[[Element], object],
        browse: Callable[[Any], object],
    ) -> None:
        self._show = show
        self._browse = browse
        super().__init__(language, variables, self._show_hint)

    def _show_hint(self, advice: str) -> None:
        self._show(view("pre.hint", f"Hint: {advice}"))

    def run(self, source: str, on_result: Callable[[Any], object]) -> Mark | None:
        """Run an input, and return the place in it of any error.

        What it prints, and the error, are shown as they come.
        """
        with (
            _Printed(self._show) as printed,
            redirect_stdout(printed),
            redirect_stderr(printed),
            without_keyboard(self.session.language),
        ):
            try:
                for value in self.results(source):
                    printed.flush()
                    on_result(value)
            except BaseException as error:
                printed.flush()
                explanation = printable(self.session.report(error))
                self._show(view("pre.wrong", explanation))
                first_line = explanation.partition("\n")[0]
                return error_mark(error, source, self.session.language, first_line)
        return None

    def complete(self, before: str) -> tuple[str, list[str]]:
        self.session.share()
        return completions(before, self.session.language, self.session.module)

    def more(self, value: Any = None) -> Any:
        """A value in full; with none, the last that was printed."""
        if value is None:
            value = self.shown
        text = rendered(value, self.session.language, _FULL_WIDTH)
        self._show(view("pre", text))

    def browse(self, tree: Any) -> Any:
        """Show a tree in the panes, under the name `shown`."""
        self._browse(tree)

    def watch(self, crawl: Crawl) -> None:
        """Run a crawl, and play it: the queue, and the map as it grows."""
        self._show(crawl_player(crawl))


class _Printed(io.TextIOBase):
    """It shows each line as it is finished, so that a loop that never ends is still heard."""

    def __init__(self, show: Callable[[Element], object]) -> None:
        self._show = show
        self._held = ""
        self._characters_left = _MAX_PRINTED

    def write(self, text: str) -> int:
        self._held += text[: max(0, self._characters_left)]
        if 0 <= self._characters_left < len(text):
            self._held += f"\n… Only the first {_MAX_PRINTED:,} characters are shown.\n"
        self._characters_left -= len(text)
        if self._held.endswith("\n"):
            self.flush()
        return len(text)

    def flush(self) -> None:
        if self._held:
            self._show(view("pre.printed", printable(self._held)))
        self._held = ""
