"""html5lib's parser, less its searches for what is not there.

At most tags it looks through all the open elements, which takes quadratic time in a deep page.
A count of their names tells when it would find nothing. The trees and the faults stay its own.
"""

from collections import Counter
from typing import Any, SupportsIndex

from html5lib import html5parser
from html5lib.treebuilders import base

from shtml.errors import MAX_DEPTH, too_deep

_ITEMS_ENDED_BY = {"li": ["li"], "dd": ["dd", "dt"], "dt": ["dd", "dt"]}
_OWN_MODE = "select td th tr tbody thead tfoot caption colgroup table frameset"


class _OpenElements(list[Any]):
    """They are kept to the nesting limit too."""

    def __init__(self) -> None:
        self.names: Counter[str] = Counter()

    def any_of(self, names: list[str]) -> bool:
        return any(self.names[name] for name in names)

    def insert(self, index: SupportsIndex, node: Any) -> None:
        self.names[node.name] += 1
        super().insert(index, node)

    def append(self, node: Any) -> None:
        if len(self) > MAX_DEPTH:
            raise too_deep()
        self.insert(len(self), node)

    def pop(self, index: SupportsIndex = -1) -> Any:
        self.names[self[index].name] -= 1
        return super().pop(index)

    def remove(self, node: Any) -> None:
        self.pop(self.index(node))

    def __contains__(self, node: object) -> bool:
        return node in reversed(self)  # What it looks for is nearly always among the last.


class TreeBuilder(base.TreeBuilder):  # type: ignore[misc]
    def reset(self) -> None:
        super().reset()
        self.openElements = _OpenElements()

    def elementInScope(self, target: Any, variant: str | None = None) -> bool:
        if isinstance(target, str) and not self.openElements.names[target]:
            return False
        return bool(super().elementInScope(target, variant))


class _InBody(html5parser.getPhases(False)["inBody"]):  # type: ignore[misc]
    def __init__(self, parser: Any, tree: TreeBuilder) -> None:
        super().__init__(parser, tree)
        self._formats: Counter[object] = Counter()

    def processStartTag(self, token: Any) -> Any:
        ended = _ITEMS_ENDED_BY.get(token["name"])
        if not ended or self.tree.openElements.any_of(ended):
            return super().processStartTag(token)
        self.parser.framesetOK = False
        if self.tree.elementInScope("p", variant="button"):
            self.parser.phase.processEndTag(html5parser.impliedTagToken("p"))
        self.tree.insertElement(token)
        return None

    def processEndTag(self, token: Any) -> Any:
        if token["name"] in self.endTagHandler:
            return super().processEndTag(token)
        return self.endTagOther(token)

    def endTagOther(self, token: Any) -> None:
        if self.tree.openElements.names[token["name"]]:
            super().endTagOther(token)
        else:
            self.parser.parseError("unexpected-end-tag", {"name": token["name"]})

    def addFormattingElement(self, token: Any) -> None:
        """It looks for three like this one, so as to drop the oldest."""
        kind = (token["name"], frozenset(token["data"].items()))
        self._formats[kind] += 1
        if self._formats[kind] > 3:
            super().addFormattingElement(token)
        else:
            self.tree.activeFormattingElements += [self.tree.insertElement(token)]


class Parser(html5parser.HTMLParser):  # type: ignore[misc]
    def __init__(self, builder: type[TreeBuilder]) -> None:
        super().__init__(builder, namespaceHTMLElements=False)
        self.phases["inBody"] = _InBody(self, self.tree)

    def resetInsertionMode(self) -> None:
        opened = self.tree.openElements
        if opened.names["body"] and not (self.innerHTML or opened.any_of(_OWN_MODE.split())):
            self.phase = self.phases["inBody"]
        else:
            super().resetInsertionMode()
