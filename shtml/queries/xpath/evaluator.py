"""Having libxml2 evaluate an expression on the mirror that lives with a cursor."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from lxml import etree

from shtml.errors import LimitError, QueryError, brief
from shtml.markup.names import Names, Prefixes
from shtml.queries.xpath.copier import escape, escape_name, escape_uri, unescape
from shtml.queries.xpath.mirror import Mirror
from shtml.queries.xpath.syntax import LITERAL, invalid_xpath
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import is_document

_NAME = r"[^\W\d][\w.-]*+"
_TOKEN = re.compile(
    rf"""{LITERAL} | \$?(?P<prefix>{_NAME}):(?P<local>{_NAME}|\*)
       | (?P<function>{_NAME})\s*\( | \$?{_NAME} | [()]""",
    re.VERBOSE,
)
_MAY_SELECT_DOCUMENT = re.compile(r"\.|node\s*\(|/\s*($|[|)])")
_OUT_OF_MEMORY = (etree.ErrorTypes.ERR_NO_MEMORY, etree.ErrorTypes.XPATH_MEMORY_ERROR)


class Evaluator:
    def __init__(self, expr: str, namespaces: Prefixes, variables: dict[str, Any]) -> None:
        self._expr, self._namespaces = expr, namespaces
        self._variables = {k: escape(v) if isinstance(v, str) else v for k, v in variables.items()}

    def check(self) -> None:
        """Compile the expression by itself, because it will be set inside a larger one."""
        with self._reporting():
            etree.XPath(escape(self._expr))

    def value(self, start: Cursor) -> Any:
        """A list of nodes, or a string, number or truth value."""
        value, locate = self._evaluate(start)

        def node(item: Any) -> Any:
            if isinstance(item, tuple):  # A namespace node, whose value is its URI.
                return item[1]
            return unescape(item) if isinstance(item, str) else locate(item)[0].node

        if isinstance(value, list):
            return [*map(node, value)]
        return unescape(value) if isinstance(value, str) else value

    def cursors(self, start: Cursor) -> list[Cursor]:
        value, locate = self._evaluate(start)
        if not isinstance(value, list) or any(isinstance(item, tuple) for item in value):
            raise invalid_xpath(self._expr, f"it gives {brief(value)}, not nodes")
        return [at for item in value for at in locate(item)]

    def _evaluate(self, start: Cursor) -> tuple[Any, Callable[[Any], list[Cursor]]]:
        """lxml's value, in which None stands for the document, and the way back to cursors."""
        top, names, kept = start.top(), Names.at(start, self._namespaces), []
        with self._reporting():
            mirror = _mirror(top, names)
            expr, prefixes = _translate(self._expr, names, mirror.loose_prefixes)
            element, way = mirror.context(start)
            functions = {
                (None, "shtml-keep"): lambda _, value: kept.append(value),
                (None, "shtml-id"): lambda _, *given: mirror.by_id(_words(*given)),
                (None, "shtml-name"): lambda _, name: escape(unescape(name)),
            }

            def evaluate(expr: str) -> Any:
                # lxml can start only from an element, but it can evaluate a predicate anywhere.
                whole = f"({way})[shtml-keep({expr})]"
                etree.XPath(whole, namespaces=prefixes, extensions=functions)(
                    element, **self._variables
                )
                return kept.pop() if kept else []

            value = evaluate(expr)
            may_have_top = is_document(top) and _MAY_SELECT_DOCUMENT.search(
                re.sub(LITERAL, "''", expr)
            )
            if isinstance(value, list) and may_have_top and evaluate(f"count({expr})") > len(value):
                value.insert(0, None)  # lxml leaves it out.
        return value, partial(mirror.locate, {None: top})

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except etree.LxmlError as error:
            if any(entry.type in _OUT_OF_MEMORY for entry in list(error.error_log)[-1:]):
                raise LimitError("there is not enough memory for XPath on this tree") from None
            raise invalid_xpath(self._expr, str(error)) from None


def _mirror(top: Cursor, names: Names) -> Mirror:
    """There may be several, because `namespaces=` can make a loose prefix a real one."""
    mirrors: dict[object, Mirror] = top.facts.setdefault(Mirror, {})
    if () not in mirrors:
        mirrors[()] = Mirror(top)
    given = tuple((p, uri) for p, uri in names.given.items() if p in mirrors[()].loose_prefixes)
    if given not in mirrors:
        mirrors[given] = Mirror(top, dict(given))
    return mirrors[given]


def _translate(expr: str, names: Names, loose: set[str]) -> tuple[str, dict[str, str]]:
    """The expression as the mirror needs it, and the URIs of its prefixes."""
    prefixes, closers = {}, list[str]()

    def translate(token: re.Match[str]) -> str:
        prefix, function = token["prefix"], token["function"]
        if token[0] == ")":
            return closers.pop() if closers else ")"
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

    return _TOKEN.sub(translate, escape(expr)), prefixes


def _words(value: Any = None, *more: Any) -> set[str]:
    if value is None or more:
        raise QueryError("XPath's id() takes one argument")
    items = value if isinstance(value, list) else [value]
    texts = ("".join(x.itertext()) if hasattr(x, "itertext") else str(x) for x in items)
    return {word for text in texts for word in text.split()}
