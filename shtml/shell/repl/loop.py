"""Read, evaluate, print: where the inputs come from."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from shtml.language import Language
from shtml.version import __version__

if TYPE_CHECKING:
    from shtml.shell.repl.console import Console

_BEGINS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")
_PROMPTS = re.compile(r"^(=>|>>>|\.\.\.?) ", re.MULTILINE)


def repl(language: Language, doc: Any = None, lesson: Sequence[str] = ()) -> int:
    """Run until the input ends, and give the exit status. A `lesson`'s inputs are run first."""
    on_screen = sys.stdin.isatty() and sys.stdout.isatty()

    @cache
    def console() -> "Console":
        """Made at first need, so that the prompt does not wait for Hy."""
        from shtml.shell.repl.console import Console

        return Console(language, doc, on_screen)

    for source in lesson:
        console().run_unseen(source)
    if not on_screen:
        went_well = [console().run(source) for source in _piped(sys.stdin, language)]
        return 0 if all(went_well) else 1

    from shtml.shell.repl.editor import typed_inputs

    _greet(language, doc, lesson)
    for source in typed_inputs(language, lambda: console().session.module):
        is_pasted = source.startswith(("=> ", ">>> "))  # From the manual, prompts and all.
        console().run(_PROMPTS.sub("", source) if is_pasted else source)
    return 0


def _greet(language: Language, doc: Any, lesson: Sequence[str]) -> None:
    page = "doc" if doc is not None else language.call("load", '"http://shtml.test/hello.html"')
    print(f"shtml {__version__} in {language.name}. A web page is a list.")
    search = language.call("where", '"some text"', page)
    if lesson:
        print("The lesson's page is doc, and its definitions are made. Type any of its examples.")
    elif doc is not None:
        print(f"Try doc, then {search}")
    else:
        print(f"Try {language.call('draw', page)}")
    print(f"{language.call('help')} lists what there is, and Ctrl-D leaves.")


def _piped(lines: Iterable[str], language: Language) -> Iterator[str]:
    """Whole inputs. In a script, a Python block ends where the next statement begins."""
    source = ""
    for line in lines:
        begins_statement = language.has_blocks and _BEGINS_STATEMENT.match(line)
        if source and begins_statement and language.is_whole(f"{source}\n"):
            yield source
            source = ""
        source += line.removeprefix("\ufeff").replace("\r\n", "\n")
        may_end = not language.has_blocks or source.count("\n") == 1
        if may_end and language.is_whole(source.rstrip("\n")):
            yield source
            source = ""
    if source.strip():
        yield source
