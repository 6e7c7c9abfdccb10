"""An element without some of its parts, as a title is without its badge."""

from shtml.markup.names import Prefixes
from shtml.queries.css.search import Css
from shtml.tree.cursor import Cursor, cursors
from shtml.tree.grammar import Node


def without_parts(at: Cursor, selector: str, namespaces: Prefixes = None) -> Cursor:
    """A copy of the element, in which all that the selector matches inside it is empty."""
    parts = Css(selector, namespaces).find(at, False)
    ways = [part.indices[len(at.indices) :] for part in parts]
    if not ways:
        return at
    node = at.node
    for way in reversed(ways):  # A part inside another part comes first, while it is still there.
        node = _emptied(node, way)
    return cursors(node)[0]


def _emptied(node: Node, way: tuple[int, ...]) -> Node:
    """The node, with only a tag left at the end of the way. So a block still parts two words."""
    if not way:
        return (node[0],)
    index = way[0]
    return (*node[:index], _emptied(node[index], way[1:]), *node[index + 1 :])
