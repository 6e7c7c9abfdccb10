"""Characters, and the comparisons that they share with strings."""

import operator
import sys
import unicodedata
from collections.abc import Callable, Iterable
from itertools import pairwise

from shtml.interpreter.errors import SchemeError
from shtml.interpreter.messages import described, wrong_type
from shtml.interpreter.primitive import primitive
from shtml.interpreter.values import Char, String, Value

SURROGATES = range(0xD800, 0xE000)  # UTF-16 uses these codes, and no character has them.
SEPARATORS = "\x1c\x1d\x1e\x1f"  # Python takes these for white space, and Unicode does not.
ORDERS = [
    ("=?", operator.eq, "equal to"),
    ("<?", operator.lt, "before"),
    (">?", operator.gt, "after"),
    ("<=?", operator.le, "before or equal to"),
    (">=?", operator.ge, "after or equal to"),
]


def text_of(caller: str, characters: Iterable[Value]) -> str:
    """Return these characters as one text. Raise a SchemeError if one is not a character."""
    letters = []
    for character in characters:
        if not isinstance(character, Char):
            raise wrong_type(caller, "a character", character)
        letters.append(character.text)
    return "".join(letters)


@primitive("char?")
def is_character(value: Value) -> bool:
    """Is this a character?"""
    return isinstance(value, Char)


@primitive("char->integer")
def character_to_integer(character: Char) -> int:
    """The character's number in Unicode."""
    return ord(character.text)


@primitive("integer->char")
def integer_to_character(code: int) -> Char:
    """The character that has this number in Unicode."""
    if not 0 <= code <= sys.maxunicode or code in SURROGATES:
        problem = f"integer->char: no character has the number {described(code)}"
        raise SchemeError(problem, "range", culprit=code)
    return Char(chr(code))


@primitive("char-alphabetic?")
def is_alphabetic(character: Char) -> bool:
    """Is the character a letter?"""
    return character.text.isalpha()


@primitive("char-numeric?")
def is_numeric(character: Char) -> bool:
    """Is the character a decimal digit?"""
    return character.text.isdecimal()


@primitive("char-whitespace?")
def is_whitespace(character: Char) -> bool:
    """Is the character a space, a tab, a line's end or the like?"""
    return character.text.isspace() and character.text not in SEPARATORS


@primitive("char-upper-case?")
def is_upper_case(character: Char) -> bool:
    """Is the character a capital letter?"""
    return character.text.isupper()


@primitive("char-lower-case?")
def is_lower_case(character: Char) -> bool:
    """Is the character a small letter?"""
    return character.text.islower()


@primitive("digit-value")
def digit_value(character: Char) -> int | bool:
    """The number from 0 to 9 that a digit stands for, or #f."""
    return unicodedata.decimal(character.text, False)


@primitive("char-upcase")
def upcase(character: Char) -> Char:
    """The capital of a letter. Any other character is unchanged."""
    capital = character.text.upper()
    return Char(capital) if len(capital) == 1 else character


@primitive("char-downcase")
def downcase(character: Char) -> Char:
    """The small form of a letter. Any other character is unchanged."""
    return Char(character.text.lower()[0])


@primitive("char-foldcase")
def foldcase(character: Char) -> Char:
    """The form of the character that comparisons use when they ignore case."""
    for folded in (character.text.casefold(), character.text.lower()):
        if len(folded) == 1:
            return Char(folded)
    return character


def _define_comparison(
    name: str,
    kind: type[Char | String],
    key: Callable[[Value], str],
    holds: Callable[[str, str], bool],
    summary: str,
) -> None:
    def compare(*values: Value) -> bool:
        for value in values:
            if not isinstance(value, kind):
                raise wrong_type(name, "a character" if kind is Char else "a string", value)
        return all(holds(a, b) for a, b in pairwise(map(key, values)))

    compare.__doc__ = summary
    primitive(name)(compare)


def define_comparisons(kind: type[Char | String], folded: Callable[[Value], Value]) -> None:
    """Define char=?, char<?, char-ci=? and their like, or the same for strings."""
    prefix = kind.__name__.lower()

    def folded_text(value: Value) -> str:
        return str(folded(value).text)

    for sign, holds, relation in ORDERS:
        question = f"Is each {relation} the next, in Unicode's order"
        _define_comparison(prefix + sign, kind, operator.attrgetter("text"), holds, f"{question}?")
        _define_comparison(
            f"{prefix}-ci{sign}", kind, folded_text, holds, f"{question}, case aside?"
        )


define_comparisons(Char, foldcase)
