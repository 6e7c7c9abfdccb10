"""Pairing the parts of a source with those of the tree that it should become.

Both lists of siblings are read from the left. Where their heads differ, there are five moves:
one element became the other, or a node was removed, added, unwrapped or wrapped. To choose, we
count the features (tags, words and whole subtrees) that each side has left. A good move
uses up only what the other side has no need of.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from os.path import commonprefix
from typing import NamedTuple, TypeAlias

from shtml.writers.patch.parts import Part, Step
from shtml.writers.patch.stretches import Stretch, shared_stretches

Features: TypeAlias = Counter[object]  # What the old side has more of is positive.
Queue: TypeAlias = deque[Part | Step]  # A step is the end tag of an element that was opened.

_WORD = re.compile(r"\w+")
_LOOKAHEAD = 60  # How many tags and characters are compared, to choose between equal moves.
_CHANCE = 0.2  # Words recur by chance, so a move may waste this share and still be a good one.
_SAMPLE = 500  # How many characters of a long text are read, where to read all would repeat work.
_MANY = 20  # With this many siblings to come, a long text may be the join of many short ones.


def match(old: Part, new: Part) -> list[Step]:
    """The steps that turn the content of one element into that of another."""
    steps: list[Step] = []
    waiting = [_Siblings(old, new).steps()]  # A stack, since a tree may be 512 levels deep.
    while waiting:
        step = next(waiting[-1], None)
        if step is None:
            waiting.pop()
            continue
        steps.append(step)
        if step.kind == "start" and step.old and step.new:
            inside = _Siblings(step.old, step.new).steps()
            waiting.append(chain(inside, [Step("end", step.old, step.new)]))
    return steps


class _Move(NamedTuple):
    step: Step
    uses: list[Features]  # The features that it settles, in groups that cannot cancel each other.


class _Siblings:
    def __init__(self, old: Part, new: Part) -> None:
        self._old: Queue = deque(old.children)
        self._new: Queue = deque(new.children)
        self._surplus = _difference(old.children, new.children)

    def steps(self) -> Iterator[Step]:
        """The steps for this level. The content of paired elements is left to the caller."""
        while self._old or self._new:
            old = self._old[0] if self._old else None
            new = self._new[0] if self._new else None
            if isinstance(old, Step):
                self._old.popleft()
                yield old
            elif isinstance(new, Step):
                self._new.popleft()
                yield new
            elif old is None or new is None:
                yield self._take(Step("node", old, new))
            elif old.text and new.text:
                yield from self._text_steps(old, new)
            elif old.key == new.key:
                yield self._take(Step("node", old, new))
            else:
                move = self._best(list(self._moves(old, new)))
                if not self._only_moves(move.step):
                    self._settle(move)
                yield self._take(move.step)

    def _settle(self, move: _Move) -> None:
        """Take a move's features off the surplus: those of a whole text, not of its sample."""
        kind, old, new = move.step
        uses = [_removing_and_adding(old, new)] if kind == "node" else move.uses
        for features in uses:
            self._surplus.subtract(features)

    def _only_moves(self, step: Step) -> bool:
        """Is this the removal or addition of an element that the other side has elsewhere?"""
        part = step.old or step.new
        return step.kind == "node" and bool(part and part.name and not self._surplus[part.key])

    def _take(self, step: Step) -> Step:
        """Take a step's parts off the queues. An element that is opened leaves its content."""
        for queue, part in ((self._old, step.old), (self._new, step.new)):
            if part is None:
                continue
            queue.popleft()
            if step.kind == "start" and not (step.old and step.new):
                queue.appendleft(Step("end", step.old, step.new))
                queue.extendleft(reversed(part.children))
        return step

    def _text_steps(self, old: Part, new: Part) -> Iterator[Step]:
        """The steps for two texts, up to their last shared words. The rest is queued again."""
        if length := len(commonprefix([old.text, new.text])):
            stretches = [Stretch(0, 0, length)]
        else:
            stretches = shared_stretches(
                _in_reach(old, new, self._new), _in_reach(new, old, self._old)
            )
        steps = []
        old_done = 0
        new_done = 0
        for old_start, new_start, length in stretches:
            if old_done < old_start:
                steps.append(Step("node", old.cut(old_done, old_start), None))
            if new_done < new_start:
                steps.append(Step("node", None, new.cut(new_done, new_start)))
            old_done = old_start + length
            new_done = new_start + length
            steps.append(Step("node", old.cut(old_start, old_done), new.cut(new_start, new_done)))
        if not stretches:
            steps.append(Step("node", old, None))
            old_done = len(old.text)
        for queue, part, done in ((self._old, old, old_done), (self._new, new, new_done)):
            queue.popleft()
            if done < len(part.text):
                queue.appendleft(part.cut(done, len(part.text)))
        for step in steps:
            if step.old is None or step.new is None:
                self._surplus.subtract(_removing_and_adding(step.old, step.new))
            yield step

    def _moves(self, old: Part, new: Part) -> Iterator[_Move]:
        """The possible moves, the likeliest first. What the other side has whole stays whole."""
        old_has_changed = old.name and self._surplus[old.key] > 0
        new_has_changed = new.name and self._surplus[new.key] < 0
        if old_has_changed and new_has_changed:
            own = Counter(_own_features(old))
            own.subtract(_own_features(new))
            yield _Move(Step("start", old, new), [own, _difference(old.children, new.children)])
        yield _Move(Step("node", old, None), [_removing_and_adding(_sample(old), None)])
        yield _Move(Step("node", None, new), [_removing_and_adding(None, _sample(new))])
        if old_has_changed and old.children:
            yield _Move(Step("start", old, None), [Counter(_own_features(old))])
        if new_has_changed and new.children:
            own = Counter()
            own.subtract(_own_features(new))
            yield _Move(Step("start", None, new), [own])

    def _best(self, moves: list[_Move]) -> _Move:
        """Of the moves that waste least, the one after which the two sides agree for longest."""
        wastes = [self._waste(move) for move in moves]
        limit = max(min(wastes), _CHANCE)
        good = [(move, waste) for move, waste in zip(moves, wastes, strict=True) if waste <= limit]
        if len(good) == 1:
            return good[0][0]
        best, _ = max(good, key=lambda pair: (self._agreement(pair[0].step), -pair[1]))
        return best

    def _waste(self, move: _Move) -> float:
        """The share of a move's features that the other side still needs, from 0 to 1."""
        left: dict[object, int] = {}
        used = 0
        wasted = 0
        for features in move.uses:
            for feature, count in features.items():
                surplus = left.get(feature, self._surplus[feature])
                left[feature] = surplus - count
                used += abs(count)
                wasted += _beyond_surplus(count, surplus)
        return wasted / used if used else 0

    def _agreement(self, step: Step) -> int:
        """How many tags and characters are the same on both sides after a step."""
        old = _symbols_after(self._old, step.old, step.kind)
        new = _symbols_after(self._new, step.new, step.kind)
        pairs = islice(zip(old, new, strict=False), _LOOKAHEAD)
        for count, (old_symbol, new_symbol) in enumerate(pairs):
            if old_symbol != new_symbol:
                return count
        return _LOOKAHEAD


