"""Searching, splitting and joining strings. library/text.scm has the rest of SRFI 13.

A primitive whose name begins with % is private to the library.
"""

import re
import unicodedata

from shtml.interpreter.messages import wrong_type
from shtml.interpreter.primitive import items, primitive
from shtml.interpreter.primitives.bounds import part
from shtml.interpreter.values import Char, String, Symbol, Value, make_list, symbol

_WORD = re.compile(r"[^\W\d_]+")


def _texts(caller: str, strings: Value) -> list[str]:
    """Return a Scheme list of strings as Python's. An error names the procedure `caller`."""
    texts = []
    for string in items(caller, strings):
        if not isinstance(string, String):
            raise wrong_type(caller, "a string", string)
        texts.append(string.text)
    return texts


@primitive("%bounds")
def bounds(caller: Symbol, string: Value, start: Value = 0, end: Value = None) -> Value:
    """The list of the start and the end of a part of a string, checked."""
    if not isinstance(string, String):
        raise wrong_type(caller.name, "a string", string)
    for index in (start, end):
        if index is not None and type(index) is not int:
            raise wrong_type(caller.name, "an exact integer", index)
    chosen = part(caller.name, len(string.text), start, end)
    return make_list([chosen.start, chosen.stop])


@primitive("string-null?")
def is_empty(string: String) -> bool:
    """Is this string empty?"""
    return string.text == ""


@primitive("string-prefix?")
def is_prefix(prefix: String, string: String) -> bool:
    """Does the second string begin with the first?"""
    return string.text.startswith(prefix.text)


@primitive("string-suffix?")
def is_suffix(suffix: String, string: String) -> bool:
    """Does the second string end with the first?"""
    return string.text.endswith(suffix.text)


@primitive("string-contains")
def index_of_part(string: String, wanted: String, start: int = 0, end: int | None = None) -> Value:
    """The index at which the second string is first found in the first, or #f."""
    searched = part("string-contains", len(string.text), start, end)
    index = string.text.find(wanted.text, searched.start, searched.stop)
    return False if index < 0 else index


@primitive("string-contains?")
def has_part(string: String, wanted: String) -> bool:
    """Is the second string a part of the first?"""
    return wanted.text in string.text


@primitive("%string-split")
def split(string: String, separator: String | Char | None = None) -> Value:
    """The parts of a string between separators, or between runs of white space."""
    if separator is None:
        return make_list(map(String, string.text.split()))
    if separator.text == "":
        raise wrong_type("string-split", "a separator that is not empty", separator)
    return make_list(map(String, string.text.split(separator.text)))


@primitive("string-join")
def join(strings: Value, joint: String | None = None, place: Symbol | None = None) -> String:
    """The strings with a joint, or a space, between them. 'prefix puts it before each string."""
    texts = _texts("string-join", strings)
    between = " " if joint is None else joint.text
    if place is symbol("prefix"):
        return String("".join(between + text for text in texts))
    if place is symbol("suffix"):
        return String("".join(text + between for text in texts))
    if place is symbol("strict-infix") and not texts:
        raise wrong_type("string-join", "at least one string", strings)
    if place not in (None, symbol("infix"), symbol("strict-infix")):
        raise wrong_type("string-join", "infix, strict-infix, prefix or suffix", place)
    return String(between.join(texts))


@primitive("string-concatenate")
def concatenate(strings: Value) -> String:
    """The strings in a list, joined."""
    return String("".join(_texts("string-concatenate", strings)))


@primitive("string-replace-substring")
def replace_all(string: String, old: String, new: String) -> String:
    """The first string, with the third in place of each occurrence of the second."""
    return String(string.text.replace(old.text, new.text))


@primitive("string-reverse")
def reverse(string: String, start: int = 0, end: int | None = None) -> String:
    """The string backwards. Given a start or an end, only that part is turned round."""
    text = string.text
    turned = part("string-reverse", len(text), start, end)
    return String(text[: turned.start] + text[turned][::-1] + text[turned.stop :])


@primitive("string-titlecase", "string-capitalize")
def titlecase(string: String) -> String:
    """The string with each run of letters begun by a capital, and otherwise in small letters."""
    return String(_WORD.sub(lambda word: word[0].capitalize(), string.text))


@primitive("char-general-category")
def category(character: Char) -> Symbol:
    """The character's category in Unicode, such as Lu for a capital letter."""
    return symbol(unicodedata.category(character.text))
