"""Pairing the parts of a source with those of the tree that it should become.

Where elements correspond, their children are paired in turn. What lies between is flattened into
tags and words, so that to wrap or unwrap something only adds or removes two tags.
"""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from itertools import islice, repeat
from typing import NamedTuple

from shtml.compare.align import align, align_equal
from shtml.compare.places import Written, decode
from shtml.compare.syntaxes import CDATA, REFERENCE, WORD, Syntax
from shtml.markup.files import Span
from shtml.tree.grammar import (
    CHILDLESS,
    Element,
    Forest,
    Node,
    attr_pairs,
    attrs,
    children,
    element,
    is_element,
    is_text,
    merge_texts,
)
from shtml.tree.walk import preorder

_UNITS = {
    "raw": WORD,
    "escaped": re.compile(f"{REFERENCE}|{WORD.pattern}", re.DOTALL),
    "xml": re.compile(f"{CDATA}|{REFERENCE}|{WORD.pattern}", re.DOTALL),
}
_LOOKED_AT = 50


class Care(IntEnum):
    """How far to go in writing an element's content. Each is tried when the one before fails."""

    PATCH = 0
    CLOSE = 1  # Write out the omitted tags next to each change.
    REWRITE = 2  # Write all of it in order, with each tag and text as the source has it.
    REPLACE = 3  # Write all of it afresh.


class Part(NamedTuple):
    """A "start" or "end" tag of an element, a whole "node", or a "word" of a text."""

    kind: str
    node: Node
    span: Span | None = None
    written: Written | None = None


class Step(NamedTuple):
    """Keep or change a part; or with no `new`, delete it; or with no `old`, insert one."""

    old: Part | None
    new: Part | None
    care: Care


class Pairer:
    """Equal nodes must be one object, as `interned` makes them."""

    def __init__(
        self, source: str, syntax: Syntax, seen: dict[object, Node], cares: Mapping[int, int]
    ) -> None:
        self._source, self._syntax, self._seen, self._cares = source, syntax, seen, cares
        self.steps: list[Step] = []
        self.changed: set[int] = set()  # The identities of the new elements that are patched.

    def pair(self, old: Written, new: Node, path: tuple[str, ...], care: Care) -> None:
        """Add the steps that turn the content of one element into that of another."""
        self.changed.add(id(new))
        care, theirs = (
            Care(max(care, min(self._cares.get(id(new), 0), Care.REPLACE))),
            children(new),
        )
        ours = old.children
        if care >= Care.REWRITE:
            self.steps.append(Step(Part("node", "", _content_span(old)), None, care))
            self.steps += [Step(None, Part("node", node), care) for node in theirs]
            return
        i = j = 0
        for next_i, next_j in align([each.node for each in ours], theirs):
            one, other = ours[next_i], theirs[next_j]
            is_last_text = (
                isinstance(other, str) and next_i + 1 == len(ours) and next_j + 1 < len(theirs)
            )
            if not (one.node is other or _corresponds(one.node, other)) or is_last_text:
                continue
            self._between(ours[i:next_i], theirs[j:next_j], path, care, None)
            if one.node is other:
                self.steps.append(Step(_whole(one), Part("node", other), care))
            else:
                self.steps.append(Step(_tag("start", one), Part("start", other), care))
                self.pair(one, other, (*path, self._syntax.fold(other[0])), care)
                self.steps.append(Step(_tag("end", one), Part("end", other), care))
            i, j = next_i + 1, next_j + 1
        self._between(ours[i:], theirs[j:], path, care, old.end_tag)

    def _between(
        self, old: list[Written], new: Forest, path: tuple[str, ...], care: Care, end: Span | None
    ) -> None:
        if not (old and new):
            self.steps += [Step(_whole(each), None, care) for each in old]
            self.steps += [Step(None, Part("node", node), care) for node in new]
            return
        common = {id(n) for n in preorder([each.node for each in old]) if not is_text(n)}
        common &= set(map(id, preorder(new)))
        ours = list(self._old_parts(old, path, common))
        long_words = {p.node for p in ours if p.kind == "word" and not WORD.fullmatch(str(p.node))}
        pattern = "|".join([*(re.escape(str(word)) for word in long_words if word), WORD.pattern])
        theirs = list(_new_parts(new, common, re.compile(pattern, re.DOTALL)))
        outside = _take_trailing(ours, theirs, end, care) if end else []
        pairs = align_equal([*map(self._key, ours)], [*map(self._key, theirs)])
        i = j = 0
        for next_i, next_j in [*pairs, (len(ours), len(theirs))]:
            while i < next_i and j < next_j and ours[i].kind == theirs[j].kind == "start":
                self.steps.append(Step(ours[i], theirs[j], care))
                i, j = i + 1, j + 1
            self.steps += [Step(part, None, care) for part in ours[i:next_i]]
            self.steps += [Step(None, part, care) for part in theirs[j:next_j]]
            self.steps += [Step(ours[next_i], theirs[next_j], care)] if next_i < len(ours) else []
            i, j = next_i + 1, next_j + 1
        self.steps += outside

    def _old_parts(
        self, old: list[Written], path: tuple[str, ...], whole: set[int]
    ) -> Iterator[Part]:
        mode = self._syntax.text_mode(path)
        for each in old:
            if isinstance(each.node, str) and each.spans:
                for span in each.spans:
                    for unit in _UNITS.get(mode, _UNITS["escaped"]).finditer(self._source, *span):
                        yield Part("word", decode(unit[0], mode, self._syntax), unit.span())
            elif id(each.node) in whole or not is_element(each.node):
                yield _whole(each)
            else:
                yield _tag("start", each)
                inner = (*path, self._syntax.fold(each.node[0]))
                yield from self._old_parts(each.children, inner, whole)
                yield _tag("end", each)

    def _key(self, part: Part) -> Node:
        """One object for all the parts that are the same."""
        if part.kind == "start":
            return self._seen.setdefault(
                ("start", opening(part.node, self._syntax)), (part.node[0],)
            )
        if part.kind == "end":
            return self._seen.setdefault(
                ("end", self._syntax.fold(part.node[0])), ("/", part.node[0])
            )
        return self._seen.setdefault(part.node, part.node) if is_text(part.node) else part.node


