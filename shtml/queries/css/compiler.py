"""From the syntax tree of a selector to a function that tests a cursor."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from typing import Any

from shtml.errors import QueryError
from shtml.markup.names import Names, Prefixes
from shtml.queries.css import states
from shtml.queries.css.compound import Compound, both_of_node, tests_by_name
from shtml.queries.css.names import (
    ANY,
    folded_name,
    has_attr,
    has_bare_name,
    has_class,
    has_id,
    has_name,
    value_test,
)
from shtml.queries.css.relations import (
    Test,
    all_of,
    any_of,
    anywhere,
    both,
    contains,
    has_ancestor,
    has_child,
    has_descendant,
    has_earlier,
    has_later,
    has_next,
    has_parent,
    has_previous,
    has_rank,
    is_first,
    is_last,
    negated,
    nowhere,
)
from shtml.queries.css.syntax import (
    UNPREFIXED,
    Invalid,
    UsedPrefixes,
    parse_selectors,
    tokens_of,
    unknown_pseudo_class,
)
from shtml.tree.cursor import Cursor
from shtml.tree.fold import text
from shtml.tree.grammar import tag
from shtml.tree.search import NodeTest, always

_LEFTWARD = {" ": has_ancestor, ">": has_parent, "+": has_previous, "~": has_earlier}
_RIGHTWARD = {">": has_child, "+": has_next, "~": has_later}
_FIRST_OF_TYPE = has_rank(0, 1, tag, from_end=False)
_LAST_OF_TYPE = has_rank(0, 1, tag, from_end=True)
_ROOT = negated(has_parent(anywhere))
_PSEUDO_CLASSES: dict[str, Test] = {
    "root": _ROOT,
    "empty": states.has_no_content,
    "first-child": is_first,
    "last-child": is_last,
    "only-child": both(is_first, is_last),
    "first-of-type": _FIRST_OF_TYPE,
    "last-of-type": _LAST_OF_TYPE,
    "only-of-type": both(_FIRST_OF_TYPE, _LAST_OF_TYPE),
    "link": states.is_link,
    "any-link": states.is_link,
    "checked": states.is_checked,
    "default": states.is_default,
    "enabled": states.is_enabled,
    "disabled": states.is_disabled,
    "required": states.is_required,
    "optional": states.is_optional,
    "open": states.is_open,
    **dict.fromkeys(  # Nobody is using the page.
        ["visited", "hover", "active", "focus", "focus-within", "focus-visible", "target"],
        nowhere,
    ),
}
_RANKS = ("nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type")


@dataclass(frozen=True, slots=True)
class Context:
    """What the meaning of a selector depends on, besides the position that it tests."""

    given: tuple[tuple[str, str], ...] = ()  # The caller's `namespaces=`.
    uris: tuple[tuple[str, str], ...] = ()  # The meaning of each prefix that the selector uses.
    start_uri: str | None = None  # The namespace of the element where the search starts.


_NO_CONTEXT = Context()


class Selector:
    """A compiled list of selectors, such as `h1, ul > li`.

    A match passes the one of `tests` that is for its name, and then any `position_test`.
    `choices` has a compound for each selector in the list. `scope` is the test for `:scope`.
    """

    def __init__(self, parsed: list[Any], context: Context, scope: Test) -> None:
        self._namespaces = dict(context.given)
        self._uris = dict(context.uris)
        self._start_uri = context.start_uri
        self._scope = scope
        self.parsed = parsed
        self.prefixes = UsedPrefixes()
        self.uses_scope = False
        self.choices = [self._complex(selector.parsed_tree) for selector in parsed]
        self.tests = tests_by_name(self.choices)
        self.position_test = self.choices[0].position_test
        if len(parsed) > 1 and any(choice.position_test for choice in self.choices):
            self.position_test = any_of([choice.test() for choice in self.choices])

    def _listed(self, selectors: list[Any]) -> Test:
        """Compile the list inside `:is` or `:not`."""
        return any_of([self._complex(selector.parsed_tree).test() for selector in selectors])

    def _complex(self, tree: Any) -> Compound:
        """Compile a selector with combinators. `a > b` tests for b, and then looks left for a."""
        if not hasattr(tree, "combinator"):
            return self._compound(tree)
        left = self._complex(tree.left)
        has_left = _LEFTWARD[tree.combinator](left.test())
        right = self._compound(tree.right).requiring(has_left)
        is_inside_left = tree.combinator in (" ", ">")
        return replace(right, within=left if is_inside_left else left.within)

    def _relative(self, tree: Any) -> Compound:
        """Compile a selector inside `:has`. `a > b` tests for a, and then looks right for b."""
        compound = self._compound(_rightmost(tree))
        while hasattr(tree, "combinator"):
            has_right = _rightward(tree.combinator, compound)
            tree = tree.left
            compound = self._compound(_rightmost(tree)).requiring(has_right)
        return compound

    def _compound(self, tree: Any) -> Compound:
        """Compile a selector without combinators."""
        from cssselect2 import parser

        local = None  # None stands for a *, here and in the prefix.
        prefix = None
        word = ""
        attribute_tests: list[NodeTest] = []
        descendant_tests: list[NodeTest] = []
        position_tests: list[Test] = []
        for part in tree.simple_selectors:
            match part:
                case parser.LocalNameSelector():
                    local = part.local_name
                case parser.NamespaceSelector():
                    prefix = part.namespace
                case parser.IDSelector(ident=word):
                    attribute_tests.append(has_id(word))
                case parser.ClassSelector(class_name=word):
                    attribute_tests.append(has_class(word))
                case parser.AttributeSelector():
                    attribute_tests.append(self._attribute(part))
                case parser.RelationalSelector():
                    self._add_has(part.selector_list, descendant_tests, position_tests)
                case _:
                    position_tests.append(self._pseudo(part))
        return Compound(
            name_test=self._name(prefix, local),
            content_test=reduce(both_of_node, [always, *attribute_tests, *descendant_tests]),
            position_test=all_of(position_tests) if position_tests else None,
            name_hint=folded_name(local or ""),
            word_hint=word,
            exact_name=local if local and prefix == UNPREFIXED else "",
        )

    def _name(self, prefix: str | None, local: str | None) -> NodeTest:
        if prefix == UNPREFIXED:
            return has_bare_name(local, self._namespaces, self._start_uri) if local else always
        if prefix is None and not local:
            return always
        return has_name(self._uri(prefix), local, self._namespaces)

    def _attribute(self, tree: Any) -> NodeTest:
        accepts = value_test(tree.name, tree.operator, tree.value, tree.case_sensitive)
        return has_attr(self._uri(tree.namespace), tree.name, accepts, self._namespaces)

    def _add_has(
        self, selectors: list[Any], node_tests: list[NodeTest], position_tests: list[Test]
    ) -> None:
        """Compile `:has`, into a test of the node if that can decide it, as for `:has(img)`."""
        combinators = [each.combinator for each in selectors]
        compounds = [self._relative(each.selector.parsed_tree) for each in selectors]
        if set(combinators) == {" "} and not any(each.position_test for each in compounds):
            node_tests.append(contains(tests_by_name(compounds)))
        else:
            position_tests.append(any_of(list(map(_rightward, combinators, compounds))))

    def _pseudo(self, tree: Any) -> Test:
        from cssselect2 import parser

        match tree:
            case parser.NegationSelector():
                return negated(self._listed(tree.selector_list))
            case parser.MatchesAnySelector() | parser.SpecificityAdjustmentSelector():
                return self._listed(tree.selector_list)
            case parser.FunctionalPseudoClassSelector():
                return self._function(tree.name, tree.arguments)
        return self._pseudo_class(tree.name)

    def _pseudo_class(self, name: str) -> Test:
        if name == "scope":
            self.uses_scope = True
            return self._scope
        if name not in _PSEUDO_CLASSES:
            raise unknown_pseudo_class(name, [])
        return _PSEUDO_CLASSES[name]

    def _function(self, name: str, arguments: list[Any]) -> Test:
        """Compile a pseudo-class that takes a formula or some text."""
        if name in _RANKS:
            return self._rank(name, arguments)
        given = [token for token in arguments if token.type != "whitespace" and token != ","]
        if name not in ("contains", "lang"):
            raise unknown_pseudo_class(name, arguments)
        if not given or any(token.type not in ("string", "ident") for token in given):
            raise Invalid(f'write the text in quotes, as in :{name}("text")')
        values = [token.value for token in given]
        if name == "lang":
            return states.in_language(values)
        if len(values) > 1:
            raise Invalid('write one text in quotes, as in :contains("two words")')
        wanted = _collapsed(values[0])
        return lambda at: wanted in _collapsed(text(at))

    def _rank(self, name: str, arguments: list[Any]) -> Test:
        """Compile `:nth-child(2n+1)`, `:nth-child(2 of .new)` or one of their like."""
        from tinycss2.nth import parse_nth

        group: Test = tag if name.endswith("type") else anywhere
        words = [getattr(token, "lower_value", None) for token in arguments]
        if "of" in words and name.endswith("child"):
            of = words.index("of")
            is_listed = self._listed(parse_selectors(arguments[of + 1 :], self.prefixes))
            group = _as_bool(is_listed)
            arguments = arguments[:of]
        with suppress(StopIteration, AttributeError):  # tinycss2 reads past the end of 2n+.
            if formula := parse_nth(arguments):
                step, offset = formula
                return has_rank(step, offset, group, from_end="last" in name)
        raise Invalid(f":{name} takes a number, odd, even or a formula such as 2n+1")

    def _uri(self, prefix: str | None) -> str | None:
        """Return the namespace that a prefix stands for, and note that the prefix is used."""
        if prefix:
            self.prefixes.setdefault(prefix, prefix)
        return ANY if prefix is None else self._uris.get(prefix)


@lru_cache(maxsize=256)
def compile_selector(source: str, context: Context = _NO_CONTEXT) -> Selector:
    """Compile a selector, with `:scope` as the top of the tree. A bad one is a QueryError."""
    try:
        return Selector(parse_selectors(tokens_of(source), UsedPrefixes()), context, _ROOT)
    except Invalid as error:
        problem = str(error)
    except RecursionError:
        problem = "it is nested too deeply"
    raise QueryError(f"cannot use the selector {source!r}: {problem}")


def selector_from(
    start: Cursor, source: str, namespaces: Prefixes, scope: Test | None = None
) -> Selector:
    """Compile a selector for a search from `start`, which gives prefixes and `:scope` a meaning.

    `scope` is a test for `:scope` to stand for instead.
    """
    selector = compile_selector(source)
    context = _NO_CONTEXT
    own_name = start.node[0] if start.parent and type(start.node) is tuple else ""
    uses_prefixes = len(selector.prefixes) > 1  # The entry for no prefix is always there.
    if namespaces is not None or uses_prefixes or ":" in own_name:
        names = Names.at(start, namespaces)
        uris = tuple((prefix, names.uri(prefix)) for prefix in selector.prefixes if prefix)
        start_uri, _ = names.split(own_name)
        context = Context(tuple(names.given.items()), uris, start_uri)
        selector = compile_selector(source, context)
    if scope is not None:
        return Selector(selector.parsed, context, scope)
    if selector.uses_scope and start.parent:
        indices = start.indices
        return Selector(selector.parsed, context, lambda at: at.indices == indices)
    return selector


def _rightmost(tree: Any) -> Any:
    """Return the syntax tree of a selector's last compound."""
    return tree.right if hasattr(tree, "combinator") else tree


def _rightward(combinator: str, compound: Compound) -> Test:
    """Return the test for a match of the compound, on the right of this combinator."""
    if combinator == " ":
        return has_descendant(compound.test(), may_have=contains(tests_by_name([compound])))
    return _RIGHTWARD[combinator](compound.test())


def _as_bool(test: Test) -> Test:
    return lambda at: bool(test(at))


def _collapsed(content: str) -> str:
    return re.sub(r"\s+", " ", content)
