"""The states of the machine.

A state is three things: a step, a register and a continuation. To take the step is to call it with
the other two, and it returns the next state.

    to evaluate an expression     (its step, the environment, k)
    to return a value to k        (k[0], the value, k)

A continuation is a chain of tuples, the innermost first. Each is one expression that waits for a
value: (the step to resume with, its environment, the rest of the chain, the values that it has).
Python's own stack plays no part, so a recursion can be as deep as memory allows.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar

from shtml.interpreter.nodes import Node
from shtml.interpreter.values import Value

Env: TypeAlias = Any  # A frame of variables, which is a list; at the top level, None.
Continuation: TypeAlias = tuple[Any, Any, Any, tuple[Value, ...]]
State: TypeAlias = tuple[Any, Any, Continuation]
Step: TypeAlias = Callable[..., State]

S = TypeVar("S", bound=Callable[..., Any])


class Label(NamedTuple):
    """What a step does, for whoever reads a state.

    evaluate    begins on `node`
    enter       begins on the body of `node`, a Lambda; the register is the new frame
    resume      gives `node` the value of one of its parts, counted from 0
    """

    kind: Literal["evaluate", "enter", "resume"]
    node: Node
    part: int = 0


def labelled(step: S, label: Label) -> S:
    step.label = label  # type: ignore[attr-defined]
    return step


def label_of(step: Step) -> Label | None:
    return getattr(step, "label", None)


def frames_of(k: Continuation | None) -> Iterator[Continuation]:
    """Each link of a continuation, the innermost first."""
    while k:
        yield k
        k = k[2]


def return_from_library(value: Value, k: Continuation) -> State:
    """Pass a value on. A link with this step only records the user's call of the library."""
    rest = k[2]
    return rest[0], value, rest


def within_library(call: Node, k: Continuation) -> Continuation:
    """Return k with a link that records the user's `call`, for the place of an error.

    It replaces any such link at the front, so a loop of tail calls still takes no memory.
    """
    return (return_from_library, call, outside_library(k), ())


def outside_library(k: Continuation) -> Continuation:
    """Return k without the link that `within_library` added, if it begins with one."""
    rest: Continuation = k[2] if k[0] is return_from_library else k
    return rest


def waiting_node(k: Continuation) -> Node | None:
    """The expression that this link of a continuation belongs to."""
    if k[0] is return_from_library:
        call: Node = k[1]
        return call
    label = label_of(k[0])
    return label.node if label else None
