"""Writing XML, with the prefixes that the document came with."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from xml.parsers import expat

from shtml.errors import TreeError, brief
from shtml.markup.elements import XLINK, XML
from shtml.markup.names import NOT_IN_XML, XML_NAME, Names, Prefixes, with_names
from shtml.tree.fold import text
from shtml.tree.grammar import (
    ATTRS,
    COMMENT,
    PI,
    SPECIAL,
    TOP,
    Element,
    Node,
    Tree,
    attr_pairs,
    attrs,
    children,
    has_tag,
    is_document,
    is_element,
    is_text,
)
from shtml.tree.validation import as_forest
from shtml.writers.html import doctype_markup

_IN_TEXT = re.compile("[&<>\r\x7f-\x9f]")
_IN_VALUE = re.compile('[&<>"\t\n\r\x7f-\x9f]')
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"}
_DASH = re.compile(r"-(?=-|\Z)")
_PUBLIC_ID = re.compile(r"[-\w \r\n'()+,./:=?;!*#@$%]*", re.ASCII)
_DECLARATION = re.compile(r"xmlns(:[^:]+)?")
_COERCED_COLON = "U00003A"
_AS_TYPED = "\0"  # In a scope: the default namespace came from an xmlns attribute in the tree.


def write_xml(tree: Tree, *, namespaces: Prefixes = None) -> str:
    """The markup for a tree. What XML cannot hold is coerced, by the HTML standard's rules.

    >>> write_xml(("a:feed", ("a:title", "Q&A")), namespaces={"a": "urn:atom"})
    '<a:feed xmlns:a="urn:atom"><a:title>Q&amp;A</a:title></a:feed>'
    """
    out: list[str] = []
    for node, names in with_names(tree, namespaces):
        is_page = any(has_tag("html", top) for top in [node, *children(node)])
        XmlWriter(names, out, is_page).write([node], None)
    return fit_characters("".join(out))


def one_root(tree: Tree) -> Tree:
    """The tree, if an XML file can hold it."""
    nodes = children(tree) if is_document(tree) else as_forest(tree)
    has_words = any(is_text(node) and text(node).strip() for node in nodes)
    if sum(map(is_element, nodes)) != 1 or has_words:
        raise TreeError("an XML file holds exactly one element; put these nodes inside one")
    return tree


class XmlWriter:
    """Appends markup to `out`, and chooses a prefix for each namespace.

    If the tree `is_page`, a name with an undeclared prefix, such as o:p, is coerced. In a feed
    it is written as it was read.
    """

    def __init__(self, names: Names, out: list[str], is_page: bool = False) -> None:
        self._names = names
        self._out = out
        self._is_page = is_page
        self._known = list(names.declared)  # Pairs of a URI and a prefix.
        declared_uris = {uri for uri, _ in names.declared}
        for prefix, uri in names.given.items():
            if uri not in declared_uris:
                self._known.append((uri, prefix))
        self._prefixes: dict[str, list[str]] = {XML: ["xml"]}  # For each URI, the best first.
        for uri, prefix in sorted(self._known, key=lambda space: space[1] != ""):
            self._prefixes.setdefault(uri, []).append(prefix)

    def write(self, nodes: Iterable[Node], scope: dict[str, str] | None) -> None:
        """`scope` maps each prefix to its URI, and is None outside the root element."""
        for node in nodes:
            if isinstance(node, str):
                self._out.append(_escaped(_IN_TEXT, node))
            elif node[0] not in SPECIAL:
                name, opening, inner_scope = self.start_tag(node, scope)
                content = children(node)
                if content:
                    self._out.append(f"{opening}>")
                    self.write(content, inner_scope)
                    self._out.append(f"</{name}>")
                else:
                    self._out.append(f"{opening}/>")
            elif node[0] == TOP:
                self.write(children(node), scope)
            elif node[0] != ATTRS:
                self._out.append(_special(node))

    def start_tag(
        self, node: Element, outer: dict[str, str] | None
    ) -> tuple[str, str, dict[str, str]]:
        """The name as written, the start tag without its >, and the scope inside it."""
        given = attrs(node)
        uri, local = self._names.split(node[0])
        typed = _take_declarations(given)
        on_root = self._on_root(uri) if outer is None else {}
        scope = _Scope(outer or {"xml": XML}, on_root | typed)
        scope.fixed.update(typed)
        if "" in typed:
            scope.bound[_AS_TYPED] = typed[""]
        if uri is None and ":" not in local:
            scope.bind("", scope.bound.get(_AS_TYPED, ""))
        qualified = self._qualified(uri, local, scope, may_be_default=True)

        attributes = {}
        for key, value in given.items():
            attributes[self._qualified(*self._names.split(key), scope)] = value
        if len(attributes) + len(typed) < len(attr_pairs(node)):
            raise TreeError(f"an attribute is given twice in {brief(node[1])}")
        markup = ""
        for key, value in (scope.declarations() | attributes).items():
            markup += f" {_name(key)}={quoted_value(value)}"
        name = _name(qualified)
        return name, f"<{name}{markup}", scope.bound

    def _on_root(self, root_uri: str | None) -> dict[str, str]:
        """The prefixes that the root element declares, with their URIs."""
        found: dict[str, str] = {}
        default = self._names.default_on(root_uri)
        for uri, prefix in self._known:
            if prefix or uri == default:
                found.setdefault(prefix, uri)
        return found

    def _qualified(
        self, uri: str | None, local: str, scope: "_Scope", may_be_default: bool = False
    ) -> str:
        """A name with its prefix, which is bound in the scope if it was not yet."""
        if uri is None:
            return self._without_namespace(local, scope)
        prefix = self._prefix_for(uri, scope, may_be_default)
        scope.bind(prefix, uri)
        return f"{prefix}:{local}" if prefix else local

    def _without_namespace(self, name: str, scope: "_Scope") -> str:
        """A name that is in no namespace, though it may have a colon."""
        if name.startswith("xmlns:"):  # Neither an element nor a bad declaration may have it.
            return name.replace(":", _COERCED_COLON)
        if name.startswith("xlink:") and "xlink" not in scope.bound:  # HTML implies it.
            scope.bind("xlink", XLINK)
        prefix, _, _ = name.rpartition(":")
        if self._is_page and prefix not in scope.bound:
            return name.replace(":", _COERCED_COLON)
        return name

    def _prefix_for(self, uri: str, scope: "_Scope", may_be_default: bool) -> str:
        """One of the document's own prefixes if it is free here, or else ns1, ns2 and so on."""
        for prefix in self._prefixes.get(uri, [""]):
            if (prefix or may_be_default) and scope.can_bind(prefix, uri):
                return prefix
        number = 1
        while scope.bound.get(f"ns{number}", uri) != uri:
            number += 1
        return f"ns{number}"


