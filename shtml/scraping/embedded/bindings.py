"""The literals in a script, each with the name that the script gives it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from shtml.scraping.embedded.literals import LONGEST_LITERAL, between_commas, key_and_value, literal
from shtml.scraping.embedded.tokens import Token, is_keyword, script_tokens

CALL = "()"  # What ends the name of a call.


@dataclass(frozen=True)
class Binding:
    """A value with its name. It `is_local` if it stands in the braces of a function or block."""

    name: str
    value: Any
    is_local: bool = False


def bindings(source: str) -> Iterator[Binding]:
    """Each literal that a script assigns, and each object or array that it passes or returns.

    >>> [(each.name, each.value) for each in bindings("shop.tax = 0.2; n = 1 + 1; show([5])")]
    [('shop.tax', 0.2), ('show()', [5])]
    """
    return _bindings(script_tokens(source), is_local=False)


def _bindings(tokens: list[Token], is_local: bool) -> Iterator[Binding]:
    for index, token in enumerate(tokens):
        if token.kind == "brackets" and _declares_names(tokens, index):
            continue
        for name, expression in _named_expressions(tokens, index):
            for full_name, value in _literal_parts(name, expression):
                yield Binding(full_name, value, is_local)
        if token.inside:
            yield from _bindings(token.inside, is_local or token.text == "{")


def _declares_names(tokens: list[Token], index: int) -> bool:
    """Are these brackets parameters, or a pattern as in `{a = 1} = b`? An = there is a default."""
    if index + 1 == len(tokens):
        return False
    following = tokens[index + 1].text
    if tokens[index].text == "(":
        return following in ("{", "=>")
    return following in ("=", "of")


def _named_expressions(tokens: list[Token], index: int) -> Iterator[tuple[str, list[Token]]]:
    """What the token at this index assigns, returns or passes to a function."""
    token = tokens[index]
    if token.text == "=":
        if assigned := _short_expression(tokens, index + 1):
            for name in _assigned_names(tokens, index):
                yield name, assigned
    elif token.text == "return" and is_keyword(tokens, index):
        returned = _short_expression(tokens, index + 1)
        if _is_collection(returned) and not returned[0].starts_line:
            yield "return", returned
    elif token.text == "(" and _ends_operand(tokens, index - 1):
        function, _ = _name_before(tokens, index)
        for argument in filter(_is_collection, between_commas(token.inside)):
            yield function + CALL, argument


def _is_collection(expression: list[Token]) -> bool:
    """Is this written as an object or an array, or as a call of JSON.parse?"""
    match expression:
        case [Token("json")] | [Token("brackets", "{" | "[")]:
            return True
        case [Token("word", "JSON"), _, Token("word", "parse"), _]:
            return True
    return False


def _short_expression(tokens: list[Token], start: int) -> list[Token]:
    """The whole expression that begins here; or nothing, if it is too long to be a literal."""
    for end in range(start + 1, start + LONGEST_LITERAL + 1):
        if end >= len(tokens) or _ends_expression(tokens[end - 1], tokens[end]):
            return tokens[start:end]
    return []


def _ends_expression(last: Token, following: Token) -> bool:
    """Does an expression end between these two tokens?

    It ends at a comma or a semicolon, and at a line break if the next line cannot go on with it.
    """
    if following.text in (",", ";"):
        return True
    if not following.starts_line or last.kind == "operator":
        return False
    if following.kind == "word":
        return following.text not in ("in", "instanceof")
    return following.text in ("{", "!", "++", "--")


def _assigned_names(tokens: list[Token], index: int) -> list[str]:
    """The names before an =. There are several in `a = b = 1`."""
    names: list[str] = []
    while index > 0 and tokens[index].text == "=":
        name, start = _name_before(tokens, index)
        if name:
            names.append(name)
        index = start - 1
    return list(dict.fromkeys(reversed(names)))


def _name_before(tokens: list[Token], end: int) -> tuple[str, int]:
    """The name that ends before this index, such as `shop.items[0]`, and where it starts.

    Of `$("#map").show`, whose first part is no name, it gives `.show`.
    """
    name = ""
    start = end
    while start > 0:
        token = tokens[start - 1]
        if token.text == "[" and _ends_operand(tokens, start - 2):
            name = _subscript(token.inside) + name
            start -= 1
        elif token.kind == "word" and start > 1 and tokens[start - 2].text == ".":
            name = f".{token.text}{name}"
            start -= 2
        elif token.kind == "word":
            name = token.text + name
            start -= 1
            break
        else:
            break
    return name.removeprefix("window.").removeprefix("globalThis."), start


def _ends_operand(tokens: list[Token], index: int) -> bool:
    """Would a bracket after this token begin a call or a subscript?"""
    if index < 0:
        return False
    if tokens[index].kind == "word":
        return not is_keyword(tokens, index)
    return tokens[index].text in ("(", "[")


def _subscript(inside: list[Token]) -> str:
    match inside:
        case [Token("string", text)]:
            return f".{text[1:-1]}"
        case [Token("number" | "word", text)]:
            return f"[{text}]"
    return "[...]"


def _literal_parts(name: str, expression: list[Token]) -> Iterator[tuple[str, Any]]:
    """The expression's value. If it is an object or array with code in it, its literal parts."""
    try:
        value = literal(expression)
    except (ValueError, RecursionError):
        for step, part in _parts(expression):
            yield from _literal_parts(name + step, part)
    else:
        yield name, value


def _parts(expression: list[Token]) -> list[tuple[str, list[Token]]]:
    match expression:
        case [Token("brackets", "{") as token]:
            return _properties(token.inside)
        case [Token("brackets", "[") as token]:
            return _elements(token.inside)
    return []


def _properties(tokens: list[Token]) -> list[tuple[str, list[Token]]]:
    found: dict[str, list[Token]] = {}
    for entry in between_commas(tokens):
        if entry and entry[0].text in ("...", "["):  # It may replace any key before it.
            found.clear()
        try:
            key, value = key_and_value(entry)
        except ValueError:
            continue
        found[f".{key}"] = value
    return list(found.items())


def _elements(tokens: list[Token]) -> list[tuple[str, list[Token]]]:
    found = []
    for index, element in enumerate(between_commas(tokens)):
        if element and element[0].text == "...":  # The indexes after it are not known.
            break
        found.append((f"[{index}]", element))
    return found
