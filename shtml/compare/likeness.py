"""The likeness of two nodes: a score of how surely one is a version of the other."""

from functools import cached_property

from shtml.tree.grammar import CHILDLESS, Node, attr_pairs, children

# The scores, from the surest down. Only their order and rough sizes matter.
_EQUAL = 3  # More than any changed element can score.
_SAME_KIND = 1  # Two elements also add the share of their parts that they have in common.
_RENAMED = 0.9  # Times that share, so that it is always below a pair with one name.
_RENAMED_WITH_SAME_TEXT = 0.5
_EQUAL_BLANKS = 0.2  # White space is everywhere, so it must not pull elements out of line.
_UNEQUAL_BLANKS = 0.1

_LEAST_SHARE_IF_RENAMED = 0.3
_MAX_NODES_READ = 50  # To read all that is below each node, at every level, would be quadratic.


class Traits:
    """What `likeness` needs to know of a node, worked out once."""

    def __init__(self, node: Node) -> None:
        self.node = node
        self.name = "" if isinstance(node, str) else node[0]
        self.is_blank = _is_blank(node)
        self.is_leaf = not self.name or self.name in CHILDLESS
        self.parts: set[object] = set()  # Its attributes, and the ids of its first children.
        if not isinstance(node, str) and not self.is_leaf:
            first_children = children(node)[:_MAX_NODES_READ]
            self.parts.update(attr_pairs(node))
            self.parts.update(id(child) for child in first_children if not _is_blank(child))

    @cached_property
    def text(self) -> str:
        """The text in the first nodes below it."""
        text = ""
        waiting = [self.node]
        for _ in range(_MAX_NODES_READ):
            if not waiting:
                return text
            node = waiting.pop()
            if isinstance(node, str):
                text += node
            waiting += reversed(children(node)[:_MAX_NODES_READ])
        return f"{text}…"


def likeness(old: Traits, new: Traits) -> float:
    """Return the score of two nodes as a pair. It is 0 if they cannot be the same node."""
    if old.node is new.node:
        return _EQUAL_BLANKS if old.is_blank else _EQUAL
    if old.is_leaf or new.is_leaf:
        if old.name != new.name:
            return 0
        return _UNEQUAL_BLANKS if old.is_blank or new.is_blank else _SAME_KIND
    all_parts = old.parts | new.parts
    share = len(old.parts & new.parts) / len(all_parts) if all_parts else 1
    if old.name == new.name:
        return _SAME_KIND + share
    if share > _LEAST_SHARE_IF_RENAMED:
        return _RENAMED * share
    if old.text and old.text == new.text:
        return _RENAMED_WITH_SAME_TEXT
    return 0


def _is_blank(node: Node) -> bool:
    return isinstance(node, str) and not node.strip()
