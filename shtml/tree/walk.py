"""Going through a tree in document order."""

from collections.abc import Iterator

from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, CHILDLESS, Forest, Node, Tree, children, is_document
from shtml.tree.validation import as_forest


def walk(tree: Tree) -> Iterator[Node]:
    """Every node in document order, the one given first. Attributes are not nodes.

    >>> list(walk(("p", ("@", ("id", "x")), "a", ("b", "c"))))[1:]
    ['a', ('b', 'c'), 'c']
    """
    return preorder(as_forest(tree))


def preorder(nodes: Forest) -> Iterator[Node]:
    """`walk`, for nodes that are known to be valid."""
    waiting = nodes[::-1]
    while waiting:
        node = waiting.pop()
        if isinstance(node, str):
            yield node
        elif node[0] != ATTRS:
            yield node
            if node[0] not in CHILDLESS:
                waiting += node[:0:-1]  # All but the name, the last first.


def top_nodes(nodes: Forest) -> Forest:
    """The nodes, with each document's children in its place."""
    found: Forest = []
    for node in nodes:
        if is_document(node):
            found.extend(children(node))
        else:
            found.append(node)
    return found


def outermost(top: Cursor) -> list[Cursor]:
    """A cursor at each top node of a document or forest. For any other node, just that one."""
    if type(top.node) is list or is_document(top.node):
        return [at for child in top.children() for at in outermost(child)]
    return [top]
