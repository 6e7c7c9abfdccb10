"""Judging an answer: finding its smallest failing input, and naming its mistake."""

import copy
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

from shtml.errors import ShtmlError
from shtml.labs.diagnosis import crash, fatal_error, usual_mistake
from shtml.labs.form import Lab, Task, Unwritten, Wrong
from shtml.labs.running import Outcome, TooSlow, attempt, execute
from shtml.language import HY, language_of_file
from shtml.tree.plain import plain
from shtml.web.options import web_defaults
from shtml.writers.short import short

_GENERATED, _WIDTH = 150, 84


class Verdict(NamedTuple):
    task: str  # Empty for a remark on the file as a whole.
    passed: bool
    lines: list[str]
    mistake: str = ""  # What an instructor's tally counts.


def judge(lab: Lab, source: str, filename: str) -> Iterator[Verdict]:
    """A verdict for each task, or one that says why none can be tried; then any remarks."""
    all_passed = True
    for verdict in _verdicts(lab, source, filename):
        all_passed &= verdict.passed
        yield verdict
    if not all_passed:
        for hint in language_of_file(filename).hints(source):
            yield Verdict("", True, [f"Hint: {hint}"])


def _verdicts(lab: Lab, source: str, filename: str) -> Iterator[Verdict]:
    with web_defaults(offline=True, archive=None):
        model = execute(lab.solution("py"), "<solution>")
        if language_of_file(filename) is HY:  # Hy's first compilation is not the student's time.
            execute("(import shtml.scheme)", "<warm-up>.hy")
        loading = attempt(lambda: execute(source, filename))
        if loading.error:
            told = fatal_error(loading.error, filename)
            if isinstance(loading.error, Unwritten):
                told += " Or take out the call at the top level of the file, which reaches it."
            lines = [told] if told else crash(loading.error, filename, [])
            yield Verdict(
                "", False, ["✗ The file does not load.", *lines], "The file does not load."
            )
            return
        printed = loading.printed
        for task in lab.tasks:
            trial = _Trial(lab, task, model, loading.value, filename)
            yield trial.verdict()
            printed |= any(outcome.printed for outcome in trial.outcomes)
        if printed:
            yield Verdict(
                "", True, ["Your code prints. That is not shown; only what it returns counts."]
            )


