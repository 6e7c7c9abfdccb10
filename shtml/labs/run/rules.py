"""The rules of a task, beyond right answers."""

from collections.abc import Container, Sequence
from typing import NamedTuple

from shtml.labs.form import Task
from shtml.labs.run.conduct import Conduct
from shtml.labs.run.names import FunctionName
from shtml.language import Language
from shtml.language.code import identifier
from shtml.spans import Span

# How many different numbers of recursive calls the inputs must lead to, where the model's grow.
_MIN_DISTINCT_CALL_COUNTS = 3


class Breach(NamedTuple):
    """A broken rule. The message ends a sentence, and the span is the offending expression."""

    message: str
    span: Span | None = None


def has_rules(task: Task) -> bool:
    demands = task.recursive or task.tail or task.uses
    return bool(demands or task.banned or not task.loops or not task.mutation)


def forbidden_use(task: Task, conducts: Sequence[Conduct]) -> Breach | None:
    """Return the first thing in these calls that the task forbids, or None."""
    bans = [FunctionName.of(each) for each in task.banned]
    for conduct in conducts:
        for name, use in conduct.mentioned.items():
            if any(ban.covers(name) for ban in bans):
                return Breach(f"this task is to do without {use.what}.", use.span)
    for conduct in conducts:
        if conduct.loop and not task.loops:
            return Breach("this task is to do without loops.", conduct.loop.span)
        if conduct.mutation and not task.mutation:
            what, span = conduct.mutation
            return Breach(f"this task is to do without mutation, and this {what}.", span)
        if conduct.pending_work and task.tail:
            function, span, calls_itself = conduct.pending_work
            call = "it calls itself" if calls_itself else "a call that comes back to it"
            line = f", on line {span.line}" if span else ""
            advice = "Carry the result so far in an argument."
            return Breach(f"{function} still has work to do after {call}{line}. {advice}", span)
    return None


def missing_recursion(conducts: Sequence[Conduct]) -> Breach | None:
    """Return a breach if no recursive call has a part in the results, or else None."""
    if any(conduct.working_calls for conduct in conducts):
        return None
    if any(conduct.recursive_calls for conduct in conducts):
        return Breach("this task asks for recursion, and the recursive call's value is not used.")
    return Breach("this task asks for recursion, written in this file.")


def bounded_recursion(conducts: Sequence[Conduct]) -> Breach | None:
    """Return a breach if the number of recursive calls hardly varies with the input."""
    if len({conduct.working_calls for conduct in conducts}) >= _MIN_DISTINCT_CALL_COUNTS:
        return None
    return Breach(
        "this task asks for recursion, and the recursion here does not go through the input."
    )


def missing_use(
    task: Task, conducts: Sequence[Conduct], language: Language, in_lab: Container[str] = ()
) -> Breach | None:
    """Return a breach if these calls never use the function that the task requires.

    `in_lab` are the identifiers that the lab's own code defines. Any other name is the library's.
    """
    if not task.uses:
        return None
    required = FunctionName.of(task.uses)
    name = identifier(required.name)
    is_name = isinstance(task.uses, str)
    if is_name and any(name in conduct.ran for conduct in conducts):
        return None
    borrowed = (each for conduct in conducts for each in conduct.borrowed)
    is_students = is_name and name in in_lab
    if not is_students and any(map(required.covers, borrowed)):
        return None
    return Breach(f"this task is to be done with {language.show_name(name)}.")
