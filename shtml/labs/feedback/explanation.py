"""Showing a student the fault. Every claim here has been confirmed by running the code."""

import logging
import re
from dataclasses import replace
from functools import cached_property
from itertools import pairwise
from typing import Any

from shtml.labs.feedback.blame import Blame, Referee, every_call
from shtml.labs.feedback.clauses import ClauseWatch
from shtml.labs.feedback.diagnosis import about_macro_use, fatal_error, is_written_in, known_mistake
from shtml.labs.feedback.display import (
    WIDTH,
    contrasted,
    shortened,
    show_call,
    show_value,
    trace_lines,
    without_addresses,
)
from shtml.labs.feedback.findings import Finding, Kind, Verdict, failure
from shtml.labs.feedback.given_tasks import blame_on_tool
from shtml.labs.feedback.notes import about_repeats, note_on
from shtml.labs.feedback.probes import Probe, Visit, first_difference
from shtml.labs.feedback.repair import Repair, RepairSearch, agreed
from shtml.labs.form import Task, Unwritten, Wrong
from shtml.labs.prose import in_language
from shtml.labs.run.edits import Definition, Expression, replaced
from shtml.labs.run.limits import Outcome, Runner, TooSlow
from shtml.labs.run.models import Model
from shtml.labs.run.program import Arguments, Program
from shtml.labs.run.values import differing_part, loose
from shtml.language.code import identifier
from shtml.language.recording import Call, unfinished
from shtml.language.summary import place_of
from shtml.spans import SourceText, Span
from shtml.stepper.trace import Trace

_LINES_PRINTED = 6
_LONG_VALUE = 58  # In a longer value, a reader needs help to find the difference.
_RUNAWAY_CALLS = 60  # How far an endless recursion is searched for a call that repeats.
# The library's guess at a cause, which no run has confirmed, or at a tool that no lab teaches.
_STOCK_ADVICE = re.compile(r"; (test with \S+( first)?|\(?why.* says where it fails)$")

_log = logging.getLogger(__name__)