class _Trial:
    def __init__(
        self, lab: Lab, task: Task, model: ModuleType, answer: ModuleType, filename: str
    ) -> None:
        self.lab, self.task, self.filename = lab, task, filename
        self.model, self.answer = model, answer
        self.label = task.label
        self.outcomes: list[Outcome] = []
        self.failures: dict[str, tuple[tuple[Any, ...], Any, Outcome]] = {}
        self.is_hopeless = False  # Further tries would teach nothing, or take too long.

    def verdict(self) -> Verdict:
        if not self.task.run and not hasattr(self.answer, self.task.name):
            name = language_of_file(self.filename).show_name(self.task.name)
            return self.failed(f"There is no function called {name}.")
        for args in self.task.examples:
            self.fails(args)
        if self.task.inputs is not None and not self.is_hopeless:
            self.search()
        if self.failures:
            return self.explain(*self.failures[min(self.failures, key=len)])
        if broken := self.broken_rule():
            return self.failed(f"The answers are right, but {broken}")
        return Verdict(self.label, True, [f"✓ {self.label}"])

    def search(self) -> None:
        from hypothesis import HealthCheck, Phase, find, settings
        from hypothesis.errors import Flaky, NoSuchExample

        chosen = settings(
            max_examples=_GENERATED,
            database=None,
            deadline=None,
            phases=[Phase.generate, Phase.shrink],
            suppress_health_check=list(HealthCheck),
        )
        with suppress(NoSuchExample, Flaky):  # What fails is noted as it is met.
            find(self.task.inputs, self.fails, settings=chosen, random=Random(0))

    def call(self, module: ModuleType, args: tuple[Any, ...]) -> Outcome:
        task, given = self.task, copy.deepcopy(args)

        def job() -> Any:
            value = task.run(module, *given) if task.run else getattr(module, task.name)(*given)
            value = list(value) if isinstance(value, Iterator) else value
            if given != args:
                raise Wrong("The argument was changed in place. Build a new value instead.")
            return plain(value)

        return attempt(job, self.filename if module is self.answer else "", task.banned)

    def fails(self, args: tuple[Any, ...]) -> bool:
        if repr(args) in self.failures or self.is_hopeless:
            return repr(args) in self.failures
        expected = self.call(self.model, args)
        if expected.error:
            raise ShtmlError(f"the lab's own solution fails on {args!r}: {expected.error!r}")
        self.outcomes.append(got := self.call(self.answer, args))
        if not _alike(got, expected):
            self.failures[repr(args)] = (args, expected.value, got)
            self.is_hopeless = isinstance(got.error, TooSlow | MemoryError | SystemExit | Unwritten)
        return repr(args) in self.failures

    def broken_rule(self) -> str:
        task, outcomes = self.task, self.outcomes
        if name := next((outcome.banned for outcome in outcomes if outcome.banned), None):
            return f"this task is to do without {name}."
        if not task.loops and any(outcome.looped for outcome in outcomes):
            return "this task is to do without loops."
        if task.recursive and not any(outcome.recurred for outcome in outcomes):
            return "this task asks for recursion, written in this file."
        if task.uses and not any(outcome.used(task.uses) for outcome in outcomes):
            return f"this task is to be done with {getattr(task.uses, '__name__', task.uses)}."
        return ""

    def failed(self, message: str) -> Verdict:
        return Verdict(self.label, False, [f"✗ {self.label}", message], message)

    def explain(self, args: tuple[Any, ...], expected: Any, got: Outcome) -> Verdict:
        if isinstance(got.error, Unwritten):
            return self.failed(fatal_error(got.error, self.filename))._replace(
                mistake="Not written yet."
            )
        lines = [f"✗ {self.label} on {' '.join(short(arg, _WIDTH) for arg in args)}"]
        if message := fatal_error(got.error, self.filename):
            return Verdict(
                self.label, False, [*lines, message], re.sub(r" on line \d+", "", message)
            )
        message = self.known_mistake(args, got) or usual_mistake(args, expected, got, self.filename)
        lines.append(f"expected {short(expected, 4 * _WIDTH)}")
        if got.error:
            what, *where = crash(got.error, self.filename, list(vars(self.answer)))
            what = "RecursionError" if isinstance(got.error, RecursionError) else what
            lines += [f"got      {what}", *(f"         {line}" for line in where)]
        else:
            lines.append(f"got      {short(got.value, 4 * _WIDTH)}")
        other = (
            f"{type(got.error).__name__} was raised." if got.error else "Some other wrong answer."
        )
        return Verdict(self.label, False, lines + [message] * bool(message), message or other)

    def known_mistake(self, args: tuple[Any, ...], got: Outcome) -> str:
        """The lab's wrong answer that fails here in the same way, and is most alike elsewhere.

        Only the inputs count on which one of the two is wrong, since right answers are all alike.
        """
        inputs = [args, *(example for example in self.task.examples if example != args)]
        right = [self.call(self.model, given) for given in inputs]
        theirs = [got, *(self.call(self.answer, given) for given in inputs[1:])]
        best, message = 0.99 if got.error else 0.5, ""
        for mistake in self.task.mistakes:
            wrong = execute(self.lab.with_mistake(mistake), "<mistake>")
            if _alike(self.call(wrong, args), got):
                ours = [self.call(wrong, given) for given in inputs]
                agreed = [
                    _alike(our, their)
                    for our, their, model in zip(ours, theirs, right, strict=True)
                    if not (_alike(our, model) and _alike(their, model))
                ]
                if agreed and (share := sum(agreed) / len(agreed)) > best:
                    best, message = share, mistake.message
        return message


def _alike(one: Outcome, other: Outcome) -> bool:
    if isinstance(one.value, float) and isinstance(other.value, float):
        return math.isclose(one.value, other.value, abs_tol=1e-12)
    return type(one.error) is type(other.error) and bool(one.value == other.value)
