"""The functions that only the prompt has: help, source, more, browse, use and traceback."""

import inspect
import linecache
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import shtml
from shtml.errors import ShtmlError, brief, printable
from shtml.language import LANGUAGES, Language, language_of, language_of_file
from shtml.language.code import identifier, keep_source
from shtml.language.files import read_code
from shtml.pictures.display import Report
from shtml.shell.repl.printer import rendered
from shtml.shell.repl.session import Guest, Session
from shtml.writers.terminal import in_colour, terminal_size

NAMES = ("help", "source", "more", "browse", "use", "traceback")
_OVERVIEW = """\
Read     load parse parse-fragment parse-xml read-sexp
Write    to-html to-xml to-sexp to-text save
Parts    tag attrs attr children text root is-element is-text
Lists    car cdr cons cadr is-null is-pair; Queue enqueue dequeue front is-empty
Walk     walk fold rewrite rename trim size depth tag-counts zipper
Find     css css-one xpath sxpath locate edit
Scrape   outline where infer records number linked table metadata script-data to-markdown
Web      links images absolutize crawl open-url
See      draw trace steps diff why repairs shrink
"""


class Words(Report):
    """Text to print as it stands; in colour, if it is code."""

    def __init__(self, text: str, language: Language | None = None) -> None:
        self._text = text.rstrip()
        self._language = language

    def render(self, width: int, colour: bool = False) -> str:
        return self._language.coloured(self._text) if colour and self._language else self._text


class Helpers:
    """The prompt's own functions, as methods. `shown` is the last value that was printed."""

    commands = {
        "help css": "what a function does, with an example",
        "source textbook.size": "its code; textbook has the car/cdr walkers",
        "trace FUNCTION ARG": "the calls that it makes; steps is called the same way",
        "more": "page through the last result",
        "browse doc": "open a tree in the browser, with its scripts off",
        'use "mine.SUFFIX"': "run a file of yours; with no name, run it again",
        "traceback": "the last error in full",
    }

    def __init__(self, session: Session) -> None:
        self._session = session
        self._file: Path | None = None
        self.shown: object = None

    def results(self, source: str, filename: str | None = None) -> Iterator[Any]:
        """Run an input, and yield each value that is to be printed."""
        session = self._session
        for value in session.run(source, filename):
            if inspect.ismethod(value) and value in (self.help, self.more, self.traceback):
                value = value()
            value = session.language.as_result(value)
            if value is not None:
                self.shown = value
                if not isinstance(value, Words):
                    session.remember(value)
                yield value

    def help(self, topic: Any = None) -> Words:
        """One screen about everything, or what one function does."""
        language = self._session.language
        if topic is None:
            return self._general_help()
        if isinstance(topic, str) and (usage := language.about_form(str(topic))):
            return Words(usage)
        topic = self._looked_up(topic)
        if about := language_of(topic).about_function(topic):
            return Words(about)
        about = language.documentation(inspect.getdoc(topic) or "It has no documentation.")
        return Words(f"{self._signature(topic)}\n\n{about}" if inspect.isroutine(topic) else about)

    def _general_help(self) -> Words:
        language = self._session.language
        lines = [_overview(language)]
        for words, purpose in self.commands.items():
            call = language.call(*words.replace("SUFFIX", language.suffix).split())
            lines.append(f"{call:24}{purpose}")
        last = language.results[0]
        lines.append(f"\nThe tree comes last. {last} is the last result. Tab completes names.")
        return Words("\n".join(lines))

    def source(self, thing: Any) -> Words:
        """The code of a function or module. A walker comes with its partner for siblings."""
        thing = inspect.unwrap(self._looked_up(thing))
        if inspect.ismodule(thing):
            path = inspect.getfile(thing)
            return Words("".join(linecache.getlines(path)), language_of_file(path))
        used = getattr(getattr(thing, "__code__", None), "co_names", ())
        partners = [thing.__globals__.get(name) for name in used if name.endswith("_each")]
        functions = dict.fromkeys([thing, *filter(inspect.isfunction, partners)])
        return Words("\n\n".join(map(_source, functions)), language_of(thing))

    def more(self, value: Any = None) -> None:
        """Page through a value in full; with none, the last that was printed."""
        import click

        value = self.shown if value is None else value
        text = rendered(value, self._session.language, terminal_size().columns, in_colour())
        click.echo_via_pager(text)

    def browse(self, tree: Any) -> Words:
        """Open a tree or a picture in the browser. A page's scripts do not run."""
        import tempfile
        import webbrowser

        if isinstance(tree, Report):
            inner = tree._repr_html_()
        else:
            inner = shtml.to_html(shtml.absolutize(tree))
        style = "position: fixed; inset: 0; width: 100%; height: 100%; border: 0"
        frame = ("iframe", ("@", ("sandbox", ""), ("style", style), ("srcdoc", inner)))
        handle, path = tempfile.mkstemp(".html", "shtml-")
        os.close(handle)
        shtml.save(path, [("*DECL*", "DOCTYPE", "html"), ("title", "shtml"), frame])
        opened = webbrowser.open(Path(path).as_uri())
        return Words(f"Opened {path}" if opened else f"No browser was found; the page is in {path}")

    def use(self, path: str | None = None) -> Words:
        """Run a .hy, .py or .scm file, so that its names are yours. With no path, run it again."""
        if path:
            self._file = Path(path).expanduser().absolute()
        file = self._file
        if file is None or file.suffix.lower()[1:] not in LANGUAGES:
            raise ShtmlError(
                "use takes the name of a .hy, .py or .scm file; a page is read with load"
            )
        source = read_code(file)
        keep_source(source, str(file))
        self._session.run_for_effect(source, str(file))
        return Words(f"Loaded {file.name}; {self._session.language.call('use')} loads it again.")

    def traceback(self) -> Words:
        """The last error in full."""
        error = self._session.error
        if error is None:
            return Words("No error so far.")
        from shtml.language.summary import language_at_fault

        language = language_at_fault(error) or self._session.language
        return Words(printable(language.backtrace(error)))

    def _looked_up(self, thing: Any) -> Any:
        if isinstance(thing, str) and thing:
            with suppress(KeyError):
                return self._session.language.lookup(str(thing), self._session.module)
        if isinstance(thing, str | tuple | list):
            raise ShtmlError(f"expected a function, got {brief(thing)}")
        return thing

    def _signature(self, function: Any) -> str:
        language = self._session.language
        words = []
        with suppress(ValueError):
            words = [*map(language.parameter, inspect.signature(function).parameters.values())]
        return language.call(language.show_name(function.__name__), *words)


class SheetHelpers(Helpers):
    """One language's prompt in a sheet, whether at a terminal or in the workbench.

    `variables` are shared with the other languages. A subclass adds the method `watch`.
    """

    def __init__(
        self, language: Language, variables: dict[str, Any], hint: Callable[[str], object]
    ) -> None:
        self.session = Guest(variables, language, hint)
        sys.modules[self.session.module.__name__] = self.session.module
        super().__init__(self.session)
        self.session.give({name: getattr(self, name) for name in (*NAMES, "watch")})


def _overview(language: Language) -> str:
    names = re.sub(r"\w+(-\w+)+", lambda name: language.show_name(identifier(name[0])), _OVERVIEW)
    return f"{names}Scheme   {language.list_names}\n" if language.list_names else names


def _source(function: Any) -> str:
    try:
        return language_of(function).source_of(function).rstrip()
    except (OSError, TypeError):
        raise ShtmlError(f"the source of {brief(function)} is not to be found") from None
