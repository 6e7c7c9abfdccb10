"""Powers, roots, logarithms and trigonometry. A result that would be complex is refused."""

import math
import sys
from collections.abc import Callable
from fractions import Fraction

from shtml.interpreter.errors import SchemeError, refused
from shtml.interpreter.messages import described
from shtml.interpreter.primitive import primitive
from shtml.interpreter.primitives.integers import check_bits
from shtml.interpreter.primitives.numbers import (
    absolute,
    divide,
    inexact,
    is_exact,
    is_finite,
    is_integer,
    is_signed,
    simplified,
)
from shtml.interpreter.values import Number

DIGITS = sys.float_info.mant_dig  # The binary digits of an inexact number.
SMALL_INTEGER_BITS = 61  # Guile scales a longer one down first, which shows in the last digit.


def _not_real(caller: str, *arguments: Number) -> SchemeError:
    call = " ".join([caller, *map(described, arguments)])
    return refused(f"({call}) is not a real number, and complex numbers")


def _is_exactly(number: Number, integer: int) -> bool:
    return is_exact(number) and number == integer


@primitive("sqrt")
def square_root(number: Number) -> Number:
    """The square root. It is exact if the number is the square of an exact number."""
    if number < 0:
        raise _not_real("sqrt", number)
    if isinstance(number, float):
        return math.sqrt(number)
    root = Fraction(math.isqrt(number.numerator), math.isqrt(number.denominator))
    if root * root == number:
        return simplified(root)
    if sys.float_info.min <= number <= sys.float_info.max:
        return math.sqrt(number)
    scale = number.denominator << DIGITS
    return inexact(Fraction(math.isqrt(int(number * scale * scale)), scale))


@primitive("expt")
def power_of(base: Number, power: Number) -> Number:
    """The base raised to the power. It is exact for an exact base and an exact integer power."""
    if base == 0 and power < 0:
        return math.nan
    if base == 0 and power == 0:
        return 1 if is_exact(power) else 1.0
    if isinstance(power, int):
        return _whole_power(base, power)
    if is_integer(power):
        return inexact(_whole_power(inexact(base), int(power)))
    if base < 0 and is_finite(power):
        raise _not_real("expt", base, power)
    try:
        return math.pow(inexact(base), inexact(power))
    except (OverflowError, ValueError):  # The second is for a base too small to be inexact.
        return math.inf


def _whole_power(base: Number, power: int) -> Number:
    if power < 0:
        return _whole_power(divide(base), -power)
    if isinstance(base, float):
        return _by_squaring(base, power)
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    check_bits("expt", bits * power)
    return simplified(base**power)


def _by_squaring(base: float, power: int) -> Number:
    """Its rounding errors are Guile's, where those of math.pow differ in the last digits."""
    result: Number = 1
    while power > 0:
        if power % 2 == 1:
            result *= base
        base *= base
        power //= 2
    return result


@primitive("exp")
def exponential(number: Number) -> float:
    """e raised to the number."""
    try:
        return math.exp(inexact(number))
    except OverflowError:
        return math.inf


def _natural_logarithm(caller: str, number: Number) -> float:
    if _is_exactly(number, 0):
        raise SchemeError(f"{caller}: 0 has no logarithm", "arithmetic")
    if is_signed(number):
        raise _not_real(caller, number)
    if isinstance(number, float):
        return -math.inf if number == 0 else math.log(number)
    top = number.numerator
    bottom = number.denominator
    if bottom > 1 and abs(top.bit_length() - bottom.bit_length()) <= 1:
        return math.log1p(number - 1)  # Near 1, a difference of logarithms would lose digits.
    return _integer_logarithm(top) - _integer_logarithm(bottom)


def _integer_logarithm(integer: int) -> float:
    bits = integer.bit_length()
    if bits <= SMALL_INTEGER_BITS:
        return math.log(integer)
    return math.log(integer / (1 << bits)) + bits * math.log(2)


@primitive("log")
def logarithm(number: Number, base: Number | None = None) -> Number:
    """The natural logarithm, or that to a given base."""
    result: Number = _natural_logarithm("log", number)
    if base is not None:
        result = divide(result, _natural_logarithm("log", base))
    return result


@primitive("log10")
def common_logarithm(number: Number) -> float:
    """The logarithm to base 10."""
    is_small_integer = isinstance(number, int) and number.bit_length() <= SMALL_INTEGER_BITS
    if number > 0 and (is_small_integer or isinstance(number, float)):
        return math.log10(number)
    return _natural_logarithm("log10", number) * math.log10(math.e)


def _circular(function: Callable[[float], float], angle: Number) -> float:
    radians = inexact(angle)
    return math.nan if math.isinf(radians) else function(radians)


@primitive("sin")
def sine(angle: Number) -> Number:
    """The sine of an angle in radians."""
    return 0 if _is_exactly(angle, 0) else _circular(math.sin, angle)


@primitive("cos")
def cosine(angle: Number) -> Number:
    """The cosine of an angle in radians."""
    return 1 if _is_exactly(angle, 0) else _circular(math.cos, angle)


@primitive("tan")
def tangent(angle: Number) -> Number:
    """The tangent of an angle in radians."""
    return 0 if _is_exactly(angle, 0) else _circular(math.tan, angle)


@primitive("asin")
def arc_sine(number: Number) -> Number:
    """The angle, in radians, that has this sine."""
    if not -1 <= number <= 1:
        raise _not_real("asin", number)
    return 0 if _is_exactly(number, 0) else math.asin(number)


@primitive("acos")
def arc_cosine(number: Number) -> Number:
    """The angle, in radians, that has this cosine."""
    if not -1 <= number <= 1:
        raise _not_real("acos", number)
    return 0 if _is_exactly(number, 1) else math.acos(number)


@primitive("atan")
def arc_tangent(y: Number, x: Number | None = None) -> Number:
    """The angle, in radians, that has this tangent. (atan y x) is the angle of a point."""
    if x is not None:
        return math.atan2(inexact(y), inexact(x))
    return 0 if _is_exactly(y, 0) else math.atan(inexact(y))


@primitive("sinh")
def hyperbolic_sine(number: Number) -> Number:
    """The hyperbolic sine."""
    try:
        return 0 if _is_exactly(number, 0) else math.sinh(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


@primitive("cosh")
def hyperbolic_cosine(number: Number) -> Number:
    """The hyperbolic cosine."""
    try:
        return 1 if _is_exactly(number, 0) else math.cosh(number)
    except OverflowError:
        return math.inf


@primitive("tanh")
def hyperbolic_tangent(number: Number) -> Number:
    """The hyperbolic tangent."""
    return 0 if _is_exactly(number, 0) else math.tanh(inexact(number))


@primitive("asinh")
def inverse_hyperbolic_sine(number: Number) -> Number:
    """The number that has this hyperbolic sine."""
    return 0 if _is_exactly(number, 0) else math.asinh(inexact(number))


@primitive("acosh")
def inverse_hyperbolic_cosine(number: Number) -> Number:
    """The number that has this hyperbolic cosine, and is not negative."""
    if number < 1:
        raise _not_real("acosh", number)
    return 0 if _is_exactly(number, 1) else math.acosh(inexact(number))


@primitive("atanh")
def inverse_hyperbolic_tangent(number: Number) -> Number:
    """The number that has this hyperbolic tangent."""
    if absolute(number) > 1:
        raise _not_real("atanh", number)
    if abs(inexact(number)) == 1:
        return math.copysign(math.inf, number)
    return 0 if _is_exactly(number, 0) else math.atanh(number)
