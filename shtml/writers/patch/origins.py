"""Finding the node of the source that an addition was made from, by a move or a copy."""

from collections import defaultdict, deque
from collections.abc import Iterable
from functools import cached_property

from shtml.errors import brief
from shtml.markup.files import Span
from shtml.tree.grammar import attrs
from shtml.writers.patch.parts import Part, Refusal, Step
from shtml.writers.patch.source_map import SourceMap
from shtml.writers.patch.templates import code_spans, has_delimiter

_CANDIDATES = 20  # How many are compared, of the many elements that may share a class.


def code_attributes(part: Part) -> set[str]:
    """The attributes that a parser has made of template code in a tag."""
    return {name for name in attrs(tuple(part.node)) if has_delimiter(name)}


class Origins:
    """Looks in the source for what a new part was made from. Each method may find nothing."""

    def __init__(self, source: SourceMap, steps: Iterable[Step]) -> None:
        self._source = source
        self._steps = [step for step in steps if step.old and not step.new and step.kind != "end"]

    def moved(self, part: Part) -> Part | None:
        """The removed node that is equal to this one."""
        original = self._take(self._removed_by_key[part.key])
        if original and len(self._all_by_key.get(part.key, [])) > 1:
            # Another node reads the same, so this may be the wrong one.
            offset = self._source.offset_of(original)
            self._source.decodable(self._source.markup_of(original), offset)
            if code_spans(part.text) and not self.copied(part):
                return None  # They are not written alike, so `Notation` must decide.
        return original

    def copied(self, part: Part) -> Part | None:
        """The node that is equal to this one, if the source writes it in one way and one piece."""
        if part.name and not (self._source.syntax.is_html and len(part.node) > 1):
            return None
        originals = self._all_by_key.get(part.key, [])
        if len(originals) > 1:
            if self._source.hides_bytes(self._source.markup_of(originals[0])):
                return None
            by_markup = {self._source.markup_of(each): each for each in originals}
            originals = list(by_markup.values())
            self._all_by_key[part.key] = originals
        if len(originals) != 1 or len(self._source.stretches(originals[0])) != 1:
            return None
        if originals[0].name and not originals[0].end_tag:
            return None
        return originals[0]

    def tag_of(self, part: Part) -> Part | None:
        """The element whose start tag this one's was made from, with or without a change."""
        if not code_attributes(part):
            original = self._take(self._removed_by_label[part.label])
            if original and original.start_tag and original.end_tag:
                return original
        if not self._source.syntax.is_html:
            return None
        candidates = self._candidates(part)
        if not candidates:
            return None
        best = max(candidates, key=lambda each: self._likeness(each, part))
        for other in candidates:
            is_tie = self._likeness(other, part) == self._likeness(best, part)
            if is_tie and self._differ_unseen(best, other, part):
                problem = f"the tree does not tell which {brief(best.name)} tag this was"
                advice = "make one change in each save"
                offset = self._source.offset_of(best)
                raise Refusal(f"{problem}; {advice}", self._source.text, offset)
        return best

    def _candidates(self, part: Part) -> list[Part]:
        """The elements that it may have been, of those that have its rarest trait."""
        traits = [*attrs(tuple(part.node)).items(), part.content]
        groups = [self._by_trait[trait] for trait in traits if trait in self._by_trait]
        limit = None if code_attributes(part) else _CANDIDATES
        for group in sorted(groups, key=len):
            if found := [each for each in group[:limit] if self._may_be(each, part)]:
                return found
        return []

    def _may_be(self, original: Part, part: Part) -> bool:
        """An element that stays is taken for the origin only on good evidence."""
        if code_attributes(original) or code_attributes(part):
            return code_attributes(original) == code_attributes(part)
        has_same_content = original.content == part.content
        if original in self._removed:
            return original.name == part.name
        shared = _traits(original) & _traits(part)
        is_mostly_same = 2 * len(shared) > len(_traits(original))
        return original.name == part.name and has_same_content and is_mostly_same

    def _likeness(self, original: Part, part: Part) -> tuple[int, int, bool]:
        shared = _traits(original) & _traits(part)
        return len(shared), -len(_traits(original) - shared), original in self._removed

    def _differ_unseen(self, one: Part, other: Part, part: Part) -> bool:
        """Would the choice change bytes or code that the tree does not show?"""
        if one is other or not (one.start_tag and other.start_tag):
            return False
        if self._source.hides_bytes("".join(attrs(tuple(part.node)).values())):
            return True
        if self._code_in(one.start_tag) == self._code_in(other.start_tag):
            return False
        return one.label == other.label or bool(code_attributes(part))

    def _code_in(self, tag: Span) -> list[str]:
        return [self._source.at(code) for code in self._source.code.touched_by(*tag)]

    def _take(self, originals: deque[Part]) -> Part | None:
        """The first of some equal parts that is not yet used. The last serves any number."""
        if len(originals) > 1:
            first = originals.popleft()
            self._source.decodable(self._source.markup_of(first), self._source.offset_of(first))
            return first
        return originals[0] if originals else None

    @cached_property
    def _removed(self) -> dict[Part, None]:
        """What loses its start tag or goes whole, in order."""
        found: list[Part] = []
        for kind, old, _ in self._steps:
            if old:
                found += old.walk() if kind == "node" else [old]
        return dict.fromkeys(found)

    @cached_property
    def _removed_by_key(self) -> dict[int, deque[Part]]:
        found: dict[int, deque[Part]] = defaultdict(deque)
        for kind, old, _ in self._steps:
            if old and kind == "node" and not old.cut_from:
                for part in old.walk():
                    found[part.key].append(part)
        return found

    @cached_property
    def _removed_by_label(self) -> dict[int, deque[Part]]:
        found: dict[int, deque[Part]] = defaultdict(deque)
        for part in self._removed:
            found[part.label].append(part)
        return found

    @cached_property
    def _all_by_key(self) -> dict[int, list[Part]]:
        found: dict[int, list[Part]] = defaultdict(list)
        for part in self._source.top.walk():
            if part.start_tag or part.text.strip() or (part.pieces and not part.text):
                found[part.key].append(part)
        return found

    @cached_property
    def _by_trait(self) -> dict[object, list[Part]]:
        """One element for each way in which a tag and its content are written."""
        distinct: dict[object, Part] = {}
        for part in [*self._removed, *self._source.top.walk()]:
            if part.start_tag:
                markup = self._source.at(part.start_tag)
                is_unique = self._source.hides_bytes(markup)
                distinct.setdefault(part if is_unique else (markup, part.content), part)
        found: dict[object, list[Part]] = defaultdict(list)
        for part in distinct.values():
            for trait in _traits(part):
                found[trait].append(part)
        return found


def _traits(element: Part) -> set[object]:
    """Its attributes, and its content if it has any."""
    found: set[object] = set(attrs(tuple(element.node)).items())
    if element.children:
        found.add(element.content)
    return found
