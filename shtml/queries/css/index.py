"""The elements of a whole tree by name, id and class, for a cursor that is searched many times."""

from bisect import bisect, bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from shtml.queries.css.compiler import Selector
from shtml.queries.css.compound import Compound
from shtml.queries.css.names import folded_name, words
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, CHILDLESS, SPECIAL, Element, is_element


class Index:
    """The elements of a tree, numbered in document order from 0 for the top.

    So the elements below any one have consecutive numbers. An index is cached on the top cursor.
    """

    def __init__(self, top: Cursor) -> None:
        self._nodes: list[Element] = [top.node]
        self._places: list[tuple[int, int]] = [(0, 0)]  # The parent's number, and the index there.
        self._ends: dict[int, int] = {}  # The first number after all that is below each element.
        self._cursors = {0: top}
        self._by_name: dict[str, list[int]] = defaultdict(list)
        self._by_word: dict[str, list[int]] = defaultdict(list)
        if top.node[0] not in CHILDLESS:
            self._add_below(top.node, 0)
        self._by_name = _regrouped(self._by_name, lambda name: [folded_name(name)])
        self._by_word = _regrouped(self._by_word, lambda value: [value, *words(value)])

    def search(self, selector: Selector) -> Iterator[Cursor]:
        """Yield a cursor at each element below the top that passes the selector's `tests`."""
        candidates = [self._candidates(choice) for choice in selector.choices]
        numbers = candidates[0] if len(candidates) == 1 else sorted(set(chain(*candidates)))
        top = self._cursors[0]
        for number in numbers:
            node = self._nodes[number]
            test = selector.tests[node[0]]
            if test and test(node, top):
                yield self._cursor(number)

    def _add_below(self, parent: Element, parent_number: int) -> None:
        """Number the elements below a parent, and file each under its name, class and id."""
        nodes = self._nodes
        for index, node in enumerate(parent):
            if type(node) is str:
                continue
            if node[0] not in SPECIAL:
                number = len(nodes)
                self._by_name[node[0]].append(number)
                nodes.append(node)
                self._places.append((parent_number, index))
                if len(node) != 2 or type(node[1]) is not str:
                    self._add_below(node, number)
            elif node[0] == ATTRS and parent_number != 0:  # The top is never a match.
                for pair in node:
                    if pair[0] in ("class", "id"):
                        self._by_word[pair[-1]].append(parent_number)
        self._ends[parent_number] = len(nodes)

    def _candidates(self, compound: Compound) -> Sequence[int]:
        """The elements that may match. For `nav a`, only the links that are in a nav."""
        numbers = self._with_hint(compound)
        outer = compound.within
        if not outer or is_element(self._nodes[0]):  # The top may itself be the nav.
            return numbers
        found: list[int] = []
        end = 0
        for holder in self._with_hint(outer):
            if holder >= end:  # It is not inside the previous holder.
                end = self._ends.get(holder, holder)
                found += numbers[bisect(numbers, holder) : bisect_left(numbers, end)]
        return found

    def _with_hint(self, compound: Compound) -> Sequence[int]:
        """The elements that have the id, class or name that the compound asks for."""
        if compound.word_hint:
            return self._by_word.get(compound.word_hint, ())
        if compound.name_hint:
            return self._by_name.get(compound.name_hint, ())
        return range(1, len(self._nodes))

    def _cursor(self, number: int) -> Cursor:
        if number not in self._cursors:
            parent, index = self._places[number]
            self._cursors[number] = Cursor(self._nodes[number], self._cursor(parent), index)
        return self._cursors[number]


def _regrouped(
    groups: dict[str, list[int]], keys: Callable[[str], list[str]]
) -> dict[str, list[int]]:
    """File each group of numbers under the new keys that `keys` makes from its old one."""
    found: dict[str, set[int]] = defaultdict(set)
    for key, numbers in groups.items():
        for new in keys(key):
            found[new].update(numbers)
    return {key: sorted(numbers) for key, numbers in found.items()}
