"""Hy. Its compiler is slow to import, so each method imports what it needs."""

import ast
import builtins
import inspect
import linecache
import re
from collections.abc import Callable, Iterator
from importlib import import_module
from types import ModuleType
from typing import Any, cast

from shtml.language.base import STRING, Compiled, Language
from shtml.tree.grammar import Node
from shtml.writers.layout import Form
from shtml.writers.sexp import form
from shtml.writers.short import hy_name

_MACROS = "_hy_macros"  # Where Hy's manual says that a module keeps its macros.
_BOOLEAN = re.compile(r"(?<![^\s(\['])#(t|f|true|false)\b")


class Hy(Language):
    name, suffix, prompt, comment, comma = "Hy", "hy", "=> ", ";;", ""
    results, has_blocks, word = ("*1", "*2", "*3"), False, r"[^\s()\[\]{}'`~\"]*"
    token = re.compile(
        rf"(?P<string>{STRING}|#\[(?P<fence>[^\[\]\s]*)\[.*?(?:\](?P=fence)\](?P<fenced>)|\Z))"
        r"|(?P<comment>;[^\n]*)|(?P<bracket>[()\[\]{}])|(?P<head>(?<=\()[^\s()\[\]{}\";]+)",
        re.DOTALL,
    )

    def show_name(self, identifier: str) -> str:
        import hy

        return "fn" if identifier == "<lambda>" else str(hy.unmangle(identifier))

    def show(self, value: object) -> str:
        import hy

        return str(hy.repr(value))

    def node_form(self, node: Node) -> Form:
        return form(node, hy_name)

    def call(self, name: str, *arguments: str) -> str:
        return f"({' '.join([name, *arguments])})"

    def parameter(self, parameter: inspect.Parameter) -> str:
        name = self.show_name(parameter.name)
        if parameter.kind is parameter.KEYWORD_ONLY:
            return f":{name} {self.show(parameter.default)}"
        return {"VAR_POSITIONAL": "#* ", "VAR_KEYWORD": "#** "}.get(parameter.kind.name, "") + name

    def is_whole(self, source: str) -> bool:
        return not self.open_brackets(source) and self.open_string(source) is None

    def indentation(self, before: str) -> int:
        if self.open_string(before) is not None:
            return 0
        opened = self.open_brackets(before)
        return super().indentation(before) + (bool(opened) and before[opened[-1]] == "(")

    def parse(self, source: str, filename: str, module: ModuleType) -> ast.Module:
        import hy
        from hy.compiler import hy_compile

        scratch = ModuleType(module.__name__)  # So that the module's macros stay as they are.
        setattr(scratch, _MACROS, dict(getattr(module, _MACROS, {})))
        forms = hy.read_many(source, filename, skip_shebang=True)
        return cast(ast.Module, hy_compile(forms, scratch))

    def each_form(
        self, source: str, filename: str, module: ModuleType, hint: Callable[[str], object]
    ) -> Iterator[Compiled]:
        import hy
        from hy.compiler import hy_compile

        from shtml.language.habits import hints_for_form

        reader = hy.HyReader()  # One for each input, since `use` runs one inside another.
        reader.reader_macros = vars(module).setdefault("__reader_macros__", reader.reader_macros)
        for each in hy.read_many(source, filename, reader, skip_shebang=True):
            for advice in hints_for_form(each, vars(module)):
                hint(advice)
            yield hy_compile(each, module, get_expr=True, filename=filename, source=source)

    def source_of(self, function: Any) -> str:
        import hy

        code = function.__code__
        lines = linecache.getlines(code.co_filename)
        for each in hy.read_many("".join(lines), skip_shebang=True):
            if each.end_line >= code.co_firstlineno:
                return "".join(lines[each.start_line - 1 : each.end_line])
        raise OSError("could not get source code")

    def prelude(self, module: ModuleType) -> dict[str, Any]:
        import hy

        scheme = import_module("shtml.scheme")
        hy.eval(hy.read("(require shtml.scheme *)"), module=module)
        names = {name: getattr(scheme, name) for name in scheme.__all__}
        return names | dict(getattr(scheme, _MACROS))  # As values too, so that help takes them.

    def builtin_names(self) -> list[str]:
        return [*dir(builtins), *getattr(builtins, _MACROS, ())]

    def hints(self, source: str) -> list[str]:
        import hy

        from shtml.language.habits import bound_names, hints_for_form

        found: dict[str, int] = {}
        try:
            forms = list(hy.read_many(source, skip_shebang=True))
            defined = {name for each in forms for name in bound_names(each)}
            for each in forms:
                for advice in hints_for_form(each, defined):
                    found.setdefault(advice, each.start_line)
        except hy.errors.HyLanguageError as error:
            found |= dict.fromkeys(self.error_hints(error), error.lineno)
        return [f"{advice} (In the form at line {line}.)" for advice, line in found.items()]

    def error_hints(self, error: BaseException) -> list[str]:
        found = _BOOLEAN.search(error.text or "") if isinstance(error, SyntaxError) else None
        return [f"Hy spells #{found[1]} {found[1][0] == 't'}."] if found else []

    def translate(self, message: str) -> str:
        return re.sub(r"(?<=test with )is_(\w+)", r"\1?", message)
