"""What `where` gives: the places that have a text, and the selectors or paths that lead there."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

from shtml.errors import brief, counted, printable
from shtml.language import PYTHON, Language
from shtml.markup.visibility import is_visible
from shtml.pictures.display import Listing
from shtml.scraping.items import Item, Survey, overlap
from shtml.scraping.selectors import selector_for
from shtml.tree.cursor import Cursor
from shtml.writers.terminal import clipped

DataPath: TypeAlias = tuple[str | int, ...]

_ELEMENTS_SHOWN = 4
_PATHS_SHOWN = 3
_LOOKED_AT = 30  # Writing a selector is slow, so only the best findings are compared.
_LEAD_IN = 20  # Characters that are shown before a match that is far into a long text.
_NARROWEST_SAMPLE = 10
_LEAST_OVERLAP = 0.3  # Elements that share fewer of their marks play different parts.
_CELLS = ("td", "th")
_ONLY_IN_DATA = {
    "json-ld": "It is not in the page's text, but in its JSON-LD.",
    "script": "It is not in the page's text, but in the data of a script.",
}
_ONLY_IN_CODE = {
    "json-ld": "It is only in the page's JSON-LD, and is no value that could be read there.",
    "script": "It is only in a script's code, and is no value that could be read there.",
    "comment": "It is only in a comment, which no reader sees.",
}


@dataclass(eq=False, repr=False)
class Finding:
    """An element that has the text in a `place`: text, attribute, script, json-ld or comment.

    If it is in the page's data, `value` is the string or number there. `path` then has the keys
    and indexes that lead to it: in `script_data` for a script, and in `metadata` for JSON-LD.
    """

    item: Item
    survey: Survey
    place: str
    text: str
    attr: str | None = None
    path: DataPath | None = None
    value: str | int | float | None = None

    @property
    def cursor(self) -> Cursor:
        return self.item.at

    @cached_property
    def selector(self) -> str:
        """A selector for this element alone."""
        return selector_for([self.item], self.survey).text

    @cached_property
    def similar(self) -> str:
        """A selector for this element and all like it."""
        likes = _likes(self.item, self.survey)
        if len(likes) < 2:
            return self.selector
        return selector_for(likes, self.survey).text

    @cached_property
    def count(self) -> int:
        """How many elements `similar` matches."""
        is_similar = self.survey.test(self.similar)
        return len([item for item in self.survey.items if is_similar(item)])

    def __repr__(self) -> str:
        position = f"{list(self.path)} in {self.place}" if self.path else self.selector
        return printable(f"<{brief(self.text)} at {position}>")


@dataclass(eq=False, repr=False)
class Findings(Listing[Finding]):
    """The findings for a text, best first. It prints one of each kind."""

    wanted: str | re.Pattern[str]
    pattern: re.Pattern[str]
    items: list[Finding]
    language: Language = PYTHON

    def in_language(self, language: Language) -> "Findings":
        return replace(self, language=language)

    def render(self, width: int, colour: bool = False) -> str:
        if not self.items:
            return (
                f"{brief(self.wanted)} is not on this page. Try a shorter part of it.\n"
                "If a browser shows it, a script may fetch it from another URL."
            )
        lines = []
        best = self.items[0]
        remarks = _ONLY_IN_DATA if best.path else _ONLY_IN_CODE
        if best.place in remarks:
            lines.append(remarks[best.place])
        shown = [*self._elements_to_show(), *self._paths_to_show()]
        for finding in shown:
            lines.append(self._sample(finding, width))
            lines += self._access_lines(finding)
        if rest := len(self.items) - len(shown):
            lines.append(f"and {counted(rest, 'more place')}")
        return printable("\n".join(lines))

    def _elements_to_show(self) -> list[Finding]:
        shown: list[Finding] = []
        for finding in self.items[:_LOOKED_AT]:
            if finding.path or len(shown) == _ELEMENTS_SHOWN:
                break
            if not any(_is_similar(finding, earlier) for earlier in shown):
                shown.append(finding)
        return shown

    def _paths_to_show(self) -> list[Finding]:
        """Return the first few findings in data, with one of those that differ only in indexes."""
        by_keys: dict[DataPath, Finding] = {}
        for finding in self.items:
            if finding.path:
                keys = tuple(step for step in finding.path if isinstance(step, str))
                by_keys.setdefault(keys, finding)
        return list(by_keys.values())[:_PATHS_SHOWN]

    def _sample(self, finding: Finding, width: int) -> str:
        """The text that was found, cut to fit so that the match is seen."""
        if isinstance(finding.value, int | float):
            return finding.text
        note = ""
        if finding.attr:
            note = f" in @{finding.attr}"
        elif finding.place == "text" and not is_visible(finding.cursor):
            note = " (not shown on the page)"
        width_left = max(_NARROWEST_SAMPLE, width - len(f'""{note}'))
        content = finding.text
        match = self.pattern.search(content)
        if match and match.end() >= width_left and match.start() > _LEAD_IN:
            content = "…" + content[match.start() - _LEAD_IN :]
        return f'"{clipped(content, width_left)}"{note}'

    def _access_lines(self, finding: Finding) -> Iterator[str]:
        """Yield the lines that say how a program can get a finding: by a path, or by selectors."""
        if finding.path:
            function = "script_data" if finding.place == "script" else "metadata"
            data = self.language.call(self.language.show_name(function), "doc")
            yield f"  as data:      {self.language.item_at(data, finding.path)}"
            return
        suffix = f"@{finding.attr}" if finding.attr else ""
        yield f"  this one:     {finding.selector}{suffix}"
        if finding.count > 1:
            yield f"  all like it:  {finding.similar}{suffix}  ({finding.count})"


def _is_similar(finding: Finding, model: Finding) -> bool:
    return finding.attr == model.attr and bool(model.survey.test(model.similar)(finding.item))


def _likes(model: Item, survey: Survey) -> list[Item]:
    """Return the model's peers that have the same place as it, each in its own row.

    A level counts the steps up from the model. The rows are at the level that repeats most.
    Where a lower level repeats too, only the model's counterpart there is kept.
    """
    peers = [
        peer for peer in survey.peers(model) if overlap(peer.marks, model.marks) > _LEAST_OVERLAP
    ]
    own_path = model.upward()
    paths = [peer.upward() for peer in peers]
    repeats = [_most_siblings({path[level] for path in paths}) for level in range(len(own_path))]
    if max(repeats) == 1:
        return peers

    def merit_as_rows(level: int) -> tuple[bool, int, int]:
        return own_path[level].name not in _CELLS, repeats[level], level

    row_level = max(range(len(own_path)), key=merit_as_rows)
    forks = [level for level in range(row_level) if repeats[level] > 1]
    return [
        path[0]
        for path in paths
        if all(_is_counterpart(path[level], own_path[level]) for level in forks)
    ]


def _most_siblings(items: set[Item]) -> int:
    """The largest number of these items that have one parent."""
    return max(Counter(item.parent for item in items).values())


def _is_counterpart(item: Item, model: Item) -> bool:
    if model.marks and model.name not in _CELLS:
        return item.marks == model.marks
    return item.place_by_name == model.place_by_name
