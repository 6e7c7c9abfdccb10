"""What an element's `style` attribute says about the text that a reader sees."""

from functools import lru_cache
from typing import NamedTuple

from shtml.tree.grammar import Node, attr

_INLINE = "inline inline-block inline-table inline-flex inline-grid contents ruby initial unset"
_BLOCK = "block flow-root flex grid list-item table table-row table-caption table-row-group"
_MEANINGS: dict[str, tuple[str, dict[str, object]]] = {  # Each property's field and values.
    "display": (
        "display",
        dict.fromkeys(_INLINE.split(), "inline")
        | dict.fromkeys([*_BLOCK.split(), "-webkit-box"], "block")
        | {"none": "none", "table-cell": "cell", "revert": None},
    ),
    "visibility": (
        "is_visible",
        {"visible": True, "initial": True, "hidden": False, "collapse": False, "inherit": None},
    ),
    "content-visibility": ("is_shut", {"hidden": True, "visible": False, "auto": False}),
    "white-space": (
        "keeps",
        dict.fromkeys(["pre", "pre-wrap", "break-spaces"], "all")
        | dict.fromkeys(["normal", "nowrap", "initial"], "none")
        | {"pre-line": "lines", "inherit": None},
    ),
    "text-transform": (
        "case",
        {name: name for name in ("none", "uppercase", "lowercase", "capitalize")},
    ),
    "float": ("floats", {"left": True, "right": True, "none": False}),
    "position": (
        "is_placed",
        {"absolute": True, "fixed": True, "static": False, "relative": False, "sticky": False},
    ),
}


class Style(NamedTuple):
    """None stands for what the attribute leaves unsaid."""

    display: str | None = None  # "none", "inline", "block" or "cell".
    has_items: bool = False  # It is a flex box or a grid, so each child is a block.
    is_visible: bool | None = None
    is_shut: bool = False
    keeps: str | None = None  # Which white space: "all", "lines" or "none".
    case: str | None = None
    floats: bool = False
    is_placed: bool = False


_UNSTYLED = Style()


def style_of(node: Node) -> Style:
    written = attr("style", node)
    return _read(written) if written else _UNSTYLED


@lru_cache(maxsize=256)
def _read(written: str) -> Style:
    """As in CSS, the last valid declaration counts, unless an earlier one is !important."""
    from tinycss2 import parse_blocks_contents

    found: dict[str, object] = {}
    declarations = [each for each in parse_blocks_contents(written) if each.type == "declaration"]
    for each in sorted(declarations, key=lambda each: each.important):
        field, meanings = _MEANINGS.get(each.lower_name, ("", {}))
        words = [token.lower_value for token in each.value if token.type == "ident"]
        if words and words[0] in meanings:
            found[field] = meanings[words[0]]
            if field == "display":
                found["has_items"] = words[-1].endswith(("flex", "grid"))
    style = _UNSTYLED._replace(**found)  # type: ignore[arg-type]
    is_lifted = (style.floats or style.is_placed) and style.display != "none"
    return style._replace(display="block") if is_lifted else style
