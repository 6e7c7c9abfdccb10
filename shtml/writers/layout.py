"""Laying out nested brackets within a width."""

from enum import Enum, auto
from typing import NamedTuple, TypeAlias


class Style(Enum):
    """Where the items go when they do not fit on one line."""

    COLUMN = auto()  # All under the first.
    ALIGNED = auto()  # The second beside the first, and the others under the second.
    BODY = auto()  # The others indented by two.
    HEADED = auto()  # The same, but the second stays beside the first if it fits there.


class Group(NamedTuple):
    opening: str
    items: "list[Form]"
    closing: str
    style: Style
    comma: str
    length: int


Form: TypeAlias = str | Group


def group(
    opening: str, items: list[Form], closing: str, style: Style = Style.COLUMN, comma: str = ""
) -> Group:
    gaps = (len(comma) + 1) * max(0, len(items) - 1)
    length = len(opening) + sum(map(_length, items)) + gaps + len(closing)
    return Group(opening, items, closing, style, comma, length)


def layout(whole: Form, width: int) -> str:
    out: list[str] = []

    def write(form: Form, column: int, trailing: int) -> None:
        """`trailing` counts the closing brackets that will follow on the same line."""
        if (
            isinstance(form, str)
            or len(form.items) == 0
            or column + form.length + trailing <= width
        ):
            out.append(flat(form))
            return
        trailing += len(form.closing)
        opening, items = _first_line(form, width - column, trailing)
        indent = column + (2 if form.style in (Style.BODY, Style.HEADED) else len(opening))
        indent = min(indent, max(width, 80))  # Or a deep tree would be mostly indentation.
        out.append(opening)
        for index, item in enumerate(items):
            if index:
                out.append(f"{form.comma}\n{' ' * indent}")
            after = trailing if index == len(items) - 1 else len(form.comma)
            write(item, indent if index else column + len(opening), after)
        out.append(form.closing)

    write(whole, 0, 0)
    return "".join(out)


def flat(form: Form) -> str:
    if isinstance(form, str):
        return form
    parts = []
    for item in form.items:
        parts.append(flat(item))
    return form.opening + f"{form.comma} ".join(parts) + form.closing


def _first_line(form: Group, room: int, trailing: int) -> tuple[str, list[Form]]:
    """What opens the first line, and the items that are left to place."""
    if len(form.items) > 1 and form.style in (Style.ALIGNED, Style.HEADED):
        first, *rest = form.items
        opening = f"{form.opening}{flat(first)}{form.comma} "
        needed = len(opening) + _length(rest[0]) + (trailing if len(rest) == 1 else 0)
        if form.style is Style.ALIGNED or needed <= room:
            return opening, rest
    return form.opening, form.items


def _length(form: Form) -> int:
    return len(form) if isinstance(form, str) else form.length
