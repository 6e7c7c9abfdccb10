"""The hot loops of a selector: three walks over a tree, each tuned for what its caller needs.

`tree.search.descendants` could do all three jobs, and it serves where matches are taken one at a
time. These loops take about two thirds of its time; see benchmarks/pages.py.

The tree need not be validated. A walk raises TreeError, TypeError or IndexError at an odd part.
Each loops over an element's own tuple, where the name is passed over as a text is.
"""

from collections.abc import Callable
from operator import length_hint

from shtml.errors import too_deep
from shtml.tree.cursor import Cursor
from shtml.tree.grammar import ATTRS, COMMENT, SPECIAL, Element, not_a_node
from shtml.tree.search import NodeTest, Tests, always
from shtml.tree.validation import check_special


class NameTests(Tests):
    """Tests by name, with a set of the names met so far that cannot match, as most cannot."""

    def __init__(self, test_for: Callable[[str], NodeTest | None]) -> None:
        super().__init__(test_for)
        self.unmatched: set[str] = set()

    def __getitem__(self, name: str) -> NodeTest | None:
        test = super().__getitem__(name)
        if test is None and name in self.known:  # So that this set is bounded too.
            self.unmatched.add(name)
        return test


class Search:
    """One search for the elements that pass `tests`. `near` is any cursor in their document."""

    __slots__ = ("_known", "_limit", "_near", "_tests", "_unmatched", "cursors", "nodes")

    def __init__(self, tests: NameTests, near: Cursor, limit: int | None = None) -> None:
        self._tests = tests
        self._known = tests.known
        self._near = near
        self._unmatched = tests.unmatched
        self._limit = limit
        self.nodes: list[Element] = []
        self.cursors: list[Cursor] = []

    def add_nodes(self, parent: Element, depth_limit: int) -> bool:
        """Add the matches below `parent` to `nodes`. Return True as soon as there are `limit`."""
        if depth_limit < 0:
            raise too_deep()
        for node in parent:
            if type(node) is str:
                continue
            if type(node) is not tuple:
                raise not_a_node(node, parent)
            name = node[0]
            if name == ATTRS and node is parent[1]:
                continue
            if name not in self._unmatched:
                if name in SPECIAL:
                    _check_special(node, parent)
                    continue
                test = self._known.get(name) or self._test_for(node, parent)
                if test is always or (test and test(node, self._near)):
                    self.nodes.append(node)
                    if len(self.nodes) == self._limit:
                        return True
            if self.add_nodes(node, depth_limit - 1):
                return True
        return False

    def add_cursors(self, parent: Element, at: Cursor | None, depth_limit: int) -> Cursor | None:
        """Add a cursor at each match below `parent` to `cursors`.

        Only matches and their ancestors get cursors. `at` is the cursor at `parent`, if there is
        one yet. If one has to be made, it is returned, and the caller links it to its own parent.
        """
        if depth_limit < 0:
            raise too_deep()
        items = iter(parent)
        for node in items:
            if type(node) is str:
                continue
            if type(node) is not tuple:
                raise not_a_node(node, parent)
            name = node[0]
            if name == ATTRS and node is parent[1]:
                continue
            child = None
            if name not in self._unmatched:
                if name in SPECIAL:
                    _check_special(node, parent)
                    continue
                test = self._known.get(name) or self._test_for(node, parent)
                if test is always or (test and test(node, self._near)):
                    child = Cursor(node)
                    self.cursors.append(child)
            child = self.add_cursors(node, child, depth_limit - 1)
            if child is not None:
                at = at or Cursor(parent)
                child.parent = at
                child.index = len(parent) - length_hint(items) - 1
        return at

    def any_below(self, parent: Element, answers: dict[int, bool]) -> bool:
        """Is there a match below `parent`? `answers` has what is known so far, by a node's id."""
        key = id(parent)
        if key in answers:
            return answers[key]
        found = False
        for node in parent:
            if type(node) is str:
                continue
            if type(node) is not tuple:
                raise not_a_node(node, parent)
            name = node[0]
            if name in SPECIAL:
                continue
            if name not in self._unmatched:
                test = self._known.get(name) or self._test_for(node, parent)
                if test and test(node, self._near):
                    found = True
                    break
            has_only_text = len(node) == 2 and type(node[1]) is str
            if not has_only_text and self.any_below(node, answers):
                found = True
                break
        answers[key] = found
        return found

    def _test_for(self, node: Element, parent: Element) -> NodeTest | None:
        """Return the test for a name that has not been met before."""
        if type(node[0]) is not str:
            raise not_a_node(node, parent)
        return self._tests[node[0]]


def _check_special(node: Element, parent: Element) -> None:
    """A quicker `check_special` for comments, of which some pages have hundreds."""
    if not (node[0] == COMMENT and len(node) == 2 and type(node[1]) is str):
        check_special(node, parent)
