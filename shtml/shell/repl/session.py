"""A namespace, and running code of either language in it."""

import functools
import itertools
import re
import warnings
from collections import deque
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

import hy

import shtml
from shtml.labs.answers import read_code
from shtml.language import Language, language_of_file
from shtml.language.code import keep_source
from shtml.language.summary import language_at_fault, summary
from shtml.recursion import room_on_this_thread

_READERS = {"parse", "parse_fragment", "parse_xml", "read_sexp", hy.mangle("html->shtml")}
_ADDRESS = re.compile(r"https?://\S+|[^<>()\n]+\.(html?|xml|rss|atom|rdf|sexp|sxml)", re.IGNORECASE)
_inputs = itertools.count(1)


class Session:
    def __init__(
        self, module: ModuleType, language: Language, hint: Callable[[str], object]
    ) -> None:
        """Names that the module has already are left as they are."""
        self.module, self.language, self._hint = module, language, hint
        self.names = vars(module)
        self.error: BaseException | None = None
        self._guests: dict[Language, Guest] = {}
        for name, value in _vocabulary(module, language).items():
            self.names.setdefault(name, _with_hints(name, value, hint))
        if language.has_own_names:
            self.names["load"] = functools.wraps(shtml.load)(lambda *a, **k: self._load(*a, **k))

    def _load(self, source: Any, **options: Any) -> Any:
        """In Scheme, to load a file of Scheme is to run it."""
        if not str(source).endswith(".scm") or options or "://" in str(source):
            return shtml.load(source, **options)
        keep_source(code := read_code(Path(source)), source)
        deque(self.run(code, source), maxlen=0)
        return None

    def run(self, source: str, filename: str | None = None) -> Iterator[Any]:
        """Yield the value of each form or statement, run on this thread with room to recur."""
        if filename is None:
            filename = f"<input {next(_inputs)}>.{self.language.suffix}"
            keep_source(source, filename)
        language = language_of_file(filename)
        if language.has_own_names != self.language.has_own_names:
            if language not in self._guests:
                self._guests[language] = Guest(self.names, language, self._hint)
            yield from self._guests[language].run(source, filename)
            return
        forms = language.each_form(source, filename, self.module, self._hint)
        while True:
            with room_on_this_thread():  # Hy's reader and compiler need it too.
                if not (compiled := next(forms, None)):
                    return
                statements, expression = compiled
                exec(_compiled(statements, filename, "exec"), self.names)
                value = expression and eval(_compiled(expression, filename, "eval"), self.names)
            for guest in self._guests.values():  # Its functions may have set a variable.
                guest.share()
            yield value

    def explain(self, error: BaseException) -> str:
        """An error in a line or two, with any hints."""
        language = language_at_fault(error) or self.language
        advice = [f"Hint: {hint}" for hint in language.error_hints(error)]
        return "\n".join([summary(error, language, list(self.names)), *advice])

    def remember(self, value: Any) -> None:
        """Make a result *1 or _."""
        for name in map(hy.mangle, self.language.results):
            self.names[name], value = value, self.names.get(name)


class Guest(Session):
    """A session with a vocabulary of its own, which shares the host's variables."""

    def __init__(
        self, host: dict[str, Any], language: Language, hint: Callable[[str], object]
    ) -> None:
        super().__init__(ModuleType(f"__{language.suffix}__"), language, hint)
        self._host, self._given, self._shared = host, dict(self.names), dict[str, Any]()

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

    def share(self) -> None:
        self._copy(self._host, self.names)
        self._copy(self.names, self._host)

    def _copy(self, source: dict[str, Any], target: dict[str, Any]) -> None:
        """The user's own names that have changed since they were last copied."""
        for name, value in list(source.items()):
            is_ours = callable(value) and str(getattr(value, "__module__", "")).startswith(
                ("shtml", "hy.")
            )
            known = (self._given.get(name, self), self._shared.get(name, self))
            if not (name.startswith("_") or is_ours or any(value is each for each in known)):
                target[name] = self._shared[name] = value


def _compiled(tree: Any, filename: str, mode: str) -> CodeType:
    """Python's warnings are about Python's syntax, which a Lisp does not have."""
    with warnings.catch_warnings(action=None if filename.endswith(".py") else "ignore"):
        return compile(tree, filename, mode)


def _vocabulary(module: ModuleType, language: Language) -> dict[str, Any]:
    textbook = import_module(f"shtml.textbook.in_{language.name.lower()}")
    return language.vocabulary(module) | {"textbook": textbook, "hy": hy}


def _with_hints(name: str, function: Any, hint: Callable[[str], object]) -> Any:
    """A reader that notices when it is given something meant for another function."""
    if name not in _READERS | {"load"}:
        return function

    @functools.wraps(function)
    def reader(*args: Any, **options: Any) -> Any:
        given = args[0][:2000] if args and isinstance(args[0], str) else ""
        if name == "load" and given.lower().endswith((".hy", ".py", ".rkt")):
            hint("load reads a file as data; to run your code, call use.")
        elif name != "load" and _ADDRESS.fullmatch(given):
            hint(f"{hy.unmangle(name)} reads the markup itself; for a URL or a file, use load.")
        return function(*args, **options)

    return reader
