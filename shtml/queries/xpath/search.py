"""Evaluating an XPath."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeAlias

from shtml.errors import LimitError, QueryError, brief
from shtml.markup.names import Names, Prefixes
from shtml.queries.query import OMITTED, Query, no_context, query_text
from shtml.tree.checking import refuse_source
from shtml.tree.cursor import Cursor, cursors, holds_cursors
from shtml.tree.grammar import Tree, is_document, is_text
from shtml.tree.plain import plain
from shtml.tree.walk import outermost

Variables: TypeAlias = Mapping[str, str | float | bool] | None

LITERAL = r""""[^"]*"|'[^']*'"""
_NAME = r"[^\W\d][\w.-]*+"
_TOKEN = re.compile(
    rf"""{LITERAL} | \$?(?P<prefix>{_NAME}):(?P<local>{_NAME}|\*)
       | (?P<function>{_NAME})\s*\( | \$?{_NAME} | [()]""",
    re.VERBOSE,
)
_MAY_SELECT_DOCUMENT = re.compile(r"\.|node\s*\(|/\s*($|[|)])")
_LEAVES = re.compile(
    r"\s*(\.\s*/\s*)?(\.\.|(parent|ancestor|ancestor-or-self|(following|preceding)(-sibling)?)\s*::)"
)
_BETWEEN_PATHS = re.compile(r"[(|,=<>+]|\s(?:and|or|div|mod|-|\*)\s")


def xpath(
    expr: str, tree: Tree = OMITTED, *, namespaces: Prefixes = None, variables: Variables = None
) -> Any:
    """The value of an XPath: a list of nodes, or a string, number or truth value.

    The node or cursor given is the context. Without a tree, gives a query.

    >>> xpath("li[2]/a/@href", ("ul", ("li",), ("li", ("a", ("@", ("href", "/x"))))))
    ['/x']
    """
    return XPath(expr, namespaces, variables).on(tree)


