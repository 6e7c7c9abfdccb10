"""The query that (sxpath steps) gives in Scheme."""

from typing import Any

from shtml.queries.sxpath import SXPath
from shtml.tree.grammar import Tree, is_forest


class NodesetPath(SXPath):
    """An SXPath that, given a list of nodes, starts at each of them, so that queries compose."""

    def __call__(self, tree: Tree) -> Any:
        if is_forest(tree):
            return SXPath(["*any*", *self.source], self.namespaces)(tree)
        return super().__call__(tree)
