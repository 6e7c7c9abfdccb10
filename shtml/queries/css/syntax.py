"""From the text of a selector to cssselect2's syntax tree, with advice where it is malformed."""

import re
from itertools import pairwise
from typing import Any

UNPREFIXED = " "  # In place of a prefix, for a type selector that has none.

HOLD_SELECTORS = ("is", "where", "not", "has")
_PSEUDO_ELEMENTS = ("before", "after", "first-line", "first-letter")
_FROM_PARSEL = {
    "text": "write text(node) for each match, as in [text(node) for node in css(selector, tree)]"
    "; a field of records gives the text by itself",
    "attr": "write [attr({0}, node) for node in css(selector, tree)]; in a field, write a@href",
}
_TAKES_ARGUMENTS = re.compile("not|is|where|has|contains|lang|nth-(last-)?(child|of-type)")
_FROM_JQUERY = {
    "eq": "take css(selector, tree)[{0}], which counts from 0",
    "nth": "take css(selector, tree)[{0}], which counts from 0",
    "lt": "take css(selector, tree)[:{0}]",
    "gt": "take css(selector, tree)[{0} + 1:]",
    "first": "use css_one(selector, tree), or :first-child for the first among siblings",
    "last": "take css(selector, tree)[-1], or :last-child for the last among siblings",
    "even": "take css(selector, tree)[::2], or :nth-child(odd) among siblings",
    "odd": "take css(selector, tree)[1::2], or :nth-child(even) among siblings",
    "header": "write :is(h1, h2, h3, h4, h5, h6)",
    "input": "write :is(input, textarea, select, button)",
    "button": "write :is(button, input[type=button])",
    "selected": "write option:checked",
    "parent": "write :not(:empty)",
    "visible": "a tree has no layout, so write :not([hidden]), or read the page with to_text",
    "hidden": "a tree has no layout, so write :is([hidden], [type=hidden])",
    **{
        kind: f"write input[type={kind}]"
        for kind in ("checkbox", "radio", "text", "password", "file", "image", "submit", "reset")
    },
}


class Invalid(Exception):
    """Its argument says what is wrong with a selector."""


class UsedPrefixes(dict[str | None, str]):
    """A table of namespaces for cssselect2's parser, which notes each prefix that is looked up.

    A prefix stands for itself here, because only a tree can say what it means.
    """

    def __init__(self) -> None:
        super().__init__({None: UNPREFIXED})

    def get(self, prefix: Any, default: Any = None) -> str:
        return self.setdefault(prefix, prefix)


def tokens_of(selector: str) -> list[Any]:
    from tinycss2 import parse_component_value_list

    return list(parse_component_value_list(selector, skip_comments=True))


def parse_selectors(
    tokens: list[Any], prefixes: UsedPrefixes, is_relative: bool = False
) -> list[Any]:
    """The selectors of a list. Unlike a browser, it forgives no error inside :is or :has."""
    from cssselect2 import parser

    for before, token in pairwise(tokens):
        if before == ":" and token.type == "function" and token.lower_name in HOLD_SELECTORS:
            parse_selectors(token.arguments, prefixes, token.lower_name == "has")
    _refuse_pseudo_elements(tokens)
    try:
        return list(parser.parse(tokens, prefixes, relative=is_relative))
    except parser.SelectorError as error:
        raise Invalid(_misplaced(error.args[0], tokens)) from None
    except AttributeError:  # The parser reads past the end after a |.
        raise Invalid(_misplaced(None, tokens)) from None


def arguments_text(arguments: list[Any]) -> str:
    return "".join(token.serialize() for token in arguments).strip()


def unknown_pseudo_class(name: str, arguments: list[Any]) -> Invalid:
    """Return the error for a pseudo-class, with advice if it is another library's."""
    if advice := _FROM_JQUERY.get(name):
        return Invalid(f":{name} is jQuery's, not CSS; {advice.format(arguments_text(arguments))}")
    if name.startswith("-soup-contains"):
        return Invalid(f":{name} is Soup Sieve's; write :contains({arguments_text(arguments)})")
    if _TAKES_ARGUMENTS.fullmatch(name):
        return Invalid(f":{name} is malformed; check what stands in the parentheses after it")
    written = f":{name}({arguments_text(arguments)})" if arguments else f":{name}"
    return Invalid(f"{written} is not a pseudo-class that we match; for XML's a:b write a|b")


def _refuse_pseudo_elements(tokens: list[Any]) -> None:
    """Raise for `::name`, and for the old pseudo-elements that may have a single colon."""
    for first, second, token in zip([None, *tokens], tokens, tokens[1:], strict=False):
        name = getattr(token, "lower_value", None) or getattr(token, "lower_name", None)
        if second == ":" and name and (first == ":" or name in _PSEUDO_ELEMENTS):
            argument = arguments_text(getattr(token, "arguments", [])).strip("'\"")
            advice = _FROM_PARSEL.get(name, "select the element itself").format(f'"{argument}"')
            raise Invalid(f"::{name} is a pseudo-element, which no tree holds; {advice}")


def _misplaced(token: Any, tokens: list[Any]) -> str:
    """Say which token is out of place, and what its writer may have meant."""
    if token is None:
        return "it ends too soon"
    first = next(each for each in tokens if each.type != "whitespace")
    shown = "a quote or bracket" if token.type == "error" else repr(token.serialize())
    problem = f"{shown} is out of place at column {token.source_column}"
    if "/" in tokens[:2] or first.type == "() block" or token.type == "at-keyword":
        return f"{problem}; for XPath use xpath"
    if first is token and token == ">":
        return f"{problem}; for the children of the node given, begin with :scope >"
    if token == "!":
        return f"{problem}; for [name!=value] write :not([name=value])"
    if token.type in ("number", "dimension", "hash"):
        return f'{problem}; put it in quotes in an attribute selector, as in [id="1"]'
    return problem
