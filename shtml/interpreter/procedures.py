"""The kinds of procedure, and applying one to its arguments."""

from collections.abc import Callable, Sequence
from typing import Any

from shtml.interpreter.bridge import call_python
from shtml.interpreter.errors import SchemeError, locate
from shtml.interpreter.messages import described
from shtml.interpreter.nodes import Lambda, Node
from shtml.interpreter.primitive import PRIMITIVES, F, Primitive
from shtml.interpreter.states import Continuation, Env, State, within_library
from shtml.interpreter.values import Procedure, Value, make_list

_MANY = 1000  # A procedure that takes this many arguments takes any number.
_NO_LIMIT = _MANY**2  # The end of the range of arities, where there is a rest parameter.


class Closure(Procedure):
    """A lambda, and the environment in which it was evaluated."""

    __slots__ = ("env", "function")

    def __init__(self, function: Lambda, env: Env) -> None:
        self.function = function
        self.env = env

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.function.name

    @property
    def arities(self) -> range:
        required = self.function.required
        return range(required, _NO_LIMIT if self.function.has_rest else required + 1)

    def parameter_list(self) -> str:
        names = [variable.name for variable in self.function.parameters]
        if not self.function.has_rest:
            return f"({' '.join(names)})"
        *required, rest = names
        return f"({' '.join(required)} . {rest})" if required else rest


class LibraryClosure(Closure):
    """A closure that the library made. An error inside it is reported at the user's call."""

    __slots__ = ()

    def is_built_in(self) -> bool:
        return True


class CaseClosure(Procedure):
    """What case-lambda makes: the first closure that takes so many arguments is called."""

    __slots__ = ("closures",)

    def __init__(self, closures: list[Closure]) -> None:
        self.closures = closures

    @property
    def name(self) -> str:  # type: ignore[override]
        return self.closures[0].name if self.closures else ""

    def is_built_in(self) -> bool:
        return all(closure.is_built_in() for closure in self.closures)


class Control(Procedure):
    """A procedure in Python that decides what happens next, as `apply` and `call/cc` do.

    Its function takes the continuation and then the arguments, and returns the next state.
    It `is_pure` if it only calls a procedure or returns values.
    """

    is_pure = False

    def __init__(self, name: str, function: Callable[..., State], is_pure: bool = False) -> None:
        self.name = name
        self.is_pure = is_pure
        self.function = function
        with_continuation = Primitive(name, function).arities
        self.arities = range(with_continuation.start - 1, with_continuation.stop - 1)

    def is_built_in(self) -> bool:
        registered: Procedure | None = PRIMITIVES.get(self.name)
        return self is registered


def control(*names: str, is_pure: bool = False) -> Callable[[F], F]:
    """Make a function a Control of each of these names."""

    def register(function: F) -> F:
        for name in names:
            PRIMITIVES[name] = Control(name, function, is_pure)  # type: ignore[assignment]
        return function

    return register


def apply(procedure: Value, arguments: Sequence[Value], k: Continuation) -> State:
    """The state that begins a call."""
    if isinstance(procedure, Closure):
        return procedure.function.enter, _frame(procedure, arguments), k
    if isinstance(procedure, Primitive):
        _check_arity(procedure, procedure.arities, arguments)
        return k[0], procedure.function(*arguments), k
    if isinstance(procedure, Control):
        _check_arity(procedure, procedure.arities, arguments)
        return procedure.function(k, *arguments)
    if isinstance(procedure, CaseClosure):
        return apply(_clause_for(procedure, arguments), arguments, k)
    if callable(procedure):
        return k[0], call_python(procedure, arguments), k
    problem = f"{described(procedure)} is not a procedure, and cannot be called"
    raise SchemeError(problem, "not a procedure", culprit=procedure)


def apply_at(call: Node, procedure: Value, arguments: Sequence[Value], k: Continuation) -> State:
    """Like `apply`, but an error is reported at `call`, the node that makes the call."""
    if isinstance(procedure, LibraryClosure | Control | CaseClosure) and not call.is_library:
        k = within_library(call, k)
    try:
        return apply(procedure, arguments, k)
    except Exception as error:
        locate(error, call)
        raise


def _frame(closure: Closure, arguments: Sequence[Value]) -> list[Any]:
    """Return the frame for a call: the closure's environment, and then the arguments."""
    function = closure.function
    if len(arguments) == function.count:
        return [closure.env, *arguments]
    _check_arity(closure, closure.arities, arguments)
    required = function.required
    return [closure.env, *arguments[:required], make_list(arguments[required:])]


def _clause_for(procedure: CaseClosure, arguments: Sequence[Value]) -> Closure:
    for closure in procedure.closures:
        if len(arguments) in closure.arities:
            return closure
    expected = " or ".join(_in_words(closure.arities) for closure in procedure.closures)
    raise _arity_error(procedure, expected, arguments)


def _check_arity(procedure: Procedure, arities: range, arguments: Sequence[Value]) -> None:
    if len(arguments) not in arities:
        raise _arity_error(procedure, _in_words(arities), arguments)


def _in_words(arities: range) -> str:
    if len(arities) == 1:
        return str(arities.start)
    if len(arities) > _MANY:
        return f"at least {arities.start}"
    return f"{arities.start} to {arities[-1]}"


def _arity_error(procedure: Procedure, expected: str, arguments: Sequence[Value]) -> SchemeError:
    name = procedure.name
    if name.startswith("%"):  # A program knows the library's %module:name as name.
        name = name.rpartition(":")[2]
    problem = f"wrong number of arguments to {name.lstrip('%') or 'this procedure'}"
    message = f"{problem}: it takes {expected}, and was given {len(arguments)}"
    return SchemeError(message, "arity", culprit=procedure)
