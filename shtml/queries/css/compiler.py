"""From the syntax tree of a selector to a function that tests a cursor."""

import re
from contextlib import suppress
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from shtml.errors import QueryError
from shtml.markup.names import Names, Prefixes
from shtml.queries.css import states
from shtml.queries.css.names import (
    ANY,
    folded_name,
    has_attr,
    has_bare_name,
    has_name,
    value_test,
    words,
)
from shtml.queries.css.relations import (
    Test,
    both,
    either,
    has_ancestor,
    has_child,
    has_descendant,
    has_earlier,
    has_later,
    has_next,
    has_parent,
    has_previous,
    has_rank,
    negated,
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
from shtml.tree.grammar import ATTRS, Element, attrs, is_element, tag
from shtml.tree.walk import outermost

_LEFTWARD = {" ": has_ancestor, ">": has_parent, "+": has_previous, "~": has_earlier}
_RIGHTWARD = {" ": has_descendant, ">": has_child, "+": has_next, "~": has_later}
_FIRST, _LAST = negated(Cursor.previous_element), negated(Cursor.next_element)
_FIRST_OF_TYPE, _LAST_OF_TYPE = has_rank(0, 1, False, tag), has_rank(0, 1, True, tag)
_ROOT = negated(has_parent(bool))
_PSEUDO_CLASSES: dict[str, Test] = {
    "root": _ROOT,
    "empty": states.has_no_content,
    "first-child": _FIRST,
    "last-child": _LAST,
    "only-child": both(_FIRST, _LAST),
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
        negated(bool),
    ),
}
_RANKS = ("nth-child", "nth-last-child", "nth-of-type", "nth-last-of-type")


class Hint(NamedTuple):
    """What any match of one selector has: a `folded_name`, and an id or class. Either may be ""."""

    name: str
    word: str


class Context(NamedTuple):
    """What the meaning of a selector depends on, besides the position that it tests."""

    given: tuple[tuple[str, str], ...] = ()  # The caller's `namespaces=`.
    uris: tuple[tuple[str, str], ...] = ()  # The meaning of each prefix that the selector uses.
    start_uri: str | None = None  # The namespace of the element where the search starts.


