"""Parameters: variables whose value depends on what is under way, not on where they are written.

The handlers of exceptions and the pending `dynamic-wind`s are parameters too. So the values of
the parameters and the continuation are together all that `call/cc` has to keep.
"""

from collections.abc import Mapping
from contextvars import ContextVar
from types import MappingProxyType

from shtml.interpreter.primitive import Primitive
from shtml.interpreter.states import Continuation, State
from shtml.interpreter.values import NIL, Value


class Parameter(Primitive):
    """A parameter object. `parameterize` passes a new value through its `converter`, if any."""

    def __init__(self, name: str, default: Value, converter: Value = False) -> None:
        super().__init__(name, lambda: self.value())
        self.default = default
        self.converter = converter

    def value(self) -> Value:
        return IN_FORCE.get().get(self, self.default)


# What `parameterize` has changed. A mapping is replaced, and never changed in place.
IN_FORCE: ContextVar[Mapping[Parameter, Value]] = ContextVar(
    "parameters", default=MappingProxyType({})
)

HANDLERS = Parameter("%handlers", NIL)  # The innermost first.
TOP_LEVEL = Parameter("%top-level", None)  # The environment of the form that is being run.


def restore_parameters(value: Value, link: Continuation) -> State:
    """Put back the parameters that a link holds, and pass the value on."""
    _, before, k, _ = link
    IN_FORCE.set(before)
    return k[0], value, k
