"""Where on a page a text is, and the selectors that lead there."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from html import unescape

from shtml.errors import QueryError, brief, counted, printable
from shtml.pictures.display import Listing
from shtml.scraping.items import Item, Survey, collapsed, overlap
from shtml.scraping.records import attribute
from shtml.scraping.selectors import selector_for
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import COMMENT, Tree, attr, attrs, children
from shtml.writers.terminal import clipped

_SHOWN, _LOOKED_AT = 4, 30
_ONLY_IN = {
    "json-ld": "It is only in the page's JSON-LD, which metadata gives as data.",
    "script": "It is only in a script, which a browser runs; no selector gives it alone.",
    "comment": "It is only in a comment, which no reader sees.",
}


def where(text: str | re.Pattern[str], tree: Tree) -> "Findings":
    """The elements that show a text or match a pattern, or have it in an attribute, best first.

    Spacing, letter case and inline tags do not matter. Scripts and comments count only if the
    text is nowhere else.

    >>> found = where("$5", ("ul", *[("li", ("b", "tool"), ("i", p)) for p in ("$9", "$5")]))
    >>> found[0].selector, found[0].similar, found[0].count
    ('li:nth-child(2) > i', 'i', 2)
    """
    pattern, survey = _pattern(text), Survey(tree)
    found = [*_in_texts(pattern, survey), *_in_attributes(pattern, survey)]
    found = found or [*_in_code(pattern, survey)]
    return Findings(text, sorted(found, key=lambda finding: finding._rank(text, pattern)))


class Finding:
    """An element that has the text in some `place`: "text", "attribute", or a key of _ONLY_IN."""

    def __init__(
        self, item: Item, survey: Survey, place: str, text: str, attr: str | None = None
    ) -> None:
        self._item, self._survey = item, survey
        self.place, self.text, self.attr = place, text, attr

    @property
    def cursor(self) -> Cursor:
        return self._item.at

    @cached_property
    def selector(self) -> str:
        """For this element alone."""
        return selector_for([self._item], self._survey).text

    @cached_property
    def similar(self) -> str:
        """For it and all like it."""
        likes = _likes(self._item, self._survey)
        return selector_for(likes, self._survey).text if likes[1:] else self.selector

    @cached_property
    def count(self) -> int:
        """How many elements `similar` matches."""
        return sum(map(bool, map(self._survey.test(self.similar), self._survey.items)))

    def __repr__(self) -> str:
        return printable(f"<{brief(self.text)} at {self.selector}>")

    def _rank(self, text: object, pattern: re.Pattern[str]) -> tuple[bool, ...]:
        """What a reader sees comes first; and of that, what is just the text."""
        around = self._item.upward()
        is_part, is_hidden = (
            not pattern.fullmatch(self.text),
            any(item.is_unseen for item in around),
        )
        is_aside = any(item.is_aside for item in around[:-3])
        return is_hidden, bool(self.attr), is_part, is_aside, str(text) not in self.text


class Findings(Listing[Finding]):
    def __init__(self, text: str | re.Pattern[str], items: list[Finding]) -> None:
        self._text, self.items = text, items

    def render(self, width: int, colour: bool = False) -> str:
        if not self.items:
            return (
                f"{brief(self._text)} is not on this page. Try a shorter part of it.\n"
                "If a browser shows it, a script may fetch it from another URL."
            )
        shown: list[Finding] = []
        for finding in self.items[:_LOOKED_AT]:  # One of each kind.
            is_new = not any(
                f.attr == finding.attr and f._survey.test(f.similar)(finding._item) for f in shown
            )
            shown += [finding] if is_new and len(shown) < _SHOWN else []
        lines = [*filter(None, [_ONLY_IN.get(self.items[0].place)])]
        for finding in shown:
            lines += self._describe(finding, width)
        if rest := len(self.items) - len(shown):
            lines.append(f"and {counted(rest, 'more place')}")
        return printable("\n".join(lines))

    def _describe(self, finding: Finding, width: int) -> Iterator[str]:
        match = _pattern(self._text).search(finding.text)
        start = max(0, match.start() - 20) if match and match.end() > width - 30 else 0
        suffix = f"@{finding.attr}" if finding.attr else ""
        is_hidden = finding.place == "text" and any(i.is_unseen for i in finding._item.upward())
        note = f" in {suffix}" if suffix else " (not shown on the page)" * is_hidden
        sample = clipped("…" * bool(start) + finding.text[start:], max(10, width - len(note) - 2))
        yield f'"{sample}"{note}'
        yield f"  this one:     {finding.selector}{suffix}"
        if finding.count > 1:
            yield f"  all like it:  {finding.similar}{suffix}  ({finding.count})"


def _pattern(text: object) -> re.Pattern[str]:
    if isinstance(text, re.Pattern) and isinstance(text.pattern, str):
        return text
    if not (isinstance(text, str) and collapsed(text)):
        raise QueryError(f"where: expected a text or a compiled pattern first, got {brief(text)}")
    return re.compile(r"\s*".join(map(re.escape, collapsed(text).split())), re.IGNORECASE)


def _in_texts(pattern: re.Pattern[str], survey: Survey) -> Iterator[Finding]:
    """The elements with a match that is not wholly inside one of their children."""
    counts = {item: sum(bool(m[0]) for m in pattern.finditer(item.text)) for item in survey.items}
    for item, count in counts.items():
        inside = sum(counts.get(child, 0) for child in item.children if not child.is_unseen)
        if count > inside and item.name not in ("script", "style"):
            yield Finding(item, survey, "text", item.text)


def _in_attributes(pattern: re.Pattern[str], survey: Survey) -> Iterator[Finding]:
    is_url = "://" in pattern.pattern  # As copied from a browser, which makes it absolute.
    for item in survey.items:
        for name, written in attrs(item.at.node).items():
            value = collapsed(is_url and attribute(name, item.at) or written)
            if value and pattern.search(value):
                yield Finding(item, survey, "attribute", value, name)


def _in_code(pattern: re.Pattern[str], survey: Survey) -> Iterator[Finding]:
    for item in survey.items:
        is_data = "ld+json" in (attr("type", item.at.node) or "").lower()
        places = [("comment", n[1]) for n in children(item.at.node) if n[0] == COMMENT]
        places += [("json-ld" if is_data else "script", item.text)] * (item.name == "script")
        for place, code in places:
            plain = re.sub(
                r"\\+u([\da-fA-F]{4})|\\+(\W)", lambda m: m[2] or chr(int(m[1], 16)), code
            )
            plain = plain.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            if pattern.search(content := collapsed(unescape(plain))):
                yield Finding(item, survey, place, content)


def _likes(model: Item, survey: Survey) -> list[Item]:
    """Its peers with the same part to play: inside the level that repeats most, the same place."""
    peers = [each for each in survey.peers(model) if overlap(each.marks, model.marks) > 0.3]
    ways, own = [each.upward() for each in peers], model.upward()
    fans = [
        max(Counter(i.parent for i in {way[n] for way in ways}).values()) for n in range(len(own))
    ]
    level = max(
        range(len(own)), key=lambda n: (own[n].name not in ("td", "th"), fans[n] > 1, fans[n], n)
    )
    if fans[level] == 1 and max(fans) == 1:
        return peers
    return [
        way[0]
        for way in ways
        if all(fans[n] == 1 or _is_counterpart(way[n], own[n]) for n in range(level))
    ]


def _is_counterpart(one: Item, other: Item) -> bool:
    is_named = other.marks and other.name not in ("td", "th")
    return one.marks == other.marks if is_named else one.place_by_name == other.place_by_name
