"""Going through a tree in document order: by nodes, or by cursors."""

from collections.abc import Callable, Iterator
from operator import length_hint
from typing import Any

from shtml.errors import MAX_DEPTH, too_deep
from shtml.tree.checking import as_forest, check_special
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import (
    ATTRS,
    CHILDLESS,
    SPECIAL,
    TOP,
    Element,
    Forest,
    Node,
    Tree,
    is_document,
    is_element,
    not_a_node,
)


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
                waiting += node[:0:-1]


def outermost(top: Cursor) -> list[Cursor]:
    """The nodes of a document or forest. Any other node is its own."""
    if type(top.node) is list or is_document(top.node):
        return [at for child in top.children() for at in outermost(child)]
    return [top]


def descendants(
    top: Cursor,
    wants_name: Callable[[str], bool] = bool,
    wants_attrs: Callable[[Element], bool] | None = None,
) -> Iterator[Cursor]:
    """A cursor at each element below `top`, in document order.

    An element is passed by unless its name is wanted, and its attribute list too if that test is
    given. The shape of the tree is checked on the way, but for what is in attribute lists.

    >>> list(descendants(Cursor(("p", ("b", ("i",)), ("i",))), lambda name: name == "i"))
    [<cursor at /p/b/i: ('i',)>, <cursor at /p/i: ('i',)>]
    """
    if type(top.node) is list:
        return _in_forest(top, wants_name, wants_attrs)
    if type(top.node) is str or top.node[0] in CHILDLESS:
        return iter(())
    return _below(top, wants_name, wants_attrs)


def _in_forest(
    top: Cursor, wants_name: Callable[[str], bool], wants_attrs: Any
) -> Iterator[Cursor]:
    for at in top.children():
        if is_element(at.node) and wants_name(at.node[0]):
            yield at
        yield from descendants(at, wants_name, wants_attrs)


def _below(  # noqa: C901 (the hot loop of every selector)
    top: Cursor, wants_name: Callable[[str], bool], wants_attrs: Any
) -> Iterator[Cursor]:
    """Most elements are passed by, so a cursor is made only for one that is wanted or above one."""
    parent, items = top.node, iter(top.node)
    stack: list[tuple[Element, Iterator[Any]]] = []  # What `parent` and `items` were, above.
    way = [top]  # Cursors at the first so many of those parents.
    wanted: dict[str, bool] = {}
    room = MAX_DEPTH - (parent[0] != TOP)
    while True:
        for node in items:
            if type(node) is str:
                continue
            if type(node) is not tuple or not node or type(name := node[0]) is not str:
                raise not_a_node(node, parent)
            if name in SPECIAL:
                if name != ATTRS or node is not parent[1]:
                    check_special(node, parent)
                continue
            if name not in wanted:
                wanted[name] = wants_name(name)
            stack.append((parent, items))
            parent, items = node, iter(node)
            if len(stack) > room:
                raise too_deep()
            if wanted[name] and (wants_attrs is None or wants_attrs(node)):
                for holder, rest in stack[len(way) - 1 :]:
                    index = len(holder) - length_hint(rest) - 1
                    way.append(Cursor(holder[index], way[-1], index))
                yield way[-1]
            break
        else:
            if not stack:
                return
            if len(way) > len(stack):
                way.pop()
            parent, items = stack.pop()
