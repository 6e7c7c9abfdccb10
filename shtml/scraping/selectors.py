"""Writing a selector for some elements. Each choice has a cost; the cheapest that fits wins."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

from shtml.markup.labels import GENERATED, MEANINGFUL, classes, rank
from shtml.scraping.items import Item, Survey
from shtml.tree.grammar import attrs

_CLASS_COSTS = (1.0, 2.5, 6.0, 5.0)  # By the `rank` of the word.
_TELLING_ATTRS = (
    "itemprop",
    "data-testid",
    "rel",
    "name",
    "property",
    "role",
    "type",
    "data-label",
)
_VAGUE = ("div", "span", "font", "b", "i", "p", "a", "td", "tr", "li", "ul", "tbody", "table")
_ROWS = ("li", "tr", "article", "dl", "ul", "table")  # With a class, these read better named.
_POSITION = 3.0


class Choice(NamedTuple):
    cost: float
    text: str

    def then(self, other: "Choice", joint: str = "") -> "Choice":
        return Choice(
            self.cost + other.cost, f"{self.text}{joint if self.text else ''}{other.text}"
        )


NOTHING = Choice(0, "")


def identifier(word: str) -> str:
    from tinycss2 import serialize_identifier

    return str(serialize_identifier(word))


def string(value: str) -> str:
    if re.fullmatch(r"[a-zA-Z][\w-]*", value):
        return value
    return '"' + re.sub(r'["\\\0-\x1f]', lambda found: f"\\{ord(found[0]):x} ", value) + '"'


def tag_of(item: Item) -> str:
    """A selector for its name. One in a namespace is matched in any."""
    name = item.at.node[0]
    space, _, local = name.rpartition(":")
    top = next(each.at.node[0] for each in reversed(item.upward()) if each.name)
    if not space or space == top.rpartition(":")[0]:
        return identifier(local)
    return f"*|{identifier(local)}" if re.search("[:/]", space) else identifier(name)


def named_steps(item: Item) -> list[Choice]:
    """The ways to call an element by what it is, the cheapest first."""
    tag, given = tag_of(item), attrs(item.at.node)
    found = [
        Choice(2.8 if item.name in ("div", "span") else 1.6 if item.name in _VAGUE else 1.1, tag)
    ]
    for order, word in enumerate(classes(item.at.node)[:5]):
        cost = _CLASS_COSTS[rank(word)] + order / 100
        found += [
            Choice(cost, f".{identifier(word)}"),
            Choice(cost + (-0.05 if item.name in _ROWS else 0.2), f"{tag}.{identifier(word)}"),
        ]
    if own := given.get("id"):
        is_good = rank(own) == MEANINGFUL and item.id
        found.append(
            Choice(0.9 if is_good else 4.5 + (rank(own) == GENERATED) * 3, f"#{identifier(own)}")
        )
        if stem := re.match(r"\D{3,}(?=\d)", own):
            found.append(Choice(2.4, f"{tag}[id^={string(stem[0])}]"))
    for name in filter(given.__contains__, _TELLING_ATTRS):
        found.append(
            Choice(
                1.05 if name == "itemprop" else 1.5,
                f"{tag * (name != 'itemprop')}[{name}={string(given[name])}]",
            )
        )
    return sorted(found)


def steps(item: Item) -> list[Choice]:
    """`named_steps`, and the ways to call it by where it is."""
    tag = tag_of(item)
    found = [*named_steps(item), Choice(_POSITION, f"{tag}:nth-child({item.place})")]
    if item.place != item.place_by_name or item.name not in ("td", "th"):
        found.append(Choice(_POSITION + 0.1, f"{tag}:nth-of-type({item.place_by_name})"))
    if item.parent and item is item.parent.children[-1]:
        found.append(Choice(_POSITION + 0.2, f"{tag}:last-child"))
    return sorted(found)


def selector_for(targets: Sequence[Item], survey: Survey, filters: Sequence[Choice] = ()) -> Choice:
    """The cheapest selector that matches just these; failing that, all of them and fewest others.

    `filters` are pseudo-classes that may be added, such as `:has(.price)`.
    """
    model, wanted = targets[0], set(targets)

    def fits(choice: Choice) -> bool:
        return all(map(survey.test(choice.text), targets))

    owns = [step for step in steps(model) if fits(step)][:8] or [Choice(9, "*")]
    others = {own: set(filter(survey.test(own.text), survey.items)) - wanted for own in owns}
    options = sorted((around.then(own), own) for around, own in product(_contexts(targets), owns))
    best = (len(survey.items) + 1, NOTHING)
    for choice, own in options:
        if not best[0] and choice.cost >= best[1].cost:
            break
        if fits(choice):
            wrong = list(filter(survey.test(choice.text), others[own]))
            best = min(best, _filtered(choice, wrong, filters, survey))
    if best[0] or best[1].cost > 4.5:
        choice = _by_path(targets, survey)
        wrong = list(set(filter(survey.test(choice.text), survey.items)) - wanted)
        best = min(best, _filtered(choice, wrong, filters, survey))
    return best[1]


def _contexts(targets: Sequence[Item]) -> Iterator[Choice]:
    """What may stand before an element's own step: its parent, or a named ancestor, or both."""
    around = [item for item in targets[0].upward()[1:] if item.name]
    near = [
        Choice(step.cost + 0.1, f"{step.text} > ") for item in around[:1] for step in steps(item)
    ]
    far = sorted(
        Choice(step.cost + distance / 20, f"{step.text} ")
        for distance, item in enumerate(around[:12])
        for step in (steps(item) if item.name in ("td", "tr", "li") else named_steps(item))
        if step.text not in (*_VAGUE, "html", "body")
    )
    far = [*{step.text: step for step in reversed(far)}.values()][::-1][:16]
    yield from [NOTHING, *near, *far]
    yield from (outer.then(inner) for outer in far[:6] for inner in near[:2])


