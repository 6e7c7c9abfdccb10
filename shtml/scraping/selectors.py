"""Writing a selector for some elements. Each choice has a cost; the cheapest that fits wins."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from shtml.scraping.items import Item, Survey
from shtml.scraping.steps import (
    NOTHING,
    NUDGE,
    VAGUE_TAGS,
    Choice,
    named_steps,
    steps,
    steps_by_headings,
)

_ANY = Choice(9, "*")
_ROOT = Choice(1, ":root")
_COSTLY = 4.5  # Above this cost, a path down from an ancestor may read better.
_NO_ANCHORS = (*VAGUE_TAGS, "html", "body")

# Bounds on the search, which keep it quick on a large page.
_MOST_OWN_STEPS = 8
_MOST_ANCESTORS = 12
_MOST_ANCHORS = 16
_MOST_ANCHORS_WITH_PARENT = 6
_MOST_FILTERS = 2
_MOST_STEPS_DROPPED = 40


class _Fit(NamedTuple):
    """A selector that matches all of the targets. Fits sort with the best first."""

    wrong_matches: int
    choice: Choice


def selector_for(
    targets: Sequence[Item],
    survey: Survey,
    filters: Sequence[Choice] = (),
    among: Sequence[Item] | None = None,
) -> Choice:
    """The cheapest selector that matches just these; failing that, all of them and fewest others.

    `filters` are pseudo-classes that may be added, such as `:has(.price)`. If `among` is given,
    it does not matter whether the selector matches any item outside it.
    """
    wanted = set(targets)
    unwanted = [item for item in among or survey.items if item not in wanted]
    own_steps = _shared_steps(targets, survey)[:_MOST_OWN_STEPS]
    rivals = {own: survey.matching(own.text, unwanted) for own in own_steps}
    options = sorted(
        (context.then(own), own) for context, own in product(_contexts(targets), own_steps)
    )
    best = _Fit(len(survey.items) + 1, NOTHING)
    for choice, own in options:
        if best.wrong_matches == 0 and choice.cost >= best.choice.cost:
            break
        if all(map(survey.test(choice.text), targets)):
            best = min(best, _filtered(choice, rivals[own], filters, survey))
    if best.wrong_matches or best.choice.cost > _COSTLY:
        path = _by_path(targets, survey)
        if not best.choice.text or all(map(survey.test(path.text), targets)):
            best = min(best, _filtered(path, unwanted, filters, survey))
    return best.choice


def _shared_steps(items: Sequence[Item], survey: Survey) -> list[Choice]:
    """The steps that match every one of the items."""
    shared = [step for step in steps(items[0]) if all(map(survey.test(step.text), items))]
    return shared or [_ANY]


def _contexts(targets: Sequence[Item]) -> Iterator[Choice]:
    """What may stand before an element's own step: its parent, or a named ancestor, or both."""
    ancestors = [item for item in targets[0].upward()[1:] if item.name]
    parents = [step.as_parent() for step in steps(ancestors[0])] if ancestors else []
    anchors = _anchors(ancestors[:_MOST_ANCESTORS])[:_MOST_ANCHORS]
    yield from [NOTHING, *parents, *anchors]
    for anchor, parent in product(anchors[:_MOST_ANCHORS_WITH_PARENT], parents[:2]):
        yield anchor.then(parent)


def _anchors(ancestors: list[Item]) -> list[Choice]:
    """The steps that say which part of the page is meant. The cheapest and nearest come first."""
    found = []
    for distance, item in enumerate(ancestors):
        is_counted = item.name in ("td", "tr", "li")
        own_steps = steps(item) if is_counted else named_steps(item)
        for step in [*own_steps, *steps_by_headings(item)]:
            if step.text not in _NO_ANCHORS:
                found.append(Choice(step.cost + distance * NUDGE / 2, step.text).as_ancestor())
    cheapest: dict[str, Choice] = {}
    for anchor in sorted(found):
        cheapest.setdefault(anchor.text, anchor)
    return list(cheapest.values())


def _filtered(
    choice: Choice, unwanted: list[Item], filters: Sequence[Choice], survey: Survey
) -> _Fit:
    """The choice, with the filters added that keep out most of the unwanted items."""
    wrong = survey.matching(choice.text, unwanted)
    for _ in range(_MOST_FILTERS):
        if not (wrong and filters):
            break
        best = min(_Fit(len(survey.matching(each.text, wrong)), each) for each in filters)
        if best.wrong_matches == len(wrong):
            break
        choice = choice.then(best.choice)
        wrong = survey.matching(best.choice.text, wrong)
    return _Fit(len(wrong), choice)


def _by_path(targets: Sequence[Item], survey: Survey) -> Choice:
    """Return a selector that names each step down to the targets.

    It starts at the nearest element that holds them all and that one step can single out.
    """
    level = list(targets)
    steps_up = []
    while level and level[0].name:
        step = _step_among_siblings(level, survey)
        steps_up.append(step)
        if len(level) == 1 and len(survey.matching(step.text, survey.items)) <= 1:
            return _shortened(steps_up[::-1], survey)
        level = list(dict.fromkeys(item.parent for item in level if item.parent))
    if survey.top.at.parent is None:
        steps_up[-1] = steps_up[-1].then(_ROOT)
    return _shortened(steps_up[::-1], survey)


def _step_among_siblings(level: list[Item], survey: Survey) -> Choice:
    """The cheapest step for these items; if there is one, a step that no sibling matches."""
    parents = {item.parent for item in level if item.parent}
    siblings = {child for parent in parents for child in parent.children} - set(level)
    shared = _shared_steps(level, survey)
    for step in shared:
        if not any(map(survey.test(step.text), siblings)):
            return step
    return shared[0]


def _shortened(path: list[Choice], survey: Survey) -> Choice:
    """Join steps into a selector, and drop each that makes no difference, the costliest first."""

    def joined(kept: list[int]) -> Choice:
        choice = path[kept[0]]
        for before, number in pairwise(kept):
            choice = choice.then(path[number], " > " if number == before + 1 else " ")
        return choice

    kept = list(range(len(path)))
    is_matched = survey.test(joined(kept).text)
    others = [item for item in survey.matching(path[-1].text, survey.items) if not is_matched(item)]
    costliest_first = sorted(kept[:-1], key=lambda number: -path[number].cost)
    for dropped in costliest_first[:_MOST_STEPS_DROPPED]:
        fewer = [number for number in kept if number != dropped]
        if not any(map(survey.test(joined(fewer).text), others)):
            kept = fewer
    return joined(kept)
