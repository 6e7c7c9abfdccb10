"""Judging an answer: a verdict for each task.

A verdict depends on the answer and the lab alone, and not on which tasks were judged before it.
"""

import logging
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace

from shtml.labs.check.behaviour import behaviour
from shtml.labs.check.trial import Trial, Try
from shtml.labs.feedback.explanation import Failure
from shtml.labs.feedback.findings import Finding, Verdict, failure, remark
from shtml.labs.feedback.skipped_tasks import needed_skipped, remarks_on_skipped, undefined
from shtml.labs.form import Lab, Task
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Runner, TooSlow
from shtml.labs.run.models import LiveModel, Model
from shtml.labs.run.program import Arguments, Program
from shtml.labs.run.stand_ins import StandIns, tasks_within_reach
from shtml.web.options import web_defaults

STATE = "Something is kept from one call to the next, such as a variable outside the function."
STATE_IN_DEFAULT = "A default argument is kept in the same way."
_MAX_RETRIED = 20  # Of the inputs that failed, to find one that fails in a fresh load.
_MAX_EARLIER = 30  # Of the inputs that were tried, to find one that spoils a later call.

_log = logging.getLogger(__name__)


def judge(lab: Lab, source: str, filename: str) -> Iterator[Verdict]:
    """A verdict for each task of a lab, with any remarks."""
    return Judge(LiveModel(lab), read_answer(source, filename), Runner()).verdicts(lab.tasks)


def _offline() -> AbstractContextManager[None]:
    """A block in which an answer can load only the practice site.

    Never yield inside it: the setting would hold for the caller too, until the next verdict.
    """
    return web_defaults(offline=True, archive=None)


