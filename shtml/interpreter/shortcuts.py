"""The analyzer for when nobody watches. It means the same, and skips states that it can.

An expression that calls nothing but primitives, such as (- n 1), cannot loop or capture its
continuation. So it is read at once, and needs no link. The commonest shapes of call have steps
of their own. benchmarks/scheme.py measures what all this is worth.
"""

import operator
from collections.abc import Callable

from shtml.interpreter.analyzer import (
    Analyzer,
    Proceed,
    Reader,
    Values,
    global_value,
    local_value,
    writer,
)
from shtml.interpreter.errors import locate
from shtml.interpreter.nodes import (
    Assign,
    Call,
    Case,
    Constant,
    Global,
    If,
    Lambda,
    Let,
    Local,
    Node,
    Or,
    Sequence,
)
from shtml.interpreter.primitive import PRIMITIVES, Primitive
from shtml.interpreter.procedures import Closure, LibraryClosure, apply_at
from shtml.interpreter.states import Continuation, Env, Label, State, Step, labelled
from shtml.interpreter.values import UNBOUND, Value

# On two exact integers, these primitives are Python's operators.
_OPERATORS: dict[str, Callable[[int, int], Value]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
}


def analyze_later(function: Lambda) -> None:
    """Have a body analyzed at its first call, when more is known of the names that it uses."""

    def enter(env: Env, k: Continuation) -> State:
        function.enter = QuickAnalyzer(function).entry(function)
        state: State = function.enter(env, k)
        return state

    function.enter = labelled(enter, Label("enter", function))


class QuickAnalyzer(Analyzer):
    """An Analyzer that evaluates simple expressions at once, with no state of the machine."""

    def __init__(self, function: Lambda | None = None) -> None:
        """`function` is the one whose body is being analyzed."""
        super().__init__(analyze_later)
        self._function = function
        self._readers: dict[Node, Reader | None] = {}

    def analyze(self, node: Node) -> Step:
        if read := self.reader(node):
            return lambda env, k: (k[0], read(env), k)
        return self.step_for(node)

    def evaluate(self, node: Node, index: int, proceed: Proceed) -> Step:
        if read := self.reader(node.parts()[index]):
            return lambda env, k, earlier=(): proceed(read(env), env, k, earlier)
        return super().evaluate(node, index, proceed)

    def evaluate_each(self, node: Node, count: int, finish: Step) -> Step:
        step = finish
        for index in reversed(range(count)):
            step = self._collect(node, index, step)
        return step

    def _collect(self, node: Node, index: int, following: Step) -> Step:
        """Evaluate one part, and go on with its value added to the earlier ones."""
        if read := self.reader(node.parts()[index]):
            return lambda env, k, earlier=(): following(env, k, earlier + (read(env),))
        part = self.analyze(node.parts()[index])

        def resume(value: Value, link: Continuation) -> State:
            _, env, k, earlier = link
            return following(env, k, earlier + (value,))

        labelled(resume, Label("resume", node, index))
        return lambda env, k, earlier=(): part(env, (resume, env, k, earlier))

    def conditional(self, node: If) -> Step:
        test, if_true, if_false = node.parts()
        if isinstance(test, Call) and self._primitive(test) is PRIMITIVES["not"]:
            [test] = test.operands
            if_true, if_false = if_false, if_true
        read = self.reader(test)
        if not read:
            return super().conditional(node)
        alternative = self.analyze(if_false)
        if result := self.reader(if_true):  # As a base case often is.
            return lambda env, k: (
                alternative(env, k) if read(env) is False else (k[0], result(env), k)
            )
        consequent = self.analyze(if_true)
        return lambda env, k: alternative(env, k) if read(env) is False else consequent(env, k)

    def disjunction(self, node: Or) -> Step:
        first = self.reader(node.first)
        if not first:
            return super().disjunction(node)
        rest = self.analyze(node.rest)
        return lambda env, k: rest(env, k) if (value := first(env)) is False else (k[0], value, k)

    def call(self, node: Call) -> Step:
        if readers := self._all_readers(node.parts()):
            return _call_of_readers(node, readers[0], readers[1:])
        primitive = self._primitive(node)
        if primitive and len(node.operands) == 2:
            return self._binary_primitive(node, primitive)
        kind = LibraryClosure if node.is_library else Closure
        count = len(node.operands)

        def finish(env: Env, k: Continuation, values: Values) -> State:
            procedure = values[0]
            if type(procedure) is kind and procedure.function.count == count:
                frame = list(values)
                frame[0] = procedure.env
                return procedure.function.enter, frame, k
            return apply_at(node, procedure, values[1:], k)

        return self.evaluate_each(node, len(node.parts()), finish)

    def _binary_primitive(self, node: Call, primitive: Primitive) -> Step:
        """Return the step for a primitive of two operands, such as (cons x (f y))."""
        function = primitive.function
        second = self.analyze(node.operands[1])

        def finish(value: Value, link: Continuation) -> State:
            k = link[2]
            try:
                return k[0], function(link[3][0], value), k
            except Exception as error:
                locate(error, node)
                raise

        labelled(finish, Label("resume", node, 2))
        if read := self.reader(node.operands[0]):
            return lambda env, k: second(env, (finish, env, k, (read(env),)))
        first = self.analyze(node.operands[0])

        def resume(value: Value, link: Continuation) -> State:
            env = link[1]
            return second(env, (finish, env, link[2], (value,)))

        labelled(resume, Label("resume", node, 1))
        return lambda env, k: first(env, (resume, env, k, ()))

    # Expressions that are read at once.

    def reader(self, node: Node) -> Reader | None:
        """The function from an environment to the node's value, if it needs no step."""
        if node not in self._readers:
            self._readers[node] = self._new_reader(node)
        return self._readers[node]

    def _new_reader(self, node: Node) -> Reader | None:
        match node:
            case Local():
                return _local_reader(node)
            case Global():
                return _global_reader(node)
            case Call():
                primitive = self._primitive(node)
                operands = self._all_readers(node.operands)
                if primitive is None or operands is None:
                    return None
                return _primitive_reader(node, primitive, operands)
            case If() | Or() | Assign():
                parts = self._all_readers(node.parts())
                return _compound_reader(node, parts) if parts else None
            case Let() | Case() | Sequence():
                return None
        return self.leaf_reader(node)

    def _all_readers(self, nodes: list[Node]) -> list[Reader] | None:
        readers = [read for node in nodes if (read := self.reader(node))]
        return readers if len(readers) == len(nodes) else None

    def _primitive(self, node: Call) -> Primitive | None:
        """Return the primitive that a call is sure to call, or None.

        If the program later redefines its name, the function is analyzed again.
        """
        found = None
        if isinstance(node.operator, Constant):
            found = node.operator.value
        elif isinstance(node.operator, Global):
            cell = node.operator.cell
            found = cell.primitive()
            if found and (function := self._function) and not node.is_library:
                cell.when_redefined(lambda: analyze_later(function))
        if isinstance(found, Primitive) and len(node.operands) in found.arities:
            return found
        return None


