"""html5lib's two stacks of elements, made to answer a search without going through them."""

from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any, SupportsIndex

from shtml.errors import MAX_DEPTH, too_deep


class _Counted(list[Any]):
    """A list with `counts` of its items' keys. html5lib replaces an item only by its clone."""

    def __init__(self) -> None:
        self.counts: Counter[Hashable] = Counter()

    def keys(self, node: Any) -> list[Hashable]:
        raise NotImplementedError

    def insert(self, index: SupportsIndex, node: Any) -> None:
        for key in self.keys(node):
            self.counts[key] += 1
        super().insert(index, node)

    def append(self, node: Any) -> None:
        self.insert(len(self), node)

    def pop(self, index: SupportsIndex = -1) -> Any:
        for key in self.keys(self[index]):
            self.counts[key] -= 1
        return super().pop(index)

    def remove(self, node: Any) -> None:
        self.pop(self.index(node))

    def __contains__(self, node: object) -> bool:
        return node in reversed(self)  # What is looked for is nearly always among the last.


class FormattingElements(_Counted):
    """They are counted by name, and by `kind`. None marks the start of a cell or the like."""

    def keys(self, node: Any) -> list[Hashable]:
        return [] if node is None else [node.name, kind(node.name, node.attributes)]


def kind(name: str, attributes: dict[Any, str]) -> Hashable:
    return name, frozenset(attributes.items())


class OpenElements(_Counted):
    """They are counted by name in lower case, and kept to the nesting limit."""

    def __init__(self) -> None:
        super().__init__()
        self._found: list[dict[Hashable, Any]] = []  # What each search finds from each element.

    def keys(self, node: Any) -> list[Hashable]:
        return [node.name.lower()]

    def has(self, name: str) -> bool:
        return self.counts[name.lower()] > 0

    def nearest(self, search: Hashable, test: Callable[[Any], bool]) -> Any:
        """The innermost element to pass a test, else the root. `search` names the test."""
        index = len(self) - 1
        while index and search not in self._found[index] and not test(self[index]):
            index -= 1
        node = self._found[index].get(search, self[index])
        for found in self._found[index:]:
            found[search] = node
        return node

    def insert(self, index: Any, node: Any) -> None:
        self._found[index:] = [{} for _ in range(len(self) - index + 1)]
        super().insert(index, node)

    def append(self, node: Any) -> None:
        if len(self) > MAX_DEPTH:
            raise too_deep()
        super().append(node)

    def pop(self, index: Any = -1) -> Any:
        node = super().pop(index)
        self._found[index:] = [{} for _ in self._found[index:][1:]]
        return node
