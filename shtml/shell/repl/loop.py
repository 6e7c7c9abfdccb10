"""Read, evaluate, print."""

import inspect
import re
import sys
from collections.abc import Iterable, Iterator
from types import ModuleType
from typing import Any

from shtml.explain import hints
from shtml.explain.display import terminal_size
from shtml.explain.mistakes import describe
from shtml.explain.syntax import is_whole
from shtml.shell.common import in_colour, warn
from shtml.shell.repl.helpers import NAMES, Helpers, Words
from shtml.shell.repl.printing import rendered, screenful
from shtml.shell.repl.session import Session
from shtml.version import __version__

_BEGINS_STATEMENT = re.compile(r"(?!(else|elif|except|finally)\b)[^\s#]")
_PROMPTS = re.compile(r"^(=>|>>>|\.\.\.?) ", re.MULTILINE)


def repl(is_hy: bool, doc: Any = None) -> int:
    """Run until the input ends, and give the exit status."""
    module = sys.modules["__repl__"] = ModuleType("__repl__")
    session = Session(module, is_hy, _hint)
    helpers = Helpers(session)
    session.names.update({name: getattr(helpers, name) for name in NAMES})
    if doc is not None:
        session.names["doc"] = doc
    sys.path.insert(0, "")  # As at Python's own prompt, so that the user's modules can be imported.
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        went_well = [_run(source, session, helpers, False) for source in _piped(sys.stdin, is_hy)]
        return 0 if all(went_well) else 1

    from shtml.shell.repl.editor import typed_inputs

    page = "doc" if doc is not None else helpers.call("load", '"http://shtml.test/hello.html"')
    print(f"shtml {__version__} in {'Hy' if is_hy else 'Python'}. A web page is a list.")
    print(f"Try {helpers.call('draw', page)}")
    print(f"{helpers.call('help')} lists what there is, and Ctrl-D leaves.")
    for source in typed_inputs(session):
        is_pasted = source.startswith(("=> ", ">>> "))  # From the manual, prompts and all.
        _run(_PROMPTS.sub("", source) if is_pasted else source, session, helpers, True)
    return 0


def _hint(advice: str) -> None:
    warn(f"Hint: {advice}")


def _run(source: str, session: Session, helpers: Helpers, on_screen: bool) -> bool:
    try:
        for value in session.run(source):
            if inspect.ismethod(value) and value in (helpers.help, helpers.more, helpers.traceback):
                value = value()
            if value is not None:
                _print(value, session, helpers, on_screen)
    except (SystemExit, BrokenPipeError):
        raise
    except BaseException as error:
        if isinstance(error, KeyboardInterrupt) and not on_screen:
            raise
        session.error = error
        warn(describe(error, session.is_hy, list(session.names)))
        for advice in hints.for_error(error):
            _hint(advice)
        return False
    return True


def _print(value: Any, session: Session, helpers: Helpers, on_screen: bool) -> None:
    helpers.shown = value
    if not isinstance(value, Words):
        session.remember(value)
    width, height = terminal_size()
    text = rendered(value, session.is_hy, width, on_screen and in_colour())
    print(screenful(text, width, height, helpers.call("more")) if on_screen else text, flush=True)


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
