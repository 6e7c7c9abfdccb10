"""XPath 1.0, evaluated by libxml2 on a mirror of the tree."""

import re
from collections.abc import Mapping
from typing import Any, TypeAlias

from shtml.errors import QueryError, brief
from shtml.markup.names import Names, Prefixes
from shtml.queries.query import OMITTED, Place, Query, mirrored, query_text
from shtml.tree.grammar import Tree, is_document, is_element
from shtml.tree.quoted import plain

Variables: TypeAlias = Mapping[str, str | float | bool] | None

LITERAL = r""""[^"]*"|'[^']*'"""
_NAME = r"[^\W\d][\w.-]*+"
_TOKEN = re.compile(
    rf"{LITERAL}|\$?(?P<prefix>{_NAME}):(?P<local>{_NAME}|\*)|(?P<id>id\s*\()|{_NAME}"
)
_MAY_SELECT_DOCUMENT = re.compile(r"\.|node\s*\(|/\s*($|[|)])")


def xpath(
    expr: str, tree: Tree = OMITTED, *, namespaces: Prefixes = None, variables: Variables = None
) -> Any:
    """The value of an XPath: a list of nodes, or a string, number or truth value.

    The node given is the context; a forest counts as the children of a document. Without a
    tree, gives a query.

    >>> xpath("li[2]/a/@href", ("ul", ("li",), ("li", ("a", ("@", ("href", "/x"))))))
    ['/x']
    """
    return XPath(expr, namespaces, variables).on(tree)


class XPath(Query):
    def __init__(self, expr: str, namespaces: Prefixes = None, variables: Variables = None) -> None:
        from lxml import etree

        from shtml.queries.xpath_mirror import fitted

        super().__init__(query_text("xpath", expr), namespaces)
        if not isinstance(variables, Mapping | None):
            raise self._error(f"variables= takes a dict, not {brief(variables)}")
        self.variables = {plain(name): plain(value) for name, value in (variables or {}).items()}
        for name, value in self.variables.items():
            if not isinstance(value, str | int | float):
                raise self._error(f"${name} must be a string, number or bool, not {brief(value)}")
        try:  # By itself, for it will be set inside a larger expression.
            etree.XPath(fitted(self.source))
        except etree.XPathError as error:
            raise self._error(str(error)) from None

    def __call__(self, tree: Tree) -> Any:
        mirror, value, has_document = self._evaluate(tree)
        if not isinstance(value, list):
            return value
        found: list[Any] = [tree] if has_document else []
        for item in value:
            if isinstance(item, tuple):  # A namespace node, whose value is its URI.
                found.append(item[1])
            else:
                first, *rest = [place[0] for place in mirror.places(item)]
                found.append("".join([first, *rest]) if rest else first)
        return found

    def places(self, tree: Tree) -> list[Place]:
        mirror, value, has_document = self._evaluate(tree)
        if not isinstance(value, list) or any(isinstance(item, tuple) for item in value):
            raise self._error(f"it gives {brief(value)}, not nodes")
        found: list[Place] = [(tree, 0, mirror.top)] if has_document else []
        return found + [place for item in value for place in mirror.places(item)]

    def _evaluate(self, tree: Tree) -> tuple[Any, Any, bool]:
        """The mirror, the value, and whether that includes the document, which lxml leaves out."""
        from lxml import etree

        from shtml.queries.xpath_mirror import Mirror, fitted, restored

        mirror = mirrored(tree, Mirror, ())
        names = Names.of(mirror.nodes, self.namespaces)
        if given := tuple((p, uri) for p, uri in names.given.items() if p in mirror.loose_prefixes):
            mirror = mirrored(tree, Mirror, given)
        expr, prefixes = self._translated(names, mirror.loose_prefixes)
        variables = {k: fitted(v) if isinstance(v, str) else v for k, v in self.variables.items()}
        values: list[Any] = []
        functions = {
            (None, "shtml-keep"): lambda _, value: values.append(value),
            (None, "shtml-id"): lambda _, *given: mirror.by_id(_words(*given)),
        }

        def evaluate(expr: str) -> Any:
            # lxml cannot start from the document node, but it can evaluate a predicate there.
            context = "/*" if is_element(tree) else "/self::node()"
            wrapped = f"{context}[shtml-keep({expr})]"
            etree.XPath(wrapped, namespaces=prefixes, extensions=functions)(
                mirror.handle, **variables
            )
            return values.pop()

        try:
            value = evaluate(expr)
            if not isinstance(value, list):
                return mirror, restored(value) if isinstance(value, str) else value, False
            may_have = is_document(tree) and _MAY_SELECT_DOCUMENT.search(
                re.sub(LITERAL, "''", expr)
            )
            return mirror, value, bool(may_have) and evaluate(f"count({expr})") > len(value)
        except etree.XPathError as error:
            raise self._error(str(error)) from None

    def _translated(self, names: Names, loose: set[str]) -> tuple[str, dict[str, str]]:
        """The expression as the mirror needs it, and the URIs of its prefixes."""
        from shtml.queries.xpath_mirror import fitted, fitted_uri

        prefixes = {}

        def translate(token: re.Match[str]) -> str:
            prefix = token["prefix"]
            if prefix in loose and token["local"] != "*" and not names.meanings(prefix):
                return f"*[name()='{token[0]}']"  # Such as o:p, which is just a name.
            if prefix and prefix != "xml":
                prefixes[prefix] = fitted_uri(names.uri(prefix))
            return "shtml-id(" if token["id"] else token[0]

        return _TOKEN.sub(translate, fitted(self.source)), prefixes

    def _error(self, problem: str) -> QueryError:
        return QueryError(
            f"cannot use the XPath {self.source!r}: {problem[:1].lower()}{problem[1:]}"
        )


def _words(value: Any = None, *more: Any) -> set[str]:
    if value is None or more:
        raise QueryError("XPath's id() takes one argument")
    items = value if isinstance(value, list) else [value]
    texts = ("".join(x.itertext()) if hasattr(x, "itertext") else str(x) for x in items)
    return {word for text in texts for word in text.split()}
