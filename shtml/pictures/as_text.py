"""A diagram in Unicode."""

from collections.abc import Callable, Iterable

from shtml.pictures.boxes import Box
from shtml.pictures.tidy import place
from shtml.writers.terminal import clipped, width

# A mark is spelt as well as coloured, so that it survives a pipe or a photocopier.
SIGNS = {"match": "«{}»", "removed": "− {}", "added": "+ {}", "skipped": "∅ {}", "failed": "✗ {}"}
_COLOURS = {
    "match": "1;33", "removed": "1;31", "added": "1;34", "failed": "1;31",
    "shared": "90", "skipped": "90", "more": "90",
    "element": "1", "text": "32", "attribute": "35", "special": "36", "note": "34",
}  # fmt: skip


def signed(box: Box) -> str:
    return SIGNS.get(box.mark, "{}").format(box.label)


def as_text(top: Box, columns: int, colour: bool) -> str:
    """Top-down if that fits in the columns, and otherwise as an outline."""

    def paint(text: str, style: str) -> str:
        return f"\x1b[{_COLOURS[style]}m{text}\x1b[0m" if colour and text else text

    placed = place(top, lambda box: max(width(signed(box)), width(box.note)), gap=2)
    if placed.width > columns:
        return "\n".join(_outline(top, columns, paint))
    lines = []
    for level in placed.levels:
        labels = [(placed.centre[box], signed(box), box.mark or box.kind) for box in level]
        notes = [
            (placed.centre[box], box.note or "│" * bool(box.children), "note" if box.note else "")
            for box in level
        ]
        forks = [
            _fork(placed.centre[box], [placed.centre[c] for c in box.children])
            for box in level
            if box.children
        ]
        for row in [labels, notes if any(box.note for box in level) else [], forks]:
            line, used = "", 0
            for centre, text, style in row:
                start = centre - width(text) // 2
                line += " " * (start - used) + (paint(text, style) if style else text)
                used = start + width(text)
            lines += [line.rstrip()] if row else []
    return "\n".join(lines)


def _fork(parent: int, children: list[int]) -> tuple[int, str, str]:
    """The line that joins a parent to its children."""
    left, right = children[0], children[-1]
    cells = ["┬" if at in children else "─" for at in range(left, right + 1)]
    cells[0], cells[-1] = "┌", "┐"
    cells[parent - left] = "│" if left == right else "┼" if parent in children else "┴"
    return left + len(cells) // 2, "".join(cells), ""


def _outline(top: Box, columns: int, paint: Callable[[str, str], str]) -> Iterable[str]:
    waiting = [(top, "", "")]
    while waiting:
        box, branch, trunk = waiting.pop()
        room = max(12, columns - len(branch))
        label = clipped(_one_line(box), room)
        note = clipped(box.note, max(8, room - width(label) - 1))
        yield f"{branch}{paint(label, box.mark or box.kind)} {paint(note, 'note')}".rstrip()
        if not _folds(box):
            for index, child in enumerate(reversed(box.children)):
                waiting.append(
                    (
                        child,
                        trunk + ("├─ " if index else "└─ "),
                        trunk + ("│  " if index else "   "),
                    )
                )


def _folds(box: Box) -> bool:
    """In an outline an attribute shares a line with its value."""
    return (
        box.kind == "attribute"
        and box.label != "@"
        and all(c.mark == box.mark for c in box.children)
    )


def _one_line(box: Box) -> str:
    return " ".join([signed(box), *(c.label for c in box.children)]) if _folds(box) else signed(box)
