"""A lab's values as JSON. A function is kept as its name, or as its source."""

import ast
import inspect
import sys
from dataclasses import astuple
from fractions import Fraction
from importlib import import_module
from textwrap import dedent
from types import CodeType, ModuleType
from typing import Any

from shtml.errors import ShtmlError, brief
from shtml.labs.run.examples import Example, Written
from shtml.labs.run.scheme.values import Datum
from shtml.language.code import is_users
from shtml.queue import Queue
from shtml.tree.plain import Symbol
from shtml.tree.tail import Tail

_COLLECTIONS: dict[str, Any] = {"tuple": tuple, "set": set, "frozenset": frozenset, "Queue": Queue}
_SPELT: dict[str, Any] = {"Fraction": Fraction, "Symbol": Symbol, "Datum": Datum.read}
_SPELT["Written"] = Written


def encode(value: Any, within: tuple[Any, ...] = ()) -> Any:
    """A list and the atoms stand for themselves, and anything else is {kind: content}."""
    kind = type(value).__name__
    if type(value) is Tail:
        kind = "list"
    elif isinstance(value, tuple):
        kind = "tuple"
    if value is None or type(value) in (bool, int, float, str):
        return value
    if kind == "list" or isinstance(value, _COLLECTIONS.get(kind, ())):
        items = [
            encode(item, within) for item in (sorted(value, key=repr) if "set" in kind else value)
        ]
        return items if kind == "list" else {kind: items}
    if isinstance(value, dict):
        return {"dict": [encode([*entry], within) for entry in value.items()]}
    if isinstance(value, Datum) and not value.can_be_read():
        raise ShtmlError(f"a packed lab cannot hold {value!r}; use lists and vectors")
    if kind in _SPELT:
        return {kind: str(value)}
    if isinstance(value, Example):
        return {"Example": encode(list(astuple(value)))}
    if isinstance(value, ModuleType):
        _refuse_helper(value.__name__)
        return {"import": [value.__name__]}
    if callable(value):
        return _function(value, within)
    raise ShtmlError(f"a packed lab cannot hold {brief(value)}; use lists, tuples, sets and dicts")


def decode(data: Any) -> Any:
    if not isinstance(data, dict):
        return [*map(decode, data)] if isinstance(data, list) else data
    [(kind, content)] = data.items()
    if kind == "import":
        found = import_module(content[0])
        for name in content[1:]:
            found = getattr(found, name)
        return found
    if kind == "Example":
        return Example(*decode(content))
    if kind == "code":
        source, name, names = content
        code = compile(source, "<frozen lab>", "exec")  # By this name it is not the student's.
        exec(code, names := {key: decode(value) for key, value in names.items()})
        return names[name]
    if kind in _SPELT:
        return _SPELT[kind](content)
    return (_COLLECTIONS | {"dict": dict})[kind](decode(content))


def _function(function: Any, within: tuple[Any, ...]) -> Any:
    """A library's function has a name to import. The lab's own comes with all that it refers to."""
    module = getattr(function, "__module__", None) or "builtins"
    code = getattr(inspect.unwrap(function), "__code__", None)
    # A lab file is run under this name, wherever it lies.
    is_own = code and (module == "<run_path>" or is_users(code.co_filename))
    if not is_own or module.startswith("shtml.textbook"):
        _refuse_helper(module)
        found = sys.modules[module]
        path = (
            function.__qualname__.split(".")
            if hasattr(found, function.__qualname__.split(".")[0])
            else []
        )
        if not path:
            raise ShtmlError(f"a packed lab cannot hold {brief(function)}; wrap it in a def")
        return {"import": [module, *path]}
    if function.__name__ == "<lambda>" or function.__closure__:
        raise ShtmlError("to pack a lab, give each of its lambdas a def at the top level")
    tree = ast.parse(dedent(inspect.getsource(function)))
    for node in ast.walk(tree):  # What its annotations name is of no use.
        vars(node).update(
            {
                key: None
                for key in ("annotation", "returns")
                if isinstance(node, ast.arg | ast.FunctionDef) and hasattr(node, key)
            }
        )
    names = {
        name: function.__globals__[name]
        for name in names_in(function.__code__)
        if name in function.__globals__
    }
    within = (*within, function)
    used = {
        name: encode(value, within)
        for name, value in names.items()
        if not any(value is each for each in within)
    }
    return {"code": [ast.unparse(tree), function.__name__, used]}


def _refuse_helper(module: str) -> None:
    """A module beside the lab is known only in the lab's home."""
    if module not in sys.modules:
        raise ShtmlError(
            f"a packed lab cannot hold the module {module}, or a class of it; "
            "import the functions that a task needs by name"
        )


def names_in(code: CodeType) -> list[str]:
    """The global names and the attributes that some code mentions."""
    return [
        *code.co_names,
        *(n for inner in code.co_consts if isinstance(inner, CodeType) for n in names_in(inner)),
    ]
