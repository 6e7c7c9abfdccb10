"""Writing HTML in which text stays text.

Most elements are written as a start tag, escaped content and an end tag. The rest need care,
because a parser reads them by other rules: void elements, raw text, SVG and MathML.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple, TypeGuard

from shtml.errors import MAX_DEPTH, TreeError, brief, too_deep
from shtml.markup.elements import DROPS_FIRST_NEWLINE, ESCAPED_TEXT, RAW_TEXT, VOID, html_name
from shtml.markup.encodings import decode_html, sniff_html
from shtml.markup.names import Names, prefix_names
from shtml.tree.grammar import (
    ATTRS,
    COMMENT,
    PI,
    SPECIAL,
    Element,
    Forest,
    Node,
    Tree,
    attrs,
    children_start,
    is_document,
    is_element,
    not_a_node,
    not_an_attribute,
)
from shtml.tree.validation import check_special, validate
from shtml.writers.hiccup import refuse_hiccup

_TAG_NAME = re.compile(r"[a-zA-Z][^\t\n\f\r />\0]*")
_ATTRIBUTE_NAME = re.compile(r"[^\t\n\f\r />\0][^\t\n\f\r />=\0]*")
_PI_TARGET = re.compile(r"(?!xml$|xml-stylesheet$)[a-z_][a-z0-9_-]*", re.IGNORECASE | re.ASCII)
_ENDS_COMMENT = re.compile(r"\A-?>|--!?>|\0")
_MARKUP = re.compile(r"<[a-zA-Z/!?]")
_CONTROLS = "".join(chr(code) for code in [*range(32), 127] if chr(code) not in "\t\n\f")
_CONTROL = re.compile(f"[{_CONTROLS}]")
_SCRIPT_MARK = re.compile(r"<!(?=--)|-->|</?script(?=[\t\n\f\r />])", re.IGNORECASE | re.ASCII)
_END_TAG_OF = {
    name: re.compile(rf"</{name}[\t\n\f\r />]", re.IGNORECASE | re.ASCII) for name in RAW_TEXT
}
# From a state of the parser and a mark in a script, to the next state.
_SCRIPT_STATES = {
    ("script", "</script"): "ended",
    ("script", "<!"): "comment",
    ("comment", "</script"): "ended",
    ("comment", "-->"): "script",
    ("comment", "<script"): "nested",
    ("nested", "</script"): "comment",
    ("nested", "-->"): "script",
}
# The elements of SVG and MathML whose content is read as HTML again.
_HTML_INSIDE = {
    "svg": {"foreignobject", "desc", "title"},
    "math": {"mi", "mo", "mn", "ms", "mtext"},
}
_NEEDS_CARE = RAW_TEXT | ESCAPED_TEXT | DROPS_FIRST_NEWLINE | VOID
_NEEDS_CARE |= {"svg", "math", "select", "frameset", "noscript"}


def write_html(tree: Tree) -> str:
    """The markup for a tree that a user gave. A habit from Hiccup is refused.

    >>> write_html(("p", ("@", ("id", "x")), "1 < 2", ("br",)))
    '<p id="x">1 &lt; 2<br></p>'
    """
    refuse_hiccup(tree)
    return write_piece(tree)


def write_piece(tree: Tree) -> str:
    """The markup for any part of a parsed page. What would read back as other markup is refused.

    >>> write_piece(("div.card", "x"))
    '<div.card>x</div.card>'
    """
    # The writer checks a tree's shape as it goes, so a parsed page needs no pass of its own for
    # that. Any other tree is validated first, which converts it or says what is wrong with it.
    with suppress(TreeError, TypeError):  # A list inside a tuple cannot be hashed.
        if _is_document_without_prefixes(tree):
            return _markup([tree])
    return _markup(prefix_names(tree))


def _is_document_without_prefixes(tree: Any) -> TypeGuard[Element]:
    if type(tree) is not tuple or not is_document(tree):
        return False
    notes: Any = validate(tree[: children_start(tree)])
    return not Names(notes).declared


def _markup(nodes: Forest) -> str:
    markup = _Writer(_escaped).markup(nodes)
    # Controls are rare, and it is far quicker to look for them once than in every text.
    data = markup.encode(errors="surrogatepass")
    without_controls = data.translate(None, _CONTROLS.encode())
    if len(without_controls) == len(data):
        return markup
    return _Writer(escape_html).markup(nodes)


def encode_page(markup: str) -> bytes:
    """UTF-8, behind a byte order mark if the page would be taken for anything else."""
    data = markup.encode()
    if markup.isascii():
        understood = decode_html(data)[0] == markup
    else:
        understood = sniff_html(data, None) == ("utf-8", True)
    return data if understood else "\ufeff".encode() + data


class _Context(NamedTuple):
    """How a parser will read what is written here."""

    language: str = "html"  # or "svg", "math", or the "math text" and "annotation" within that
    doubtful: bool = False  # Parsers may not take a <style> or <script> here for raw text.
    end_tags: tuple[str, ...] = ()  # Some parser ends an open element at these, even in a comment.


@dataclass(frozen=True, slots=True)
class _Tag:
    name: str  # As a parser reads it.
    opening: str  # The start tag, up to its attributes.
    start: str  # The whole start tag, if it has no attributes.
    end: str


class _Writer:
    """Collects the pieces of one result. `escape` writes a text or an attribute's value."""

    def __init__(self, escape: Callable[[str], str]) -> None:
        self._escape = escape
        self._pieces: list[str] = []
        self._plaintext_end = 0  # The number of pieces up to the end of a <plaintext>.
        # Pages repeat their tags and attributes a lot, so each is worked out once.
        self._ordinary_tags: dict[str, _Tag] = {}
        self._attribute_lists: dict[Element, str] = {}

    def markup(self, nodes: Iterable[Node]) -> str:
        for node in nodes:
            if is_document(node):
                self._write(node[children_start(node) :], _Context(), MAX_DEPTH)
            elif node[:1] != (ATTRS,):
                self._write([node], _Context(), MAX_DEPTH)
        if self._plaintext_end:
            following = self._pieces[self._plaintext_end :]
            if not all(piece.startswith("</") for piece in following):
                raise TreeError("nothing can follow <plaintext>, which has no end tag")
            del self._pieces[self._plaintext_end :]
        return "".join(self._pieces)

    def _write(  # noqa: C901, PLR0912 (a hot loop)
        self, nodes: Sequence[Any], context: _Context, depth_limit: int
    ) -> None:
        """Check and write some siblings. The benchmark pays for the shortcuts in this loop."""
        if depth_limit == 0 and any(map(is_element, nodes)):
            raise too_deep()
        pieces = self._pieces
        escape = self._escape
        ordinary_tags = self._ordinary_tags if context.language == "html" else {}
        for node in nodes:
            if type(node) is str:
                pieces.append(escape(node))
                continue
            if type(node) is not tuple or not node:
                raise not_a_node(node, nodes)
            tag = ordinary_tags.get(node[0])
            is_ordinary = tag is not None
            if tag is None:
                if type(node[0]) is not str:
                    raise not_a_node(node, nodes)
                if node[0] in SPECIAL:
                    check_special(node, nodes)
                    pieces.append(_special(node, context))
                    continue
                tag = _tag(node[0])
                if tag.name not in _NEEDS_CARE:
                    self._ordinary_tags[node[0]] = tag

            first = node[1] if len(node) > 1 else ""
            if type(first) is tuple and first and first[0] == ATTRS:
                pieces.append(tag.opening)
                pieces.append(self._attribute_lists.get(first) or self._attribute_list(first))
                content = node[2:]
            else:
                pieces.append(tag.start)
                content = node[1:]

            if is_ordinary:
                if len(content) == 1 and type(content[0]) is str:
                    pieces.append(escape(content[0]))
                elif content:
                    self._write(content, context, depth_limit - 1)
            elif _is_foreign(tag.name, context):
                if content:
                    self._write(content, _foreign_context(tag.name, node, context), depth_limit - 1)
            elif tag.name in VOID:
                if content and any(child != "" for child in content):
                    raise TreeError(f"<{tag.name}> cannot have children in HTML: {brief(node)}")
                continue
            elif tag.name in RAW_TEXT:
                self._write_raw_text(tag.name, node, content, context)
            else:
                self._prepare_for_content(tag.name, node, content)
                self._write(content, _html_context(tag.name, context), depth_limit - 1)
            pieces.append(tag.end)

    def _write_raw_text(
        self, name: str, node: Element, content: Element, context: _Context
    ) -> None:
        self._pieces.append(_raw_text(name, _only_text(node, content), context))
        if name == "plaintext" and not self._plaintext_end:
            self._plaintext_end = len(self._pieces)

    def _prepare_for_content(self, name: str, node: Element, content: Element) -> None:
        """Refuse markup in a <title>, and give a <pre> a newline for the parser to drop."""
        if name in ESCAPED_TEXT:
            _only_text(node, content)
        if name in DROPS_FIRST_NEWLINE and _starts_with_newline(content):
            self._pieces.append("\n")

    def _attribute_list(self, listed: Element) -> str:
        """The rest of a start tag: its attributes and its >."""
        markup = ""
        names = set()
        for pair in listed[1:]:
            if type(pair) is tuple and len(pair) == 2 and type(pair[0]) is type(pair[1]) is str:
                value = self._escape(pair[1])
            elif type(pair) is tuple and len(pair) == 1 and type(pair[0]) is str:
                value = ""
            else:
                raise not_an_attribute(pair, listed)
            if '"' in value:
                value = value.replace('"', "&quot;")
            opening, name = _attribute(pair[0])
            markup += f'{opening}{value}"'
            names.add(name)
        if len(names) < len(listed) - 1:
            raise TreeError(f"an attribute is given twice in {brief(listed)}")
        markup += ">"
        self._attribute_lists[listed] = markup
        return markup


