"""`--to json`: the results from every source, printed as one JSON value."""

from collections.abc import Iterable
from typing import Self

from shtml.shell.common import say


class JsonArray:
    """Gathers items that are written as JSON already, and prints them when its `with` ends.

    After an error it prints what it has, so the output is still JSON. If no source was read at
    all it prints nothing, because [] would say that nothing was found.
    """

    def __init__(self) -> None:
        self._items: list[str] = []
        self._has_answer = False

    def extend(self, items: Iterable[str]) -> None:
        """Add the results from one source, even if there are none."""
        self._items.extend(items)
        self._has_answer = True

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        if self._items:
            lines = ",\n".join(f"  {item}" for item in self._items)
            say(f"[\n{lines}\n]")
        elif self._has_answer:
            say("[]")
