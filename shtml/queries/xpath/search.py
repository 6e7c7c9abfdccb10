"""XPath as a query."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from shtml.errors import QueryError, brief
from shtml.markup.names import Prefixes
from shtml.queries.query import OMITTED, Query, no_context, query_text
from shtml.tree.checking import refuse_source
from shtml.tree.cursor import Cursor, cursors, holds_cursors
from shtml.tree.grammar import Tree, is_document
from shtml.tree.plain import plain

if TYPE_CHECKING:
    from shtml.queries.xpath.evaluator import Evaluator

Variables: TypeAlias = Mapping[str, str | float | bool] | None

LITERAL = r""""[^"]*"|'[^']*'"""
_LEAVES = re.compile(
    r"\s*((\.\)?|self::[^/]+)\s*/\s*)*"
    r"(\.\.|(parent|ancestor|ancestor-or-self|(following|preceding)(-sibling)?)\s*::)"
)
_BETWEEN_PATHS = re.compile(r"[(|,=<>+]|\s(?:and|or|div|mod|-|\*)\s")


def xpath(
    expr: str, tree: Tree = OMITTED, *, namespaces: Prefixes = None, variables: Variables = None
) -> Any:
    """The value of an XPath: a list of nodes, or a string, number or truth value.

    The node or cursor given is the context. Without a tree, gives a query.

    >>> xpath("li[2]/a/@href", ("ul", ("li",), ("li", ("a", ("@", ("href", "/x"))))))
    ['/x']
    """
    return XPath(expr, namespaces, variables).on(tree)


class XPath(Query):
    def __init__(self, expr: str, namespaces: Prefixes = None, variables: Variables = None) -> None:
        super().__init__(query_text("xpath", expr), namespaces)
        if not isinstance(variables, Mapping | None):
            raise invalid_xpath(self.source, f"variables= takes a dict, not {brief(variables)}")
        self.variables = {plain(name): plain(value) for name, value in (variables or {}).items()}
        for name, value in self.variables.items():
            if not isinstance(value, str | int | float):
                raise invalid_xpath(
                    self.source, f"${name} must be a string, number or bool, not {brief(value)}"
                )
        self._engine().check()  # So that a bad expression is refused at once.

    def __call__(self, tree: Tree) -> Any:
        refuse_source(tree)
        start, *others = cursors(tree)
        if others:
            return super().__call__(tree)
        if not holds_cursors(tree):
            self._refuse_leaving(start)
        return self._engine().value(start)

    def find(self, start: Cursor, is_bare: bool) -> list[Cursor]:
        if is_bare:
            self._refuse_leaving(start)
        return self._engine().cursors(start)

    def _engine(self) -> "Evaluator":
        from shtml.queries.xpath.evaluator import Evaluator  # It needs lxml, which loads slowly.

        return Evaluator(self.source, self.namespaces, self.variables)

    def _refuse_leaving(self, start: Cursor) -> None:
        outline, count = re.subn(LITERAL, "", self.source)[0], 1
        while count:
            outline, count = re.subn(r"\[[^][]*\]", "", outline)
        is_anchored = type(start.node) is list and re.search(r"(^|[(|])\s*/", outline)
        leaves = any(map(_LEAVES.match, _BETWEEN_PATHS.split(outline)))
        if leaves and not (is_document(start) or is_anchored):
            raise no_context(self)


def invalid_xpath(expr: str, problem: str) -> QueryError:
    return QueryError(f"cannot use the XPath {expr!r}: {problem[:1].lower()}{problem[1:]}")