def _escaped(content: str) -> str:
    """`escape_html` for a text that has no control characters."""
    if "&" in content or "<" in content or ">" in content or "\xa0" in content:
        content = content.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return content.replace("\xa0", "&nbsp;")
    return content


def escape_html(content: str) -> str:
    """The markup that reads back as this text."""
    if "\0" in content:
        raise TreeError(f"HTML cannot hold the NUL character in {brief(content)}")
    return _CONTROL.sub(lambda found: f"&#{ord(found[0])};", _escaped(content))


@lru_cache(maxsize=1024)
def _tag(name: str) -> _Tag:
    name = html_name(name)
    if not _TAG_NAME.fullmatch(name):
        raise TreeError(f"{brief(name)} cannot be a tag in HTML; try to_xml or to_sexp")
    return _Tag(_as_read(name), opening=f"<{name}", start=f"<{name}>", end=f"</{name}>")


@lru_cache(maxsize=1024)
def _attribute(name: str) -> tuple[str, str]:
    """What comes before the value, and the name as a parser reads it."""
    name = html_name(name)
    if not _ATTRIBUTE_NAME.fullmatch(name):
        raise TreeError(f"{brief(name)} cannot be the name of an attribute in HTML")
    return f' {name}="', _as_read(name)


def _as_read(name: str) -> str:
    return name.lower() if name.isascii() else name


