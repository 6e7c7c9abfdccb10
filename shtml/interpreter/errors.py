"""What goes wrong in a Scheme program."""

from typing import Any, Literal, TypeAlias

from shtml.errors import LimitError, ShtmlError
from shtml.interpreter.nodes import Node
from shtml.interpreter.values import Opaque, Value
from shtml.spans import Span

Kind: TypeAlias = Literal[
    "syntax",  # A form is malformed.
    "read",  # The procedure `read` met bad text.
    "file",
    "unbound",
    "not a procedure",
    "arity",
    "wrong type",
    "range",
    "arithmetic",
    "refused",  # It needs something that this Scheme leaves out.
    "error",  # The program called `error`, or the toolkit raised one.
    "raise",  # The program raised something, and nothing caught it.
]


class SchemeError(ShtmlError):
    """An error in a Scheme program. The program can catch it, and sees a `Condition`.

    `culprit` is the value at fault, or the name that is unbound. The machine fills in `span`.
    """

    def __init__(
        self, message: str, kind: Kind = "error", span: Span | None = None, culprit: Value = None
    ) -> None:
        super().__init__(message)
        self.kind = kind
        self.span = span
        self.culprit = culprit


class OutOfSteps(LimitError):
    """The machine's budget is spent. No program can catch this."""


class TooDeep(LimitError, RecursionError):
    """The continuation has outgrown its memory. No program can catch this."""


class Stop(BaseException):
    """Raised by an observer to end the run, for a `reason`. No program can catch it."""

    def __init__(self, reason: Exception) -> None:
        self.reason = reason


def locate(error: Any, node: Node) -> None:
    """Note on an error the expression that raised it, unless one inside that has been noted."""
    span = getattr(error, "span", None)
    is_in_a_file = span is not None and span.source.name != ""  # And not in some text of data.
    if not (is_in_a_file or hasattr(error, "layout") or node.is_library):
        error.span = node.site.span
        error.layout = node.site.layout


class Condition(Opaque):
    """An error object. `cause` is the exception that it stands for, if a primitive raised it."""

    __slots__ = ("cause", "irritants", "message")
    kind = "error"

    def __init__(self, message: Value, irritants: Value, cause: Exception | None = None) -> None:
        self.message = message
        self.irritants = irritants
        self.cause = cause


def refused(what: str, span: Span | None = None) -> SchemeError:
    """Return the error for a feature that is left out. `what` is plural: "complex numbers"."""
    return SchemeError(f"{what} are left out of this Scheme", "refused", span)
