"""What the checker may ask of a lab's model answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from random import Random
from typing import Any, NamedTuple

from shtml.errors import ShtmlError
from shtml.labs.form import Lab, Task
from shtml.labs.run.languages import read_answer
from shtml.labs.run.limits import Outcome, Runner
from shtml.labs.run.program import UNSEEN, Arguments, Instance, Program
from shtml.labs.run.values import agrees, as_data, exact_repr, loose, with_symbols_of

_GENERATED = 150  # How many inputs Hypothesis tries for one task.
# A model's recursion grows with its input if so many cases lead to so many numbers of calls.
_ENOUGH_GENERATED = 10
_ENOUGH_CALL_COUNTS = 6


class Unavailable(BaseException):
    """The model's value for a call is not to be had. No `except Exception` may hide that."""


class Serving(NamedTuple):
    """The model's functions, prepared for one load of an answer to call as stand-ins."""

    function: Callable[[str], Callable[..., Any] | None]  # That of an identifier, if it has one.
    is_same_language: bool


class Result(NamedTuple):
    """A value, or else the kind of the error that was raised."""

    value: Any
    error: str = ""

    @classmethod
    def of(cls, outcome: Outcome) -> "Result":
        return cls(outcome.value, outcome.error_kind)

    def is_like(self, other: "Result", program: Program) -> bool:
        """Return whether this result of `program` matches `other`, a result of a model."""
        return self.error == other.error and program.agrees(self.value, other.value)


class Expected(NamedTuple):
    """The right value for an answer in one language."""

    value: Any
    is_exact: bool  # Is it known which of its strings are symbols there?

    def is_met_by(self, outcome: Outcome, program: Program) -> bool:
        return not outcome.error and program.agrees(outcome.value, self.value, self.is_exact)


class Model(ABC):
    """A lab's model answer. A method gives None for what a packed lab did not record."""

    tasks: Sequence[Task]
    suffixes: list[str]  # Of the languages that it is written in. The first is the standard's.

    @abstractmethod
    def cases(self, task: Task) -> list[Arguments]:
        """The examples, and then generated inputs, the smallest first."""

    @abstractmethod
    def standard(self, task: Task, args: Arguments) -> Any:
        """What the standard model answer gives."""

    @abstractmethod
    def standard_in(self, suffix: str, task: Task, args: Arguments) -> Result | None:
        """The standard value, with symbols where the model answer in that language has them."""

    def expected(self, task: Task, args: Arguments, program: Program) -> Expected:
        """What this program must give."""
        if program.has_symbols:
            exact = self.standard_in(program.language.suffix, task, args)
            if exact:
                return Expected(exact.value, is_exact=True)
        return Expected(self.standard(task, args), is_exact=False)

    @abstractmethod
    def helper(self, name: str, parameters: Arguments | None, args: Arguments) -> Result | None:
        """Return the result of the model's function `name` on `args`, or None if unknown.

        If `parameters` is given, the function must have exactly those parameter names.
        """

    @abstractmethod
    def mistaken(self, task: Task, number: int, args: Arguments) -> Result | None:
        """What one of a task's known mistakes gives."""

    @abstractmethod
    def given_code(self, suffix: str) -> str:
        """Code that is known to be right: the model answer, or in a packed lab the starter."""

    @abstractmethod
    def recursion_grows(self, task: Task) -> bool:
        """Is it known that a task's cases take ever more recursive calls?"""

    def is_standard(self, task: Task, args: Arguments, value: Any) -> bool:
        return agrees(loose(value), loose(self.standard(task, args)))

    def result_of(self, other: Task, task: Task, args: Arguments) -> Result | None:
        """Return the model's result for a case of `task`, using the function of `other`."""
        return None if task.run else self.helper(other.identifier, None, args)

    def serving(self, answer: Instance, task: Task) -> Serving:
        """Return the model's functions, for `answer` to call while `task` is tried."""

        def recorded(name: str, *args: Any, **options: Any) -> Any:
            result = None if options else self.helper(name, None, args)
            if result is None:
                raise Unavailable
            return result.value

        is_same_language = answer.program.language.suffix == self.suffixes[0]
        return Serving(lambda name: partial(recorded, name), is_same_language)

    def shrink(self, task: Task, fails: Callable[[Arguments], bool]) -> None:  # noqa: B027
        """Call `fails` on generated inputs, looking for a small one for which it is true."""


