"""Finding where the matches of any query are."""

from shtml.errors import QueryError, brief
from shtml.markup.names import Prefixes
from shtml.queries.css.search import Css
from shtml.queries.query import Query
from shtml.queries.sxpath import SXPath
from shtml.tree.cursor import Cursor, cursors, holds_cursors
from shtml.tree.grammar import Tree
from shtml.tree.trie import in_order


def locate(query: object, tree: Tree, *, namespaces: Prefixes = None) -> list[Cursor]:
    """A cursor at each match. A bare string is CSS, and a bare list is an SXML path.

    Pass a cursor in place of a tree, and the function sees the document around it.

    >>> [term] = locate("dt", ("dl", ("dt", "Size"), ("dd", "XL")))
    >>> term.next_element()
    <cursor at /dl/dd: ('dd', 'XL')>
    """
    return as_query(query, namespaces).locate(tree)


def as_query(query: object, namespaces: Prefixes = None) -> Query:
    """A query from a selector, a list of steps, or cursors that were found earlier."""
    if isinstance(query, Query):
        return query
    if isinstance(query, str):
        return Css(query, namespaces)
    if holds_cursors(query) or query == []:
        return _Found(cursors(query) if query else [], None)
    if isinstance(query, tuple | list):
        return SXPath(query, namespaces)
    raise QueryError(f"expected a selector or a query, got {brief(query)}")


class _Found(Query):
    """Its matches are the cursors that it was made from."""

    def find(self, start: Cursor, is_bare: bool) -> list[Cursor]:
        top = start.top()
        if any(at.top() != top for at in self.source):
            raise QueryError("these cursors are in another tree; locate them in the one given")
        return in_order(self.source)
