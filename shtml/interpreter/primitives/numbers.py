"""Arithmetic, comparison, exactness and rounding.

A result is exact if all the arguments are. Loops spend their time on two integers, so the
procedures that they call try that case first.
"""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from shtml.interpreter.errors import SchemeError
from shtml.interpreter.messages import described, wrong_type
from shtml.interpreter.primitive import primitive
from shtml.interpreter.values import UNBOUND, Number, String, Value, is_number
from shtml.sexp.numbers import format_number, parse_number

Operation = Callable[[Value, Value], Value]


def checked_number(caller: str, value: Value) -> Number:
    if not is_number(value):
        raise wrong_type(caller, "a number", value)
    number: Number = value
    return number


def simplified(number: Number) -> Number:
    """The number, as an int if it is a whole fraction."""
    if type(number) is Fraction and number.denominator == 1:
        return number.numerator
    return number


def division_by_zero(caller: str) -> SchemeError:
    return SchemeError(f"{caller}: division by zero", "arithmetic")


def _given(first: Value, second: Value, rest: tuple[Value, ...]) -> tuple[Value, ...]:
    """The arguments of a call, of which those left out are UNBOUND."""
    if first is UNBOUND:
        return ()
    if second is UNBOUND:
        return (first,)
    return (first, second, *rest)


def _combine(caller: str, operation: Operation, numbers: tuple[Value, ...]) -> Value:
    """Fold an operation over one number or more, from the left."""
    result = checked_number(caller, numbers[0])
    for number in numbers[1:]:
        checked_number(caller, number)
        try:
            result = simplified(operation(result, number))
        except OverflowError:  # An exact number met an inexact one, and is too large to be one.
            result = operation(inexact(result), inexact(number))
    return result


@primitive("+")
def add(a: Value = 0, b: Value = UNBOUND, *rest: Value) -> Value:
    """The sum of the numbers."""
    if type(a) is int and type(b) is int and not rest:
        return a + b
    if type(a) is float and type(b) is float and not rest:
        return a + b
    return _combine("+", operator.add, _given(a, b, rest))


@primitive("*")
def multiply(a: Value = 1, b: Value = UNBOUND, *rest: Value) -> Value:
    """The product of the numbers."""
    if type(a) is int and type(b) is int and not rest:
        return a * b
    if type(a) is float and type(b) is float and not rest:
        return a * b
    return _combine("*", operator.mul, _given(a, b, rest))


@primitive("-")
def subtract(a: Value, b: Value = UNBOUND, *rest: Value) -> Value:
    """The first number less the others. One number alone is negated."""
    if type(a) is int and type(b) is int and not rest:
        return a - b
    if type(a) is float and type(b) is float and not rest:
        return a - b
    if b is UNBOUND:
        return -checked_number("-", a)
    return _combine("-", _difference, (a, b, *rest))


def _difference(a: Number, b: Number) -> Number:
    if type(a) is int and a == 0:
        return -b  # So (- 0 0.0) is -0.0, as (- 0.0) is.
    return a - b


@primitive("/")
def divide(a: Value, b: Value = UNBOUND, *rest: Value) -> Value:
    """The first number divided by the others. One number alone gives its reciprocal."""
    if b is UNBOUND:
        return _combine("/", _ratio, (1, a))
    return _combine("/", _ratio, (a, b, *rest))


def _ratio(a: Number, b: Number) -> Number:
    if not isinstance(b, float):
        if b == 0:
            raise division_by_zero("/")
        if not isinstance(a, float):
            return Fraction(a, b)
    divisor = inexact(b)
    if divisor == 0:
        return inexact(a) * math.copysign(math.inf, divisor)
    return inexact(a) / divisor


def _in_order(caller: str, holds: Operation, numbers: tuple[Value, ...]) -> bool:
    for number in numbers:
        checked_number(caller, number)
    return all(holds(a, b) for a, b in pairwise(numbers))


@primitive("=")
def are_equal(a: Value = UNBOUND, b: Value = UNBOUND, *rest: Value) -> bool:
    """Are the numbers all equal?"""
    if type(a) is int and type(b) is int and not rest:
        return a == b
    return _in_order("=", operator.eq, _given(a, b, rest))