class LiveModel(Model):
    """A model that runs the lab's solution. Each `seed` generates different inputs."""

    def __init__(self, lab: Lab, seed: int = 0) -> None:
        self._lab = lab
        self._seed = seed
        self.tasks = lab.tasks
        self.suffixes = lab.suffixes
        self._cases: dict[str, list[Arguments]] = {}
        self._read = cache(partial(read_answer, home=lab.home))
        self._runner = Runner()
        self._suffix = lab.suffixes[0]
        self._known: dict[object, Any] = {}
        self._instances: dict[str, Instance] = {}
        self._in_language: dict[object, Result | None] = {}
        self._load = cache(lambda source, filename: self._read(source, filename).load_whole())

    def instance(self, suffix: str = "") -> Instance:
        """The model answer in one language; by default the standard."""
        suffix = suffix or self._suffix
        if suffix not in self._instances:
            source = self._lab.solution(suffix)
            self._instances[suffix] = self._load(source, f"<solution>.{suffix}")
        return self._instances[suffix]

    def cases(self, task: Task) -> list[Arguments]:
        if task.name not in self._cases:
            self._cases[task.name] = [*task.examples, *self._generated(task)]
        return list(self._cases[task.name])

    def _generated(self, task: Task) -> list[Arguments]:
        """Return distinct inputs that are not among the examples, the shortest first."""
        found: dict[str, Arguments] = {}

        def collect(args: Arguments) -> bool:
            found.setdefault(exact_repr(args), args)
            return False  # No input fails, so the search goes on to the end.

        self.shrink(task, collect)
        for args in task.examples:
            found.pop(exact_repr(args), None)
        return [found[key] for key in sorted(found, key=len)]

    def recursion_grows(self, task: Task) -> bool:
        cases = self.cases(task)
        if len(cases) - len(task.examples) < _ENOUGH_GENERATED:
            return False
        outcomes = (self.instance().call(task, args, self._runner, watched=True) for args in cases)
        return len({outcome.conduct.working_calls for outcome in outcomes}) >= _ENOUGH_CALL_COUNTS

    def result_of(self, other: Task, task: Task, args: Arguments) -> Result | None:
        instance = self._unseen(self._suffix)
        function = instance.lab_function(other.identifier)
        if function is None:
            return None
        if not task.run:
            return Result.of(instance.call(Task(other.name, [args]), args, self._runner))
        instance.define_all({task.identifier: lambda *given: function(*given)})
        return Result.of(instance.call(task, args, self._runner))

    def serving(self, answer: Instance, task: Task) -> Serving:
        def students(*args: Any, **options: Any) -> Any:
            function = answer.lab_function(task.identifier)
            if function is None:
                raise Unavailable
            return answer.program.home.bound(function)(*args, **options)

        def models(name: str) -> Callable[..., Any] | None:
            function = instance.lab_function(name)
            return None if function is None else self._lab.home.bound(function)

        suffix = answer.program.language.suffix
        instance = self._unseen(suffix if suffix in self.suffixes else self._suffix)
        instance.define_all({task.identifier: students})
        return Serving(models, suffix in self.suffixes)

    def _unseen(self, suffix: str) -> Instance:
        """A fresh load of a model answer, whose code no feedback shows."""
        return self._read(self._lab.solution(suffix), f"{UNSEEN}.{suffix}").load_whole()

    def shrink(self, task: Task, fails: Callable[[Arguments], bool]) -> None:
        if task.inputs is None:
            return
        from hypothesis import HealthCheck, Phase, find, settings
        from hypothesis.errors import Flaky, NoSuchExample

        chosen = settings(
            max_examples=_GENERATED,
            database=None,
            deadline=None,
            phases=[Phase.generate, Phase.shrink],
            suppress_health_check=list(HealthCheck),
        )
        with suppress(NoSuchExample, Flaky), _without_local_constants(), self._lab.home.entered():
            find(task.inputs, fails, settings=chosen, random=Random(self._seed))

    def given_code(self, suffix: str) -> str:
        return self._lab.solution(suffix) if suffix in self._lab.suffixes else ""

    def standard(self, task: Task, args: Arguments) -> Any:
        key = (task.name, exact_repr(args))
        if key not in self._known:
            outcome = self.instance().call(task, args, self._runner)
            if outcome.error:
                raise ShtmlError(f"the lab's own solution fails on {args!r}: {outcome.error!r}")
            self._known[key] = outcome.value
        return self._known[key]

    def standard_in(self, suffix: str, task: Task, args: Arguments) -> Result | None:
        if suffix == self._suffix:
            return Result(self.standard(task, args))
        if suffix not in self._lab.suffixes:
            return None
        key = (suffix, task.name, exact_repr(args))
        if key not in self._in_language:
            self._in_language[key] = self._with_symbols(self.instance(suffix), task, args)
        return self._in_language[key]

    def _with_symbols(self, instance: Instance, task: Task, args: Arguments) -> Result | None:
        """Return the standard value with this instance's symbols, or None if they disagree."""
        standard = self.standard(task, args)
        own = Result.of(instance.call(task, args, self._runner))
        if not own.is_like(Result(standard), instance.program):
            return None
        return Result(with_symbols_of(standard, own.value, instance.program.agrees))

    def helper(self, name: str, parameters: Arguments | None, args: Arguments) -> Result | None:
        own_parameters = self.instance().parameters(name)
        if own_parameters is None or any(map(callable, args)):
            return None
        if parameters not in (None, own_parameters):
            return None
        return Result.of(self.instance().call(Task(name, [args]), args, self._runner))

    def mistaken(self, task: Task, number: int, args: Arguments) -> Result | None:
        source = self._lab.with_mistake(task.mistakes[number])
        instance = self._load(source, f"<mistake>.{self._suffix}")
        return Result.of(instance.call(task, args, self._runner))


@contextmanager
def _without_local_constants() -> Iterator[None]:
    """Within the block, stop Hypothesis from drawing on the constants of loaded modules.

    The student's module is among them, so a task's cases would otherwise depend on the answer,
    and on what ran before.
    """
    from unittest.mock import patch

    from hypothesis.internal.conjecture import providers

    if not hasattr(providers, "CONSTANTS_CACHE"):  # This version does no such thing.
        yield
        return
    providers.CONSTANTS_CACHE.cache.clear()
    with patch.object(providers, "_get_local_constants", vars(providers)["Constants"]):
        yield


def key_of(args: Any) -> str:
    """Return a text that is the same for equal arguments, in any language."""
    ordered = [sorted(each, key=repr) if isinstance(each, set) else each for each in args]
    return repr(loose(as_data(ordered)))
