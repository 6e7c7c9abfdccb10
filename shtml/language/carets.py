"""A line of source code, with carets under the part that a message is about."""

from collections.abc import Sequence

from shtml.errors import printable
from shtml.spans import Span
from shtml.writers.terminal import clipped, width

_LINE_WIDTH = 80
_LONGEST_FAULT = 60  # The rest of a line's width is for what stands around the fault.
_KEPT_BEFORE = 15
_KEPT_AFTER = 5


def with_caret(message: str, span: Span) -> str:
    """A message, and below it the line that it is about, with a caret at the span."""
    return "\n  ".join([message, *marked_line(span, "")])


def marked_line(span: Span, name: str) -> list[str]:
    """A span underlined, after its file and the `name` of the function that it is in."""
    place = [f"in {name}"] if name else []
    if span.source.name and not span.source.name.startswith("<"):
        place.append(span.source.name)
    return underlined(span, place)


def underlined(span: Span, place: Sequence[str] = ()) -> list[str]:
    """Return a span's first line, and a line of carets under the span if it is only a part.

    The first line begins with the words of `place` and the line number.
    """
    heading = f"{', '.join([*place, f'line {span.line}'])}: "
    before, fault, after = _split_line(span)
    if not (before or fault or after):
        return []
    lines = [f"{heading}{before}{fault}{after}"]
    if before or after:
        lines.append(" " * width(heading + before) + "^" * max(1, width(fault)))
    return lines


def _split_line(span: Span) -> tuple[str, str, str]:
    """A span's first line, cut in three around it, and shortened to fit."""
    line = span.source.line(span.line)
    start = span.column - 1
    end = start + len(span.text.partition("\n")[0])
    parts = (line[:start].lstrip(), line[start:end], line[end:].rstrip())
    before, fault, after = (printable(part.replace("\t", " ")) for part in parts)
    fault = clipped(fault, _LONGEST_FAULT)
    if width(before + fault) > _LINE_WIDTH:
        before = "…" + before[-_KEPT_BEFORE:]
    return before, fault, clipped(after, max(_KEPT_AFTER, _LINE_WIDTH - width(before + fault)))
