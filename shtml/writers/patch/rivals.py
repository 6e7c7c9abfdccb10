"""Refusing to choose which of some siblings a changed element used to be.

An element that stays is paired with an old one by what they share. A sibling that has all of that
too is a rival, if it was removed, if it had something that this element gained, or if it lost
a text that they both had.
"""

import re
from collections import defaultdict
from typing import NamedTuple, TypeAlias

from shtml.tree.grammar import attrs
from shtml.writers.patch.attributes import attributes_in
from shtml.writers.patch.parts import UNDECODABLE, Part, Refusal, Step
from shtml.writers.patch.source_map import SourceMap
from shtml.writers.patch.syntax import name_in

_WORD = re.compile(rf"\w+|{UNDECODABLE}+")


class _Trait(NamedTuple):
    kind: str  # "name", "attribute", "text" or "word".
    reading: str


Traits: TypeAlias = frozenset[_Trait]


def refuse_rivals(level: list[Step], parent: Part | None, source: SourceMap) -> None:
    """`level` has the steps for some siblings, and `parent` is what now holds them."""
    gone = {step.old.key for step in level if step.old and not step.new}
    run: list[Step] = []
    runs = [run]
    for step in level:
        if not (step.old and step.old.name):
            continue
        if step.kind == "node" and step.new and step.old.key not in gone:
            run = []  # What was on one side of an element that stays is still there.
            runs.append(run)
        elif step.kind == "start" or not step.new:
            run.append(step)
    has_wraps = any(step.kind == "start" and not step.old for step in level)
    rivalry = _Rivalry(parent, has_wraps, source)
    for run in runs:
        if len(run) > 1:
            rivalry.check(run)


class _Group:
    """Some elements, to be looked up by their traits."""

    def __init__(self, traits: dict[Part, Traits]) -> None:
        self._traits = traits
        self._by_trait: dict[_Trait, list[Part]] = defaultdict(list)
        self._checked: dict[Traits, list[Part]] = {}
        for part, own in traits.items():
            for trait in own:
                self._by_trait[trait].append(part)

    def with_all(self, traits: Traits) -> list[Part]:
        """Those that have all these traits. Once they have proved alike, one stands for all."""
        if traits in self._checked:
            return self._checked[traits][:1]
        groups = [self._by_trait[trait] for trait in traits]
        rarest = min(groups, key=len) if groups else list(self._traits)
        self._checked[traits] = [part for part in rarest if traits <= self._traits[part]]
        return list(self._checked[traits])


class _Rivalry:
    def __init__(self, parent: Part | None, has_wraps: bool, source: SourceMap) -> None:
        self._parent = parent
        self._has_wraps = has_wraps  # Then what seems unwrapped may have got another start tag.
        self._source = source
        self._traits: dict[Part, Traits] = {}
        self._markup: dict[Part, dict[_Trait, str]] = {}

    def check(self, run: list[Step]) -> None:
        """Raise a Refusal if an element of this run has a rival that is written differently."""
        changed = [(old, new) for kind, old, new in run if old and kind == "start"]
        if not changed:
            return
        removed = self._group([old for kind, old, _ in run if old and kind == "node"])
        staying = self._group([old for old, _ in changed])
        losers = self._losers(changed)
        for old, new in changed:
            shared = self._shared(old, new)
            if not (new or shared):
                continue
            rivals = removed.with_all(shared)
            rivals += [losers[text] for text in sorted(_texts(shared)) if text in losers]
            for gained in self._gains(old, new):
                rivals += staying.with_all(shared | {gained})
            if new is None and self._has_wraps:
                rivals += staying.with_all(shared)
            for rival in rivals:
                if rival is not old and shared <= self._traits_of(rival):
                    self._check_pair(old, rival, shared)

    def _gains(self, old: Part, new: Part | None) -> list[_Trait]:
        """The traits that an element has gained. Words do not count: they recur by chance."""
        if new is None:
            return []
        gained = self._traits_of(new) - self._traits_of(old)
        return sorted(trait for trait in gained if trait.kind != "word")

    def _group(self, parts: list[Part]) -> _Group:
        return _Group({part: self._traits_of(part) for part in parts})

    def _losers(self, changed: list[tuple[Part, Part | None]]) -> dict[_Trait, Part]:
        """For each trait, an element that stays and loses it."""
        found: dict[_Trait, Part] = {}
        for old, new in changed:
            if new is None:
                continue
            for trait in self._traits_of(old) - self._traits_of(new):
                found.setdefault(trait, old)
        return found

    def _shared(self, old: Part, new: Part | None) -> Traits:
        """What is left of an element. If it was unwrapped, that is somewhere in the parent."""
        if new:
            return self._traits_of(old) & self._traits_of(new)
        content = frozenset(trait for child in old.children for trait in self._traits_of(child))
        return content & self._traits_of(self._parent) if self._parent else content

    def _check_pair(self, old: Part, rival: Part, shared: Traits) -> None:
        source = self._source
        offset = source.offset_of(old)
        old_markup = self._markup_of_traits(old)
        rival_markup = self._markup_of_traits(rival)
        has_same_texts = _texts(self._traits_of(old)) == _texts(self._traits_of(rival))
        telling = shared if has_same_texts else _texts(shared)
        if any(source.hides_bytes(trait.reading) for trait in shared):
            cause = "its bytes do not fit the encoding; name the right one"
        elif any(old_markup.get(trait) != rival_markup.get(trait) for trait in telling):
            cause = "they are written differently; make one change in each save"
        elif source.has_stray_between(offset, source.offset_of(rival)):
            cause = "other code lies between them; make one change in each save"
        else:
            return
        problem = "the tree does not tell whether this element or a neighbour was the one changed"
        raise Refusal(f"{problem}, and {cause}", source.text, offset)

    def _traits_of(self, top: Part) -> Traits:
        if top not in self._traits:
            found = []
            for part in top.walk():
                if part.name:
                    found.append(_Trait("name", part.name))
                    for name, value in attrs(tuple(part.node)).items():
                        found.append(_Trait("attribute", f"{name}={value}"))
                else:
                    found.append(_Trait("text", str(part.node)))
                    found += [_Trait("word", word) for word in _WORD.findall(part.text)]
            self._traits[top] = frozenset(found)
        return self._traits[top]

    def _markup_of_traits(self, top: Part) -> dict[_Trait, str]:
        """How the source writes the traits of one of its elements."""
        if top not in self._markup:
            found = {}
            for part in top.walk():
                if part.start_tag:
                    found[_Trait("name", part.name)] = name_in(self._source.at(part.start_tag))
                    values = attrs(tuple(part.node))
                    for attribute in attributes_in(self._source.text, part.start_tag):
                        name = self._source.syntax.fold(attribute["name"])
                        found[_Trait("attribute", f"{name}={values.get(name)}")] = attribute[0]
                elif not part.name:
                    found[_Trait("text", str(part.node))] = self._source.markup_of(part)
            self._markup[top] = found
        return self._markup[top]


def _texts(traits: Traits) -> Traits:
    return frozenset(trait for trait in traits if trait.kind == "text")
