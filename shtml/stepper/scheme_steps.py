"""The steps of a Scheme call. Each line is a state of the machine, read back as an expression.

The expression under way is written with its variables replaced by their values. Each link of the
continuation is an expression with a hole in it, and what is inside goes in that hole.
"""

from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from shtml.errors import printable
from shtml.interpreter import nodes
from shtml.interpreter.conversion import to_scheme
from shtml.interpreter.errors import Stop
from shtml.interpreter.machine import current_machine
from shtml.interpreter.procedures import CaseClosure, Closure
from shtml.interpreter.states import Continuation, Env, Label, frames_of, label_of, outside_library
from shtml.interpreter.states import Step as MachineStep
from shtml.interpreter.values import Value
from shtml.language.recording import Call
from shtml.language.scheme.recorder import Recorder
from shtml.sexp import tokens
from shtml.spans import Span
from shtml.stepper.rewrites import MAX_STEPS, SHOWN_OF_RUNAWAY, Rewrite, Step, Steps, Unsteppable
from shtml.stepper.scheme_code import Code, NotYet, check_form, defined_variables
from shtml.stepper.scheme_purity import check_pure
from shtml.stepper.scheme_terms import Binder, Focus, Free, Line, Term
from shtml.stepper.scheme_values import ValueNotation
from shtml.stepper.timeline import heading_of
from shtml.stepper.trace import Trace

_MAX_DEPTH = 100  # Of the continuation. A line that is nested more deeply helps nobody.
_MAX_CHARACTERS = 2_000_000  # In all the lines.
_WATCHED_STATES = 200_000  # After the last line, we look for effects in so many more.
_MAX_PASSED_OVER = 1000  # States kept since the last line, in case they lead to an error.


def stepped(procedure: Callable[..., Any], args: tuple[Any, ...]) -> Steps:
    """Return the steps of a call. Raise Unsteppable if substitution cannot show it."""
    function = _lambda_of(procedure)
    if function is None or function.is_library:
        raise Unsteppable("it is a procedure of the library's, which takes one step")
    stepper = _Stepper(ValueNotation(function.site.layout.top_level))
    arguments = tuple(map(to_scheme, args))
    stepper.show_call(procedure, arguments)
    recording = stepper.recorder.record(procedure, arguments, stepper.observe)
    if isinstance(recording.error, Unsteppable):
        raise recording.error
    return stepper.steps(Trace(procedure, recording))


def _lambda_of(procedure: Value) -> nodes.Lambda | None:
    if isinstance(procedure, CaseClosure) and procedure.closures:
        procedure = procedure.closures[0]
    return procedure.function if isinstance(procedure, Closure) else None


