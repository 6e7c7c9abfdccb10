"""From a node to the step that evaluates it. This is what Scheme means.

Each kind of node has a method, which looks at the node once and returns a function to be called
many times. A part whose value is needed is evaluated with one more link on the continuation. A
part in tail position is given the continuation as it is, and that is all there is to tail calls.
"""

from collections.abc import Callable
from typing import TypeAlias

from shtml.interpreter.equivalence import is_eqv
from shtml.interpreter.errors import SchemeError, locate
from shtml.interpreter.nodes import (
    Assign,
    Call,
    Case,
    CaseLambda,
    Constant,
    Global,
    If,
    Lambda,
    Layout,
    Let,
    Local,
    Node,
    Or,
    Sequence,
)
from shtml.interpreter.procedures import CaseClosure, Closure, LibraryClosure, apply_at
from shtml.interpreter.states import Continuation, Env, Label, State, Step, labelled
from shtml.interpreter.values import UNBOUND, Value

Values: TypeAlias = tuple[Value, ...]
Reader: TypeAlias = Callable[[Env], Value]  # Gives a value at once, with no step of the machine.
Proceed: TypeAlias = Callable[[Value, Env, Continuation, Values], State]


class Analyzer:
    """Turns nodes into steps, with a state for every expression and value, for an observer."""

    def __init__(self, prepare: Callable[[Lambda], None]) -> None:
        """`prepare` gives a lambda its `enter`, the step with which each call of it begins."""
        self._prepare = prepare

    def analyze(self, node: Node) -> Step:
        """Return the step that begins to evaluate a node."""
        step = labelled(self.step_for(node), Label("evaluate", node))
        return lambda env, k: (step, env, k)

    def entry(self, function: Lambda) -> Step:
        """The step that begins a call, given a frame with the arguments."""
        body = self._in_frame(function.layout, function.body)
        return labelled(body, Label("enter", function))

    def step_for(self, node: Node) -> Step:
        match node:
            case Call():
                return self.call(node)
            case If():
                return self.conditional(node)
            case Or():
                return self.disjunction(node)
            case Case():
                return self.selection(node)
            case Sequence():
                return self.sequence(node)
            case Let():
                return self.let(node)
            case Assign():
                return self.assignment(node)
        read = self.leaf_reader(node)
        return lambda env, k: (k[0], read(env), k)

    # Evaluating the parts of an expression.

    def evaluate(self, node: Node, index: int, proceed: Proceed) -> Step:
        """The step that evaluates one part of a node, and then calls `proceed` with its value."""
        part = self.analyze(node.parts()[index])

        def resume(value: Value, link: Continuation) -> State:
            _, env, k, earlier = link
            return proceed(value, env, k, earlier)

        def start(env: Env, k: Continuation, earlier: Values = ()) -> State:
            return part(env, (resume, env, k, earlier))

        labelled(resume, Label("resume", node, index))
        return start

    def evaluate_each(self, node: Node, count: int, finish: Step) -> Step:
        """Evaluate the first parts from left to right, and call `finish` with all their values."""

        def collecting(following: Step) -> Proceed:
            return lambda value, env, k, earlier: following(env, k, earlier + (value,))

        step = finish
        for index in reversed(range(count)):
            step = self.evaluate(node, index, collecting(step))
        return step

    # One method for each kind of node.

    def call(self, node: Call) -> Step:
        def finish(env: Env, k: Continuation, values: Values) -> State:
            return apply_at(node, values[0], values[1:], k)

        return self.evaluate_each(node, 1 + len(node.operands), finish)

    def conditional(self, node: If) -> Step:
        consequent = self.analyze(node.consequent)
        alternative = self.analyze(node.alternative)

        def choose(test: Value, env: Env, k: Continuation, _: Values) -> State:
            return alternative(env, k) if test is False else consequent(env, k)

        return self.evaluate(node, 0, choose)

    def disjunction(self, node: Or) -> Step:
        rest = self.analyze(node.rest)

        def choose(first: Value, env: Env, k: Continuation, _: Values) -> State:
            return rest(env, k) if first is False else (k[0], first, k)

        return self.evaluate(node, 0, choose)

    def selection(self, node: Case) -> Step:
        bodies = [(data, self.analyze(body)) for data, body in node.clauses]
        choices = [(datum, body) for data, body in bodies for datum in data]
        otherwise = self.analyze(node.otherwise)

        def choose(key: Value, env: Env, k: Continuation, _: Values) -> State:
            for datum, body in choices:
                if is_eqv(key, datum):
                    return body(env, k)
            return otherwise(env, k)

        return self.evaluate(node, 0, choose)

    def sequence(self, node: Sequence) -> Step:
        def ignoring_value(following: Step) -> Proceed:
            return lambda value, env, k, _: following(env, k)

        step = self.analyze(node.nodes[-1])
        for index in reversed(range(len(node.nodes) - 1)):
            step = self.evaluate(node, index, ignoring_value(step))
        return step

    def let(self, node: Let) -> Step:
        body = self._in_frame(node.layout, node.body)

        def finish(env: Env, k: Continuation, values: Values = ()) -> State:
            return body([env, *values], k)

        return self.evaluate_each(node, len(node.values), finish)

    def assignment(self, node: Assign) -> Step:
        store = writer(node)

        def finish(value: Value, env: Env, k: Continuation, _: Values) -> State:
            store(env, value)
            return k[0], None, k

        return self.evaluate(node, 0, finish)

    def _in_frame(self, layout: Layout, body: Node) -> Step:
        """Return the step that adds an empty slot for each definition, and then runs the body."""
        step = self.analyze(body)
        slots = [UNBOUND for variable in layout.variables if variable.is_definition]
        if not slots:
            return step

        def with_slots(env: Env, k: Continuation) -> State:
            env += slots
            return step(env, k)

        return with_slots

    # The nodes that have no parts to evaluate.

    def leaf_reader(self, node: Node) -> Reader:
        """Return the function from an environment to the value of a node that has no parts."""
        match node:
            case Constant(value=value):
                return lambda env: value
            case Local():
                return lambda env: local_value(node, env)
            case Global():
                return lambda env: global_value(node)
            case Lambda():
                return self._closure_maker(node)
            case CaseLambda():
                makers = [self._closure_maker(clause) for clause in node.clauses]
                return lambda env: CaseClosure([make(env) for make in makers])
        raise TypeError(f"{node} has parts")

    def _closure_maker(self, function: Lambda) -> Callable[[Env], Closure]:
        if function.enter is None:
            self._prepare(function)
        kind = LibraryClosure if function.is_library else Closure
        return lambda env: kind(function, env)


# Variables.


def frame_of(node: Local, env: Env) -> Env:
    """Return the frame that holds a variable: one step out for each lambda or let between."""
    for _ in range(node.site.layout.depth - node.variable.layout.depth):
        env = env[0]
    return env


def local_value(node: Local, env: Env) -> Value:
    value = frame_of(node, env)[node.variable.index]
    if value is UNBOUND:
        name = node.variable.name
        error = SchemeError(f"{name} is used before its definition", "unbound", culprit=name)
        locate(error, node)
        raise error
    return value


def global_value(node: Global) -> Value:
    try:
        return node.cell.get()
    except SchemeError as error:
        locate(error, node)
        raise


def writer(node: Assign) -> Callable[[Env, Value], None]:
    """Return the function that stores a value in the target of a set! or a define."""
    target = node.target

    def store(env: Env, value: Value) -> None:
        if isinstance(target, Local):
            frame_of(target, env)[target.variable.index] = value
            return
        if not node.is_definition:
            global_value(target)  # Only what is defined can be set.
        target.cell.value = value

    return store
