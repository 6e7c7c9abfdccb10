"""A namespace, and running code of either language in it."""

import functools
import itertools
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

import hy

import shtml
from shtml import queue
from shtml.language import Language, language_of_file
from shtml.language.code import keep_source
from shtml.language.summary import summary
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
        for name, value in _vocabulary(module, language).items():
            self.names.setdefault(name, _with_hints(name, value, hint))

    def run(self, source: str, filename: str | None = None) -> Iterator[Any]:
        """Yield the value of each form or statement, run on this thread with room to recur."""
        if filename is None:
            filename = f"<input {next(_inputs)}>.{self.language.suffix}"
            keep_source(source, filename)
        forms = language_of_file(filename).each_form(source, filename, self.module, self._hint)
        while True:
            with room_on_this_thread():  # Hy's reader and compiler need it too.
                if not (compiled := next(forms, None)):
                    return
                statements, expression = compiled
                exec(compile(statements, filename, "exec"), self.names)
                value = expression and eval(compile(expression, filename, "eval"), self.names)
            yield value

    def explain(self, error: BaseException) -> str:
        """An error in a line or two, with any hints."""
        advice = [f"Hint: {hint}" for hint in self.language.error_hints(error)]
        return "\n".join([summary(error, self.language, list(self.names)), *advice])

    def remember(self, value: Any) -> None:
        """Make a result *1 or _."""
        for name in map(hy.mangle, self.language.results):
            self.names[name], value = value, self.names.get(name)


def _vocabulary(module: ModuleType, language: Language) -> dict[str, Any]:
    textbook = import_module(f"shtml.textbook.in_{language.name.lower()}")
    names = {name: getattr(source, name) for source in (shtml, queue) for name in source.__all__}
    modules = {"shtml": shtml, "stream": shtml.stream, "textbook": textbook, "hy": hy}
    return names | language.prelude(module) | modules


def _with_hints(name: str, function: Any, hint: Callable[[str], object]) -> Any:
    """A reader that notices when it is given something meant for another function."""
    if name not in _READERS | {"load"}:
        return function

    @functools.wraps(function)
    def reader(*args: Any, **options: Any) -> Any:
        given = args[0][:2000] if args and isinstance(args[0], str) else ""
        if name == "load" and given.lower().endswith((".hy", ".py")):
            hint("load reads a file as data; to run your code, call use.")
        elif name != "load" and _ADDRESS.fullmatch(given):
            hint(f"{hy.unmangle(name)} reads the markup itself; for a URL or a file, use load.")
        return function(*args, **options)

    return reader
