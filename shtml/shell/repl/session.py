"""A namespace, and running code of any language in it.

A `Session` runs the code of the terminal's prompt, a sheet, the workbench and a notebook. Those
four differ only in where they show a result or an error.
"""

import inspect
import itertools
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import Any

from shtml.language import Language, language_of_file
from shtml.language.code import keep_source
from shtml.recursion import raised_recursion_limit

_inputs = itertools.count(1)
_MISSING = object()  # Stands for no value, since None is one.


class Session:
    """Runs code in a module, and explains its errors. `hint` is called to show each hint."""

    def __init__(
        self, module: ModuleType, language: Language, hint: Callable[[str], object]
    ) -> None:
        """Names that the module has already are left as they are."""
        self.module = module
        self.language = language
        self.names = vars(module)
        self.error: BaseException | None = None
        self._show_hint = hint
        self._hinted: set[str] = set()  # What has been said since the latest run began.
        self._guests: dict[Language, Guest] = {}
        language.prepare(module, hint)

    def _hint(self, advice: str) -> None:
        self._hinted.add(advice)
        self._show_hint(advice)

    def run(self, source: str, filename: str | None = None) -> Iterator[Any]:
        """Yield the value of each form or statement, run on this thread with a deep stack."""
        self._hinted.clear()
        if filename is None:
            filename = f"<input {next(_inputs)}>.{self.language.suffix}"
            keep_source(source, filename)
        language = language_of_file(filename)
        if language.has_own_names != self.language.has_own_names:
            yield from self._run_as_guest(language, source, filename)
            return
        values = language.run(source, filename, self.module, self._hint)
        while True:
            with raised_recursion_limit():  # Readers and compilers need it too.
                value = next(values, _MISSING)
            if value is _MISSING:
                return
            for guest in self._guests.values():  # Its functions may have set a variable.
                self.language.share(self.module)
                guest.share()
            yield value

    def _run_as_guest(self, language: Language, source: str, filename: str) -> Iterator[Any]:
        """Run a file whose language cannot use this module's names as they are."""
        if language not in self._guests:
            self._guests[language] = Guest(self.names, language, self._hint)
        self.language.share(self.module)
        yield from self._guests[language].run(source, filename)

    def run_for_effect(self, source: str, filename: str | None = None) -> None:
        """Run code to its end, and drop its values."""
        for _value in self.run(source, filename):
            pass

    def report(self, error: BaseException) -> str:
        """Keep an error for `traceback`, and return its explanation."""
        self.error = error
        return self.explain(error)

    def explain(self, error: BaseException) -> str:
        """An error in a few lines, with any hints that were not given before it."""
        from shtml.language.summary import language_at_fault, summary

        language = language_at_fault(error) or self.language
        hints = language.error_hints(error)
        advice = [f"Hint: {hint}" for hint in hints if hint not in self._hinted]
        return "\n".join([summary(error, language, list(self.names)), *advice])

    def remember(self, value: Any) -> None:
        """Make a result *1, _ or $1."""
        self.language.remember(value, self.module)


class Guest(Session):
    """A session with a vocabulary of its own, which shares the host's variables."""

    def __init__(
        self, host: dict[str, Any], language: Language, hint: Callable[[str], object]
    ) -> None:
        super().__init__(ModuleType(f"__{language.suffix}__"), language, hint)
        self._host = host
        self._given = dict(self.names)
        self._shared: dict[str, Any] = {}

    def run(self, source: str, filename: str | None = None) -> Iterator[Any]:
        self.share()
        try:
            yield from super().run(source, filename)
        finally:
            self.share()

    def give(self, names: dict[str, Any]) -> None:
        """Add names that are this session's alone."""
        self.names.update(names)
        self._given.update(names)

    def ignore(self, names: dict[str, Any]) -> None:
        """Leave these variables of the host's unshared, for as long as they have these values."""
        self._shared.update(names)

    def share(self) -> None:
        """Bring the host's variables and this session's up to date with each other."""
        self._copy(self._host, self.names)
        self.language.share(self.module)
        self._copy(self.names, self._host)

    def _copy(self, source: dict[str, Any], target: dict[str, Any]) -> None:
        """Copy the user's own names that have changed since they were last copied."""
        for name, value in list(source.items()):
            if name.startswith("_") or _is_library_code(value):
                continue
            if value is self._given.get(name, _MISSING):
                continue
            if value is not self._shared.get(name, _MISSING):
                target[name] = value
                self._shared[name] = value


def _is_library_code(value: Any) -> bool:
    """Is this a function or a class of shtml's or of Hy's?"""
    if not inspect.isroutine(value) and not inspect.isclass(value):
        return False
    return str(getattr(value, "__module__", "")).startswith(("shtml", "hy."))
