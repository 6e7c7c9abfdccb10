"""A digest of what a wrong answer does, by which to group the answers of a class."""

import hashlib
import re
from fractions import Fraction
from typing import Any

from shtml.labs.check.trial import Trial, is_hopeless
from shtml.labs.run.limits import Outcome
from shtml.labs.run.values import exact_repr, members
from shtml.queue import Queue
from shtml.tree.tail import Tail

_CASES = 20
_DIGITS = 12
_DEPTH_LIMIT = 50
_HUGE = 1e300


def behaviour(trial: Trial) -> str:
    """Return a digest of the results of a failed trial. Call this before any shrinking.

    Trials with the same results have the same digest, in any language. It covers the first cases
    and the first failing case. Errors are compared by their kind.
    """
    task = trial.task
    tried = {exact_repr(args): outcome for args, outcome in trial.tries}
    first_wrong = next(iter(trial.wrong.values()))
    instance = trial.program.load(trial.runner)
    results = []
    for args in [*trial.model.cases(task)[:_CASES], first_wrong.args]:
        outcome = tried.get(exact_repr(args)) or instance.call(task, args, trial.runner)
        if trial.is_right(args, outcome):
            results.append("right")
            continue
        results.append(_result(outcome, trial.model.standard(task, args)))
        if is_hopeless(outcome):
            break
    return hashlib.sha256(ascii(results).encode()).hexdigest()[:_DIGITS]


def _result(outcome: Outcome, expected: Any) -> str:
    if outcome.error:
        return outcome.error_kind
    value = outcome.value
    if isinstance(expected, set | frozenset | dict) and isinstance(value, tuple | list):
        return _unordered(value, _DEPTH_LIMIT)  # Scheme has a list for these.
    return _canonical(value, _DEPTH_LIMIT)


def _canonical(value: Any, depth_limit: int) -> str:
    """Return a text for a value that is the same whichever language made it."""
    if depth_limit == 0:
        return "..."
    if isinstance(value, set | frozenset | dict):
        return _unordered(members(value), depth_limit)
    if isinstance(value, tuple | list | Tail | Queue):
        return "(" + " ".join(_canonical(item, depth_limit - 1) for item in value) + ")"
    if isinstance(value, str):
        return repr(str.__str__(value))
    if isinstance(value, bool) or value is None:
        return str(value)
    if isinstance(value, int):
        return hex(value)  # Python refuses to write a huge one in decimal.
    if isinstance(value, float | Fraction):
        if not -_HUGE < value < _HUGE:
            return "huge"
        return hex(int(value)) if value == int(value) else f"{float(value):.9g}"
    if type(value).__module__.startswith("shtml."):
        return re.sub(r" at 0x\w+", "", repr(value))
    return type(value).__name__


def _unordered(items: Any, depth_limit: int) -> str:
    return "{" + " ".join(sorted(_canonical(item, depth_limit - 1) for item in items)) + "}"