class Failure:
    """An answer's wrong outcome on one input."""

    def __init__(
        self,
        task: Task,
        model: Model,
        program: Program,
        runner: Runner,
        args: Arguments,
        actual: Outcome,
    ) -> None:
        self._task = task
        self._model = model
        self._program = program
        self._runner = runner
        self._args = args
        self._actual = actual
        self._expected = model.expected(task, args, program).value
        self.culprit: Call | None = None  # The call at fault, once there is a `verdict`.

    def arguments(self) -> str:
        shown = [self._show(each, 4 * WIDTH) for each in self._args]
        return f"{self._program.language.comma} ".join(shown)

    def counterexample(self) -> Verdict:
        """The verdict that says which input fails, and no more."""
        verdict = Verdict(self._task.label, False, self.arguments())
        try:
            return replace(verdict, facts=self._facts())
        except Exception:  # The checker is at fault, but the input is still known to fail.
            _log.exception("The outcome of %s could not be shown.", self._task.label)
            return replace(verdict, facts=[f"expected {self._show(self._expected, 4 * WIDTH)}"])

    def verdict(self, cases: list[Arguments]) -> Verdict:
        """The counterexample, with its cause if that can be confirmed on these cases."""
        error = self._actual.error
        if isinstance(error, Unwritten):
            return failure(self._task.label, "undefined", fatal_error(error, self._program))
        if message := fatal_error(error, self._program):
            kind: Kind = "limit" if isinstance(error, TooSlow | MemoryError) else "error"
            if not isinstance(error, TooSlow | Wrong):
                return replace(self.counterexample(), finding=Finding(kind, message))
        cases = [self._args, *(cases or self._task.examples)]
        referee = Referee(self._task, self._model, self._program)
        blame = None
        if self.trace and not self._is_endless:
            blame = referee.blame(self.trace.calls, self._expected)
        search = RepairSearch(
            self._task, self._model, self._program, self._runner, cases, self._is_endless
        )
        repair = None if isinstance(error, Wrong) else self._repair(search, blame, cases)
        search.restore()
        if repair:
            finding: Finding | None = self._about_repair(repair, search)
            self.culprit = _call_within(repair.definition, blame)
        elif message:
            finding = Finding(kind, message)
        elif error:
            finding = self._about_error(error, search)
        else:
            finding = self._with_note(self._about_value(blame, referee))
        if not message and (on_tool := self._blamed_on_tool(finding)):
            finding = on_tool
            repair = None
        if not message and (mistake := self._known_mistake(cases, repair)):
            finding = _with_mistake(finding, mistake)
        return replace(
            self.counterexample(),
            finding=finding,
            trace=self._trace_lines(),
            repair=repair.lines if repair else "",
        )

    @cached_property
    def trace(self) -> Trace | None:
        """The student's own calls on this input. None if they would not end."""
        if fatal_error(self._actual.error, self._program):
            return None
        return self._program.load(self._runner).trace(self._task, self._args, self._runner)

    # The facts.

    def _show(self, value: Any, width: int = WIDTH) -> str:
        return show_value(self._program, value, width)

    @property
    def _is_endless(self) -> bool:
        return isinstance(self._actual.error, RecursionError | TooSlow)

    @property
    def _is_name_missing(self) -> bool:
        error = self._actual.error
        return error is not None and bool(self._program.missing_name(error))

    def _facts(self) -> list[str]:
        """What was expected, what came instead, and what was printed."""
        lines = []
        if not fatal_error(self._actual.error, self._program):
            lines.append(f"expected {self._show(self._expected, 4 * WIDTH)}")
            lines.append(f"got      {self._what_came()}")
            lines += self._difference()
        printed = self._actual.printed.splitlines()
        if len(printed) > _LINES_PRINTED:
            printed = [*printed[:_LINES_PRINTED], "…"]
        for number, line in enumerate(printed):
            label = "" if number else "printed"
            lines.append(f"{label:9}{shortened(line)}")
        return lines

    def _what_came(self) -> str:
        error = self._actual.error
        if error is None:
            return self._show(self._actual.value, 4 * WIDTH)
        if isinstance(error, RecursionError):
            return "a recursion that goes too deep"
        headline = without_addresses(self._program.headline(error))
        return _STOCK_ADVICE.sub("", headline)

    def _difference(self) -> list[str]:
        is_set = isinstance(self._expected, set | frozenset)
        if is_set and isinstance(self._actual.value, tuple | list):
            repeats = about_repeats(self._actual.value, self._program)
            return [repeats] if repeats else []
        if self._actual.error or len(repr(self._expected)) < _LONG_VALUE:
            return []
        if loose(self._actual.value) == loose(self._expected):
            return []  # Only the kinds differ, and the finding says which.
        found = differing_part(self._actual.value, self._expected, self._program.agrees)
        actual = self._show_part(found.actual)
        expected = self._show_part(found.expected)
        if not found.path or actual == expected:
            return []
        place = " of ".join(f"item {index + 1}" for index in reversed(found.path))
        return [f"They first differ at {place}: expected {expected}, got {actual}."]

    def _show_part(self, part: Any) -> str:
        return "nothing more" if part is ... else self._show(part)

    def _trace_lines(self) -> list[str]:
        if not self.trace or self._task.run or self.trace.count < 2 or self._is_endless:
            return []
        return trace_lines(self._program, self.trace, self.culprit)

    def _known_mistake(self, cases: list[Arguments], repair: Repair | None) -> str:
        """Its message, unless the repair names a slip of its own, which may be another cause."""
        mistake = known_mistake(self._task, self._model, self._program, self._runner, cases)
        if mistake is None:
            return ""
        if repair and repair.edit.slip and not is_written_in(mistake, self._program):
            return ""
        return in_language(self._program.language, mistake.message)

    # A cause that a repair confirms.

    def _repair(
        self, search: RepairSearch, blame: Blame | None, cases: list[Arguments]
    ) -> Repair | None:
        """Search the blamed function and its helpers, and then those that gave it its input."""
        definitions = search.editor.definitions
        ran = self._definitions_run(definitions)
        functions = {}
        # A helper that calls these may be the one whose own call was forgotten.
        helpers = [each for each in definitions if _calls_into(each, ran)]
        for definition in [*_reachable(ran, definitions), *helpers]:
            functions.update(definition.functions)
        groups = [ran]
        if blame and blame.call:
            suspects = _holding([blame.call, *blame.unjudged], definitions)
            groups = [suspects, [each for each in ran if each not in suspects]]
        for suspects in groups:
            if repairs := search.likeliest(suspects, functions):
                watch = ClauseWatch(search, self._program.language, self._task, self._runner, cases)
                return watch.likelier_move(suspects, repairs) or agreed(repairs)
        return None

    def _definitions_run(self, definitions: list[Definition]) -> list[Definition]:
        if self.trace:
            return _holding(list(every_call(self.trace.calls)), definitions)
        if self._task.run:
            return definitions
        name = self._task.identifier
        own = [each for each in definitions if name in map(identifier, each.functions)]
        return _reachable(own, definitions)

    def _probe(self, search: RepairSearch) -> Probe:
        return Probe(search.editor, self._program.language, search.try_first)

    def _about_repair(self, repair: Repair, search: RepairSearch) -> Finding:
        edit = repair.edit
        sentences = []
        expression = _expression_at(edit.span, repair.definition)
        is_plain = not edit.slip and not (expression and expression.is_test)
        if expression and expression.parent and expression.parent.is_test and is_plain:
            expression = expression.parent  # What a test needs is plainer than what its part does.
            text = replaced(expression.span, (edit.span, edit.text))
            edit = edit._replace(span=expression.span, text=text)
        if expression and edit.is_expression:
            probe = self._probe(search)
            before = probe.visits(repair.definition, expression, expression.text)
            after = probe.visits(repair.definition, expression, edit.text)
            found = first_difference(before, after, expression.is_test)
            if found and (found[0].value or not edit.slip):
                clause = self._comparison(*found, expression.is_test)
                sentences.append(_sentence(found[0], probe.variables_in(expression), clause))
        if edit.slip:
            sentences.append(edit.slip)
        elif self._is_name_missing and (note := self._note()):
            sentences.append(note)
        message = "\n".join(sentences) or "With a small change to this, every case passes."
        error = self._actual.error
        if isinstance(error, TooSlow):
            message = f"This was still running after {error}.\n{message}"
        kind: Kind = "error" if error else "value"
        if self._is_endless:
            kind = "limit"
        return Finding(kind, message, self._own(edit.fault or edit.span))

    def _comparison(self, actual: Visit, needed: Visit, is_test: bool) -> str:
        value, wanted = contrasted(actual.value or "", needed.value or "")
        if is_test:
            wanted = "true" if needed.is_true else "false"
        if actual.value is None:
            trouble = "never ends" if self._is_endless else "stops with the error"
            if is_test:
                return f"this test {trouble}, but it needs to be {wanted}."
            return f"this {trouble}, but {wanted} is needed here."
        if is_test:
            return (
                f"this test is {'true' if actual.is_true else 'false'}, but needs to be {wanted}."
            )
        return f"this is {value}, but {wanted} is needed here."

    # What is certain without a repair.

    def _about_error(self, error: BaseException, search: RepairSearch) -> Finding | None:
        if isinstance(error, RecursionError):
            return self._about_runaway()
        words = self._note()
        span = self._own(place_of(error)[0])
        if span is None:
            return Finding("error", without_addresses(words)) if words else None
        if in_macro := about_macro_use(span):
            return Finding("error", in_macro, span)
        message = "The error happens here."
        for definition in search.editor.definitions:
            if expression := _expression_at(span, definition):
                probe = self._probe(search)
                visits = probe.visits(definition, expression, expression.text)
                unended = [visit for visit in visits if visit.value is None]
                if unended and (names := probe.variables_in(expression)):
                    message = _sentence(unended[-1], names, "the error happens here.")
        return Finding("error", without_addresses(f"{message}\n{words}".strip()), span)

    def _blamed_on_tool(self, finding: Finding | None) -> Finding | None:
        given_code = self._model.given_code(self._program.language.suffix)
        place = finding.span if finding else None
        note = self._note()
        return blame_on_tool(self._task, self._program, given_code, self._runner, place, note)

    def _about_runaway(self) -> Finding | None:
        path = unfinished(self.trace.calls if self.trace else [])[:_RUNAWAY_CALLS]
        own = [call for call in path if call.function == path[-1].function]
        shown = [show_call(self._program, call) for call in own]
        for (outer, inner), text in zip(pairwise(own), shown, strict=False):
            if outer.args == inner.args:
                message = f"{text} leads to the very same call again, here."
                return Finding("limit", message, self._own(inner.site))
        if len(own) < 4:
            return None
        return Finding("limit", f"The calls go {', '.join(shown[:4])}, and so on.")

    def _about_value(self, blame: Blame | None, referee: Referee) -> Finding | None:
        actual = self._actual.value
        if loose(actual) == loose(self._expected):
            words = self._program.about_kind(actual, self._expected)
            return Finding("value", words) if words else None
        if not (self.trace and blame and blame.call and blame.call.returned):
            return None
        call = blame.call
        if not referee.has_models_contract(call, self.trace.calls):
            return None
        if not all(_is_part_of(inner, call) for inner in blame.unjudged):
            return None  # The fault may as well be in one of those.
        code_for = self._program.code_for
        result = self._program.as_data(call.result)
        value, expected = contrasted(code_for(result), code_for(blame.expected))
        if value == expected:
            return None
        self.culprit = call
        opening = f"{show_call(self._program, call)} should give {expected}"
        if call.exit is None:
            return Finding("value", f"{opening}, but it gives {value}.")
        message = (
            f"{opening}, but it returns this, which is {value}.\n"
            f"The fault is here, or in the code of {call.function.name} that leads here."
        )
        return Finding("value", message, self._own(call.exit))

    def _note(self) -> str:
        note = note_on(self._actual, self._expected, self._program)
        return note or self._program.in_plain_words(self._actual, self._show)

    def _with_note(self, finding: Finding | None) -> Finding | None:
        """Add what a beginner may not see in the wrong value itself."""
        note = self._note()
        if not note:
            return finding
        if finding is None:
            return Finding("value", note)
        return replace(finding, message=f"{finding.message}\n{note}")

    def _own(self, span: Span | None) -> Span | None:
        """The same place in the answer's whole text. None if it is in some other code."""
        if span is None or span.source.name != self._program.filename:
            return None
        return span._replace(source=SourceText(self._program.source, self._program.filename))