class Selector:
    """A list of selectors. `matches` tests a cursor; the rest lets a search pass most by."""

    def __init__(self, parsed: list[Any], context: Context, scope: Test) -> None:
        self._namespaces, self._uris = dict(context.given), dict(context.uris)
        self._start_uri, self._scope = context.start_uri, scope
        self.parsed, self.prefixes, self.uses_scope = parsed, UsedPrefixes(), False
        self.matches = self._any_of(parsed)
        self.hints = [_hint(selector.parsed_tree) for selector in parsed]
        self._names = {hint.name for hint in self.hints}
        self._words = [hint.word for hint in self.hints]
        self.wants_attrs = self._mentions_word if all(self._words) else None

    def wants_name(self, name: str) -> bool:
        return "" in self._names or folded_name(name) in self._names

    def _mentions_word(self, node: Element) -> bool:
        if len(node) < 2 or type(node[1]) is not tuple or node[1][:1] != (ATTRS,):
            return False
        given = attrs(node)
        labels = f"{given.get('class')} {given.get('id')}"
        return any(map(labels.__contains__, self._words))

    def _any_of(self, selectors: list[Any]) -> Test:
        tests = [self._complex(selector.parsed_tree) for selector in selectors]
        return tests[0] if len(tests) == 1 else lambda at: any(test(at) for test in tests)

    def _complex(self, tree: Any) -> Test:
        """`a > b` tests for b, and then looks left for a."""
        if not hasattr(tree, "combinator"):
            return self._compound(tree)
        around = _LEFTWARD[tree.combinator](self._complex(tree.left))
        return both(self._compound(tree.right), around)

    def _relative(self, combinator: str, tree: Any) -> Test:
        """Inside :has, `a > b` tests for a, and then looks right for b."""
        test = self._compound(getattr(tree, "right", tree))
        while hasattr(tree, "combinator"):
            onward, tree = _RIGHTWARD[tree.combinator](test), tree.left
            test = both(self._compound(getattr(tree, "right", tree)), onward)
        return _RIGHTWARD[combinator](test)

    def _compound(self, tree: Any) -> Test:
        local, prefix, rest = _split(tree)
        tests = [self._simple(each) for each in rest]
        if prefix == UNPREFIXED and local:
            tests.insert(0, has_bare_name(local, self._namespaces, self._start_uri))
        elif prefix != UNPREFIXED:
            tests.insert(0, has_name(self._uri(prefix), local, self._namespaces))
        return reduce(both, tests) if tests else bool

    def _simple(self, tree: Any) -> Test:
        from cssselect2 import parser

        match tree:
            case parser.IDSelector(ident=wanted):
                return lambda at: attrs(at.node).get("id") == wanted
            case parser.ClassSelector(class_name=wanted):
                return lambda at: wanted in words(attrs(at.node).get("class", ""))
            case parser.AttributeSelector(name=name):
                accepts = value_test(name, tree.operator, tree.value or "", tree.case_sensitive)
                return has_attr(self._uri(tree.namespace), name, accepts, self._namespaces)
            case parser.NegationSelector():
                return negated(self._any_of(tree.selector_list))
            case parser.RelationalSelector(selector_list=listed):
                tests = (self._relative(s.combinator, s.selector.parsed_tree) for s in listed)
                return reduce(either, tests)
            case parser.MatchesAnySelector() | parser.SpecificityAdjustmentSelector():
                return self._any_of(tree.selector_list)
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
        from tinycss2.nth import parse_nth

        group: Test = tag if name.endswith("type") else bool
        names = [getattr(token, "lower_value", None) for token in arguments]
        if "of" in names and name.endswith("child"):
            arguments, listed = arguments[: names.index("of")], arguments[names.index("of") + 1 :]
            group = negated(negated(self._any_of(parse_selectors(listed, self.prefixes))))
        with suppress(StopIteration):  # tinycss2 reads past the end of a lone +.
            if formula := parse_nth(arguments):
                step, offset = formula
                return has_rank(step, offset, "last" in name, group)
        raise Invalid(f":{name} takes a number, odd, even or a formula such as 2n+1")

    def _uri(self, prefix: str | None) -> str | None:
        if prefix:
            self.prefixes.get(prefix)
        return ANY if prefix is None else self._uris.get(prefix)


@lru_cache(maxsize=256)
def compile_selector(source: str, context: Context = Context()) -> Selector:  # noqa: B008
    """The selector, for which `:scope` is the top of the tree."""
    try:
        return Selector(parse_selectors(tokens_of(source), UsedPrefixes()), context, _ROOT)
    except Invalid as error:
        problem = str(error)
    except RecursionError:
        problem = "it is nested too deeply"
    raise QueryError(f"cannot use the selector {source!r}: {problem}")


def selector_from(start: Cursor, source: str, namespaces: Prefixes) -> Selector:
    """The selector as it reads from a cursor, which gives prefixes and `:scope` their meaning."""
    selector, context = compile_selector(source), Context()
    own_name = tag(start.node) if start.parent and is_element(start.node) else ""
    if namespaces is not None or len(selector.prefixes) > 1 or ":" in own_name:
        names = Names.at(next(iter(outermost(start)), start), namespaces)
        uris = tuple((prefix, names.uri(prefix)) for prefix in selector.prefixes if prefix)
        context = Context(tuple(names.given.items()), uris, names.split(own_name)[0])
        selector = compile_selector(source, context)
    if selector.uses_scope and start.parent:
        indices = start.indices
        return Selector(selector.parsed, context, lambda at: at.indices == indices)
    return selector


def _split(compound: Any) -> tuple[str | None, str | None, list[Any]]:
    """The local name, the prefix, and the other parts. None stands for a *."""
    local = prefix = None
    rest = []
    for part in compound.simple_selectors:
        if hasattr(part, "local_name"):
            local = part.local_name
        elif hasattr(part, "namespace") and not hasattr(part, "operator"):
            prefix = part.namespace
        else:
            rest.append(part)
    return local, prefix, rest


def _hint(tree: Any) -> Hint:
    local, _, rest = _split(getattr(tree, "right", tree))
    labels = (getattr(part, "ident", "") or getattr(part, "class_name", "") for part in rest)
    return Hint(folded_name(local or ""), next(filter(None, labels), ""))


def _collapsed(content: str) -> str:
    return re.sub(r"\s+", " ", content)
