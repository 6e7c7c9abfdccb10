"""A diagram in SVG."""

from shtml.pictures.as_text import signed
from shtml.pictures.boxes import Box
from shtml.pictures.tidy import place
from shtml.tree.grammar import Element, Node, element
from shtml.writers.terminal import width
from shtml.writers.xml import write_xml

_COLUMN, _HEIGHT, _NOTE, _RISE, _PAD, _MARGIN = 9.6, 30, 22, 32, 10, 16  # In pixels.
_FONT = "'DejaVu Sans Mono', Menlo, Consolas, monospace"
_STYLES = {  # Fill, outline and ink.
    "element": ("#e8eef9", "#33507f", "#16233b"),
    "text": ("#edf7e9", "#5a8f4c", "#21501a"),
    "attribute": ("#f7effa", "#8a5a9e", "#552a68"),
    "special": ("#f2f2f2", "#777777", "#333333"),
    "more": ("#ffffff", "#999999", "#666666"),
    "match": ("#ffe27a", "#a86400", "#3d2500"),
    "shared": ("#f4f4f4", "#aaaaaa", "#5c5c5c"),
    "skipped": ("#ffffff", "#aaaaaa", "#808080"),
    "removed": ("#fde6e4", "#c0281c", "#9c1a10"),
    "failed": ("#fde6e4", "#c0281c", "#9c1a10"),
    "added": ("#dfecff", "#1558c0", "#0f479e"),
}
_DASHED = ("more", "skipped", "removed")
_HEAVY = ("match", "removed", "added", "failed")


def as_svg(top: Box, caption: str) -> str:
    placed = place(top, lambda box: max(_box_width(box), _span(box.note, 0.9)), gap=14)
    full_width = max(placed.width, _span(caption, 0.8)) + 2 * _MARGIN
    x = {box: at + (full_width - placed.width) // 2 for box, at in placed.centre.items()}
    edges: list[Node] = []
    boxes: list[Node] = []
    y = _MARGIN
    for level in placed.levels:
        reach = max((abs(x[c] - x[box]) for box in level for c in box.children), default=0)
        bottom = y + _HEIGHT + _NOTE * any(box.note for box in level)
        next_y = bottom + _RISE + min(reach // 12, 2 * _RISE)  # Long edges need room to fan out.
        for box in level:
            boxes += _box(box, x[box], y)
            start = y + _HEIGHT + _NOTE * bool(box.note and not box.data)  # A script may hide it.
            edges += [_edge(child, x[box], start, x[child], next_y) for child in box.children]
        y = next_y
    height = bottom + _MARGIN + (_HEIGHT if caption else 0)
    if caption:
        boxes.append(text(caption, full_width // 2, height - _MARGIN, "#555555", 0.8))
    return page([*edges, *boxes], full_width, height)


def lines_as_svg(lines: list[str]) -> str:
    """Lines of code, one under another."""
    texts = [text(line, _MARGIN, _MARGIN + _NOTE * n, "#16233b") for n, line in enumerate(lines, 1)]
    size = max(map(_span, lines), default=0) + 2 * _MARGIN, _NOTE * len(lines) + 2 * _MARGIN + 8
    return page([svg("g", *texts, text_anchor="start")], *size)


def page(shapes: list[Node], full_width: int, height: int) -> str:
    """The markup of a whole picture. A text is centred on its x."""
    picture = svg(
        "svg",
        svg("rect", width="100%", height="100%", fill="#ffffff"),
        *shapes,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {full_width} {height}",
        width=full_width,
        height=height,
        font_family=_FONT,
        text_anchor="middle",
        role="img",
    )
    return write_xml(picture)


def svg(name: str, *children: Node, **attributes: object) -> Element:
    return element(name, {k.replace("_", "-"): str(v) for k, v in attributes.items()}, children)


def _span(content: str, scale: float = 1) -> int:
    return round(width(content) * _COLUMN * scale)


def _label(box: Box) -> str:
    """Here a heavy outline does the work of brackets."""
    return box.label if box.mark == "match" else signed(box)


def _box_width(box: Box) -> int:
    return max(_HEIGHT, _span(_label(box)) + 2 * _PAD)


def _stroke(style: str, colour: str) -> dict[str, object]:
    dashes = {"stroke_dasharray": "5 3"} if style in _DASHED else {}
    return {"stroke": colour, "stroke_width": 2.5 if style in _HEAVY else 1.3, **dashes}


def _edge(child: Box, x1: int, y1: int, x2: int, y2: int) -> Element:
    style = child.mark or child.kind
    colour = _STYLES[style][1] if child.mark not in ("", "match") else "#8a8f98"
    return svg("line", x1=x1, y1=y1, x2=x2, y2=y2, **_stroke(style.replace("match", ""), colour))


def _box(box: Box, x: int, y: int) -> list[Node]:
    style, size = box.mark or box.kind, _box_width(box)
    fill, outline, ink = _STYLES[style]
    corner = 3 if box.kind == "text" else _HEIGHT // 2
    shape = {"x": x - size // 2, "y": y, "width": size, "height": _HEIGHT, "rx": corner}
    drawn: list[Node] = [
        svg("rect", fill=fill, **shape, **_stroke(style, outline)),
        text(_label(box), x, y + 20, ink),
    ]
    if box.note:
        drawn.append(text(box.note, x, y + _HEIGHT + 17, "#b0400a", 0.9))
    return [element("g", box.data, drawn)] if box.data else drawn


def text(content: str, x: int, y: int, ink: str, scale: float = 1) -> Element:
    spaces = {"xml:space": "preserve"}
    return svg("text", content, x=x, y=y, fill=ink, font_size=round(16 * scale, 1), **spaces)
