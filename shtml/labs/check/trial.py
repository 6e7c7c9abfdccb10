"""Trying one task of an answer: on each of its cases, and then against its rules."""

from collections.abc import Iterable
from typing import NamedTuple

from shtml.labs.form import Task, Unwritten
from shtml.labs.run import rules
from shtml.labs.run.conduct import Conduct
from shtml.labs.run.limits import Outcome, Runner, TooSlow
from shtml.labs.run.models import Model
from shtml.labs.run.program import Arguments, Instance, Program
from shtml.labs.run.rules import Breach
from shtml.labs.run.stand_ins import StandIns, macros_within_reach
from shtml.labs.run.values import exact_repr

_FRESH_LOADS = 30  # For how many cases the answer is loaded again, to empty any cache of its own.


class Try(NamedTuple):
    """One call of an answer: its arguments, and what came of it."""

    args: Arguments
    outcome: Outcome


class Trial:
    """One task, tried on an instance that is loaded for it alone. `run` does the trying."""

    def __init__(
        self,
        task: Task,
        model: Model,
        program: Program,
        runner: Runner,
        stand_ins: StandIns | None = None,
    ) -> None:
        self.task = task
        self.model = model
        self.program = program.with_stand_ins(stand_ins.functions_for) if stand_ins else program
        self.runner = runner
        self.stand_ins = stand_ins
        self.instance = self.program.load(runner)
        self.is_defined = bool(task.run) or self.instance.defines(task.identifier)
        self.tries: list[Try] = []
        self.wrong: dict[str, Try] = {}  # By the `exact_repr` of the arguments.
        self.is_undecided = False  # Did it fail a case for which a stand-in may be to blame?
        self.is_hopeless = False  # Further tries would teach nothing, or take too long.
        self.breach: Breach | None = None

    @property
    def passed(self) -> bool:
        return self.is_defined and not (self.wrong or self.is_undecided or self.breach)

    def run(self) -> "Trial":
        """Try every example, and then the other cases until one fails."""
        if not self.is_defined:
            return self
        for args in self.task.examples:
            self.fails(args)
        if self.wrong:
            return self
        cases = self.model.cases(self.task)
        for args in cases[len(self.task.examples) :]:
            if self.fails(args):
                break
        if self.passed and rules.has_rules(self.task):
            self.breach = self._broken_rule(cases)
        return self

    def fails(self, args: Arguments) -> bool:
        """Try one case, and keep what came of it. Is the answer to blame for a wrong result?"""
        key = exact_repr(args)
        if key in self.wrong or self.is_hopeless:
            return key in self.wrong
        outcome = self._call(args)
        self.tries.append(Try(args, outcome))
        if self.is_right(args, outcome):
            return False
        self.is_hopeless = is_hopeless(outcome)
        if self.stand_ins and self.stand_ins.is_in_doubt:
            self.is_undecided = True
            return False
        self.wrong[key] = Try(args, outcome)
        return True

    def is_right(self, args: Arguments, outcome: Outcome) -> bool:
        expected = self.model.expected(self.task, args, self.program)
        return expected.is_met_by(outcome, self.program)

    def _call(self, args: Arguments) -> Outcome:
        """Call the answer on one case. Stand-ins may be retried with lists and tuples swapped."""
        stand_ins = self.stand_ins
        if stand_ins is None:
            return self.instance.call(self.task, args, self.runner)
        stand_ins.is_in_doubt = False
        outcome = self.instance.call(self.task, args, self.runner)
        if isinstance(outcome.error, TypeError | AttributeError) and not stand_ins.swaps_lists:
            # A list and a tuple are both right, and the caller may count on the student's choice.
            stand_ins.swaps_lists = True
            again = self.instance.call(self.task, args, self.runner)
            if not again.error:
                return again
            stand_ins.swaps_lists = False
        return outcome

    # The rules. To watch is slow, so the results were judged without it.

    def _broken_rule(self, cases: list[Arguments]) -> Breach | None:
        """Run the cases with a watcher, and return the first rule that is broken, or None."""
        task = self.task
        instance = self.program.load(self.runner)
        conducts = self._watch((instance, args) for args in cases)
        if breach := rules.forbidden_use(task, conducts):
            return breach
        if (task.recursive or task.tail) and (breach := self._lack_of_recursion(conducts, cases)):
            return breach
        language = self.program.language
        in_lab = self.program.names_defined_in(self.model.given_code(language.suffix))
        in_lab += [each.identifier for each in self.model.tasks]
        return rules.missing_use(task, conducts, language, in_lab)

    def _watch(self, calls: Iterable[tuple[Instance, Arguments]]) -> list[Conduct]:
        """Make each call with a watcher, and return the conduct of each. Stop if hopeless."""
        macros = macros_within_reach(self.task, self.program)
        conducts = []
        for instance, args in calls:
            outcome = instance.call(self.task, args, self.runner, watched=True)
            outcome.conduct.ran.update(other.identifier for other in self.stood_in)
            outcome.conduct.ran.update(macros)
            conducts.append(outcome.conduct)
            if is_hopeless(outcome):
                break
        return conducts

    @property
    def stood_in(self) -> list[Task]:
        """The tasks whose stand-ins were called."""
        return self.stand_ins.called if self.stand_ins else []

    def _lack_of_recursion(self, conducts: list[Conduct], cases: list[Arguments]) -> Breach | None:
        """Return the breach if the answer does not really recur on its input, or None."""
        for other in self.stood_in:  # A right answer to that task would have recurred for it.
            if other.tail or (other.recursive and not self.task.tail):
                return None
        if not rules.bounded_recursion(conducts):
            return None
        if len(conducts) < len(cases):  # The watching was cut short.
            return rules.missing_recursion(conducts)
        sample = cases[:: 1 + len(cases) // _FRESH_LOADS]
        conducts = conducts + self._watch((self.program.load(self.runner), args) for args in sample)
        if breach := rules.missing_recursion(conducts):
            return breach
        breach = rules.bounded_recursion(conducts)
        return breach if breach and self.model.recursion_grows(self.task) else None


def is_hopeless(outcome: Outcome) -> bool:
    """Return whether a call hit a limit, exited, or reached code that is not yet written."""
    return isinstance(outcome.error, TooSlow | MemoryError | SystemExit | Unwritten)
