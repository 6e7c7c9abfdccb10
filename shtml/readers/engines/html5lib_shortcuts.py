"""html5lib's parser, less its long searches.

At most tags it looks through all the open elements, which takes quadratic time in a deep page.
Here the stacks say at once when it would find nothing. The trees and the faults stay its own.
"""

from typing import Any

from html5lib import html5parser
from html5lib.constants import asciiUpper2Lower, namespaces, specialElements
from html5lib.treebuilders import base

from shtml.readers.engines.html5lib_stacks import FormattingElements, OpenElements, kind

_InBodyPhase: Any = html5parser.getPhases(False)["inBody"]
_InForeignPhase: Any = html5parser.getPhases(False)["inForeignContent"]
_ITEMS_ENDED_BY = {"li": ("li",), "dd": ("dd", "dt"), "dt": ("dd", "dt")}
_PASSED_BY_ITEMS = ("address", "div", "p")
_SET_A_MODE = {
    "select", "td", "th", "tr", "tbody", "thead", "tfoot", "caption", "colgroup", "table", "head",
    "body", "frameset", "html",
}  # fmt: skip


class TreeBuilder(base.TreeBuilder):  # type: ignore[misc]
    def reset(self) -> None:
        super().reset()
        self.openElements = OpenElements()
        self.activeFormattingElements = FormattingElements()

    def elementInScope(self, target: Any, variant: str | None = None) -> bool:
        if not isinstance(target, str):
            return bool(super().elementInScope(target, variant))
        if not self.openElements.has(target):
            return False
        wanted, (listed, invert) = (namespaces["html"], target), base.listElementsMap[variant]
        found = self.openElements.nearest(
            ("scope", target, variant),
            lambda node: node.nameTuple == wanted or invert ^ (node.nameTuple in listed),
        )
        return bool(found.nameTuple == wanted)

    def elementInActiveFormattingElements(self, name: str) -> Any:
        is_there = self.activeFormattingElements.counts[name] > 0
        return is_there and super().elementInActiveFormattingElements(name)


class _InBody(_InBodyPhase):  # type: ignore[misc]
    def processStartTag(self, token: Any) -> Any:
        ended = _ITEMS_ENDED_BY.get(token["name"])
        if not ended or self._can_close(ended, _PASSED_BY_ITEMS):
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
        if self._can_close((token["name"],)):
            super().endTagOther(token)
        else:
            self.parser.parseError("unexpected-end-tag", {"name": token["name"]})

    def addFormattingElement(self, token: Any) -> None:
        """It looks for three like this one, so as to drop the oldest."""
        active = self.tree.activeFormattingElements
        if active.counts[kind(token["name"], token["data"])] >= 3:
            super().addFormattingElement(token)
        else:
            active.append(self.tree.insertElement(token))

    def _can_close(self, names: tuple[str, ...], passed: tuple[str, ...] = ()) -> bool:
        """Is one of these open, with no special element in the way but those `passed`?"""

        def ends_search(node: Any) -> bool:
            is_special = node.nameTuple in specialElements
            return node.name in names or (is_special and node.name not in passed)

        opened = self.tree.openElements
        if not any(map(opened.has, names)):
            return False
        return opened.nearest((names, passed), ends_search).name in names


class _InForeignContent(_InForeignPhase):  # type: ignore[misc]
    def processEndTag(self, token: Any) -> Any:
        name, opened = token["name"], self.tree.openElements

        def ends_search(node: Any) -> bool:
            return not node.namespace or node.name.translate(asciiUpper2Lower) == name

        if opened.has(name) and opened.nearest(("foreign", name), ends_search).namespace:
            return super().processEndTag(token)
        self.parser.parseError("unexpected-end-tag", {"name": name})
        return self.parser.phase.processEndTag(token)


class Parser(html5parser.HTMLParser):  # type: ignore[misc]
    def __init__(self, builder: type[TreeBuilder]) -> None:
        super().__init__(builder, namespaceHTMLElements=False)
        self.phases["inBody"] = _InBody(self, self.tree)
        self.phases["inForeignContent"] = _InForeignContent(self, self.tree)

    def resetInsertionMode(self) -> None:
        """It is shown only the elements from the nearest that might set a mode."""
        opened = self.tree.openElements
        found = opened.nearest("mode", lambda node: node.name in _SET_A_MODE)
        self.tree.openElements = opened[: opened.index(found) + 1]
        try:
            super().resetInsertionMode()
        finally:
            self.tree.openElements = opened