def _is_foreign(name: str, context: _Context) -> bool:
    """Will a parser take this element for SVG or MathML?"""
    if context.language == "math text":
        return name in ("svg", "math", "mglyph", "malignmark")
    return context.language != "html" or name in ("svg", "math")


def _foreign_context(name: str, node: Element, context: _Context) -> _Context:
    """The context inside an SVG or MathML element."""
    language = context.language
    if language not in _HTML_INSIDE:
        language = "svg" if name == "svg" else "math"
    if name in _HTML_INSIDE[language]:
        language = "html" if language == "svg" else "math text"
    elif language == "math" and name == "annotation-xml":
        kind = attrs(node).get("encoding", "").lower()
        language = "html" if kind in ("text/html", "application/xhtml+xml") else "annotation"
    end_tags = context.end_tags
    if name in RAW_TEXT or name in ESCAPED_TEXT or name == "noscript":
        end_tags += (f"</{name}",)
    return _Context(language, doubtful=True, end_tags=end_tags)


def _html_context(name: str, context: _Context) -> _Context:
    """The context inside an HTML element."""
    doubtful = context.doubtful or name in ("select", "frameset")
    end_tags = context.end_tags
    if name == "noscript":
        end_tags += ("</noscript",)
    return _Context("html", doubtful, end_tags)


def _starts_with_newline(nodes: Element) -> bool:
    first = next(filter(None, nodes), "")
    return isinstance(first, str) and first.startswith("\n")


def _only_text(node: Element, content: Element) -> str:
    """The content of an element that can hold nothing but text."""
    for child in content:
        if type(child) is not str:
            raise TreeError(f"<{node[0]}> can hold only text in HTML: {brief(node)}")
    return "".join(content)


def _raw_text(name: str, content: str, context: _Context) -> str:
    """Raw text has no escapes, so it is written as it stands or not at all."""
    if (
        "\0" in content
        or (name != "plaintext" and _ends_elsewhere(name, content))
        or (context.doubtful and name != "noframes" and _MARKUP.search(content))
        or _has_end_tag(content, context)
    ):
        raise TreeError(f"the text of this <{name}> would read back as markup: {brief(content)}")
    return content


def _has_end_tag(content: str, context: _Context) -> bool:
    if not context.end_tags:
        return False
    return any(end_tag in content.lower() for end_tag in context.end_tags)


def _ends_elsewhere(name: str, content: str) -> bool:
    """Would the element end before its end tag, or run on past it?

    In a script, a <script> inside a comment hides the next </script>.
    """
    if name != "script" or "<!--" not in content:
        return bool(_END_TAG_OF[name].search(content))
    state = "script"
    for mark in _SCRIPT_MARK.findall(content):
        state = _SCRIPT_STATES.get((state, mark.lower()), state)
    return state in ("ended", "nested")


def _special(node: Element, context: _Context) -> str:
    """The markup for a comment, an instruction or a doctype."""
    if node[0] == COMMENT:
        unsafe = bool(_ENDS_COMMENT.search(node[1]))
        markup = f"<!--{node[1]}-->"
    elif node[0] == PI:
        unsafe = not _PI_TARGET.fullmatch(node[1]) or ">" in node[2]
        markup = f"<?{node[1]} {node[2]}?>"
    else:
        markup = doctype_markup(node)
        unsafe = ">" in markup[:-1] or bool(re.search(r"\s", node[2], re.ASCII))
    if unsafe or _has_end_tag(markup, context):
        raise TreeError(f"{brief(node)} would read back as other markup")
    return markup


def doctype_markup(node: Element) -> str:
    """The markup for a (*DECL* DOCTYPE name ...) node, in HTML or XML."""
    words = list(node[2:4])  # The name, and PUBLIC or SYSTEM.
    for identifier in node[4:]:
        if '"' not in identifier:
            words.append(f'"{identifier}"')
        elif "'" not in identifier:
            words.append(f"'{identifier}'")
        else:
            raise TreeError(f"{brief(node)} has an id with both kinds of quote")
    return f"<!DOCTYPE {' '.join(words)}>"
