"""What lets the library make kinds of value of its own, such as char-sets and conditions."""

from shtml.interpreter.errors import Condition, SchemeError, refused
from shtml.interpreter.primitive import primitive
from shtml.interpreter.values import (
    Opaque,
    Record,
    RecordType,
    String,
    Symbol,
    Value,
    make_list,
    symbol,
)


class Wrapper(Opaque):
    """A value of the library's own kind. It prints as #<kind>, and hides its content."""

    def __init__(self, kind: str, content: Value) -> None:
        self.kind = kind
        self.content = content


class DetailedCondition(Condition):
    """An error object from `throw` or from R6RS. library/conditions.scm reads its details."""

    def __init__(self, message: Value, irritants: Value, details: Value) -> None:
        super().__init__(message, irritants)
        self.details = details


@primitive("%wrap")
def wrap(kind: Symbol, content: Value) -> Wrapper:
    return Wrapper(kind.name, content)


@primitive("%wraps?")
def is_wrapper(kind: Symbol, value: Value) -> bool:
    return isinstance(value, Wrapper) and value.kind == kind.name


@primitive("%unwrap")
def unwrap(wrapper: Wrapper) -> Value:
    return wrapper.content


@primitive("%detailed-condition")
def make_condition(message: Value, irritants: Value, details: Value) -> Condition:
    return DetailedCondition(message, irritants, details)


@primitive("%condition-details")
def details_of(value: Value) -> Value:
    return value.details if isinstance(value, DetailedCondition) else False


@primitive("%condition-kind")
def kind_of(condition: Condition) -> Symbol:
    """The kind of the error that a primitive raised, such as wrong-type; or else error."""
    if isinstance(condition.cause, SchemeError):
        return symbol(condition.cause.kind.replace(" ", "-"))
    return symbol("error")


@primitive("%refuse")
def refuse(what: String) -> None:
    raise refused(what.text)


@primitive("%record-fields")
def fields_of(kind: RecordType, value: Value) -> Value:
    """The list of the fields of a record of this type, and #f for any other value."""
    if isinstance(value, Record) and value.type is kind:
        return make_list(value.values)
    return False
