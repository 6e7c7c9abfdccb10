"""The parts of error messages that show a value."""

from shtml.interpreter.errors import SchemeError
from shtml.interpreter.printer import excerpt
from shtml.interpreter.values import NIL, String, Symbol, Value

_VALUE_WIDTH = 60  # So that the message fits on about one line.


def described(value: Value) -> str:
    """A value in a few words, such as: the symbol p."""
    if value is NIL:
        return "the empty list"
    if value is None:
        return "no value"
    if isinstance(value, Symbol):
        return f"the symbol {excerpt(value, _VALUE_WIDTH)}"
    if isinstance(value, String):
        return f"the text {excerpt(value, _VALUE_WIDTH)}"
    return excerpt(value, _VALUE_WIDTH)


def wrong_type(caller: str, expected: str, value: Value, advice: str = "") -> SchemeError:
    """The error for an argument of the wrong kind.

    >>> print(wrong_type("car", "a pair", NIL))
    car: expected a pair, got the empty list
    """
    message = f"{caller}: expected {expected}, got {described(value)}"
    return SchemeError(f"{message}; {advice}" if advice else message, "wrong type", culprit=value)
