"""A table as rows of texts."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile
from typing import Any, Literal, overload

from shtml.errors import LimitError, QueryError
from shtml.markup.elements import html_name
from shtml.markup.names import expand_names
from shtml.tree.checking import refuse_source
from shtml.tree.grammar import Element, Forest, Tree, attr, children, is_element
from shtml.writers.text import is_unseen, one_line

_MAX_CELLS = 20_000_000
_EMPTY = ("td",)
_GROUPS = {"thead": 0, "tbody": 1, "tfoot": 2}  # In the order in which they are shown.


@overload
def table(tree: Tree, *, header: Literal[False] = False) -> list[list[str]]: ...
@overload
def table(tree: Tree, *, header: Literal[True]) -> list[dict[str, str]]: ...
@overload
def table(tree: Tree, *, header: bool) -> list[Any]: ...
def table(tree: Tree, *, header: bool = False) -> list[Any]:
    """The rows of a table, or of the one table in a tree. A cell is repeated wherever it spans.

    With `header`, each row is a dict, whose keys are the header rows joined. A table inside a
    cell is only that cell's text.

    >>> table(("table", ("tr", ("th", "Tool")), ("tr", ("td", "Rake"))), header=True)
    [{'Tool': 'Rake'}]
    """
    refuse_source(tree)
    found = [*_outermost_tables(expand_names(tree))]
    if len(found) != 1:
        advice = '; pick one, as with css("table", tree)[0]' * bool(found)
        raise QueryError(f"table: this tree has {len(found) or 'no'} tables{advice}")
    read = cache(one_line)
    rows = [[*map(read, row)] for row in grid(found[0])]
    if not header:
        return rows
    count = _header_count(_row_groups(found[0])) or 1
    names = _names(rows[:count])
    return [dict(zip(names, row, strict=True)) for row in rows[count:]]


def grid(top: Element) -> list[list[Element]]:
    """A table's cells, each wherever it spans, in rows of one length."""
    rows = [row for _, group in _row_groups(top) for row in _expanded(group)]
    columns = max(map(len, rows), default=0)
    _check_size(columns * len(rows))
    return [row + [_EMPTY] * (columns - len(row)) for row in rows]


def _outermost_tables(nodes: Forest) -> Iterator[Element]:
    for node in nodes:
        if is_element(node) and html_name(node[0]) == "table":
            yield tuple(node)
        elif not isinstance(node, str):
            yield from _outermost_tables(children(node))


def _seen(parent: Element, *names: str) -> list[Element]:
    elements = (tuple(node) for node in children(parent) if is_element(node))
    return [node for node in elements if html_name(node[0]) in names and not is_unseen(node)]


def _row_groups(top: Element) -> list[tuple[str, list[Element]]]:
    """Each group's name and rows. Rows that stand in the table itself make a body."""
    groups = [(html_name(node[0]), _seen(node, "tr")) for node in _seen(top, *_GROUPS)]
    return sorted([*groups, ("tbody", _seen(top, "tr"))], key=lambda group: _GROUPS[group[0]])


def _expanded(rows: list[Element]) -> Iterator[list[Element]]:
    """The rows of one group, beyond which no cell spans. A row with no cell at all is left out."""
    hanging: dict[
        int, tuple[Element, int]
    ] = {}  # For a column: its cell, and that cell's last row.
    size = 0
    for number, row in enumerate(rows):
        hanging, column = {c: cell for c, cell in hanging.items() if cell[1] >= number}, 0
        for cell in _seen(row, "td", "th"):
            while column in hanging:
                column += 1
            across, down = (
                min(_span("colspan", cell) or 1, 1000),
                _span("rowspan", cell) or len(rows),
            )
            hanging |= dict.fromkeys(range(column, column + across), (cell, number + down - 1))
            _check_size(size := size + across)
        if hanging:
            _check_size(size := size + max(hanging))
            yield [hanging.get(column, (_EMPTY, 0))[0] for column in range(max(hanging) + 1)]


def _span(name: str, cell: Element) -> int:
    found = re.match(r"\s*\+?(\d{1,9})", attr(name, cell) or "", re.ASCII)
    return int(found[1]) if found else 1


def _check_size(cells: int) -> None:
    if cells > _MAX_CELLS:
        raise LimitError(f"the table's spans make more cells than the limit of {_MAX_CELLS:,}")


def has_header(top: Element) -> bool:
    """Does this table mark any of its rows as a header?"""
    return bool(_header_count(_row_groups(top)))


def _header_count(groups: list[tuple[str, list[Element]]]) -> int:
    """The rows in thead; or else the first rows, while they have only headings."""

    def is_heading(row: Element) -> bool:
        return bool(_seen(row, "th")) and not one_line(_seen(row, "td"))

    rows = [row for _, group in groups for row in group if _seen(row, "td", "th")]
    in_head = sum(len([*_expanded(group)]) for name, group in groups if name == "thead")
    leading = len([*takewhile(is_heading, rows)])
    return in_head or (leading if leading < len(rows) else 0)


def _names(rows: list[list[str]]) -> list[str]:
    """A different name for each column."""
    names: dict[str, None] = {}
    for number, column in enumerate(zip(*rows, strict=True), 1):
        name = stem = " ".join(dict.fromkeys(filter(None, column))) or f"column {number}"
        repeat = 1
        while name in names:
            name = f"{stem} {(repeat := repeat + 1)}"
        names[name] = None
    return list(names)
