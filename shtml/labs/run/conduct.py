"""How an answer went about a call: all that its task's rules ask about."""

from dataclasses import dataclass, field
from typing import NamedTuple

from shtml.labs.run.names import FunctionName
from shtml.spans import Span


class Use(NamedTuple):
    """Something that the code does, in the student's language, and where."""

    what: str
    span: Span | None


class PendingWork(NamedTuple):
    """A function that waits for a recursive call, which is therefore no tail call."""

    function: str
    span: Span | None
    calls_itself: bool  # Or else the recursion goes through another function.


@dataclass
class Conduct:
    """What a watcher saw during one call. The names in `ran` are Python identifiers."""

    ran: set[str] = field(default_factory=set)  # The student's functions that were called.
    borrowed: set[FunctionName] = field(default_factory=set)  # Any others.
    # The library's functions that the code which ran calls or names, whether or not it got there.
    mentioned: dict[FunctionName, Use] = field(default_factory=dict)
    loop: Use | None = None
    mutation: Use | None = None
    pending_work: PendingWork | None = None
    recursive_calls: int = 0
    discarded_calls: int = 0  # Those of the recursive calls whose value was thrown away.
    has_effect: bool = False  # Can a call have mattered by other means than its value?

    @property
    def working_calls(self) -> int:
        """How many of the recursive calls can have had a part in the result."""
        if self.has_effect:
            return self.recursive_calls
        return self.recursive_calls - self.discarded_calls
