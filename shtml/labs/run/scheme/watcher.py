"""Watching how a Scheme answer goes about its work, in the states of the machine."""

from pathlib import Path
from typing import Any, NamedTuple

import shtml
from shtml.interpreter.environment import LIBRARY
from shtml.interpreter.machine import current_machine, jumping
from shtml.interpreter.nodes import (
    Assign,
    Call,
    Constant,
    Global,
    Lambda,
    Let,
    Local,
    Node,
    Sequence,
)
from shtml.interpreter.primitive import PRIMITIVES, Primitive
from shtml.interpreter.primitives.records import Modifier
from shtml.interpreter.procedures import CaseClosure, Closure
from shtml.interpreter.states import (
    Continuation,
    Step,
    frames_of,
    label_of,
    outside_library,
    waiting_node,
)
from shtml.interpreter.values import Procedure, Value
from shtml.labs.run.conduct import Conduct, PendingWork, Use
from shtml.labs.run.names import FunctionName
from shtml.labs.run.program import stands_in_for
from shtml.language import SCHEME
from shtml.language.code import identifier
from shtml.spans import Span

_TEXTBOOK = str(Path(shtml.__file__).parent / "textbook")
_LOOPS = ("do", "while")
_ESCAPES = ("raise", "error", "throw")


class _Waiting(NamedTuple):
    """A continuation that a call is to return to, and each function that tail calls led to."""

    k: Continuation
    functions: list[Lambda]
    run: int  # How many runs of the machine were under way. A function of the lab's starts another.
    is_discarded: bool  # Is the value thrown away, or that of a call which this is part of?