@primitive("<")
def are_increasing(a: Value = UNBOUND, b: Value = UNBOUND, *rest: Value) -> bool:
    """Is each number less than the next?"""
    if type(a) is int and type(b) is int and not rest:
        return a < b
    return _in_order("<", operator.lt, _given(a, b, rest))


@primitive(">")
def are_decreasing(a: Value = UNBOUND, b: Value = UNBOUND, *rest: Value) -> bool:
    """Is each number greater than the next?"""
    if type(a) is int and type(b) is int and not rest:
        return a > b
    return _in_order(">", operator.gt, _given(a, b, rest))


@primitive("<=")
def never_decrease(a: Value = UNBOUND, b: Value = UNBOUND, *rest: Value) -> bool:
    """Is each number less than the next, or equal to it?"""
    if type(a) is int and type(b) is int and not rest:
        return a <= b
    return _in_order("<=", operator.le, _given(a, b, rest))


@primitive(">=")
def never_increase(a: Value = UNBOUND, b: Value = UNBOUND, *rest: Value) -> bool:
    """Is each number greater than the next, or equal to it?"""
    if type(a) is int and type(b) is int and not rest:
        return a >= b
    return _in_order(">=", operator.ge, _given(a, b, rest))


@primitive("zero?")
def is_zero(number: Value) -> bool:
    """Is the number zero?"""
    if type(number) is int:
        return number == 0
    return checked_number("zero?", number) == 0


@primitive("positive?")
def is_positive(number: Number) -> bool:
    """Is the number greater than zero?"""
    return number > 0


@primitive("negative?")
def is_negative(number: Number) -> bool:
    """Is the number less than zero?"""
    return number < 0


@primitive("1+", "add1", "inc")
def increment(number: Number) -> Number:
    """The number plus one."""
    return number + 1


@primitive("1-", "sub1", "dec")
def decrement(number: Number) -> Number:
    """The number less one."""
    return number - 1


@primitive("square", "sqr")
def square(number: Number) -> Number:
    """The number times itself."""
    return number * number


@primitive("abs", "magnitude")
def absolute(number: Number) -> Number:
    """The number without its sign."""
    return -number if is_signed(number) else number


def is_signed(number: Number) -> bool:
    """Is it negative, or -0.0?"""
    if isinstance(number, float):
        return not math.isnan(number) and math.copysign(1, number) < 0
    return number < 0


@primitive("max")
def maximum(first: Number, *rest: Number) -> Number:
    """The greatest of the numbers. It is inexact if any of them is."""
    return _extreme(max, (first, *rest))


@primitive("min")
def minimum(first: Number, *rest: Number) -> Number:
    """The least of the numbers. It is inexact if any of them is."""
    return _extreme(min, (first, *rest))


def _extreme(choose: Callable[..., Number], numbers: tuple[Number, ...]) -> Number:
    if all(map(is_exact, numbers)):
        return choose(numbers)
    if any(map(is_nan, numbers)):
        return math.nan
    return choose(map(inexact, numbers), key=lambda number: (number, math.copysign(1, number)))


# Kinds of number.


@primitive("number?", "complex?", "real?")
def is_real(value: Value) -> bool:
    """Is this a number? Every number in this Scheme is real."""
    return is_number(value)


@primitive("rational?")
def is_rational(value: Value) -> bool:
    """Is this a number that is finite?"""
    return is_number(value) and is_finite(value)


@primitive("integer?")
def is_integer(value: Value) -> bool:
    """Is this a whole number, such as 3 or 3.0?"""
    return type(value) is int or (type(value) is float and value.is_integer())


@primitive("exact-integer?")
def is_exact_integer(value: Value) -> bool:
    """Is this a whole number that is exact?"""
    return type(value) is int


@primitive("exact-nonnegative-integer?")
def is_natural(value: Value) -> bool:
    """Is this one of 0, 1, 2 and so on?"""
    return type(value) is int and value >= 0


@primitive("exact-rational?")
def is_exact_rational(value: Value) -> bool:
    """Is this an exact integer or an exact fraction?"""
    return is_number(value) and is_exact(value)


@primitive("exact?")
def is_exact(number: Number) -> bool:
    """Is the number exact, as 3 and 1/3 are?"""
    return type(number) is not float


@primitive("inexact?")
def is_inexact(number: Number) -> bool:
    """Is the number inexact, as 3.0 is?"""
    return type(number) is float


