"""html5lib's reading of a page, and the faults that it notes on the way."""

import re
from collections.abc import Callable
from typing import Any

import html5lib

from shtml.errors import MAX_DEPTH, ParseError, ShtmlError, too_deep
from shtml.tree.grammar import COMMENT, Forest, doctype, element
from shtml.tree.vocabulary import html_name

_EtreeBuilder = html5lib.getTreeBuilder("etree", fullTree=True)
_NAMESPACED = re.compile(r"\{(http://www\.w3\.org/[^}]*)\}(.*)", re.DOTALL)


def read(markup: str) -> Forest:
    return _children(_run(lambda parser: parser.parse(markup)))


def read_fragment(markup: str, context: str) -> Forest:
    return _children(_run(lambda parser: parser.parseFragment(markup, context)))


def faults(markup: str) -> list[tuple[tuple[int, int], str, dict[str, Any]]]:
    """html5lib's complaints: where each token ends, a code, and the details."""
    return list(_run(lambda parser: (parser.parse(markup), parser.errors)[1]))


class _OpenElements(list[Any]):
    """html5lib is quadratic in depth, so it is stopped at the limit rather than after."""

    def append(self, node: Any) -> None:
        if len(self) > MAX_DEPTH:
            raise too_deep()
        super().append(node)


class _Element(_EtreeBuilder.elementClass):  # type: ignore[misc,name-defined]
    def insertBefore(self, node: Any, sibling: Any) -> None:
        # html5lib forgets to list the child, and so loses it when the parent's children move.
        super().insertBefore(node, sibling)
        self._childNodes.insert(self._childNodes.index(sibling), node)


class _Builder(_EtreeBuilder):  # type: ignore[misc,valid-type]
    elementClass = _Element

    def reset(self) -> None:
        super().reset()
        self.openElements = _OpenElements()


def _run(job: Callable[[Any], Any]) -> Any:
    try:
        return job(html5lib.HTMLParser(_Builder, namespaceHTMLElements=False))
    except (ShtmlError, MemoryError):
        raise
    except Exception as error:
        raise ParseError(
            f"html5lib fails on this markup ({type(error).__name__}); the browser engine reads it"
        ) from error


def _children(parent: Any, room: int = MAX_DEPTH + 1) -> Forest:
    if not room:
        raise too_deep()
    nodes: Forest = [parent.text] if parent.text else []
    for node in parent:
        if callable(node.tag):
            nodes.append((COMMENT, node.text))
        elif node.tag == "<!DOCTYPE>":
            nodes.append(doctype(node.text, node.get("publicId"), node.get("systemId")))
        else:
            attributes = {_name(name): value for name, value in node.attrib.items()}
            nodes.append(element(_name(node.tag), attributes, _children(node, room - 1)))
        if node.tail:
            nodes.append(node.tail)
    return nodes


def _name(name: str) -> str:
    found = _NAMESPACED.fullmatch(name)
    return html_name(f"{found[1]}:{found[2]}").replace("xmlns:xmlns", "xmlns") if found else name