class Judge:
    """Decides whether a program passes each task, and explains each failure."""

    def __init__(self, model: Model, program: Program, runner: Runner) -> None:
        self._model = model
        self._program = program
        self._runner = runner
        self._is_wrong_by_name: dict[str, bool] = {}
        self.failures: dict[str, Failure] = {}  # For each task that has been shown a wrong input.

    def verdicts(
        self, tasks: Sequence[Task], stuck: Container[int] = (), note: Callable[[int], object] = id
    ) -> Iterator[Verdict]:
        """Yield a verdict for each task, with any remarks on the file as a whole.

        `note` is called with each top-level line number before it runs. Lines in `stuck` are
        skipped.
        """
        program = self._program
        with _offline():
            program.load(self._runner, stuck, note)
            remarks = list(remarks_on_skipped(program))
        yield from remarks
        all_passed = True
        printed = bool(program.printed)
        for task in tasks:
            with _offline():
                trial = self._trial(task)
                verdict = self._verdict(trial)
            yield replace(verdict, suffix=program.language.suffix)
            if not trial.passed:
                all_passed = False
            elif any(outcome.printed for _, outcome in trial.tries):
                printed = True
        if printed:
            yield remark("Your code prints. Only what it returns counts.")
        if not all_passed:
            for hint in program.language.hints(program.source):
                yield Verdict("", True, finding=Finding("doubt", f"Hint: {hint}"))

    # Pass or fail.

    def _trial(self, task: Task) -> Trial:
        """Return the trial that decides a task.

        If the answer fails and calls other tasks that are wrong, it is tried again with the model's
        functions standing in for those.
        """
        alone = self._run(task)
        if alone.passed:
            return alone
        wrong = [other for other in self._callees(alone) if self._is_wrong(other)]
        if not wrong:
            return alone
        helped = self._run(task, wrong)
        return helped if helped.stood_in else alone

    def _run(self, task: Task, replaced: Sequence[Task] = ()) -> Trial:
        stand_ins = StandIns(task, replaced, self._model) if replaced else None
        return Trial(task, self._model, self._program, self._runner, stand_ins).run()

    def _callees(self, trial: Trial) -> list[Task]:
        """Return the other tasks that the answer may call, or none if it is not defined."""
        if not trial.instance.defines(trial.task.identifier):
            return []
        return tasks_within_reach(trial.task, self._model.tasks, self._program)

    def _is_wrong(self, task: Task) -> bool:
        """Return whether a task fails even with stand-ins for the tasks that it calls.

        Two functions that are each written in terms of the other are not wrong in this sense. So
        neither has a stand-in, and they pass together or not at all.
        """
        if task.name not in self._is_wrong_by_name:
            trial = self._run(task)
            if not trial.passed and (callees := self._callees(trial)):
                trial = self._run(task, callees)
            self._is_wrong_by_name[task.name] = not trial.passed
        return self._is_wrong_by_name[task.name]

    # What to say.

    def _verdict(self, trial: Trial) -> Verdict:
        task = trial.task
        if not trial.is_defined:
            return undefined(task, trial.instance)
        if trial.wrong:
            digest = behaviour(trial)
            verdict = replace(self._explain(trial), behaviour=digest)
        elif trial.is_undecided:
            return self._waits_for_callees(trial)
        elif trial.breach:
            message = f"The answers are right, but {trial.breach.message}"
            verdict = failure(task.label, "rule", message, trial.breach.span)
        else:
            verdict = Verdict(task.label, True)
        return replace(verdict, stand_ins=[other.label for other in trial.stood_in])

    def _waits_for_callees(self, trial: Trial) -> Verdict:
        """The verdict when no stand-in could tell whether the caller is right."""
        task = trial.task
        for _, outcome in self._run(task).wrong.values():
            if verdict := needed_skipped(task, outcome, self._program):
                return verdict
        show = self._program.language.show_name
        names = " and ".join(show(other.identifier) for other in trial.stood_in)
        verb = "does" if len(trial.stood_in) == 1 else "do"
        message = f"It fails while it calls {names}, which {verb} not pass yet. Begin there."
        return failure(task.label, "undefined", message)

    def _explain(self, trial: Trial) -> Verdict:
        """Return the verdict on a wrong answer, for the smallest input that fails afresh.

        If no input fails in a fresh load, the verdict says that state is kept between calls.
        """
        task = trial.task
        is_generated = len(trial.tries) > len(task.examples)
        if is_generated and not trial.is_hopeless:
            self._model.shrink(task, trial.fails)
        last = list(trial.wrong.values())[-1]
        if isinstance(last.outcome.error, TooSlow | MemoryError):
            return self._show(trial, last)
        smallest = [trial.wrong[key] for key in sorted(trial.wrong, key=len)]
        if trial.is_hopeless:
            smallest.insert(0, last)
        for args, _ in smallest[:_MAX_RETRIED]:
            again = self._in_fresh_load(trial, args)
            if not trial.is_right(*again):
                return self._show(trial, again)
        return self._kept_state(trial, smallest[0])

    def _in_fresh_load(self, trial: Trial, args: Arguments) -> Try:
        """Load the answer again, and call it on `args` with a watcher.

        If that is too slow, call it once more without the watcher, which may be the cause.
        """
        program = trial.program
        outcome = program.load(self._runner).call(trial.task, args, self._runner, watched=True)
        if isinstance(outcome.error, TooSlow):
            outcome = program.load(self._runner).call(trial.task, args, self._runner)
        return Try(args, outcome)

    def _failure(self, trial: Trial, wrong: Try) -> Failure:
        return Failure(trial.task, self._model, trial.program, self._runner, *wrong)

    def _show(self, trial: Trial, wrong: Try) -> Verdict:
        """Return the verdict that explains one failing input, and note it in `failures`."""
        task = trial.task
        if verdict := needed_skipped(task, wrong.outcome, trial.program):
            return verdict
        shown = self._failure(trial, wrong)
        cases = self._model.cases(task)
        try:
            verdict = shown.verdict(cases)
        except Exception:  # The checker is at fault, but the input is still known to fail.
            _log.exception("The failure of %s could not be explained.", task.label)
            return shown.counterexample()
        self.failures[task.label] = shown
        return verdict

    def _kept_state(self, trial: Trial, wrong: Try) -> Verdict:
        """Return the verdict on an answer that is wrong only after other calls.

        It names the earlier call that causes the failure, if one can be found.
        """
        after = "other calls"
        for earlier in [wrong, *trial.tries[:_MAX_EARLIER]]:
            instance = trial.program.load(self._runner)
            instance.call(trial.task, earlier.args, self._runner)
            again = instance.call(trial.task, wrong.args, self._runner)
            if not trial.is_right(wrong.args, again):
                after = f"a call on {self._failure(trial, earlier).arguments()}"
                wrong = Try(wrong.args, again)
                break
        message = f"It is right in a fresh load, but not after {after}.\n{STATE}"
        if not self._program.language.has_own_names:
            message += f"\n{STATE_IN_DEFAULT}"
        counterexample = self._failure(trial, wrong).counterexample()
        return replace(counterexample, finding=Finding("state", message))
