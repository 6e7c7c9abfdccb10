"""Changing a source only where a tree differs from it.

A patch is checked by reading it back. Where that differs from the tree, the element there is
written with more `Care`, and then its parent is, until nothing differs.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from shtml.compare.align import align
from shtml.compare.changes import Change
from shtml.compare.comparison import compare, shared
from shtml.compare.parts import Care, Pairer, interned
from shtml.compare.places import Placer, Written
from shtml.compare.splicing import Splicer, spellings, spliced
from shtml.compare.syntaxes import Syntax
from shtml.errors import ParseError, TreeError
from shtml.markup.encodings import with_newlines
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import Element, Forest, Node, children


class Unwritable(TreeError):
    """No markup reads back as this tree."""


def patch(source: str, nodes: Forest, syntax: Syntax) -> str:
    """The source, changed so that it reads as these nodes."""
    seen: dict[object, Node] = {}

    def as_top(forest: Forest) -> Element:
        return cast(Element, interned(("top", *forest), syntax, seen))

    plain = with_newlines(source)
    old, new = as_top(syntax.read(plain)), as_top(nodes)
    if old is new:
        return source
    top = Written(old, children=Placer(plain, syntax).place(children(old)))
    known, cares = spellings(plain, top, syntax), Counter[int]()
    while cares[id(new)] <= Care.REPLACE:
        pairer, splicer = Pairer(plain, syntax, seen, cares), Splicer(plain, syntax, known)
        pairer.pair(top, new, (), Care.PATCH)
        splicer.take(pairer.steps)
        result = spliced(source, splicer.edits)
        got = as_top(_read(result, syntax))
        if got is new:
            return result
        if not cares and _reads_back(
            old, syntax, as_top
        ):  # Or else only its source could write it.
            _check_writable(new, as_top(syntax.read(syntax.write(children(new)))))
        open_to_care = {key for key in pairer.changed if cares[key] <= Care.REPLACE}
        cares.update(set(_faults(got, new, open_to_care)))
    result = syntax.write(children(new))
    _check_writable(new, as_top(syntax.read(result)))
    return result


def _read(markup: str, syntax: Syntax) -> Forest:
    try:
        return syntax.read(markup)
    except ParseError:
        return []


def _reads_back(top: Element, syntax: Syntax, as_top: Callable[[Forest], Element]) -> bool:
    with suppress(TreeError):
        return as_top(syntax.read(syntax.write(children(top)))) is top
    return False


def _check_writable(wanted: Element, got: Element) -> None:
    if got is not wanted:
        changes: list[Change] = []
        seen: dict[object, Node] = {}
        ours, theirs = ([shared(node, seen) for node in children(top)] for top in (wanted, got))
        compare(Cursor(ours), theirs, changes)
        raise Unwritable(
            f"no markup reads back as this tree; a parser would repair it ({changes[0]})"
        )


def _faults(got: Node, wanted: Node, candidates: set[int]) -> list[int]:
    """The identities of the innermost of the candidates whose content came out wrong."""
    ours, theirs, found = children(got), children(wanted), []
    for i, j in align(ours, theirs):
        if ours[i] is not theirs[j] and id(theirs[j]) in candidates and ours[i][0] == theirs[j][0]:
            found += _faults(ours[i], theirs[j], candidates)
    return found or [id(wanted)]