class _Stepper:
    """Watches the machine, and writes a line for each state that is worth showing.

    Those are the calls of the user's procedures, the cond clauses, the lets, and their values.

    What is worked out deeper inside than the last line went, such as (- n 1), is passed over,
    unless it leads to an error.
    """

    def __init__(self, notation: ValueNotation) -> None:
        self.recorder = Recorder()
        self._notation = notation
        self._lines: list[str] = []
        self._definition_lines: list[int] = []  # The indices of those that define a name.
        self._steps_taken: list[Step] = []
        self._last: tuple[Line, Span | None] | None = None  # The last expression, and its place.
        self._shown_depth = 0  # Of the continuation of what the last line is about to reduce.
        self._shows_next = False  # A branch has been chosen, or a let substituted.
        self._under_way: list[Call] = []  # At the last line.
        self._begun: list[Call] = []  # Since then.
        self._is_writing = True  # After a limit is reached, the run is only checked for effects.
        self._states_to_check = _WATCHED_STATES
        self._passed_over: deque[tuple[Label, Any, Continuation]] = deque(maxlen=_MAX_PASSED_OVER)

    def show_call(self, procedure: Value, arguments: tuple[Value, ...]) -> None:
        try:
            self._add(Focus([*map(self._notation.value, (procedure, *arguments))]), None)
        except (NotYet, RecursionError):
            raise Unsteppable("its arguments cannot be written as an expression") from None

    def steps(self, trace: Trace) -> Steps:
        """Return the lines so far, ended by the result or the error of the finished run."""
        if trace.error and self._is_writing:
            self._show_path_to_error()
        has_gap = not self._is_writing
        if trace.error and has_gap:
            expressions = [n for n in range(len(self._lines)) if n not in self._definition_lines]
            last_kept = expressions[:SHOWN_OF_RUNAWAY][-1]
            del self._lines[last_kept + 1 :]
            del self._steps_taken[SHOWN_OF_RUNAWAY - 1 :]  # There is a step between each two lines.
            ending = ["…", trace.failure()]
        elif trace.error:
            ending = [trace.failure()]
        elif has_gap:
            result = Line(self._notation.value(self.recorder.value)).text
            self._add_definitions()
            ending = [f"… (more than {len(self._steps_taken)} steps)", printable(result)]
        else:
            self._add(Focus(self._notation.value(self.recorder.value)), None)
            ending = [self._lines.pop()]
        definitions = [n for n in self._definition_lines if n < len(self._lines)]
        return Steps(self._lines + ending, definitions, self._steps_taken, ending, trace)

    def observe(self, step: MachineStep, register: Any, k: Continuation) -> None:
        """Check one state of the machine, and perhaps show it. The machine calls this."""
        label = label_of(step)
        try:
            if label:
                _check(label, register, k)
            if self._is_writing:
                self._record(step, register, k)
                if label and len(current_machine().runs) == 1:
                    self._consider(label, register, k)
            elif self._states_to_check:
                self._states_to_check -= 1
            else:
                current_machine().observer = None
        except Unsteppable as reason:
            if self.recorder.open and self._is_writing:
                reason.name = self.recorder.open[-1].call.function.name
            raise Stop(reason) from None

    def _record(self, step: MachineStep, register: Any, k: Continuation) -> None:
        count = self.recorder.recording.count
        self.recorder.observe(step, register, k)
        if self.recorder.recording.count > count:
            self._begun.append(self.recorder.open[-1].call)

    # Choosing the states to show.

    def _consider(self, label: Label, register: Any, k: Continuation) -> None:
        """Show this state if it is a call, a decision or a value that the reader expects."""
        node = label.node
        if _may_fail(label):
            self._passed_over.append((label, register, k))
        if label.kind == "resume":
            is_decided = _is_complete(label) and _shows_its_decision(node)
            if is_decided or _calls_user(label, register, k) or self._was_in_sight(label, k):
                self._show_state(label, register, k)
            self._shows_next = is_decided
        elif label.kind == "evaluate" and (self._shows_next or _is_shown_whole(node)):
            self._shows_next = False
            self._show_state(label, register, k)

    def _show_path_to_error(self) -> None:
        """Add the lines that were passed over, as far as they can be written."""
        with suppress(Unsteppable):
            for state in list(self._passed_over):
                if self._is_writing:
                    self._show_state(*state)

    def _was_in_sight(self, label: Label, k: Continuation) -> bool:
        """Does this value take the place of what the last line showed, or complete such a call?"""
        depth = len(_links(k, self._shown_depth + 2))
        if depth <= self._shown_depth:
            return True
        is_call = isinstance(label.node, nodes.Call) and not label.node.is_library
        return depth == self._shown_depth + 1 and is_call and _is_complete(label)

    # Reading a state back.

    def _show_state(self, label: Label, register: Any, k: Continuation) -> None:
        node = label.node
        if label.kind == "resume":
            _, _, outer, _ = k
            self._show(lambda: self._filled(k, self._notation.value(register)), node, outer)
        else:
            code = Code(self._notation, register, node.site.layout)
            self._show(lambda: code.term(node), node, k)

    def _show(self, inside: Callable[[], Term], node: nodes.Node, k: Continuation) -> None:
        """Add the line for a term and its continuation, if it can be written."""
        links = _links(k, _MAX_DEPTH + 1)
        under_way = [node, *(_label(link).node for link in links)]
        in_library = [each for each in under_way if each.is_library]
        if any(each.site.layout.procedure_name() != "map" for each in in_library):
            return  # Any other procedure of the library's takes one step.
        if len(links) > _MAX_DEPTH:
            self._is_writing = False
            return
        try:
            for each in reversed(under_way):
                check_form(each)
            term: Term = Focus(inside())
            for link in links:
                term = Focus(self._filled(link, term))
            self._add(term, None if node.is_library else node.site.span)
            self._shown_depth = len(links)
        except NotYet:
            self._notation.forget_undefined()
        except Unsteppable:
            if not in_library:
                raise
            self._notation.forget_undefined()
        except RecursionError:
            self._notation.forget_undefined()
            self._is_writing = False
        if len(self._steps_taken) >= MAX_STEPS or sum(map(len, self._lines)) > _MAX_CHARACTERS:
            self._is_writing = False

    def _filled(self, link: Continuation, inside: Term) -> Term:
        """The expression that a link stands for, with a term in its hole."""
        _, env, _, values = link
        _, node, part = _label(link)
        if isinstance(node, nodes.Sequence):
            return self._rest_of_body(node.nodes[part:], env, inside)
        earlier = map(self._notation.value, values)
        return Code(self._notation, env, node.site.layout).term(node, [*earlier, inside])

    def _rest_of_body(self, rest: list[nodes.Node], env: Env, inside: Term) -> Term:
        """The definitions that have not yet run stay definitions, in a let of their own."""
        pending = defined_variables(rest)
        code = Code(self._notation, env, rest[0].site.layout, pending)
        body = [inside, *map(code.term, rest[1:])]
        if not pending:
            return [Free("begin"), *body]
        if defined_variables(rest[:1]) and not isinstance(inside, Focus):
            raise NotYet  # That definition has just run, and what it gives is no expression.
        return Binder(pending, [Free("let"), [], *body], body)

    def _add(self, term: Term, place: Span | None) -> None:
        line = Line(term)
        self._passed_over.clear()
        if self._last and line.text == self._last[0].text:
            self._last = (line, place or self._last[1])
            return
        self._add_definitions()
        self._lines.append(printable(line.text))
        if self._last:
            self._steps_taken.append(self._step(*self._last, line.text))
        self._last = (line, place)

    def _add_definitions(self) -> None:
        for definition in self._notation.take_definitions():
            self._definition_lines.append(len(self._lines))
            self._lines.append(printable(Line(definition).text))

    def _step(self, before: Line, place: Span | None, after: str) -> Step:
        begun = tuple(self._begun)
        involved = [*self._under_way, *begun]
        ended = tuple(call for call in reversed(involved) if call.returned)
        self._under_way = [each.call for each in self.recorder.open]
        self._begun = []
        innermost = involved[-1] if involved else None
        if innermost and not place:
            place = heading_of(innermost)
        return Step(_rewrite(before, after), place, innermost, begun, ended)


