"""For `why`: which of the parser's repairs took a match away."""

from contextlib import suppress
from itertools import accumulate, pairwise

from shtml.errors import TreeError
from shtml.markup.encodings import with_newlines
from shtml.queries.css.search import css
from shtml.queries.query import Query
from shtml.readers.html import parse
from shtml.stream import Start, pull
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import attrs, tag
from shtml.writers.documents import to_html

_LABEL = "data-shtml-tag"  # An attribute that numbers each start tag, to find it in either tree.
_MAX_REPAIRS_TOLD = 3
_TABLE_PARTS = ("table", "tbody", "thead", "tfoot", "tr")

_MATCHES_AS_WRITTEN = (
    "The query does match the page as it is written, so a repair by the parser changed that"
)


def blame(query: Query, markup: str) -> list[str]:
    """Return sentences about the repairs that lost a match. Usually there are none.

    A repair is to blame only if the query matches the tree of the tags as they are written.
    """
    markup = with_newlines(markup)
    if not query.locate(parse(markup, parser="written")):
        return []
    doc = parse(markup)
    if query.locate(doc):
        return [f"{_MATCHES_AS_WRITTEN}; the browser engine keeps the match."]
    with suppress(TreeError):  # As written, every name is in lower case, which is no repair.
        if query.locate(parse(to_html(doc), parser="written")):
            return []
    repairs = _LabelledPage(markup).repairs_above_match(query)
    return [f"{_MATCHES_AS_WRITTEN}.", *repairs[:_MAX_REPAIRS_TOLD]]


class _LabelledPage:
    """A page whose start tags are numbered, so that each can be found after the repairs."""

    def __init__(self, markup: str) -> None:
        self._starts = [event for event in pull(markup, syntax="html") if type(event) is Start]
        self._markup = _labelled(markup, self._starts)
        self._repaired: dict[int | None, Cursor] = {}  # Where each tag's element ended up.
        for at in css(f"[{_LABEL}]").locate(parse(self._markup)):
            self._repaired.setdefault(_number(at), at)

    def repairs_above_match(self, query: Query) -> list[str]:
        """Say what became of the first match as written, and of its ancestors, outermost first."""
        matches = query.locate(parse(self._markup, parser="written"))
        if not matches:
            return []
        path = reversed([matches[0], *matches[0].ancestors()])
        sentences = []
        outer = None
        for inner in map(_number, path):
            if inner is not None:
                sentences.append(self._repair(outer, inner))
                outer = inner
        return list(filter(None, sentences))

    def _repair(self, outer: int | None, inner: int) -> str:
        """Say what came between two tags, one written directly inside the other; "" if nothing."""
        if inner not in self._repaired:
            return f"The {self._named(inner)} is not allowed where it stands, and is dropped."
        if outer is None or outer not in self._repaired:
            return ""
        between: list[str] = []
        for ancestor in self._repaired[inner].ancestors():
            if _number(ancestor) == outer:
                return self._insertion(between, outer, inner)
            between.append(f"<{tag(ancestor)}>")
        return self._removal(outer, inner)

    def _insertion(self, between: list[str], outer: int, inner: int) -> str:
        if not between:
            return ""
        added = " in a ".join(between)
        return f"A {added} is put between the {self._named(outer)} and the {self._named(inner)}."

    def _removal(self, outer: int, inner: int) -> str:
        """Say why the inner element is no longer in the outer one."""
        is_in_table = self._starts[outer].name in _TABLE_PARTS
        if is_in_table and self._starts[inner].name not in ("tr", "tbody", "table"):
            return (
                f"The {self._named(inner)} is in no cell, "
                f"so it is moved out of the {self._named(outer)}."
            )
        inside = {_number(at) for at in css(f"[{_LABEL}]").locate(self._repaired[outer])}
        later = range(outer + 1, inner + 1)
        closer = next(n for n in later if n in self._repaired and n not in inside)
        return f"The {self._named(closer)} closes the open {self._named(outer)}."

    def _named(self, number: int) -> str:
        start = self._starts[number]
        return f"<{start.name}> of line {start.line}"


def _labelled(markup: str, starts: list[Start]) -> str:
    """Return the markup with a label just after the name in each start tag."""
    line_starts = [0, *accumulate(len(line) + 1 for line in markup.split("\n"))]
    name_ends = [line_starts[start.line - 1] + start.column + len(start.name) for start in starts]
    first, *rest = [markup[start:end] for start, end in pairwise([0, *name_ends, len(markup)])]
    return first + "".join(f' {_LABEL}="{number}"{piece}' for number, piece in enumerate(rest))


def _number(at: Cursor) -> int | None:
    """Return an element's label. One that the parser implied has none."""
    label = attrs(at).get(_LABEL, "")
    return int(label) if label.isdecimal() else None
