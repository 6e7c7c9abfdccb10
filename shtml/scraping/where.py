"""Searching a page for a text: in what it shows, in its attributes, and in the data it carries."""

import json
import re
from collections.abc import Iterator
from html import unescape
from typing import Any

from shtml.errors import QueryError, brief
from shtml.markup.visibility import is_visible
from shtml.scraping.embedded.json_ld import is_json_ld, json_ld_blocks
from shtml.scraping.embedded.page import whole_page
from shtml.scraping.fields.finder import attribute
from shtml.scraping.fields.numbers import number as read_number
from shtml.scraping.findings import DataPath, Finding, Findings
from shtml.scraping.items import OUTER_LEVELS, Survey, collapsed
from shtml.scraping.scripts import script_values
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import COMMENT, Tree, attrs, children

_DECIMAL = re.compile(r"-?(0|[1-9]\d{0,99})(\.\d+)?", re.ASCII)
_AMOUNT = re.compile(r"\W*[1-9][\d\W]*")  # Digits, with only signs and separators.
_ESCAPE = re.compile(r"\\+u(?P<code>[\da-fA-F]{4})|\\+(?P<itself>\W)")


def where(text: str | re.Pattern[str], tree: Tree) -> Findings:
    """The elements that show a text or match a pattern, or have it in an attribute, best first.

    Spacing, letter case and inline tags do not matter. After them come the values in
    `script_data` and in JSON-LD, each with its `path`. Other code, and comments, count only if
    the text is nowhere else.

    >>> found = where("$5", ("ul", *[("li", ("b", "tool"), ("i", p)) for p in ("$9", "$5")]))
    >>> found[0].selector, found[0].similar, found[0].count
    ('li:nth-child(2) > i', 'i', 2)
    >>> where("5", ("script", "var tools = [{price: 9}, {price: 5}]"))[0].path
    ('tools', 1, 'price')
    """
    pattern = _pattern(text)
    survey = Survey(tree)
    found = [*_in_texts(pattern, survey), *_in_attributes(pattern, survey)]
    found.sort(key=lambda finding: _faults(finding, text, pattern))
    in_data = _in_data(text, pattern, survey)
    found += sorted(in_data, key=lambda finding: _is_part(finding, pattern))
    if not found:
        found = list(_in_code(pattern, survey))
    return Findings(text, pattern, found)


def _pattern(text: object) -> re.Pattern[str]:
    if isinstance(text, re.Pattern) and isinstance(text.pattern, str):
        return text
    if not (isinstance(text, str) and collapsed(text)):
        raise QueryError(f"where: expected a text or a compiled pattern first, got {brief(text)}")
    words = collapsed(text).split()
    return re.compile(r"\s*".join(map(re.escape, words)), re.IGNORECASE)


def _faults(finding: Finding, text: object, pattern: re.Pattern[str]) -> tuple[bool, ...]:
    """What makes a finding less likely to be the one that is wanted, the gravest first."""
    around = finding.item.upward()[:-OUTER_LEVELS]
    is_hidden = not is_visible(finding.cursor)
    is_attribute = finding.attr is not None
    is_aside = any(item.is_aside for item in around)
    is_inexact = str(text) not in finding.text
    return is_hidden, is_attribute, _is_part(finding, pattern), is_aside, is_inexact


def _is_part(finding: Finding, pattern: re.Pattern[str]) -> bool:
    """Is the text only a part of what was found? A number is always found whole."""
    is_number = isinstance(finding.value, int | float)
    return not is_number and not pattern.fullmatch(finding.text)


def _in_texts(pattern: re.Pattern[str], survey: Survey) -> Iterator[Finding]:
    """The elements with a match that is not wholly inside one of their children."""
    counts = {item: _count_matches(pattern, item.text) for item in survey.items}
    for item, count in counts.items():
        inside = sum(
            counts.get(child, 0) for child in item.children if not child.starts_hidden_part
        )
        if count > inside and item.name not in ("script", "style"):
            yield Finding(item, survey, "text", item.text)


def _count_matches(pattern: re.Pattern[str], content: str) -> int:
    return len([match for match in pattern.finditer(content) if match[0]])


def _in_attributes(pattern: re.Pattern[str], survey: Survey) -> Iterator[Finding]:
    is_url = "://" in pattern.pattern  # As copied from a browser, which makes it absolute.
    for item in survey.items:
        for name, value in attrs(item.at.node).items():
            if is_url:
                value = attribute(name, item.at) or value
            value = collapsed(value)
            if value and pattern.search(value):
                yield Finding(item, survey, "attribute", value, name)


def _in_data(text: object, pattern: re.Pattern[str], survey: Survey) -> Iterator[Finding]:
    """The strings and numbers in the scripts' data and in JSON-LD."""
    scripts = {id(item.at.node): item for item in survey.items if item.name == "script"}
    wanted_number = None if isinstance(text, re.Pattern) else _number_in(str(text))
    for place, start, data, script in _page_data(whole_page(survey.top.at)):
        for path, value in _leaves(start, data):
            if isinstance(value, str):
                content = collapsed(unescape(value))
                is_match = _count_matches(pattern, content) > 0
            elif isinstance(text, re.Pattern):
                content = json.dumps(value)
                is_match = _count_matches(text, content) > 0
            else:
                content = json.dumps(value)
                is_match = value == wanted_number
            if is_match:
                item = scripts[id(script.node)]
                yield Finding(item, survey, place, content, path=path, value=value)


def _page_data(top: Cursor) -> Iterator[tuple[str, DataPath, Any, Cursor]]:
    """Each piece of data in a page, as its place, its path, its value and its script."""
    number = 0
    for block in json_ld_blocks(top):
        for item in block.items:
            yield "json-ld", ("json_ld", number), item, block.script
            number += 1
    for found in script_values(top):
        yield "script", found.path, found.value, found.script


def _leaves(start: DataPath, data: Any) -> Iterator[tuple[DataPath, str | int | float]]:
    """The strings and numbers in nested dicts and lists, in order, each with its path."""
    waiting = [(start, data)]
    while waiting:
        path, value = waiting.pop()
        if isinstance(value, dict):
            waiting += [((*path, key), value[key]) for key in reversed(value)]
        elif isinstance(value, list):
            waiting += [((*path, index), value[index]) for index in reversed(range(len(value)))]
        elif value is not None and not isinstance(value, bool):
            yield path, value


def _number_in(text: str) -> int | float | None:
    """Return the number that a text writes, or None if it is more than a number and its signs.

    So "19.90" finds the number 19.9, but not 119.9, and "$1,299.50" finds 1299.5.
    """
    written = text.strip()
    if _DECIMAL.fullmatch(written):
        number: int | float = json.loads(written)
        return number
    if not _AMOUNT.fullmatch(written):
        return None
    try:
        return read_number(written)
    except QueryError:
        return None


def _in_code(pattern: re.Pattern[str], survey: Survey) -> Iterator[Finding]:
    """The comments and scripts that have the text anywhere, however it is escaped."""
    for item in survey.items:
        places = [("comment", node[1]) for node in children(item.at.node) if node[0] == COMMENT]
        if item.name == "script":
            places.append(("json-ld" if is_json_ld(item.at) else "script", item.text))
        for place, code in places:
            content = collapsed(unescape(_without_escapes(code)))
            if pattern.search(content):
                yield Finding(item, survey, place, content)


def _without_escapes(code: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return escape["itself"] or chr(int(escape["code"], 16))

    with_surrogates = _ESCAPE.sub(character, code)
    return with_surrogates.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
