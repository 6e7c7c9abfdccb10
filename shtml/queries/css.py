"""CSS selectors, matched by turbohtml on a mirror of the tree."""

import re
from typing import Any, overload

from shtml.errors import QueryError
from shtml.markup.names import Names, Prefixes
from shtml.queries.css_mirror import Mirror
from shtml.queries.query import OMITTED, Place, Query, bare_namespaces, mirrored, query_text
from shtml.queries.selector import invalid, tokens
from shtml.queries.states import LENT_LANG, respelt
from shtml.tree.grammar import Element, Tree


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

        mirror = mirrored(tree, Mirror)
        names = Names.of(mirror.nodes, self.namespaces)
        bare = bare_namespaces(mirror.nodes, self.namespaces) if mirror.tags.qualified else set()
        translated = "".join(_translate(token, mirror, names, bare) for token in self.tokens)
        try:
            return [mirror.places[found] for found in mirror.top.select(translated)]
        except (SelectorSyntaxError, RecursionError) as error:
            problem = re.sub(r'^.*": | at position \d+$', "", str(error), flags=re.DOTALL)
            raise invalid(self.source, problem) from None


def _translate(token: re.Match[str], mirror: Mirror, names: Names, bare: set[str | None]) -> str:
    """Spell a name as the choice of all the mirror's names that it matches."""
    if token.lastgroup == "type":
        if token["name"] == "*" and token["prefix"] in (None, "*"):
            return "*"
        choices = mirror.tags.matching(token["prefix"], token["name"], names, bare)
        return choices[0] if len(choices) == 1 else f":is({','.join(choices or ['§none'])})"
    if token.lastgroup == "attribute":
        choices = mirror.keys.matching(token["key_prefix"], token["key"], names, {None})
        tests = [f"[{key}{token['test']}]" for key in choices or ["§none"]]
        if "lang" in choices:
            tests[choices.index("lang")] += f":not([{LENT_LANG}])"
        return tests[0] if len(tests) == 1 else f":is({','.join(tests)})"
    return respelt(token[0], mirror) if token.lastgroup in ("pseudo", "whole_pseudo") else token[0]
