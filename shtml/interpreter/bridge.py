"""Calling Python from Scheme: the toolkit's functions, their options and their names."""

import inspect
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from importlib import import_module
from typing import Any

from shtml.errors import ShtmlError
from shtml.interpreter.conversion import to_python, to_scheme
from shtml.interpreter.errors import SchemeError
from shtml.interpreter.values import Keyword, Value


def call_python(function: Callable[..., Any], arguments: Sequence[Value]) -> Value:
    """Call a function of the toolkit's, or of the user's in Python or Hy."""
    takes_scheme_values = getattr(function, "takes_scheme_values", False)
    positional = []
    options = {}
    waiting = iter(arguments)
    for argument in waiting:
        if not isinstance(argument, Keyword):
            positional.append(argument if takes_scheme_values else to_python(argument))
            continue
        value = next(waiting, argument)
        if value is argument:
            raise SchemeError(f"#:{argument.name} needs a value after it", "arity")
        options[argument.name.replace("-", "_")] = to_python(value)
    try:
        return to_scheme(function(*positional, **options))
    except (TypeError, ValueError, AttributeError, LookupError) as error:
        if isinstance(error, ShtmlError) or hasattr(error, "span"):
            raise
        _check_signature(function, positional, options)
        if str(getattr(function, "__module__", "")).startswith("shtml"):
            name = _name(function)
            problem = f"{name} cannot take these arguments; see (help {name})"
            raise SchemeError(problem, "wrong type") from error
        raise


def scheme_name(identifier: str) -> str:
    """A name of Python's or Hy's, as Scheme writes it.

    >>> scheme_name("css_one"), scheme_name("hyx_oddXquestion_markX")
    ('css-one', 'odd?')
    """
    if identifier == "<lambda>":
        return "lambda"
    if identifier.lstrip("_").startswith("hyx_"):
        import hy

        return str(hy.unmangle(identifier))
    return re.sub(r"(?<=[^_])_(?=[^_])", "-", identifier)


def _name(function: Callable[..., Any]) -> str:
    return scheme_name(getattr(function, "__name__", "this procedure"))


def _check_signature(
    function: Callable[..., Any], positional: list[Any], options: dict[str, Any]
) -> None:
    """Raise a SchemeError if these arguments and options do not fit the function."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        return
    try:
        signature.bind(*positional, **options)
    except TypeError:
        parameters = signature.parameters.values()
        unknown = [name for name in options if name not in signature.parameters]
        if unknown and not any(each.kind is each.VAR_KEYWORD for each in parameters):
            problem = f"{_name(function)} has no option #:{unknown[0].replace('_', '-')}"
            raise SchemeError(problem, "arity") from None
        names = [each.name for each in parameters if each.kind <= each.POSITIONAL_OR_KEYWORD]
        usage = " ".join([_name(function), *map(scheme_name, names)])
        problem = f"wrong number of arguments to {_name(function)}: write ({usage})"
        raise SchemeError(problem, "arity") from None


@cache
def toolkit() -> dict[str, Callable[[], Value]]:
    """Each name of the toolkit, with hyphens, and the function that imports it."""
    shtml = import_module("shtml")
    names: dict[str, Callable[[], Value]] = {
        name.replace("_", "-"): partial(getattr, shtml, name) for name in shtml.__all__
    }
    names["shtml"] = lambda: shtml
    names["textbook"] = lambda: import_module("shtml.textbook.in_scheme")
    for name in ("Element", "Forest", "Node", "Tree"):  # These are for Python's annotations.
        del names[name]
    return names
