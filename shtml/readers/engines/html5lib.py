"""html5lib's reading of a page, and the faults that it notes on the way.

Its own tree builders take quadratic time over a long text, and lose nodes that are moved out of
a table in a fragment. So it builds a plain tree of ours.
"""

import re
from collections.abc import Callable
from typing import Any

from html5lib import HTMLParser
from html5lib.constants import namespaces, tableInsertModeElements
from html5lib.treebuilders.base import TreeBuilder

from shtml.errors import MAX_DEPTH, ParseError, ShtmlError, too_deep
from shtml.tree.grammar import COMMENT, Forest, Node, doctype, element, merge_texts

_PARENTS = {"td": "tr", "th": "tr", "tr": "tbody", "col": "colgroup"}
_PARENTS |= dict.fromkeys(["caption", "colgroup", "tbody", "tfoot", "thead"], "table")


def read(markup: str) -> Forest:
    return _children(_run(lambda parser: parser.parse(markup, scripting=True)))


def read_fragment(markup: str, context: str) -> Forest:
    if context == "template":  # html5lib lacks it. The first tag says what kind of place it is.
        first = re.match(r"(?:[^<]|<!--.*?-->)*+<(\w+)", markup, re.DOTALL)
        context = _PARENTS.get(first[1].lower() if first else "", "div")
    return _children(_run(lambda parser: parser.parseFragment(markup, context, scripting=True)))


def faults(markup: str) -> list[tuple[tuple[int, int], str, dict[str, Any]]]:
    """html5lib's complaints: where each token ends, a code, and the details."""

    def errors_of(parser: Any) -> Any:
        parser.parse(markup, scripting=True)
        return parser.errors

    return list(_run(errors_of, _Faultfinder))


class _Node:
    """What html5lib expects of a node. A comment or doctype is a `leaf`, already in our format."""

    def __init__(self, name: str = "", namespace: str | None = None, leaf: Node = "") -> None:
        self.name = name
        self.namespace = namespace
        self.leaf = leaf
        self.nameTuple = (namespace or namespaces["html"], name)
        self.attributes: dict[Any, str] = {}
        self.childNodes: list[_Node | str] = []
        self.parent: _Node | None = None

    def insertBefore(self, node: "_Node | str", sibling: "_Node | None") -> None:
        at = len(self.childNodes) if sibling is None else self._index(sibling)
        self.childNodes.insert(at, node)
        if isinstance(node, _Node):
            node.parent = self

    def appendChild(self, node: "_Node | str") -> None:
        self.insertBefore(node, None)

    def insertText(self, data: str, sibling: "_Node | None" = None) -> None:
        self.insertBefore(data, sibling)

    def removeChild(self, node: "_Node") -> None:
        del self.childNodes[self._index(node)]
        node.parent = None

    def reparentChildren(self, parent: "_Node") -> None:
        for node in self.childNodes:
            parent.appendChild(node)
        self.childNodes = []

    def cloneNode(self) -> "_Node":
        clone = _Node(self.name, self.namespace)
        clone.attributes = dict(self.attributes)
        return clone

    def hasContent(self) -> bool:
        return bool(self.childNodes)

    def _index(self, node: "_Node") -> int:
        """A child's index, sought from the end, where the nodes that move nearly always are."""
        nodes = self.childNodes
        return next(index for index in reversed(range(len(nodes))) if nodes[index] is node)


class _Builder(TreeBuilder):  # type: ignore[misc]
    documentClass = elementClass = fragmentClass = _Node

    def insertElementNormal(self, token: Any) -> Any:
        """html5lib searches the open elements at most tags, so their number must be bounded."""
        if len(self.openElements) > MAX_DEPTH:
            raise too_deep()
        return super().insertElementNormal(token)

    def commentClass(self, data: str) -> _Node:
        return _Node(leaf=(COMMENT, data))

    def doctypeClass(self, name: str, public: str | None, system: str | None) -> _Node:
        return _Node(leaf=doctype(name, public, system))


class _Faultfinder(HTMLParser):  # type: ignore[misc]
    """It notes whether the element at fault was open, and text that is moved out of a table."""

    def __init__(self, builder: type[TreeBuilder], **options: Any) -> None:
        super().__init__(builder, **options)
        insert_text = self.tree.insertText

        def insert_and_note(data: str, parent: Any = None) -> None:
            if (
                self.tree.insertFromTable
                and self.tree.openElements[-1].name in tableInsertModeElements
            ):
                self.parseError("unexpected-char-implies-table-voodoo")
            insert_text(data, parent)

        self.tree.insertText = insert_and_note

    def parseError(self, code: str = "XXX-undefined-error", details: Any = None) -> None:
        details = details or {}
        name = details.get("name", details.get("gotName", ""))
        is_open = any(node.name.lower() == name.lower() for node in self.tree.openElements)
        super().parseError(code, details | {"is_open": is_open})


def _run(job: Callable[[Any], Any], parser: type[HTMLParser] = HTMLParser) -> Any:
    """Call `job` with a new parser, and report a crash of html5lib as a ParseError."""
    try:
        return job(parser(_Builder, namespaceHTMLElements=False))
    except (ShtmlError, MemoryError):
        raise
    except Exception as error:
        problem = f"html5lib fails on this markup ({type(error).__name__})"
        raise ParseError(f"{problem}; the default parser of an installed shtml reads it") from error


def _children(parent: _Node, depth_limit: int = MAX_DEPTH + 1, in_noscript: bool = False) -> Forest:
    """A node's children as tuples. A noscript's text is read as markup."""
    if depth_limit == 0:
        raise too_deep()
    if parent.name == "noscript" and not (parent.namespace or in_noscript):
        in_noscript = True
        markup = "".join(map(str, parent.childNodes))
        parent = _run(lambda parser: parser.parseFragment(markup, "div"))
    nodes: Forest = []
    for node in parent.childNodes:
        if isinstance(node, str):
            nodes.append(node)
        elif node.leaf:
            nodes.append(node.leaf)
        else:
            attributes = {_name(key): value for key, value in node.attributes.items()}
            content = _children(node, depth_limit - 1, in_noscript)
            nodes.append(element(node.name, attributes, content))
    return merge_texts(nodes)


def _name(key: str | tuple[str | None, str, str]) -> str:
    """An attribute such as xlink:href comes as its prefix, its local name and its namespace."""
    if isinstance(key, str):
        return key
    prefix, local, _ = key
    return f"{prefix}:{local}" if prefix else local
