"""The names of library functions. A rule names one in any language, and holds in all three."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

from shtml.interpreter.bridge import scheme_name

# Each row is one function, as Scheme has it and as Python has it.
_SYNONYMS = [
    (
        ["sort", "list-sort", "sort-list", "stable-sort", "vector-sort"],
        ["sorted", "list.sort"],
    ),
    (["reverse"], ["reversed", "list.reverse"]),
    (["length"], ["len"]),
    (["expt"], ["pow"]),
]


class FunctionName(NamedTuple):
    """A function's name and `owner`: its package or class, or "" to match any."""

    name: str
    owner: str = ""

    @classmethod
    def of(cls, function: Callable[..., Any] | str) -> "FunctionName":
        """The name of a function of Python's, or the one that is written in a string.

        >>> FunctionName.of(str.split) == FunctionName.of("str.split")
        True
        """
        if isinstance(function, str):
            *path, name = function.split(".")
            return cls(name, path[0] if path else "")
        name = str(getattr(function, "__name__", ""))
        qualified = str(getattr(function, "__qualname__", ""))
        module = str(getattr(function, "__module__", None) or "")
        is_method = "." in qualified and "<locals>" not in qualified
        if is_method and module in ("", "builtins"):
            return cls(name, qualified.split(".")[0])
        return cls(name, module.split(".")[0].lstrip("_"))

    def covers(self, used: "FunctionName") -> bool:
        """Is a call of `used` a use of the function that this names?

        >>> FunctionName("sort").covers(FunctionName.of(sorted))
        True
        >>> FunctionName.of(re.split).covers(FunctionName.of(str.split))
        False
        """
        name = _plain(self.name)
        if name not in _other_names(used.name):
            return False
        is_same_owner = self.owner == used.owner or not (self.owner and used.owner)
        return is_same_owner or bool(_synonyms(name))

    def usual_names(self, suffix: str) -> list[str]:
        """The usual names of this function, in the language of that suffix."""
        for in_scheme, in_python in _SYNONYMS:
            if _plain(self.name) in map(_plain, in_scheme + in_python):
                usual = {"scm": in_scheme[:1], "hy": [in_scheme[0], in_python[0]], "py": in_python}
                return usual[suffix]
        if suffix == "py":
            return [self.name.replace("-", "_")]
        return [scheme_name(self.name)]


def _plain(name: str) -> str:
    """A name with hyphens, and with no package or class before it."""
    return scheme_name(name.rpartition(".")[2])


@cache
def _synonyms(name: str) -> frozenset[str]:
    for in_scheme, in_python in _SYNONYMS:
        row = frozenset(map(_plain, in_scheme + in_python))
        if name in row:
            return row
    return frozenset()


@cache
def _other_names(used: str) -> frozenset[str]:
    """Return every name by which a rule may refer to the function called `used`."""
    name = "len" if used == "__len__" else _plain(used)
    names = {name, name.removesuffix("!"), *_synonyms(name.removesuffix("!"))}
    if path := re.fullmatch("c([ad]+)r", name):  # To call cadr is to use car and cdr.
        names |= {f"c{letter}r" for letter in path[1]}
    if name.endswith("?"):
        names |= {f"is-{name[:-1]}", f"has-{name[:-1]}"}
    if name.startswith(("is-", "has-")):
        names.add(name.partition("-")[2] + "?")
    return frozenset(names)
