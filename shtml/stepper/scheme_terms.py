"""An expression of Scheme that is to be shown, and writing it so that no name is captured."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

from shtml.interpreter.nodes import Variable
from shtml.sexp.notation import write_symbol


@dataclass
class Free:
    """A name of the top level's, or a keyword."""

    name: str


@dataclass
class Prefixed:
    """A term after a mark such as ' or #."""

    mark: str
    term: "Term"


@dataclass
class Binder:
    """A `term` that binds some variables. They can be used in those of its parts in `scope`."""

    variables: list[Variable]
    term: "Term"
    scope: list["Term"]


@dataclass
class Focus:
    """A term that is being evaluated. The writer notes where it comes in the line."""

    term: "Term"


# A str is written as it is, and a list between parentheses.
Term: TypeAlias = str | list["Term"] | Variable | Free | Prefixed | Binder | Focus


def names_like(name: str) -> Iterator[str]:
    """The name, and then as many others as may be needed."""
    yield name
    for number in count(1):
        yield f"{name}_{number}"


class Line:
    """The `text` of a term, with the start and end of each Focus in it, the innermost first."""

    def __init__(self, term: Term) -> None:
        self.foci: list[tuple[int, int]] = []
        self._pieces: list[str] = []
        self._length = 0
        self._write(term, {})
        self.text = "".join(self._pieces)

    def _add(self, text: str) -> None:
        self._pieces.append(text)
        self._length += len(text)

    def _write(self, term: Term, names: dict[Variable, str]) -> None:
        match term:
            case str():
                self._add(term)
            case Variable():
                self._add(write_symbol(names.get(term, term.name)))
            case Free():
                self._add(write_symbol(term.name))
            case Prefixed():
                self._add(term.mark)
                self._write(term.term, names)
            case Binder():
                self._write(term.term, _with_names_for(term, names))
            case Focus():
                start = self._length
                self._write(term.term, names)
                self.foci.append((start, self._length))
            case list():
                self._add("(")
                for index, item in enumerate(term):
                    self._add(" " if index else "")
                    self._write(item, names)
                self._add(")")


def _with_names_for(binder: Binder, outer: dict[Variable, str]) -> dict[Variable, str]:
    """Return the name to write for each variable within a binder.

    A variable keeps its own name, unless that means something else within its scope.
    """
    names = {variable: name for variable, name in outer.items() if variable not in binder.variables}
    taken = set()
    for leaf in _leaves(binder.scope):
        if isinstance(leaf, Free):
            taken.add(leaf.name)
        elif leaf in names:
            taken.add(names[leaf])
    for variable in binder.variables:
        names[variable] = next(name for name in names_like(variable.name) if name not in taken)
        taken.add(names[variable])
    return names


def _leaves(terms: list[Term]) -> Iterator[Free | Variable]:
    waiting = list(terms)
    while waiting:
        term = waiting.pop()
        if isinstance(term, Free | Variable):
            yield term
        elif isinstance(term, list):
            waiting += term
        elif not isinstance(term, str):
            waiting.append(term.term)
