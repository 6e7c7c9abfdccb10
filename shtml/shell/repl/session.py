"""A namespace, and running code of either language in it."""

import ast
import itertools
from collections.abc import Callable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any

import hy
from hy.compiler import hy_compile

import shtml
from shtml import queue
from shtml.language import hints
from shtml.language.code import is_hy_file, keep_source
from shtml.language.mistakes import summary
from shtml.recursion import deep_recursion

_inputs = itertools.count(1)


class Session:
    def __init__(self, module: ModuleType, is_hy: bool, hint: Callable[[str], object]) -> None:
        """Names that the module has already are left as they are."""
        self.module, self.is_hy, self._hint = module, is_hy, hint
        self.names = vars(module)
        self.error: BaseException | None = None
        self._reader_macros = hy.HyReader().reader_macros
        for name, value in _vocabulary(module, is_hy).items():
            self.names.setdefault(name, hints.watching(name, value, hint))

    def run(self, source: str, filename: str | None = None) -> Iterator[Any]:
        """The value of each form or statement in turn."""
        if filename is None:
            filename = f"<input {next(_inputs)}>{'.hy' if self.is_hy else ''}"
            keep_source(source, filename)
        compiled = self._hy if is_hy_file(filename) else self._python
        for statements, expression in compiled(source, filename):
            yield self._evaluate(statements, expression, filename)

    def explain(self, error: BaseException) -> str:
        """An error in a line or two, with any hints."""
        advice = [f"Hint: {hint}" for hint in hints.for_error(error)]
        return "\n".join([summary(error, self.is_hy, list(self.names)), *advice])

    def remember(self, value: Any) -> None:
        """Make a result *1 or _."""
        recent = [hy.mangle(f"*{n}") for n in (1, 2, 3)] if self.is_hy else ["_"]
        for name in recent:
            self.names[name], value = value, self.names.get(name)

    @deep_recursion
    def _evaluate(self, statements: ast.Module, expression: Any, filename: str) -> Any:
        exec(compile(statements, filename, "exec"), self.names)
        return eval(compile(expression, filename, "eval"), self.names) if expression else None

    def _hy(self, source: str, filename: str) -> Iterator[tuple[Any, Any]]:
        @deep_recursion  # Hy's reader and compiler take many frames for each level of a form.
        def next_compiled() -> Any:
            for form in forms:
                for hint in hints.for_hy(form, self.names):
                    self._hint(hint)
                return hy_compile(
                    form, self.module, get_expr=True, filename=filename, source=source
                )
            return None

        reader = hy.HyReader()  # One for each input, since `use` runs one inside another.
        reader.reader_macros = self._reader_macros
        forms = iter(hy.read_many(source, filename, reader, skip_shebang=True))
        while compiled := next_compiled():
            yield compiled

    def _python(self, source: str, filename: str) -> Iterator[tuple[Any, Any]]:
        statements = ast.parse(source, filename).body
        for hint in hints.for_python(source):
            self._hint(hint)
        for statement in statements:
            if isinstance(statement, ast.Expr):
                yield ast.Module([], []), ast.Expression(statement.value)
            else:
                yield ast.Module([statement], []), None


def _vocabulary(module: ModuleType, is_hy: bool) -> dict[str, Any]:
    textbook = import_module(f"shtml.textbook.in_{'hy' if is_hy else 'python'}")
    sources = [shtml, queue, *([import_module("shtml.scheme")] if is_hy else [])]
    names = {name: getattr(source, name) for source in sources for name in source.__all__}
    if is_hy:
        hy.macros.require("shtml.scheme", module, assignments="EXPORTS")
        names |= sources[-1]._hy_macros  # As values too, so that they can be given to help.
    return names | {"shtml": shtml, "stream": shtml.stream, "textbook": textbook, "hy": hy}
