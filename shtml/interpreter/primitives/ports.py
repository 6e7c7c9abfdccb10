"""Kinds of port, the current ports, and ports on strings."""

from typing import TypeVar

from shtml.interpreter.errors import SchemeError
from shtml.interpreter.messages import wrong_type
from shtml.interpreter.parameters import Parameter
from shtml.interpreter.ports import (
    ConsoleInput,
    ConsoleOutput,
    InputPort,
    OutputPort,
    Port,
    StringOutput,
)
from shtml.interpreter.primitive import PRIMITIVES, primitive
from shtml.interpreter.values import String, Value

P = TypeVar("P", bound=Port)


def _define_current(name: str, port: Port, summary: str) -> Parameter:
    parameter = Parameter(name, port)
    parameter.unchecked.__doc__ = summary
    PRIMITIVES[name] = parameter
    return parameter


CURRENT_INPUT = _define_current(
    "current-input-port", ConsoleInput(), "The port that is read when no other is given."
)
CURRENT_OUTPUT = _define_current(
    "current-output-port",
    ConsoleOutput("stdout"),
    "The port that is written when no other is given.",
)
CURRENT_ERROR = _define_current(
    "current-error-port", ConsoleOutput("stderr"), "The port for error messages."
)


def _checked_port(caller: str, kind: type[P], port: Value) -> P:
    if not isinstance(port, kind):
        raise wrong_type(caller, f"an {kind.kind}", port)
    if not port.is_open:
        raise SchemeError(f"{caller}: the port is closed", "wrong type", culprit=port)
    return port


def input_port(caller: str, port: InputPort | None) -> InputPort:
    """The port given, or else the current one. It must be open."""
    return _checked_port(caller, InputPort, port or CURRENT_INPUT.value())


def output_port(caller: str, port: OutputPort | None) -> OutputPort:
    """The port given, or else the current one. It must be open."""
    return _checked_port(caller, OutputPort, port or CURRENT_OUTPUT.value())


@primitive("port?", "textual-port?")
def is_port(value: Value) -> bool:
    """Is this a port? Every port in this Scheme is for text."""
    return isinstance(value, Port)


@primitive("input-port?")
def is_input_port(value: Value) -> bool:
    """Is this a port to read from?"""
    return isinstance(value, InputPort)


@primitive("output-port?")
def is_output_port(value: Value) -> bool:
    """Is this a port to write to?"""
    return isinstance(value, OutputPort)


@primitive("input-port-open?", has_effect=True)
def is_open_for_input(port: Port) -> bool:
    """Can the port still be read?"""
    return isinstance(port, InputPort) and port.is_open


@primitive("output-port-open?", has_effect=True)
def is_open_for_output(port: Port) -> bool:
    """Can the port still be written to?"""
    return isinstance(port, OutputPort) and port.is_open


@primitive("port-closed?", has_effect=True)
def is_closed(port: Port) -> bool:
    """Has the port been closed?"""
    return not port.is_open


@primitive("close-port", "close", has_effect=True)
def close_port(port: Port) -> None:
    """Finish with a port."""
    port.close()


@primitive("close-input-port", has_effect=True)
def close_input_port(port: InputPort) -> None:
    """Finish reading from a port."""
    port.close()


@primitive("close-output-port", has_effect=True)
def close_output_port(port: OutputPort) -> None:
    """Finish writing to a port."""
    port.close()


@primitive("open-input-string", has_effect=True)
def open_input_string(string: String) -> InputPort:
    """A port that reads the characters of a string."""
    return InputPort(string.text)


@primitive("open-output-string", has_effect=True)
def open_output_string() -> StringOutput:
    """A port that keeps what is written to it, for get-output-string."""
    return StringOutput()


@primitive("get-output-string", has_effect=True)
def get_output_string(port: StringOutput) -> String:
    """All that has been written to a port from open-output-string."""
    return String("".join(port.pieces))