def _check(label: Label, register: Any, k: Continuation) -> None:
    """Raise Unsteppable if the machine is about to assign, or to make a call that is not pure."""
    node = label.node
    if isinstance(node, nodes.Assign) and not node.is_definition and not node.is_library:
        raise Unsteppable("it uses set!")
    if isinstance(node, nodes.Call) and label.kind == "resume" and _is_complete(label):
        check_pure(node, _parts_of_call(k, register))


def _parts_of_call(k: Continuation, last: Value) -> list[Value]:
    """Return a call's procedure and arguments. Its link holds all of them but the `last`."""
    _, _, _, earlier = k
    return [*earlier, last]


def _links(k: Continuation, most: int) -> list[Continuation]:
    """Return the innermost links of a continuation that stand for expressions, up to `most`."""
    links: list[Continuation] = []
    for link in frames_of(k):
        if len(links) == most:
            break
        _, _, outer, _ = link
        is_library_marker = link is not outside_library(link)
        if outer is not None and not is_library_marker:
            links.append(link)
    return links


def _is_complete(label: Label) -> bool:
    """Is this value the last that its expression waits for?"""
    if isinstance(label.node, nodes.Call):
        return label.part == len(label.node.operands)
    if isinstance(label.node, nodes.Let):
        return label.part == len(label.node.values) - 1
    return True


def _may_fail(label: Label) -> bool:
    """Is the user's code about to apply a procedure, or to look up a global name?"""
    if label.node.is_library:
        return False
    if isinstance(label.node, nodes.Call):
        return label.kind == "resume" and _is_complete(label)
    return isinstance(label.node, nodes.Global)


def _label(link: Continuation) -> Label:
    label = label_of(link[0])
    assert label is not None
    return label


def _calls_user(label: Label, last: Value, k: Continuation) -> bool:
    """Is one of the user's procedures about to be called?"""
    if not (isinstance(label.node, nodes.Call) and _is_complete(label)):
        return False
    procedure = _parts_of_call(k, last)[0]
    function = _lambda_of(procedure)
    return function is not None and not function.is_library


def _is_shown_whole(node: nodes.Node) -> bool:
    """Is it a cond clause or a let of the user's?"""
    is_clause = node.written == "cond" and isinstance(node, nodes.If | nodes.Or)
    is_let = isinstance(node, nodes.Let) and bool(node.values)
    return (is_clause or is_let) and not node.is_library


def _shows_its_decision(node: nodes.Node) -> bool:
    return _is_shown_whole(node) or (isinstance(node, nodes.Case) and not node.is_library)


def _rewrite(before: Line, after: str) -> Rewrite:
    """Both lines cut around the smallest expression under way that holds all that changed."""
    for start, end in before.foci:
        left = before.text[:start]
        right = before.text[end:]
        if after.startswith(left) and after[start:].endswith(right):
            middle = after[start : len(after) - len(right)]
            if middle and tokens.is_whole(middle):
                return Rewrite((left, before.text[start:end], right), (left, middle, right))
    return Rewrite(("", before.text, ""), ("", after, ""))
