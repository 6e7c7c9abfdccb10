"""CSS selectors, matched by turbohtml on a mirror of the tree."""

import re
from typing import Any, overload

from shtml.errors import QueryError
from shtml.queries.query import OMITTED, Place, Query, bare_namespaces, mirrored, query_text
from shtml.queries.selector import invalid, tokens, unescape
from shtml.tree.grammar import ATTRS, SPECIAL, TOP, Element, Forest, Tree
from shtml.tree.names import Names, Prefixes
from shtml.tree.vocabulary import html_name

_PLAIN_NAME = re.compile("[a-z][a-z0-9_-]*")
# Marks on the mirror stand in for the pseudo-classes that the engine gets wrong there.
_ROOT, _EMPTY = "§root", "§empty"
_MARKS = {":root": f"[{_ROOT}]", ":scope": f"[{_ROOT}]", ":empty": f"[{_EMPTY}]"}


@overload
def css(selector: str, *, namespaces: Prefixes = None) -> Query: ...
@overload
def css(selector: str, tree: Tree, *, namespaces: Prefixes = None) -> list[Element]: ...
def css(selector: str, tree: Tree = OMITTED, *, namespaces: Prefixes = None) -> Any:
    """The elements that match a selector, the one given included. Without a tree, a query.

    >>> css("li:has(b)", ("ul", ("li", "one"), ("li", ("b", "two"))))
    [('li', ('b', 'two'))]
    """
    return Css(selector, namespaces).on(tree)


def css_one(selector: str, tree: Tree, *, namespaces: Prefixes = None) -> Element:
    """The first match. It is an error if there is none.

    >>> css_one("li", ("ul", ("li", "one"), ("li", "two")))
    ('li', 'one')
    """
    for found in css(selector, tree, namespaces=namespaces):
        return found
    raise QueryError(f"nothing matches {selector!r}; why(selector, tree) says where it fails")


class Css(Query):
    def __init__(self, selector: str, namespaces: Prefixes = None) -> None:
        super().__init__(query_text("css", selector), namespaces)
        self.tokens = list(tokens(self.source))

    def places(self, tree: Tree) -> list[Place]:
        from turbohtml import SelectorSyntaxError

        mirror = mirrored(tree, _Mirror)
        names = Names(mirror.nodes[0] if len(mirror.nodes) == 1 else "", self.namespaces)
        bare = bare_namespaces(mirror.nodes, self.namespaces) if mirror.tags.qualified else set()
        translated = "".join(_translate(token, mirror, names, bare) for token in self.tokens)
        try:
            return [mirror.places[found] for found in mirror.top.select(translated)]
        except (SelectorSyntaxError, RecursionError) as error:
            problem = re.sub(r'^.*": | at position \d+$', "", str(error), flags=re.DOTALL)
            raise invalid(self.source, problem) from None


def _translate(token: re.Match[str], mirror: "_Mirror", names: Names, bare: set[str | None]) -> str:
    """Spell a name as the choice of all the mirror's names that it matches."""
    if token.lastgroup == "type":
        if token["name"] == "*" and token["prefix"] in (None, "*"):
            return "*"
        choices = mirror.tags.matching(token["prefix"], token["name"], names, bare)
        return choices[0] if len(choices) == 1 else f":is({','.join(choices or ['§none'])})"
    if token.lastgroup == "attribute":
        choices = mirror.keys.matching(token["key_prefix"], token["key"], names, {None})
        tests = [f"[{key}{token['test']}]" for key in choices or ["§none"]]
        return tests[0] if len(tests) == 1 else f":is({','.join(tests)})"
    return _MARKS.get(token[0].lower(), token[0])


class _Spellings(dict[str, str]):
    """Each name in a tree, to one that the engine accepts and that no other name has."""

    def __init__(self, reserved: str = "") -> None:
        self.qualified: list[str] = []
        self._owners = {reserved: "§"}  # Each spelling, to the name in lower case that has it.
        self._spelling: dict[str, str] = {}

    def __missing__(self, name: str) -> str:
        lower = name.lower()
        if lower not in self._spelling:
            plain = html_name(name).lower()
            if not _PLAIN_NAME.fullmatch(plain) or plain in self._owners:
                plain = f"§{len(self._spelling)}"
            self._spelling[lower], self._owners[plain] = plain, lower
        if ":" in name:
            self.qualified.append(name)
        self[name] = self._spelling[lower]
        return self[name]

    def matching(
        self, prefix: str | None, spelt: str, names: Names, bare: set[str | None]
    ) -> list[str]:
        local = None if spelt == "*" else unescape(spelt).lower()
        spaces = (
            bare
            if prefix is None
            else {names.uri(unescape(prefix))}
            if prefix.strip("*")
            else {None}
        )
        found = {self._spelling[local]} if prefix is None and local in self._spelling else set()
        for name in self.qualified if prefix is None else self:
            uri, own = names.split(name)
            if (prefix == "*" or uri in spaces) and local in (None, own.lower()):
                found.add(self[name])
        return sorted(found)


class _Mirror:
    def __init__(self, nodes: Forest) -> None:
        import turbohtml

        self._element, self._text = turbohtml.Element, turbohtml.Text
        self.nodes = nodes
        self.tags, self.keys = _Spellings(), _Spellings(reserved="lang")
        self.places: dict[Any, Place] = {}
        self.top = turbohtml.DocumentFragment()
        self._add_children((nodes, 0, None), self.top, False)
        for top in self.top.children:
            top.attrs[_ROOT] = ""  # type: ignore[attr-defined]

    def _add_children(self, place: Place, parent: Any, with_text: bool) -> bool:
        """Returns whether there were any. Only :dir() reads text, and only under dir=auto."""
        tags, keys, found = self.tags, self.keys, False
        for index, node in enumerate(place[0]):
            if type(node) is str:
                if index and node:
                    found = True
                    if with_text:
                        parent.append(self._text(node))
            elif node[0] not in SPECIAL:
                found, attrs, reads_text = True, {}, with_text or node[0] == "bdi"
                if len(node) > 1 and type(first := node[1]) is tuple and first[0] == ATTRS:
                    for pair in first[:0:-1]:
                        attrs[keys[pair[0]]] = value = pair[1] if len(pair) > 1 else ""
                        if pair[0] in ("lang", "xml:lang"):
                            attrs["lang"] = value
                    reads_text = reads_text or attrs.get("dir") == "auto"
                element = self._element(tags[node[0]], attrs)
                parent.append(element)
                self.places[element] = own = (node, index, place)
                if not self._add_children(own, element, reads_text):
                    element.attrs[_EMPTY] = ""
            elif node[0] == TOP:
                self._add_children((node, index, place), parent, False)
        return found
