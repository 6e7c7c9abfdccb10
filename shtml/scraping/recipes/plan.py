"""The data of a recipe. Reading, checking and repairing need only this, and not `Recipe`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from shtml.scraping.recipes.profile import Profile

Remembered = Mapping[str, str | list[str] | None]  # One row: the texts that each field found.


@dataclass(frozen=True, repr=False)
class Plan:
    """What to read, and what it gave when it was recorded. `Recipe` describes the attributes."""

    source: str | list[str] | None
    each: str
    fields: dict[str, Any]
    next: str | None = None
    rows: list[dict[str, Any]] = field(default_factory=list)
    profile: Profile | None = None
    reading: dict[str, str] = field(default_factory=dict)


def first_text(row: Remembered, name: str) -> str:
    """Return a remembered row's text for a field, or the first of a list; "" if it has none."""
    value = row.get(name)
    if isinstance(value, list):
        return value[0] if value else ""
    return value or ""


def texts_in(row: Remembered, name: str) -> list[str]:
    """Return a remembered row's texts for a field: none, one, or those of a list."""
    value = row.get(name)
    texts = value if isinstance(value, list) else [value]
    return [text for text in texts if text]
