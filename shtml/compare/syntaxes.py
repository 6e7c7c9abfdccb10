"""What patching a source needs to know of HTML and of XML."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import unescape
from typing import TypeAlias

from shtml.errors import ShtmlError
from shtml.markup.elements import DROPS_FIRST_NEWLINE, ESCAPED_TEXT, RAW_TEXT, VOID, html_name
from shtml.markup.files import Span, TagSpans
from shtml.markup.names import Names
from shtml.readers.html import parse, parse_fragment
from shtml.readers.xml import parse_xml
from shtml.stream import End, Start, pull
from shtml.tree.fold import text
from shtml.tree.grammar import Element, Forest, attrs, children, element
from shtml.writers.html import escape_html, write_html
from shtml.writers.xml import XmlWriter, escape_xml, fit_characters, write_xml

Prefixed: TypeAlias = dict[str, str] | None  # XML's prefixes in scope; None outside any element.

ATTRIBUTE = re.compile(
    r"""([\s/]*+) (?P<name>[^\s/>][^\s/>=]*+)
        (?: (?P<equals>\s*+=\s*+) (?P<value>"[^"]*+"|'[^']*+'|[^\s>]*+) )?""",
    re.VERBOSE | re.ASCII,
)
TAG = re.compile(
    rf"</?(?P<tag>[^\s/>!?][^\s/>]*+) (?:{ATTRIBUTE.pattern})*+ [\s/]*+ >", ATTRIBUTE.flags
)
CDATA = r"<!\[CDATA\[(?s:.*?)\]\]>"
REFERENCE = r"&[#\w.:-]+;?"
WORD = re.compile("[a-zA-Z0-9]+|.", re.DOTALL)  # What texts are compared by.


class Syntax(ABC):
    """`path` is always the names of the elements around a position, the outermost first."""

    leaf: re.Pattern[str]  # A comment, an instruction or a doctype.
    bare_values: bool  # May an attribute's value go without quotes?

    @abstractmethod
    def read(self, markup: str) -> Forest: ...

    @abstractmethod
    def write(self, nodes: Forest) -> str: ...

    @abstractmethod
    def tag_spans(self, markup: str) -> Iterator[TagSpans]:
        """Where the tags of each element that `read` gives are, in document order."""

    @abstractmethod
    def fold(self, name: str) -> str:
        """What two names have in common if they read as the same."""

    @abstractmethod
    def attr_name(self, written: str, scope: Prefixed) -> str:
        """The folded name that an attribute has in the tree."""

    @abstractmethod
    def start_tag(self, node: Element, scope: Prefixed) -> str: ...

    @abstractmethod
    def has_end_tag(self, name: str, start_tag: str, path: Sequence[str]) -> bool: ...

    @abstractmethod
    def text_mode(self, path: Sequence[str]) -> str:
        """How text is read here: "raw", "escaped" (no tags), "markup", or "xml" (CDATA too)."""

    @abstractmethod
    def escape(self, content: str) -> str: ...

    def drops_newline(self, name: str) -> bool:
        """Is a newline right after this start tag ignored? Then it counts as part of the tag."""
        return False

    def resolve(self, reference: str) -> str:
        """The text that a character or entity reference stands for."""
        return unescape(reference)