def _beyond_surplus(count: int, surplus: int) -> int:
    """How many of `count` features are not spare. The old side's counts are the positive ones."""
    spare = surplus if count > 0 else -surplus
    return max(0, abs(count) - max(0, spare))


def _sample(part: Part) -> Part:
    return part.cut(0, _SAMPLE) if len(part.text) > _SAMPLE else part


def _in_reach(text: Part, other: Part, others: Queue) -> str:
    """As much of a text as is worth comparing with the first of the other side's parts."""
    if len(others) < _MANY:
        return text.text
    return text.text[: 2 * len(other.text) + _SAMPLE]


def _symbols_after(queue: Queue, taken: Part | None, kind: str) -> Iterator[object]:
    """The start tags and characters that are left once a node or its tag is taken; then None."""
    rest: Iterable[Part | Step] = queue
    if taken:
        rest = chain(taken.children if kind == "start" else [], islice(queue, 1, None))
    for item in rest:
        if isinstance(item, Part):
            for part in item.walk():
                yield from part.text or [part.label or part.key]
    yield None


def _own_features(part: Part) -> list[object]:
    if part.text:
        return _WORD.findall(part.text) or [" "]
    if part.name:
        return [part.key, part.label, ("name", part.name)]
    return [part.key]


def _features(parts: Iterable[Part]) -> Features:
    features: Features = Counter()
    for top in parts:
        for part in top.walk():
            features.update(_own_features(part))
    return features


def _removing_and_adding(old: Part | None, new: Part | None) -> Features:
    features = _features([old] if old else [])
    features.subtract(_features([new] if new else []))
    return features


def _difference(old: list[Part], new: list[Part]) -> Features:
    """The features of one list of parts, less those of the other. Equal parts are not read."""
    counts = Counter(part.key for part in old)
    counts.subtract(part.key for part in new)
    parts = {part.key: part for part in (*old, *new)}
    features = _features(parts[key] for key in counts.elements())
    features.subtract(_features(parts[key] for key in (-counts).elements()))
    return features
