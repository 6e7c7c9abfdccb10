"""Scheme's notation for numbers, read and written."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

Number: TypeAlias = int | Fraction | float

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_RADIXES = {"b": 2, "o": 8, "d": 10, "x": 16}
_NOT_FINITE = {"+inf.0": math.inf, "-inf.0": -math.inf, "+nan.0": math.nan, "-nan.0": math.nan}
_PREFIXES = re.compile(r"(?:#[bodx](?:#[ei])?|#[ei](?:#[bodx])?)?")
_RATIO = re.compile(r"([-+]?)([0-9a-z]+)(?:/([0-9a-z]+))?")
_DECIMAL = re.compile(r"([-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+))(?:[esfdl]([-+]?[0-9]+))?")
_REAL = (
    r"(?:(?:[0-9]+/[0-9]+|(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[esfdl][-+]?[0-9]+)?)|inf\.0|nan\.0)"
)
_COMPLEX = re.compile(rf"(?:[-+]?{_REAL})?[-+]{_REAL}?i|[-+]?{_REAL}@[-+]?{_REAL}")
_MAX_EXACT_EXPONENT = 10_000  # Or a few characters, as in #e1e999999999, would fill the memory.
# Guile writes 0.001 and 1000000.0 in full, but 1.0e-4 and 1.0e7 with an exponent.
_MOST_ZEROS = 3
_LEAST_LARGE_EXPONENT = 7


def parse_number(text: str, radix: int = 10) -> Number | None:
    """Return the real number that a text stands for, or None.

    >>> parse_number("#xff"), parse_number("6/4"), parse_number("1e3"), parse_number("1+")
    (255, Fraction(3, 2), 1000.0, None)
    """
    text = text.lower()
    prefixes = _prefixes(text)
    text = text.removeprefix(prefixes)
    for letter in prefixes:
        radix = _RADIXES.get(letter, radix)
    is_exact = "e" in prefixes
    if text in _NOT_FINITE:
        return None if is_exact else _NOT_FINITE[text]
    ratio = _parse_ratio(text, radix)
    if ratio is not None:
        return _inexact(ratio) if "i" in prefixes else ratio
    return _parse_decimal(text, is_exact) if radix == 10 else None


def is_complex(text: str) -> bool:
    """Is the text the notation for a complex number, such as 1+2i, +i or 1@2?"""
    text = text.lower()
    return _COMPLEX.fullmatch(text.removeprefix(_prefixes(text))) is not None


def _prefixes(text: str) -> str:
    found = _PREFIXES.match(text)
    return found[0] if found else ""


def _parse_ratio(text: str, radix: int) -> int | Fraction | None:
    found = _RATIO.fullmatch(text)
    if not found:
        return None
    numerator = _parse_digits(found[2], radix)
    denominator = _parse_digits(found[3] or "1", radix)
    if numerator is None or not denominator:
        return None
    if found[1] == "-":
        numerator = -numerator
    if denominator == 1:
        return numerator
    return _simplest(Fraction(numerator, denominator))


def _parse_digits(digits: str, radix: int) -> int | None:
    if max(digits) > _DIGITS[radix - 1]:
        return None
    if radix == 10:
        return int(Decimal(digits))  # `int` alone refuses a few thousand digits.
    return int(digits, radix)


def _parse_decimal(text: str, is_exact: bool) -> Number | None:
    found = _DECIMAL.fullmatch(text)
    if not found:
        return None
    mantissa = found[1]
    exponent = found[2] or "0"
    if not is_exact:
        return float(f"{mantissa}e{exponent}")
    if abs(float(exponent)) > _MAX_EXACT_EXPONENT:
        return None
    return _simplest(Fraction(Decimal(f"{mantissa}e{exponent}")))


def _simplest(ratio: Fraction) -> int | Fraction:
    return ratio.numerator if ratio.denominator == 1 else ratio


def _inexact(number: int | Fraction) -> float:
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


def format_number(number: Number, radix: int = 10) -> str:
    """A number as Guile prints it.

    >>> format_number(1e7), format_number(Fraction(-1, 3)), format_number(255, 16)
    ('1.0e7', '-1/3', 'ff')
    """
    if isinstance(number, int):
        return _format_integer(number, radix)
    if isinstance(number, Fraction):
        numerator = _format_integer(number.numerator, radix)
        if number.denominator == 1:
            return numerator
        return f"{numerator}/{_format_integer(number.denominator, radix)}"
    if math.isnan(number):
        return "+nan.0"
    if math.isinf(number):
        return "+inf.0" if number > 0 else "-inf.0"
    sign = "-" if math.copysign(1, number) < 0 else ""
    if radix == 10:
        return sign + _format_decimal(abs(number))
    return sign + _format_positional(abs(number), radix)


def _format_integer(number: int, radix: int) -> str:
    if radix == 10:
        return str(Decimal(number))  # `str` alone refuses a few thousand digits.
    if number < 0:
        return "-" + _format_integer(-number, radix)
    digits = []
    while number:
        number, digit = divmod(number, radix)
        digits.append(_DIGITS[digit])
    return "".join(reversed(digits)) or "0"


def _format_decimal(number: float) -> str:
    """The shortest digits, with an exponent where they would need many zeros."""
    if number == 0:
        return "0.0"
    shortest = Decimal(repr(number))
    digits = "".join(map(str, shortest.as_tuple().digits)).rstrip("0")
    exponent = shortest.adjusted()
    trailing_zeros = exponent + 1 - len(digits)
    is_tiny = exponent < -_MOST_ZEROS
    is_large_and_round = exponent >= _LEAST_LARGE_EXPONENT and trailing_zeros > _MOST_ZEROS
    if is_tiny or is_large_and_round:
        return f"{digits[0]}.{digits[1:] or '0'}e{exponent}"
    whole, _, fraction = f"{shortest:f}".partition(".")
    return f"{whole}.{fraction or '0'}"


def _format_positional(number: float, radix: int) -> str:
    """Write a float in a radix, with enough digits to tell it from its neighbours."""
    whole, rest = divmod(Fraction(number), 1)
    precision = Fraction(math.ulp(number)) / 2
    digits = []
    while rest >= precision:
        digit, rest = divmod(rest * radix, 1)
        precision *= radix
        digits.append(_DIGITS[digit])
    return f"{_format_integer(whole, radix)}.{''.join(digits) or '0'}"
