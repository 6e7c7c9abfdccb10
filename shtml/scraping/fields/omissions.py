"""An element without some of its parts, as a title is without its badge."""

from shtml.markup.names import Prefixes
from shtml.queries.css.search import Css
from shtml.tree.cursor import Cursor, cursors
from shtml.tree.grammar import Node


def without_parts(at: Cursor, selector: str, namespaces: Prefixes = None) -> Cursor:
    """A copy of the element, in which all that the selector matches inside it is empty."""
    parts = Css(selector, namespaces).find(at, False)
    paths = [part.indices[len(at.indices) :] for part in parts]
    if not paths:
        return at
    node = at.node
    for path in reversed(paths):  # A part inside another part comes first, while it is still there.
        node = _emptied(node, path)
    return cursors(node)[0]


def _emptied(node: Node, path: tuple[int, ...]) -> Node:
    """Return the node with only a tag left of the element at the end of the path.

    The tag stays so that a block still separates the words on each side of it.
    """
    if not path:
        return (node[0],)
    index = path[0]
    return (*node[:index], _emptied(node[index], path[1:]), *node[index + 1 :])
