"""A compiled selector without combinators, such as `li.new:first-child`."""

from dataclasses import dataclass, replace

from shtml.queries.css.names import folded_name
from shtml.queries.css.relations import Test, both
from shtml.queries.css.walks import NameTests
from shtml.tree.search import NodeTest, always


@dataclass(frozen=True, slots=True)
class Compound:
    """What an element must pass to match. Tests of the node come first, as they need no cursor."""

    name_test: NodeTest
    content_test: NodeTest  # Of its attributes, and of what is below it.
    position_test: Test | None

    # What is known of every match, which lets a search skip elements. "" is for nothing known.
    name_hint: str = ""  # Its `folded_name`.
    word_hint: str = ""  # An id or a class that it has.
    within: "Compound | None" = None  # The nearest compound that one of its ancestors matches.

    exact_name: str = ""  # A name that is sure to pass `name_test`.

    def test_for(self, name: str) -> NodeTest | None:
        """Return the test of a node that has this name, or None if no such node can match."""
        if self.name_hint and self.name_hint != folded_name(name):
            return None
        if self.exact_name and name == self.exact_name:
            return self.content_test
        return both_of_node(self.name_test, self.content_test)

    def test(self) -> Test:
        """Return the whole compound as one test of a cursor."""
        node_test = both_of_node(self.name_test, self.content_test)
        position_test = self.position_test
        if position_test is None:
            return lambda at: node_test(at.node, at)
        return lambda at: node_test(at.node, at) and position_test(at)

    def requiring(self, test: Test) -> "Compound":
        """Return the compound with one more test of its position."""
        if self.position_test:
            test = both(self.position_test, test)
        return replace(self, position_test=test)


def tests_by_name(compounds: list[Compound]) -> NameTests:
    """Return the tests that a node passes if it may match any of these, whatever its position."""

    def test_for(name: str) -> NodeTest | None:
        tests = [test for compound in compounds if (test := compound.test_for(name))]
        if not tests:
            return None
        if len(tests) == 1:
            return tests[0]
        return lambda node, near: any(test(node, near) for test in tests)

    return NameTests(test_for)


def both_of_node(first: NodeTest, second: NodeTest) -> NodeTest:
    if first is always:
        return second
    if second is always:
        return first
    return lambda node, near: first(node, near) and second(node, near)
