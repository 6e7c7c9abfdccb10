"""Judging an answer: a verdict for each task."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from typing import NamedTuple

from shtml.labs.diagnosis import crash, fatal_error
from shtml.labs.explaining import Failure, recorded_calls
from shtml.labs.form import Lab, Task, Unwritten
from shtml.labs.loading import Program, Skipped
from shtml.labs.models import Arguments, LiveModel, Model, Result
from shtml.labs.rules import broken_rule
from shtml.labs.running import SECONDS_PER_CALL, Outcome, Runner, TooSlow, is_scheme
from shtml.web.options import web_defaults

STATE = "Something is kept from one call to the next, such as a global or a default argument."


class Verdict(NamedTuple):
    task: str  # Empty for a remark on the file as a whole.
    passed: bool
    lines: list[str]
    mistake: str = ""  # What an instructor's tally counts.


def judge(lab: Lab, source: str, filename: str) -> Iterator[Verdict]:
    """A verdict for each task of a lab, with any remarks."""
    return Judge(LiveModel(lab), Program(source, filename), Runner()).verdicts(lab.tasks)


class Judge:
    def __init__(self, model: Model, program: Program, runner: Runner) -> None:
        self._model, self._program, self._runner = model, program, runner
        self.failures: dict[str, Failure] = {}  # For each task that has been shown a wrong input.

    def verdicts(
        self, tasks: Sequence[Task], stuck: Container[int] = (), note: Callable[[int], object] = id
    ) -> Iterator[Verdict]:
        """`note` is told each top-level line before it runs, and `stuck` ones are skipped."""
        program, all_passed, printed = self._program, True, False
        with web_defaults(offline=True, archive=None):
            program.load(self._runner, stuck, note)
            yield from (Verdict("", True, self._skipped(each)) for each in program.skipped)
            printed = bool(program.printed)
            for task in tasks:
                trial = _Trial(task, self._model, program, self._runner)
                verdict = trial.verdict()
                self.failures |= {task.label: trial.shown} if trial.shown else {}
                yield verdict
                all_passed &= verdict.passed
                printed |= verdict.passed and any(outcome.printed for outcome in trial.outcomes)
        if printed:
            yield Verdict("", True, ["Your code prints. Only what it returns counts."])
        for hint in [] if all_passed else program.language.hints(program.source):
            yield Verdict("", True, [f"Hint: {hint}"])

    def _skipped(self, part: Skipped) -> list[str]:
        filename, heading = (
            self._program.filename,
            f"Skipped line {part.line}, and went on with the rest.",
        )
        if part.error is None:
            return [
                heading,
                f"It ended its process, or was still running after {SECONDS_PER_CALL} seconds.",
            ]
        told = fatal_error(part.error, filename)
        return [heading, *([told] if told else crash(part.error, filename, []))]


class _Trial:
    """One task, tried on a module that is loaded for it alone."""

    def __init__(self, task: Task, model: Model, program: Program, runner: Runner) -> None:
        self.task, self.model, self.program, self.runner = task, model, program, runner
        self.module = program.load(runner)
        self.outcomes: list[Outcome] = []
        self.tried: list[Arguments] = []
        self.failures: dict[str, tuple[Arguments, Outcome]] = {}
        self.shown: Failure | None = None
        self.is_hopeless = False  # Further tries would teach nothing, or take too long.

    def verdict(self) -> Verdict:
        task = self.task
        if not task.run and not self.is_defined():
            name = self.program.language.show_name(task.identifier)
            lines = [
                each.line
                for each in self.program.skipped
                if re.match(rf"\W*\w+\W+{re.escape(name)}(?![\w-])", each.text)
            ]
            return self.failed(
                f"{name} has an error that keeps it from loading; see line {lines[0]}."
                if lines
                else f"There is no function called {name}."
                + " The library's does not count." * hasattr(self.module, task.identifier)
            )
        for args in task.examples:
            self.fails(args)
        cases = [] if self.is_hopeless else self.model.cases(task)
        if not self.failures and any(map(self.fails, cases[len(task.examples) :])):
            self.model.shrink(task, self.fails)
        if self.failures:
            return self.explain(cases)
        calls = (
            recorded_calls(task, self.module, self.runner, task.examples[-1]) if task.tail else []
        )
        if broken := broken_rule(task, self.program, self.outcomes, calls):
            return self.failed(f"The answers are right, but {broken}")
        return Verdict(task.label, True, [f"✓ {task.label}"])

    def is_defined(self) -> bool:
        """The library's function of that name is no answer, though an import may give it."""
        name = self.task.identifier
        if (found := getattr(self.module, name, None)) is None:
            return False
        home = getattr(found, "__module__", None) or ""
        if is_scheme(self.module):
            return home == "answer"
        return not (home.startswith("shtml.") and getattr(found, "__name__", "") == name)

    def fails(self, args: Arguments) -> bool:
        if repr(args) in self.failures or self.is_hopeless:
            return repr(args) in self.failures
        self.outcomes.append(got := self.runner.call(self.task, self.module, args, watched=True))
        self.tried.append(args)
        if not self.is_right(args, got):
            self.failures[repr(args)] = (args, got)
            self.is_hopeless = isinstance(got.error, TooSlow | MemoryError | SystemExit | Unwritten)
        return repr(args) in self.failures

    def is_right(self, args: Arguments, got: Outcome) -> bool:
        expected = Result(self.model.expected(self.task, args))
        return Result.of(got).is_like(expected, is_scheme(self.module))

    def failed(self, message: str) -> Verdict:
        return Verdict(self.task.label, False, [f"✗ {self.task.label}", message], message)

    def explain(self, cases: list[Arguments]) -> Verdict:
        """By the smallest input that fails in a fresh load too."""
        smallest = [self.failures[key] for key in sorted(self.failures, key=len)]
        if self.is_hopeless:
            args, got = list(self.failures.values())[-1]
            if isinstance(got.error, Unwritten):
                return self.failed(fatal_error(got.error, self.program.filename))._replace(
                    mistake="Not written yet."
                )
            return self.failure(args, got, cases)
        for args, _ in smallest[:20]:
            self.module = self.program.load(self.runner)
            got = self.runner.call(self.task, self.module, args, watched=True)
            if not self.is_right(args, got):
                return self.failure(args, got, cases)
        return self.kept_state(*smallest[0])

    def failure(self, args: Arguments, got: Outcome, cases: list[Arguments]) -> Verdict:
        self.shown = failure = Failure(self.task, self.model, self.program, self.runner, args, got)
        told, mistake = failure.explanation(cases)
        return Verdict(self.task.label, False, [*failure.facts(), *told], mistake)

    def kept_state(self, args: Arguments, got: Outcome) -> Verdict:
        """Each input passes by itself, so find the one call that spoils a later one."""
        lines = ["It is right in a fresh load, but not after other calls.", STATE]
        for earlier in [args, *self.tried[:30]]:
            module = self.program.load(self.runner)
            self.runner.call(self.task, module, earlier)
            if not self.is_right(args, again := self.runner.call(self.task, module, args)):
                shown = Failure(
                    self.task, self.model, self.program, self.runner, earlier, got
                ).arguments()
                lines[0], got = (
                    f"It is right in a fresh load, but not after a call on {shown}.",
                    again,
                )
                break
        facts = Failure(self.task, self.model, self.program, self.runner, args, got).facts()
        return Verdict(self.task.label, False, [*facts, *lines], STATE)
