"""The evaluator, which has libxml2 work out an XPath on the mirror of a tree."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from lxml import etree

from shtml.errors import LimitError, QueryError, brief
from shtml.markup.names import Names, Prefixes
from shtml.queries.xpath.copier import escape, escape_name, escape_uri, unescape
from shtml.queries.xpath.mirror import Locator, Mirror
from shtml.queries.xpath.syntax import (
    EVERYTHING,
    LITERAL,
    Needs,
    invalid_xpath,
    may_select_document,
    needs_of,
)
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import is_document

_NAME = r"[^\W\d][\w.-]*+"
_TOKEN = re.compile(
    rf"""{LITERAL} | \$?(?P<prefix>{_NAME}):(?P<local>{_NAME}|\*)
       | (?P<function>{_NAME})\s*\( | \$?{_NAME} | [()]""",
    re.VERBOSE,
)
_OUT_OF_MEMORY = (etree.ErrorTypes.ERR_NO_MEMORY, etree.ErrorTypes.XPATH_MEMORY_ERROR)


class Evaluator:
    """One expression, with its prefixes and variables. A fault in it is a QueryError."""

    def __init__(self, expr: str, namespaces: Prefixes, variables: dict[str, Any]) -> None:
        self._expr = expr
        self._namespaces = namespaces
        self._variables = {
            name: escape(value) if isinstance(value, str) else value
            for name, value in variables.items()
        }

    def check(self) -> None:
        """Compile the expression by itself, because it will be set inside a larger one."""
        with self._reporting():
            etree.XPath(escape(self._expr))

    def value(self, start: Cursor, is_bare: bool) -> Any:
        """Return a list of nodes, or a string, number or truth value.

        `is_bare` says that `start` is the top of a tree, and that nobody else holds that cursor.
        """
        value, locator = self._evaluate(start, is_single_use=is_bare)
        if isinstance(value, list):
            return [_node(item, locator) for item in value]
        return unescape(value) if isinstance(value, str) else value

    def cursors(self, start: Cursor) -> list[Cursor]:
        """Return a cursor at each node that the expression selects."""
        value, locator = self._evaluate(start, is_single_use=False)
        if not isinstance(value, list) or any(isinstance(item, tuple) for item in value):
            raise invalid_xpath(self._expr, f"it gives {brief(value)}, not nodes")
        return [at for item in value for at in locator.cursors(item)]

    def _evaluate(self, start: Cursor, is_single_use: bool) -> tuple[Any, Locator]:
        """Return lxml's value, in which None stands for the document, and a locator for it."""
        top = start.top()
        names = Names.at(start, self._namespaces)
        # A mirror that serves one expression can do without what that cannot read.
        needs = needs_of(self._expr) if is_single_use else EVERYTHING
        with self._reporting():
            mirror = _mirror(top, names, needs)
            expr, prefixes = _translate(self._expr, names, mirror.loose_prefixes)
            value = self._run(expr, prefixes, mirror, start)
            if isinstance(value, list) and is_document(top) and may_select_document(expr):
                count = self._run(f"count({expr})", prefixes, mirror, start)
                if count > len(value):  # lxml leaves the document out of its results.
                    value.insert(0, None)
        return value, Locator(mirror, top)

    def _run(self, expr: str, prefixes: dict[str, str], mirror: Mirror, start: Cursor) -> Any:
        """Evaluate a translated expression, with the node at `start` as its context.

        lxml can start only from an element, but it can evaluate a predicate at any node. So the
        expression goes in a predicate, as the argument of a function that keeps its value.
        """
        kept = []
        functions = {
            (None, "shtml-keep"): lambda _, value: kept.append(value),
            (None, "shtml-id"): lambda _, *arguments: mirror.by_id(_ids(*arguments)),
            (None, "shtml-name"): lambda _, name: escape(unescape(name)),
        }
        element, path = mirror.context(start)
        whole = etree.XPath(
            f"({path})[shtml-keep({expr})]", namespaces=prefixes, extensions=functions
        )
        whole(element, **self._variables)
        return kept.pop() if kept else []

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Turn lxml's errors into ours."""
        try:
            yield
        except etree.LxmlError as error:
            if any(entry.type in _OUT_OF_MEMORY for entry in list(error.error_log)[-1:]):
                raise LimitError("there is not enough memory for XPath on this tree") from None
            raise invalid_xpath(self._expr, str(error)) from None


def _node(item: Any, locator: Locator) -> Any:
    """Return the node of our tree for one of lxml's results."""
    if isinstance(item, str):
        return unescape(item)
    if isinstance(item, tuple):  # A namespace node, whose value is its URI.
        _, uri = item
        return uri
    return locator.cursor(item).node


def _mirror(top: Cursor, names: Names, needs: Needs) -> Mirror:
    """Return the mirror of a tree, which is made once and cached on its top cursor.

    There may be several, because `namespaces=` can make a loose prefix a real one.
    """
    mirrors: dict[object, Mirror] = top.facts.setdefault(Mirror, {})
    if () not in mirrors:
        mirrors[()] = Mirror(top, None, needs)
    loose = mirrors[()].loose_prefixes
    given = tuple((prefix, uri) for prefix, uri in names.given.items() if prefix in loose)
    if given not in mirrors:
        mirrors[given] = Mirror(top, dict(given), needs)
    return mirrors[given]


def _translate(expr: str, names: Names, loose: set[str]) -> tuple[str, dict[str, str]]:
    """Return the expression as the mirror needs it, and the URIs of its prefixes.

    `loose` has the prefixes that are only part of a name in this tree, as in o:p.
    """
    prefixes = {}
    closers: list[str] = []  # What to write for the ) of each ( that is open.

    def translate(token: re.Match[str]) -> str:
        if token[0] == ")":
            return closers.pop() if closers else ")"
        if token["function"] in ("name", "local-name"):
            closers.append("))")
            return f"shtml-name({token[0]}"
        if token["function"] or token[0] == "(":
            closers.append(")")
            return "shtml-id(" if token["function"] == "id" else token[0]
        prefix = token["prefix"]
        is_loose = prefix in loose and token["local"] != "*" and not names.meanings(prefix)
        if is_loose or token[0] == "xmlns":
            return f"*[name()='{escape_name(token[0])}']"
        if prefix and prefix != "xml":
            prefixes[prefix] = escape_uri(names.uri(prefix))
        return token[0]

    return _TOKEN.sub(translate, escape(expr)), prefixes


def _ids(argument: Any = None, *more: Any) -> set[str]:
    """Return the ids that a call of id() asks for: the words of its string, or of its nodes."""
    if argument is None or more:
        raise QueryError("XPath's id() takes one argument")
    ids = set()
    for item in argument if isinstance(argument, list) else [argument]:
        text = "".join(item.itertext()) if etree.iselement(item) else str(item)
        ids.update(text.split())
    return ids
