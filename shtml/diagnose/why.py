"""Why a query finds nothing."""

from collections import Counter
from contextlib import suppress
from typing import Any

from shtml.diagnose.blame import blame
from shtml.diagnose.variants import Pieces, Vocabulary
from shtml.errors import LimitError, QueryError, ShtmlError, counted, printable
from shtml.markup.files import Source, markup_of
from shtml.markup.names import Names, Prefixes
from shtml.pictures.display import Report
from shtml.queries.locate import as_query
from shtml.queries.xpath.search import XPath
from shtml.tree.checking import refuse_source, validate
from shtml.tree.cursor import cursors, holds_cursors
from shtml.tree.grammar import Element, Tree, attrs, describe, is_element
from shtml.tree.walk import walk
from shtml.writers.short import short
from shtml.writers.terminal import clipped

_LISTED = 8
_JOINTS = ("", ">", "+", "~", "/", "//")
_NONE_OF = {"tag": "no element", "class": "no class", "id": "no id", "key": "no attribute"}


class Explanation(Report):
    def __init__(self, lines: list[str]) -> None:
        self.lines = lines

    def render(self, width: int, colour: bool = False) -> str:
        return printable("\n".join(self.lines))


def why(
    query: object, tree: Tree, *, source: Source | None = None, namespaces: Prefixes = None
) -> Explanation:
    """Explain an empty result: where nothing is left, what was there, and what would match.

    Every suggestion has been tried on the tree. Given the page's `source` too, it says which of
    the parser's repairs took a match away. A string that starts with / is taken for XPath.

    >>> from shtml import parse
    >>> why("table > tr", parse("<table><tr><td>9</table>"))
    table has 1 match, but table > tr has none.
    What is there instead: tbody.
    The rows are in a tbody, which browsers imply even where none is written.
    Try table > tbody > tr, which has 1 match.
    """
    refuse_source(tree)
    if isinstance(tree, str):
        raise QueryError(f"why: expected the query first and a tree last, got {describe(tree)}")
    tree = tree if holds_cursors(tree) else validate(tree)
    is_xpath = isinstance(query, str) and query.startswith(("/", "./", "("))
    query = XPath(str(query), namespaces) if is_xpath else as_query(query, namespaces)
    cut_query = Pieces(query)
    try:
        if count := len(query.locate(tree)):
            return Explanation(
                [f"{_shown(cut_query, cut_query.sources)} has {counted(count, 'match')}."]
            )
    except QueryError as error:
        return Explanation([f"The query cannot be used on this tree: {error}."])
    lines = []
    for branch in _branches(cut_query):
        lines += _explain(branch, tree)
    if source is not None:
        page = markup_of(source)
        with suppress(LimitError):  # As written, with nothing closed for it, it may be too deep.
            lines += blame(query, page)
    return Explanation(lines)


def _branches(cut_query: Pieces) -> list[Pieces]:
    """The alternatives of `a, b` or `a | b`, each of which is empty for its own reason."""
    found, start = [], 0
    for cut in cut_query.cuts:
        if cut == len(cut_query.sources) or str(cut_query.sources[cut]).strip() in (",", "|"):
            try:
                found.append(Pieces(cut_query.remade(cut_query.sources[start:cut])))
            except QueryError:  # The bar was inside parentheses.
                return [cut_query]
            start = cut + 1
    return found or [cut_query]


def _explain(cut_query: Pieces, tree: Tree) -> list[str]:
    start, left, stop = 0, [], len(cut_query.sources)
    for cut in cut_query.cuts:
        found = _attempt(cut_query, cut_query.sources[:cut], tree)
        if found == []:
            stop = cut
            break
        if found:
            start, left = cut, found
    failing = _shown(cut_query, cut_query.sources[:stop])
    elements = [node for node in walk(tree) if isinstance(node, tuple) and is_element(node)]
    vocabulary = Vocabulary(elements, Names.at(cursors(tree)[0], cut_query.query.namespaces))
    advice = _suggestion(cut_query, range(start, stop), vocabulary, tree)
    there = _instead(cut_query, range(start, stop), tree) if left or not advice else ""
    if left:
        before = _shown(cut_query, cut_query.sources[:start])
        verdict = f"{before} has {counted(len(left), 'match')}, but {failing} has none."
    else:
        verdict = f"{failing} has no match."
    return [verdict, *([f"What is there instead: {there}."] if there else []), *advice]


def _attempt(
    cut_query: Pieces, sources: list[Any], tree: Tree, more: dict[str, str] | None = None
) -> list[Any] | None:
    """The matches of a query made of these pieces; None if they make no query."""
    try:
        return [at.node for at in cut_query.remade(sources, more).locate(tree)]
    except ShtmlError:
        return None


def _instead(cut_query: Pieces, step: range, tree: Tree) -> str:
    """What the failing step had to choose from."""
    pieces = cut_query.pieces[step.start : step.stop]
    named = next((at for at in step if cut_query.pieces[at].role not in ("", "child")), None)
    if named is None:
        return ""
    role, is_joint = cut_query.pieces[named].role, str(pieces[0].source).strip() in _JOINTS
    if role == "key" and pieces[0].source in ("/", "@"):  # A step to an attribute stays here.
        is_joint = False
    if role == "tag" or is_joint:  # The same step, to any element.
        sources = [*cut_query.sources[: step.start + is_joint], "*"]
    else:
        sources = cut_query.sources[: step.start] or ["*"]
    nodes = _attempt(cut_query, sources, tree)
    if nodes is None:
        return ""
    word = cut_query.pieces[named].word
    words = Counter(w for node in filter(is_element, nodes) for w in _words(role, word, node))
    listed = [clipped(w, 60) + (f" ({n})" if n > 1 else "") for w, n in words.most_common(_LISTED)]
    if not listed and role in _NONE_OF:
        return _NONE_OF[role]
    return ", ".join(listed + [f"and {len(words) - _LISTED} others"] * (len(words) > _LISTED))


def _words(role: str, asked: str, node: Element) -> list[str]:
    """What an element has, of the kind that was asked for."""
    given = attrs(node)
    if role in ("class", "id"):
        return [("." if role == "class" else "#") + word for word in given.get(role, "").split()]
    if role == "key":
        return (
            [f"{asked}={short(given[asked], 30)}"] if asked in given else [f"@{k}" for k in given]
        )
    return [node[0]] if role == "tag" else []


def _suggestion(cut_query: Pieces, step: range, vocabulary: Vocabulary, tree: Tree) -> list[str]:
    """The first variant that has matches; failing that, one that at least gets past the step."""
    variants = list(cut_query.variants(step, vocabulary))
    for is_whole in (True, False):
        for cause, sources, more in variants:
            if not is_whole:
                sources = sources[: step.stop + len(sources) - len(cut_query.sources)]
            if found := _attempt(cut_query, sources, tree, more):
                is_needed = more and _attempt(cut_query, sources, tree) != found
                tried = _shown(cut_query, sources) + (
                    f" with namespaces={more}" if is_needed else ""
                )
                return [f"{cause}.", f"Try {tried}, which has {counted(len(found), 'match')}."]
    return []


def _shown(cut_query: Pieces, sources: list[Any]) -> str:
    joined = cut_query.joined(sources)
    if isinstance(joined, str):
        return joined.strip()
    return f"({' '.join(step if isinstance(step, str) else short(step, 40) for step in joined)})"
