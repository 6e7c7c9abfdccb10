"""Changing a start tag, one attribute at a time."""

import re
from collections.abc import Iterator
from html import unescape

from shtml.errors import brief
from shtml.markup.files import Span
from shtml.tree.grammar import Element, attrs
from shtml.writers.patch.attributes import attributes_in, scope_inside
from shtml.writers.patch.notation import Notation
from shtml.writers.patch.parts import UNDECODABLE, Refusal
from shtml.writers.patch.source_map import SourceMap
from shtml.writers.patch.splices import Content, Splice, insertion
from shtml.writers.patch.stretches import shared_stretches
from shtml.writers.patch.syntax import Scope, Syntax, name_in
from shtml.writers.patch.templates import code_spans, has_delimiter
from shtml.writers.patch.words import WrittenText, runs

_NEEDS_QUOTES = re.compile(r"""\A\Z|[\s"'=<>`]|/\Z""")


def new_start_tag(
    node: Element, scope: Scope, source: SourceMap, notation: Notation, near: int
) -> list[Content]:
    """A start tag that the source does not have. `near` is the offset to name in an error."""
    fresh = source.syntax.start_tag(node, scope)
    inside = scope_inside(fresh, scope)
    values = _values(node, source.syntax)
    written = attributes_in(fresh, (0, len(fresh)))
    content: list[Content] = [fresh[: written[0].start()] if written else fresh]
    for attribute in written:
        value = values.get(source.syntax.attribute_name(attribute["name"], inside), "")
        content += _new_attribute(attribute, value, source, notation, near)
    return [*content, fresh[written[-1].end() :] if written else ""]


def _new_attribute(
    fresh: re.Match[str], value: str, source: SourceMap, notation: Notation, near: int
) -> list[Content]:
    """`fresh` is the attribute as a new file would have it."""
    if has_delimiter(fresh["name"]) and source.code.all:
        problem = f"{brief(fresh['name'])} is template code, and would be written as an attribute"
        raise Refusal(f"{problem}; change that tag by hand", source.text, near)
    if source.syntax.is_html or code_spans(value):
        return [source.decodable(f" {fresh['name']}=", near), *notation.quoted(value, near)]
    return [source.decodable(fresh[0], near)]


def _values(node: Element, syntax: Syntax) -> dict[str, str]:
    return {syntax.fold(name): value for name, value in attrs(node).items()}


class StartTag:
    """A start tag in a source."""

    def __init__(self, source_map: SourceMap, notation: Notation, span: Span, scope: Scope) -> None:
        source = source_map.text
        self._source = source
        self._map = source_map
        self._notation = notation
        self._span = span
        self._syntax = source_map.syntax
        self._scope = scope_inside(source[slice(*span)], scope)
        self._name = (span[0] + 1, span[0] + 1 + len(name_in(source[slice(*span)])))
        self._attributes = attributes_in(source, span)

    def splices(self, old: Element, new: Element) -> list[Splice]:
        """The changes that make this tag, which is that of `old`, into that of `new`."""
        fresh = self._syntax.start_tag(new, self._scope)
        before = _values(old, self._syntax)
        after = _values(new, self._syntax)
        is_renamed = self._syntax.fold(old[0]) != self._syntax.fold(new[0])
        found = [Splice(*self._name, [name_in(fresh)])] if is_renamed else []
        return [*found, *self._attribute_splices(before, after, fresh, is_renamed)]

    def _attribute_splices(
        self, before: dict[str, str], after: dict[str, str], fresh: str, is_renamed: bool
    ) -> Iterator[Splice]:
        scope = scope_inside(fresh, self._scope)
        written: dict[str, re.Match[str]] = {}
        for attribute in self._attributes:
            key = self._syntax.attribute_name(attribute["name"], scope)
            written.setdefault(key, attribute)
            if key in before and key not in after:
                yield Splice(*attribute.span())
        for key in before.keys() - after.keys() - written.keys():
            problem = f"{key} is not in this tag, but comes from the DTD or from another tag"
            raise Refusal(f"{problem}, so it cannot be dropped here", self._source, self._span[0])

        wanted = {
            self._syntax.attribute_name(attribute["name"], scope): attribute
            for attribute in attributes_in(fresh, (0, len(fresh)))
        }
        for key in reversed(list(wanted)):  # A DTD's defaults come last, and need no writing.
            is_default = key not in written and key in before and before[key] == after[key]
            if not is_default or (is_renamed and not self._syntax.is_html):
                break
            del wanted[key]
        yield from self._in_wanted_order(wanted, written, before, after)

    def _in_wanted_order(
        self,
        wanted: dict[str, re.Match[str]],
        written: dict[str, re.Match[str]],
        before: dict[str, str],
        after: dict[str, str],
    ) -> Iterator[Splice]:
        """Each attribute stays where it is, unless it should now follow one that it precedes."""
        last_written = max((i for i, key in enumerate(wanted) if key in written), default=-1)
        position = self._name[1]
        for index, (key, fresh) in enumerate(wanted.items()):
            if index > last_written and self._attributes:  # It goes after any declarations too.
                position = self._attributes[-1].end()
                yield from self._closed_off(self._attributes[-1])
            attribute = written.get(key)
            is_same = key in before and before[key] == after[key]
            if attribute is None:
                yield insertion(position, *self._new(fresh, after.get(key, "")))
            elif attribute.start() < position:
                yield Splice(*attribute.span())
                moved = [attribute.span()] if is_same else self._new(fresh, after.get(key, ""))
                yield insertion(position, *moved)
            else:
                if not is_same:
                    yield self._revalued(attribute, after.get(key, unescape(fresh["value"][1:-1])))
                position = attribute.end()

    def _closed_off(self, attribute: re.Match[str]) -> Iterator[Splice]:
        """`<a href=>` would take the next attribute for its value."""
        if attribute["value"] == "":
            yield insertion(attribute.end(), '""')

    def _new(self, fresh: re.Match[str], value: str) -> list[Content]:
        return _new_attribute(fresh, value, self._map, self._notation, self._span[0])

    def _revalued(self, attribute: re.Match[str], value: str) -> Splice:
        """Give an attribute another value. What is left of the old one stays as it is written."""
        if attribute["value"] is None:
            return insertion(attribute.end(), "=", *self._notation.quoted(value, self._span[0]))
        start, end = attribute.span("value")
        inside = (start, end)
        quote = attribute["value"][:1]
        if quote in ('"', "'"):
            inside = (start + 1, end - 1)
            quote = self._notation.quote_for(value, quote)
        elif _NEEDS_QUOTES.search(value):
            quote = self._notation.quote_for(value, '"')
        else:
            quote = ""
        return Splice(start, end, [quote, *self._rewritten(inside, value, quote), quote])

    def _rewritten(self, span: Span, value: str, quote: str) -> list[Content]:
        old = WrittenText(runs(self._source, [span], "escaped", self._syntax))
        if value.count(UNDECODABLE) != old.text.count(UNDECODABLE):
            self._map.decodable(value, span[0])
        content: list[Content] = []
        done = 0
        for old_start, position, length in shared_stretches(old.text, value):
            for run, can_stay in old.between(old_start, old_start + length):
                if can_stay and not (quote and quote in self._source[slice(*run.span)]):
                    content += self._notation.in_value(value, (done, position), quote, span[0])
                    content.append(run.span)
                    done = position + len(run.text)
                position += len(run.text)
        return content + self._notation.in_value(value, (done, len(value)), quote, span[0])