def _sentence(visit: Visit, names: list[str], clause: str) -> str:
    """A clause, after the values of these variables, or else of the function's parameters."""
    names = [name for name in names if name in visit.variables] or list(visit.variables)
    values = {name: shortened(visit.variables[name], WIDTH * 2 // 3) for name in names}
    known = [f"{name} = {value}" for name, value in values.items()]
    if not known:
        return clause[0].upper() + clause[1:]
    return f"With {' and '.join(known[:3])}, {clause}"


def _with_mistake(finding: Finding | None, mistake: str) -> Finding:
    if finding is None:
        return Finding("mistake", mistake)
    return Finding("mistake", f"{finding.message}\n{mistake}", finding.span)


def _expression_at(span: Span, definition: Definition) -> Expression | None:
    for expression in definition.expressions:
        if (expression.span.start, expression.span.end) == (span.start, span.end):
            return expression
    return None


def _contains(outer: Span | None, inner: Span | None) -> bool:
    """As `Span.holds`, for spans that may come from two readings of one file."""
    if outer is None or inner is None or outer.source.name != inner.source.name:
        return False
    return outer.start <= inner.start and inner.end <= outer.end


def _is_part_of(inner: Call, outer: Call) -> bool:
    """Is it the call of a function without a name, which is written inside the other's?"""
    return inner.function.is_anonymous and _contains(outer.function.span, inner.function.span)


def _holding(calls: list[Call], definitions: list[Definition]) -> list[Definition]:
    """The definitions in which the functions of these calls are written."""
    spans = [function.span for function in {call.function for call in calls}]
    return [each for each in definitions if any(_contains(each.span, span) for span in spans)]


def _names_used(definition: Definition) -> set[str]:
    return {each.operator_name or each.text for each in definition.expressions}


def _calls_into(definition: Definition, others: list[Definition]) -> bool:
    return any(_names_used(definition) & set(other.functions) for other in others)


def _reachable(start: list[Definition], definitions: list[Definition]) -> list[Definition]:
    """These definitions, and those that they name, directly or not."""
    found = list(start)
    for definition in found:
        for other in definitions:
            if other not in found and _calls_into(definition, [other]):
                found.append(other)
    return found


def _call_within(definition: Definition, blame: Blame | None) -> Call | None:
    """The innermost wrong call of a function that this definition holds."""
    if blame is None or blame.call is None:
        return None
    for call in reversed([*blame.callers, blame.call]):
        if _contains(definition.span, call.function.span):
            return call
    return blame.call