def interned(node: Node, syntax: Syntax, seen: dict[object, Node]) -> Node:
    """The node as the very object that any in `seen` is that reads as the same."""
    if isinstance(node, str) or node[0] in CHILDLESS:
        return seen.setdefault(node, node)
    below = [*map(interned, merge_texts(children(node)), repeat(syntax), repeat(seen))]
    key = (opening(node, syntax), *map(id, below))
    return seen.get(key) or seen.setdefault(key, element(node[0], attrs(node), below))


def opening(node: Node, syntax: Syntax) -> tuple[object, ...]:
    """What an element's start tag says."""
    return syntax.fold(node[0]), *(
        (syntax.fold(name), value) for name, value in attrs(node).items()
    )


def _take_trailing(ours: list[Part], theirs: list[Part], end: Span, care: Care) -> list[Step]:
    """Blanks after </body> count as in it. They stay there only if they are still its last."""
    steps: list[Step] = []
    while ours and (ours[-1].span or end) > end and ours[-1].node in ("\n", " ", "\t"):
        stays = theirs and theirs[-1].node == ours[-1].node and (not steps or steps[-1].new)
        steps.append(Step(ours.pop(), theirs.pop() if stays else None, care))
    return steps[::-1]


def _corresponds(old: Node, new: Node) -> bool:
    """Are these one element, changed? Not if one seems to be wrapped around the other."""
    if not (is_element(old) and is_element(new)):
        return False
    ours, theirs = _head(old), _head(new)
    return ours == theirs or not (_is_inside(ours, new) or _is_inside(theirs, old))


def _head(node: Node) -> Element:
    return (node[0], attr_pairs(tuple(node)))


def _is_inside(head: Element, outer: Node) -> bool:
    below = islice(preorder(children(outer)[:_LOOKED_AT]), _LOOKED_AT)
    return any(is_element(node) and _head(node) == head for node in below)


def _new_parts(nodes: Forest, whole: set[int], words: re.Pattern[str]) -> Iterator[Part]:
    for node in nodes:
        if isinstance(node, str):
            yield from (Part("word", word) for word in words.findall(node))
        elif id(node) in whole or not is_element(node):
            yield Part("node", node)
        else:
            yield Part("start", node)
            yield from _new_parts(children(node), whole, words)
            yield Part("end", node)


def _whole(written: Written) -> Part:
    return Part("node", written.node, written.extent, written)


def _tag(kind: str, written: Written) -> Part:
    span = written.start_tag if kind == "start" else written.end_tag
    return Part(kind, written.node, span, written)


def _content_span(written: Written) -> Span | None:
    inner = [child.extent for child in written.children if child.extent]
    bounds = [offset for span in inner for offset in span]
    bounds += [written.start_tag[1]] if written.start_tag else []
    bounds += [written.end_tag[0]] if written.end_tag else []
    return (min(bounds), max(bounds)) if bounds else None