def _local_reader(node: Local) -> Reader:
    index = node.variable.index
    distance = node.site.layout.depth - node.variable.layout.depth
    if distance == 0 and not node.variable.is_definition:
        return operator.itemgetter(index)

    def read(env: Env) -> Value:
        if distance == 0:
            value = env[index]
        elif distance == 1:
            value = env[0][index]
        elif distance == 2:
            value = env[0][0][index]
        else:
            value = UNBOUND
        return local_value(node, env) if value is UNBOUND else value

    return read


def _global_reader(node: Global) -> Reader:
    cell = node.cell

    def read(env: Env) -> Value:
        value = cell.value
        return global_value(node) if value is UNBOUND else value

    return read


def _compound_reader(node: If | Or | Assign, parts: list[Reader]) -> Reader:
    if isinstance(node, Assign):
        store = writer(node)
        [value] = parts
        return lambda env: store(env, value(env))
    if isinstance(node, If):
        test, consequent, alternative = parts
        return lambda env: alternative(env) if test(env) is False else consequent(env)
    first, rest = parts
    return lambda env: rest(env) if (found := first(env)) is False else found


def _primitive_reader(node: Call, primitive: Primitive, operands: list[Reader]) -> Reader:
    function = primitive.function
    if len(operands) == 2:
        return _binary_reader(node, primitive, operands[0], operands[1])

    def read_one(env: Env) -> Value:
        try:
            return function(only(env))
        except Exception as error:
            locate(error, node)
            raise

    def read_any(env: Env) -> Value:
        try:
            return function(*[operand(env) for operand in operands])
        except Exception as error:
            locate(error, node)
            raise

    if len(operands) == 1:
        [only] = operands
        return read_one
    return read_any


def _binary_reader(node: Call, primitive: Primitive, first: Reader, second: Reader) -> Reader:
    function = primitive.function

    def read(env: Env) -> Value:
        try:
            return function(first(env), second(env))
        except Exception as error:
            locate(error, node)
            raise

    on_integers = _OPERATORS.get(primitive.name)
    if not on_integers or PRIMITIVES[primitive.name] is not primitive:
        return read
    left, right = node.operands

    def read_integers(env: Env) -> Value:
        a = first(env)
        b = second(env)
        if type(a) is int and type(b) is int:
            return on_integers(a, b)
        try:
            return function(a, b)
        except Exception as error:
            locate(error, node)
            raise

    is_integer = isinstance(right, Constant) and type(right.value) is int
    if not (is_integer and isinstance(left, Local)):
        return read_integers
    constant = second(None)

    def read_with_constant(env: Env) -> Value:
        value = first(env)
        return on_integers(value, constant) if type(value) is int else read(env)

    return read_with_constant


def _call_of_readers(node: Call, callee: Reader, operands: list[Reader]) -> Step:
    """Return the step for a call whose parts are all read at once.

    Most of a program's time is spent here, so calls of up to three operands are written out.
    """
    kind = LibraryClosure if node.is_library else Closure
    count = len(operands)
    a, b, c = (operands + [callee] * 3)[:3]  # Only so many of them as there are operands are used.

    def call(env: Env, k: Continuation) -> State:
        procedure = callee(env)
        if count == 1:
            frame = [None, a(env)]
        elif count == 2:
            frame = [None, a(env), b(env)]
        elif count == 3:
            frame = [None, a(env), b(env), c(env)]
        else:
            frame = [None]
            for operand in operands:
                frame.append(operand(env))
        if type(procedure) is kind and procedure.function.count == count:
            frame[0] = procedure.env
            return procedure.function.enter, frame, k
        return apply_at(node, procedure, frame[1:], k)

    return call
