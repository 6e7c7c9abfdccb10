"""What every kind of query shares: it finds cursors, starting from a cursor."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from shtml.errors import QueryError, brief
from shtml.markup.names import Prefixes
from shtml.tree.cursor import Cursor, cursors, holds_cursors
from shtml.tree.grammar import Tree
from shtml.tree.validation import refuse_source

OMITTED: Any = object()  # The default of an argument for which None could be a real value.


class Query(ABC):
    """A query that can be called on any number of trees, and pickled."""

    def __init__(self, source: Any, namespaces: Prefixes) -> None:
        self.source = source
        self.namespaces = namespaces

    @abstractmethod
    def find(self, start: Cursor, is_bare: bool) -> Iterable[Cursor]:
        """The matches in document order, each once. `is_bare` says that no cursor was given."""

    def locate(self, tree: Tree) -> list[Cursor]:
        """A cursor at each match in a tree, or from a cursor or each of a list of them."""
        refuse_source(tree)
        starts = cursors(tree)
        if len(starts) == 1:
            return list(self.find(starts[0], is_bare=not holds_cursors(tree)))
        found = (at for start in starts for at in self.find(start, is_bare=False))
        return list(dict.fromkeys(found))  # Each position once.

    def __call__(self, tree: Tree) -> Any:
        return [at.node for at in self.locate(tree)]

    def on(self, tree: Tree) -> Any:
        """The answer for a tree, or the query itself if the tree was left out."""
        return self if tree is OMITTED else self(tree)

    def __repr__(self) -> str:
        return f"{type(self).__name__.lower()}({self.source!r})"


def query_text(kind: str, source: object) -> str:
    """Return a query's source as a plain string, or raise if it is no string."""
    if not isinstance(source, str):
        raise QueryError(f"{kind}: expected a string first and the tree last, got {brief(source)}")
    return str.__str__(source)


def no_context(query: Query) -> QueryError:
    """The error for a path that leaves a bare node."""
    return QueryError(
        f"{query!r} begins by leaving the node given, but a bare node has no parent or siblings; "
        "find the node with locate, which gives a cursor, and pass that"
    )
