"""A cursor that moves about a tree and edits it, leaving the tree as it was."""

from typing import Any, NamedTuple, TypeAlias

from shtml.errors import TreeError, brief
from shtml.tree.grammar import CHILDLESS, Node, Tree, checked, describe, first_child
from shtml.tree.rewrite import settled

Link: TypeAlias = "tuple[Node, Link] | None"


def zipper(tree: Tree) -> "Zipper":
    """A cursor at the top of a tree. Each move gives a new cursor, or None if there is no way.

    >>> cursor = zipper(("ul", ("li", "one"), ("li", "two"))).down().right()
    >>> cursor.node
    ('li', 'two')
    >>> cursor.replace(("li", "2")).insert_left(("hr",)).root()
    ('ul', ('li', 'one'), ('hr',), ('li', '2'))
    """
    return Zipper(checked(tree), _Siblings(None))


class _Siblings(NamedTuple):
    """What surrounds a cursor. Nodes are linked only as it passes them, so going down is quick."""

    parent: "Zipper | None"
    before: Link = None  # The nearest first.
    after: Link = None
    unseen: int = 0  # After those come the parent's own children, from this index on.
    changed: bool = False


class Zipper:
    """`node` is the node in focus, or None in the gap that `remove` leaves."""

    __slots__ = ("_around", "node")

    def __init__(self, node: Any, around: _Siblings) -> None:
        self.node, self._around = node, around

    def down(self) -> "Zipper | None":
        """To the first child."""
        node = self.node
        if not node or isinstance(node, str) or (type(node) is tuple and node[0] in CHILDLESS):
            return None
        return Zipper(None, _Siblings(self, unseen=_start(node))).right()

    def right(self) -> "Zipper | None":
        """To the next sibling."""
        parent, before, after, unseen, changed = self._around
        if after:
            node, after = after
        elif parent and unseen < len(parent.node):
            node, unseen = parent.node[unseen], unseen + 1
        else:
            return None
        return Zipper(node, _Siblings(parent, _push(self.node, before), after, unseen, changed))

    def left(self) -> "Zipper | None":
        """To the previous sibling."""
        if not self._around.before:
            return None
        (node, before), after = self._around.before, _push(self.node, self._around.after)
        return Zipper(node, self._around._replace(before=before, after=after))

    def up(self) -> "Zipper | None":
        """To the parent, which is rebuilt if its children were changed."""
        parent, before, after, unseen, changed = self._around
        if not (parent and changed):
            return parent
        old = parent.node
        nodes = [*reversed(_items(before)), *_items(_push(self.node, after)), *old[unseen:]]
        return parent._edited(type(old)([*old[: _start(old)], *nodes]))

    def next(self) -> "Zipper | None":
        """To the next node in document order."""
        found = self.down()
        cursor: Zipper | None = self
        while cursor and not found:
            found = cursor.right()
            cursor = None if found else cursor.up()
        return found

    def root(self) -> Any:
        """The whole tree, with every change."""
        cursor = self
        while parent := cursor.up():
            cursor = parent
        return settled(cursor.node) if cursor._around.changed and cursor.node else cursor.node

    def replace(self, node: Node) -> "Zipper":
        """Put another node here."""
        return self._edited(_one_node(node))

    def remove(self) -> "Zipper":
        """Take this node out. The cursor stays in the gap, and moves on from there."""
        return self._edited(None)

    def insert_left(self, node: Node) -> "Zipper":
        """Add a sibling just before this node."""
        return self._edited(self.node, before=(self._sibling(node), self._around.before))

    def insert_right(self, node: Node) -> "Zipper":
        """Add a sibling just after this node."""
        return self._edited(self.node, after=(self._sibling(node), self._around.after))

    def __repr__(self) -> str:
        return f"<zipper at {brief(self.node)}>"

    def _edited(self, node: Any, **links: Any) -> "Zipper":
        return Zipper(node, self._around._replace(changed=True, **links))

    def _sibling(self, node: Node) -> Node:
        if not self._around.parent:
            raise TreeError("the top of a tree can have no siblings; move down first")
        return _one_node(node)


def _one_node(node: Node) -> Node:
    result = checked(node)
    if isinstance(result, list):
        raise TreeError(f"expected one node, got {describe(node)}")
    return result


def _start(node: Any) -> int:
    """Where the children begin. A forest that was a tail may open with attributes too."""
    return first_child(("", *node[:1])) - 1 if isinstance(node, list) else first_child(node)


def _push(node: Node | None, link: Link) -> Link:
    return link if node is None else (node, link)


def _items(link: Link) -> list[Node]:
    items = []
    while link:
        node, link = link
        items.append(node)
    return items
