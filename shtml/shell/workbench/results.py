"""A value at the prompt, as a view."""

from typing import Any

from shtml.errors import counted
from shtml.language import Language
from shtml.language.code import as_tree
from shtml.pictures.display import Illustrated, Picture, Report
from shtml.shell.repl.printer import on_one_screen
from shtml.shell.workbench.player import steps_player, trace_player
from shtml.shell.workbench.rows import Rows, is_list_of_values, rows_of
from shtml.shell.workbench.views import coloured, picture, scrolling, view
from shtml.stepper.rewrites import Steps
from shtml.stepper.trace import Trace
from shtml.tree.grammar import Element
from shtml.tree.tail import Tail
from shtml.web.crawl import Crawl
from shtml.writers.terminal import clipped

# How much of a large value is shown.
_LINES = 30
_ROWS = 200
_LONGEST_CELL = 300


def result_view(value: Any, language: Language, width: int) -> Element:
    if isinstance(value, Trace | Steps):
        return _played(value, width)
    if isinstance(value, Report):
        return _report(value.in_language(language), width)
    if _is_table(value, language):
        return _table(rows_of(value, language))
    text = on_one_screen(value, language, width, _LINES, language.call("more"), colour=True)
    if isinstance(value, Crawl):
        code = language.call("watch", language.results[0])
        return view("pre", text, "\n", view("span.remark", f"{code} plays it."))
    return view("pre", coloured(text))


def csv_button(value: Any, language: Language, number: int) -> Element | None:
    """For a list that is not shown as a table, a small button that asks for its CSV by number."""
    if not is_list_of_values(value, language) or _is_table(value, language):
        return None
    label = "Download CSV"
    return view("button.csv", type="button", data_rows=number, aria_label=label, title=label)


def page_button(value: Any, number: int) -> Element | None:
    """For a tree, a button that asks by number for it to be shown in the panes."""
    nodes = value if type(value) is list else [value]
    if not any(type(node) is tuple for node in nodes) or as_tree(value) is None:
        return None
    return view("p.actions", view("button", "Show as page", type="button", data_show=number))


def _played(run: Trace | Steps, width: int) -> Element:
    """A player, with the same as text below it."""
    preface = None
    if isinstance(run, Trace):
        played = trace_player(run)
        text = view("pre", run.words(width))
        if run.preface:
            preface = view("p", run.preface)
    else:
        played = steps_player(run)
        text = view("pre", run.render(width))
    if not played:
        return text
    return view("div", preface, played, view("details", view("summary", "As text"), text))


def _report(report: Report, width: int) -> Element:
    if isinstance(report, Illustrated) and report.picture:
        return view("div", view("pre", report.words(width)), _report(report.picture, width))
    if isinstance(report, Picture):
        return picture(report._repr_svg_(), report.render(width))
    return view("pre", coloured(report.render(width, colour=True)))


def _is_table(value: Any, language: Language) -> bool:
    """Is this like what `records` or `table` gives? Other lists are shown as they are written."""
    if not is_list_of_values(value, language) or not isinstance(value, list | tuple | Tail):
        return False
    if all(type(row) is dict for row in value):
        return any(value)
    is_grid = all(type(row) is list and len(row) == len(value[0]) > 0 for row in value)
    return is_grid and all(type(cell) is str for row in value for cell in row)


def _table(rows: Rows) -> Element:
    def row(cells: list[str], name: str) -> Element:
        return view("tr", [view(name, clipped(cell, _LONGEST_CELL)) for cell in cells])

    head = view("thead", row(rows.header, "th")) if rows.header else None
    table = view("table", head, view("tbody", [row(cells, "td") for cells in rows.body[:_ROWS]]))
    count = counted(len(rows.body), "row")
    if len(rows.body) > _ROWS:
        count += f", of which {_ROWS} are shown"
    button = view("button", "Download CSV", type="button", data_csv=rows.csv())
    return view("div", scrolling("div.table", "Table", table), view("p.actions", count, button))
