"""Read, evaluate, print: where the inputs come from."""

import re
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from typing import TYPE_CHECKING, Any

from shtml.language.syntax import call, is_whole
from shtml.readers.building import paused_collector
from shtml.version import __version__

if TYPE_CHECKING:
    from shtml.shell.repl.console import Console

_BEGINS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")
_PROMPTS = re.compile(r"^(=>|>>>|\.\.\.?) ", re.MULTILINE)


def repl(is_hy: bool, doc: Any = None) -> int:
    """Run until the input ends, and give the exit status."""
    on_screen = sys.stdin.isatty() and sys.stdout.isatty()

    @cache
    def console() -> "Console":
        """Made at first need, so that the prompt does not wait for Hy."""
        from shtml.shell.repl.console import Console

        return Console(is_hy, doc, on_screen)

    if not on_screen:
        went_well = [console().run(source) for source in _piped(sys.stdin, is_hy)]
        return 0 if all(went_well) else 1

    with paused_collector():  # This import is most of the wait for the prompt.
        from shtml.shell.repl.editor import typed_inputs

    page = "doc" if doc is not None else call(is_hy, "load", '"http://shtml.test/hello.html"')
    print(f"shtml {__version__} in {'Hy' if is_hy else 'Python'}. A web page is a list.")
    print(f"Try {call(is_hy, 'draw', page)}")
    print(f"{call(is_hy, 'help')} lists what there is, and Ctrl-D leaves.")
    for source in typed_inputs(is_hy, lambda: console().session.names):
        is_pasted = source.startswith(("=> ", ">>> "))  # From the manual, prompts and all.
        console().run(_PROMPTS.sub("", source) if is_pasted else source)
    return 0


def _piped(lines: Iterable[str], is_hy: bool) -> Iterator[str]:
    """Whole inputs. In a script, a Python block ends where the next statement begins."""
    source = ""
    for line in lines:
        if (
            not is_hy
            and source
            and _BEGINS_STATEMENT.match(line)
            and is_whole(f"{source}\n", False)
        ):
            yield source
            source = ""
        source += line.removeprefix("\ufeff").replace("\r\n", "\n")
        if (is_hy or source.count("\n") == 1) and is_whole(source.rstrip("\n"), is_hy):
            yield source
            source = ""
    if source.strip():
        yield source
