"""Writing HTML in which text stays text."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from shtml.errors import TreeError, brief
from shtml.stream.source import decode_html, sniff_html
from shtml.tree.grammar import (
    ATTRS,
    COMMENT,
    PI,
    SPECIAL,
    TOP,
    Element,
    Node,
    Tree,
    as_forest,
    attributes,
    inside,
)
from shtml.tree.vocabulary import DROPS_FIRST_NEWLINE, ESCAPED_TEXT, RAW_TEXT, VOID, html_name

_TAG_NAME = re.compile(r"[a-zA-Z][^\t\n\f\r />\0]*")
_ATTRIBUTE_NAME = re.compile(r"[^\t\n\f\r />\0][^\t\n\f\r />=\0]*")
_PI_TARGET = re.compile(r"(?!xml$|xml-stylesheet$)[a-z_][a-z0-9_-]*", re.IGNORECASE | re.ASCII)
_ENDS_COMMENT = re.compile(r"\A-?>|--!?>|\0")
_MARKUP = re.compile(r"<[a-zA-Z/!?]")
_IN_TEXT = re.compile("[&<>\xa0\0-\x08\x0b\x0d-\x1f\x7f]")
_IN_VALUE = re.compile('["&<>\xa0\0-\x08\x0b\x0d-\x1f\x7f]')
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\xa0": "&nbsp;"}
_HTML_INSIDE = {
    "svg": {"foreignobject", "desc", "title"},
    "math": {"mi", "mo", "mn", "ms", "mtext"},
}
_NEEDS_CARE = RAW_TEXT | ESCAPED_TEXT | DROPS_FIRST_NEWLINE | VOID
_NEEDS_CARE |= {"svg", "math", "select", "frameset", "noscript"}
_PLAINTEXT_END = "</plaintext\0>"  # A mark, which no tree can produce, for where output must stop.


def to_html(tree: Tree) -> str:
    """HTML that reads back as this tree. What would read back as other markup is refused.

    >>> to_html(("p", ("@", ("id", "x")), "1 < 2", ("br",)))
    '<p id="x">1 &lt; 2<br></p>'
    """
    out: list[str] = []
    _write(as_forest(tree), out, _Context())
    if _PLAINTEXT_END in out:
        end = out.index(_PLAINTEXT_END)
        if not all(piece.startswith("</") for piece in out[end + 1 :]):
            raise TreeError("nothing can follow <plaintext>, which has no end tag")
        del out[end:]
    return "".join(out)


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
    enders: tuple[str, ...] = ()  # Some parser ends an open element at these, even in a comment.


def _write(nodes: Iterable[Node], out: list[str], context: _Context) -> None:
    for node in nodes:
        if isinstance(node, str):
            out.append(_IN_TEXT.sub(_entity, node))
        elif node[0] not in SPECIAL:
            name, lower, end_tag = _tag(node[0])
            first = node[1] if len(node) > 1 else ""
            if type(first) is tuple and first[0] == ATTRS:
                out.append(f"<{name}{_attributes(first)}>")
                nodes_inside = node[2:]
            else:
                out.append(f"<{name}>")
                nodes_inside = node[1:]
            if lower not in _NEEDS_CARE and context.language == "html":
                _write(nodes_inside, out, context)
            elif _is_foreign(lower, context):
                _write(nodes_inside, out, _foreign_context(lower, node, context))
            elif lower in VOID:
                if any(nodes_inside):
                    raise TreeError(f"<{name}> cannot have children in HTML: {brief(node)}")
                continue
            elif lower in RAW_TEXT:
                out.append(_raw_text(lower, node, context))
                end_tag = _PLAINTEXT_END if lower == "plaintext" else end_tag
            else:
                if lower in ESCAPED_TEXT:
                    _only_text(node)
                if lower in DROPS_FIRST_NEWLINE and _starts_with_newline(nodes_inside):
                    out.append("\n")
                _write(nodes_inside, out, _html_context(lower, context))
            out.append(end_tag)
        elif node[0] == TOP:
            _write(node[1:], out, context)
        elif node[0] != ATTRS:
            out.append(_special(node, context))


def _entity(found: re.Match[str]) -> str:
    if found[0] == "\0":
        raise TreeError(f"HTML cannot hold the NUL character in {brief(found.string)}")
    return _ENTITIES.get(found[0]) or f"&#{ord(found[0])};"


@lru_cache(maxsize=1024)
def _tag(name: str) -> tuple[str, str, str]:
    name = html_name(name)
    if not _TAG_NAME.fullmatch(name):
        raise TreeError(f"{brief(name)} cannot be a tag in HTML; try to_xml or to_sexp")
    return name, name.lower() if name.isascii() else name, f"</{name}>"


@lru_cache(maxsize=1024)
def _attribute_name(name: str) -> str:
    name = html_name(name)
    if not _ATTRIBUTE_NAME.fullmatch(name):
        raise TreeError(f"{brief(name)} cannot be the name of an attribute in HTML")
    return name


def _attributes(attrs: Element) -> str:
    written = {}
    for pair in attrs[1:]:
        value = _IN_VALUE.sub(_entity, pair[1]) if len(pair) > 1 else ""
        written[pair[0]] = f' {_attribute_name(pair[0])}="{value}"'
    if len(written) < len(attrs) - 1:
        raise TreeError(f"an attribute is given twice in {brief(attrs)}")
    return "".join(written.values())


def _is_foreign(name: str, context: _Context) -> bool:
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
        kind = attributes(node).get("encoding", "").lower()
        language = "html" if kind in ("text/html", "application/xhtml+xml") else "annotation"
    may_be_raw = name in RAW_TEXT or name in ESCAPED_TEXT or name == "noscript"
    return _Context(language, True, context.enders + (f"</{name}",) * may_be_raw)


def _html_context(name: str, context: _Context) -> _Context:
    return _Context(
        doubtful=context.doubtful or name in ("select", "frameset"),
        enders=context.enders + ("</noscript",) * (name == "noscript"),
    )


def _starts_with_newline(nodes: Element) -> bool:
    first = next(filter(None, nodes), "")
    return isinstance(first, str) and first.startswith("\n")


def _only_text(node: Element) -> str:
    if not all(isinstance(child, str) for child in inside(node)):
        raise TreeError(f"<{node[0]}> can hold only text in HTML: {brief(node)}")
    return "".join(inside(node))


def _raw_text(name: str, node: Element, context: _Context) -> str:
    """Raw text has no escapes, so it is written as it stands or not at all."""
    content = _only_text(node)
    if (
        "\0" in content
        or (name != "plaintext" and _ends_elsewhere(name, content))
        or (context.doubtful and name != "noframes" and _MARKUP.search(content))
        or (name != "iframe" and _has_ender(content, context))
    ):
        raise TreeError(f"the text of this <{name}> would read back as markup: {brief(content)}")
    return content


def _has_ender(content: str, context: _Context) -> bool:
    return any(ender in content.lower() for ender in context.enders)


def _ends_elsewhere(name: str, content: str) -> bool:
    """Would the element end before its end tag, or run on past it?"""
    if "</" not in content and "<!--" not in content:
        return False
    from turbohtml import tokenize

    _, body, *rest = tokenize(f"<{name}>{content}</{name}>")
    return len(rest) != 1 or body.data != content.replace("\r\n", "\n").replace("\r", "\n")


def _special(node: Element, context: _Context) -> str:
    if node[0] == COMMENT:
        unsafe, markup = bool(_ENDS_COMMENT.search(node[1])), f"<!--{node[1]}-->"
    elif node[0] == PI:
        unsafe = not _PI_TARGET.fullmatch(node[1]) or ">" in node[2]
        markup = f"<?{node[1]} {node[2]}?>"
    else:
        markup = doctype_markup(node)
        unsafe = ">" in markup[:-1] or bool(re.search(r"\s", node[2], re.ASCII))
    if unsafe or _has_ender(markup, context):
        raise TreeError(f"{brief(node)} would read back as other markup")
    return markup


def doctype_markup(node: Element) -> str:
    ids = [f"'{part}'" if '"' in part else f'"{part}"' for part in node[4:]]
    if any('"' in part and "'" in part for part in node[4:]):
        raise TreeError(f"{brief(node)} has an id with both kinds of quote")
    return f"<!DOCTYPE {' '.join([*node[2:4], *ids])}>"
