"""libxml2's reading of a page.

lxml's own tree silently loses what is deep or follows `</html>`, so we build from its callbacks.
"""

from collections.abc import Mapping
from html import escape

from lxml import etree

from shtml.errors import ParseError
from shtml.stream import Comment, Doctype, End, Event, Instruction, Start, Text, build
from shtml.stream.html import unfinished_tag
from shtml.tree.grammar import Forest, children, has_tag, merge_texts


def read(markup: str) -> Forest:
    """Return the nodes of a page. A tag that never ends is kept as text, and not dropped."""
    if unfinished := unfinished_tag(markup):
        markup = markup.removesuffix(unfinished.data) + escape(unfinished.data)
    target = _Target()
    parser = etree.HTMLParser(target=target, encoding="utf-8", huge_tree=True, no_network=True)
    try:
        if markup:
            etree.fromstring(markup.encode(errors="replace"), parser)
    except etree.LxmlError as error:
        raise ParseError(f"lxml fails on this markup: {error}") from None
    if fatal_errors := list(parser.error_log.filter_from_fatals()):
        first = fatal_errors[0]
        raise ParseError(f"lxml gives up on this markup: {first.message}", first.line, first.column)
    document = build(target.events)
    return list(document[1:])  # All but the name *TOP*.


def read_fragment(markup: str, context: str) -> Forest:
    """libxml2 knows no contexts: this is what it puts in a body."""
    nodes = read(f"<body>{markup}")
    for wrapper in ("html", "body"):
        nodes = _unwrapped(wrapper, nodes)
    return merge_texts(nodes)


def _unwrapped(name: str, nodes: Forest) -> Forest:
    """The nodes, with each element of this name replaced by its children."""
    found: Forest = []
    for node in nodes:
        if has_tag(name, node):
            found.extend(children(node))
        else:
            found.append(node)
    return found


class _Target:
    """Takes lxml's callbacks, and keeps them as events."""

    def __init__(self) -> None:
        self.events: list[Event] = []

    def start(self, name: str, attrs: Mapping[str, str]) -> None:
        self.events.append(Start(name, dict(attrs)))

    def end(self, name: str) -> None:
        self.events.append(End(name))

    def data(self, data: str) -> None:
        self.events.append(Text(data))

    def comment(self, data: str) -> None:
        self.events.append(Comment(data))

    def pi(self, target: str, data: str | None) -> None:
        self.events.append(Instruction(target, data or ""))

    def doctype(self, name: str | None, public: str | None, system: str | None) -> None:
        self.events.append(Doctype((name or "").lower(), public, system))

    def close(self) -> None:
        pass