@primitive("nan?")
def is_nan(number: Number) -> bool:
    """Is the number +nan.0, which (/ 0.0 0.0) gives?"""
    return type(number) is float and math.isnan(number)


@primitive("infinite?", "inf?")
def is_infinite(number: Number) -> bool:
    """Is the number +inf.0 or -inf.0?"""
    return type(number) is float and math.isinf(number)


@primitive("finite?")
def is_finite(number: Number) -> bool:
    """Is the number neither infinite nor +nan.0?"""
    return type(number) is not float or math.isfinite(number)


# Exactness and rounding.


@primitive("inexact", "exact->inexact")
def inexact(number: Number) -> float:
    """The nearest inexact number."""
    try:
        return float(number)
    except OverflowError:
        return math.inf if number > 0 else -math.inf


@primitive("exact", "inexact->exact")
def exact(number: Number) -> Number:
    """The exact number that is equal to this one."""
    if not is_finite(number):
        raise SchemeError(f"exact: no exact number is equal to {described(number)}", "arithmetic")
    return simplified(Fraction(number))


def _is_rounded(number: Number) -> bool:
    return is_integer(number) or not is_finite(number)


@primitive("floor")
def floor(number: Number) -> Number:
    """The greatest integer that is not above the number."""
    if _is_rounded(number):
        return number
    return math.floor(number) if is_exact(number) else float(math.floor(number))


@primitive("ceiling")
def ceiling(number: Number) -> Number:
    """The least integer that is not below the number."""
    return -floor(-number)


@primitive("truncate")
def truncate(number: Number) -> Number:
    """The number without its fractional part."""
    return ceiling(number) if number < 0 else floor(number)


@primitive("round")
def nearest_integer(number: Number) -> Number:
    """The nearest integer. Of two that are as near, it is the even one."""
    if _is_rounded(number):
        return number
    return round(number) if is_exact(number) else float(round(number))


@primitive("numerator")
def numerator(number: Number) -> Number:
    """The top of the number, as a fraction in its lowest terms."""
    if is_nan(number):
        raise wrong_type("numerator", "a rational number", number)
    if _is_rounded(number):
        return number
    top = Fraction(number).numerator
    return top if is_exact(number) else inexact(top)


@primitive("denominator")
def denominator(number: Number) -> Number:
    """The bottom of the number, as a fraction in its lowest terms."""
    if is_nan(number):
        raise wrong_type("denominator", "a rational number", number)
    bottom = 1 if _is_rounded(number) else Fraction(number).denominator
    return bottom if is_exact(number) else inexact(bottom)


@primitive("rationalize")
def rationalize(number: Number, margin: Number) -> Number:
    """The simplest fraction that differs from the number by no more than the margin."""
    if is_nan(number) or is_nan(margin):
        return math.nan
    if is_infinite(margin):
        return math.nan if is_infinite(number) else 0.0
    if is_infinite(number):
        return number
    middle = abs(Fraction(number))
    reach = abs(Fraction(margin))
    simplest = _simplest_between(max(middle - reach, Fraction(0)), middle + reach)
    if number < 0:
        simplest = -simplest
    return simplified(simplest) if is_exact(number) and is_exact(margin) else inexact(simplest)


def _simplest_between(low: Fraction, high: Fraction) -> Fraction:
    """Follow the continued fractions of both ends until an integer lies between them."""
    terms = []
    while math.ceil(low) > high:
        whole = math.floor(low)
        terms.append(whole)
        low, high = 1 / (high - whole), 1 / (low - whole)
    result = Fraction(math.ceil(low))
    for whole in reversed(terms):
        result = whole + 1 / result
    return result


# Numbers as text.


def _check_radix(caller: str, radix: int) -> None:
    if not 2 <= radix <= 36:
        problem = f"{caller}: the radix must be from 2 to 36, not {described(radix)}"
        raise SchemeError(problem, "range", culprit=radix)


@primitive("number->string")
def number_to_string(number: Number, radix: int = 10) -> String:
    """The number's digits, in base 10 unless another is given."""
    _check_radix("number->string", radix)
    return String(format_number(number, radix))


@primitive("string->number")
def string_to_number(string: String, radix: int = 10) -> Number | bool:
    """The number that the string spells, or #f."""
    _check_radix("string->number", radix)
    number = parse_number(string.text, radix)
    return False if number is None else number