def _filtered(
    choice: Choice, wrong: list[Item], filters: Sequence[Choice], survey: Survey
) -> tuple[int, Choice]:
    """With up to two of the filters, each the one that leaves least: the count of wrong matches."""
    for _ in range(2):
        if not (wrong and filters):
            break
        left = {each: list(filter(survey.test(each.text), wrong)) for each in filters}
        added = min(filters, key=lambda each: (len(left[each]), each))
        if len(left[added]) < len(wrong):
            choice, wrong = choice.then(added), left[added]
    return len(wrong), choice


def _by_path(targets: Sequence[Item], survey: Survey) -> Choice:
    """Step by step, down from the nearest element that holds them all and has a name of its own."""
    level, way = list(targets), []
    while level and level[0].name:
        fitting = [step for step in steps(level[0]) if all(map(survey.test(step.text), level))]
        siblings = {each for item in level if item.parent for each in item.parent.children} - {
            *level
        }
        step = min(
            fitting or [Choice(9, "*")], key=lambda s: any(map(survey.test(s.text), siblings))
        )
        way.append(step)
        if len(level) == 1 and sum(map(bool, map(survey.test(step.text), survey.items))) <= 1:
            break
        level = [*dict.fromkeys(item.parent for item in level if item.parent)]
    else:
        way[-1] = way[-1].then(Choice(1, ":root" if survey.top.at.parent is None else ""))
    return _shortened(way[::-1], survey)


def _shortened(way: list[Choice], survey: Survey) -> Choice:
    """A path of children, without each step that makes no difference, the dearest first."""

    def joined(kept: list[int]) -> Choice:
        choice = way[kept[0]]
        for before, number in pairwise(kept):
            choice = choice.then(way[number], " > " if number == before + 1 else " ")
        return choice

    kept, last = list(range(len(way))), list(filter(survey.test(way[-1].text), survey.items))
    matches = set(filter(survey.test(joined(kept).text), last))
    others = [item for item in last if item not in matches]
    for number in sorted(kept[:-1], key=lambda n: -way[n].cost)[:40]:
        fewer = [n for n in kept if n != number]
        kept = kept if any(map(survey.test(joined(fewer).text), others)) else fewer
    return joined(kept)
