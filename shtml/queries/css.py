"""CSS selectors, matched by turbohtml on a mirror of the tree."""

import re
from typing import Any, overload

from shtml.errors import QueryError
from shtml.queries.query import OMITTED, Place, Query, bare_namespaces, mirrored, query_text
from shtml.queries.selector import invalid, tokens, unescape
from shtml.readers.building import paused_collector
from shtml.tree.grammar import ATTRS, SPECIAL, TOP, Element, Forest, Tree
from shtml.tree.names import Names, Prefixes
from shtml.tree.vocabulary import html_name

_PLAIN_NAME = re.compile("[a-z][a-z0-9_-]*")
_ROOT, _EMPTY = "§root", "§empty"  # Attributes that mark elements of the mirror.
_OPTION = "select :is(option:enabled, :has(option:enabled))"
_RESPELT = {  # The pseudo-classes on which the engine, on a mirror, would differ from a browser.
    ":root": f"[{_ROOT}]",
    ":scope": f"[{_ROOT}]",
    ":empty": f"[{_EMPTY}]",
    ":required": ":required:not([type=hidden])",
    # A drop-down in which nothing is `selected` shows its first option.
    ":checked": ":is(:checked, select:not([multiple], [size]:not([size='1']), :has([selected])) "
    f"option:enabled:not({_OPTION} ~ *, {_OPTION} ~ optgroup *))",
}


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
        names = Names.of(mirror.nodes, self.namespaces)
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
    return _RESPELT.get(token[0].lower(), token[0])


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
        spaces: set[str | None] = bare if prefix is None else {None}
        if prefix and prefix != "*":
            spaces = {names.uri(unescape(prefix))}
        found = {self._spelling[local]} if prefix is None and local in self._spelling else set()
        for name in self.qualified if prefix is None else self:
            uri, own = names.split(name)
            if (prefix == "*" or uri in spaces) and local in (None, own.lower()):
                found.add(self[name])
        return sorted(found)


class _Mirror:
    def __init__(self, nodes: Forest) -> None:
        import turbohtml

        self._element: Any = turbohtml.Element
        self.nodes = nodes
        self.tags, self.keys = _Spellings(), _Spellings(reserved="lang")
        self.places: dict[Any, Place] = {}
        self.top = turbohtml.DocumentFragment()
        with paused_collector():
            self._add_children((tuple(nodes), 0, None), self.top)
        for top in self.top.children:
            top.attrs[_ROOT] = ""  # type: ignore[attr-defined]
        for key in [self.keys[name] for name in ("lang", "xml:lang") if name in self.keys]:
            for element in self.top.select(f"[{key}]"):  # :lang() goes by either.
                element.attrs["lang"] = element.attr(key)

    def _add_children(self, place: Place, parent: Any) -> bool:
        """The hot loop of a first query. Returns whether there were any children."""
        found, index = False, -1
        for node in place[0]:
            index += 1
            if type(node) is str:
                found = found or bool(index and node)
            elif (name := node[0]) not in SPECIAL:
                found, attrs, first = True, {}, 1
                if len(node) > 1 and type(listed := node[1]) is tuple and listed[0] == ATTRS:
                    first = 2
                    for pair in listed[:0:-1]:
                        attrs[self.keys[pair[0]]] = pair[1] if len(pair) > 1 else ""
                element = self._element(self.tags[name], attrs)
                parent.append(element)
                self.places[element] = own = (node, index, place)
                has_one_text = len(node) == first + 1 and type(node[first]) is str and node[first]
                if not (has_one_text or self._add_children(own, element)):
                    element.attrs[_EMPTY] = ""
            elif name == TOP:
                self._add_children((node, index, place), parent)
        return found
