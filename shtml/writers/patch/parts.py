"""A tree whose nodes know where they are written, and the steps from one such tree to another.

A `Cursor` is a position in a tree, and knows nothing of any source. A `Part` is a node's position
in the text of its source, which only a patch needs and which is costly to find.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from shtml.errors import TreeError, line_and_column
from shtml.markup.files import Span
from shtml.tree.grammar import CHILDLESS, Node, attrs, children, merge_texts

# How a text is read: as it stands, with character references, or with CDATA sections too.
TextMode: TypeAlias = Literal["raw", "escaped", "xml"]

NO_KEY = -1  # For a part that is not a whole node, and so is never compared.
UNDECODABLE = "\ufffd"  # What any byte reads as, if it does not fit the encoding.


@dataclass(eq=False, slots=True)
class Part:
    """A node. Parts of one `Numbering` have the same `key` if they read as the same.

    The spans are filled in for the parts of a source. A tag that the parser supplied has none.
    """

    node: Node
    key: int
    label: int = 0  # The same for elements with the same name and attributes.
    name: str = ""  # Of an element, as the parser reads it.
    children: list["Part"] = field(default_factory=list)
    content: int = 0  # The same for elements with the same children.
    start_tag: Span | None = None
    end_tag: Span | None = None
    is_reopened: bool = False  # It was left open, and the parser made copies of it further on.
    is_self_closed: bool = False  # Its start tag ends in a slash that the parser ignored.
    pieces: list[Span] = field(default_factory=list)  # Of a text or comment. A text may be split.
    mode: TextMode = "escaped"
    cut_from: "tuple[Part, int] | None" = None  # For some of a text: the whole, and the offset.

    @property
    def text(self) -> str:
        """Its characters, if it is a text. No text is empty."""
        return self.node if isinstance(self.node, str) else ""

    def cut(self, start: int, end: int) -> "Part":
        """Some of a text."""
        if start == 0 and end == len(self.text):
            return self
        whole, offset = self.cut_from or (self, 0)
        return Part(self.text[start:end], key=NO_KEY, cut_from=(whole, offset + start))

    def walk(self) -> Iterator["Part"]:
        """This part and all below it, in the tree's order."""
        waiting = [self]
        while waiting:
            part = waiting.pop()
            yield part
            waiting.extend(reversed(part.children))

    def spans(self) -> list[Span]:
        """All the tags and texts of this part and those below it, in the source's order."""
        found = []
        for part in self.walk():
            found += part.pieces
            found += [tag for tag in (part.start_tag, part.end_tag) if tag]
        return sorted(found)

    def extent(self) -> Span | None:
        """From the first to the last of its spans."""
        spans = self.spans()
        return (spans[0][0], spans[-1][1]) if spans else None


class Numbering:
    """Makes parts of nodes. Their numbers compare in constant time, as tuples do not.

    `compare` interns nodes too, but just as they stand. A patch must ignore the case of names,
    merge texts, and compare an element's tag apart from its content.
    """

    def __init__(self, fold: Callable[[str], str]) -> None:
        self._fold = fold
        self._numbers: dict[object, int] = {}

    def part(self, node: Node) -> Part:
        if isinstance(node, str) or node[0] in CHILDLESS:
            return Part(node, self._number(node))
        part = self.tag(node)
        for child in merge_texts(children(node)):
            part.children.append(self.part(child))
        part.content = self._number(("content", *(child.key for child in part.children)))
        part.key = self._number((part.label, part.content))
        return part

    def tag(self, node: Node) -> Part:
        """An element's part, without its content or its key."""
        name = self._fold(node[0])
        attributes = [(self._fold(key), value) for key, value in attrs(node).items()]
        return Part(node, key=NO_KEY, label=self._number(("label", name, *attributes)), name=name)

    def _number(self, value: object) -> int:
        return self._numbers.setdefault(value, len(self._numbers) + 1)


class Step(NamedTuple):
    """What becomes of a whole node, or of an element's start or end tag.

    With no `new` it is removed, and with no `old` it is added. So to unwrap an element is to
    remove its two tags, and to wrap something is to add two.
    """

    kind: Literal["node", "start", "end"]
    old: Part | None
    new: Part | None


class Refusal(TreeError):
    """The edit cannot be made without changing something else."""

    def __init__(self, problem: str, source: str, offset: int) -> None:
        line, _ = line_and_column(source, offset)
        super().__init__(f"{problem} (line {line})")
