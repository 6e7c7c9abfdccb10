"""Printing rows, as CSV or JSON."""

from collections.abc import Callable, Mapping
from typing import Any

import click

from shtml.shell.commands.json_output import JsonArray
from shtml.shell.common import say
from shtml.writers.rows import csv_line, json_line

to_option = click.option(
    "--to",
    type=click.Choice(["csv", "jsonl", "json"]),
    default="csv",
    show_default=True,
    help="json is one array of all the rows; jsonl is a line for each.",
)

Shapes = Mapping[str, "Shapes"]  # The keys of each column that holds a dict, and theirs in turn.


class RowWriter:
    """Prints rows as CSV or JSON lines, or gathers them in `array` for JSON.

    In CSV, a column that `shapes` says is a dict is spread over columns such as `detail.stock`.
    """

    def __init__(self, to: str, array: JsonArray, shapes: Shapes | None = None) -> None:
        self._to = to
        self._array = array
        self._shapes = shapes or {}
        self._header: list[str] = []
        self.count = 0

    def write(self, rows: list[Any], print_line: Callable[[str], None] = say) -> bool:
        """Write the rows of one page, and return whether there were any."""
        if self._to == "json":
            self._array.extend(map(json_line, rows))
        elif self._to == "jsonl":
            for row in rows:
                print_line(json_line(row))
        else:
            self._write_csv(rows, print_line)
        self.count += len(rows)
        return bool(rows)

    def _write_csv(self, rows: list[Any], print_line: Callable[[str], None]) -> None:
        """A header that would only repeat the one before is left out."""
        for row in rows:
            if not isinstance(row, dict):
                print_line(csv_line(row))
                continue
            cells = _flat_cells(row, self._shapes)
            header = [name for name, _ in cells]
            if header != self._header:
                self._header = header
                print_line(csv_line(header))
            print_line(csv_line(value for _, value in cells))


def linked_shapes(fields: Mapping[str, Any]) -> Shapes:
    """The shapes of these fields' values. A row whose link is missing gets the same columns."""
    from shtml.scraping.fields import Field, as_field

    shapes = {}
    for name, spec in fields.items():
        target = as_field(spec).target
        while isinstance(target, Field):
            target = target.target
        shapes[name] = linked_shapes(target or {})
    return shapes


def _flat_cells(row: Mapping[str, Any], shapes: Shapes) -> list[tuple[str, Any]]:
    cells = []
    for name, value in row.items():
        shape = shapes.get(name)
        if not shape:
            cells.append((name, value))
            continue
        inner = {key: _part(key, value) for key in shape}
        cells += [(f"{name}.{key}", part) for key, part in _flat_cells(inner, shape)]
    return cells


def _part(key: str, value: Any) -> Any:
    """One entry of a dict, of each dict in a list, or of a dict that is missing."""
    if isinstance(value, list):
        return [_part(key, item) for item in value]
    return None if value is None else value[key]
