"""What substitution cannot show: effects, and telling equal values apart.

The stepper shows each step as a line of code, in which values stand in place of names. A line
cannot say whether two equal values in it are one object.
"""

from shtml.interpreter.equivalence import is_boxed_number, is_eqv
from shtml.interpreter.nodes import Call
from shtml.interpreter.primitive import PRIMITIVES, Primitive
from shtml.interpreter.procedures import Control
from shtml.interpreter.values import Pair, Procedure, Record, String, Value, Vector, split_list
from shtml.stepper.rewrites import Unsteppable


def check_pure(node: Call, values: list[Value]) -> None:
    """Raise Unsteppable if a call has an effect, or depends on the identity of a value.

    `values` has the procedure and then its arguments.
    """
    procedure, *arguments = _without_apply(values)
    if not isinstance(procedure, Procedure) or not _is_built_in(procedure):
        return
    name = procedure.name.lstrip("%")  # The library's private names begin with %.
    if isinstance(procedure, Control) and not procedure.is_pure:
        raise Unsteppable("it uses continuations, exceptions, parameters or eval")
    changes_something = name.endswith("!") and not node.is_library
    if changes_something or (isinstance(procedure, Primitive) and procedure.has_effect):
        raise Unsteppable(f"it calls {name}, which has an effect")
    if name == "procedure-name":
        raise Unsteppable("it asks for a procedure's name, which a line may have to change")
    if len(arguments) > 1 and _depends_on_identity(name, arguments[0], arguments[1]):
        raise Unsteppable(f"{name} tells a value from a copy of it, and a line cannot")


def _without_apply(values: list[Value]) -> list[Value]:
    """Return the call that `apply` would make: (apply f 1 '(2 3)) gives (f 1 2 3)."""
    while values[0] is PRIMITIVES["apply"] and len(values) > 2:
        last_arguments, _ = split_list(values[-1])
        values = [*values[1:-1], *last_arguments]
    return values


def _is_built_in(procedure: Value) -> bool:
    """Is it the library's procedure? The user's own are checked as their bodies run."""
    function = getattr(procedure, "function", None)
    if function is None:  # It has no code in Scheme, as a primitive has none.
        return True
    return bool(getattr(function, "is_library", True))


def _depends_on_identity(name: str, first: Value, second: Value) -> bool:
    """Could the procedure of this name answer otherwise, given copies of these arguments?"""
    match name:
        case "eq?":
            return is_eqv(first, second) and (_has_identity(first) or is_boxed_number(first))
        case "eqv?":
            return is_eqv(first, second) and _has_identity(first)
        case "memq" | "assq":
            return _has_identity(first) or is_boxed_number(first)
        case "memv" | "assv":
            return _has_identity(first)
        case "equal?" | "member" | "assoc":
            lambdas = _lambdas_in(first)
            return bool(lambdas) and not lambdas.isdisjoint(_lambdas_in(second))
    return False


def _has_identity(value: Value) -> bool:
    """Would writing this value twice give two objects that eqv? tells apart?"""
    return _is_anonymous(value) or isinstance(value, Pair | String | Vector | Record)


def _is_anonymous(value: Value) -> bool:
    return isinstance(value, Procedure) and not value.name


def _lambdas_in(value: Value) -> set[Procedure]:
    """The procedures without a name in a value. Even equal? compares those by identity."""
    found = set()
    seen = set()
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if id(part) in seen:
            continue
        seen.add(id(part))
        if _is_anonymous(part):
            found.add(part)
        elif isinstance(part, Pair):
            waiting += [part.car, part.cdr]
        elif isinstance(part, Vector):
            waiting += part.items
        elif isinstance(part, Record):
            waiting += part.values
    return found
