"""What the checker has established of an answer, as data."""

from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, TypeAlias

from shtml.labs.form import task_name
from shtml.language.carets import underlined
from shtml.spans import SourceText, Span

Kind: TypeAlias = Literal[
    "syntax",  # The code cannot be read.
    "undefined",  # The task's function is missing, or a todo is still in it.
    "error",  # It raised an error.
    "limit",  # It ran out of steps, time or memory.
    "value",  # An expression gave a wrong value.
    "mistake",  # It behaves as one of the lab's known mistakes does.
    "rule",  # It breaks one of the task's rules.
    "state",  # Something is kept from one call to the next.
    "doubt",  # Something in the file looks like a slip, but no run has confirmed that it matters.
]

CHECK_FAILED = "✗ The check cannot be run"  # Begins a message on a fault that is not the answer's.


@dataclass(frozen=True)
class Finding:
    """One cause of a failure. `span` is where it lies in the answer, if that is known."""

    kind: Kind
    message: str
    span: Span | None = None


@dataclass(frozen=True)
class Verdict:
    """Whether an answer passes one task, and why not. With no task, it is a remark on the file."""

    task: str
    passed: bool
    case: str = ""  # The arguments on which it fails, in the student's language.
    facts: list[str] = field(default_factory=list)  # What was expected, and what came instead.
    finding: Finding | None = None
    trace: list[str] = field(default_factory=list)  # The calls around the fault, drawn as text.
    repair: str = ""  # The line of the finding, put right. It is the last hint.
    stand_ins: list[str] = field(default_factory=list)  # Tasks for which the model's was called.
    behaviour: str = ""  # The same for wrong answers that give the same results, in any language.
    suffix: str = ""  # That of the answer's language, in which the tasks' names are written.

    @property
    def heading(self) -> str:
        """The mark and the task, with the input that fails. A remark has none."""
        if not self.task:
            return ""
        mark = "✓" if self.passed else "✗"
        name = task_name(self.task, self.suffix)
        return f"{mark} {name} on {self.case}" if self.case else f"{mark} {name}"

    @property
    def reason(self) -> str:
        """Why it failed, in a sentence."""
        if self.finding:
            return self.finding.message
        return "" if self.passed else "It gives a wrong answer."

    @property
    def explanation(self) -> list[str]:
        """The lines between the heading and the trace."""
        lines = list(self.facts)
        if self.finding and self.finding.span:
            lines += underlined(self.finding.span)
        if self.finding:
            lines += self.finding.message.split("\n")
        if self.stand_ins:
            names = " and ".join(task_name(label, self.suffix) for label in self.stand_ins)
            if len(self.stand_ins) == 1:
                lines.append(f"Your {names} does not pass yet, so a correct one was used here.")
            else:
                lines.append(f"Your {names} do not pass yet, so correct ones were used here.")
        return lines

    @property
    def lines(self) -> list[str]:
        """All that a terminal shows of it."""
        heading = [self.heading] if self.task else []
        trace = ["", *self.trace] if self.trace else []
        return [*heading, *self.explanation, *trace]

    def to_json(self) -> dict[str, Any]:
        """Plain data, in which a span is its two offsets."""
        data = asdict(replace(self, finding=None))
        if self.finding:
            span = self.finding.span
            data["finding"] = {
                "kind": self.finding.kind,
                "message": self.finding.message,
                "span": [span.start, span.end] if span else None,
            }
        return data

    @classmethod
    def from_json(cls, data: dict[str, Any], source: SourceText) -> "Verdict":
        """The inverse of `to_json`, for a verdict on this source."""
        found = data["finding"]
        if found is None:
            return cls(**data)
        span = Span(source, *found["span"]) if found["span"] else None
        return replace(cls(**data), finding=Finding(found["kind"], found["message"], span))


def remark(*lines: str) -> Verdict:
    """Something to say of the file as a whole, which costs no mark."""
    return Verdict("", True, facts=list(lines))


def failure(task: str, kind: Kind, message: str, span: Span | None = None) -> Verdict:
    """A verdict that one finding explains. With no task, it fails every task."""
    return Verdict(task, False, finding=Finding(kind, message, span))
