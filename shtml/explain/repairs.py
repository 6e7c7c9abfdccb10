"""What is wrong with some markup, from html5lib, in plain words."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from shtml.errors import printable
from shtml.explain.boxes import width
from shtml.explain.display import Report
from shtml.stream import Text, pull
from shtml.stream.source import Source, markup_of, with_newlines

_SHOWN, _AROUND = 30, 36
_WORDS = {
    "expected-doctype-but-got-start-tag expected-doctype-but-got-chars "
    "expected-doctype-but-got-end-tag expected-doctype-but-got-eof":
        "there is no <!DOCTYPE html>, so browsers use quirks mode",
    "unknown-doctype": "this is an old or unknown doctype; <!DOCTYPE html> is the one to use",
    "expected-closing-tag-but-got-eof eof-in-table eof-in-select eof-in-frameset":
        "the page ends while an element is still open",
    "expected-named-closing-tag-but-got-eof": "the page ends before </{name}>",
    "unexpected-end-tag": "</{name}> does not match the innermost open element",
    "end-tag-too-early": "</{name}> comes while an element inside it is still open",
    "expected-one-end-tag-but-got-another":
        "</{gotName}> comes while <{expectedName}> is still open",
    "unexpected-cell-end-tag": "the <{name}> cell ends while an element inside it is still open",
    "unexpected-cell-in-table-body": "<{name}> is in no row, so a <tr> is put around it",
    "adoption-agency-1.1 adoption-agency-1.2": "</{name}> has no open <{name}> to close",
    "adoption-agency-1.3": "</{name}> is misnested: an element opened inside it is still open",
    "adoption-agency-4.4": "</{name}> cannot reach its <{name}>, which is outside this table",
    "unexpected-start-tag-implies-end-tag": "<{startName}> closes the open <{endName}>",
    "unexpected-start-tag unexpected-start-tag-ignored": "<{name}> is not allowed here",
    "unexpected-start-tag-implies-table-voodoo":
        "<{name}> is in a table but in no cell, so it is moved before the table",
    "unexpected-end-tag-implies-table-voodoo": "</{name}> is in a table but in no cell",
    "unexpected-char-implies-table-voodoo":
        "text is in a table but in no cell, so it is moved before the table",
    "unexpected-form-in-table": "<form> is in a table but in no cell, so it is left empty",
    "non-void-element-with-trailing-solidus": "<{name}/> does not close itself; write </{name}>",
    "unexpected-character-in-unquoted-attribute-value equals-in-unquoted-attribute-value":
        "an attribute's value needs quotes, since it holds one of = \" ' < `",
    "invalid-character-in-attribute-name invalid-character-after-attribute-name":
        "an attribute's name runs into a quote or <; is its = missing?",
    "unexpected-character-after-attribute-value":
        "an attribute's value is followed by neither a space nor >; is a quote misplaced?",
    "expected-attribute-value-but-got-right-bracket": "an attribute has = but no value",
    "duplicate-attribute": "an attribute is given twice, and the second is ignored",
    "expected-named-entity": "this & begins no entity; write &amp;",
    "named-entity-without-semicolon numeric-entity-without-semicolon": "an entity lacks its ;",
    "expected-tag-name": "this < begins no tag; write &lt;",
}  # fmt: skip
_PLAIN = {code: words for codes, words in _WORDS.items() for code in codes.split()}


class Repair(NamedTuple):
    line: int
    column: int
    message: str
    source_line: str
    code: str  # html5lib's name for the fault.

    def __str__(self) -> str:
        start = max(0, self.column - 1 - _AROUND)
        before = "…" * bool(start) + _shown(self.source_line[start : self.column - 1]).lstrip()
        after = _shown(self.source_line[self.column - 1 : self.column + 2 * _AROUND])
        heading = printable(f"{self.line}:{self.column}: {self.message}")
        return f"{heading}\n    {before}{after}\n    {' ' * width(before)}^"


class Repairs(Report):
    """A sequence of Repair, which is false if the markup needs none."""

    def __init__(self, found: list[Repair]) -> None:
        self._found = found

    def __len__(self) -> int:
        return len(self._found)

    def __iter__(self) -> Iterator[Repair]:
        return iter(self._found)

    def __getitem__(self, index: int) -> Repair:
        return self._found[index]

    def render(self, width: int, colour: bool = False) -> str:
        more = [f"… {len(self) - _SHOWN:,} more"] if len(self) > _SHOWN else []
        return "\n".join([*map(str, self._found[:_SHOWN]), *more]) or "Nothing needs repair."


def repairs(html: Source) -> Repairs:
    """The faults that a parser has to repair in this markup, each with its place.

    >>> repairs("<!DOCTYPE html><b><i>x</b></i>")[0].message
    '</b> is misnested: an element opened inside it is still open'
    """
    from shtml.readers.engines.html5lib import faults

    markup = with_newlines(markup_of(html))
    lines, complaints = markup.split("\n"), faults(markup)
    starts = [(e.line, e.column) for e in pull(markup, syntax="html") if type(e) is not Text]
    found: dict[object, Repair] = {}
    for (line, column), code, details in complaints:
        at = (line, max(1, column))
        if "eof" in code:
            last = markup.rstrip().split("\n")
            at = (len(last), len(last[-1]) + 1)
        elif lines[line - 1][column - 1 : column] == ">" and (index := bisect_left(starts, at)):
            at = starts[index - 1]  # html5lib gives the end of a tag; people look for its start.
        message = _message(code, details)
        tag = bisect_left(starts, (at[0], at[1] + 1))  # One slip may be reported at each character.
        found.setdefault((tag, message), Repair(*at, message, lines[at[0] - 1], code))
    return Repairs(sorted(found.values(), key=lambda repair: repair[:2]))


def _message(code: str, details: dict[str, Any]) -> str:
    from html5lib.constants import E

    named = defaultdict(lambda: "…", details)
    if code == "end-tag-too-early":
        named.setdefault("name", named["gotName"])
    if code in _PLAIN:
        return _PLAIN[code].format_map(named)
    try:
        words = str(E[code] % details).rstrip(".")
    except (KeyError, TypeError, ValueError):
        return code.replace("-", " ")
    return words[0].lower() + words[1:] if words[1:2].islower() else words


def _shown(source: str) -> str:
    return printable(source.replace("\t", " "))