def _take_declarations(attributes: dict[str, str]) -> dict[str, str]:
    """Remove the valid xmlns attributes, and return each one's prefix and URI."""
    declared = {}
    for name, uri in list(attributes.items()):
        if _DECLARATION.fullmatch(name) and (uri or name == "xmlns"):
            _, _, prefix = name.partition(":")
            declared[prefix] = attributes.pop(name)
    return declared


class _Scope:
    """The prefixes at one element: all that are `bound`, and those that it declares."""

    def __init__(self, outer: dict[str, str], new: dict[str, str]) -> None:
        self.bound = outer | new
        self.new = new
        self.fixed: set[str] = set()  # This element relies on these.

    def can_bind(self, prefix: str, uri: str) -> bool:
        return prefix not in self.fixed or self.bound.get(prefix) == uri

    def declarations(self) -> dict[str, str]:
        """The xmlns attributes that this element needs."""
        return {f"xmlns:{prefix}" if prefix else "xmlns": uri for prefix, uri in self.new.items()}

    def bind(self, prefix: str, uri: str) -> None:
        if self.bound.get(prefix, "") != uri:
            self.bound[prefix] = uri
            self.new[prefix] = uri
        self.fixed.add(prefix)


def _escaped(special: re.Pattern[str], content: str) -> str:
    return special.sub(lambda found: _ENTITIES.get(found[0]) or f"&#{ord(found[0])};", content)


@lru_cache(maxsize=1024)
def _name(name: str) -> str:
    """The name, with each character that cannot stand where it does written as U and its code."""
    if not name:
        raise TreeError("a name cannot be empty in XML")
    written = ""
    for index, character in enumerate(name):
        if character == ":":
            is_allowed = 0 < index < len(name) - 1
        elif index == 0:
            is_allowed = _is_name(character)
        else:
            is_allowed = _is_name("a" + character)  # A digit, for one, may only follow a letter.
        written += character if is_allowed else f"U{ord(character):06X}"
    return written


def _is_name(name: str) -> bool:
    """Is this a name in XML? expat is asked too, as it allows fewer letters than the standard."""
    with suppress(expat.ExpatError, UnicodeError):
        return bool(XML_NAME.fullmatch(name) and expat.ParserCreate().Parse(f"<{name}/>", True))
    return False


def fit_characters(markup: str) -> str:
    """Replace the characters that XML cannot hold, even as references."""
    return NOT_IN_XML.sub(lambda found: " " if found[0] == "\f" else "\ufffd", markup)


def _special(node: Element) -> str:
    """The markup for a comment, an instruction or a doctype."""
    if node[0] == COMMENT:
        return f"<!--{_DASH.sub('- ', node[1])}-->"
    if node[0] == PI:
        if "?>" in node[2] or node[1].lower() == "xml":
            raise TreeError(f"{brief(node)} would read back as other markup")
        target = _name(node[1])
        return f"<?{target} {node[2]}?>" if node[2] else f"<?{target}?>"
    return _doctype(node)


def _doctype(node: Element) -> str:
    """A doctype, without what only HTML allows in one."""
    name, *ids = node[2:]
    if not name:
        return ""
    if ids and ids[0] == "PUBLIC":
        if not _PUBLIC_ID.fullmatch(ids[1]):
            ids = []
        elif len(ids) == 2:
            ids.append("")  # XML wants a system id after a public one.
    return doctype_markup((*node[:2], _name(name), *ids))


def quoted_value(value: str) -> str:
    """An attribute's value, in its quotes."""
    return f'"{_escaped(_IN_VALUE, value)}"'


def escape_xml(content: str) -> str:
    """The markup for a text."""
    return fit_characters(_escaped(_IN_TEXT, content))