class Html(Syntax):
    leaf = re.compile(r"<!--(?:-?>|(?s:.*?)(?:--!?>|\Z))|<(?:[!?]|/(?![a-zA-Z>]))[^>]*>?")
    bare_values = True

    def __init__(self, is_fragment: bool) -> None:
        self._is_fragment = is_fragment

    def read(self, markup: str) -> Forest:
        if self._is_fragment:
            return parse_fragment(markup, max_bytes=len(markup))
        return children(parse(markup, max_bytes=len(markup)))

    def write(self, nodes: Forest) -> str:
        return write_html(nodes)

    def tag_spans(self, markup: str) -> Iterator[TagSpans]:
        from shtml.readers.engines.browser import tag_spans

        return tag_spans(markup, self._is_fragment)

    def fold(self, name: str) -> str:
        return html_name(name).lower()

    def attr_name(self, written: str, scope: Prefixed) -> str:
        return self.fold(written)

    def start_tag(self, node: Element, scope: Prefixed) -> str:
        name = html_name(node[0])
        return write_html(element(name, attrs(node))).removesuffix(f"</{name}>")

    def drops_newline(self, name: str) -> bool:
        return self.fold(name) in DROPS_FIRST_NEWLINE

    def has_end_tag(self, name: str, start_tag: str, path: Sequence[str]) -> bool:
        if self.text_mode([*path, "svg" if name in ("svg", "math") else ""]) == "xml":
            return not re.search(r"""(^<[^\s/>]*|[\s"'])/>$""", start_tag)
        return name not in VOID and name != "plaintext"

    def text_mode(self, path: Sequence[str]) -> str:
        for name in reversed(path):
            if name in ("svg", "math"):
                return "xml"
            if name in ("foreignobject", "desc", "mi", "mo", "mn", "ms", "mtext"):
                break
        parent = path[-1] if path else ""
        return "raw" if parent in RAW_TEXT else "escaped" if parent in ESCAPED_TEXT else "markup"

    def escape(self, content: str) -> str:
        return escape_html(content)


class Xml(Syntax):
    leaf = re.compile(
        r"""<!--.*?-->|<\?(?!xml\s).*?\?>
          | <!DOCTYPE(?:[^>"'[]|"[^"]*"|'[^']*'
                       |\[(?:<!--.*?-->|<\?.*?\?>|[^]"']|"[^"]*"|'[^']*')*+\])*+>""",
        re.VERBOSE | re.DOTALL,
    )
    bare_values = False

    def __init__(self, source: str, names: Names) -> None:
        self._writer = XmlWriter(names, [])
        root = TAG.search(self.leaf.sub(lambda found: " " * len(found[0]), source))
        self._prolog, self._references = source[: root.start() if root else 0], dict[str, str]()

    def read(self, markup: str) -> Forest:
        return children(parse_xml(markup, max_bytes=len(markup)))

    def write(self, nodes: Forest) -> str:
        return write_xml(nodes)

    def tag_spans(self, markup: str) -> Iterator[TagSpans]:
        lines = [0, *(found.end() for found in re.finditer("\n", markup))]
        spans: list[list[Span | None]] = []
        opened = []
        for event in pull(markup):
            if type(event) is Start or type(event) is End:
                # An element that comes from an entity has no tags here, and <a/> has only one.
                found = TAG.match(markup, lines[event.line - 1] + event.column - 1)
                if type(event) is Start:
                    spans.append([found and found.span(), None])
                    opened.append(spans[-1])
                elif (own := opened.pop())[0] and markup[own[0][1] - 2] != "/":
                    own[1] = found and found.span()
        return ((start, end) for start, end in spans)

    def fold(self, name: str) -> str:
        return name

    def attr_name(self, written: str, scope: Prefixed) -> str:
        prefix, _, local = written.rpartition(":")
        uri = (scope or {}).get(prefix) if prefix not in ("", "xml") else None
        return f"{uri}:{local}" if uri else written

    def start_tag(self, node: Element, scope: Prefixed) -> str:
        markup = self._writer.start_tag(node, scope)[1]
        return fit_characters(markup + (">" if children(node) else "/>"))

    def has_end_tag(self, name: str, start_tag: str, path: Sequence[str]) -> bool:
        return not start_tag.endswith("/>")

    def text_mode(self, path: Sequence[str]) -> str:
        return "xml"

    def escape(self, content: str) -> str:
        return escape_xml(content)

    def resolve(self, reference: str) -> str:
        if reference not in self._references:  # The document may declare entities of its own.
            self._references[reference] = reference
            with suppress(ShtmlError):
                self._references[reference] = text(parse_xml(f"{self._prolog}<x>{reference}</x>"))
        return self._references[reference]
