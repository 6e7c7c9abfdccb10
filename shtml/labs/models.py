"""What the checker may ask of a lab's model answer."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from random import Random
from types import ModuleType
from typing import Any, NamedTuple

from shtml.errors import ShtmlError
from shtml.labs.form import Lab, Task
from shtml.labs.loading import execute
from shtml.labs.running import Outcome, Runner, is_scheme
from shtml.labs.values import agrees, as_data, loose

Arguments = tuple[Any, ...]
_GENERATED = 150


class Result(NamedTuple):
    """A value, or else the name of the error that was raised."""

    value: Any
    error: str = ""

    @classmethod
    def of(cls, outcome: Outcome) -> "Result":
        return cls(outcome.value, type(outcome.error).__name__ if outcome.error else "")

    def is_like(self, other: "Result", is_scheme: bool = False) -> bool:
        return self.error == other.error and agrees(self.value, other.value, is_scheme)


class Model(ABC):
    """None stands for what a packed lab did not record."""

    @abstractmethod
    def cases(self, task: Task) -> list[Arguments]:
        """The examples, and then generated inputs, the smallest first."""

    @abstractmethod
    def expected(self, task: Task, args: Arguments) -> Any: ...

    @abstractmethod
    def helper(self, name: str, parameters: Arguments | None, args: Arguments) -> Result | None:
        """What the model's function of this name gives, if it has any `parameters` named."""

    @abstractmethod
    def mistaken(self, task: Task, number: int, args: Arguments) -> Result | None:
        """What one of a task's known mistakes gives."""

    @abstractmethod
    def given_code(self, suffix: str) -> str:
        """Code that is known to be right: the model answer, or in a packed lab the starter."""

    def shrink(self, task: Task, fails: Callable[[Arguments], bool]) -> None:  # noqa: B027
        """Try `fails` on inputs that get smaller."""


class LiveModel(Model):
    """It runs the model answer. Another `seed` gives other inputs."""

    def __init__(self, lab: Lab, seed: int = 0) -> None:
        self._lab, self._seed, self._runner = lab, seed, Runner()
        self._suffix, self._known = lab.suffixes[0], dict[object, Any]()
        self._mistaken = cache(lambda source: execute(source, f"<mistake>.{self._suffix}"))

    @cached_property
    def module(self) -> ModuleType:
        return execute(self._lab.solution(), f"<solution>.{self._suffix}")

    def cases(self, task: Task) -> list[Arguments]:
        found: dict[str, Arguments] = {}
        self.shrink(task, lambda args: found.setdefault(repr(args), args) is None)
        generated = [found[key] for key in sorted(found, key=len)]
        return [*task.examples, *(args for args in generated if args not in task.examples)]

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
        with suppress(NoSuchExample, Flaky):
            find(task.inputs, fails, settings=chosen, random=Random(self._seed))

    def given_code(self, suffix: str) -> str:
        return self._lab.solution(suffix) if suffix in self._lab.suffixes else ""

    def expected(self, task: Task, args: Arguments) -> Any:
        if (key := (task.name, repr(args))) not in self._known:
            outcome = self._runner.call(task, self.module, args)
            if outcome.error:
                raise ShtmlError(f"the lab's own solution fails on {args!r}: {outcome.error!r}")
            self._known[key] = outcome.value
        return self._known[key]

    def helper(self, name: str, parameters: Arguments | None, args: Arguments) -> Result | None:
        function = getattr(self.module, name, None)
        if not inspect.isfunction(function) or any(map(callable, args)):
            return None
        code = inspect.unwrap(function).__code__
        if code.co_filename != self.module.__file__ or parameters not in (
            None,
            code.co_varnames[: code.co_argcount],
        ):
            return None
        return Result.of(
            self._runner.attempt(lambda: as_data(function(*args), is_scheme(self.module)))
        )

    def mistaken(self, task: Task, number: int, args: Arguments) -> Result | None:
        module = self._mistaken(self._lab.with_mistake(task.mistakes[number]))
        return Result.of(self._runner.call(task, module, args))


def key_of(args: Any) -> str:
    """What equal arguments have in common, in any language."""
    return repr(
        loose(as_data([sorted(each, key=repr) if isinstance(each, set) else each for each in args]))
    )
