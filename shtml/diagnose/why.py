"""Why a query finds nothing."""

from collections import Counter
from contextlib import suppress
from typing import Any

from shtml.diagnose.blame import blame
from shtml.diagnose.variants import Spelling, Vocabulary
from shtml.errors import LimitError, QueryError, ShtmlError, counted, printable
from shtml.language.code import short
from shtml.markup.files import Source, markup_of
from shtml.markup.names import Names, Prefixes
from shtml.pictures.boxes import clipped
from shtml.pictures.display import Report
from shtml.queries.edit import as_query
from shtml.queries.xpath import XPath
from shtml.tree.fold import walk
from shtml.tree.grammar import Element, Tree, attributes, checked, is_element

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
    tree = checked(tree)
    is_xpath = isinstance(query, str) and query.startswith(("/", "./", "("))
    query = XPath(str(query), namespaces) if is_xpath else as_query(query, namespaces)
    spelling = Spelling(query)
    try:
        if count := len(query.places(tree)):
            return Explanation(
                [f"{_shown(spelling, spelling.sources)} has {counted(count, 'match')}."]
            )
    except QueryError as error:
        return Explanation([f"The query cannot be used on this tree: {error}."])
    lines = []
    for branch in _branches(spelling):
        lines += _explain(branch, tree)
    if source is not None:
        page = markup_of(source)
        with suppress(LimitError):  # As written, with nothing closed for it, it may be too deep.
            lines += blame(query, page)
    return Explanation(lines)


def _branches(spelling: Spelling) -> list[Spelling]:
    """The alternatives of `a, b` or `a | b`, each of which is empty for its own reason."""
    found, start = [], 0
    for cut in spelling.cuts:
        if cut == len(spelling.sources) or str(spelling.sources[cut]).strip() in (",", "|"):
            try:
                found.append(Spelling(spelling.remade(spelling.sources[start:cut])))
            except QueryError:  # The bar was inside parentheses.
                return [spelling]
            start = cut + 1
    return found or [spelling]


def _explain(spelling: Spelling, tree: Tree) -> list[str]:
    start, left, stop = 0, [], len(spelling.sources)
    for cut in spelling.cuts:
        found = _attempt(spelling, spelling.sources[:cut], tree)
        if found == []:
            stop = cut
            break
        if found:
            start, left = cut, found
    failing = _shown(spelling, spelling.sources[:stop])
    elements = [node for node in walk(tree) if isinstance(node, tuple) and is_element(node)]
    vocabulary = Vocabulary(elements, Names(tree, spelling.query.namespaces))
    advice = _suggestion(spelling, range(start, stop), vocabulary, tree)
    there = _instead(spelling, range(start, stop), tree) if left or not advice else ""
    if left:
        before = _shown(spelling, spelling.sources[:start])
        verdict = f"{before} has {counted(len(left), 'match')}, but {failing} has none."
    else:
        verdict = f"{failing} has no match."
    return [verdict, *([f"What is there instead: {there}."] if there else []), *advice]


def _attempt(
    spelling: Spelling, sources: list[Any], tree: Tree, more: dict[str, str] | None = None
) -> list[Any] | None:
    """The matches of a query made of these pieces; None if they make no query."""
    try:
        return [place[0] for place in spelling.remade(sources, more).places(tree)]
    except ShtmlError:
        return None


def _instead(spelling: Spelling, step: range, tree: Tree) -> str:
    """What the failing step had to choose from."""
    pieces = spelling.pieces[step.start : step.stop]
    named = next((at for at in step if spelling.pieces[at].role not in ("", "child")), None)
    if named is None:
        return ""
    role, is_joint = spelling.pieces[named].role, str(pieces[0].source).strip() in _JOINTS
    if role == "key" and pieces[0].source in ("/", "@"):  # A step to an attribute stays here.
        is_joint = False
    if role == "tag" or is_joint:  # The same step, to any element.
        sources = [*spelling.sources[: step.start + is_joint], "*"]
    else:
        sources = spelling.sources[: step.start] or ["*"]
    nodes = _attempt(spelling, sources, tree)
    if nodes is None:
        return ""
    word = spelling.pieces[named].word
    words = Counter(w for node in filter(is_element, nodes) for w in _words(role, word, node))
    listed = [clipped(w, 60) + (f" ({n})" if n > 1 else "") for w, n in words.most_common(_LISTED)]
    if not listed and role in _NONE_OF:
        return _NONE_OF[role]
    return ", ".join(listed + [f"and {len(words) - _LISTED} others"] * (len(words) > _LISTED))


def _words(role: str, asked: str, node: Element) -> list[str]:
    """What an element has, of the kind that was asked for."""
    given = attributes(node)
    if role in ("class", "id"):
        return [("." if role == "class" else "#") + word for word in given.get(role, "").split()]
    if role == "key":
        return (
            [f"{asked}={short(given[asked], 30)}"] if asked in given else [f"@{k}" for k in given]
        )
    return [node[0]] if role == "tag" else []


def _suggestion(spelling: Spelling, step: range, vocabulary: Vocabulary, tree: Tree) -> list[str]:
    """The first variant that has matches; failing that, one that at least gets past the step."""
    variants = list(spelling.variants(step, vocabulary))
    for is_whole in (True, False):
        for cause, sources, more in variants:
            if not is_whole:
                sources = sources[: step.stop + len(sources) - len(spelling.sources)]
            if found := _attempt(spelling, sources, tree, more):
                is_needed = more and _attempt(spelling, sources, tree) != found
                tried = _shown(spelling, sources) + (
                    f" with namespaces={more}" if is_needed else ""
                )
                return [f"{cause}.", f"Try {tried}, which has {counted(len(found), 'match')}."]
    return []


def _shown(spelling: Spelling, sources: list[Any]) -> str:
    joined = spelling.joined(sources)
    if isinstance(joined, str):
        return joined.strip()
    return f"({' '.join(step if isinstance(step, str) else short(step, 40) for step in joined)})"