class Watcher:
    """An observer of the machine, which fills in `conduct`. The student's code is that of the file.

    A function recurs if it is entered while an earlier call of it has yet to give its value. That
    is by tail calls if both have the same continuation, and otherwise the continuation has grown.
    """

    def __init__(self, filename: str) -> None:
        self.conduct = Conduct()
        self._filename = filename
        self._waiting: list[_Waiting] = []  # The innermost is last.
        self._begun: dict[Lambda, Continuation] = {}  # Of the outermost call that is under way.
        self._functions_read: set[Lambda] = set()
        self._unread_values: set[Node] = (
            set()
        )  # Each gives a value to a variable that nobody reads.
        self._to_stand_in: Continuation | None = None  # Of the last call of a stand-in.

    def observe(self, step: Step, register: Any, k: Continuation) -> None:
        """Handle one step of the machine. `k` is its continuation."""
        if step is k[0]:
            self._return(register, k)
        elif step is jumping:
            self._jump(k)
        label = label_of(step)
        if label is None:
            return
        node = label.node
        if label.kind == "resume":
            if isinstance(node, Call) and callable(register) and self._is_students(node):
                self._pass(node.parts()[label.part], register, k)
        elif label.kind == "enter" and self._is_students(node):
            assert isinstance(node, Lambda)
            self._enter(node, register, outside_library(k))

    def borrow(self, procedure: Value, span: Span | None = None) -> None:
        """Note a procedure that the answer calls, or hands to another, unless it is its own."""
        if isinstance(procedure, Modifier):
            self._mutate("changes a record in place", span)
        if self._is_own(procedure):
            return
        if getattr(procedure, "has_effect", False):
            self.conduct.has_effect = True
        module = getattr(procedure, "__module__", None) or ""  # A packed lab's function has none.
        if hasattr(procedure, "takes_scheme_values") and "shtml" not in module:
            return  # The lab gave it as an argument.
        name = str(getattr(procedure, "__name__", ""))
        if not isinstance(procedure, Procedure):
            name = SCHEME.show_name(name)
        self.conduct.borrowed.add(FunctionName(name))
        self._mention(name, span)

    def _is_students(self, node: Node) -> bool:
        """Is it written in the answer, or in a file that the answer loads?"""
        source = node.site.span.source
        if source.name == self._filename:
            return True
        return not (source.is_library or source.name.startswith(_TEXTBOOK))

    def _is_own(self, procedure: Value) -> bool:
        """Did the student define it? A record's accessor counts, and so does a stand-in."""
        if function := lambda_of(procedure):
            return self._is_students(function)
        if isinstance(procedure, Primitive):
            return procedure.name not in PRIMITIVES or PRIMITIVES[procedure.name] is not procedure
        return bool(stands_in_for(procedure))

    def _pass(self, part: Node, procedure: Value, k: Continuation) -> None:
        """Note a procedure that is the operator or an operand of one of the student's calls.

        One that a library macro put there does not count as borrowed.
        """
        if stands_in_for(procedure):
            self._to_stand_in = outside_library(k[2])
        is_librarys = isinstance(part, Global) and part.cell.environment is LIBRARY
        if not (is_librarys or isinstance(part, Constant)):
            self.borrow(procedure, self._span_of(part))
            if isinstance(part, Global) and not part.cell.is_programs:
                self.conduct.borrowed.add(FunctionName(part.cell.origin))

    # What the text of a function says.

    def _read(self, function: Lambda) -> None:
        """Note what is written in a function that is entered for the first time."""
        nodes = [node for node in function.walk() if self._is_students(node)]
        read = {node.variable for node in nodes if isinstance(node, Local)}
        for node in nodes:
            span = self._span_of(node)
            if node.written in _LOOPS:
                self.conduct.loop = self.conduct.loop or Use(node.written, span)
            match node:
                case Lambda():
                    self._functions_read.add(node)
                case Assign(is_definition=False):
                    self._mutate("gives a variable a new value", span)
                    self.conduct.mentioned.setdefault(FunctionName("set!"), Use("set!", span))
                case Assign(target=Local(variable=variable)) if variable not in read:
                    self._unread_values.add(node.value)
                case Let():
                    for variable, value in zip(node.layout.variables, node.values, strict=False):
                        if variable not in read:
                            self._unread_values.add(value)
                case Global(cell=cell) if cell.environment is not LIBRARY and not cell.is_programs:
                    self._mention(cell.origin, span)

    def _mention(self, name: str, span: Span | None) -> None:
        self.conduct.mentioned.setdefault(FunctionName(name), Use(name, span))
        if "!" in name:
            self._mutate("changes a value in place", span)
        if name in _ESCAPES:
            self.conduct.has_effect = True

    def _mutate(self, what: str, span: Span | None) -> None:
        self.conduct.mutation = self.conduct.mutation or Use(what, span)
        self.conduct.has_effect = True

    def _span_of(self, node: Node) -> Span | None:
        span = node.site.span
        return span if span.source.name == self._filename else None

    # Calls and returns.

    def _enter(self, function: Lambda, frame: list[Value], k: Continuation) -> None:
        """Note a call of a student's function, and whether it is recursive or a tail call."""
        if function not in self._functions_read:
            self._read(function)
        if function.is_implicit:
            return
        run = len(current_machine().runs)
        if function in self._begun and self._is_tail_call_by_stand_in(run):
            self._begun[function] = k
        if not self._waiting or self._waiting[-1].k is not k:
            self._waiting.append(_Waiting(k, [], run, self._discards(k)))
        if function not in self._begun:
            self._begun[function] = k
            self._waiting[-1].functions.append(function)
            self.conduct.ran.add(identifier(function.name or "lambda"))
            return
        self.conduct.recursive_calls += 1
        if self._waiting[-1].is_discarded:
            self.conduct.discarded_calls += 1
        if self._begun[function] is not k and not self.conduct.pending_work:
            self.conduct.pending_work = self._work_left(function, k)

    def _is_tail_call_by_stand_in(self, run: int) -> bool:
        """Is a stand-in calling back, which was itself called in tail position?"""
        if not self._waiting:
            return False
        return self._waiting[-1].run < run and self._waiting[-1].k is self._to_stand_in

    def _discards(self, k: Continuation) -> bool:
        """Will the value that goes to this continuation be thrown away?"""
        if not self._waiting:
            return False
        caller = self._waiting[-1]
        if caller.is_discarded:
            return True
        for link in frames_of(k):
            if link is caller.k:
                break
            label = label_of(link[0])
            if label is None or label.kind != "resume" or not self._is_students(label.node):
                continue
            part = label.node.parts()[label.part]
            is_statement = isinstance(label.node, Sequence) and not isinstance(part, Assign)
            return is_statement or part in self._unread_values
        return False

    def _work_left(self, function: Lambda, k: Continuation) -> PendingWork:
        """Return the innermost student's expression that waits for this recursive call."""
        node: Node = function
        for link in frames_of(k):
            if link is self._begun[function]:
                break
            waiting = waiting_node(link)
            if waiting and self._is_students(waiting):
                label = label_of(link[0])
                node = waiting.parts()[label.part] if label else waiting
                break
        name = node.site.layout.procedure_name() or function.name or "a lambda"
        return PendingWork(name, self._span_of(node), name == function.name)

    def _return(self, value: Value, k: Continuation) -> None:
        if self._waiting and self._waiting[-1].k is k:
            self._end_innermost()

    def _jump(self, k: Continuation) -> None:
        """Handle a call of the continuation `k`, by ending the calls that it abandons."""
        self.conduct.has_effect = True
        still_waiting = {id(link) for link in frames_of(k)}
        run = len(current_machine().runs)
        while self._waiting and self._waiting[-1].run >= run:
            if id(self._waiting[-1].k) in still_waiting:
                return
            self._end_innermost()

    def _end_innermost(self) -> None:
        for function in self._waiting.pop().functions:
            del self._begun[function]


def lambda_of(procedure: Value) -> Lambda | None:
    """The lambda that made a procedure. None for one that is written in Python."""
    if isinstance(procedure, CaseClosure) and procedure.closures:
        procedure = procedure.closures[0]
    return procedure.function if isinstance(procedure, Closure) else None
