"""Testing a lab's cases: which mutations of the model answer pass them all?"""

import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple

from shtml.labs.form import Lab, Task
from shtml.labs.format.definitions import reached_from
from shtml.labs.format.lisp_mutations import lisp_mutations
from shtml.labs.format.mutations import Mutation
from shtml.labs.format.python_mutations import python_mutations
from shtml.labs.format.student_parts import ModelAnswer
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import SECONDS_PER_CALL, Outcome, Runner, TooSlow
from shtml.labs.run.models import LiveModel
from shtml.labs.run.program import Arguments, Instance
from shtml.language.files import read_code
from shtml.web.options import web_defaults

MAX_MUTATIONS = 200  # In each language.
# Many mutants never end. On each case one gets a few times the first of these that the model needs.
_STEP_LIMITS = (1_000, 10_000, 100_000, 1_000_000)
_MARGIN = 4
_MAX_MEMORY = 3 * 2**30
_MUTANT = "<mutant>"
_MARKS = re.compile(r"<<|>>|[#;]+ *blank\b.*")


class Survivors(NamedTuple):
    """What came of the mutations in one language."""

    suffix: str
    tried: int
    mutations: list[Mutation]  # Those that no case catches, in the order of the text.


def survivors(lab: Lab) -> Iterator[Survivors]:
    """Try the mutations of each model answer. Hy's are left out if there are Python's."""
    model = LiveModel(lab)
    with web_defaults(offline=True, archive=None):
        cases = {task.name: model.cases(task) for task in lab.tasks}
    for suffix in lab.suffixes:
        if suffix != "hy" or "py" not in lab.suffixes:
            with web_defaults(offline=True, archive=None):
                found = _Trial(ModelAnswer(lab, suffix), model, cases).survivors()
            yield found


def lines_in_file(code: str, path: Path) -> dict[int, int]:
    """For each line of a model answer, its number in the file where it was written with blanks."""

    def unmarked(text: str) -> list[str]:
        return [_MARKS.sub("", line).strip() for line in text.splitlines()]

    matcher = SequenceMatcher(None, unmarked(code), unmarked(read_code(path)), autojunk=False)
    lines = {}
    for in_code, in_file, count in matcher.get_matching_blocks():
        for offset in range(1, count + 1):
            lines[in_code + offset] = in_file + offset
    return lines


class _Trial:
    """The mutations of the model answer in one language."""

    def __init__(
        self, answer: ModelAnswer, model: LiveModel, cases: dict[str, list[Arguments]]
    ) -> None:
        self.answer = answer
        self.model = model
        self.cases = cases
        self.original = self.load(answer.source.text, Runner())

    def survivors(self) -> Survivors:
        mutations = [each for each in self.mutations() if self.tasks_at(each)]
        if len(mutations) > MAX_MUTATIONS:
            stride = len(mutations) / MAX_MUTATIONS
            mutations = [mutations[int(number * stride)] for number in range(MAX_MUTATIONS)]
        return Survivors(self.answer.suffix, len(mutations), [*filter(self.survives, mutations)])

    def mutations(self) -> list[Mutation]:
        """Those in the functions that the student writes, each once."""
        if self.answer.suffix == "py":
            found = python_mutations(self.answer.source)
        else:
            found = lisp_mutations(self.answer.source, self.answer.suffix)
        spans = [definition.span for definition in self.answer.withheld]
        by_code = {each.code: each for each in found if any(s.holds(each.span) for s in spans)}
        by_code.pop(self.answer.source.text, None)
        return sorted(by_code.values(), key=lambda mutation: mutation.span.start)

    def tasks_at(self, mutation: Mutation) -> list[Task]:
        """The tasks that may run the changed code."""
        tasks = []
        for task in self.answer.lab.tasks:
            needed = reached_from(self.answer.entries(task), self.answer.definitions)
            if any(definition.span.holds(mutation.span) for definition in needed):
                tasks.append(task)
        return tasks

    def survives(self, mutation: Mutation) -> bool:
        mutant = self.load(mutation.code, self.limited(_STEP_LIMITS[-2]))
        for task in self.tasks_at(mutation):
            if not all(self.passes(mutant, task, args) for args in self.cases[task.name]):
                return False
        return True

    def load(self, code: str, runner: Runner) -> Instance:
        return read_answer(code, f"{_MUTANT}.{self.answer.suffix}", self.answer.lab.home).load(
            runner
        )

    def passes(self, mutant: Instance, task: Task, args: Arguments) -> bool:
        for steps in _STEP_LIMITS:
            actual = mutant.call(task, args, self.limited(steps * _MARGIN))
            if not isinstance(actual.error, TooSlow):
                break
            if not self.original.call(task, args, self.limited(steps)).error:
                return False
        return self.model.expected(task, args, mutant.program).is_met_by(actual, mutant.program)

    def limited(self, steps: int) -> Runner:
        if self.answer.suffix == "scm":
            return Runner(memory=_MAX_MEMORY, steps=steps)
        return _LineCounter(memory=_MAX_MEMORY, steps=steps)


@dataclass
class _LineCounter(Runner):
    """Python has no steps to count, so this counts the lines of the mutant that run."""

    def attempt(self, job: Callable[[], Any], seconds: float = SECONDS_PER_CALL) -> Outcome:
        lines_run = 0

        def count(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal lines_run
            if not frame.f_code.co_filename.startswith(_MUTANT):
                return None
            lines_run += 1
            if lines_run > self.steps:
                raise TooSlow(f"{self.steps:,} lines")
            return count

        def counted() -> Any:
            earlier = sys.gettrace()
            sys.settrace(count)
            try:
                return job()
            finally:
                sys.settrace(earlier)

        return super().attempt(counted, seconds)