class XPath(Query):
    def __init__(self, expr: str, namespaces: Prefixes = None, variables: Variables = None) -> None:
        from lxml import etree

        from shtml.queries.xpath.copying import escape

        super().__init__(query_text("xpath", expr), namespaces)
        if not isinstance(variables, Mapping | None):
            raise self._error(f"variables= takes a dict, not {brief(variables)}")
        self.variables = {plain(name): plain(value) for name, value in (variables or {}).items()}
        for name, value in self.variables.items():
            if not isinstance(value, str | int | float):
                raise self._error(f"${name} must be a string, number or bool, not {brief(value)}")
        with self._reporting():  # By itself, because it will be set inside a larger expression.
            etree.XPath(escape(self.source))

    def __call__(self, tree: Tree) -> Any:
        refuse_source(tree)
        start, *others = cursors(tree)
        if others:
            return super().__call__(tree)
        value = self._evaluate(start, not holds_cursors(tree), locates_texts=False)
        if not isinstance(value, list):
            return value
        return [item if isinstance(item, str) else item[0].node for item in value]

    def find(self, start: Cursor, is_bare: bool) -> list[Cursor]:
        value = self._evaluate(start, is_bare, locates_texts=True)
        if not isinstance(value, list) or any(isinstance(item, str) for item in value):
            raise self._error(f"it gives {brief(value)}, not nodes")
        return [at for item in value for at in item]

    def _evaluate(self, start: Cursor, is_bare: bool, locates_texts: bool) -> Any:
        """A node-set is a list with, for each node, its cursors or else its text."""
        from lxml import etree

        from shtml.queries.xpath.copying import escape, unescape

        if is_bare:
            self._refuse_leaving(start)
        top, names = start.top(), Names.at(next(iter(outermost(start)), start), self.namespaces)
        with self._reporting():
            mirror = _mirror(top, names)
            expr, prefixes = self._translate(names, mirror.loose_prefixes)
            values: list[Any] = []
            functions = {
                (None, "shtml-keep"): lambda _, value: values.append(value),
                (None, "shtml-id"): lambda _, *given: mirror.by_id(_words(*given)),
                (None, "shtml-name"): lambda _, name: escape(unescape(name)),
            }
            variables = {k: escape(v) if is_text(v) else v for k, v in self.variables.items()}
            element, way = mirror.context(start)

            def evaluate(expr: str) -> Any:
                # lxml can start only from an element, but it can evaluate a predicate anywhere.
                whole = f"({way})[shtml-keep({expr})]"
                etree.XPath(whole, namespaces=prefixes, extensions=functions)(element, **variables)
                return values.pop() if values else []

            value = evaluate(expr)
            if not isinstance(value, list):
                return unescape(value) if isinstance(value, str) else value
            locate = mirror.locator(top)
            found = [
                item[1]
                if isinstance(item, tuple)  # A namespace node, whose value is its URI.
                else unescape(item)
                if isinstance(item, str) and not locates_texts
                else locate(item)
                for item in value
            ]
            # lxml leaves the document node out of a result.
            may_have = is_document(top) and _MAY_SELECT_DOCUMENT.search(re.sub(LITERAL, "''", expr))
            return (
                [[top], *found] if may_have and evaluate(f"count({expr})") > len(value) else found
            )

    def _translate(self, names: Names, loose: set[str]) -> tuple[str, dict[str, str]]:
        """The expression as the mirror needs it, and the URIs of its prefixes."""
        from shtml.queries.xpath.copying import escape, escape_name, escape_uri

        prefixes, closers = {}, list[str]()

        def translate(token: re.Match[str]) -> str:
            prefix, function = token["prefix"], token["function"]
            if token[0] == ")":
                return closers.pop()
            if function or token[0] == "(":
                is_name = function in ("name", "local-name")
                closers.append("))" if is_name else ")")
                return "shtml-id(" if function == "id" else "shtml-name(" * is_name + token[0]
            is_loose = prefix in loose and token["local"] != "*" and not names.meanings(prefix)
            if is_loose or token[0] == "xmlns":  # Such as o:p, which is just a name.
                return f"*[name()='{escape_name(token[0])}']"
            if prefix and prefix != "xml":
                prefixes[prefix] = escape_uri(names.uri(prefix))
            return token[0]

        return _TOKEN.sub(translate, escape(self.source)), prefixes

    def _refuse_leaving(self, start: Cursor) -> None:
        outline, count = re.subn(LITERAL, "", self.source)[0], 1
        while count:
            outline, count = re.subn(r"\[[^][]*\]", "", outline)
        is_anchored = type(start.node) is list and re.search(r"(^|[(|])\s*/", outline)
        leaves = any(map(_LEAVES.match, _BETWEEN_PATHS.split(outline)))
        if leaves and not (is_document(start) or is_anchored):
            raise no_context(self)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        from lxml import etree

        try:
            yield
        except etree.LxmlError as error:
            lacking = (etree.ErrorTypes.ERR_NO_MEMORY, etree.ErrorTypes.XPATH_MEMORY_ERROR)
            if any(entry.type in lacking for entry in error.error_log[-1:]):
                raise LimitError("there is not enough memory for XPath on this tree") from None
            raise self._error(str(error)) from None

    def _error(self, problem: str) -> QueryError:
        return QueryError(
            f"cannot use the XPath {self.source!r}: {problem[:1].lower()}{problem[1:]}"
        )


def _mirror(top: Cursor, names: Names) -> Any:
    """The mirror that lives with this cursor. `namespaces=` may make a loose prefix a real one."""
    from shtml.queries.xpath.mirror import Mirror

    mirrors = top.facts.setdefault(Mirror, {})
    if () not in mirrors:
        mirrors[()] = Mirror(top)
    given = tuple((p, uri) for p, uri in names.given.items() if p in mirrors[()].loose_prefixes)
    if given not in mirrors:
        mirrors[given] = Mirror(top, dict(given))
    return mirrors[given]


def _words(value: Any = None, *more: Any) -> set[str]:
    if value is None or more:
        raise QueryError("XPath's id() takes one argument")
    items = value if isinstance(value, list) else [value]
    texts = ("".join(x.itertext()) if hasattr(x, "itertext") else str(x) for x in items)
    return {word for text in texts for word in text.split()}
