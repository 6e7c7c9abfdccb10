"""A page's JSON-LD, as one flat list of items."""

import json
from dataclasses import dataclass, field
from typing import Any

from shtml.errors import brief
from shtml.scraping.embedded.literals import read_block
from shtml.scraping.embedded.page import elements, stripped
from shtml.tree.cursor import Cursor
from shtml.tree.fold import text


@dataclass(frozen=True)
class Block:
    """A script of JSON-LD, with its items or with the reason why it could not be read."""

    script: Cursor
    items: list[dict[str, Any]] = field(default_factory=list)
    error: str | None = None


def is_json_ld(script: Cursor) -> bool:
    return "ld+json" in stripped("type", script).lower()


def json_ld_blocks(top: Cursor) -> list[Block]:
    """Each block of the page, in order."""
    return [_block(script) for script in elements("script", top) if is_json_ld(script)]


def _block(script: Cursor) -> Block:
    try:
        return Block(script, _items(read_block(text(script)), context=None))
    except json.JSONDecodeError as error:
        return Block(script, error=f"line {error.lineno}, column {error.colno}: {error.msg}")
    except RecursionError:
        return Block(script, error="it is nested too deeply")
    except ValueError as error:
        return Block(script, error=str(error))


def _items(value: Any, context: Any) -> list[dict[str, Any]]:
    """The objects in a value, out of their lists and graphs. Each keeps the context it was in."""
    if value is None:
        return []
    if isinstance(value, list):
        return [item for member in value for item in _items(member, context)]
    if not isinstance(value, dict):
        raise ValueError(f"expected an object, got {brief(value)}")

    item = _in_context(value, context)
    members = _items(item.pop("@graph", None), item.get("@context"))
    if item.keys() <= {"@context"}:  # It was only a holder for the graph.
        return members
    return [item, *members]


def _in_context(item: dict[str, Any], outer: Any) -> dict[str, Any]:
    """Return a copy of an item that has the outer `@context` too, before its own."""
    own = item.get("@context", outer)
    if outer is None or own is None:
        return dict(item)
    if own == outer:
        return {"@context": outer, **item}
    return {**item, "@context": [*as_list(outer), *as_list(own)]}


def as_list(value: Any) -> list[Any]:
    """The values of a property, which JSON-LD may write as one value or as a list."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]
